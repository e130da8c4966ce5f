"""The best use of one activation of a hex, for the computer players."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from histwar.designs.grand_illusion.adapters import observation
from histwar.designs.grand_illusion.combat.attacks import CORPS_FOR_MANDATE
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import ARTILLERY, HEADQUARTERS, INFANTRY
from histwar.designs.grand_illusion.movement.reachability import Group
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import is_supplied
from histwar.engine.adapters import player
from histwar.engine.adapters.player import Plan
from histwar.engine.masks import CellSet
from histwar.sides import enemy_of

# In strides of a corps: the worth of a mandated battle, and the cost of giving up a contested hex.
MANDATE = 3.0
GIVING_UP = 0.4


Ways = dict[int, tuple[int, ...]]
Paths = Callable[[Group], Ways]


class Sortie(NamedTuple):
    """With no path, it attacks in its own hex."""

    group: Group
    path: tuple[int, ...]
    gain: float
    why: str


def _escorted(state: State, party: list[int], all_headquarters: list[int]) -> Group:
    """With a headquarters of its own nation, which lengthens its march."""
    nation = state.counter(party[0]).nation
    return (
        *party,
        *[unit for unit in all_headquarters if state.counter(unit).nation == nation][:1],
    )


def _march(state: State, plan: Plan, paths: Paths, group: Group, here: int) -> Sortie:
    lead = group[0]
    side = state.side
    ways = paths(group)
    enemy = state.holding(enemy_of(side))
    # Joining friends who face the enemy obliges no attack.
    closed = set(enemy - state.holding(side))
    best = plan.best(
        lead,
        {cell: 0.04 * len(way) for cell, way in ways.items() if cell not in closed or not way},
    )
    gain = plan.worth(lead, best) - plan.worth(lead, here)
    if here in enemy:
        gain -= GIVING_UP
    weight = max(observation.power(state, group) / observation.SCALE.corps, 0.6)
    return Sortie(group, ways[best], gain * weight, plan.orders[lead].why)


def _marches(
    state: State, plan: Plan, paths: Paths, here: int, units: list[int], all_headquarters: list[int]
) -> list[Sortie]:
    parties: dict[object, list[int]] = defaultdict(list)
    for unit in units:
        parties[plan.orders[unit].goal, state.steps[unit], state.counter(unit).nation].append(unit)
    largest = sorted(parties.values(), key=len, reverse=True)
    found = []
    all_headquarters = all_headquarters.copy()
    for party in (party for party in largest if plan.orders[party[0]].goal != here):
        sortie = _march(state, plan, paths, _escorted(state, party, all_headquarters), here)
        if sortie.path and sortie.gain > 0:
            found.append(sortie)
            all_headquarters = [unit for unit in all_headquarters if unit not in sortie.group]
    return found


def _attack(
    state: State, plan: Plan, paths: Paths, here: int, units: list[int], all_headquarters: list[int]
) -> list[Sortie]:
    fresh = [u for u in units if state.steps[u] == 2 and state.counter(u).attacks]
    enemy = state.enemy_in(state.side)
    if not fresh or not state.map.around(state.map.around(CellSet.of(here))) & enemy:
        return []
    group = _escorted(state, fresh, all_headquarters)
    strength = observation.power(state, fresh)
    found = []
    corps = sum([state.counter(unit).infantry_corps for unit in fresh])
    for cell, path in paths(group).items():
        if cell in enemy:
            odds = strength / max(observation.defence(state, state.side, cell), 0.5)
            owed = state.mandated[state.side] and corps >= CORPS_FOR_MANDATE
            owed = owed and len(state.stack(enemy_of(state.side), cell)) > 1
            gain = plan.eagerness(cell, fresh, odds)
            way = sum([plan.progress(unit, cell) for unit in fresh]) / len(fresh)
            if gain:
                gain = (0.3 * gain + 0.6 * way) * min(
                    strength / observation.SCALE.corps, 4
                ) + MANDATE * owed
                found.append(
                    Sortie(group, path, gain, player.OBLIGED if owed else player.GOOD_ODDS)
                )
    return sorted(found, key=lambda sortie: -sortie.gain)[:1]


def _guns(state: State, paths: Paths, here: int, guns: Group) -> list[Sortie]:
    """They go to the nearest enemy fort, by friendly hexes."""
    side = state.side
    near = state.forts[enemy_of(state.side)]
    ways = paths(guns)
    safe = {cell: way for cell, way in ways.items() if cell in state.combat[side]}
    for _ in range(4):
        if here in near:
            break
        if cells := [cell for cell in safe if cell in near]:
            return [Sortie(guns, safe[cells[0]], 0.2, "The guns are needed against a fort.")]
        near = state.map.around(near) - CellSet.of(hexes.PARIS)
    return []


def rearguard(state: State, plan: Plan, here: int, leaving: Sequence[int]) -> int | None:
    """Who should stay, if these would otherwise open a hex of the line to the enemy."""
    side = state.side
    counters = state.components.counters
    foot = [u for u in leaving if counters[u].kind == INFANTRY and u in plan.orders]
    if (
        not foot
        or len(foot) < len(state.of_kind(side, here, INFANTRY))
        or here in state.forts[side]
    ):
        return None
    open_ = state.map.beside[here] - state.holding(side)
    exposed = (
        open_ | CellSet.of(here) | state.map.around(open_ - state.ground(side))
    ) & state.infantry[enemy_of(side)]
    staying = [u for u in foot if plan.orders[u].stance in ("attack", "hold")]
    return (
        min(staying, key=state.strength, default=None)
        if exposed and is_supplied(state, foot[0])
        else None
    )


def best_sorties(state: State, plan: Plan, here: int, ready: Group, exact: bool) -> list[Sortie]:
    """For some counters in one hex, in the order in which they should leave."""
    units = [unit for unit in ready if unit in plan.orders]
    guard = rearguard(state, plan, here, units)
    if guard is not None:
        units.remove(guard)
    all_headquarters = [unit for unit in ready if state.counter(unit).kind == HEADQUARTERS]
    guns = tuple(unit for unit in ready if state.counter(unit).kind == ARTILLERY)
    paths = cache(partial(observation.paths if exact else observation.rough_paths, state, here))
    found = _marches(state, plan, paths, here, units, all_headquarters)
    attack = (
        _attack(state, plan, paths, here, units, all_headquarters)
        if state.phase == "action"
        else []
    )
    if attack and attack[0].gain > sum([sortie.gain for sortie in found]):
        found = attack + [s for s in found if set(s.group).isdisjoint(attack[0].group)]
        if guns and (here, *attack[0].path)[-1] in state.forts[enemy_of(state.side)]:
            with_guns = len(attack[0].path) <= 1
            return [
                attack[0]._replace(group=attack[0].group + (guns if with_guns else ())),
                *found[1:],
            ]
    return found + (_guns(state, paths, here, guns) if guns else [])
