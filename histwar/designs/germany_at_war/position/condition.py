"""7.5.1.13 and 7.5.1.15: turning a block to a weaker face, and eliminating it."""

from histwar.designs.germany_at_war.position import control, fog, sudden_death
from histwar.designs.germany_at_war.state import DEAD, State
from histwar.engine.events import Umpire


def reduce(state: State, unit: int, rule: str, umpire: Umpire, why: str = "") -> None:
    state.steps[unit] -= 1
    if state.steps[unit]:
        now = f" to {state.face(unit).strength}" if unit in state.face_up else ""
        fog.tell(state, unit, rule, f"is reduced{now}{why}", umpire)
        return
    area = state.cell[unit]
    state.put(unit, DEAD)
    state.face_up.discard(unit)
    umpire.say(rule, f"{state.name(unit)} is eliminated{why}.")
    sudden_death.check_losses(state, state.block(unit).side, umpire)
    control.settle(state, area, umpire)
