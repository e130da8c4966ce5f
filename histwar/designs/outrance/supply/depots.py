"""15.6, 15.7 and chapter 17: where depots may stand, and how they come and go."""

from dataclasses import dataclass

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import ALSACE, BELGIEN, DEPOT
from histwar.designs.outrance.decisions import PickHex
from histwar.designs.outrance.position.zones import enemy_zone
from histwar.designs.outrance.state import GUARDED, IN_RESERVE, ON_THE_WAY, Due, State
from histwar.designs.outrance.supply.tracing import Network
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import CellSet
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt

RELOCATION_TURNS = 2
SECONDARY_RANGE = 9


def depot_area(state: State, depot: int) -> CellSet:
    """22.5, 24.7 and 25.4: the hexes that a depot has to keep to."""
    hexes = state.hexes
    counter = state.counter(depot)
    if "Antwerpen" in counter.special:
        return hexes.within(places.ANTWERP_DEPOT)
    if counter.id == f"{ALSACE}-depot":
        return hexes.within(places.ALSACE_DEPOT)
    if counter.id == f"{BELGIEN}-depot" and "Antwerp surrendered" not in state.dates:
        return hexes.brussels_to_liege
    return hexes.everywhere


def sites(state: State, depot: int) -> CellSet:
    side = state.side_of(depot)
    exposed = enemy_zone(state, side) - state.hexes_with(side, GUARDED)
    return Network(state, side).depot_sites(state.army[depot]) - exposed & depot_area(state, depot)


def extend(state: State, unit: int) -> None:
    """15.7.1: an army's depot and its secondary one are turned over together."""
    state.flipped.add(unit)
    if state.counter(unit).type == DEPOT and "Antwerpen" not in state.counter(unit).special:
        state.flipped.update(
            depot
            for depot in state.components.of_type[DEPOT]
            if state.army[depot] == state.army[unit]
            and state.cell[depot] >= 0
            and "Antwerpen" not in state.counter(depot).special
        )


def close_idle_secondaries(state: State) -> None:
    """15.7: a secondary depot serves an army that is in the field and has a depot of its own."""
    for depot in state.components.marked("secondary"):
        army = state.army[depot]
        if state.cell[depot] >= 0 and (
            army not in state.armies or army not in state.components.depot_of
        ):
            state.put(depot, IN_RESERVE)


@dataclass(frozen=True, slots=True)
class PlaceDepot(PickHex):
    """`reason` is the rule: displaced, arriving, relocating, or a secondary depot."""

    near: Cell
    reason: str

    def _allowed(self, state: State) -> CellSet:
        hexes = state.hexes
        army = state.army[self.unit]
        found = sites(state, self.unit)
        if self.reason == "17.1" and army in places.NEW_DEPOTS:
            return found & hexes.within(places.NEW_DEPOTS[army])
        if self.reason == "15.7":
            formations = (u for u in state.on_map(self.side(state)) if state.counter(u).formation)
            own = hexes.set_of(state.cell[u] for u in formations if state.army[u] == army)
            return found & hexes.around(own, SECONDARY_RANGE)
        return found

    def cells(self, state: State) -> list[int]:
        hexes = state.hexes
        allowed = self._allowed(state)
        # A single track may be another army's, so the suggestion is on double track.
        best = hexes.by_distance(self.near, allowed & hexes.with_double_track or allowed)
        return list(dict.fromkeys([next(best), *allowed])) if allowed else []

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        depot = self.unit
        where = state.place_name(cell)
        if self.reason == "15.6.4":
            state.put(depot, ON_THE_WAY)
            state.due[depot] = Due(state.turn + RELOCATION_TURNS, cell)
            state.dates[f"{self.side(state)} relocation"] = state.turn
            text = f"{state.name(depot)} leaves for {where}, and opens there in two turns."
        else:
            state.put(depot, cell)
            primary = state.components.depot_of[state.army[depot]]
            if self.reason == "15.6.2" or (self.reason == "15.7" and primary in state.flipped):
                extend(state, depot)
            how = "is displaced to" if self.reason == "15.6.2" else "opens at"
            text = f"{state.name(depot)} {how} {where}."
        umpire.confide(self.side(state), self.reason, text)

    def nowhere(self, state: State, umpire: Umpire) -> None:
        if self.reason in ("15.6.2", "17.1"):
            state.put(self.unit, ON_THE_WAY)
            state.due[self.unit] = Due(state.turn + 1)
        text = f"{state.name(self.unit)} finds no working railway to stand on."
        umpire.confide(self.side(state), self.reason, text)

    def prompt(self, state: State) -> Prompt:
        why = "has to move" if self.reason == "15.6.2" else "needs a place"
        text = f"{state.name(self.unit)} {why}. Click a hex on a working railway."
        # A player who asked to move a depot wants to choose.
        routine = "" if self.reason in ("15.6.4", "15.7") else "placing"
        return Prompt(self.reason, text, routine=routine)

    def objection(self, state: State, action: Action) -> Event:
        return Event(self.reason, "A depot needs a working railway that leads back to its base.")
