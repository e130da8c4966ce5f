"""3.1.1 and 3.1.3: how much a hex can hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position import condition, prepared_attacks
from histwar.designs.outrance.position.forces import size
from histwar.designs.outrance.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.view import Prompt

# Three and a half divisions, in quarters.
LIMIT = 14


def has_room(state: State, cell: int, units: Sequence[int]) -> bool:
    others = [unit for unit in state.stacks.get(cell, ()) if unit not in units]
    return not others or size(state, [*others, *units]) <= LIMIT


def _excess(state: State, cell: int) -> list[int]:
    """Those that could be given up, the weakest first. Pinned Forces had no way to leave."""
    stack = state.stacks[cell]
    if size(state, stack) <= LIMIT:
        return []
    bulky = (unit for unit in stack if state.counter(unit).size and not state.aboard(unit))
    free = (unit for unit in bulky if not prepared_attacks.is_pinned(state, (unit,), cell))
    return sorted(free, key=lambda unit: condition.defence(state, unit))


def overstacked(state: State) -> list[int]:
    crowded = (cell for cell, stack in state.stacks.items() if len(stack) > 3)
    return sorted(
        cell for cell in crowded if state.stack(cell, state.side) and _excess(state, cell)
    )


@dataclass(frozen=True, slots=True)
class ThinOut(Choice):
    def actions(self, state: State) -> list[Action]:
        cells = overstacked(state)
        return (
            state.components.unit_actions("eliminate", _excess(state, cells[0]))
            if cells
            else [STOP]
        )

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            unit = state.components.unit_in(action)
            condition.eliminate(state, unit, "3.1.3", "is eliminated for overstacking", umpire)
            state.push(self)

    def prompt(self, state: State) -> Prompt:
        cell = overstacked(state)[0]
        text = f"{state.place_name(cell)} holds more than 3½ divisions. Choose a counter to lose."
        return Prompt("3.1.3", text, target=state.hexes.ids[cell])

    def label(self, state: State, action: Action) -> str:
        return f"Eliminate {subject(state, action)}"
