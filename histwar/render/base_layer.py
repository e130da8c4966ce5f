"""The atlas plate under everything else: land, relief, water, railways, frontiers and forts."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

import shapely

from histwar.geo.projection import BOUNDS, shape_to_degrees, to_km
from histwar.geo.theatre import country_shape, layer
from histwar.render import labels, palette, svg, symbols
from histwar.render.drawing import Drawing, Sprite
from histwar.render.frame import Frame


@cache
def _frontiers() -> shapely.Geometry:
    outlines = layer("countries").geometry.boundary
    shared = [first & second for first, second in combinations(outlines, 2)]
    lines = [part for part in shapely.get_parts(shared) if part.length]
    return shapely.line_merge(shapely.MultiLineString(lines))


def _draw_forts(frame: Frame, drawing: Drawing) -> None:
    """A ring of forts is drawn to scale with its works evenly spaced, not where each stood."""
    rings = []
    for fort in layer("forts").itertuples():
        x, y = frame.pixels(fort.geometry.coords[0]).tolist()
        radius = fort.radius_km * frame.pixels_per_km
        if radius:
            centre = shapely.Point(to_km(fort.geometry.coords[0]))
            rings.append(shape_to_degrees(centre.buffer(fort.radius_km).exterior))
            count = min(fort.works, int(radius * 0.9))
            work = symbols.fort(0, 0, min(1.2 + radius / 10, 4.5), fort.kind != "old ring")
            for step in range(count):
                spot = rings[-1].interpolate(step / count, normalized=True).coords[0]
                drawing.marks.append(Sprite(work, tuple(frame.pixels(spot).tolist())))
        elif frame.zoom >= 7.5:
            drawing.marks.append(Sprite(symbols.fort(0, 0, 5), (x, y)))
    drawing.shapes.append(svg.stroke(frame.path(rings), palette.FRONTIER, 1, opacity=0.5))


def _plate(frame: Frame) -> Iterator[str]:
    weight = min(max(0.75 + 0.3 * (frame.zoom - 7), 0.6), 1.7)
    sheet = frame.path([shapely.box(*BOUNDS)])
    yield svg.fill(sheet, palette.SEA)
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
    yield svg.stroke(sheet, palette.INK, 1.5)


@lru_cache(maxsize=12)
def base_drawing(frame: Frame) -> Drawing:
    """It is kept, and must not be changed."""
    drawing = Drawing(shapes=list(_plate(frame)))
    _draw_forts(frame, drawing)
    drawing.labels += labels.town_labels(frame)
    drawing.labels += labels.river_labels(frame)
    drawing.labels += labels.region_labels(frame)
    return drawing
