"""Each side's war plan, from data/war_plans.toml."""

import tomllib
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

from histwar.engine.adapters.ground import Point, lon_lat_at
from histwar.geo.places import plain_name
from histwar.players.orders import Place, point_of
from histwar.players.routes import Fix, Route
from histwar.resources import DATA
from histwar.sides import Side

WAR_PLANS = DATA / "war_plans.toml"


class Axis(Route):
    """An army's road from its own rear to the enemy's. A depth of 2 is its third place."""

    def __init__(self, places: Sequence[str]) -> None:
        super().__init__([point_of(place) for place in places])
        self.places = tuple(places)
        self.deepest = len(places) - 1
        self._fixes = lru_cache(maxsize=2048)(super().fix)

    def fix(self, point: Point) -> Fix:
        """The same cells are asked about in every game."""
        return self._fixes(point)

    def depth_at(self, km: float) -> float:
        leg = min(max(bisect_right(self.marks, km) - 1, 0), self.deepest - 1)
        depth = leg + (km - self.marks[leg]) / (self.marks[leg + 1] - self.marks[leg])
        return min(max(depth, 0), self.deepest)

    def km_at(self, depth: float) -> float:
        leg = min(max(floor(depth), 0), self.deepest - 1)
        return self.marks[leg] + (depth - leg) * (self.marks[leg + 1] - self.marks[leg])

    def depth_of(self, point: Point) -> float:
        return self.depth_at(self.fix(point).along_km)

    def place_at(self, depth: float) -> Place:
        if abs(depth - round(depth)) < 0.02:
            return self.places[round(depth)]
        lon, lat = lon_lat_at(self.at(self.km_at(depth)))
        return round(lon, 2), round(lat, 2)

    def name_near(self, depth: float) -> str:
        return plain_name(self.places[min(round(depth), self.deepest)])

    def route(self, start: float, end: float) -> list[Place]:
        """The places that lie between two depths, and then the end."""
        if end > start:
            between = range(floor(start + 0.2) + 1, ceil(end - 0.2))
        else:
            between = range(ceil(start - 0.2) - 1, floor(end + 0.2), -1)
        return [*(self.places[line] for line in between), self.place_at(end)]


@dataclass(frozen=True)
class Wing:
    name: str
    axes: Mapping[str, Axis]
    # The depth at which the plan has it on some days, in order.
    timetable: Sequence[tuple[date, int]]
    # The depths that it falls back to at first and at last, and the furthest it goes unplanned.
    stand: int
    last: int
    limit: int
    main_effort: bool
    # The army that corps join when they are sent to this wing.
    reserve: str

    def depth_due(self, day: date) -> float:
        later = bisect_right(self.timetable, day, key=lambda entry: entry[0])
        if later in (0, len(self.timetable)):
            return self.timetable[min(later, len(self.timetable) - 1)][1]
        (start, depth), (end, next_depth) = self.timetable[later - 1 : later + 1]
        return depth + (next_depth - depth) * (day - start).days / (end - start).days


class Watch(NamedTuple):
    army: str
    place: str
    post: str


@dataclass(frozen=True)
class WarPlan:
    wings: Sequence[Wing]
    horizon: date
    # The roads across the open flank, from the nearest to the sea.
    flank: Sequence[Axis]
    apart: Mapping[str, Sequence[str]]
    watch: Watch | None


def _wing(entry: Mapping[str, Any]) -> Wing:
    lines = entry["lines"]
    return Wing(
        name=entry["name"],
        axes={army: Axis(places) for army, places in entry["armies"].items()},
        timetable=[(day, lines.index(line)) for line, day in entry["dates"].items()],
        stand=lines.index(entry["stand"]),
        last=lines.index(entry["last"]),
        limit=lines.index(entry.get("limit", lines[-1])),
        main_effort=entry.get("main_effort", False),
        reserve=entry.get("reserve", ""),
    )


@cache
def war_plan(side: Side) -> WarPlan:
    plans = tomllib.loads(WAR_PLANS.read_text(encoding="utf-8"))
    own = plans[side]
    watch = own.get("watch")
    return WarPlan(
        wings=[_wing(entry) for entry in own["wings"]],
        horizon=plans["horizon"],
        flank=[Axis(road[::-1] if side == "german" else road) for road in plans["flank"]],
        apart=own.get("apart", {}),
        watch=watch and Watch(watch["army"], watch["place"], watch["from"]),
    )
