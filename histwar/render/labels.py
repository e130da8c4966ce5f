"""The names of towns, rivers and regions. Lesser ones appear with zoom, where there is room."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
import shapely

from histwar.geo.projection import LonLat
from histwar.geo.theatre import layer
from histwar.render import palette, svg, symbols
from histwar.render.frame import Frame
from histwar.render.placement import Box, FreeSpace, beside

# By rank: the zoom at which a town appears, its type size and the radius of its dot.
TOWNS = {1: (0, 14, 3.6), 2: (6.75, 12.5, 3), 3: (7.75, 12, 2.6), 4: (8.75, 11.5, 2.3)}
RIVER_FROM_ZOOM = {4: 0, 3: 0, 2: 6.75, 1: 8}
ITALIC = f'font-family="{svg.SERIF}" font-style="italic"'


@cache
def _towns(rank: int) -> tuple[list[str], list[LonLat]]:
    towns = layer("towns")
    towns = towns[towns["rank"] == rank]
    return list(towns["name"]), [point.coords[0] for point in towns.geometry]


def town_labels(frame: Frame, space: FreeSpace, rank: int, reach: float = 0) -> Iterator[str]:
    """With a `reach`, a town whose dot is covered is still named, up to that far from it."""
    from_zoom, size, radius = TOWNS[rank]
    if frame.zoom < from_zoom:
        return
    names, places = _towns(rank)
    for name, (x, y) in zip(names, frame.pixels(places).tolist(), strict=True):
        dot = Box(x, y, 2 * radius, 2 * radius)
        if not frame.shows(x, y):
            continue
        uncovered = space.is_free(dot)
        if uncovered or reach:
            width, height = svg.text_width(name, size, rank == 1) + 3, size + 1
            gaps = [radius + 1, *(reach * share for share in (0.3, 0.55, 0.8, 1) if reach)]
            spots = (spot for gap in gaps for spot in beside(x, y, width, height, gap))
            if box := space.first_free(spots, width, height):
                space.take(dot)
                mark = symbols.town(x, y, radius) if uncovered else ""
                yield mark + svg.text(name, box.x, box.y, size, bold=rank == 1)


@lru_cache(maxsize=12)
def _river_spots(frame: Frame) -> list[tuple[str, list[tuple[float, float, float]]]]:
    """For each 450 pixels of each river, spots and angles for its name, straightest first."""
    found = []
    for river in layer("rivers").itertuples():
        if frame.zoom < RIVER_FROM_ZOOM[river.size]:
            continue
        course = shapely.transform(river.geometry, frame.pixels)
        for along in np.array_split(
            np.arange(35, course.length - 35, 18), course.length // 450 + 1
        ):
            # The ends of each reach are left clear, so that a name is not repeated side by side.
            trim = len(along) // 5
            inner = along[trim : len(along) - trim]
            start, middle, end = (
                shapely.get_coordinates(course.interpolate(inner + step)) for step in (-28, 0, 28)
            )
            spots = []
            for index in np.argsort(np.linalg.norm(start + end - 2 * middle, axis=1))[:10]:
                dx, dy = (end - start)[index]
                angle = math.atan2(dy * math.copysign(1, dx), abs(dx))
                x, y = middle[index] + (9 * math.sin(angle), -9 * math.cos(angle))
                if frame.shows(x, y):
                    spots.append((float(x), float(y), angle))
            found.append((river.name, spots))
    return found


def river_labels(frame: Frame, space: FreeSpace) -> Iterator[str]:
    size = 12.5
    for name, spots in _river_spots(frame):
        length = svg.text_width(name, size)
        for x, y, angle in spots:
            cos = abs(math.cos(angle))
            sin = abs(math.sin(angle))
            if space.first_free([(x, y)], length * cos + size * sin, length * sin + size * cos):
                turned = f'{ITALIC} transform="rotate({math.degrees(angle):.0f} {x:.1f} {y:.1f})"'
                yield svg.text(name, x, y, size, palette.WATER_TEXT, extra=turned)
                break


def region_labels(frame: Frame, space: FreeSpace) -> Iterator[str]:
    for region in layer("regions").itertuples():
        minor = region.kind == "region"
        if (minor and frame.zoom < 7.25) or (not minor and frame.zoom > 8.75):
            continue
        x, y = frame.pixels(region.geometry.coords[0])
        size = 13 if minor else 15
        name = region.name.upper() if minor else region.name
        width = svg.text_width(name, size) * 1.3
        nearby = [(x + dx, y + dy) for dy in (0, -16, 16, -32, 32) for dx in (0, -30, 30)]
        box = space.first_free(nearby, width, size) if frame.shows(x, y) else None
        if box:
            colour = {"sea": palette.WATER_TEXT, "country": palette.FRONTIER}.get(
                region.kind, palette.FAINT_INK
            )
            style = f'font-family="{svg.SERIF}"' if region.kind == "country" else ITALIC
            yield svg.text(name, box.x, box.y, size, colour, halo=None, width=width, extra=style)
