"""10.1: what each side's guns add to the other's effectiveness check."""

from bisect import bisect_right
from collections.abc import Iterator
from math import ceil

from histwar.designs.outrance.combat import odds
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


def _value(state: State, fighter: Fighter, target: int) -> float:
    value = odds.total(state, fighter, lambda state, unit: state.counter(unit).artillery)
    return min(value, MOST_IN_MOUNTAINS) if state.hexes.terrain[target] in MOUNTAINOUS else value


def attacker_guns(state: State, battle: Battle) -> int:
    def value(each: Fighter) -> float:
        cliff = state.hexes.side_terrain(each.cell, battle.target) == "escarpment"
        climbing = cliff and odds.is_higher(state, battle.target, each.cell)
        return _value(state, each, battle.target) / (2 if climbing else 1)

    return ceil(sum(map(value, battle.attackers)))


def _neighbours(state: State, battle: Battle) -> Iterator[Fighter]:
    """10.1.1. Each fires in one battle a phase."""
    hexes = state.hexes
    target = battle.target
    side = enemy_of(odds.attacking_side(state, battle))
    armies = {state.army[each.force[0]] for each in battle.defenders}
    for cell in hexes.adjacent[target]:
        facing = [each.cell for each in battle.attackers if each.cell in hexes.adjacent[cell]]
        if not facing or cell in state.attacked:
            continue
        idle = [
            unit
            for unit in state.stack(cell, side)
            if line_up.takes_part(state, unit) and unit not in state.acted
        ]
        forces = [f for f in forces_in(state, idle) if not armies or state.army[f[0]] in armies]
        fighters = sorted(
            (Fighter(f, cell) for f in forces), key=lambda f: -_value(state, f, target)
        )
        commanding = all(odds.is_higher(state, cell, other) for other in facing)
        yield from fighters[: (2 if commanding else 1)]
        fortress = state.fortress(cell, side)
        if fortress is not None and fortress not in state.acted:
            yield Fighter((fortress,), cell)


def defender_guns(state: State, battle: Battle) -> int:
    """The neighbours that it counts are used up for the phase."""
    helpers = list(_neighbours(state, battle))
    state.acted.update(unit for each in helpers for unit in each.force)
    walls = [] if battle.fortress is None else [Fighter((battle.fortress,), battle.target)]
    return ceil(sum(_value(state, f, battle.target) for f in (*battle.defenders, *walls, *helpers)))
