"""Offensive à outrance: `column.row`, with even columns half a hex further south."""

import numpy as np
import shapely

from histwar.geo.projection import BOUNDS, shape_to_km
from tools.data.boards.lattice import COLUMN_STEP
from tools.data.boards.layout import MAINLAND, Fields, Layout, ground_km, warped_hexes

# The rulebook names columns 01 to 65 and rows 09 to 71. The margin brings in the Rhine.
COLUMNS = range(1, 73)
ROWS = range(7, 75)
ELEVATIONS = ((900, "steep mountain"), (700, "mountain"), (330, "highland"), (140, "upland"))
# Large rivers count as great or grand only in their lower course.
LOWER_COURSE = {
    "Meuse": lambda lon, lat: lat > 49.85,
    "Moselle": lambda lon, lat: lat > 49.3,
    "Seine": lambda lon, lat: lon < 2.95,
}


def terrain(cell: str, found: Fields) -> Fields:
    elevation = next((name for low, name in ELEVATIONS if found["metres"] >= low), "lowland")
    if elevation == "highland" and found["metres"] > 420 and found["relief"] > 130:
        elevation = "foothills"
    if elevation in ("foothills", "mountain", "steep mountain"):
        kind = elevation
    elif found["marsh"] > 0.4 and found["metres"] > 400:
        kind = "moor"
    else:
        kind = "wooded" if found["forest"] > 0.5 else "clear"
    return {"terrain": kind, "elevation": elevation}


def side_terrain(found: Fields) -> Fields:
    size = found["river_size"]
    river = found["river"]
    if river in LOWER_COURSE and not LOWER_COURSE[river](found["lon"], found["lat"]):
        size = 2
    if river == "Scheldt" and found["lon"] > 4.1:
        size = 4
    if not found["on_land"]:
        kind = "sea"
    elif found["marsh"] > 0.5:
        kind = "wetlands"
    else:
        kind = "forest" if found["forest"] == 1 else ""
    classes_by_size = ("", "minor", "major", "great", "grand")
    return {"river_class": classes_by_size[size], "terrain": kind}


def layout() -> Layout:
    centres = {
        f"{column:02}.{row:02}": np.array(
            [column * COLUMN_STEP, -row - (0.5 if column % 2 == 0 else 0.0)]
        )
        for column in COLUMNS
        for row in ROWS
    }
    land = ground_km(*MAINLAND)
    theatre = shape_to_km(shapely.box(*BOUNDS).segmentize(0.1))
    cells, fit = warped_hexes(
        "outrance", centres, lambda shape: land.intersects(shape) and theatre.contains(shape)
    )
    return Layout(cells, terrain, side_terrain, fit=fit)
