"""Chapter 10: strategic movement by rail and by sea."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    BELGIUM,
    CORPS,
    FORT,
    FRANCE,
    GERMANY,
)
from histwar.designs.grand_illusion.decisions import END, Choice, cell_name, piece_name
from histwar.designs.grand_illusion.position import control, stacking
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import net_of
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

HOLD = Action("hold")
RAIL_FROM = 3
GERMAN_RAIL_ABROAD_FROM = 5
MOST_HEXES = 10


def _railways(state: State) -> tuple[CellSet, CellSet]:
    """The side's working net, and the hexes in which it ends."""
    if state.turn < RAIL_FROM:
        return NO_CELLS, NO_CELLS
    sources, usable, ends, _ = net_of(state, GERMANY if state.side == "german" else FRANCE)
    usable &= state.ground(state.side)
    if state.side == "german" and state.turn < GERMAN_RAIL_ABROAD_FROM:
        usable &= hexes.IN_GERMANY
    return state.map.by_rail(sources, usable, ends), ends


def _ports(state: State) -> CellSet:
    if state.side != "entente":
        return NO_CELLS
    ports = hexes.PORTS
    if "invade_holland" in state.options:
        ports |= CellSet.of(hexes.ANTWERP)
    return ports & state.ground("entente")


def _rides_free(state: State, unit: int) -> bool:
    """8.4.9: one French corps, to Paris."""
    counter = state.components.counters[unit]
    return state.free_train and (counter.nation, counter.size) == (FRANCE, CORPS)


def _may_travel(state: State, unit: int) -> bool:
    counter = state.components.counters[unit]
    able = (
        counter.kind not in (ARTILLERY, FORT)
        and counter.nation != BELGIUM
        and unit not in state.moved
    )
    return able and bool(state.caps[state.side] or _rides_free(state, unit))


@dataclass(slots=True)
class Strategic(Choice):
    def actions(self, state: State) -> list[Action]:
        side = state.side
        if not state.caps[side] and not state.free_train:
            return [END]
        net, _ = _railways(state)
        stations = (net | _ports(state)) & (state.combat[side] | state.support[side])
        units = [u for cell in stations for u in state.stack(side, cell) if _may_travel(state, u)]
        return [END, *map(state.components.selections.__getitem__, units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            unit = state.components.unit_in(action)
            state.moved.add(unit)
            state.push(Journey(unit), self)

    def prompt(self, state: State) -> Prompt:
        free = (
            " One French corps can go to Paris free."
            if state.free_train and state.side == "entente"
            else ""
        )
        caps = counted(state.caps[state.side], "CAP")
        return Prompt(
            "10.1", f"Choose a counter to send by rail or sea, for a CAP. You have {caps}.{free}"
        )

    def label(self, state: State, action: Action) -> str:
        return "End strategic movement" if action == END else f"Send {piece_name(state, action)}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(
            "10.3",
            "It has to be in a port, or on a working railway from turn 3. German trains keep to "
            "Germany until turn 5. Belgians and siege guns never go, and nobody goes twice.",
        )


@dataclass(slots=True)
class Journey(Choice):
    skippable = False

    unit: Unit

    def actions(self, state: State) -> list[Action]:
        here = state.cell[self.unit]
        side = state.side
        net, ends = _railways(state)
        start = CellSet.of(here)
        by_rail = state.map.by_rail(start, net, ends - start, MOST_HEXES) - start
        ports = _ports(state)
        by_sea = NO_CELLS
        if here in ports:
            by_sea = CellSet(port for port in ports if port < here) - by_rail
        affordable = hexes.ALL if state.caps[side] else CellSet.of(hexes.PARIS)
        actions = [HOLD]
        tight = state.combat[side] | CellSet.of(hexes.PARIS)
        for kind, cells in (("rail", by_rail), ("sail", by_sea)):
            journeys = state.components.on_cells(kind)
            actions += [
                journeys[cell]
                for cell in cells & affordable
                if cell not in tight or stacking.may_stop(state, side, cell, (self.unit,))
            ]
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == HOLD:
            return
        cell = state.components.cell_in(action)
        if cell == hexes.PARIS and _rides_free(state, self.unit):
            state.free_train = False
        else:
            state.caps[state.side] -= 1
        state.put(self.unit, cell)
        rule, means = ("10.2", "rail") if action.kind == "rail" else ("10.4", "sea")
        umpire.say(rule, f"{state.name(self.unit)} goes by {means} to {state.place_name(cell)}.")
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        counter = state.counter(self.unit)
        return Prompt("10.2", f"Choose where {counter.name} goes.", holding=counter.id)

    def label(self, state: State, action: Action) -> str:
        return "Stay here" if action == HOLD else f"Go to {cell_name(state, action)}"

    def against_cell(self, state: State, cell: int) -> Event:
        text = "A train goes ten hexes along a working railway, and a ship to a port further west."
        return Event("10.2", f"{text} The hex needs room, and the British do not stay in Paris.")
