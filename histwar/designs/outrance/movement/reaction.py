"""8.2 and 8.3: cavalry that gives way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import CAVALRY
from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.decisions import END, STOP, Choice, UnitChoice, subject
from histwar.designs.outrance.movement.reachability import roads
from histwar.designs.outrance.position import rear, two_hex_limits
from histwar.designs.outrance.position.condition import eliminate
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import GUARDED, OCCUPIED, Force, State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

REACT = "react"
STRETCH = "stretch"


def triggered(
    state: State, force: Force, left: int, entered: int, before: CellSet
) -> Iterator["React"]:
    """8.2.1. `force` has just moved, and its side held `before` until that step."""
    hexes = state.hexes
    enemy = enemy_of(state.side_of(force[0]))
    beside_any = hexes.disc(entered, 1) & state.presence(enemy)
    for cell in sorted({*hexes.adjacent[left], *hexes.adjacent[entered]}) if beside_any else ():
        for unit in state.stack(cell, enemy):
            if state.counter(unit).type != CAVALRY or state.aboard(unit):
                continue
            near = hexes.around(hexes.set_of(state.cells_of(unit)))
            if left in near:
                yield React(unit, entered, left, trigger=force)
            elif not near & before:
                yield React(unit, entered, None, trigger=force)


def _must_go(state: State, unit: int) -> bool:
    """8.7.3"""
    return "loc" in state.counter(unit).special and len(state.stacks[state.cell[unit]]) == 1


@dataclass(frozen=True, slots=True)
class React(UnitChoice):
    """A reaction to the enemy in `cause`, or with none, a retirement."""

    cause: Cell | None
    vacated: Cell | None
    stretching: bool = False
    trigger: Force = ()

    @property
    def _rule(self) -> str:
        return "8.3" if self.cause is None else "8.2"

    def _triggers_hexes(self, state: State) -> CellSet:
        """Those whose zone of control is the moving Force's alone."""
        if self.cause is None:
            return NO_CELLS
        # An older save names only the hex.
        force = self.trigger or state.stacks.get(self.cause, ())[:1]

        def is_shared(cell: int) -> bool:
            fortress = state.fortress(cell, state.side_of(force[0]))
            if fortress is not None and fortress not in state.flipped:
                return True
            return any(state.counter(u).combat and u not in force for u in state.stacks[cell])

        cells = (cell for unit in force for cell in state.cells_of(unit) if cell >= 0)
        return state.hexes.set_of(cell for cell in cells if not is_shared(cell))

    def costs(self, state: State) -> dict[int, int]:
        """8.2.3 and 8.2.4"""
        hexes = state.hexes
        side = self.side(state)
        cells = state.cells_of(self.unit)
        watchers = state.hexes_with(enemy_of(side), GUARDED) - self._triggers_hexes(state)
        closed = spread(watchers, hexes.open_sides) - state.hexes_with(side, OCCUPIED)
        closed |= state.presence(enemy_of(side))
        halves = [{here: 0, **dict(roads(state, side).from_the_start(here))} for here in cells]
        return {
            there: max(half[there] for half in halves)
            for there in halves[0]
            if (there,) != cells
            and there != self.vacated
            and all(there in half for half in halves)
            and there not in closed
        }

    def _wings(self, state: State) -> list[int]:
        unit = self.unit
        if unit in state.second or not two_hex_limits.can_stretch(state, (unit,)):
            return []
        return [
            c
            for c in self.costs(state)
            if two_hex_limits.has_room(state, (unit,), c, state.cell[unit])
        ]

    def actions(self, state: State) -> list[Action]:
        if state.cell[self.unit] < 0:
            return [STOP]
        if self.stretching:
            return state.components.cell_actions(STRETCH, self._wings(state))
        cells = list(self.costs(state))
        best = rear.by_priority(state, self.unit, cells)[:1] if len(cells) > 1 else []
        moves = [state.components.on_cells(REACT)[cell] for cell in dict.fromkeys([*best, *cells])]
        if _must_go(state, self.unit):
            return moves or [STOP]
        actions = [STOP, *moves]
        if self._wings(state):
            actions.append(Action(STRETCH))
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        unit = self.unit
        state.inactive.discard(unit)
        if action.cell:
            there = state.components.cell_in(action)
            here = state.cell[unit]
            state.debt[unit] = state.debt.get(unit, 0) + self.costs(state)[there]
            state.journeys.pop(unit, None)
            path, also = ([here], there) if self.stretching else ([there], None)
            enter(state, [unit], path, umpire, also)
            how = "stretches into" if self.stretching else "gives way to"
            umpire.say(self._rule, f"{state.name(unit)} {how} {state.place_name(there)}.")
        elif action.kind == STRETCH:
            state.push(replace(self, stretching=True))
        elif state.cell[unit] >= 0 and _must_go(state, unit):
            eliminate(state, unit, "8.7.3", "cannot get away, and is lost", umpire)

    def prompt(self, state: State) -> Prompt:
        name = state.name(self.unit)
        cell = state.hexes.ids[state.cell[self.unit]]
        if self.stretching:
            return Prompt("19.1.1", f"Click a second hex for {name}.", target=cell, shared=True)
        text = f"{name} may give way one hex. That comes out of its next move."
        routine = "" if self.cause is None else "reaction"
        return Prompt(self._rule, text, target=cell, shared=True, routine=routine)

    def label(self, state: State, action: Action) -> str:
        if not action.cell:
            return "Stand" if action == STOP else "Stretch over two hexes"
        return f"{'Stretch into' if self.stretching else 'Give way to'} {subject(state, action)}"

    def objection(self, state: State, action: Action) -> Event:
        return Event("8.2.3", "Cavalry gives way one hex, and not into another enemy's zone.")


def _may_retire(state: State, side: Side) -> list[int]:
    return [
        unit
        for unit in state.components.of_type[CAVALRY]
        if state.side_of(unit) == side
        and state.cell[unit] >= 0
        and unit not in state.acted
        and not state.aboard(unit)
        and near_enemy(state, unit)
    ]


@dataclass(frozen=True, slots=True)
class PatrolsRetire(Task[State]):
    """8.7.3"""

    owner: Side

    def run(self, state: State, umpire: Umpire) -> None:
        patrols = [unit for unit in _may_retire(state, self.owner) if _must_go(state, unit)]
        state.acted.update(patrols)
        state.push(*(React(unit, None, None) for unit in patrols), Contact())


@dataclass(frozen=True, slots=True)
class Retirement(Choice):
    owner: Side

    def side(self, state: State) -> Side:
        return self.owner

    def actions(self, state: State) -> list[Action]:
        units = (u for u in _may_retire(state, self.owner) if React(u, None, None).costs(state))
        return [END, *(state.components.selections[unit] for unit in units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            unit = state.components.unit_in(action)
            state.acted.add(unit)
            state.push(React(unit, None, None), Contact(), self)

    def prompt(self, state: State) -> Prompt:
        text = "Cavalry that is beside the enemy may retire one hex. Click it, or go on."
        return Prompt("8.3", text, routine="retirement")

    def label(self, state: State, action: Action) -> str:
        return f"Retire {subject(state, action)}" if action.piece else "No more retire"
