"""A day of history set up as a game, and judged by that game's own supply rules."""

from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import shapely

from histwar.engine.dice import SeededDice
from histwar.engine.events import Umpire
from histwar.engine.game import settle
from histwar.engine.rules import Cuts
from histwar.engine.view import Piece, Trace, View
from histwar.geo.board import shared_board
from histwar.history.railways import Link, network
from histwar.sides import SIDES
from histwar.staging.control import cells_km
from histwar.staging.games import chosen_options, rules_of
from histwar.staging.situation import cells_along, situation


@dataclass(frozen=True)
class StagedSupply:
    design: str
    view: View
    traces: tuple[Trace, ...]

    @property
    def by_rail(self) -> bool:
        return any(trace.rail for trace in self.traces)

    def piece(self, trace: Trace) -> Piece:
        return next(piece for piece in self.view.pieces if piece.id == trace.piece)


@cache
def _sides_crossed(design: str, link: Link) -> frozenset[frozenset[int]]:
    cells = cells_along(design, link)
    return frozenset(frozenset(pair) for pair in pairwise(cells) if pair[0] != pair[1])


def cut_sides(design: str, cut: frozenset[Link]) -> Cuts:
    """The sides between cells that only the cut railways cross."""
    ids = shared_board(design).cells.index
    shapes = cells_km(design).geometries
    found = set()
    for side in {side for link in cut for side in _sides_crossed(design, link)}:
        around = shapely.union_all(shapes[list(side)])
        others = (
            k for k, line in network().items() if k not in cut and around.intersects(line.line_km)
        )
        if not any(side in _sides_crossed(design, link) for link in others):
            found.add(frozenset(ids[cell] for cell in side))
    return frozenset(found)


@lru_cache(maxsize=48)
def staged_position(design: str, day: date) -> Any:
    """It is kept, and must not be changed."""
    rules = rules_of(design)
    state = rules.position_on(situation(design, day), chosen_options(rules))
    settle(state, Umpire(SeededDice(0)))
    return state


@lru_cache(maxsize=48)
def staged_view(design: str, day: date) -> View:
    return rules_of(design).view(staged_position(design, day), "both")


@lru_cache(maxsize=96)
def staged_supply(design: str, day: date, cut: frozenset[Link]) -> StagedSupply:
    rules = rules_of(design)
    state = staged_position(design, day)
    cuts = cut_sides(design, cut)
    traces = tuple(trace for side in SIDES for trace in rules.supply(state, side, cuts))
    return StagedSupply(design, staged_view(design, day), traces)
