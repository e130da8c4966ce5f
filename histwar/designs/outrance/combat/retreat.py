"""11.1 and 19.1.7: retreats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from histwar.designs.outrance.combat import repulse
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import DEPOT, FORT, TRAIN
from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position import line_up, rear
from histwar.designs.outrance.position.condition import (
    attack,
    eliminate,
    failure,
    reduce_force,
    roll_two,
    turn_over,
    wear,
)
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.forces import forces_in, survivors
from histwar.designs.outrance.position.fortresses import lose_garrison
from histwar.designs.outrance.position.zones import enemy_zone
from histwar.designs.outrance.state import (
    DEMORALIZED,
    IN_RESERVE,
    OCCUPIED,
    ON_THE_WAY,
    Force,
    State,
)
from histwar.designs.outrance.supply.depots import PlaceDepot
from histwar.designs.outrance.supply.tracing import Network
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

RETREAT = "retreat"
REPULSE = "repulse"
NAME = "repulse with"
REPULSE_HEXES = 2


@dataclass(frozen=True, slots=True)
class GiveGround(Task[State]):
    """Readies a stack to retreat. `passengers` are withheld, and only go along (9.2.5)."""

    forces: tuple[Force, ...]
    passengers: tuple[Unit, ...]
    cell: Cell
    hexes: int
    # A one-hex result of the table moves only that half of a two-hex Force.
    by_halves: bool = False
    # Where it fought, if it has fallen back from there already (11.1.1).
    origin: Cell | None = None

    def run(self, state: State, umpire: Umpire) -> None:
        steps: list[object] = []

        def ready(units: Sequence[int]) -> Force:
            here = [u for u in survivors(state, units) if self.cell in state.cells_of(u)]
            state.retreated.update(here)
            halves = tuple(unit for unit in here if self.by_halves and unit in state.second)
            if halves:
                steps.append(HalfRetreat(halves, self.cell))
            whole = (self._pack_up(state, u, steps, umpire) for u in here if u not in halves)
            return tuple(unit for unit in whole if unit is not None)

        forces = tuple(force for each in self.forces if (force := ready(each)))
        passengers = ready(self.passengers)
        if forces or passengers:
            path = (self.cell,) if self.origin is None else (self.origin, self.cell)
            steps.insert(0, Retreat(forces, passengers, path, self.hexes))
        state.push(*steps)

    def _pack_up(self, state: State, unit: int, steps: list[object], umpire: Umpire) -> int | None:
        """11.1.2 and 13.3.3. None if it does not march."""
        counter = state.counter(unit)
        if counter.type == DEPOT and "fixed" not in counter.special:
            steps.append(PlaceDepot(unit, self.cell, "15.6.2"))
        elif counter.type == FORT and counter.back:
            back = turn_over(state, unit)
            state.retreated.add(back)
            return back
        elif counter.type == FORT or "marker" in counter.special:
            eliminate(state, unit, "11.1.2", "cannot retreat, and is lost", umpire)
        elif counter.type != DEPOT:
            state.put(unit, self.cell)
            state.flipped.discard(unit)
            if counter.type == TRAIN:
                state.flipped.add(unit)
            state.barrages.pop(unit, None)
            for marker in state.components.marked("marker") if counter.guns_only else ():
                if state.counter(marker).parent == counter.id and state.cell[marker] == ON_THE_WAY:
                    del state.due[marker]
                    state.put(marker, IN_RESERVE)
            return unit
        return None


def _is_costly_crossing(state: State, here: int, there: int) -> bool:
    hexes = state.hexes
    return hexes.side_terrain(here, there) == "ridge" or hexes.river(here, there) == "grand"


class _Outlook(NamedTuple):
    """How a retreat would end. Less is better, in this order."""

    # Hexes that it would fall short by.
    short: int
    nearness: int
    harm: int


def _exposed(state: State, side: Side) -> CellSet:
    """11.1.3: the enemy's zones, where no friend stands."""
    return enemy_zone(state, side) - state.hexes_with(side, OCCUPIED)


def _surrenders(state: State, force: Force, levels: int, umpire: Umpire) -> bool:
    """11.1.6: asked of a Force that is about to lose some levels."""
    lead = force[0]
    broken = state.counter(lead).formation and state.status[lead] + levels >= DEMORALIZED
    if not broken or not Network(state, state.side_of(lead)).is_isolated(lead):
        return False
    for unit in force:
        eliminate(state, unit, "11.1.6", "is cut off and broken, and surrenders", umpire)
    return True


