"""7.7: troops by rail."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from histwar.designs.outrance.combat.contact import interrupt
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.catalogue import Components
from histwar.designs.outrance.components.counters import BRIGADE, DEPOT, DIVISION, SIEGE_TRAIN
from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.decisions import SUGGESTED, PickHex
from histwar.designs.outrance.movement import rest_and_dig
from histwar.designs.outrance.position import railways, restrictions
from histwar.designs.outrance.position.forces import naval
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import Journey, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import NO_CELLS, CellSet, union
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

HEXES_A_POINT = 10
# They are counted in halves.
RAIL_POINT = 2
STATION_DISTANCE = 4
# The rule's figure. The chart's 4 is taken for that of the station where a journey begins.
DESTINATION_DISTANCE = 6
_NO_STATION = Event("7.7.3", "Trains need working double track, and stop six hexes from the enemy.")


def loading_cost(state: State, unit: int) -> int:
    counter = state.counter(unit)
    if counter.size == DIVISION or counter.type == SIEGE_TRAIN:
        return 9
    return 5 if counter.size == BRIGADE or counter.guns_only else 3


def fare(state: State, unit: int) -> int:
    """7.7.1, in halves of a rail point."""
    return RAIL_POINT if state.counter(unit).size == DIVISION else 1


def purses(state: State, unit: int) -> list[str]:
    """The rail points that can pay: its side's, then special ones (18.6.4, 23.3.2 and 24.5)."""
    counter = state.counter(unit)
    points = state.rail_points
    found: list[str] = [counter.side] if points.get(counter.side, 0) >= fare(state, unit) else []
    if naval(state, [unit]) and (points.get("naval") or "naval train" in state.used):
        found.append("naval")
    if counter.nation == "Belgium" and points.get("Belgian"):
        found.append("Belgian")
    if counter.side == "german" and points.get("sortie"):
        found.append("sortie")
    return found


def troop_lines(state: State, unit: int, start: CellSet) -> CellSet:
    side = state.side_of(unit)
    lines = railways.operational(state, side, state.army[unit])
    return railways.cached_flood(start & lines, railways.troop_sides(state, side), lines)


@lru_cache(maxsize=4)
def _too_near(components: Components, enemy: CellSet) -> CellSet:
    """7.7.3: hexes less than six from the enemy, where each hex of a camp counts as two."""
    hexes = components.hexes
    camps = union(camp.hexes for camp in components.camps.values())
    earlier = NO_CELLS
    reached = enemy
    for _ in range(DESTINATION_DISTANCE - 1):
        further = (spread(reached, hexes.all_sides) - camps) | spread(earlier, hexes.all_sides)
        earlier = reached
        reached = reached | further
    return reached


def _stations(state: State, unit: int, start: CellSet) -> CellSet:
    enemy = state.presence(enemy_of(state.side_of(unit)))
    return troop_lines(state, unit, start) - _too_near(state.components, enemy)


def destinations(state: State, unit: int, start: CellSet, purse: str = "") -> Iterator[int]:
    """A train takes it nowhere that it would be forbidden to march to."""
    found = _stations(state, unit, start) - start
    if purse == "sortie":
        found &= state.hexes.brussels_to_liege
    return restrictions.open_to(state, unit, found)


def can_entrain(state: State, unit: int, purse: str) -> bool:
    cell = state.cell[unit]
    if cell not in state.hexes.with_rail or state.counter(unit).type == DEPOT:
        return False
    if unit in state.second or cell in state.stations:
        return False
    if near_enemy(state, unit, STATION_DISTANCE - 1):
        return False
    return next(destinations(state, unit, state.hexes.only(cell), purse), None) is not None


@dataclass(frozen=True, slots=True)
class Entrain(PickHex):
    # Whether special rail points pay, though there are ordinary ones.
    special: bool = False

    def _purse(self, state: State) -> str:
        return purses(state, self.unit)[-1 if self.special else 0]

    def cells(self, state: State) -> list[int]:
        here = state.hexes.only(state.cell[self.unit])
        return list(destinations(state, self.unit, here, self._purse(state)))

    def actions(self, state: State) -> list[Action]:
        # An older save may hold a journey that has nowhere to go.
        return state.components.cell_actions("hex", self.cells(state)) or [SUGGESTED]

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        unit = self.unit
        purse = self._purse(state)
        # A special point is used up whole.
        price = fare(state, unit) if purse == state.side_of(unit) else RAIL_POINT
        state.rail_points[purse] = max(state.rail_points[purse] - price, 0)
        if purse == "naval":
            state.used.add("naval train")
        state.flipped.discard(unit)
        state.journeys[unit] = Journey("entraining", cell, urgent=purse == "sortie")
        text = f"{state.name(unit)} entrains for {state.place_name(cell)}."
        umpire.confide(state.side_of(unit), "7.7.3", text)
        travel(state, unit, umpire)

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "7.7.3", f"Click the hex where {state.name(self.unit)} is to leave the train."
        )

    def objection(self, state: State, action: Action) -> Event:
        cell = state.hexes.number.get(action.cell or "")
        if cell is None:
            return _NO_STATION
        if self._purse(state) == "sortie" and cell not in state.hexes.brussels_to_liege:
            return Event("18.6.4", "These trains stop only between Brussels and Liège.")
        limits = restrictions.limits(state, (self.unit,))
        return next((limit.reason for limit in limits if not limit.allows(cell)), _NO_STATION)


