"""19.1: a Force that stands in two hexes."""

from functools import lru_cache

from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.movement.reachability import Mover
from histwar.designs.outrance.position import prepared_attacks
from histwar.designs.outrance.position.two_hex_limits import has_room

# One hex, or two that are side by side.
Stance = tuple[int, ...]


def _moves_of_half(mover: Mover, here: int, now: Stance) -> dict[int, int]:
    moves = {here: 0}
    if not prepared_attacks.is_pinned(mover.state, mover.force, here):
        for there, cost in mover.steps(here):
            if mover.spent + cost <= mover.most and (there in now or not mover.end_bar(there)):
                moves[there] = cost
    return moves


@lru_cache(maxsize=2)
def stances(mover: Mover) -> dict[Stance, int]:
    """19.1.4: each half stands or takes one step, and the dearer step is paid for."""
    state = mover.state
    now = mover.state.cells_of(mover.lead)
    found: dict[Stance, int] = {}
    first = _moves_of_half(mover, now[0], now)
    second = _moves_of_half(mover, now[1], now) if len(now) > 1 else first
    crowded = {
        c for c in (*first, *second) if c in state.stacks and not has_room(state, mover.force, c)
    }
    for one, cost in first.items():
        if len(now) > 1 and one in second:
            found[one,] = max(cost, second[one])
        for other in () if one in crowded else state.hexes.adjacent[one]:
            if other in second and other not in crowded:
                stance = pair(one, other)
                dearer = max(cost, second[other])
                found[stance] = min(dearer, found.get(stance, dearer))
    found.pop(tuple(sorted(now)), None)
    return found
