"""Turns a day of history into a legal position. docs/grand-illusion.md says how."""

from collections.abc import Sequence
from datetime import date

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.calendar import CALENDAR
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.components.counters import ARTILLERY, FORT, NEVER
from histwar.designs.grand_illusion.movement.withdrawal import price
from histwar.designs.grand_illusion.position import control, paris_in_danger, stacking
from histwar.designs.grand_illusion.position.condition import take_off
from histwar.designs.grand_illusion.sequence import BeginTurn
from histwar.designs.grand_illusion.setup.scenarios import open_the_box
from histwar.designs.grand_illusion.state import REMOVED, State
from histwar.designs.grand_illusion.supply.tracing import EMERGENCY_UNTIL
from histwar.engine.dice import SeededDice
from histwar.engine.events import Umpire
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import WAITING
from histwar.engine.situation import Situation
from histwar.sides import SIDES, Side

WITHDRAWALS: dict[Side, date] = {"entente": date(1914, 8, 26), "german": date(1914, 9, 10)}
BATTLES_OF_LORRAINE = date(1914, 8, 20)
PARIS_IN_DANGER = date(1914, 8, 30)
FIRST_TRENCHES = date(1914, 9, 14)
DEEP_TRENCHES = date(1914, 9, 28)


def _set_control(state: State, situation: Situation) -> CellSet:
    """Returns the hexes of the forts that are cut off."""
    for cell, name in enumerate(state.components.graph.ids):
        # What is neutral or disputed stays with its first owner.
        if situation.holders[name] in SIDES and situation.holders[name] != state.holder(cell):
            state.german_ground ^= CellSet.of(cell)
    cut_off = NO_CELLS
    for fort in (
        u for u, c in enumerate(state.components.counters) if c.kind == FORT and state.cell[u] >= 0
    ):
        counter = state.counter(fort)
        cell = state.cell[fort]
        if not situation.fallen.isdisjoint(counter.formations):
            take_off(state, fort, REMOVED)
            continue
        if not situation.besieged.isdisjoint(counter.formations):
            cut_off |= CellSet.of(cell)
        if state.holder(cell) != counter.side:
            state.german_ground ^= CellSet.of(cell)
    return cut_off


def _real_place(state: State, situation: Situation, unit: int) -> Sequence[int]:
    """The hexes from the nearest outwards. The guns go to the next siege, or with Second Army."""
    counter = state.counter(unit)
    armies = [situation.army_of[each] for each in counter.formations if each in situation.army_of]
    known = (
        ("de-maubeuge", "de-antwerp", "de-2nd")
        if counter.kind == ARTILLERY
        else (*counter.formations, *armies)
    )
    if near := next(
        (situation.cells_near[each] for each in known if each in situation.cells_near), ()
    ):
        return [state.components.graph.number[name] for name in near]
    return [] if counter.setup is None else [counter.setup]


def _deploy(state: State, situation: Situation, unit: int, cut_off: CellSet) -> None:
    counter = state.counter(unit)
    near = _real_place(state, situation, unit)
    side = counter.side
    for cell in near:
        besieger = side == "german" and counter.infantry_corps and cell in cut_off
        own = state.holder(cell) == side and cell not in cut_off
        if (own or (besieger and cell == near[0])) and stacking.may_stop(
            state, side, cell, (unit,)
        ):
            state.put(unit, cell)
            return
    state.entry[unit] = "variable"


def _invest(state: State, cut_off: CellSet, umpire: Umpire) -> None:
    """A fort that was cut off is besieged, by the nearest corps if none stands in its hex."""
    for cell in cut_off:
        near = state.map.beside[cell] & state.infantry["german"]
        corps = [
            u
            for there in near
            for u in state.stack("german", there)
            if state.counter(u).infantry_corps
        ]
        if corps and not control.can_besiege(state, "german", cell):
            state.put(corps[-1], cell)
        control.lay_siege(state, cell, umpire)
        state.german_ground |= state.besieged


def _set_tracks(state: State, day: date) -> None:
    if day >= BATTLES_OF_LORRAINE:
        state.points["entente"] += 2
    now = state.turn
    for side, when in WITHDRAWALS.items():
        if day >= when:
            state.turn = state.withdrew[side] = CALENDAR.turn_on(when)
            state.points[side] -= price(state, side)
    state.turn = now
    state.emergency_over = state.rail_repaired = now > EMERGENCY_UNTIL
    state.opened = hexes.SCHLIEFFEN_PLAN & state.german_ground
    if day >= FIRST_TRENCHES:
        german = state.infantry["german"]
        entente = state.infantry["entente"]
        front = (german & state.map.around(entente)) | (entente & state.map.around(german))
        state.trenches |= dict.fromkeys(front, 2 if day >= DEEP_TRENCHES else 1)
        state.trench_war = True


def position_on(components: Components, situation: Situation) -> State:
    state = open_the_box(components, "campaign", ())
    umpire = Umpire(SeededDice(0))
    cut_off = _set_control(state, situation)
    state.turn = CALENDAR.turn_on(situation.day)
    if situation.day >= PARIS_IN_DANGER:
        for unit in (unit for unit, due in enumerate(state.due) if due == NEVER):
            state.due[unit] = state.turn
        paris_in_danger.declare_emergency(state, umpire)
        state.danger_turn = CALENDAR.turn_on(PARIS_IN_DANGER)
        state.free_train = False
    for unit, counter in enumerate(components.counters):
        if not situation.withdrawn.isdisjoint(counter.formations):
            take_off(state, unit, REMOVED)
            state.sent_east = True
        elif state.cell[unit] == WAITING and state.due[unit] <= state.turn:
            _deploy(state, situation, unit, cut_off)
    _invest(state, cut_off, umpire)
    _set_tracks(state, situation.day)
    state.push(BeginTurn())
    return state
