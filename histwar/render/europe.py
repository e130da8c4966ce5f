"""A small map of Europe, with Germany's two fronts."""

import json
from functools import cache

import shapely

from histwar.render import palette, svg, symbols
from histwar.render.frame import Frame
from histwar.resources import DATA

EUROPE = DATA / "theatre" / "europe.geojson"
# West, south, east and north.
WINDOW = (-8, 40, 36, 61)
WIDTH, HEIGHT = 250, 150
NAME = "Europe"
_FRAME = Frame.around((13.6, 51.0), 3.35, (WIDTH, HEIGHT))
_FRONTS = (
    [(6.0, 50.8), (5.9, 49.4), (7.1, 48.5), (7.0, 47.5)],
    [
        (21.1, 55.9),
        (22.8, 55.0),
        (22.8, 53.8),
        (18.7, 53.0),
        (17.7, 52.2),
        (19.2, 50.1),
        (24, 50.5),
        (26.2, 49.6),
    ],
)
_TANNENBERG = (20.1, 53.5)
_NAMES = {
    "GERMANY": (12.0, 52.0),
    "FRANCE": (1.4, 47.0),
    "BRITAIN": (0.2, 52.9),
    "RUSSIA": (26.6, 52.4),
    "AUSTRIA-HUNGARY": (18.6, 47.3),
}


@cache
def inset() -> str:
    frame = _FRAME
    features = json.loads(EUROPE.read_text(encoding="utf-8"))["features"]
    land, *empires = (shapely.geometry.shape(each["geometry"]) for each in features)
    edge = f"M0 0h{WIDTH}v{HEIGHT}h-{WIDTH}z"
    x, y = frame.pixels(_TANNENBERG).tolist()
    names = {name: frame.pixels(place) for name, place in _NAMES.items()}
    parts = [
        svg.fill(edge, palette.SEA),
        symbols.land(frame.path([land])),
        svg.fill(frame.path(empires), palette.TINT["german"][0], 0.3),
        svg.stroke(frame.path(empires), palette.FRONTIER, 0.7),
        symbols.front(frame.path(map(shapely.LineString, _FRONTS)), "manned"),
        *(svg.text(name, x, y, 10, halo="#fff") for name, (x, y) in names.items()),
        svg.group(symbols.battle(0, 0, True), f"translate({x:.0f} {y:.0f}) scale(.6)"),
        svg.text("Tannenberg", x - 38, y - 12, 11, palette.FRONT, bold=True, halo="#fff"),
        svg.text("26–30 Aug.", x - 38, y - 23, 10, palette.FRONT, halo="#fff"),
        svg.text("Two fronts, as the war began", 82, HEIGHT - 10, 11, bold=True, halo="#fff"),
        svg.stroke(edge, palette.INK, 2),
    ]
    return svg.viewport("".join(parts), 0, WIDTH, HEIGHT)
