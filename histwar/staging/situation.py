"""Reads a day of history off one board, for a design to stage."""

from datetime import date
from functools import cache, lru_cache

import numpy as np
import shapely

from histwar.engine.situation import Situation
from histwar.geo.board import shared_board
from histwar.geo.places import locate
from histwar.geo.projection import Coords, to_km
from histwar.geo.theatre import layer
from histwar.history.armies import armies_on
from histwar.history.days import days_between, history_rows
from histwar.history.deployment import deployed
from histwar.history.front import HOLDERS, all_land, front_on
from histwar.history.order_of_battle import army_of_each, movements
from histwar.history.railways import Link, network, working
from histwar.sides import Holder
from histwar.staging.control import cell_middles, cells_crossed, cells_km

# Enough cells around a formation for its side to have room in one of them.
CHOICES = 150


@cache
def _land_points(design: str) -> Coords:
    """Each cell's middle, or for one whose middle is at sea, a point on its land."""
    cells = cells_km(design).geometries
    points = cell_middles(design).copy()
    for cell in np.flatnonzero(~shapely.contains_xy(all_land(), points)):
        if not (land := cells[cell] & all_land()).is_empty:
            points[cell] = land.point_on_surface().coords[0]
    return points


@cache
def cells_along(design: str, link: Link) -> tuple[int, ...]:
    return tuple(cells_crossed(cells_km(design), network()[link].line_km))


@cache
def _withdrawals() -> dict[str, date]:
    return {move.formation.id: move.day for move in movements() if move.kind == "withdrawal"}


def _fallen(day: date) -> frozenset[str]:
    forts = history_rows("pockets")
    today = day.isoformat()
    standing = {fort["siege"] for fort in forts if fort["fell"] > today}
    return frozenset(fort["siege"] for fort in forts) - standing


def cell_holders(design: str, day: date) -> list[Holder]:
    """Who really held the middle of each of a board's cells."""
    return [HOLDERS[each] for each in front_on(day).holders(_land_points(design))]


@lru_cache(maxsize=64)
def situation(design: str, day: date) -> Situation:
    ids = list(shared_board(design).cells.index)
    front = front_on(day)

    def near(point: Coords) -> tuple[str, ...]:
        order = np.argsort(np.linalg.norm(cell_middles(design) - point, axis=1), kind="stable")
        return tuple(ids[cell] for cell in order[:CHOICES])

    armies = armies_on(day)
    towns = layer("towns")
    units = (*deployed(day, by_division=False), *deployed(day, by_division=True))
    points = {each.formation.id: each.position.point for each in units}
    points |= {army.id: army.position.point for army in armies}
    town_holders = front.holders(to_km(shapely.get_coordinates(towns.geometry)))
    return Situation(
        day=day,
        holders=dict(zip(ids, cell_holders(design, day), strict=True)),
        town_holders={t: HOLDERS[i] for t, i in zip(towns["name"], town_holders, strict=True)},
        cells_near={name: near(point) for name, point in points.items()},
        cells_near_railhead={army.id: near(to_km(locate(army.railhead))) for army in armies},
        army_of={
            formation.id: army
            for past in days_between(last=day)
            for formation, army in army_of_each(past).items()
        },
        corps_of={
            each.formation.id: each.command.formation.id
            for each in units
            if each.formation != each.command.formation
        },
        german_railways=frozenset(
            ids[cell] for link in working("german", day) for cell in cells_along(design, link)
        ),
        withdrawn=frozenset(name for name, left in _withdrawals().items() if left <= day),
        besieged=frozenset(pocket.siege for pocket in front.pockets),
        fallen=_fallen(day),
    )
