"""7.9 and 23.3.1: Allied troops by sea."""

from dataclasses import dataclass

from histwar.designs.outrance.components.counters import DEPOT
from histwar.designs.outrance.decisions import PickHex, UnitChoice, subject
from histwar.designs.outrance.position.forces import naval
from histwar.designs.outrance.position.restrictions import open_to
from histwar.designs.outrance.state import AT_SEA, IN_ENGLAND, Due, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt

_CLOSED = Event("7.9.1", "Ships go only to a friendly port with no enemy beside it.")


def open_ports(state: State) -> list[int]:
    hexes = state.hexes
    threatened = hexes.around(state.presence("german"))
    return list((hexes.ports & state.ground("entente")) - threatened)


def _ports_for(state: State, unit: int) -> list[int]:
    """A ship takes it nowhere that it would be forbidden to march to."""
    cell = state.cell[unit]
    ports = [port for port in open_ports(state) if port != cell]
    return ports if cell == IN_ENGLAND else list(open_to(state, unit, ports))


def can_embark(state: State, unit: int) -> bool:
    cell = state.cell[unit]
    counter = state.counter(unit)
    if cell != IN_ENGLAND and not (cell >= 0 and cell in state.hexes.ports):
        return False
    if (state.side, state.phase) != ("entente", "movement") or state.spent.get(unit):
        return False
    if counter.type == DEPOT or unit in state.second or unit in state.trails:
        return False
    if naval(state, [unit]):
        return cell != IN_ENGLAND or bool(open_ports(state))
    return "ship" not in state.used and bool(_ports_for(state, unit))


@dataclass(frozen=True, slots=True)
class Embark(UnitChoice):
    def actions(self, state: State) -> list[Action]:
        cell = state.cell[self.unit]
        home = bool(naval(state, [self.unit])) and cell != IN_ENGLAND
        # An older save may hold a voyage that has nowhere else to go.
        ports = _ports_for(state, self.unit) or ([] if home else open_ports(state))
        actions = [*state.components.cell_actions("sail", ports)]
        if home:
            actions.append(Action("England"))
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        unit = self.unit
        state.used.update([] if naval(state, [unit]) else ["ship"])
        state.acted.add(unit)
        state.put(unit, AT_SEA)
        state.due[unit] = Due(
            state.turn + 1, state.components.cell_in(action) if action.cell else None
        )
        where = subject(state, action) or "England"
        umpire.confide("entente", "7.9.1", f"{state.name(unit)} sails for {where}.")

    def prompt(self, state: State) -> Prompt:
        return Prompt("7.9.1", f"Choose the port where {state.name(self.unit)} lands next turn.")

    def label(self, state: State, action: Action) -> str:
        return f"Sail for {subject(state, action) or 'England'}"

    def objection(self, state: State, action: Action) -> Event:
        return _CLOSED


@dataclass(frozen=True, slots=True)
class Divert(PickHex):
    def cells(self, state: State) -> list[int]:
        goal = state.due[self.unit].cell or 0
        return sorted(open_ports(state), key=lambda port: state.hexes.distance(port, goal))

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        _land(state, self.unit, cell, umpire)
        state.acted.add(self.unit)

    def prompt(self, state: State) -> Prompt:
        text = f"The enemy is at the port that {state.name(self.unit)} sailed for. Choose another."
        return Prompt("7.9.1", text, routine="placing")

    def objection(self, state: State, action: Action) -> Event:
        return _CLOSED


def _land(state: State, unit: int, cell: int, umpire: Umpire) -> None:
    del state.due[unit]
    state.put(unit, cell)
    where = "England" if cell == IN_ENGLAND else state.place_name(cell)
    umpire.confide("entente", "7.9.1", f"{state.name(unit)} lands in {where}.")


def debark(state: State, umpire: Umpire) -> list[Divert]:
    diverted = []
    for unit, due in list(state.due.items()):
        if state.cell[unit] == AT_SEA and due.turn <= state.turn:
            if due.cell is None or due.cell in open_ports(state):
                _land(state, unit, IN_ENGLAND if due.cell is None else due.cell, umpire)
            else:
                diverted.append(Divert(unit))
    return diverted
