"""What lies in each cell and along each side, before a design puts it in its own terms."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import shapely
from scipy.ndimage import map_coordinates

from histwar.geo.projection import Coords, shape_to_km, to_degrees
from histwar.geo.theatre import layer
from histwar.staging.control import cells_crossed
from tools.data.boards.layout import Cells, Fields, ground_km
from tools.data.theatre import sources

Pair = tuple[str, str]


def _layer_km(name: str) -> list[tuple[Fields, shapely.Geometry]]:
    return [(row, shape_to_km(row["geometry"])) for row in layer(name).to_dict("records")]


def _merged(name: str) -> shapely.Geometry:
    shape = shapely.union_all([shape.buffer(0) for _, shape in _layer_km(name)])
    shapely.prepare(shape)
    return shape


def _sample_points(shape: shapely.Geometry) -> Coords:
    west, south, east, north = shape.bounds
    xs, ys = np.meshgrid(np.linspace(west, east, 14), np.linspace(south, north, 14))
    inside = shapely.contains_xy(shape, xs, ys)
    return np.column_stack([xs[inside], ys[inside]])


class Survey:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._ids = list(cells)
        self._tree = shapely.STRtree(list(cells.values()))
        self._elevation = sources.elevation()
        self._forest = _merged("forests")
        self._marsh = _merged("marshes")
        self._countries = {name: ground_km(name) for name in layer("countries")["name"]}
        self._rivers = sorted(_layer_km("rivers"), key=lambda river: -river[0]["size"])
        self._towns = self._names_by_cell("towns")
        self._forts = self._names_by_cell("forts")
        self._rail_cells: dict[str, int] = defaultdict(int)
        self._rail_sides: dict[frozenset[str], int] = defaultdict(int)
        for railway, line in _layer_km("railways"):
            self._lay_track(line, railway["tracks"])

    def cell_at(self, point: shapely.Geometry) -> str | None:
        # A little slack, for ports that lie just off a generalised coast.
        found = self._tree.query_nearest(point, max_distance=2)
        return self._ids[found[0]] if len(found) else None

    def _names_by_cell(self, name: str) -> dict[str | None, list[str]]:
        names = defaultdict(list)
        for row, point in _layer_km(name):
            names[self.cell_at(point)].append(row["name"])
        return names

    def _lay_track(self, line: shapely.Geometry, tracks: int) -> None:
        crossed = [self._ids[cell] for cell in cells_crossed(self._tree, line)]
        for cell in crossed:
            self._rail_cells[cell] = max(self._rail_cells[cell], tracks)
        for pair in map(frozenset, pairwise(crossed)):
            self._rail_sides[pair] = max(self._rail_sides[pair], tracks)

    def _metres(self, points: Coords) -> Coords:
        lons, lats = to_degrees(points).T
        west, _, _, north = sources.WIDE_BOUNDS
        grid_points = [(north - lats) * 12 - 0.5, (lons - west) * 12 - 0.5]
        return map_coordinates(self._elevation, grid_points, order=1, mode="nearest")

    def cell(self, cell: str) -> Fields:
        shape = self._cells[cell]
        points = _sample_points(shape)
        metres = self._metres(points)
        land = {
            name: (country & shape).area
            for name, country in self._countries.items()
            if country.intersects(shape)
        }
        return {
            "country": max(land, key=lambda name: land[name]) if land else "sea",
            "towns": self._towns[cell],
            "forts": self._forts[cell],
            "tracks": self._rail_cells[cell],
            "metres": float(metres.mean()),
            "relief": float(np.ptp(metres)),
            "forest": float(shapely.contains_xy(self._forest, *points.T).mean()),
            "marsh": float(shapely.contains_xy(self._marsh, *points.T).mean()),
        }

    def borders(self) -> dict[Pair, shapely.Geometry]:
        shapes = list(self._cells.values())
        borders = {}
        for first, second in zip(*self._tree.query(shapes, "intersects"), strict=True):
            if first >= second:
                continue
            border = shapes[first] & shapes[second]
            if border.length > 1e-6:
                borders[self._ids[first], self._ids[second]] = border
        return dict(sorted(borders.items()))

    def _river_between(self, pair: Pair, border: shapely.Geometry, along: bool) -> Fields:
        """A march from centre to centre that ends on the far bank gives unbroken river lines."""
        march = shapely.LineString([self._cells[cell].centroid for cell in pair])
        for river, course in self._rivers:
            crossed = (
                course.intersects(march) and shapely.get_num_geometries(course & march) % 2 == 1
            )
            if along:
                beside = (border & course.buffer(6)).length if course.distance(border) < 6 else 0
                crossed = beside > (0.15 if crossed else 0.6) * border.length
            if crossed:
                return river
        return {"name": "", "size": 0}

    def side(self, pair: Pair, border: shapely.Geometry, rivers_are_borders: bool) -> Fields:
        river = self._river_between(pair, border, rivers_are_borders)
        points = shapely.get_coordinates(border.segmentize(1))
        lon, lat = to_degrees(points.mean(axis=0))
        return {
            "cells": set(pair),
            "river": river["name"],
            "river_size": river["size"],
            "tracks": self._rail_sides[frozenset(pair)],
            "forest": float(shapely.contains_xy(self._forest, *points.T).mean()),
            "marsh": float(shapely.contains_xy(self._marsh, *points.T).mean()),
            "metres": float(self._metres(points).mean()),
            "on_land": any(land.intersects(border) for land in self._countries.values()),
            "lon": lon,
            "lat": lat,
        }
