"""7.3.1: a leader's stars, and how far his orders go."""

from histwar.designs.germany_at_war.components.blocks import BRITAIN, FOCH, GERMANY
from histwar.designs.germany_at_war.state import State
from histwar.engine.masks import CellSet


def tactical_value(state: State, leader: int) -> int:
    """7.3.1.1 and 7.3.1.3: his stars. A heart is worth nothing."""
    return state.face(leader).strength if state.steps[leader] > 1 else 0


def tactical_range(state: State, leader: int) -> int:
    block = state.components.blocks[leader]
    if block.special == FOCH:
        return tactical_value(state, leader)
    areas = 2 if block.nation in (GERMANY, BRITAIN) else 1
    return areas - 1 if state.steps[leader] == 1 else areas


def commanded(state: State) -> set[int]:
    """The blocks that are in range of an activated leader of theirs, as the map now stands."""
    components = state.components
    cell = state.cell
    safe = state.safe(state.side)
    found = set()
    for leader in state.active:
        reach = components.areas.joined(
            CellSet.of(cell[leader]), safe, tactical_range(state, leader)
        )
        # Asked before every move, so it looks at the bits.
        found.update(
            [u for u in components.command_of[leader] if cell[u] >= 0 and reach.bits >> cell[u] & 1]
        )
    return found
