"""3.3: zones of control, and nearness to the enemy."""

from functools import lru_cache

from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.components.hexes import Hexes
from histwar.designs.outrance.state import GUARDED, OCCUPIED, WALLS, State
from histwar.engine.masks import CellSet
from histwar.sides import Side, enemy_of

# What the enemy makes of a hex.
BESIDE = 1
IN_ZONE = 2
FORTIFIED = 4
BLOCKED = 8


@lru_cache(maxsize=8)
def _zone(hexes: Hexes, guarded: CellSet) -> CellSet:
    return spread(guarded, hexes.open_sides)


def zone(state: State, side: Side) -> CellSet:
    return _zone(state.hexes, state.hexes_with(side, GUARDED))


def enemy_zone(state: State, side: Side) -> CellSet:
    return zone(state, enemy_of(side))


def enemy_within(state: State, side: Side, cell: int, hexes: int) -> bool:
    return not state.hexes.disc(cell, hexes).isdisjoint(state.presence(enemy_of(side)))


def near_enemy(state: State, unit: int, hexes: int = 1) -> bool:
    side = state.side_of(unit)
    return any([enemy_within(state, side, cell, hexes) for cell in state.cells_of(unit)])


def safe_ground(state: State, side: Side) -> CellSet:
    """A side's own hexes that the enemy neither stands in nor has in his zone."""
    return state.ground(side) - enemy_zone(state, side) - state.presence(enemy_of(side))


@lru_cache(maxsize=8)
def _frontier(hexes: Hexes, occupied: CellSet, guarded: CellSet, walls: CellSet) -> dict[int, int]:
    near = hexes.around(occupied | walls)
    found = dict.fromkeys(near, BESIDE)
    for cells, flag in (
        (_zone(hexes, guarded), IN_ZONE),
        (walls, FORTIFIED),
        (occupied, BLOCKED),
    ):
        for cell in cells:
            found[cell] |= flag
    return found


def frontier(state: State, side: Side) -> dict[int, int]:
    """Every hex on or beside the enemy. It is worked out again only when the enemy has moved."""
    enemy = enemy_of(side)
    occupied = state.hexes_with(enemy, OCCUPIED)
    guarded = state.hexes_with(enemy, GUARDED)
    return _frontier(state.hexes, occupied, guarded, state.hexes_with(enemy, WALLS))
