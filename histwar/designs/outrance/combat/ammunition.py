"""9.4 and 25.3: ammunition for a battle."""

from dataclasses import dataclass, replace

from histwar.designs.outrance.components.counters import DEPOT, FORT
from histwar.designs.outrance.decisions import Choice
from histwar.designs.outrance.state import Battle, Fighter, Force, State
from histwar.designs.outrance.supply import depots
from histwar.designs.outrance.supply.tracing import Line, Network
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side

# Reconstructed: it is printed only on the markers.
TRUCK_RANGE = 14


def update(state: State, battle: Battle) -> None:
    """The last battle is the one being made ready."""
    state.battles = (*state.battles[:-1], battle)


def _ledger(state: State, unit: int) -> int:
    """15.7.1"""
    secondary = "secondary" in state.counter(unit).special
    return state.components.depot_of[state.army[unit]] if secondary else unit


def _limited(state: State, line: Line) -> list[int]:
    return [unit for unit in line.via if unit in line.stretched or unit in state.flipped]


def open_lines(network: Network, unit: int) -> list[Line]:
    """Those that still have ammunition to give, the cheapest first."""
    state = network.state
    if state.rations.get(state.army[unit], 1) <= 0:
        return []

    def has_some(source: int) -> bool:
        return state.issued.get(_ledger(state, source), 0) < state.counter(source).ammunition

    lines = (line for line in network.lines(unit) if all(map(has_some, _limited(state, line))))
    return sorted(lines, key=lambda line: len(_limited(state, line)))


def _has_trucks(network: Network, unit: int) -> bool:
    state = network.state
    army = network.state.army[unit]
    if not state.trucks.get(army):
        return False
    sources = state.hexes.set_of(state.cell[depot] for depot in network.depots(army))
    return network.distance(unit, sources, TRUCK_RANGE) is not None


def _go_without(state: State, force: Force) -> None:
    def marked(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
        return tuple(
            replace(each, supplied=False) if each.force == force else each for each in fighters
        )

    now = state.battles[-1]
    update(state, replace(now, attackers=marked(now.attackers), defenders=marked(now.defenders)))


@dataclass(frozen=True, slots=True)
class Munitions(Task[State]):
    """Ammunition that costs nothing is issued without asking."""

    forces: tuple[Force, ...]

    def run(self, state: State, umpire: Umpire) -> None:
        network = Network(state, state.side_of(self.forces[0][0])) if self.forces else None
        for done, force in enumerate(self.forces, 1):
            lead = force[0]
            if not network or state.counter(lead).type == FORT or network.magazine(lead):
                continue
            lines = open_lines(network, lead)
            if lines and not _limited(state, lines[0]) and state.army[lead] not in state.rations:
                continue
            by_truck = _has_trucks(network, lead)
            if lines or by_truck:
                via = (lines[0].via, tuple(_limited(state, lines[0]))) if lines else ((), ())
                state.push(Issue(force, *via, by_truck), Munitions(self.forces[done:]))
                return
            _go_without(state, force)


@dataclass(frozen=True, slots=True)
class Issue(Choice):
    force: Force
    via: tuple[Unit, ...]
    limited: tuple[Unit, ...]
    by_truck: bool

    def side(self, state: State) -> Side:
        return state.side_of(self.force[0])

    def actions(self, state: State) -> list[Action]:
        trucks = [Action("trucks" if self.via else "ammunition")] if self.by_truck else []
        actions = []
        if self.via:
            actions.append(Action("ammunition"))
        return [*actions, *trucks, Action("save")]

    def _uses_trucks(self, action: Action) -> bool:
        return action.kind == "trucks" or not self.via

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        army = state.army[self.force[0]]
        name = state.name(self.force[0])
        if action.kind == "save":
            _go_without(state, self.force)
        elif self._uses_trucks(action):
            state.trucks[army] -= 1
            umpire.confide(self.side(state), "25.3", f"Trucks bring up ammunition for {name}.")
        else:
            for source in self.limited:
                depots.extend(state, source)
                ledger = _ledger(state, source) if state.counter(source).type == DEPOT else source
                state.issued[ledger] = state.issued.get(ledger, 0) + 1
            if army in state.rations:
                state.rations[army] -= 1
            umpire.confide(self.side(state), "9.4.2", f"{name} draws on scarce ammunition.")

    def prompt(self, state: State) -> Prompt:
        text = (
            f"Ammunition for {state.name(self.force[0])} is short. With none it has half strength."
        )
        target = state.hexes.ids[state.battles[-1].target]
        return Prompt("9.4", text, target=target, shared=True, routine="ammunition")

    def label(self, state: State, action: Action) -> str:
        if action.kind == "save":
            return "Save it"
        return "Send the trucks" if self._uses_trucks(action) else "Issue it"
