"""3.1 and 3.2: sizes, and how a stack falls into Forces."""

from collections.abc import Iterable, Sequence

from histwar.designs.outrance.components.counters import BRIGADE, FORT
from histwar.designs.outrance.state import REMOVED, Force, State

ASSETS_IN_A_FORCE = 2
# 22.3.4
TERRITORIALS_JOIN = 18


def level(state: State, unit: int) -> int:
    """6.1.2: the combat effectiveness level."""
    counter = state.counter(unit)
    if "reserve" in counter.special:
        seasoned = "French reserves" in state.happened
    else:
        seasoned = state.turn >= TERRITORIALS_JOIN
    base = counter.later_effectiveness if seasoned else counter.effectiveness
    return base - min(state.status[unit], 3)


def force_level(state: State, force: Force) -> int:
    """5.5.1: its formation's, or else the best of its assets'."""
    if state.counter(force[0]).formation:
        return level(state, force[0])
    return max(level(state, unit) for unit in force)


def naval(state: State, units: Iterable[int]) -> list[int]:
    return [unit for unit in units if "naval" in state.counter(unit).special]


def size(state: State, units: Sequence[int]) -> float:
    """In quarters of a division, as they count in one hex (3.1.4, 19.1.3 and 23.3.2)."""
    counters = state.components.counters
    total = 0.0
    for unit in units:
        if not state.aboard(unit):
            total += counters[unit].size / 2 if unit in state.second else counters[unit].size
    return total - (1 if len(units) > BRIGADE and len(naval(state, units)) > BRIGADE else 0)


def asset_count(state: State, units: Sequence[int]) -> int:
    """23.3.2: the naval brigades count as one."""
    assets = [unit for unit in units if state.counter(unit).asset]
    return len(assets) - max(len(naval(state, assets)) - 1, 0)


def forces_in(state: State, units: Iterable[int]) -> list[Force]:
    """Assets go with the steadiest formations. A Force's formation is its first counter."""
    counters = state.components.counters
    groups = []
    others = []
    for unit in units:
        if counters[unit].formation:
            groups.append([unit])
        elif counters[unit].asset or counters[unit].type == FORT:
            others.append(unit)
    if others:
        groups.sort(key=lambda group: -level(state, group[0]))
        for unit in sorted(others, key=lambda unit: -counters[unit].effectiveness):
            roomy = (g for g in groups if asset_count(state, [*g, unit]) <= ASSETS_IN_A_FORCE)
            if group := next(roomy, None):
                group.append(unit)
            else:
                groups.append([unit])
    return [tuple(group) for group in groups]


def survivors(state: State, force: Iterable[int]) -> Force:
    """Those still on the map. A fort or brigade that was turned over counts as its back."""
    found = []
    for unit in force:
        if state.cell[unit] == REMOVED:
            back = state.counter(unit).back
            if back:
                unit = state.components.number[back]
        if state.cell[unit] >= 0:
            found.append(unit)
    return tuple(found)
