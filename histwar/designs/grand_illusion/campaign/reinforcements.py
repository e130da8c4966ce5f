"""7.1, 7.2 and 12.3: where waiting counters come in."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.components import calendar, hexes
from histwar.designs.grand_illusion.components.counters import (
    BELGIUM,
    BRITAIN,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
)
from histwar.designs.grand_illusion.decisions import Choice, cell_name
from histwar.designs.grand_illusion.position import closed_hexes, control, stacking
from histwar.designs.grand_illusion.state import MOST_CAPS, State
from histwar.designs.grand_illusion.supply.tracing import in_supply_for, net_of
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import WAITING
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

AS_SUGGESTED = Action("place-all")
DELAY = Action("delay")
# Until this turn German replacements keep to the frontier, in France.
REPLACEMENTS_GO_FORWARD = 5


def _headquarters(state: State, nation: str) -> list[int]:
    return [unit for unit in state.components.headquarters_of[nation] if state.cell[unit] >= 0]


def _sources(state: State, nation: str) -> CellSet:
    net = net_of(state, nation)
    return net.sources & net.usable


def _variable(state: State, unit: int) -> CellSet:
    counter = state.counter(unit)
    supplied = in_supply_for(state, unit)
    nation = counter.nation
    all_headquarters = _headquarters(state, counter.nation)
    paris = CellSet.of(hexes.PARIS) & supplied if nation == FRANCE else NO_CELLS
    if counter.kind == HEADQUARTERS:
        relieved = "detachment" in counter.special
        taken = (
            u for u in all_headquarters if not (relieved and "numbered" in state.counter(u).special)
        )
        return (supplied - CellSet(state.cell[u] for u in taken)) | paris
    # In this phase, `moved` holds the counters that have just arrived.
    cells = CellSet(state.cell[u] for u in all_headquarters if u not in state.moved) & supplied
    if state.entry[unit] == "replacement":
        if nation == GERMANY and state.turn < REPLACEMENTS_GO_FORWARD:
            cells -= state.map.france - hexes.IN_GERMANY - hexes.IN_BELGIUM - hexes.FRONTIER
        fresh = CellSet(state.cell[u] for u in all_headquarters if u in state.moved)
        return ((cells | _sources(state, nation)) - fresh) | paris
    if nation == BELGIUM:
        cells |= CellSet.of(hexes.ANTWERP)
    if "lands" in counter.special:
        cells |= hexes.COAST
        if "invade_holland" in state.options:
            cells |= CellSet.of(hexes.ANTWERP)
    return cells | _sources(state, nation) | paris


def entry_hexes(state: State, unit: int) -> list[int]:
    counter = state.counter(unit)
    side = state.side
    if state.entry[unit] == "source":
        cells = _sources(state, counter.nation)
    elif counter.setup is not None and not state.entry[unit]:
        cells = CellSet.of(counter.setup) & in_supply_for(state, unit)
        if counter.setup == hexes.AACHEN:
            cells |= _sources(state, GERMANY) & CellSet.of(hexes.ANTWERP)
    else:
        cells = _variable(state, unit)
        early = state.turn < calendar.COAST_OPENS and state.scenario != "what-if"
        if early and counter.nation in (BRITAIN, FRANCE):
            cells -= hexes.SCHLIEFFEN_PLAN
    cells -= closed_hexes.closed_to(state, (unit,))
    tight = (state.combat[side] if counter.fights else NO_CELLS) | CellSet.of(hexes.PARIS)
    if not counter.fights:
        cells -= state.enemy_in(side) - state.combat[side]
    return [
        cell
        for cell in cells & state.ground(side)
        if cell not in tight or stacking.may_stop(state, side, cell, (unit,))
    ]


def _nearest_the_enemy(state: State, cells: list[int]) -> int:
    places = CellSet(cells)
    near = state.combat["german" if state.side == "entente" else "entente"]
    while near and not near & places:
        near = state.map.around(near)
    return (near & places or places).first()


def _arrive(state: State, unit: int, cell: int | None, umpire: Umpire) -> None:
    counter = state.counter(unit)
    if cell is None:
        if counter.setup is not None and not state.entry[unit] and not entry_hexes(state, unit):
            state.entry[unit] = "source"
        umpire.say("7.1", f"{counter.name} waits for a later turn.")
        return
    if "detachment" in counter.special:
        for relieved in state.of_kind(state.side, cell, HEADQUARTERS)[:1]:
            state.put(relieved, WAITING)
            state.due[relieved] = state.turn + 1
            state.entry[relieved] = "variable"
            umpire.say("14.1.1", f"{state.name(relieved)} hands over, and returns next turn.")
    state.put(unit, cell)
    state.moved.add(unit)
    if "ninth army" in counter.special and counter.kind == HEADQUARTERS:
        state.caps["german"] = min(state.caps["german"] + 1, MOST_CAPS)
    umpire.say("7.1", f"{counter.name} arrives in {state.place_name(cell)}.")
    control.settle(state, umpire)


@dataclass(slots=True)
class Arrivals(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        cell = state.cell
        due = state.due
        units = [
            u
            for u in state.components.units_of[state.side]
            if cell[u] == WAITING and due[u] <= state.turn
        ]
        if units:
            state.push(Arrive(tuple(units)))


@dataclass(slots=True)
class Arrive(Choice):
    units: tuple[Unit, ...]

    def actions(self, state: State) -> list[Action]:
        cells = entry_hexes(state, self.units[0])
        return (
            [AS_SUGGESTED, DELAY, *state.components.cell_actions("place", cells)]
            if cells
            else [DELAY]
        )

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != AS_SUGGESTED:
            if len(self.units) > 1:
                state.push(Arrive(self.units[1:]))
            _arrive(
                state,
                self.units[0],
                state.components.cell_in(action) if action.cell else None,
                umpire,
            )
            return
        for unit in self.units:
            cells = entry_hexes(state, unit)
            _arrive(state, unit, _nearest_the_enemy(state, cells) if cells else None, umpire)

    def prompt(self, state: State) -> Prompt:
        return Prompt("7.1", f"Choose a hex for {state.name(self.units[0])}, or hold it back.")

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            return f"Place it in {cell_name(state, action)}"
        return (
            "Hold it back"
            if action == DELAY
            else f"Place {counted(len(self.units), 'counter')} nearest the enemy"
        )

    def against_cell(self, state: State, cell: int) -> Event:
        return Event(
            "7.1.1",
            "It enters a friendly hex with room: its own, or else a supply source, Paris, or a hex "
            "with a supplied headquarters of its nation. The coast is closed until turn 7.",
        )
