"""Something that can be shown day by day: a computer's game, or what really happened."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from histwar.analysis.films import Film
from histwar.geo.projection import lon_lat
from histwar.history.armies import armies_on
from histwar.history.battles import battles_on
from histwar.history.days import days_between
from histwar.render import film_map
from histwar.staging.history_snapshot import MapOptions, snapshot
from histwar.staging.snapshot import Snapshot


class Reel(NamedTuple):
    title: str
    snapshot: Callable[[date], Snapshot]
    news: Callable[[date], str]


def game_reel(title: str, film: Film, followed: Container[str] = ()) -> Reel:
    return Reel(
        title,
        partial(film_map.film_snapshot, film, followed=followed),
        partial(film_map.news, film, followed=followed),
    )


def _real_day(first: date, followed: Sequence[str], day: date) -> Snapshot:
    shot = snapshot(MapOptions(day, overlays=frozenset({"control", "combat"})), "army")
    roads: dict[str, list[tuple[float, float]]] = {army: [] for army in followed}
    for army in (each for then in days_between(first, day) for each in armies_on(then)):
        if army.id in roads:
            roads[army.id].append(lon_lat(army.position.point))
    arrows = (film_map.march_along(army, road) for army, road in roads.items() if road)
    return replace(shot, gained={}, arrows=tuple(filter(None, arrows)))


def _real_news(day: date) -> str:
    battles = ", ".join(battle.name for battle in battles_on(day))
    return f"Battles: {battles}." if battles else ""


def real_reel(first: date, followed: Sequence[str]) -> Reel:
    return Reel("What really happened", partial(_real_day, first, followed), _real_news)
