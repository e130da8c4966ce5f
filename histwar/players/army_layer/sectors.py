"""Each army's stretch of the front, and each corps' place in it.

A sector runs from the end that is nearer the sea, through the army's aim, to the end that is nearer
Switzerland.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from histwar.engine.adapters.ground import Point
from histwar.engine.adapters.player import Observation, Troops
from histwar.players.routes import Route, towards

# These have tasks of their own, so the line is drawn without them.
OUT_OF_LINE = frozenset(
    {"be-army", "de-antwerp", "de-maubeuge", "de-meuse", "fr-paris", "fr-territorials"}
)
# Armies further apart than this do not try to keep in touch.
OUT_OF_TOUCH_KM = 170


class Station(NamedTuple):
    """Where an army is to be, and how far to either side of that it usually and at most reaches."""

    aim: Point
    half_width_km: float
    most_km: float


def from_the_sea(point: Point) -> float:
    """It grows all along the front, which runs south from the coast and then east."""
    return point[0] - point[1]


def _end(own: Station, other: Station) -> Point:
    """Two neighbours share the ground between them by their strengths."""
    share = own.half_width_km / (own.half_width_km + other.half_width_km)
    return towards(own.aim, other.aim, min(share * dist(own.aim, other.aim), own.most_km))


def _facing_the_enemy(observation: Observation, station: Station) -> Route:
    x, y = station.aim
    points = [observation.ground.points[cell] for cell in observation.threat]
    far = [point for point in points if dist(point, station.aim) > 1]
    enemy = min(far, key=lambda point: dist(point, station.aim), default=(x + 1, y + 1))
    square = x + (enemy[1] - y), y - (enemy[0] - x)
    ends = [towards(station.aim, square, way * station.half_width_km) for way in (-1, 1)]
    first, last = sorted(ends, key=from_the_sea)
    return Route([first, station.aim, last])


def sectors(observation: Observation, stations: Mapping[str, Station]) -> dict[str, Route]:
    line = sorted(stations.keys() - OUT_OF_LINE, key=lambda a: (from_the_sea(stations[a].aim), a))
    seaward: dict[str, Point] = {}
    inland: dict[str, Point] = {}
    for one, other in pairwise(line):
        if 1 < dist(stations[one].aim, stations[other].aim) < OUT_OF_TOUCH_KM:
            inland[one] = _end(stations[one], stations[other])
            seaward[other] = _end(stations[other], stations[one])
    found = {}
    for army, station in stations.items():
        if army not in seaward and army not in inland:
            found[army] = _facing_the_enemy(observation, station)
            continue
        # An open flank carries the line straight on.
        aim, half, _ = station
        first = seaward.get(army) or towards(aim, inland[army], -half)
        last = inland.get(army) or towards(aim, seaward[army], -half)
        found[army] = Route([first, aim, last])
    return found


def places_in(
    observation: Observation, sector: Route, troops: Sequence[Troops]
) -> dict[int, Point]:
    """By unit. Corps keep their order from left to right, so that their roads do not cross."""
    points = observation.ground.points
    (x, y), _, (last_x, last_y) = sector.points

    def across(each: Troops) -> float:
        return points[each.cell][0] * (last_x - x) + points[each.cell][1] * (last_y - y)

    corps: dict[int, list[float]] = {}
    for each in troops:
        corps.setdefault(each.corps, []).append(across(each))

    def rank(each: Troops) -> tuple[float, float]:
        together = corps[each.corps] if each.corps >= 0 else [across(each)]
        return sum(together) / len(together), across(each)

    found = {}
    # Cavalry and infantry are each spread over the whole sector, as horsemen cannot hold a line.
    for cavalry in (False, True):
        arm = sorted((each for each in troops if each.cavalry == cavalry), key=rank)
        for place, each in enumerate(arm):
            found[each.unit] = sector.at(sector.length * (place + 0.5) / len(arm))
    return found
