"""19.1.1 and 19.1.2: who may stand in two hexes, and where."""

from histwar.designs.outrance.components.counters import CAVALRY
from histwar.designs.outrance.state import Force, State


def can_stretch(state: State, force: Force) -> bool:
    """19.1.1"""
    counters = [state.counter(unit) for unit in force]
    return all([c.combat and not (c.type == CAVALRY and "loc" in c.special) for c in counters])


def has_room(state: State, force: Force, *cells: int) -> bool:
    """19.1.2"""
    others = [unit for cell in cells for unit in state.stacks.get(cell, ()) if unit not in force]
    return state.second.keys().isdisjoint(others)
