"""What must be true of every position."""

from collections.abc import Iterator

from histwar.designs.grand_illusion.combat.retreat import Retreat
from histwar.designs.grand_illusion.components import calendar
from histwar.designs.grand_illusion.components.counters import FORT
from histwar.designs.grand_illusion.movement.phase import MoveDecision
from histwar.designs.grand_illusion.position import control, stacking
from histwar.designs.grand_illusion.state import DEAD, MOST_CAPS, REMOVED, State
from histwar.engine.masks import CellSet
from histwar.sides import SIDES, enemy_of


def _unit_faults(state: State, unit: int) -> Iterator[str]:
    counter = state.counter(unit)
    cell = state.cell[unit]
    steps = state.steps[unit]
    if not (steps == 0 if cell in (DEAD, REMOVED) else 1 <= steps <= len(counter.strength)):
        yield f"has {steps} steps"
    if cell >= 0 and state.stack(counter.side, cell).count(unit) != 1:
        yield "is not in its hex's stack exactly once"
    if cell >= 0 and counter.kind == FORT and cell != counter.setup:
        yield "has moved"


def _hex_faults(state: State) -> Iterator[str]:
    # 8.4.6: counters may pass through a hex that has no room for them.
    passing = {step.hex for step in state.pending if isinstance(step, MoveDecision | Retreat)}
    for side, cell in state.stacks:
        if (
            cell not in passing
            and state.winner is None
            and not stacking.has_room(state, side, cell)
        ):
            yield f"{state.place_name(cell)} is overstacked"
    for side in SIDES:
        fighting = (
            cell for owner, cell in state.stacks if owner == side and state.fighters(side, cell)
        )
        if CellSet(fighting) != state.combat[side]:
            yield f"the {side} side is not where it is recorded"
        if state.battle is None and state.forts[side] - state.enemy_in(side) & state.ground(
            enemy_of(side)
        ):
            yield f"a {side} fort stands alone in a hex that the enemy controls"
    for cell in state.besieged if state.battle is None else ():
        if not any(control.can_besiege(state, side, cell) for side in SIDES):
            yield f"nobody keeps up the siege of {state.place_name(cell)}"


def faults(state: State) -> Iterator[str]:
    if not 1 <= state.turn <= calendar.LAST_TURN[state.scenario]:
        yield f"there is no turn {state.turn}"
    yield from state.ending_faults()
    for unit, counter in enumerate(state.components.counters):
        yield from (f"{counter.name} {fault}" for fault in _unit_faults(state, unit))
    if sum(map(len, state.stacks.values())) != sum(cell >= 0 for cell in state.cell):
        yield "the stacks do not hold the counters that are on the map"
    yield from _hex_faults(state)
    for side in SIDES:
        if not 0 <= state.caps[side] <= MOST_CAPS or state.mandated[side] < 0:
            yield f"the {side} side cannot have those CAPS or mandated battles"
