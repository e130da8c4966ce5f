"""Marches from town to town. No road survey is used: each town is joined to those around it."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import shapely

from histwar.engine.paths import search
from histwar.geo.places import gazetteer
from histwar.geo.projection import Coords, to_km
from histwar.history.front import Front, land_km
from histwar.sides import Side, enemy_of

Spot = tuple[float, float]

LONGEST_STAGE_KM = 70


@cache
def _roads() -> tuple[shapely.STRtree, dict[Spot, list[tuple[Spot, float, int]]]]:
    towns = shapely.MultiPoint(to_km(list(gazetteer().values())))
    roads = shapely.get_parts(shapely.delaunay_triangles(towns, only_edges=True))
    barred = land_km("Netherlands", "Switzerland", "United Kingdom").buffer(-1, 1)
    roads = roads[(shapely.length(roads) < LONGEST_STAGE_KM) & ~shapely.intersects(barred, roads)]
    leading_from: dict[Spot, list[tuple[Spot, float, int]]] = {}
    for index, road in enumerate(roads):
        start, end = road.coords
        leading_from.setdefault(start, []).append((end, road.length, index))
        leading_from.setdefault(end, []).append((start, road.length, index))
    return shapely.STRtree(roads), leading_from


@cache
def _blocked(front: Front, side: Side) -> frozenset[int]:
    return frozenset(_roads()[0].query(front.ground[enemy_of(side)], "intersects").tolist())


def road_between(start: Coords, end: Coords, front: Front, side: Side) -> shapely.LineString | None:
    """The shortest way that keeps off enemy ground, or None if there is none."""
    leading_from = _roads()[1]
    blocked = _blocked(front, side)
    enemy = front.ground[enemy_of(side)]
    towns = np.array(list(leading_from))
    origin = (start[0], start[1])
    goal = (end[0], end[1])

    def approaches(point: Coords) -> dict[Spot, float]:
        nearest = towns[np.argsort(np.linalg.norm(towns - point, axis=1))[:12]]
        lanes = shapely.linestrings([[point, town] for town in nearest])
        clear = ~shapely.intersects(enemy, lanes)
        return dict(zip(map(tuple, nearest[clear]), shapely.length(lanes[clear]), strict=True))

    first, last = approaches(start), approaches(end)

    def steps(spot: Spot) -> Iterator[tuple[Spot, float]]:
        if spot == origin:
            yield from first.items()
        if spot in last:
            yield goal, last[spot]
        yield from ((to, km) for to, km, road in leading_from.get(spot, ()) if road not in blocked)

    reach = search([origin], steps, goal)
    return shapely.LineString([*reach.path_to(goal), goal]) if goal in reach.cost else None
