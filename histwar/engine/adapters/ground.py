"""A board as a commander sees it: where its cells lie, and how far apart. It needs no geography."""

import json
from array import array
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import cos, dist, radians
from pathlib import Path

from histwar.engine.graph import Graph
from histwar.engine.paths import search

# Kilometres east and north of the middle of the theatre.
Point = tuple[float, float]

_KM_A_DEGREE = 111.2
# With more cells than this, a way round an obstacle is hardly longer than the straight line.
_FINE_BOARD = 1000
_TILE_KM = 30
# Troops would go this many times as far to keep off the enemy's ground.
_DETOUR = 4


def point_at(lon: float, lat: float) -> Point:
    return (lon - 4.5) * cos(radians(lat)) * _KM_A_DEGREE, (lat - 49.5) * _KM_A_DEGREE


def lon_lat_at(point: Point) -> tuple[float, float]:
    lat = 49.5 + point[1] / _KM_A_DEGREE
    return 4.5 + point[0] / (cos(radians(lat)) * _KM_A_DEGREE), lat


PARIS = point_at(2.35, 48.85)


def _middle(rings: Sequence[Sequence[Sequence[float]]]) -> Point:
    """The centroid of some outlines."""
    area = lon = lat = 0.0
    for ring in rings:
        for (x, y), (next_x, next_y) in pairwise(ring):
            cross = x * next_y - next_x * y
            area = area + cross
            lon = lon + (x + next_x) * cross
            lat = lat + (y + next_y) * cross
    return point_at(lon / (3 * area), lat / (3 * area))


def _middles(folder: Path) -> Iterator[tuple[str, Point]]:
    for feature in json.loads((folder / "cells.geojson").read_text(encoding="utf-8"))["features"]:
        shape = feature["geometry"]
        parts = [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
        yield feature["properties"]["id"], _middle([part[0] for part in parts])


def _tile(point: Point) -> tuple[int, int]:
    return int(point[0] // _TILE_KM), int(point[1] // _TILE_KM)


class Ground:
    def __init__(self, graph: Graph, folder: Path) -> None:
        middles = dict(_middles(folder))
        self.points = [middles[cell] for cell in graph.ids]
        self.neighbours = [tuple(sides) for sides in graph.sides]
        gaps = [
            dist(self.points[a], self.points[b]) for a, ns in enumerate(graph.sides) for b in ns
        ]
        self.cell_km = sum(gaps) / len(gaps)
        self._tiles: dict[tuple[int, int], list[int]] = {}
        for cell, point in enumerate(self.points):
            self._tiles.setdefault(_tile(point), []).append(cell)
        self.km_from = lru_cache(maxsize=1024)(self._km_from)
        self._km_round = lru_cache(maxsize=64)(self._km_keeping_to)
        self.within = cache(self._within)
        self.nearest = lru_cache(maxsize=4096)(self._nearest)
        self._near_tile = cache(self._cells_near_tile)

    def _km_from(self, start: int) -> Sequence[float]:
        """By the way that troops would go, to each cell."""
        points = self.points
        here = self.points[start]
        if len(points) > _FINE_BOARD:
            return array("f", [dist(here, point) for point in points])
        ways = search(
            [start], lambda a: [(b, dist(points[a], points[b])) for b in self.neighbours[a]]
        ).cost
        # The straight line tells apart cells that are the same number of steps away.
        return [
            (ways.get(cell, 3 * dist(here, point)) + dist(here, point)) / 2
            for cell, point in enumerate(points)
        ]

    def km_through(self, start: int, own: Container[int]) -> Sequence[float]:
        """As `km_from`, for troops that keep to their own side's ground where they can."""
        points = self.points
        if len(points) > _FINE_BOARD:
            return self.km_from(start)

        return self._km_round(start, frozenset([c for c in range(len(points)) if c in own]))

    def _km_keeping_to(self, start: int, own: frozenset[int]) -> Sequence[float]:
        points = self.points

        def steps(cell: int) -> list[tuple[int, float]]:
            return [
                (other, dist(points[cell], points[other]) * (1 if other in own else _DETOUR))
                for other in self.neighbours[cell]
            ]

        ways = search([start], steps).cost
        return [ways.get(cell, km * _DETOUR) for cell, km in enumerate(self.km_from(start))]

    def _cells_near_tile(self, column: int, row: int, tiles: int) -> list[int]:
        steps = range(-tiles, tiles + 1)
        return [c for x in steps for y in steps for c in self._tiles.get((column + x, row + y), ())]

    def _around(self, point: Point, km: float) -> list[int]:
        return self._near_tile(*_tile(point), int(km // _TILE_KM) + 1)

    def _within(self, cell: int, km: float) -> tuple[int, ...]:
        """It includes the cell and its neighbours, however large they are."""
        points = self.points
        here = self.points[cell]
        near = [other for other in self._around(here, km) if dist(here, points[other]) <= km]
        return tuple(sorted({*near, *self.neighbours[cell]}))

    def _nearest(self, point: Point) -> int:
        points = self.points
        cells = self._around(point, 1.5 * self.cell_km) or range(len(points))
        distances = [dist(point, points[cell]) for cell in cells]
        return cells[distances.index(min(distances))]

    def middle_of(self, cells: Sequence[int]) -> Point:
        xs, ys = zip(*(self.points[cell] for cell in cells), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)


ground_of = cache(Ground)
