"""1.3 and 1.4: blocks stand with their backs to the enemy, until they are laid face up."""

from collections.abc import Iterable

from histwar.designs.germany_at_war.components.blocks import ADJECTIVES, Block
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Umpire


def conceal(state: State, units: Iterable[int]) -> None:
    for unit in units:
        if unit in state.face_up:
            state.face_up.remove(unit)
            state.last_seen[unit] = state.steps[unit]


def sort_of(nation: str, kind: str) -> str:
    return f"{nation} {kind}"


def may_have_turned(state: State, block: Block) -> bool:
    return sort_of(block.nation, block.kind) in state.turned_unseen


def tell(state: State, unit: int, rule: str, deed: str, umpire: Umpire) -> None:
    """Both sides see what a block does, but only its owner knows which block it is."""
    block = state.components.blocks[unit]
    if unit in state.face_up:
        umpire.say(rule, f"{block.name} {deed}.")
    else:
        cover = f"A {ADJECTIVES[block.nation]} block {deed}."
        umpire.confide(block.side, rule, f"{block.name} {deed}.", cover)
