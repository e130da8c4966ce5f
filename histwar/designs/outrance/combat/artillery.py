"""10.1: what each side's guns add to the other's effectiveness check."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import ceil

from histwar.designs.outrance.combat import odds
from histwar.designs.outrance.components.counters import BRIGADE, DIVISION, FORT
from histwar.designs.outrance.components.hexes import MOUNTAINOUS
from histwar.designs.outrance.position import line_up
from histwar.designs.outrance.position.forces import forces_in
from histwar.designs.outrance.state import Battle, Fighter, State
from histwar.sides import enemy_of

MOST_IN_MOUNTAINS = 2
# From the largest target down: its size in quarters of a division, the modifier for no guns at all,
# and the artillery value at which each further point begins.
_TABLE = (
    (12, -2, (2, 7, 17)),
    (8, -2, (2, 5, 12, 23)),
    (4, -2, (1, 3, 8, 15)),
    (0, -1, (2, 5, 9, 16)),
)


def modifier(guns: int, target_size: float) -> int:
    least, steps = next((least, steps) for size, least, steps in _TABLE if target_size >= size)
    return least + bisect_right(steps, guns)


def target_size(state: State, fighters: Sequence[Fighter], fortress: int | None = None) -> float:
    """10.1.2, in quarters of a division. A fort is half of one, and a fortress a whole."""
    forts = sum(state.counter(u).type == FORT for each in fighters for u in each.force)
    return odds.troops(state, fighters) + BRIGADE * forts + (0 if fortress is None else DIVISION)


def _value(state: State, fighter: Fighter) -> float:
    return odds.total(state, fighter, lambda state, unit: state.counter(unit).artillery)


def _usable(state: State, value: float, target: int) -> float:
    return min(value, MOST_IN_MOUNTAINS) if state.hexes.terrain[target] in MOUNTAINOUS else value


def attacker_guns(state: State, battle: Battle) -> int:
    target = battle.target

    def is_climbing(each: Fighter) -> bool:
        cliff = state.hexes.side_terrain(each.cell, target) == "escarpment"
        return cliff and odds.is_higher(state, target, each.cell)

    guns = 0.0
    for halves in odds.by_force(battle.attackers):
        value = _usable(state, sum(_value(state, each) for each in halves), target)
        # A climb halves what fires up it.
        guns += value - value * sum(map(is_climbing, halves)) / len(halves) / 2
    return ceil(guns)


def neighbours(state: State, battle: Battle, kept: Sequence[int] = ()) -> Iterator[Fighter]:
    """10.1.1: the best guns that may help. Each fires in one battle a phase, its own included."""
    hexes = state.hexes
    side = enemy_of(odds.attacking_side(state, battle))
    armies = {state.army[each.force[0]] for each in battle.defenders}
    for cell in hexes.adjacent[battle.target]:
        facing = [each.cell for each in battle.attackers if each.cell in hexes.adjacent[cell]]
        if not facing or cell in state.attacked:
            continue
        idle = [
            unit
            for unit in state.stack(cell, side)
            if line_up.takes_part(state, unit)
            and unit not in state.acted
            and unit not in state.retreated
        ]
        forces = [f for f in forces_in(state, idle) if not armies or state.army[f[0]] in armies]
        fighters = [Fighter(force, cell) for force in forces if force[0] not in kept]
        fighters.sort(key=lambda each: -_value(state, each))
        commanding = all(odds.is_higher(state, cell, other) for other in facing)
        yield from fighters[: 2 if commanding else 1]
        fortress = state.fortress(cell, side)
        if fortress is not None and fortress not in state.acted and fortress not in kept:
            yield Fighter((fortress,), cell)


def defender_guns(state: State, battle: Battle, helpers: Sequence[Fighter]) -> int:
    walls = [] if battle.fortress is None else [Fighter((battle.fortress,), battle.target)]
    halves = odds.by_force((*battle.defenders, *walls, *helpers))
    values = (sum(_value(state, each) for each in force) for force in halves)
    return ceil(sum(_usable(state, value, battle.target) for value in values))
