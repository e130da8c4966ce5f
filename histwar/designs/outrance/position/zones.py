"""3.3: zones of control, and nearness to the enemy."""

from functools import lru_cache

from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.components.hexes import Hexes
from histwar.designs.outrance.state import GUARDED, OCCUPIED, WALLS, State
from histwar.sides import Side, enemy_of

# What the enemy makes of a hex.
BESIDE, IN_ZONE, FORTIFIED, BLOCKED = 1, 2, 4, 8


def zone(state: State, side: Side) -> int:
    return spread(state.mask(side, GUARDED), state.hexes.open_sides)


def enemy_zone(state: State, side: Side) -> int:
    return zone(state, enemy_of(side))


def enemy_within(state: State, side: Side, cell: int, hexes: int) -> bool:
    return bool(state.hexes.disc(cell, hexes) & state.presence(enemy_of(side)))


def near_enemy(state: State, unit: int, hexes: int = 1) -> bool:
    side = state.side_of(unit)
    return any([enemy_within(state, side, cell, hexes) for cell in state.cells_of(unit)])


def safe_ground(state: State, side: Side) -> int:
    """A side's own hexes that the enemy neither stands in nor has in his zone."""
    return state.ground(side) & ~enemy_zone(state, side) & ~state.presence(enemy_of(side))


@lru_cache(maxsize=8)
def _frontier(hexes: Hexes, occupied: int, guarded: int, walls: int) -> dict[int, int]:
    near = hexes.around(occupied | walls)
    found = dict.fromkeys(hexes.cells(near), BESIDE)
    for mask, flag in (
        (spread(guarded, hexes.open_sides), IN_ZONE),
        (walls, FORTIFIED),
        (occupied, BLOCKED),
    ):
        for cell in hexes.cells(mask):
            found[cell] |= flag
    return found


def frontier(state: State, side: Side) -> dict[int, int]:
    """Every hex on or beside the enemy. It is worked out again only when the enemy has moved."""
    enemy = enemy_of(side)
    mask = state.mask
    return _frontier(state.hexes, mask(enemy, OCCUPIED), mask(enemy, GUARDED), mask(enemy, WALLS))
