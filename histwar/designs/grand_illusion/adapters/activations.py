"""The best use of one activation of a hex, for the computer players."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from histwar.designs.grand_illusion.adapters import observation
from histwar.designs.grand_illusion.adapters.paths import Ways
from histwar.designs.grand_illusion.adapters.paths import paths as paths_from
from histwar.designs.grand_illusion.combat.attacks import CORPS_FOR_MANDATE
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import ARTILLERY, HEADQUARTERS, INFANTRY
from histwar.designs.grand_illusion.movement.reachability import Group
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import EMERGENCY_UNTIL, in_emergency, is_supplied
from histwar.engine.adapters import player
from histwar.engine.adapters.player import Plan
from histwar.engine.masks import CellSet
from histwar.sides import enemy_of

# In strides of a corps: the worth of a mandated battle, of a hex that is taken on the way, and of
# bringing up the siege guns, and the cost of giving up a contested hex.
MANDATE = 3.0
GROUND = 0.8
GUNS = 1.5
GIVING_UP = 0.4
# The same for an attack on a fort that bars the railway, and on any other.
GATES = {hexes.NAMUR: 10.0, hexes.MAUBEUGE: 9.0}
FORT = 1.5
PARIS = 10.0
# The same for bringing a headquarters back to its troops.
REJOIN = 1.2
# In strides.
LONG_MARCH = 1.3
ON_THE_WAY = 0.55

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
    order = plan.orders[lead]
    weight = max(observation.power(state, group) / observation.SCALE.corps, 0.6)
    theirs = state.ground(enemy_of(side)) if order.stance == "advance" else CellSet()
    if not any([state.counter(unit).kind == INFANTRY for unit in group]):
        # Horsemen alone can hold nothing that they take.
        ways = {c: way for c, way in ways.items() if not way or c in state.ground(side)}
    costs = {
        cell: 0.04 * len(way) - GROUND * sum([each in theirs for each in way]) / max(weight, 3)
        for cell, way in ways.items()
        if cell not in closed or not way
    }
    best = plan.best(lead, costs)
    gain = plan.worth(lead, best) - costs[best] - plan.worth(lead, here)
    if here in enemy:
        gain -= GIVING_UP
    return Sortie(group, ways[best], gain * weight * order.effort, order.why)


def _marches(
    state: State, plan: Plan, paths: Paths, here: int, units: list[int], all_headquarters: list[int]
) -> list[Sortie]:
    parties: dict[object, list[int]] = defaultdict(list)
    for unit in units:
        order = plan.orders[unit]
        # An army keeps together on a long march, as each hex that it is in takes a CAP to move.
        together = plan.progress(unit, order.goal) > LONG_MARCH and order.stance != "garrison"
        task = (order.army, order.why, order.journey) if together else order.goal
        parties[task, state.steps[unit], state.counter(unit).nation].append(unit)
    largest = sorted(parties.values(), key=lambda party: -observation.power(state, party))
    found = []
    all_headquarters = all_headquarters.copy()
    for party in (party for party in largest if plan.orders[party[0]].goal != here):
        sortie = _march(state, plan, paths, _escorted(state, party, all_headquarters), here)
        if sortie.path and sortie.gain > 0:
            found.append(sortie)
            all_headquarters = [unit for unit in all_headquarters if unit not in sortie.group]
    return found


def _against_a_fort(state: State, cell: int, usual: float, way: float, guns: bool) -> float:
    """A fort is attacked if it bars the railway or the road. Otherwise it is left to a siege."""
    if cell in state.besieged and cell != hexes.PARIS:
        # 8.4.3: for a few turns, supply gets past Maubeuge without its fort being taken.
        can_wait = in_emergency(state) and state.turn < EMERGENCY_UNTIL
        if way < 0 and (can_wait or cell not in GATES):
            return 0
        return GATES.get(cell, FORT) if guns else FORT / 2
    if cell == hexes.PARIS:
        return usual + PARIS
    if cell in GATES:
        return usual + GATES[cell] * (2 if guns else 0.7)
    return usual if way > ON_THE_WAY else 0


def _attack(
    state: State, plan: Plan, paths: Paths, here: int, units: list[int], all_headquarters: list[int]
) -> list[Sortie]:
    able = [u for u in units if state.steps[u] == 2 and state.counter(u).attacks]
    staying = [u for u in able if plan.orders[u].stance in ("garrison", "withdraw", "rest")]
    fresh = [u for u in able if u not in staying and not plan.orders[u].journey]
    enemy = state.enemy_in(state.side)
    if not fresh or not state.map.around(state.map.around(CellSet.of(here))) & enemy:
        return []
    group = _escorted(state, fresh, all_headquarters)
    strength = observation.power(state, fresh)
    found = []
    guns = any([state.steps[u] == 2 for u in state.of_kind(state.side, here, ARTILLERY)])
    corps = sum([state.counter(unit).infantry_corps for unit in fresh])
    size = strength / observation.SCALE.corps
    duties = observation.duties(state, state.side) if corps >= CORPS_FOR_MANDATE else ()
    for cell, path in paths(group).items():
        if cell not in enemy:
            continue
        odds = strength / max(observation.defence(state, state.side, cell), 0.5)
        eagerness = plan.eagerness(cell, fresh, odds)
        way = sum([plan.progress(u, cell) * plan.orders[u].effort for u in fresh]) / len(fresh)
        gain = 0.25 * min(eagerness, 3) * min(size, 4) + 0.7 * way * size
        if cell in state.forts[enemy_of(state.side)]:
            gain = _against_a_fort(state, cell, gain, way, guns and len(path) <= 1)
        if eagerness and cell in duties:
            found.append(Sortie(group, path, gain + MANDATE, player.OBLIGED))
        elif eagerness and gain > 0:
            found.append(Sortie(group, path, gain, player.GOOD_ODDS))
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
            return [Sortie(guns, safe[cells[0]], GUNS, "The guns are needed against a fort.")]
        near = state.map.around(near) - CellSet.of(hexes.PARIS)
    return []


def _rejoin(state: State, paths: Paths, here: int, headquarters: int) -> list[Sortie]:
    """A headquarters that is alone makes for the nearest infantry that has none."""
    side = state.side
    wanting = state.infantry[side] - state.support[side]
    ways = {c: way for c, way in paths((headquarters,)).items() if c not in state.enemy_in(side)}
    for _ in range(4):
        if here in wanting:
            break
        if cells := [cell for cell in ways if cell in wanting]:
            best = max(cells, key=lambda c: observation.power(state, state.fighters(side, c)))
            return [Sortie((headquarters,), ways[best], REJOIN, player.SERVICE)]
        wanting = state.map.around(wanting)
    return []


def _besieger(state: State, here: int, leaving: Sequence[int]) -> int | None:
    """The weakest corps that can keep up a siege, unless one is staying anyway."""
    able = [u for u in state.of_kind(state.side, here, INFANTRY) if state.steps[u] == 2]
    able = [unit for unit in able if state.counter(unit).infantry_corps] or able
    if here not in state.forts[enemy_of(state.side)] or not set(leaving).issuperset(able):
        return None
    return min(able, key=state.strength, default=None)


def rearguard(state: State, plan: Plan, here: int, leaving: Sequence[int]) -> int | None:
    """Who should stay, if these would otherwise open a hex of the line to the enemy."""
    side = state.side
    counters = state.components.counters
    foot = [u for u in leaving if counters[u].kind == INFANTRY and u in plan.orders]
    if here in state.besieged:
        return _besieger(state, here, foot)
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
    staying = [u for u in foot if plan.orders[u].stance in ("advance", "hold")]
    return (
        min(staying, key=state.strength, default=None)
        if exposed and is_supplied(state, foot[0])
        else None
    )


def best_sorties(state: State, plan: Plan, here: int, ready: Group) -> list[Sortie]:
    """For some counters in one hex, in the order in which they should leave."""
    units = [unit for unit in ready if unit in plan.orders]
    guard = rearguard(state, plan, here, units)
    if guard is not None:
        units.remove(guard)
    all_headquarters = [unit for unit in ready if state.counter(unit).kind == HEADQUARTERS]
    guns = tuple(unit for unit in ready if state.counter(unit).kind == ARTILLERY)
    paths = cache(partial(paths_from, state, here))
    if all_headquarters and here not in state.combat[state.side]:
        return _rejoin(state, paths, here, all_headquarters[0])
    found = _marches(state, plan, paths, here, units, all_headquarters)
    attack = []
    if state.phase == "action":
        attack = _attack(state, plan, paths, here, units, all_headquarters)
    if attack and attack[0].gain > sum([sortie.gain for sortie in found]):
        found = attack + [s for s in found if set(s.group).isdisjoint(attack[0].group)]
        if guns and (here, *attack[0].path)[-1] in state.forts[enemy_of(state.side)]:
            with_guns = len(attack[0].path) <= 1
            return [
                attack[0]._replace(group=attack[0].group + (guns if with_guns else ())),
                *found[1:],
            ]
    return found + (_guns(state, paths, here, guns) if guns else [])
