"""A strategy that sends each formation where its real army went, and attacks when that did."""

from bisect import bisect_right
from collections import defaultdict
from datetime import date
from functools import cache
from math import dist
from typing import NamedTuple

from histwar.engine.adapters.ground import Point, point_at
from histwar.engine.adapters.player import Observation, Order, Stance, Troops
from histwar.players.retirement import rest
from histwar.resources import DATA, read_rows, split_list

OBJECTIVES = DATA / "history" / "objectives.csv"
PLACES_IN_LINE = DATA / "history" / "places_in_line.csv"
# An army that attacked was aiming this far beyond the line that it reached.
AIM_KM = 14
REASONS: dict[Stance, str] = {
    "attack": "The real army was attacking this way on these days.",
    "hold": "The real army stood here on these days.",
    "withdraw": "The real army fell back this way on these days.",
}


class Sector(NamedTuple):
    points: tuple[Point, ...]
    attacking: bool


@cache
def _sectors() -> dict[str, dict[date, Sector]]:
    found: dict[str, dict[date, Sector]] = defaultdict(dict)
    for row in read_rows(OBJECTIVES):
        line = tuple(point_at(*map(float, pair.split())) for pair in split_list(row["line"]))
        found[row["army"]][date.fromisoformat(row["date"])] = Sector(line, row["attacking"] == "1")
    return dict(found)


@cache
def _places() -> dict[str, list[tuple[date, str, float]]]:
    """From each date, a formation's army and how far along that army's sector it stood."""
    found = defaultdict(list)
    for row in read_rows(PLACES_IN_LINE):
        place = date.fromisoformat(row["from"]), row["army"], float(row["share"])
        found[row["formation"]].append(place)
    return dict(found)


def _place_of(troops: Troops, day: date) -> tuple[str, float]:
    for name in troops.formations:
        if places := _places().get(name):
            return places[max(bisect_right(places, day, key=lambda place: place[0]) - 1, 0)][1:]
    armies = (name for name in (*troops.formations, troops.army) if name in _sectors())
    return next(armies, ""), 0.5


def army_of(troops: Troops, day: date) -> str:
    return _place_of(troops, day)[0]


def _along(line: tuple[Point, ...], share: float, forward_km: float) -> Point:
    """A sector runs with the Germans on its left. `forward_km` is towards the Entente."""
    at = min(share * (len(line) - 1), len(line) - 1.001)
    (x, y) = line[int(at)]
    (next_x, next_y) = line[int(at) + 1]
    part = at % 1
    ahead = forward_km / (dist(line[0], line[-1]) or 1)
    return (
        x + (next_x - x) * part + (line[-1][1] - line[0][1]) * ahead,
        y + (next_y - y) * part - (line[-1][0] - line[0][0]) * ahead,
    )


def historical_order(observation: Observation, troops: Troops) -> Order:
    army, share = _place_of(troops, observation.last_day)
    if not army:
        return Order(troops.cell, "hold", REASONS["hold"])
    days = _sectors()[army]
    last = min(max(observation.last_day, next(iter(days))), next(reversed(days)))
    attacking = any(days[day].attacking for day in days if observation.first_day <= day <= last)
    forward = AIM_KM * attacking * (1 if observation.side == "german" else -1)
    goal = observation.ground.nearest(_along(days[last].points, share, forward))
    # An army that is behind its timetable has to fight for ground that the real one already held.
    late = not any(cell in observation.held for cell in observation.ground.within(goal, AIM_KM))
    stance: Stance = "attack" if attacking or late else "hold"
    if (
        stance == "hold"
        and observation.ground.km_from(goal)[troops.cell] > observation.scale.stride_km / 2
    ):
        stance = "withdraw"
    return Order(goal, stance, REASONS[stance])


def historical_orders(observation: Observation) -> dict[int, Order]:
    return {
        each.unit: rest(observation, each) if each.worn else historical_order(observation, each)
        for each in observation.troops
    }
