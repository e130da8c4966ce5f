"""The atlas plate under everything else: land, relief, water, railways, frontiers and forts."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

import shapely

from histwar.geo.projection import BOUNDS
from histwar.geo.theatre import country_shape, layer
from histwar.render import palette, svg, symbols
from histwar.render.frame import Frame


@cache
def _frontiers() -> shapely.Geometry:
    outlines = layer("countries").geometry.boundary
    shared = [first & second for first, second in combinations(outlines, 2)]
    lines = [part for part in shapely.get_parts(shared) if part.length]
    return shapely.line_merge(shapely.MultiLineString(lines))


def _forts(frame: Frame) -> Iterator[str]:
    """A ring of forts is drawn to scale with its works evenly spaced, not where each stood."""
    for fort in layer("forts").itertuples():
        x, y = frame.pixels(fort.geometry.coords[0])
        radius = fort.radius_km * frame.pixels_per_km
        modern = fort.kind != "old ring"
        if radius:
            count = min(fort.works, int(radius * 0.9))
            yield (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="none" '
                f'stroke="{palette.FRONTIER}" stroke-opacity=".5"/>'
            )
            for angle in (math.tau * step / count for step in range(count)):
                spot = x + radius * math.sin(angle), y - radius * math.cos(angle)
                yield symbols.fort(*spot, min(1.2 + radius / 10, 4.5), modern)
        elif frame.zoom >= 7.5:
            yield symbols.fort(x, y, 5)


def _plate(frame: Frame) -> Iterator[str]:
    weight = min(max(0.75 + 0.3 * (frame.zoom - 7), 0.6), 1.7)
    sheet = frame.path([shapely.box(*BOUNDS)])
    yield svg.PATTERNS + svg.fill(sheet, palette.SEA)
    yield symbols.land(frame.path([country_shape(*layer("countries")["name"])]))
    for band, colour in zip(layer("relief").geometry, palette.RELIEF, strict=True):
        yield svg.fill(frame.path([band]), colour)
    yield symbols.forest(frame.path(layer("forests").geometry))
    yield symbols.marsh(frame.path(layer("marshes").geometry))
    yield svg.fill(frame.path([country_shape("Netherlands", "Switzerland")]), palette.NEUTRAL, 0.75)
    for tracks, lines in layer("railways").groupby("tracks"):
        yield symbols.railway(frame.path(lines.geometry), tracks, weight * 0.9)
    for size, rivers in layer("rivers").groupby("size"):
        yield svg.stroke(frame.path(rivers.geometry), palette.WATER, weight * (0.65 + 0.55 * size))
    yield symbols.frontier(frame.path([_frontiers()]))
    yield from _forts(frame)
    yield svg.stroke(sheet, palette.INK, 1.5)


@lru_cache(maxsize=12)
def base_image(frame: Frame) -> str:
    return frame.image("".join(_plate(frame)))
