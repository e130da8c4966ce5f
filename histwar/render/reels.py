"""Something that can be shown day by day: a computer's game, or what really happened."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from histwar.analysis.films import Film
from histwar.history.battles import battles_on
from histwar.render import film_map
from histwar.render.lesson_map import real_marches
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
    return replace(shot, gained={}, arrows=real_marches(first, day, tuple(followed)))


def _real_news(day: date) -> str:
    battles = ", ".join(battle.name for battle in battles_on(day))
    return f"Battles: {battles}." if battles else ""


def real_reel(first: date, followed: Sequence[str]) -> Reel:
    return Reel("What really happened", partial(_real_day, first, followed), _real_news)
