"""3.1: the set-up."""

from dataclasses import dataclass

from histwar.designs.schlieffen.campaign.placement import Placement, by_army
from histwar.designs.schlieffen.components.catalogue import Components
from histwar.designs.schlieffen.components.counters import BELGIUM, CORPS, DEPOT, FORT, HEADQUARTERS
from histwar.designs.schlieffen.components.hexes import row_of
from histwar.designs.schlieffen.sequence import Phase
from histwar.designs.schlieffen.state import ELAN, State
from histwar.engine.decisions import Task
from histwar.engine.events import Event, Umpire
from histwar.sides import Side

FRENCH_FIRST_ARMY = "fr-1st"
FIRST_ARMYS_ROW = 22


@dataclass(slots=True)
class SetUpArmy(Placement):
    def area(self, state: State, unit: int) -> tuple[frozenset[int], Event]:
        components = state.components
        counter = state.counter(unit)
        hexes = components.hexes
        home = components.hexes.countries[counter.nation]
        if counter.kind == HEADQUARTERS:
            if counter.nation == BELGIUM:
                return home, Event("3.1", "It goes anywhere in Belgium.")
            cells = hexes.within([hexes.number[counter.setup]], 1) & home
            return cells, Event(
                "3.1", f"It goes in or next to {counter.setup}, in its own country."
            )
        if counter.army == FRENCH_FIRST_ARMY:
            cells = frozenset(c for c in home if row_of(hexes.ids[c]) >= FIRST_ARMYS_ROW)
            return cells, Event(
                "3.1", f"It goes in France, in row {FIRST_ARMYS_ROW} or south of it."
            )
        headquarters = components.army_unit(counter.army, HEADQUARTERS)
        assert headquarters is not None, "every army has a headquarters"
        cells = (
            hexes.within([state.cell[headquarters]], state.counter(headquarters).factors[0]) & home
        )
        where = "It goes within its headquarters' command radius, in its own country"
        if counter.kind == DEPOT:
            return cells & hexes.with_rail, Event("3.1", f"{where}, on a railway.")
        if counter.nation == BELGIUM:
            taken = {
                state.cell[other] for other in state.of_kind(components.units_of["entente"], CORPS)
            }
            return cells - taken, Event("3.1", f"{where}, with no other corps.")
        return cells, Event("3.1", f"{where}.")


@dataclass(slots=True)
class SetUpSide(Task[State]):
    side: Side
    as_suggested: bool

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        units = [
            unit
            for unit in state.components.units_of[self.side]
            if state.counter(unit).arrives == 1 and state.counter(unit).kind != FORT
        ]
        units.sort(key=lambda unit: state.counter(unit).kind != HEADQUARTERS)
        armies = [SetUpArmy(army) for army in by_army(state, units)]
        if self.as_suggested:
            for army in armies:
                army.place_as_suggested(state, Umpire(umpire.dice))
        else:
            state.push(*armies)


def open_the_box(components: Components, fog: bool) -> State:
    """The forts in their hexes, and the first turn's élan."""
    state = State(components, fog)
    for unit, counter in enumerate(components.counters):
        if counter.kind == FORT:
            state.put(unit, components.hexes.number[counter.setup])
        elif counter.kind == CORPS and counter.side == "german":
            state.morale[unit] = ELAN
    return state


def set_up(components: Components, fog: bool, as_suggested: bool) -> State:
    state = open_the_box(components, fog)
    sides = SetUpSide("entente", as_suggested), SetUpSide("german", as_suggested)
    state.push(*sides, Phase("german", "regroup"))
    return state
