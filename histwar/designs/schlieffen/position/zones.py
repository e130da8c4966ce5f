"""Chapter 7: zones of control."""

from collections.abc import Hashable
from functools import cached_property

from histwar.designs.schlieffen.components.counters import CORPS, FORT
from histwar.designs.schlieffen.state import State
from histwar.engine.paths import Reach
from histwar.sides import Side, enemy_of


def is_fortified(state: State, cell: int) -> bool:
    """A heavy fortress, or a hex with a fort counter."""
    return cell in state.components.hexes.fortresses or bool(
        state.of_kind(state.stacks.get(cell, ()), FORT)
    )


class Presence:
    """The hexes that one side stands in, and its zone of control."""

    def __init__(self, state: State, side: Side) -> None:
        counters = state.components.counters
        cell = state.cell
        hexes = state.components.hexes
        units = state.on_map(side)
        self._neighbours = neighbours = hexes.neighbours
        self.occupied = frozenset([cell[unit] for unit in units])
        with_corps = {cell[unit] for unit in units if counters[unit].kind == CORPS}
        with_forts = {cell[unit] for unit in units if counters[unit].kind == FORT}
        in_the_field = with_corps - with_forts - hexes.fortresses
        self.zone: frozenset[int] = frozenset().union(*[neighbours[c] for c in in_the_field])
        # The other side's marches and railways past these counters, kept until one of them moves.
        self.marches: dict[tuple[int, int, str], Reach[int]] = {}
        self.rail_lines: dict[Hashable, Reach[int]] = {}

    @cached_property
    def in_the_way(self) -> frozenset[int]:
        return self.occupied | self.zone

    @cached_property
    def beside(self) -> frozenset[int]:
        """The hexes that touch it, whether or not it has a zone there."""
        touching = [self._neighbours[cell] for cell in self.occupied]
        return frozenset[int]().union(*touching) - self.occupied


def enemy(state: State, side: Side) -> Presence:
    other = enemy_of(side)
    if other not in state.presence:
        state.presence[other] = Presence(state, other)
    return state.presence[other]


def barred_to_lines(state: State, side: Side) -> frozenset[int]:
    """7.2 and 7.5: supply and command pass through an enemy zone only where a friend stands."""
    foe = enemy(state, side)
    return foe.zone.difference(state.stacks) | foe.occupied
