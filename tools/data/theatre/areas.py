"""Countries, relief, forests and marshes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely
from contourpy import contour_generator
from scipy.ndimage import gaussian_filter, zoom

from histwar.geo.places import locate
from histwar.geo.projection import BOUNDS
from histwar.resources import read_rows, split_list
from tools.data.output import DECIMALS, Row
from tools.data.theatre import sources
from tools.data.theatre.gazetteer import INPUTS

GRID = 10.0**-DECIMALS
RELIEF_METRES = (100, 200, 350, 500, 800)
ALSACE_LORRAINE = ("Moselle", "Bas-Rhin", "Haute-Rhin")
COUNTRIES = (
    "France",
    "Germany",
    "Belgium",
    "Luxembourg",
    "Netherlands",
    "Switzerland",
    "United Kingdom",
)


def polygons_of(shape: shapely.Geometry, smallest: float = 0) -> shapely.MultiPolygon:
    parts = shapely.get_parts(shape)
    return shapely.MultiPolygon([part for part in parts if part.area > smallest])


def outlines(layer: str) -> dict[str, shapely.Polygon]:
    return {
        row["name"]: shapely.Polygon([locate(place) for place in split_list(row["places"])])
        for row in read_rows(INPUTS / "outlines.csv")
        if row["layer"] == layer
    }


def countries(natural_earth: Path) -> Iterator[Row]:
    today = sources.natural_earth(natural_earth, "admin_0_countries").set_index("ADMIN").geometry
    shapes = {
        name: shapely.intersection(today[name], shapely.box(*BOUNDS), grid_size=GRID)
        for name in COUNTRIES
    }
    provinces = sources.natural_earth(natural_earth, "admin_1_states_provinces_lakes")
    annexed = provinces[provinces["name"].isin(ALSACE_LORRAINE)].union_all()
    # The two layers differ by slivers along the Rhine, which must not stay French.
    annexed = annexed.union(annexed.buffer(0.02) & shapes["Germany"].buffer(0.02))
    for loser, ground in (("France", annexed), ("Belgium", outlines("frontier")["Eupen-Malmedy"])):
        lost = polygons_of(shapely.intersection(shapes[loser], ground, grid_size=GRID))
        shapes[loser] = shapely.difference(shapes[loser], lost, grid_size=GRID)
        shapes["Germany"] = shapely.union(shapes["Germany"], lost, grid_size=GRID)
    for name, shape in shapes.items():
        redrawn = name in ("France", "Germany", "Belgium")
        yield {
            "name": name,
            "provenance": "reconstructed" if redrawn else "sourced",
            "geometry": polygons_of(shape, smallest=1e-4),
        }


def _above(grid: sources.Grid, level: float, land: shapely.Geometry) -> shapely.MultiPolygon:
    west, south, east, north = sources.WIDE_BOUNDS
    height, width = grid.shape
    lons = west + (np.arange(width) + 0.5) * (east - west) / width
    lats = north - (np.arange(height) + 0.5) * (north - south) / height
    filled = contour_generator(lons, lats, grid, fill_type="OuterOffset").filled(level, 1e9)
    polygons = []
    for points, offsets in zip(*filled, strict=True):
        shell, *holes = np.split(np.asarray(points), np.asarray(offsets)[1:-1])
        polygons.append(shapely.make_valid(shapely.Polygon(shell, holes).simplify(0.002)))
    return polygons_of(shapely.intersection(shapely.union_all(polygons), land, GRID), 8e-4)


def _finer(grid: sources.Grid) -> sources.Grid:
    return zoom(grid, 6, order=3, grid_mode=True, mode="nearest")


def relief(land: shapely.Geometry) -> Iterator[Row]:
    grid = gaussian_filter(_finer(sources.elevation()), 2)
    for metres in RELIEF_METRES:
        yield {"above_m": metres, "provenance": "sourced", "geometry": _above(grid, metres, land)}


def forests(land: shapely.Geometry) -> Iterator[Row]:
    grid = gaussian_filter(_finer(sources.forest_cover()), 2.2)
    for forest in _above(grid, 0.48, land).geoms:
        yield {"provenance": "sourced", "geometry": forest}


def marshes() -> Iterator[Row]:
    for name, outline in outlines("marsh").items():
        rounded = outline.buffer(-0.008).buffer(0.012, quad_segs=3)
        yield {"name": name, "provenance": "reconstructed", "geometry": rounded}
