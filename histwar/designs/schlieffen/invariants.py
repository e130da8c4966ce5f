"""What must be true of every position."""

from collections.abc import Iterator

from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.state import ELIMINATED, NORMAL, REMOVED, WITHDRAWN, State
from histwar.sides import SIDES


def _unit_faults(state: State, unit: int) -> Iterator[str]:
    counter = state.counter(unit)
    cell = state.cell[unit]
    hexes = state.components.hexes
    gone = cell in (ELIMINATED, REMOVED, WITHDRAWN)
    if not (state.steps[unit] == 0 if gone else 1 <= state.steps[unit] <= counter.steps):
        yield f"has {state.steps[unit]} steps"
    if counter.kind != CORPS and state.morale[unit] != NORMAL:
        yield "has morale, and is no corps"
    if cell < 0:
        return
    if state.stacks.get(cell, ()).count(unit) != 1:
        yield "is not in its hex's stack exactly once"
    if state.holder(cell) != counter.side:
        yield "stands in a hex that the enemy controls"
    if cell in stacking.closed_to(state, unit):
        yield "is outside the Belgians' area"
    if counter.kind == FORT and hexes.ids[cell] != counter.setup:
        yield "has moved"
    if counter.kind == DEPOT and cell not in hexes.with_rail:
        yield "is off the railway"


def faults(state: State) -> Iterator[str]:
    if not 1 <= state.turn <= CALENDAR.last_turn:
        yield f"there is no turn {state.turn}"
    yield from state.ending_faults()
    for unit, counter in enumerate(state.components.counters):
        yield from (f"{counter.name} {fault}" for fault in _unit_faults(state, unit))
    if sum(map(len, state.stacks.values())) != sum(cell >= 0 for cell in state.cell):
        yield "the stacks do not hold the counters that are on the map"
    # 6.1: only a side that has moved in this phase may be overstacked.
    for side in SIDES:
        if side != state.side or not state.acted:
            for cell in stacking.overstacked(state, side):
                yield f"{state.place_name(cell)} is overstacked"
