"""5.2 and 8.1: the action phase, in which the sides take turns to spend their CAPS."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.campaign import incursions
from histwar.designs.grand_illusion.combat import trenches
from histwar.designs.grand_illusion.combat.attacks import Declare
from histwar.designs.grand_illusion.decisions import END, Choice, cell_name
from histwar.designs.grand_illusion.movement import withdrawal
from histwar.designs.grand_illusion.movement.phase import NextGroup
from histwar.designs.grand_illusion.movement.withdrawal import WITHDRAW, MayWithdraw, may_withdraw
from histwar.designs.grand_illusion.position import restrictions
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply import recovery
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.position import SIDE_NAMES
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

PASS = Action("pass")
MOST_ACTIVATIONS = 2
_VERBS = {
    "select": "Activate",
    "recover": "Rally",
    "entrench": "Entrench",
    "land": "Land the divisions at",
    "invade": "Bring Ninth Army in at",
}


@dataclass(slots=True)
class Segment(Task[State]):
    side: Side
    activations: int = 0

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        state.phase = "action"
        state.activations = self.activations
        state.recovering = state.initiative_lost = False
        if state.passes < 2:
            other = enemy_of(self.side)
            # A side that has just passed has had its chance.
            asked = may_withdraw(state, other) and not state.passes and state.caps[self.side]
            if asked:
                state.push(MayWithdraw(other), Command())
            else:
                state.push(Command())
        elif withdrawal.is_overdue(state):
            umpire.say(
                "8.4.9", "With Paris in danger, the Entente can put off its withdrawal no longer."
            )
            state.push(Segment("german"))
            withdrawal.withdraw(state, "entente", umpire)


@dataclass(slots=True)
class AfterActivation(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        more = (
            state.activations < MOST_ACTIVATIONS
            and state.caps[state.side]
            and not state.initiative_lost
        )
        state.push(Command() if more else Segment(enemy_of(state.side)))


@dataclass(slots=True)
class Command(Choice):
    def _activatable(self, state: State) -> CellSet:
        cells = state.combat[state.side] | state.support[state.side]
        for bar, _ in restrictions.activation_bars(state) if state.side == "entente" else ():
            cells -= bar
        return cells

    def _bar_to(self, state: State, cell: int | None) -> Event | None:
        if cell is None or state.side != "entente":
            return None
        return next((why for bar, why in restrictions.activation_bars(state) if cell in bar), None)

    def actions(self, state: State) -> list[Action]:
        components = state.components
        side = state.side
        actions = [END if state.activations else PASS]
        if state.caps[side]:
            cells = self._activatable(state)
            if not state.recovering:
                actions += map(components.on_cells("select").__getitem__, cells)
                actions += components.cell_actions("entrench", trenches.trench_sites(state, side))
                actions += incursions.offers(state) if state.options else ()
            # 8.1.1: a recovery activates its hex, so the same bars hold.
            restful = [cell for cell in recovery.restful_hexes(state, side) if cell in cells]
            actions += components.cell_actions("recover", restful)
        if not state.activations and may_withdraw(state, side):
            actions.append(WITHDRAW)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        side = state.side
        if action.cell is None:
            state.push(Segment(enemy_of(side)))
            if action == PASS:
                state.passes += 1
                deed = "passes" if state.caps[side] else "has no CAPS left"
                umpire.say("8.1", f"The {SIDE_NAMES[side]} side {deed}.")
            elif action == WITHDRAW:
                withdrawal.withdraw(state, side, umpire)
            return
        cell = state.components.cell_in(action)
        state.passes = 0
        state.activations = state.activations + 1
        state.moved = set()
        state.push(AfterActivation())
        if action.kind == "entrench":
            trenches.entrench(state, cell, umpire)
            return
        state.caps[side] -= 1
        if side == "entente":
            restrictions.note_activation(state, cell)
        if action.kind == "recover":
            state.recovering = True
            recovery.recover(state, side, cell, None, "9.8.3", umpire)
        elif action.kind == "land":
            incursions.land(state, cell, umpire)
        else:
            state.push(NextGroup(cell if action.kind == "select" else None), Declare())
            if action.kind == "invade":
                incursions.invade(state, cell, umpire)
                return
            umpire.say("8.2", f"The {SIDE_NAMES[side]} side activates {state.place_name(cell)}.")

    def prompt(self, state: State) -> Prompt:
        side = state.side
        own = counted(state.caps[side], "CAP")
        theirs = state.caps[enemy_of(side)]
        caps = f"You have {own}, and the enemy {theirs}."
        ask = (
            "Rally another hex, or hand over"
            if state.recovering
            else "Choose a hex to activate, for a CAP"
        )
        owed = counted(state.mandated[side], "mandated battle")
        warnings = []
        if state.mandated[side]:
            warnings.append(f"You owe {owed}: four corps against two corps or forts.")
        if state.passes:
            warnings.append("If you pass too, the action phase ends.")
        return Prompt("8.1", f"{ask}. {caps}", warning=" ".join(warnings))

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            return f"{_VERBS[action.kind]} {cell_name(state, action)}"
        if action == WITHDRAW:
            return withdrawal.offer(state, state.side)
        return "Pass" if action == PASS else "Hand over to the enemy"

    def objection(self, state: State, action: Action) -> Event | None:
        if action == WITHDRAW:
            text = "Once each, as a segment begins: the Entente from turn 3, and then the Germans."
            return Event("8.7.1", text)
        if action.kind == "entrench":
            text = "Trenches follow the German withdrawal, where both have supplied infantry."
            return Event("9.7", text)
        if action.kind == "recover":
            text = "It takes disrupted units in supply, in a hex with no enemy or fort."
            cell = state.components.graph.number.get(action.cell or "")
            return self._bar_to(state, cell) or Event("9.8.3", text)
        return Choice.objection(self, state, action)

    def against_cell(self, state: State, cell: int) -> Event:
        if state.recovering:
            return Event("9.8.3", "After a recovery, only another recovery can follow.")
        text = "An activation takes a CAP, and a hex with your own counters in it."
        return self._bar_to(state, cell) or Event("8.2", text)
