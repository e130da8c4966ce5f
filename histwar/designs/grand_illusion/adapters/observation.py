"""What a side can see of the board, for the computer players."""

from collections import defaultdict
from collections.abc import Iterable

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.calendar import CALENDAR
from histwar.designs.grand_illusion.components.catalogue import FOLDER
from histwar.designs.grand_illusion.components.counters import (
    CAVALRY,
    FORT,
    FRANCE,
    GERMANY,
    NATIONS,
)
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.engine.masks import CellSet
from histwar.engine.paths import search
from histwar.sides import Side, enemy_of

SCALE = Scale(
    stride_km=75,
    corps=4,
    good_odds=1.5,
    poor_odds=0.9,
    bound_km=190,
    unsupplied_cost=2,
    caution=0.06,
    crowding=0.01,
    frontage_km=5,
    stretch=3.5,
    heaviest_attack=26,
    lag_days=3,
)
# What a hex is worth for each corps that is supplied through it.
LIFELINE = 0.3


def power(state: State, units: Iterable[int]) -> float:
    """A disrupted counter fires little, and is lost with its next hit."""
    return sum([state.strength(unit) * (0.5 if state.steps[unit] == 1 else 1) for unit in units])


def _works(state: State, side: Side, cell: int) -> float:
    return sum([state.strength(fort) + 2 for fort in state.of_kind(side, cell, FORT)])


def _behind_cover(state: State, cell: int, strength: float) -> float:
    return strength * (1 + 0.3 * (state.map.terrain[cell] + state.trenches.get(cell, 0)))


def defence(state: State, side: Side, cell: int) -> float:
    """What an attack by a side would meet."""
    enemy = enemy_of(side)
    held = power(state, state.fighters(enemy, cell)) + _works(state, enemy, cell)
    return _behind_cover(state, cell, held)


def _prizes(state: State, side: Side) -> dict[int, float]:
    prizes = dict.fromkeys(hexes.PLAN_17, 0.8 if side == "german" else 0.3)
    prizes |= dict.fromkeys(hexes.GERMAN_PRIZES, 1.0)
    # The railways to the rest run through these.
    prizes |= dict.fromkeys(
        (hexes.BRUSSELS, hexes.NAMUR, hexes.MAUBEUGE, hexes.MONS), 2.0 if side == "german" else 1.0
    )
    for cell, worth in _lifelines(state, side).items():
        prizes[cell] = min(prizes.get(cell, 0) + worth, 3.5)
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


def duties(state: State, side: Side) -> set[int]:
    """9.1.1: where a mandated battle could be fought, short of storming a fortress."""
    enemy = enemy_of(side)
    cells = state.enemy_in(side) - state.forts[enemy] if state.mandated[side] else ()
    return {cell for cell in cells if len(state.stack(enemy, cell)) > 1}


def observation(state: State, side: Side, arriving: dict[int, int]) -> Observation:
    """`arriving` are counters off the map, each with a hex that it could enter."""
    enemy = enemy_of(side)
    cells = {unit: cell for cell in state.combat[side] for unit in state.fighters(side, cell)}
    troops = [
        Troops(
            unit=unit,
            cell=cell,
            strength=power(state, [unit]),
            army="",
            formations=state.counter(unit).formations,
            name=state.counter(unit).id,
            nation=state.counter(unit).nation,
            cavalry=state.counter(unit).kind == CAVALRY,
            worn=state.steps[unit] == 1,
        )
        for unit, cell in (cells | arriving).items()
    ]
    # The rules let nobody march out of supply, so only those who are cut off need think of it.
    supplied = {nation: in_supply(state, nation) for nation in NATIONS}
    cut_off = {u for u, cell in cells.items() if cell not in supplied[state.counter(u).nation]}
    # The siege guns can ruin the forts of Paris before a battle.
    trusted = 1 if side == "german" else 0
    vital = hexes.TRIER if side == "german" else hexes.PARIS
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
        in_supply=lambda unit, cell: (
            unit not in cut_off or cell in supplied[state.counter(unit).nation]
        ),
        vital={vital: _behind_cover(state, vital, _works(state, side, vital)) * trusted},
        duties=duties(state, side),
        forts=list(state.forts[enemy]),
        gates=set(state.forts[enemy] & CellSet.of(hexes.NAMUR, hexes.MAUBEUGE)),
    )
