"""6.1 to 6.5: stacking, and the penalty for too much of it."""

from collections.abc import Sequence

from histwar.designs.schlieffen.components.counters import (
    BELGIUM,
    BRITAIN,
    CORPS,
    FORT,
    HEADQUARTERS,
)
from histwar.designs.schlieffen.components.hexes import BRITISH_FORTRESSES
from histwar.designs.schlieffen.state import State
from histwar.engine.events import Event
from histwar.sides import Side

MOST_CORPS = 3
MOST_HEADQUARTERS = 1


def excess(state: State, cell: int, stack: Sequence[int]) -> list[int]:
    """The counters whose leaving would help a stack towards the limits. None, if it is legal."""
    if len(stack) < 2:
        return []
    counters = state.components.counters
    hexes = state.components.hexes
    mobile = [unit for unit in stack if counters[unit].kind != FORT]
    nations = {counters[unit].nation for unit in mobile}
    if len(nations) > 1:
        return mobile
    if len(mobile) < len(stack):
        host = next(counters[unit].nation for unit in stack if unit not in mobile)
        guests = nations == {BRITAIN} and hexes.town[cell] in BRITISH_FORTRESSES
        if nations - {host} and not guests:
            return mobile
    corps = [unit for unit in mobile if counters[unit].kind == CORPS]
    all_headquarters = [unit for unit in mobile if counters[unit].kind == HEADQUARTERS]
    too_many_corps = len(corps) + len(stack) - len(mobile) > MOST_CORPS
    return (corps if too_many_corps else []) + (
        all_headquarters if len(all_headquarters) > MOST_HEADQUARTERS else []
    )


def has_room(state: State, cell: int, *units: int) -> bool:
    return not excess(state, cell, (*state.stacks.get(cell, ()), *units))


def no_room(state: State, cell: int) -> Event:
    return Event(
        "6.2",
        f"{state.place_name(cell)} has no room. A hex holds three corps or forts and one "
        "headquarters, all of one nation.",
    )


def overstacked(state: State, side: Side) -> list[int]:
    counters = state.components.counters
    return sorted(
        cell
        for cell, stack in state.stacks.items()
        if len(stack) > 1 and counters[stack[0]].side == side and excess(state, cell, stack)
    )


def warning(state: State) -> str:
    crowded = ", ".join(map(state.place_name, overstacked(state, state.side)))
    return crowded and (
        f"Overstacked: {crowded}. If the phase ends now, those corps lose morale and some must "
        "fall back (rule 6.5)."
    )


def closed_to(state: State, unit: int) -> frozenset[int]:
    """10.8."""
    belgian = state.components.counters[unit].nation == BELGIUM
    return state.components.hexes.closed_to_belgians if belgian else frozenset()
