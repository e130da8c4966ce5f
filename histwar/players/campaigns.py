"""One run of a study: the computer plays both sides of a game, and the result is measured.

This is what worker processes import, so it needs no geography and no tables.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from math import dist
from typing import Any

from histwar.designs import find_design
from histwar.engine.adapters.editor import PositionEditor
from histwar.engine.adapters.ground import PARIS
from histwar.engine.catalogue import Tables
from histwar.engine.decisions import Position
from histwar.engine.dice import SeededDice
from histwar.engine.events import Umpire
from histwar.engine.game import Game
from histwar.engine.rules import Json
from histwar.players import command
from histwar.players.directives import directives_in
from histwar.players.orders import ArmyOrder
from histwar.sides import SIDES, Side
from histwar.staging.alterations import Alteration
from histwar.staging.games import new_game, rules_of
from histwar.staging.questions import Change

WHAT_IF = "what-if"


@dataclass(frozen=True)
class RunConfig:
    """All that a run needs but its seed. It starts from `position`, or else from `scenario`."""

    design: str
    players: Mapping[Side, str]
    scenario: str | None = None
    options: Mapping[str, bool] | None = None
    position: Json | None = None
    tables: Tables | None = None
    changes: tuple[Change, ...] = ()
    # The changes in words, for the game's log.
    words: str = ""
    # The `command` of the game that `position` is from.
    command: Json | None = None


@dataclass(frozen=True)
class RunOutcome:
    winner: str
    ending: str
    last_turn: int
    paris_taken: bool
    closest_to_paris_km: float
    german_losses: float
    entente_losses: float
    # For each day from the game's first, the cells that have changed hands since the day before,
    # with spaces between. Before the first day the Germans hold none.
    control: tuple[str, ...]


def run_seed(seed: int, run: int) -> int:
    """Studies with neighbouring seeds share no runs."""
    return int.from_bytes(blake2b(f"{seed} {run}".encode(), digest_size=6).digest())


def losses(editor: PositionEditor[Any], state: Any, side: Side) -> float:
    """The share of what it has fielded that is gone."""
    fielded = lost = 0.0
    for unit, counter in enumerate(editor.counters(state)):
        left = editor.remaining(state, unit) if counter.strength else None
        if counter.side == side and left is not None:
            fielded = fielded + counter.strength
            lost = lost + counter.strength * (1 - left)
    return round(lost / (fielded or 1), 4)


class _Recorder:
    """Looks at the position each time that the move passes from one side to the other."""

    def __init__(self, editor: PositionEditor[Any], state: Any) -> None:
        self._editor = editor
        self._ground = editor.ground(state)
        listed = enumerate(editor.counters(state))
        self._germans = [unit for unit, c in listed if c.side == "german" and c.strength]
        self._paris = editor.paris(state)
        self._first_turn = state.turn
        self._closest = float("inf")
        self._paris_taken = False
        # By turn, each different state of the ground.
        self._ground_in: dict[int, list[frozenset[int]]] = defaultdict(list)
        self._held = self._opening = frozenset(state.german_cells())

    def look(self, state: Any, turn: int) -> None:
        if (held := frozenset(state.german_cells())) != self._held:
            self._ground_in[turn].append(held)
            self._held = held
            self._paris_taken = self._paris_taken or bool(self._paris & held)
        points = self._ground.points
        cells = {state.cell[unit] for unit in self._germans}
        distances = [dist(points[cell], PARIS) for cell in cells if cell >= 0]
        self._closest = min([self._closest, *distances])

    def _control(self, state: Any) -> tuple[str, ...]:
        """A turn's changes are spread evenly over its days. An ended game stays as it ended."""
        ids = state.components.graph.ids
        days = []
        shown = frozenset[int]()
        held = self._opening
        for turn in range(self._first_turn, state.last_turn + 1):
            first, last = self._editor.rules.calendar.days_of(turn)
            steps = [held, *self._ground_in[turn]]
            length = (last - first).days + 1
            for day in range(1, length + 1):
                held = steps[round(day * (len(steps) - 1) / length)]
                days.append(" ".join([ids[cell] for cell in sorted(held ^ shown)]))
                shown = held
        return tuple(days)

    def outcome(self, state: Any) -> RunOutcome:
        taken = self._paris_taken or bool(self._paris & self._opening)
        return RunOutcome(
            winner=state.winner,
            ending=state.verdict.text,
            last_turn=state.turn,
            paris_taken=taken,
            closest_to_paris_km=0.0 if taken else round(min(self._closest, 999.0), 1),
            german_losses=losses(self._editor, state, "german"),
            entente_losses=losses(self._editor, state, "entente"),
            control=self._control(state),
        )


def opening(config: RunConfig, seed: int) -> Game:
    """Played on to the first moment at which counters can be changed, but not yet changed."""
    design = config.design
    rules = rules_of(config.design)
    if config.position is None:
        game = new_game(design, seed=seed, scenario=config.scenario, options=config.options)
    else:
        state = rules.decode(config.position, config.tables or {})
        game = Game(design, rules, state, SeededDice(seed))
        game.command = config.command
    players = {side: command.commander(game, side, config.players[side]) for side in SIDES}
    editor = find_design(design).editor
    while game.to_move and not editor.is_quiet(game.position):
        game.apply(players[game.to_move].advise().action)
    return game


def altered(game: Game, config: RunConfig) -> Game:
    """Raises UnsupportedChange."""

    def make_changes(position: Any, umpire: Umpire) -> Position:
        alteration = Alteration(find_design(config.design).editor, position)
        for change in config.changes:
            alteration.make(change)
        umpire.say(WHAT_IF, config.words)
        return alteration.finish(umpire)

    return game if game.over or not config.changes else game.edited(make_changes)


def play_out(config: RunConfig, seed: int) -> tuple[Game, RunOutcome]:
    design = config.design
    game = opening(config, seed)
    # From before the changes, so that every run of a study covers the same days.
    recorder = _Recorder(find_design(design).editor, game.position)
    game = altered(game, config)
    directives = directives_in(config.changes)
    command.give(game, [each for each in directives if isinstance(each, ArmyOrder)])
    postings = [each for each in directives if not isinstance(each, ArmyOrder)]
    players = {s: command.commander(game, s, config.players[s], postings) for s in SIDES}
    since = game.action_count
    state: Any = game.position
    while side := game.to_move:
        turn = state.turn
        player = players[side]
        while game.to_move == side and state.turn == turn:
            game.apply(player.advise().action)
        recorder.look(state, turn)
    command.remember(game, players, since)
    return game, recorder.outcome(state)


def run(config: RunConfig, seed: int) -> RunOutcome:
    return play_out(config, seed)[1]
