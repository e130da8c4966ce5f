"""6.6: what the other side may see of a stack."""

from histwar.designs.schlieffen.components.counters import CORPS, FORT
from histwar.designs.schlieffen.state import State


def top(state: State, cell: int) -> int:
    """The last corps to arrive, or else the last counter that is not a fort."""
    stack = state.stacks[cell]
    mobile = [unit for unit in stack if state.counter(unit).kind != FORT]
    return (state.of_kind(stack, CORPS) or mobile or stack)[-1]


def open_to_all(state: State, cell: int) -> list[int]:
    """The top counter, a fort, whose place is no secret, and any counter in the present battle."""
    stack = state.stacks[cell]
    battle = state.battle
    if not state.fog:
        return list(stack)
    shown = {top(state, cell), *state.of_kind(stack, FORT)}
    if battle:
        shown.update(battle.attackers, battle.supports, battle.garrison)
    return [unit for unit in stack if unit in shown]
