"""Where a group could march in one activation, for the computer players.

Troops take each hex as they pass, so their railway can follow them and let them go on. This is the
players' hottest loop, so it works on the sets' bits.
"""

from typing import NamedTuple

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    BELGIUM,
    GERMANY,
    HEADQUARTERS,
)
from histwar.designs.grand_illusion.movement import reachability
from histwar.designs.grand_illusion.movement.reachability import Group
from histwar.designs.grand_illusion.position import closed_hexes, stacking
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply import tracing
from histwar.engine.masks import CellSet, members
from histwar.sides import enemy_of

Ways = dict[int, tuple[int, ...]]


class _March(NamedTuple):
    path: tuple[int, ...]
    spent: int
    # The hexes of its rail net, and how many it has taken from the enemy.
    net: int
    taken: int


def _allowance(state: State, group: Group) -> int:
    """Zero for those who go one hex, whatever it costs."""
    last = state.counter(group[-1])
    led = last.movement[-state.steps[group[-1]]] if last.kind == HEADQUARTERS else 0
    own = [
        0 if state.steps[unit] == 1 or counter.kind == ARTILLERY else counter.movement[0]
        for unit in group
        if (counter := state.counter(unit)).kind != HEADQUARTERS
    ]
    return max(min(own, default=0), led)


def _net(state: State, nation: str) -> tuple[int, int]:
    """The hexes from which a nation's railway can go on, and those that would start a new one."""
    net = tracing.net_of(state, nation)
    joined = state.map.by_rail(net.sources, net.usable, net.ends)
    mons = CellSet.of(hexes.MONS)
    emergency = (
        nation == GERMANY
        and state.turn >= tracing.EMERGENCY_FROM
        and not state.emergency_over
        and hexes.MAUBEUGE in state.german_ground & state.forts["entente"]
    )
    if emergency and tracing.in_emergency(state):
        joined |= state.map.by_rail(mons, net.usable | mons, net.ends)
    return (joined - net.ends).bits, mons.bits if emergency else 0


def _closed(state: State, here: int, unit: int) -> CellSet:
    closed = CellSet()
    for bar, _ in closed_hexes.bars_to(state, unit):
        closed |= bar
    if state.counter(unit).nation == BELGIUM:
        closed |= closed_hexes.out_of_belgium(state, here, (unit,))
    if state.phase == "general withdrawal":
        closed |= state.ground(enemy_of(state.side)) | state.holding(enemy_of(state.side))
    return closed


def paths(state: State, here: int, group: Group) -> Ways:
    """The way to each hex that a whole group could stop in. It goes on through no enemy."""
    side = state.side
    lead = group[0]
    steps = reachability.steps_from(state, group, here, 0, passing=True)
    first = CellSet(cell for cell, movers in steps.items() if len(movers) == len(group)).bits
    points = _allowance(state, group)
    opposed = state.holding(enemy_of(side)).bits
    theirs = state.ground(enemy_of(side)).bits
    supplied = tracing.in_supply_for(state, lead).bits
    net, sources = _net(state, state.counter(lead).nation) if points > 1 else (0, 0)
    closed = _closed(state, here, lead).bits if points > 1 else 0
    best = {here: _March((), 0, net, 0)}
    edge = [here]
    for cell in edge:
        path, spent, net, taken = best[cell]
        if not path:
            onward = first
        else:
            onward = state.map.beside[cell].bits & ~closed
            onward &= hexes.ALL.bits if net >> cell & 1 else supplied
        slow = state.map.slow[cell].bits
        for there in members(onward):
            cost = spent + 1 + (slow >> there & 1)
            if path and cost > points:
                continue
            known = best.get(there)
            if known and cost > known.spent:
                continue
            gained = taken + (theirs >> there & 1)
            if known is None or cost < known.spent or gained > known.taken:
                joins = state.map.tracks[there].bits & net or sources >> there & 1
                longer = net | 1 << there if joins else net
                best[there] = _March((*path, there), cost, longer, gained)
                if cost < points and not opposed >> there & 1:
                    edge.append(there)
    crowded = state.combat[side].bits | hexes.VOSGES.bits
    return {
        cell: march.path
        for cell, march in best.items()
        if cell == here or not crowded >> cell & 1 or stacking.may_stop(state, side, cell, group)
    }
