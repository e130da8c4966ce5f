"""9.10.2: which counter takes a strength reduction in a battle."""

from dataclasses import dataclass

from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position import condition
from histwar.designs.outrance.position.forces import survivors
from histwar.designs.outrance.state import Force, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt
from histwar.sides import Side


@dataclass(frozen=True, slots=True)
class Losses(Choice):
    forces: tuple[Force, ...]

    def side(self, state: State) -> Side:
        return state.side_of(self.forces[0][0])

    def actions(self, state: State) -> list[Action]:
        return state.components.unit_actions(
            "reduce", condition.casualties(state, self.forces)
        ) or [STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            condition.reduce(state, state.components.unit_in(action), umpire)
        elif alive := survivors(state, [unit for force in self.forces for unit in force]):
            condition.draw_on_replacements(state, alive[0], umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Choose who takes a strength reduction."
        target = state.battles[-1].target
        return Prompt("9.10.2", text, target=state.hexes.ids[target], shared=True, routine="losses")

    def label(self, state: State, action: Action) -> str:
        return f"Reduce {subject(state, action)}"

    def objection(self, state: State, action: Action) -> Event:
        return Event("9.10.2", "Formations that fought take the losses before assets do.")
