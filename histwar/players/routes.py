"""Distances along a line of places."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

from histwar.engine.adapters.ground import Point

# An army that is this near to a route is on it, and does not go back to its start.
BESIDE_KM = 80


class Fix(NamedTuple):
    """Where a point is, from a route."""

    along_km: float
    aside_km: float


def towards(start: Point, end: Point, km: float) -> Point:
    """It goes past the end if that is nearer, and the other way if `km` is negative."""
    share = km / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Route:
    def __init__(self, points: Sequence[Point]) -> None:
        self.points = tuple(points)
        # How far along each point is.
        self.marks = [0.0, *accumulate(dist(*leg) for leg in pairwise(points))]
        self.length = self.marks[-1]

    def fix(self, point: Point) -> Fix:
        best = Fix(0, dist(point, self.points[0]))
        for mark, (start, end) in zip(self.marks, pairwise(self.points), strict=False):
            length = dist(start, end) or 1
            east = (point[0] - start[0]) * (end[0] - start[0])
            north = (point[1] - start[1]) * (end[1] - start[1])
            along = min(max((east + north) / length, 0), length)
            aside = dist(point, towards(start, end, along))
            if aside < best.aside_km:
                best = Fix(mark + along, aside)
        return best

    def at(self, km: float) -> Point:
        """It stops at either end."""
        for (mark, next_mark), leg in zip(pairwise(self.marks), pairwise(self.points), strict=True):
            if km <= next_mark:
                return towards(*leg, max(km - mark, 0))
        return self.points[-1]

    def straight_for(self, most_km: float, aside_km: float) -> float:
        """How far along it troops can make for a point, without cutting a corner by much."""
        km = min(most_km, self.length)
        for end in [km, *reversed([mark for mark in self.marks[1:] if mark < km])]:
            chord = Route([self.points[0], self.at(end)])
            corners = (p for p, mark in zip(self.points, self.marks, strict=True) if mark < end)
            if all([chord.fix(corner).aside_km <= aside_km for corner in corners]):
                return end
        return km

    def onward_from(self, point: Point) -> "Route":
        """What is left of it for an army at a point, beginning at that point."""
        along, aside = self.fix(point)
        if aside > BESIDE_KM and 2 * aside > dist(point, self.points[0]):
            return Route([point, *self.points])
        # An army that is off its route slants back towards it.
        rejoins = along + aside
        ahead = [each for each, km in zip(self.points, self.marks, strict=True) if km > rejoins]
        return Route([point, self.at(rejoins), *ahead])
