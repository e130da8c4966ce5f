"""Where a leader should stand, for the computer players."""

from collections.abc import Iterable, Mapping, Sequence

from histwar.designs.germany_at_war.adapters import observation
from histwar.designs.germany_at_war.adapters.peril import Peril
from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN
from histwar.designs.germany_at_war.components.blocks import FOCH
from histwar.designs.germany_at_war.components.catalogue import FOLDER
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.command import tactical_range, tactical_value
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Assault, Plan
from histwar.engine.masks import CellSet
from histwar.sides import enemy_of

# What the march of a block counts for when the block is serving with another army.
BORROWED = 0.25
# In strides of a corps: what it costs to stand in the enemy's reach, and a stride from his goal.
EXPOSED = 2.2
LAG = 0.6
# A leader who is further than this from all his blocks moves without being activated.
LEFT_BEHIND_KM = 190


def stars_beside(state: State, area: int) -> int:
    """7.3.1.4: what the activated leaders add to an attack."""
    beside = state.components.areas.beside[area]
    return sum([tactical_value(state, unit) for unit in state.active if state.cell[unit] in beside])


def _own_blocks(state: State, leader: int) -> list[int]:
    block = state.block(leader)
    return [
        unit
        for unit in state.components.command_of[leader]
        if state.cell[unit] >= 0 and state.block(unit).army == block.army and unit != leader
    ]


def with_him(state: State, plan: Plan, leader: int, units: Iterable[int]) -> list[int]:
    """Of the blocks that he may command, those that are serving in his army."""
    block = state.block(leader)
    if block.special == FOCH:
        return list(units)
    armies = [plan.orders[unit].army for unit in _own_blocks(state, leader) if unit in plan.orders]
    army = max(armies, key=armies.count, default=block.army)
    return [unit for unit in units if plan.orders[unit].army == army]


def best_post(
    state: State,
    plan: Plan,
    peril: Peril,
    leader: int,
    posts: Iterable[int],
    gains: Mapping[int, float],
    assaults: Sequence[Assault],
) -> tuple[float, int]:
    """What his activation would gain, and where. `gains` are those of his blocks' marches."""
    areas = state.components.areas
    block = state.block(leader)
    safe = state.safe(block.side)
    ground = ground_of(state.components.graph, FOLDER)
    reach = tactical_range(state, leader)
    cell = state.cell
    own = with_him(state, plan, leader, gains)
    goals = [plan.orders[unit].goal for unit in own]
    leaving = {unit for unit, gain in gains.items() if gain}
    guarded = {cell[unit] for unit in plan.orders if unit not in leaving}
    guarded.update(state.garrisons.keys() & set(safe))
    ways = [ground.km_from(goal) for goal in goals]

    def worth(post: int) -> float:
        near = areas.joined(CellSet.of(post), safe | CellSet.of(post), reach)
        value = sum(
            [g * (1 if u in own else BORROWED) for u, g in gains.items() if cell[u] in near]
        )
        battles = [
            assault.value * (2 if post in areas.beside[assault.target] else 0.5)
            for assault in assaults
            if all([cell[way.unit] in near for way in assault.approaches])
        ]
        if peril.reaches(post) and post not in guarded:
            value -= EXPOSED
        if post not in safe:
            value -= EXPOSED / 5
        lag = sum([way[post] for way in ways]) / max(len(ways), 1) / observation.SCALE.stride_km
        return value + max(battles, default=0) - LAG * min(lag, 3)

    return max(((worth(post), post) for post in posts), default=(0, cell[leader]))


def catching_up(state: State, leader: int) -> int | None:
    """Where a leader should go who is abroad, far from his blocks, or alone beside the enemy."""
    areas = state.components.areas
    ground = ground_of(state.components.graph, FOLDER)
    side = state.block(leader).side
    here = state.cell[leader]
    abroad = {
        c
        for c in (state.cell[u] for u in (leader, *_own_blocks(state, leader)))
        if areas.terrain[c] == GREAT_BRITAIN
    }
    army = [state.cell[u] for u in _own_blocks(state, leader) if state.cell[u] not in abroad]
    if not army:
        return None
    danger = areas.around(state.present[enemy_of(side)])
    alone = here in danger and len(state.stack(side, here)) == 1

    def away(area: int) -> float:
        distances = ground.km_from(area)
        return sum([distances[each] for each in army]) / len(army)

    if here not in abroad and not alone and away(here) < LEFT_BEHIND_KM:
        return None
    open_ = observation.open_areas(state, leader, state.block(leader).movement, by_sea=True)
    safe = [a for a in open_[1:] if a not in danger or state.stack(side, a)]
    best = min(safe, key=away, default=None)
    nearer = best is not None and away(best) < away(here) - 50
    return best if nearer or alone or here in abroad else None