@dataclass(frozen=True, slots=True)
class Retreat(Choice):
    forces: tuple[Force, ...]
    passengers: tuple[Unit, ...]
    path: tuple[Cell, ...]
    left: int
    # The Force that its owner has named for a repulse, by its first counter.
    named: Unit | None = None

    def side(self, state: State) -> Side:
        return state.side_of((*self.forces, self.passengers)[0][0])

    def _present(self, state: State, units: Sequence[int]) -> Force:
        return tuple(unit for unit in survivors(state, units) if state.cell[unit] == self.path[-1])

    def _forces(self, state: State) -> list[Force]:
        return [here for force in self.forces if (here := self._present(state, force))]

    def _units(self, state: State) -> Force:
        return self._present(state, [u for each in (*self.forces, self.passengers) for u in each])

    def _hexes(self, state: State, lead: int) -> list[int]:
        """11.1.1: first as far as can be, and then by the priorities, or by a safer way."""
        hexes = state.hexes
        side = self.side(state)
        origin = self.path[0]
        blocked = state.hexes_with(enemy_of(side), OCCUPIED)
        exposed = _exposed(state, side)

        def steps(path: tuple[int, ...]) -> list[int]:
            here = path[-1]
            return [
                there
                for there in hexes.adjacent[here]
                if there not in blocked
                and there not in path
                and hexes.side_terrain(here, there) != "sea"
                and hexes.distance(origin, there) >= hexes.distance(origin, here)
            ]

        def outlook(path: tuple[int, ...], left: int) -> _Outlook:
            harm = 1 if path[-1] in exposed else 0
            if _is_costly_crossing(state, *path[-2:]):
                harm += 1
            onward = [outlook((*path, there), left - 1) for there in steps(path)] if left else []
            if not onward:
                return _Outlook(short=left, nearness=-hexes.distance(origin, path[-1]), harm=harm)
            best = min(onward)
            return _Outlook(short=best.short, nearness=best.nearness, harm=harm + best.harm)

        ahead = {cell: outlook((*self.path, cell), self.left - 1) for cell in steps(self.path)}
        best = min(((each.short, each.nearness) for each in ahead.values()), default=None)
        farthest = [cell for cell in ahead if (ahead[cell].short, ahead[cell].nearness) == best]
        usual = rear.by_priority(state, lead, farthest) if len(farthest) > 1 else farthest
        least = min((ahead[cell].harm for cell in usual), default=0)
        safer = [cell for cell in farthest if ahead[cell].harm < least]
        return sorted([*usual, *safer], key=lambda cell: ahead[cell].harm)

    def _repulsers(self, state: State) -> list[Force]:
        """7.4.1: one try in a retreat. The strongest Force makes it, unless another is named."""
        if not state.battles or not state.repulsed_in_retreat.isdisjoint(self._units(state)):
            return []
        forces = (force for force in self._forces(state) if self.named in (None, force[0]))
        able = [force for force in forces if repulse.targets(state, force)]
        return sorted(able, key=lambda force: -attack(state, force[0]))

    def actions(self, state: State) -> list[Action]:
        units = self._units(state)
        if not units:
            return [STOP]
        moves = state.components.on_cells(RETREAT)
        found = [moves[cell] for cell in self._hexes(state, units[0])] if self.left else []
        found = found or [STOP]
        if able := self._repulsers(state):
            found += state.components.cell_actions(REPULSE, repulse.targets(state, able[0]))
            found += state.components.unit_actions(NAME, [force[0] for force in able[1:]])
        return found

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.kind == NAME:
            state.push(replace(self, named=state.components.unit_in(action)))
        elif action.kind == REPULSE:
            force = self._repulsers(state)[0]
            target = state.components.cell_in(action)
            state.repulsed_in_retreat.update(self._units(state))
            state.push(self)
            if repulse.attempt(state, force, target, umpire):
                drive_off(state, target, enemy_of(self.side(state)), umpire)
        elif action.kind == RETREAT:
            there = state.components.cell_in(action)
            self._step(state, there, umpire)
            state.push(replace(self, path=(*self.path, there), left=self.left - 1, named=None))
        else:
            for force in self._forces(state) if self.left else ():
                if not _surrenders(state, force, self.left, umpire):
                    wear(state, force, self.left, "11.1.5", "cannot retreat", umpire)
                    for _ in range(self.left):
                        reduce_force(state, force, umpire)

    def _step(self, state: State, there: int, umpire: Umpire) -> None:
        watched = there in _exposed(state, self.side(state))
        for force in self._forces(state) if watched else ():
            _surrenders(state, force, 1, umpire)
        units = self._units(state)
        if not units:
            return
        forces = self._forces(state)
        riders = self._present(state, self.passengers)
        umpire.say("11.1", f"Retreat to {state.place_name(there)}: {state.names(units)}.")
        enter(state, units, [there], umpire)
        for force in (*forces, *forces_in(state, riders)) if watched else ():
            wear(state, force, 1, "11.1.3", "retreats through an enemy zone", umpire)
        for force in forces if _is_costly_crossing(state, self.path[-1], there) else ():
            wear(state, force, 1, "11.1.4", "retreats over a great obstacle", umpire)
            reduce_force(state, force, umpire)

    def prompt(self, state: State) -> Prompt:
        who = state.names(self._units(state))
        far = counted(self.left, "hex", "hexes")
        text = f"{who} must retreat {far}. Click the next." if self.left else f"{who} may stop."
        cell = state.hexes.ids[self.path[-1]]
        return Prompt("11.1", text, target=cell, shared=True, routine="retreat")

    def label(self, state: State, action: Action) -> str:
        words = {
            RETREAT: "Retreat to",
            REPULSE: "Repulse the enemy in",
            NAME: "Leave a repulse to",
            "stop": "Stay here",
        }
        return f"{words[action.kind]} {subject(state, action)}".strip()

    def caution(self, state: State, action: Action) -> tuple[str, ...]:
        if action.kind != RETREAT:
            return ()
        there = state.components.cell_in(action)
        watched = there in _exposed(state, self.side(state))
        costly = _is_costly_crossing(state, self.path[-1], there)
        return (("loses a level",) if watched or costly else ()) + (
            ("is reduced",) if costly else ()
        )

    def objection(self, state: State, action: Action) -> Event:
        return Event("11.1.1", "A retreat leads away from the battle, towards the army's supply.")


