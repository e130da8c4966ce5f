"""8.4.9: Paris in danger."""

from histwar.designs.grand_illusion.components.counters import NEVER
from histwar.designs.grand_illusion.position import stacking
from histwar.designs.grand_illusion.position.condition import take_off
from histwar.designs.grand_illusion.state import REMOVED, State
from histwar.engine.events import Umpire
from histwar.engine.position import WAITING


def _try_to_place(state: State, unit: int, cell: int | None) -> None:
    """If it cannot go there now, it comes as a variable reinforcement."""
    state.entry[unit] = "variable"
    if cell is None or cell < 0 or not stacking.has_room(state, "entente", cell, [unit]):
        return
    if state.holder(cell) == "entente" or cell in state.combat["entente"]:
        state.put(unit, cell)


def declare_emergency(state: State, umpire: Umpire) -> None:
    state.danger_turn = state.turn
    state.free_train = True
    umpire.say("8.4.9", "Paris is in danger. The Army of Alsace is broken up, and new troops come.")
    understudy = next((state.cell[unit] for unit in state.components.marked("understudy")), None)
    for unit in state.components.marked("leaves in danger"):
        take_off(state, unit, REMOVED)
    for unit, counter in enumerate(state.components.counters):
        if state.cell[unit] == WAITING and state.due[unit] == NEVER:
            state.due[unit] = state.turn + 1
            if "relief" in counter.special:
                _try_to_place(state, unit, understudy)
            elif "at once" in counter.special:
                _try_to_place(state, unit, counter.setup)
