"""What must be true of every position."""

from collections.abc import Iterator

from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN
from histwar.designs.germany_at_war.components.blocks import (
    BRITAIN,
    FRANCE,
    POWERS,
    STATIC,
    side_of,
)
from histwar.designs.germany_at_war.components.calendar import CALENDAR
from histwar.designs.germany_at_war.position import garrisons
from histwar.designs.germany_at_war.state import DEAD, State
from histwar.engine.masks import CellSet
from histwar.sides import SIDES


def _block_faults(state: State, unit: int) -> Iterator[str]:
    block = state.block(unit)
    area = state.cell[unit]
    steps = state.steps[unit]
    areas = state.components.areas
    if not (steps == 0 if area == DEAD else 1 <= steps <= len(block.faces)):
        yield f"has {steps} steps"
    if not 1 <= state.last_seen[unit] <= len(block.faces):
        yield f"cannot have been seen with {state.last_seen[unit]} steps"
    if area < 0:
        return
    if state.stack(block.side, area).count(unit) != 1:
        yield "is not in its area's stack exactly once"
    if areas.terrain[area] == GREAT_BRITAIN and block.nation != BRITAIN:
        yield "is in Great Britain"
    if block.special == STATIC and area != areas.capitals[FRANCE]:
        yield "has left Paris"
    watched = state.is_contested(area) or unit in state.active or state.battle
    if unit in state.face_up and not watched and state.winner is None:
        yield "is face up for no reason"


def _area_faults(state: State) -> Iterator[str]:
    areas = state.components.areas
    for (_, area), stack in state.stacks.items():
        if len(stack) > areas.stacking[area]:
            yield f"{areas.names[area]} is overstacked"
    for area, discs in state.garrisons.items():
        room = garrisons.MOST_IN_A_FORTRESS * areas.fortresses[area]
        if len(discs) > room or {side_of(nation) for nation in discs} != {state.holder(area)}:
            yield f"{areas.names[area]} cannot hold those garrisons"
    for side in SIDES:
        held = [area for owner, area in state.stacks if owner == side]
        held += [area for area in state.garrisons if state.holder(area) == side]
        if CellSet(held) != state.present[side]:
            yield f"the {side} side is not where it is recorded"
        for area in state.present[side] - state.contested - state.safe(side):
            yield f"{areas.names[area]} is not controlled by the only side in it"


def faults(state: State) -> Iterator[str]:
    if not 1 <= state.turn <= CALENDAR.last_turn:
        yield f"there is no turn {state.turn}"
    yield from state.ending_faults()
    for unit, block in enumerate(state.components.blocks):
        yield from (f"{block.name} {fault}" for fault in _block_faults(state, unit))
    if sum(map(len, state.stacks.values())) != sum(area >= 0 for area in state.cell):
        yield "the stacks do not hold the blocks that are on the map"
    yield from _area_faults(state)
    for nation in POWERS:
        if garrisons.spare_discs(state, nation) < 0 or state.valour[nation] < 0:
            yield f"{nation} has too many garrisons, or less than no valour"
