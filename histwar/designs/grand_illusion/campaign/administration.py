"""Chapter 11: the administrative phase."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.campaign import victory
from histwar.designs.grand_illusion.combat import trenches
from histwar.designs.grand_illusion.components import calendar
from histwar.designs.grand_illusion.components.counters import FORT, HEADQUARTERS, NATIONS
from histwar.designs.grand_illusion.position import control, victory_points
from histwar.designs.grand_illusion.position.condition import eliminate, lose_step
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply import recovery
from histwar.designs.grand_illusion.supply.tracing import (
    EMERGENCY_UNTIL,
    in_emergency,
    in_supply,
    is_supplied,
    on_emergency_supply,
    rail_ends,
)
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire, counted
from histwar.sides import SIDES, Side

INTERIM_COUNT = 9
SURRENDERS_ON = 2
LARGE_SURRENDERS_ON = 1


def _score(state: State, umpire: Umpire) -> None:
    for side in SIDES:
        if owed := state.mandated[side]:
            why = f"for {counted(owed, 'mandated battle')} not fought"
            victory_points.award(state, side, -owed, "9.1.1", why, umpire)
            state.mandated[side] = 0
    if state.scenario == "short":
        victory.short_game_bonuses(state, umpire)
    victory.paris_check(state, umpire)
    if state.winner is None and state.turn == INTERIM_COUNT:
        victory.count_german_prizes(state, umpire)
    if state.winner is None and state.turn == calendar.LAST_TURN[state.scenario]:
        victory.final_count(state, umpire)


def _attrition(state: State, umpire: Umpire) -> None:
    """It also turns each headquarters and gun to the side that its supply allows (11.4)."""
    counters = state.components.counters
    cell = state.cell
    supplied_hexes = {nation: set(in_supply(state, nation)) for nation in NATIONS}
    starved = []
    emergency = in_emergency(state)
    for unit in (*state.on_map("german"), *state.on_map("entente")):
        counter = counters[unit]
        supplied = cell[unit] in supplied_hexes[counter.nation] or is_supplied(state, unit)
        if counter.fights:
            if not supplied:
                starved.append(unit)
        elif counter.kind != FORT:
            makeshift = (
                emergency and counter.side == "german" and on_emergency_supply(state, cell[unit])
            )
            state.steps[unit] = (
                2 if supplied and not (makeshift and counter.kind == HEADQUARTERS) else 1
            )
    state.starved = tuple(starved)
    for unit in starved:
        lose_step(state, unit, "11.3", umpire, " for want of supply")
    control.settle(state, umpire)


def check_supply(state: State, umpire: Umpire) -> None:
    _attrition(state, umpire)
    if state.turn >= state.repair_turn and rail_ends(state):
        state.rail_repaired = True
        umpire.say("8.4.3", "The railway is repaired beyond Mézières.")


def _surrenders(state: State, umpire: Umpire) -> None:
    for cell in state.besieged:
        for fort in (*state.of_kind("german", cell, FORT), *state.of_kind("entente", cell, FORT)):
            large = "large garrison" in state.counter(fort).special
            if umpire.at_most(LARGE_SURRENDERS_ON if large else SURRENDERS_ON):
                eliminate(state, fort, "9.5.3", umpire, ", by surrender")
            else:
                umpire.say("9.5.3", f"{state.name(fort)} holds out.")
    control.settle(state, umpire)


def _recovery_limit(state: State, side: Side, cell: int) -> int | None:
    if side == "german" and on_emergency_supply(state, cell):
        return int(bool(state.of_kind(side, cell, HEADQUARTERS)))
    if not state.has_enemy(side, cell):
        return None
    return 2 if sum(is_supplied(state, unit) for unit in state.fighters(side, cell)) >= 3 else 1


@dataclass(slots=True)
class Administration(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.phase = "administration"
        state.free_train = False
        state.emergency_over = state.turn >= EMERGENCY_UNTIL
        _score(state, umpire)
        if state.winner is not None:
            return
        check_supply(state, umpire)
        _surrenders(state, umpire)
        for side in SIDES:
            units = (unit for unit in state.on_map(side) if state.steps[unit] == 1)
            worn = {state.cell[unit] for unit in units if state.counter(unit).fights}
            for cell in sorted(worn):
                recovery.recover(
                    state, side, cell, _recovery_limit(state, side, cell), "11.4", umpire
                )
        for cell, level in sorted(state.trenches.items()):
            if level == 1 and all(trenches.has_supplied_infantry(state, s, cell) for s in SIDES):
                state.trenches[cell] = 2
                umpire.say("11.5", f"The trenches in {state.place_name(cell)} are improved.")
