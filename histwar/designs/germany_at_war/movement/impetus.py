"""7.6: cavalry that has cleared a green area rides on."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.decisions import END, Choice
from histwar.designs.germany_at_war.movement.phase import MoveDecision
from histwar.designs.germany_at_war.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt

POINTS = 1


@dataclass(slots=True)
class Impetus(Choice):
    def actions(self, state: State) -> list[Action]:
        return [END, *state.components.unit_actions("select", state.riders)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            unit = state.components.unit_in(action)
            state.riders = tuple(rider for rider in state.riders if rider != unit)
            state.push(MoveDecision(unit, POINTS, set_out=True), self)

    def prompt(self, state: State) -> Prompt:
        return Prompt("7.6", "Cavalry that has cleared a green area may move one point further.")

    def label(self, state: State, action: Action) -> str:
        return (
            "End the impulse"
            if action == END
            else f"Move {state.name(state.components.unit_in(action))}"
        )

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("7.6", "Only cavalry that has just cleared a green area moves now, and once.")