@dataclass(frozen=True, slots=True)
class HalfRetreat(Choice):
    """19.1.7: the beaten half wheels back, or joins the other."""

    units: tuple[Unit, ...]
    cell: Cell

    def side(self, state: State) -> Side:
        return state.side_of(self.units[0])

    def _staying(self, state: State) -> int | None:
        lead = self.units[0]
        cells = state.cells_of(lead) if lead in state.second else ()
        return next(cell for cell in cells if cell != self.cell) if self.cell in cells else None

    def actions(self, state: State) -> list[Action]:
        other = self._staying(state)
        if other is None:
            return [STOP]
        hexes = state.hexes
        blocked = state.hexes_with(enemy_of(self.side(state)), OCCUPIED)
        wheels = [
            cell
            for cell in hexes.neighbours[self.cell]
            if cell in hexes.neighbours[other]
            and cell not in blocked
            and state.second.keys().isdisjoint(state.stacks.get(cell, ()))
        ]
        return [state.components.on_cells(RETREAT)[cell] for cell in (other, *wheels)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        other = self._staying(state)
        if other is None:
            return
        there = state.components.cell_in(action)
        units = survivors(state, self.units)
        watched = there in _exposed(state, self.side(state))
        enter(state, units, [other], umpire, None if there == other else there)
        umpire.say("19.1.7", f"Half of {state.name(units[0])} goes to {state.place_name(there)}.")
        if watched:
            wear(state, units, 1, "11.1.3", "retreats through an enemy zone", umpire)
        if _is_costly_crossing(state, self.cell, there):
            wear(state, units, 1, "11.1.4", "retreats over a great obstacle", umpire)
            reduce_force(state, units, umpire)

    def prompt(self, state: State) -> Prompt:
        text = f"Half of {state.name(self.units[0])} must wheel back, or join the other half."
        cell = state.hexes.ids[self.cell]
        return Prompt("19.1.7", text, target=cell, shared=True, routine="retreat")

    def label(self, state: State, action: Action) -> str:
        return f"Retreat to {subject(state, action)}"


@dataclass(frozen=True, slots=True)
class Shaken(Task[State]):
    """7.4.4"""

    forces: tuple[Force, ...]

    def run(self, state: State, umpire: Umpire) -> None:
        forces = [alive for force in self.forces if (alive := survivors(state, force))]
        roll = roll_two(umpire) + 1 if forces else 0
        for force in forces:
            if failure(state, force, roll):
                wear(state, force, 1, "7.4.4", "is shaken by the repulse", umpire)


def drive_off(state: State, cell: int, side: Side, umpire: Umpire) -> None:
    defending = line_up.defences(state, cell, side)[0]
    forces = tuple(forces_in(state, defending))
    others = tuple(unit for unit in state.stack(cell, side) if unit not in defending)
    fortress = state.fortress(cell, side)
    if fortress is not None:
        lose_garrison(state, fortress, umpire)
    # In a battle, contact is looked at when that is over.
    aftermath = () if state.battles else (Contact(),)
    state.push(GiveGround(forces, others, cell, REPULSE_HEXES), Shaken(forces), *aftermath)
