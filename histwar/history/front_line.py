"""Turns the dated place lists of fronts.csv into one line per day, in kilometres."""

from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.ops import substring

from histwar.geo.places import locate
from histwar.geo.projection import Coords, shape_to_km, to_km
from histwar.geo.theatre import country_shape
from histwar.history.days import Timeline, timelines
from histwar.resources import split_list

# How far the line passes from a town that is marked as held by one side.
CLEARANCE_KM = 2.5
FOLLOW_FRONTIER = "~"


class Stretch(NamedTuple):
    """Runs from north to south, with the Germans on its left."""

    state: str
    points: Coords


@cache
def _frontier() -> shapely.LineString:
    """Germany's western frontier, with Luxembourg inside it, from the north."""
    outline = shape_to_km(country_shape("Germany", "Luxembourg"))
    ring = max(shapely.get_parts(outline), key=lambda part: part.area).exterior
    points = shapely.get_coordinates(ring if ring.is_ccw else ring.reverse())[:-1]
    return shapely.LineString(np.roll(points, -points[:, 0].argmax(), axis=0))


def _along_frontier(start: Coords, end: Coords) -> Coords:
    ends = shapely.line_locate_point(_frontier(), shapely.points([start, end]))
    return shapely.get_coordinates(substring(_frontier(), *ends))


def _points_and_leans(places: str) -> tuple[Coords, Coords]:
    """`+Town` is held by the Germans, so the line leans to the right of it; `-Town` is not."""
    items = split_list(places)
    points: list[Coords] = []
    leans: list[int] = []
    for index, item in enumerate(items):
        if item == FOLLOW_FRONTIER:
            start, end = to_km([locate(items[index - 1]), locate(items[index + 1])])
            frontier = _along_frontier(start, end)
            points[-1:] = list(frontier)
            leans[-1:] = [0] * len(frontier)
        elif index == 0 or items[index - 1] != FOLLOW_FRONTIER:
            points.append(to_km(locate(item.lstrip("+-"))))
            leans.append({"+": 1, "-": -1}.get(item[0], 0))
    return np.array(points), np.array(leans, dtype=float)


def _evenly(points: Coords, count: int) -> Coords:
    shares = np.linspace(0, 1, count)
    line = shapely.LineString(points)
    return shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))


def _sector(timeline: Timeline, day: date) -> tuple[str, Coords, Coords] | None:
    """A day between lines two days apart is their mean. Otherwise a line stands until the next."""
    row = timeline.on(day)
    if row is None or not row["places"]:
        return None
    points, leans = _points_and_leans(row["places"])
    around = timeline.between(day)
    if around and around[2:] == (1, 2) and around[1]["places"] and row["state"] != "peace":
        later, later_leans = _points_and_leans(around[1]["places"])
        if min(len(points), len(later)) > 1:
            count = 3 * max(len(points), len(later))
            ends = _leaned(points, leans), _leaned(later, later_leans)
            points = (_evenly(ends[0], count) + _evenly(ends[1], count)) / 2
            leans = np.zeros(count)
    return row["state"], points, leans


def _leaned(points: Coords, leans: Coords) -> Coords:
    steps = np.diff(points, axis=0)
    steps /= np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-9)
    heading = np.vstack([steps[:1], steps]) + np.vstack([steps, steps[-1:]])
    heading /= np.maximum(np.linalg.norm(heading, axis=1, keepdims=True), 1e-9)
    to_the_right = np.column_stack([heading[:, 1], -heading[:, 0]])
    return points + CLEARANCE_KM * leans[:, None] * to_the_right


def stretches(day: date) -> list[Stretch]:
    """The sectors in the file's order, joined end to end. A join takes the weaker state."""
    found = (_sector(timeline, day) for timeline in timelines("fronts", "sector").values())
    states, points, leans = zip(*filter(None, found), strict=True)
    line = _leaned(np.vstack(points), np.concatenate(leans))
    weakest_first = ("open", "thin", "manned", "peace")
    segment_states: list[str] = []
    for index, (state, sector) in enumerate(zip(states, points, strict=True)):
        if index:
            segment_states.append(min(states[index - 1], state, key=weakest_first.index))
        segment_states += [state] * (len(sector) - 1)
    starts = [
        i for i, state in enumerate(segment_states) if not i or state != segment_states[i - 1]
    ]
    return [
        Stretch(segment_states[start], line[start : end + 1])
        for start, end in zip(starts, [*starts[1:], len(segment_states)], strict=True)
    ]
