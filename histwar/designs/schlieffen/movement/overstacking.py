"""6.5: the penalty for a hex that holds too much when movement ends."""

from dataclasses import dataclass

from histwar.designs.schlieffen.decisions import Choice, UnitChoice
from histwar.designs.schlieffen.position.condition import eliminate, shift_morale
from histwar.designs.schlieffen.position.control import enter
from histwar.designs.schlieffen.position.stacking import closed_to, excess, has_room, overstacked
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import sources_of
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt


@dataclass(slots=True)
class CheckStacking(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for cell in overstacked(state, state.side)[:1]:
            umpire.confide(state.side, "6.5", f"{state.place_name(cell)} is overstacked.")
            shift_morale(state, state.stacks[cell], -1, "6.5", umpire)
            state.push(ThinOut(cell), self)


@dataclass(slots=True)
class ThinOut(Choice):
    cell: Cell

    def actions(self, state: State) -> list[Action]:
        # The last to arrive is offered first.
        units = excess(state, self.cell, state.stacks[self.cell])[::-1]
        return state.components.unit_actions("select", units)

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        state.push(FallBack(state.components.unit_in(action)))

    def prompt(self, state: State) -> Prompt:
        text = f"{state.place_name(self.cell)} is overstacked. Choose a counter to leave it."
        return Prompt("6.5", text, target=state.components.hexes.ids[self.cell])

    def label(self, state: State, action: Action) -> str:
        return f"Send away {state.name(state.components.unit_in(action))}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("6.5", f"Moving {state.name(unit)} would not cure this overstacking.")


@dataclass(slots=True)
class FallBack(UnitChoice):
    def _refusal(self, state: State, cell: int) -> str:
        here = state.cell[self.unit]
        foe = enemy(state, state.side)
        if cell not in state.components.hexes.neighbours[here]:
            return "It moves only one hex."
        if cell in foe.occupied or cell in closed_to(state, self.unit):
            return "It may not enter that hex."
        if cell in foe.zone and cell not in state.stacks:
            return "It may enter an enemy zone of control only where a friend already stands."
        sources = sources_of(state, state.counter(self.unit).nation)
        now, then = (state.components.hexes.distance_to_any(each, sources) for each in (here, cell))
        # One that is already at its source can get no nearer, and may step aside.
        if then < now or (now == 0 and has_room(state, cell, self.unit)):
            return ""
        return "It must move towards its source of supply."

    def actions(self, state: State) -> list[Action]:
        beside = state.components.hexes.neighbours[state.cell[self.unit]]
        cells = [cell for cell in beside if not self._refusal(state, cell)]
        return [*state.components.cell_actions("fall-back", cells), Action("disband")]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        here = state.cell[self.unit]
        if action.kind == "disband":
            eliminate(state, self.unit, "6.5", umpire, " for want of room")
        else:
            cell = state.components.cell_in(action)
            text = f"{state.name(self.unit)} falls back to {state.place_name(cell)}."
            umpire.confide(state.side, "6.5", text)
            enter(state, self.unit, [cell], umpire)
        if excess(state, here, state.stacks[here]):
            state.push(ThinOut(here))

    def prompt(self, state: State) -> Prompt:
        text = f"Move {state.name(self.unit)} one hex towards its supply, or give it up."
        return Prompt("6.5", text, origins=(state.components.hexes.ids[state.cell[self.unit]],))

    def label(self, state: State, action: Action) -> str:
        if action.kind == "disband":
            return f"Eliminate {state.name(self.unit)}"
        return f"Fall back to {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event | None:
        text = self._refusal(state, cell)
        return Event("6.5", text) if text else None
