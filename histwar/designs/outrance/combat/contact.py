"""What happens the instant that the enemy comes alongside (6.4, 7.7.5, 7.8.3, 8.5, 8.8, 15.6.2)."""

from dataclasses import dataclass

from histwar.designs.outrance.components.counters import DEPOT, FORT, TRAIN
from histwar.designs.outrance.components.grid import waves
from histwar.designs.outrance.decisions import PickHex
from histwar.designs.outrance.position import rear
from histwar.designs.outrance.position.condition import eliminate, reduce_force, turn_over
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.forces import forces_in
from histwar.designs.outrance.position.zones import enemy_zone
from histwar.designs.outrance.state import (
    DEMORALIZED,
    GUARDED,
    OCCUPIED,
    ON_THE_WAY,
    SHAKEN,
    Due,
    Force,
    State,
)
from histwar.designs.outrance.supply.depots import PlaceDepot
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import CellSet, union
from histwar.engine.view import Prompt
from histwar.sides import SIDES, Side, enemy_of

FLIGHT = 3
INTERRUPTION_TURNS = 3


def interrupt(state: State, unit: int, umpire: Umpire) -> None:
    """7.7.5"""
    state.put(unit, ON_THE_WAY)
    state.due[unit] = Due(state.turn + INTERRUPTION_TURNS)
    text = f"The journey of {state.name(unit)} is broken off. It is back in three turns."
    umpire.confide(state.side_of(unit), "7.7.5", text)


@dataclass(frozen=True, slots=True)
class Contact(Task[State]):
    """Deals with one counter that cannot stay as it is, and then looks again."""

    def run(self, state: State, umpire: Umpire) -> None:
        zones = {side: enemy_zone(state, side) for side in SIDES}
        self._break_off_tasks(state, zones, umpire)
        for side in SIDES:
            unguarded = state.hexes_with(side, OCCUPIED) - state.hexes_with(side, GUARDED)
            if zones[side].isdisjoint(unguarded) and not state.hexes_with(side, SHAKEN):
                continue
            exposed = (unguarded | state.hexes_with(side, SHAKEN)) & zones[side]
            for cell in exposed:
                alone = cell in unguarded
                for unit in state.stack(cell, side):
                    if step := self._upset(state, unit, cell, alone, umpire):
                        state.push(*step, self)
                        return

    @staticmethod
    def _break_off_tasks(state: State, zones: dict[Side, CellSet], umpire: Umpire) -> None:
        closed: dict[Side, CellSet] = {}
        for unit, journey in list(state.journeys.items()):
            side = state.side_of(unit)
            if side not in closed:
                closed[side] = zones[side] | state.presence(enemy_of(side))
            if state.cell[unit] in zones[side] or journey.destination in closed[side]:
                interrupt(state, unit, umpire)
        for unit, work in list(state.work.items()):
            if work.kind == "recovery" and work.cell in zones[state.side_of(unit)]:
                del state.work[unit]
                text = f"The enemy cuts short the rest of {state.name(unit)}."
                umpire.confide(state.side_of(unit), "7.8.3", text)

    @staticmethod
    def _upset(state: State, unit: int, cell: int, alone: bool, umpire: Umpire) -> list[object]:
        counter = state.counter(unit)
        if state.status[unit] >= DEMORALIZED:
            return [Flee(unit)]
        if not alone:
            return []
        if counter.type == TRAIN:
            return [Flee(unit)]
        if counter.type == DEPOT and "fixed" not in counter.special:
            return [PlaceDepot(unit, cell, "15.6.2")]
        if counter.type == FORT and unit not in state.tested_forts:
            state.tested_forts.add(unit)
            if umpire.at_most(counter.abandonment):
                umpire.say("8.5.3", f"{counter.name} stands firm as the enemy comes up.")
            elif counter.back:
                umpire.say("8.5.3", f"{counter.name} is abandoned as the enemy comes up.")
                return [Flee(turn_over(state, unit))]
            else:
                eliminate(state, unit, "8.5.3", "is abandoned as the enemy comes up", umpire)
        elif counter.guns_only:
            eliminate(state, unit, "8.8.1", "is caught with no escort, and is lost", umpire)
        elif counter.type == DEPOT:
            eliminate(state, unit, "22.2.3", "is overrun", umpire)
        return []


@dataclass(frozen=True, slots=True)
class Flee(PickHex):
    """Three hexes, by a way that the enemy does not watch, to one that is out of his zone."""

    def _rule(self, state: State) -> str:
        counter = state.counter(self.unit)
        return "15.6.2" if counter.type == TRAIN else "6.4" if counter.formation else "8.5.3"

    def cells(self, state: State) -> list[int]:
        hexes = state.hexes
        side = self.side(state)
        watched = enemy_zone(state, side)
        # 19.1.7: it is measured from the half that the enemy has come up to.
        start = max(state.cells_of(self.unit), key=lambda cell: cell in watched)
        barred = (watched - state.hexes_with(side, OCCUPIED)) | state.presence(enemy_of(side))
        way = hexes.everywhere - barred
        outward = zip(
            range(FLIGHT + 1), waves(hexes.only(start), hexes.open_sides, way), strict=False
        )
        layers = [wave for _, wave in outward][1:]
        ends = list(layers[-1] - watched) if len(layers) == FLIGHT else []
        farthest = max((hexes.distance(start, end) for end in ends), default=0)
        found = rear.by_priority(
            state, self.unit, [end for end in ends if hexes.distance(start, end) == farthest]
        )
        if state.counter(self.unit).formation:
            camps = union(
                camp.hexes for camp in state.components.camps.values() if camp.side == side
            )
            found += [cell for cell in (union(layers) & camps) - watched if cell not in found]
        return found

    def _force(self, state: State) -> Force:
        """11.1.2: a formation takes its assets along, except for guns that are deployed."""
        if not state.counter(self.unit).formation:
            return (self.unit,)
        stack = state.stacks[state.cell[self.unit]]
        mobile = (u for u in stack if state.counter(u).type != FORT and u not in state.flipped)
        forces = forces_in(state, [u for u in mobile if u not in state.journeys])
        return next((force for force in forces if force[0] == self.unit), (self.unit,))

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        unit = self.unit
        counter = state.counter(self.unit)
        umpire.say(self._rule(state), f"{counter.name} flees to {state.place_name(cell)}.")
        force = self._force(state)
        state.retreated.update(force)
        enter(state, force, [cell], umpire)
        if counter.type == TRAIN:
            state.flipped.add(unit)
        elif counter.formation:
            reduce_force(state, force, umpire)

    def nowhere(self, state: State, umpire: Umpire) -> None:
        unit = self.unit
        if state.counter(unit).type != TRAIN:
            eliminate(state, unit, self._rule(state), "has no way out, and is lost", umpire)
            return
        depot = state.components.depot_of.get(state.army[unit])
        cell = -1 if depot is None else state.cell[depot]
        if cell >= 0 and cell not in enemy_zone(state, self.side(state)):
            state.put(unit, cell)
            state.flipped.add(unit)
        else:
            state.put(unit, ON_THE_WAY)
            state.due[unit] = Due(state.turn + 1)
        umpire.say("15.6.2", f"{state.name(unit)} has no way out, and re-forms at its depot.")

    def prompt(self, state: State) -> Prompt:
        text = f"{state.name(self.unit)} flees three hexes from the enemy. Click where it stops."
        cell = state.hexes.ids[state.cell[self.unit]]
        return Prompt(self._rule(state), text, target=cell, shared=True, routine="flight")

    def objection(self, state: State, action: Action) -> Event:
        return Event("11.1.1", "It has to get three hexes away, towards its own supply.")
