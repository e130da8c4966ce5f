"""What a side can see of the board, and where its stacks could go, for the computer players."""

from collections import defaultdict
from collections.abc import Iterable

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.calendar import CALENDAR
from histwar.designs.grand_illusion.components.catalogue import FOLDER
from histwar.designs.grand_illusion.components.counters import (
    FORT,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
    NATIONS,
)
from histwar.designs.grand_illusion.movement import reachability
from histwar.designs.grand_illusion.movement.reachability import Group
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply, in_supply_for
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.engine.masks import CellSet, members
from histwar.engine.paths import search
from histwar.sides import Side, enemy_of

SCALE = Scale(
    75, 4, good_odds=1.5, poor_odds=0.9, guard=0.6, unsupplied_cost=2, caution=0.2, crowding=0.01
)
# As many corps as are given one task.
BODY = 3
# What a hex is worth for each corps that is supplied through it.
LIFELINE = 0.3
# A fourth hex would strain the headquarters that leads the march.
MOST_HEXES = 3


def power(state: State, units: Iterable[int]) -> float:
    """A disrupted counter fires little, and is lost with its next hit."""
    return sum([state.strength(unit) * (0.5 if state.steps[unit] == 1 else 1) for unit in units])


def defence(state: State, side: Side, cell: int) -> float:
    """What an attack by a side would meet."""
    enemy = enemy_of(side)
    held = power(state, state.fighters(enemy, cell))
    held += sum([state.strength(fort) + 2 for fort in state.of_kind(enemy, cell, FORT)])
    return held * (1 + 0.3 * (state.map.terrain[cell] + state.trenches.get(cell, 0)))


def _prizes(state: State, side: Side) -> dict[int, float]:
    prizes = dict.fromkeys(hexes.PLAN_17, 0.8 if side == "german" else 0.3)
    prizes |= dict.fromkeys(hexes.GERMAN_PRIZES, 1.0)
    # The railways to the rest run through these.
    prizes |= dict.fromkeys(
        (hexes.BRUSSELS, hexes.NAMUR, hexes.MAUBEUGE, hexes.MONS), 2.0 if side == "german" else 1.0
    )
    for cell, worth in _lifelines(state, side).items():
        prizes[cell] = prizes.get(cell, 0) + worth
    return prizes | {hexes.PARIS: 4.0, hexes.TRIER: 4.0 if side == "german" else 1.0}


def _lifelines(state: State, side: Side) -> dict[int, float]:
    """The hexes that its supply runs through, or would, each by the strength that depends on it."""
    nation = GERMANY if side == "german" else FRANCE
    ours = set(state.ground(side))
    closed = state.forts[enemy_of(side)]
    edges = [
        [(there, 1 if there in ours else 3) for there in closed.outside(links)]
        for links in state.map.tracks
    ]
    rail = search(tuple(hexes.SOURCES[nation]), edges.__getitem__)
    worth = defaultdict[int, float](float)
    for cell in state.combat[side]:
        stations = [c for c in state.map.beside[cell] | CellSet.of(cell) if c in rail.cost]
        load = power(state, state.fighters(side, cell)) / SCALE.corps
        for each in rail.path_to(min(stations, key=rail.cost.__getitem__)) if stations else ():
            worth[each] += LIFELINE * load
    return {cell: min(value, 4) for cell, value in sorted(worth.items())}


def observation(state: State, side: Side, arriving: dict[int, int]) -> Observation:
    """`arriving` are counters off the map, each with a hex that it could enter."""
    enemy = enemy_of(side)
    troops = []
    for cell in state.combat[side]:
        for at, unit in enumerate(state.fighters(side, cell)):
            strength = power(state, [unit])
            formations = state.counter(unit).formations
            worn = state.steps[unit] == 1
            troops.append(
                Troops(
                    unit=unit,
                    cell=cell,
                    strength=strength,
                    army="",
                    formations=formations,
                    body=(cell, at // BODY),
                    worn=worn,
                )
            )
    for unit, cell in arriving.items():
        troops.append(
            Troops(
                unit=unit,
                cell=cell,
                strength=power(state, [unit]),
                army="",
                formations=state.counter(unit).formations,
                body=unit,
            )
        )
    supplied = {nation: in_supply(state, nation) for nation in NATIONS}
    owed = tuple(state.enemy_in(side)) if state.mandated[side] else ()
    return Observation(
        side,
        ground_of(state.components.graph, FOLDER),
        SCALE,
        *CALENDAR.days_of(state.turn),
        troops=troops,
        defence={cell: defence(state, side, cell) for cell in state.enemy_in(side)},
        threat={c: power(state, state.fighters(enemy, c)) for c in state.combat[enemy]},
        held=set(state.ground(side)),
        prizes=_prizes(state, side),
        in_supply=lambda unit, cell: cell in supplied[state.counter(unit).nation],
        vital=[hexes.TRIER if side == "german" else hexes.PARIS],
        duties={cell for cell in owed if len(state.stack(enemy, cell)) > 1},
    )


def paths(state: State, here: int, group: Group) -> dict[int, tuple[int, ...]]:
    """The way to each hex that a whole group could stop in. It goes on through no enemy."""
    found: dict[int, tuple[int, ...]] = {here: ()}
    opposed = state.holding(enemy_of(state.side))
    edge = [(here, 0)]
    for cell, spent in edge:
        for there, movers in reachability.steps_from(
            state, group, cell, spent, passing=False
        ).items():
            if there not in found and len(movers) == len(group):
                found[there] = (*found[cell], there)
                if there not in opposed and len(found[there]) < MOST_HEXES:
                    edge.append((there, spent + reachability.cost(state, cell, there)))
    return found


def rough_paths(state: State, here: int, group: Group) -> dict[int, tuple[int, ...]]:
    """Much quicker. It leaves out slow and blocked hexsides, stacking and closed hexes."""
    found: dict[int, tuple[int, ...]] = {here: ()}
    led = state.counter(group[-1]).kind == HEADQUARTERS
    worn = state.steps[group[0]] == 1
    most = MOST_HEXES if led else 1 if worn else state.counter(group[0]).movement[0]
    # The player's hottest loop, so it works on the sets' bits.
    opposed = state.holding(enemy_of(state.side)).bits
    supplied = in_supply_for(state, group[0])
    edge = [here]
    open_ = (supplied if here in supplied else hexes.ALL).bits & ~(1 << here)
    for cell in edge:
        for there in members(state.map.beside[cell].bits & open_):
            found[there] = (*found[cell], there)
            open_ ^= 1 << there
            if not opposed >> there & 1 and len(found[there]) < min(most, MOST_HEXES):
                edge.append(there)
    return found
