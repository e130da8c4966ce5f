"""A board's cells, terrain, river sides and printed numbers."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
import shapely

from histwar.designs import find_design
from histwar.geo.board import shared_board
from histwar.geo.projection import Coords
from histwar.render import palette, svg
from histwar.render.drawing import CELL, Drawing, Label
from histwar.render.frame import Frame
from histwar.staging.control import cell_middles, cells_km
from histwar.staging.redrawn import ground_of
from histwar.staging.snapshot import Redrawn

# Numbers are left off cells narrower than this, where they would be a grey haze.
NUMBERED_FROM_PIXELS = 42
WIDE_RIVERS = ("major", "great", "grand")


def terrain_tint(path: str, colour: str) -> str:
    return svg.fill(path, colour, 0.2)


def river_side(path: str, wide: bool = False) -> str:
    return svg.stroke(path, palette.WATER_TEXT, 5.5 if wide else 2.4, opacity=0.6)


def marked_side(path: str, colour: str) -> str:
    return svg.stroke(path, colour, 3, "1 5", 0.85)


@cache
def cell_km(design: str) -> float:
    return float(np.sqrt(np.median(shapely.area(cells_km(design).geometries))))


@cache
def stack_km(design: str) -> float:
    """The room for a cell's pieces. Where cells differ in size, the small ones decide."""
    middles = shapely.points(cell_middles(design))
    _, gaps = shapely.STRtree(middles).query_nearest(middles, return_distance=True, exclusive=True)
    return min(cell_km(design), float(np.percentile(gaps, 30)))


@cache
def _number_spots(design: str) -> Coords:
    """Near the top of each cell, where printed maps put the number."""
    cells = shared_board(design).cells.geometry.to_numpy()
    middles = shapely.get_coordinates(shapely.point_on_surface(cells))
    raised = middles + np.outer(shapely.bounds(cells)[:, 3] - middles[:, 1], [0, 0.6])
    return np.where(shapely.contains_xy(cells, raised)[:, None], raised, middles)


def _cell_numbers(frame: Frame, design: str) -> Iterator[Label]:
    """Each cell's printed id, which slips down its cell to find room."""
    across = cell_km(design) * frame.pixels_per_km
    if across < NUMBERED_FROM_PIXELS:
        return
    # Where cells are small and many, their numbers must not shout over the towns.
    bold = cell_km(design) > 15
    size = round(min(max(across / 6, 9), 15 if bold else 11))
    lower = [(0, across * share) for share in (0, 0.2, 0.4, 0.6)]
    spots = frame.pixels(_number_spots(design)).tolist()
    for cell, (x, y) in zip(shared_board(design).cells.index, spots, strict=True):
        if frame.shows(x, y):
            text = svg.text(cell, 0, 0, size, palette.GRID, halo=None, bold=bold)
            yield Label(text, (x, y), (svg.text_width(cell, size, bold), size), lower, CELL)


def _grid(frame: Frame, design: str, redrawn: Redrawn) -> Iterator[str]:
    cells, sides = ground_of(design, redrawn)
    across = cell_km(design) * frame.pixels_per_km
    for terrain, colour in find_design(design).terrain_colours.items():
        if colour:
            yield terrain_tint(frame.path(cells.geometry[cells["terrain"] == terrain]), colour)
    width = min(max(across / 36, 0.5), 2.2)
    yield svg.stroke(frame.path(cells.geometry), palette.GRID, width, opacity=0.6)
    if across >= 18:
        classes = sides["river_class"]
        lines = sides.geometry
        wide = classes.isin(WIDE_RIVERS) & (across >= NUMBERED_FROM_PIXELS)
        yield river_side(frame.path(lines[(classes != "") & ~wide]))
        yield river_side(frame.path(lines[wide]), wide=True)
        for terrain, colour in find_design(design).side_colours.items():
            yield marked_side(frame.path(lines[sides["terrain"] == terrain]), colour)


@lru_cache(maxsize=12)
def board_drawing(frame: Frame, design: str | None, redrawn: Redrawn) -> Drawing:
    """It is kept, and must not be changed."""
    if design is None:
        return Drawing()
    return Drawing(list(_grid(frame, design, redrawn)), labels=list(_cell_numbers(frame, design)))
