"""Each army's line from its base, by rail and then by road, judged by one design's ranges."""

import datetime
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

import geopandas as gpd
import numpy as np
import shapely

from histwar.designs import find_design
from histwar.engine.design import SupplyRange
from histwar.engine.paths import search
from histwar.errors import InputError, unknown
from histwar.geo.board import shared_board
from histwar.geo.places import locate
from histwar.geo.projection import CRS, Coords, LonLat, lon_lat, shape_to_degrees, to_km
from histwar.geo.theatre import country_at
from histwar.history.armies import Army, armies_on, nearest_railhead
from histwar.history.days import parse_day
from histwar.history.front import HOLDERS, front_on
from histwar.history.railways import Link, network, reach_by_rail, working
from histwar.history.roads import road_between
from histwar.sides import enemy_of
from histwar.staging.control import cell_holders, cells_km


@dataclass(frozen=True)
class Route:
    """In degrees. `road` is None if the enemy bars every road."""

    army: Army
    railhead: str
    rail: tuple[LonLat, ...]
    rail_km: float
    road: shapely.LineString | None
    road_km: float


@dataclass(frozen=True)
class SupplyLine:
    route: Route
    cells: int | None
    limit: SupplyRange
    # "supplied"; "out of range" of its railhead; or "cut off" from it, with no other in range.
    status: str


def _route(army: Army, day: datetime.date, cut: frozenset[Link]) -> Route:
    front = front_on(day)
    links = working(army.side, day) - cut
    reach = reach_by_rail(army.base, links)
    railhead = army.railhead
    if railhead not in reach.cost:
        railhead = nearest_railhead(reach, army.position.point, front)
    stations = reach.path_to(railhead)
    if army.via in reach.cost:
        usual = reach.path_to(army.via) + reach_by_rail(army.via, links).path_to(railhead)[1:]
        doubles_back = len(set(usual)) < len(usual)
        stations = stations if doubles_back else usual
    rail = [locate(army.base)]
    rail_km = 0.0
    for start, end in pairwise(stations):
        railway = network()[Link((start, end))]
        rail += railway.line.coords[:: 1 if railway.start == start else -1][1:]
        rail_km += railway.length_km
    road = road_between(to_km(locate(railhead)), army.position.point, front, army.side)
    if road is None:
        return Route(army, railhead, tuple(rail), rail_km, None, 0.0)
    return Route(army, railhead, tuple(rail), rail_km, shape_to_degrees(road), road.length)


@lru_cache(maxsize=130)
def routes(day: datetime.date, cut: frozenset[Link]) -> tuple[Route, ...]:
    return tuple(_route(army, day, cut) for army in armies_on(day))


@cache
def _adjacency(design: str) -> list[list[int]]:
    board = shared_board(design)
    number = {cell: index for index, cell in enumerate(board.cells.index)}
    return [[number[other] for other in board.neighbours(cell)] for cell in number]


def _cells_by_road(design: str, day: datetime.date, route: Route) -> int | None:
    """Cells from the railhead to the army. Ground off the board counts as its nearest cell."""

    def cell(point: Coords) -> int:
        return int(cells_km(design).nearest(shapely.Point(point)))

    start = cell(to_km(locate(route.railhead)))
    goal = cell(route.army.position.point)
    barred = (HOLDERS.index(enemy_of(route.army.side)), HOLDERS.index("neutral"))
    closed = np.isin(cell_holders(design, day), barred)
    # Before Belgium is at war, its army still moves freely at home.
    if front_on(day).holder(route.army.position.point) == "neutral":
        closed = cell_holders(design, day) == barred[0]

    def steps(here: int) -> Iterator[tuple[int, float]]:
        return ((to, 1) for to in _adjacency(design)[here] if to == goal or not closed[to])

    cost = search([start], steps, goal).cost.get(goal)
    return None if cost is None else int(cost)


def _judge(design: str, day: datetime.date, route: Route) -> SupplyLine:
    rules = find_design(design)
    army = route.army
    limit = rules.supply_range_of(army.nation)
    cells = None if route.road is None else _cells_by_road(design, day, route)
    at_home = army.nation in rules.supplied_at_home
    in_range = cells is not None and (limit.cells is None or cells <= limit.cells)
    if in_range or (at_home and country_at(*lon_lat(army.position.point)) == army.nation):
        status = "supplied"
    else:
        status = "cut off" if cells is None or route.railhead != army.railhead else "out of range"
    return SupplyLine(route, cells, limit, status)


@lru_cache(maxsize=260)
def supply_lines(design: str, day: datetime.date, cut: frozenset[Link]) -> tuple[SupplyLine, ...]:
    return tuple(_judge(design, day, route) for route in routes(day, cut))


def _link(stations: object) -> Link:
    if not isinstance(stations, tuple | list) or len(stations) != 2:
        raise InputError(
            f"Each cut is a pair of neighbouring stations, as in cut=[('Liège', 'Waremme')], "
            f"not {stations!r}."
        )
    start, end = stations
    if not isinstance(start, str) or not isinstance(end, str):
        raise InputError(f"A station is given by its name, as in 'Liège', not {stations!r:.80}.")
    beside = sorted(other for link in network() if start in link for other in link - {start})
    if not beside:
        raise unknown("station", start, sorted(set().union(*network())))
    if end not in beside:
        raise unknown(f"station next to {start}:", end, beside)
    return Link((start, end))


def links_named(cut: Iterable[tuple[str, str]]) -> frozenset[Link]:
    if not isinstance(cut, Iterable):
        raise InputError(f"cut is a list of pairs of neighbouring stations, not {cut!r:.40}.")
    return frozenset(map(_link, cut))


def supply(
    design: str, date: datetime.date | str, *, cut: Iterable[tuple[str, str]] = ()
) -> gpd.GeoDataFrame:
    """A row per army. `cut` names railways to break, by `start` and `end` in theatre.railways."""
    lines = supply_lines(find_design(design).id, parse_day(date), links_named(cut))
    rows = []
    shapes = []
    for line in lines:
        route = line.route
        points = [*route.rail, *(route.road.coords if route.road else route.rail[-1:])]
        shapes.append(shapely.LineString(points))
        rows.append(
            {
                "formation": route.army.title,
                "side": route.army.side,
                "supplied": line.status == "supplied",
                "status": line.status,
                "source": route.army.base,
                "railhead": route.railhead,
                "length_km": round(route.rail_km + route.road_km, 1),
                "rail_km": round(route.rail_km, 1),
                "road_km": round(route.road_km, 1),
                "road_cells": line.cells,
                "rule": line.limit.rule,
                "provenance": "reconstructed",
            }
        )
    return gpd.GeoDataFrame(rows, geometry=shapes, crs=CRS).astype({"road_cells": "Int64"})
