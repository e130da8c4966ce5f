"""Arrows for marches and plans. A march is solid, and a plan is hollow."""

import math

import numpy as np
import shapely

from histwar.render import palette, svg
from histwar.render.frame import to_world
from histwar.staging.snapshot import Arrow

ROUNDINGS = 3
_WIDTH = {"march": 6, "plan": 10}


def curve(arrow: Arrow) -> shapely.LineString:
    """With its corners cut off, by Chaikin's method."""
    points = np.array(arrow.places, dtype=float)
    for _ in range(ROUNDINGS):
        starts, ends = points[:-1], points[1:]
        cuts = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2)[1:-1], points[-1]])
    return shapely.LineString(points)


def heading(arrow: Arrow) -> float:
    """Of its last leg, in degrees clockwise from east."""
    east, south = np.diff(to_world(arrow.places[-2:], 0), axis=0)[0]
    return math.degrees(math.atan2(south, east))


def head_offset(arrow: Arrow) -> tuple[float, float]:
    """From its end, in pixels."""
    turn = math.radians(heading(arrow))
    return -arrow.clearance * math.cos(turn), -arrow.clearance * math.sin(turn)


def shaft(path: str, side: str | None, kind: str) -> str:
    colour = palette.ARROW[side or "neither"]
    width = _WIDTH[kind]
    if kind == "plan":
        inside = palette.PLAN[side or "neither"]
        return svg.stroke(path, colour, width) + svg.stroke(path, inside, width - 4)
    return svg.stroke(path, "#fff", width + 2, opacity=0.7) + svg.stroke(path, colour, width)


def head(x: float, y: float, turn: float, side: str | None, kind: str) -> str:
    colour = palette.ARROW[side or "neither"]
    paint, outline = (
        (palette.PLAN[side or "neither"], colour) if kind == "plan" else (colour, "#fff")
    )
    half = _WIDTH[kind] + 2
    return (
        f'<path d="M-2 {-half}L{half + 5} 0L-2 {half}z" fill="{paint}" stroke="{outline}" '
        f'stroke-width="{2 if kind == "plan" else 1}" '
        f'transform="translate({x:.1f} {y:.1f}) rotate({turn:.0f})"/>'
    )


def sample(side: str | None, kind: str) -> str:
    """For a key."""
    drawing = shaft("M1 12H24", side, kind) + head(24, 12, 0, side, kind)
    return svg.group(drawing, "scale(.66)")
