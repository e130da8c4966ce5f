"""Orders for a whole corps to follow a path. They are carried out as ordinary legal actions."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from histwar.engine.decisions import SELECT, Action
from histwar.engine.game import Game
from histwar.engine.view import Piece
from histwar.geo.board import shared_board
from histwar.geo.projection import Coords
from histwar.sides import Side
from histwar.staging.control import cell_middles

# In cells: how far short of a path's end a corps' wagons stop.
TRAIN_GAP = 2.2


@cache
def _middles(design: str) -> dict[str, Coords]:
    return dict(zip(shared_board(design).cells.index, cell_middles(design), strict=True))


@dataclass
class CorpsMarch:
    name: str
    side: Side
    # The cells that each piece has still to pass, and those of the order as it was given.
    paths: dict[str, list[str]]
    path: list[str] = field(default_factory=list)


class Marches:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.draft: CorpsMarch | None = None
        self.standing: dict[str, CorpsMarch] = {}
        # The pieces that are to move now, each with its order.
        self._queue: list[tuple[str, CorpsMarch]] = []

    def _look(self) -> dict[str, Piece]:
        view = self._game.view(self._game.to_move or "both")
        return {piece.id: piece for piece in view.pieces if piece.cell}

    def _km(self, one: str, other: str) -> float:
        middles = _middles(self._game.design)
        return float(np.linalg.norm(middles[one] - middles[other]))

    def _can_move(self, piece: str) -> bool:
        return Action(SELECT, piece) in self._game.legal_actions()

    def click(self, cell: str, piece: str | None) -> None:
        """The first click picks the corps. Each later one adds to its path, or takes it back."""
        if self.draft:
            path = self.draft.path
            path[:] = path[:-1] if path[-1:] == [cell] and len(path) > 1 else [*path, cell]
            return
        own = [each for each in self._look().values() if each.side == self._game.to_move]
        here = [each for each in reversed(own) if cell in (each.cell, each.also)]
        able = [each for each in here if each.group or self._can_move(each.id)]
        if chosen := next((each for each in able if each.id == piece), next(iter(able), None)):
            members = (
                [each for each in own if each.group == chosen.group] if chosen.group else [chosen]
            )
            paths: dict[str, list[str]] = {each.id: [] for each in members}
            self.draft = CorpsMarch(chosen.group or chosen.name, chosen.side, paths, [cell])

    def give(self) -> None:
        if (march := self.draft) and len(march.path) > 1:
            for path in march.paths.values():
                path += march.path[1:]
            self.standing[march.name] = march
            self._enqueue([march])
        self.draft = None

    def of(self, side: Side | None) -> list[CorpsMarch]:
        return [march for march in self.standing.values() if march.side == side]

    def waiting(self) -> list[CorpsMarch]:
        """Those of the deciding side that could go further now."""
        mine = self.of(self._game.to_move) if self._game.prompt.marching else ()
        return [march for march in mine if any(map(self._can_move, march.paths))]

    def march_on(self) -> None:
        self._enqueue(self.waiting())

    def call_off(self) -> None:
        for march in self.of(self._game.to_move):
            del self.standing[march.name]

    def halt(self) -> None:
        self.draft = None
        self._queue = []

    def snapshot(self) -> list[CorpsMarch]:
        return deepcopy(list(self.standing.values()))

    @property
    def queued(self) -> list[str]:
        return [piece for piece, march in self._queue if self.standing.get(march.name) is march]

    def restore(self, marches: list[CorpsMarch], queued: Sequence[str] = ()) -> None:
        self.draft = None
        self.standing = {march.name: march for march in deepcopy(marches)}
        march_of = {piece: march for march in self.standing.values() for piece in march.paths}
        self._queue = [(piece, march_of[piece]) for piece in queued if piece in march_of]

    def _enqueue(self, marches: list[CorpsMarch]) -> None:
        seen = self._look()
        for march in marches:
            march.paths = {piece: path for piece, path in march.paths.items() if piece in seen}
            # Troops go first, so that their wagons find the way guarded and take what room is left.
            order = sorted(march.paths, key=lambda piece: seen[piece].symbol == "train")
            self._queue += [(piece, march) for piece in order]

    def next_action(self) -> Action | None:
        """What the orders call for now. None if they are done, or wait for another decision."""
        game = self._game
        while self._queue and not game.over:
            piece, march = self._queue[0]
            if game.prompt.holding == piece:
                return self._step(piece, march) or self._finish(piece, march)
            if not game.prompt.marching:
                return None
            if self._can_move(piece) and march.paths.get(piece):
                return Action(SELECT, piece)
            self._queue.pop(0)
        return None

    def _step(self, piece: str, march: CorpsMarch) -> Action | None:
        """The move that gets it nearest to its next cell without any risk."""
        game = self._game
        path = march.paths[piece]
        seen = self._look()
        here = seen[piece].cell or ""
        moves = {action.cell: action for action in reversed(game.legal_actions()) if action.cell}
        if seen[piece].symbol == "train" and path:
            gap = TRAIN_GAP * self._km(here, shared_board(game.design).neighbours(here)[0])
            moves = {cell: move for cell, move in moves.items() if self._km(cell, path[-1]) > gap}
            path[:] = [] if self._km(here, path[-1]) < 1.5 * gap else path
        while path:
            goal = path[0]
            for cell in sorted(moves, key=lambda cell: self._km(cell, goal)):
                if self._km(cell, goal) >= self._km(here, goal):
                    break
                # A path that ends on the enemy ends with whatever a click there would do.
                hostile = any(
                    each.cell == cell and each.side != march.side for each in seen.values()
                )
                if len(game.costs(moves[cell])) <= (hostile and path == [cell]):
                    return moves[cell]
            if here != goal and goal not in shared_board(game.design).neighbours(here):
                return None
            path.pop(0)
        return None

    def _finish(self, piece: str, march: CorpsMarch) -> Action:
        self._queue.pop(0)
        if not march.paths[piece]:
            del march.paths[piece]
        if not march.paths:
            self.standing.pop(march.name, None)
        return self._game.legal_actions()[0]
