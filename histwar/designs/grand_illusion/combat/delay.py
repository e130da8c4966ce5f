"""9.6.3: cavalry alone cannot hold up an infantry corps."""

from dataclasses import dataclass, replace

from histwar.designs.grand_illusion.combat.retreat import ways_back
from histwar.designs.grand_illusion.decisions import SidesChoice, cell_name, prompt_at
from histwar.designs.grand_illusion.position import closed_hexes, control, stacking
from histwar.designs.grand_illusion.position.condition import eliminate
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import CellSet
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

STAND = Action("stand")
HEXES_BACK = 3
# More movement points than any counter has.
ALL_SPENT = 9


def brushes_aside(state: State, movers: tuple[int, ...], cell: int) -> bool:
    enemy = enemy_of(state.side)
    screen = state.combat[enemy] - state.infantry[enemy] - state.forts[enemy]
    if cell not in screen - state.combat[state.side]:
        return False
    return any(state.counter(unit).infantry_corps and state.steps[unit] == 2 for unit in movers)


@dataclass(slots=True)
class Delay(SidesChoice):
    """The march that it interrupts is next on the stack."""

    hex: Cell

    def _refuges(self, state: State) -> list[int]:
        """Three hexes of retreat, each further away. It is by choice, and past no enemy screen."""
        horse = tuple(state.fighters(self.who, self.hex))
        hostile = state.holding(enemy_of(self.who)) - state.ground(self.who)
        hostile -= state.combat[self.who]
        near = ring = CellSet.of(self.hex)
        for _ in range(HEXES_BACK):
            ring = CellSet(
                there
                for cell in ring
                for there in ways_back(
                    state, self.who, cell, horse, forced=False, barred=near | hostile
                )
            )
            near = state.map.around(near)
        return [cell for cell in ring if stacking.may_stop(state, self.who, cell, horse)]

    def actions(self, state: State) -> list[Action]:
        return [*state.components.cell_actions("retreat", self._refuges(state)), STAND]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        horse = tuple(state.fighters(self.who, self.hex))
        if action == STAND:
            state.pending[-1] = replace(state.pending[-1], spent=ALL_SPENT)
            for unit in horse:
                eliminate(state, unit, "9.6.3", umpire, ", standing in the infantry's way")
        else:
            cell = state.components.cell_in(action)
            closed_hexes.note_entry(state, self.who, cell)
            state.put_all(horse, cell)
            for unit in horse:
                state.steps[unit] = 1
            umpire.say("9.6.3", f"The cavalry gives way to {cell_name(state, action)}, disrupted.")
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Infantry is on top of your cavalry. Ride back three hexes, or stand and be lost."
        return prompt_at(state, self.hex, "9.6.3", text)

    def label(self, state: State, action: Action) -> str:
        return (
            "Stand, and be eliminated" if action == STAND else f"Ride to {cell_name(state, action)}"
        )

    def against_cell(self, state: State, cell: int) -> Event:
        return Event(
            "9.6.3", "It has to retreat to a hex three away, with room. Belgians keep to Belgium."
        )
