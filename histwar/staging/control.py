"""Who holds each cell of a board, and the ground that changed hands."""

from datetime import date
from functools import cache, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from histwar.geo.board import shared_board
from histwar.geo.projection import Coords, shape_to_degrees, shape_to_km
from histwar.history.days import FIRST_DAY, ONE_DAY
from histwar.history.front import HOLDERS, all_land, front_on
from histwar.sides import SIDES, Holder, Side

# A cell is contested unless one side holds this much of the ground in it that is at war.
CLEAR_HOLD = 0.75
NEUTRAL, ENTENTE, GERMAN, CONTESTED = range(len(HOLDERS))


@cache
def cells_km(design: str) -> shapely.STRtree:
    return shapely.STRtree(shape_to_km(shared_board(design).cells.geometry.to_numpy()))


@cache
def cell_middles(design: str) -> Coords:
    return shapely.get_coordinates(shapely.centroid(cells_km(design).geometries))


def cells_crossed(cells: shapely.STRtree, line: shapely.Geometry) -> list[int]:
    """The cell at every 50 metres along a line, in kilometres."""
    points = shapely.points(shapely.get_coordinates(line.segmentize(0.05)))
    return cells.query(points, "intersects")[1].tolist()


@cache
def _samples(design: str) -> tuple[Coords, NDArray[np.int_]]:
    """Points spread over the land in each cell, and the cell that each belongs to."""
    cells = cells_km(design).geometries
    steps = (np.arange(across := 4 if len(cells) > 1000 else 9) + 0.5) / across
    shares = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    bounds = shapely.bounds(cells)[:, None, :]
    points = (bounds[..., :2] + shares * (bounds[..., 2:] - bounds[..., :2])).reshape(-1, 2)
    owners = np.repeat(np.arange(len(cells)), len(shares))
    kept = shapely.contains_xy(cells[owners], points) & shapely.contains_xy(all_land(), points)
    coastal = np.setdiff1d(np.arange(len(cells)), owners[kept])
    scraps = shapely.point_on_surface(shapely.intersection(cells[coastal], all_land()))
    found, which = shapely.get_coordinates(scraps, return_index=True)
    return np.vstack([points[kept], found]), np.concatenate([owners[kept], coastal[which]])


@cache
def cell_holders(design: str, day: date) -> NDArray[np.int8]:
    """For each cell in the board's order, the index of its holder in HOLDERS."""
    front = front_on(day)
    tree = cells_km(design)
    points, owners = _samples(design)
    counts = np.zeros((len(tree.geometries), len(HOLDERS)))
    np.add.at(counts, (owners, front.holders(points)), 1)
    at_war = counts[:, NEUTRAL + 1 :].sum(axis=1)
    holders = np.full(len(counts), CONTESTED, dtype=np.int8)
    for side in (ENTENTE, GERMAN):
        holders[counts[:, side] >= CLEAR_HOLD * at_war] = side
    holders[counts[:, NEUTRAL] >= CLEAR_HOLD * counts.sum(axis=1)] = NEUTRAL
    for pocket in front.pockets:
        besieged = tree.query(pocket.shape.centroid, "intersects")
        holders[besieged[holders[besieged] == GERMAN]] = CONTESTED
    return holders


def dissolve(design: str, chosen: NDArray[np.bool_]) -> shapely.Geometry:
    return shapely.coverage_union_all(shared_board(design).cells.geometry.to_numpy()[chosen])


@lru_cache(maxsize=240)
def held_ground(design: str | None, day: date) -> dict[Holder, shapely.Geometry]:
    """One shape per holder, in degrees: whole cells on a board, or the ground itself."""
    if design is not None:
        holders = cell_holders(design, day)
        return {HOLDERS[i]: dissolve(design, holders == i) for i in (ENTENTE, GERMAN, CONTESTED)}
    front = front_on(day)
    # Grown by a hair, so that no sliver is left where their edges and the Entente's coincide.
    others = shapely.union(front.open_country, front.neutral).buffer(0.02, 1)
    return {
        "entente": shape_to_degrees(front.ground["entente"] - others),
        "german": shape_to_degrees(front.ground["german"]),
        "contested": shape_to_degrees(front.open_country),
    }


@lru_cache(maxsize=240)
def gained_ground(design: str | None, day: date) -> dict[Side, shapely.Geometry]:
    """What each side holds this evening and did not hold yesterday, in degrees."""
    yesterday = max(day - ONE_DAY, FIRST_DAY)
    if design is not None:
        now = cell_holders(design, day)
        before = cell_holders(design, yesterday)
        # Belgium joining the war is no gain of ground for the Entente.
        changed = (now != before) & ((before != NEUTRAL) | (now == GERMAN))
        return {s: dissolve(design, changed & (now == HOLDERS.index(s))) for s in SIDES}
    german = front_on(day).ground["german"]
    was_german = front_on(yesterday).ground["german"]
    return {
        "german": shape_to_degrees(german - was_german),
        "entente": shape_to_degrees(was_german - german),
    }