@dataclass(frozen=True, slots=True)
class ArriveByRail(PickHex):
    """16.1.1"""

    near: Cell

    def cells(self, state: State) -> list[int]:
        hexes = state.hexes
        side = self.side(state)
        found = _stations(state, self.unit, hexes.map_edge[side])
        booked = hexes.set_of(journey.destination for journey in state.journeys.values())
        best = hexes.by_distance(self.near, found - booked or found)
        return list(dict.fromkeys([next(best), *found])) if found else []

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        hexes = state.hexes
        side = self.side(state)
        unit = self.unit
        lines = troop_lines(state, unit, hexes.map_edge[side])
        sides = railways.troop_sides(state, side)
        state.journeys[unit] = Journey("travelling", cell)
        state.put(unit, hexes.route(hexes.only(cell), hexes.map_edge[side], sides, lines)[-1])
        text = f"{state.name(unit)} comes on to the map by train, for {state.place_name(cell)}."
        umpire.confide(side, "16.1.1", text)

    def prompt(self, state: State) -> Prompt:
        text = f"{state.name(self.unit)} arrives by train. Click where it is to go."
        return Prompt("16.1.1", text, routine="placing")

    def objection(self, state: State, action: Action) -> Event:
        return _NO_STATION


def _load(state: State, unit: int) -> bool:
    """Pays towards getting on or off, and says whether that is done."""
    journey = state.journeys[unit]
    cell = state.cell[unit]
    if cell in state.stations or unit in state.acted:
        return False
    state.stations.add(cell)
    done = journey.spent + rest_and_dig.pay(state, unit, loading_cost(state, unit) - journey.spent)
    state.journeys[unit] = replace(journey, spent=done)
    return done == loading_cost(state, unit)


def _ride(state: State, unit: int, umpire: Umpire) -> None:
    hexes = state.hexes
    journey = state.journeys[unit]
    side = state.side_of(unit)
    here = hexes.only(state.cell[unit])
    goal = hexes.only(journey.destination)
    lines = troop_lines(state, unit, here)
    sides = railways.troop_sides(state, side)
    if not lines & goal:
        interrupt(state, unit, umpire)
        return
    free_pass = hexes.number[places.LIEGE_BOTTLENECK] if journey.urgent else None
    tolled = [cell for cell in state.bottlenecks if cell != free_pass]
    full = hexes.set_of(cell for cell in tolled if state.bottlenecks[cell] < fare(state, unit))
    points = 0 if unit in state.acted else state.allowance - state.spent.get(unit, 0)
    path = hexes.route(here, goal, sides, lines - full)[1 : points * HEXES_A_POINT + 1]
    for cell in set(path).intersection(tolled):
        state.bottlenecks[cell] -= fare(state, unit)
    if path:
        rest_and_dig.pay(state, unit, ceil(len(path) / HEXES_A_POINT))
        state.put(unit, path[-1])
        umpire.confide(side, "7.7.2", f"{state.name(unit)} rides to {state.place_name(path[-1])}.")
    if state.cell[unit] == journey.destination:
        state.journeys[unit] = replace(journey, leg="detraining", spent=0)


def travel(state: State, unit: int, umpire: Umpire) -> None:
    """7.7.3: once begun, a journey takes every point that the counter has."""
    if state.journeys[unit].leg == "entraining" and _load(state, unit):
        state.journeys[unit] = replace(state.journeys[unit], leg="travelling", spent=0)
    if state.journeys[unit].leg == "travelling":
        _ride(state, unit, umpire)
    if unit in state.journeys and state.journeys[unit].leg == "detraining" and _load(state, unit):
        del state.journeys[unit]
        umpire.confide(state.side_of(unit), "7.7.3", f"{state.name(unit)} leaves the train.")
    if unit in state.journeys:
        state.acted.add(unit)
    state.touch(unit)
