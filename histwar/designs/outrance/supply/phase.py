"""15.4 and 15.8: the supply phase."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from histwar.designs.outrance.components import calendar
from histwar.designs.outrance.components.counters import (
    ALSACE,
    BELGIANS,
    BELGIEN,
    DEPOT,
    FORT,
    PARIS,
)
from histwar.designs.outrance.decisions import SUGGESTED, Choice, subject
from histwar.designs.outrance.position.condition import wear
from histwar.designs.outrance.position.forces import forces_in
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import OCCUPIED, Force, State
from histwar.designs.outrance.supply import depots
from histwar.designs.outrance.supply.tracing import Line, Network
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit, stored_as
from histwar.engine.view import Prompt

OUT_OF_SUPPLY_LEVELS = 1
ISOLATED_LEVELS = 3
TRANSFER_RATION = 4
# Reconstructed: it is printed only on the marker.
SHORTAGE_RATION = 2


def all_forces(state: State) -> Iterator[Force]:
    """8.5.1: a fort needs no supply. Counters on trains are apart from the rest of their hex."""
    for cell in state.hexes_with(state.side, OCCUPIED):
        units = [
            unit
            for unit in state.stacks.get(cell, ())
            if state.cell[unit] == cell and state.counter(unit).type != FORT
        ]
        yield from forces_in(state, [unit for unit in units if not state.aboard(unit)])


def reset(state: State) -> None:
    for unit in state.components.supply_units:
        if state.side_of(unit) == state.side:
            state.flipped.discard(unit)
            state.issued.pop(unit, None)
    armies = state.components.armies
    state.rations = {a: left for a, left in state.rations.items() if armies[a].side != state.side}
    if state.side == "entente":
        fled = [BELGIANS] if state.bases[BELGIANS] == "France" else []
        state.rations |= dict.fromkeys([*state.transfers, *fled], TRANSFER_RATION)


@dataclass(frozen=True, slots=True)
class CheckDepots(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        network = Network(state, state.side)
        stranded = [
            depot
            for depot in state.components.of_type[DEPOT]
            if state.side_of(depot) == state.side
            and state.cell[depot] >= 0
            and "fixed" not in state.counter(depot).special
            and not network.has_communications(depot)
        ]
        state.push(*(depots.PlaceDepot(d, state.cell[d], "15.6.2") for d in stranded))


@dataclass(frozen=True, slots=True)
class CheckSupply(Task[State]):
    """Finds the Forces that only an extended line can reach, and asks about each such line."""

    stored_as = "Feed"

    def run(self, state: State, umpire: Umpire) -> None:
        network = Network(state, state.side)
        unsupplied: list[Force] = []
        wanted: dict[Force, list[int]] = {}
        for force in all_forces(state):
            if network.needs_no_wagons(force[0]):
                continue
            needs = [_to_extend(state, line) for line in network.lines(force[0])]
            if () not in needs:
                unsupplied.append(force)
                if needs:
                    wanted.setdefault(min(needs, key=len), []).append(force[0])
        stretches = (Extend(units, tuple(supplied)) for units, supplied in wanted.items())
        steps: list[object] = [*stretches]
        if unsupplied:
            steps.append(Starve(tuple(unsupplied)))
        state.push(*steps)


def _to_extend(state: State, line: Line) -> tuple[int, ...]:
    return tuple(unit for unit in line.stretched if unit not in state.flipped)


@dataclass(frozen=True, slots=True)
class Extend(Choice):
    units: tuple[Unit, ...]
    supplied: tuple[Unit, ...] = field(metadata=stored_as("fed"))

    def actions(self, state: State) -> list[Action]:
        done = state.flipped.issuperset(self.units)
        return [Action("extend")] if done else [Action("extend"), Action("hold")]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        for unit in self.units if action.kind == "extend" else ():
            if unit not in state.flipped:
                depots.extend(state, unit)
                text = f"{state.name(unit)} stretches its range, and so has less ammunition."
                umpire.confide(state.side, "15.6.1", text)

    def prompt(self, state: State) -> Prompt:
        text = (
            f"Only the extended range of {state.names(self.units)} can feed "
            f"{state.names(self.supplied)}. Extending limits the ammunition that it can give."
        )
        return Prompt("15.6.1", text, routine="stretching")

    def label(self, state: State, action: Action) -> str:
        return "Extend the range" if action.kind == "extend" else "Let them go without"


@dataclass(frozen=True, slots=True)
class Starve(Task[State]):
    forces: tuple[Force, ...]

    def run(self, state: State, umpire: Umpire) -> None:
        network = Network(state, state.side)
        out_of_supply = [
            (force, network.is_isolated(force[0]))
            for force in self.forces
            if all(_to_extend(state, line) for line in network.lines(force[0]))
        ]
        for force, isolated in out_of_supply:
            if isolated:
                wear(state, force, ISOLATED_LEVELS, "15.5", "is isolated", umpire)
            else:
                wear(state, force, OUT_OF_SUPPLY_LEVELS, "15.4", "is out of supply", umpire)


def shortage_markers(state: State) -> int:
    row = state.components.inter_phases.get(calendar.inter_phases_before(state.turn))
    return int(row["ammunition_shortages"]) if row and not state.scenario.formations else 0


@dataclass(frozen=True, slots=True)
class Shortage(Choice):
    """15.8.2"""

    chosen: tuple[Unit, ...] = ()

    def _open(self, state: State) -> list[int]:
        """The quietest armies first."""
        if len(self.chosen) >= shortage_markers(state):
            return []
        engaged = [state.army[u] for u in state.on_map(state.side) if near_enemy(state, u)]
        armies = [
            army
            for army, depot in state.components.depot_of.items()
            if army in state.armies
            and army not in (ALSACE, BELGIANS, BELGIEN, PARIS)
            and state.side_of(depot) == state.side
            and depot not in self.chosen
        ]
        return [state.components.depot_of[army] for army in sorted(armies, key=engaged.count)]

    def actions(self, state: State) -> list[Action]:
        return [SUGGESTED, *state.components.unit_actions("ration", self._open(state))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            state.push(Shortage((*self.chosen, state.components.unit_in(action))))
            return
        for depot in [*self.chosen, *self._open(state)][: shortage_markers(state)]:
            army = state.components.armies[state.army[depot]]
            state.rations[army.id] = SHORTAGE_RATION
            umpire.confide(state.side, "15.8", f"{army.name} is short of ammunition this turn.")

    def prompt(self, state: State) -> Prompt:
        left = shortage_markers(state) - len(self.chosen)
        text = f"Shells are running out. Choose {left} more of your armies to go short this turn."
        return Prompt("15.8.2", text, routine="upkeep")

    def label(self, state: State, action: Action) -> str:
        return f"Ration {subject(state, action)}" if action.piece else "Ration the quietest armies"
