"""What came of each course of a decision point, in many games that were played beforehand."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from math import dist
from pathlib import Path
from statistics import median
from typing import Any

from histwar.analysis.films import Film, film_of
from histwar.history.days import days_between
from histwar.resources import DATA
from histwar.teaching.course_games import Played, Result, last_day_played
from histwar.teaching.plans import DecisionPoint

FOLDER = DATA / "lessons" / "consequences"
RUNS = 30


@dataclass(frozen=True)
class CourseGames:
    """One course in one design."""

    # The same run has the same seed in every course.
    results: list[Result]
    typical: int
    control: Sequence[str]
    chronicle: str

    @classmethod
    def of(cls, games: Sequence[Played]) -> "CourseGames":
        results = [game.result for game in games]
        typical = min(range(len(games)), key=lambda run: _oddness(results[run], results))
        return cls(results, typical, games[typical].control, games[typical].chronicle)

    def film(self, design: str, decision: DecisionPoint) -> Film:
        days = days_between(decision.day, last_day_played(design, decision))
        return film_of(design, days, self.control, self.chronicle)


# By design, for each course.
Consequences = dict[str, list[CourseGames]]


def _oddness(result: Result, results: Sequence[Result]) -> float:
    """A stake that goes the unusual way counts as much as an army that ends a degree off."""
    usual = [median(held) for held in zip(*(each.german_held for each in results), strict=True)]
    oddness = sum(abs(held - often) for held, often in zip(result.german_held, usual, strict=True))
    for army, place in result.places.items():
        lons, lats = zip(*(e.places[army] for e in results if army in e.places), strict=True)
        oddness += dist(place, (median(lons), median(lats)))
    return oddness + 5 * abs(result.own_losses - median(each.own_losses for each in results))


def fingerprint(decision: DecisionPoint) -> str:
    """Of all that its games depend on, so that its words can be changed freely."""
    courses = [(c.stance, c.route, c.armies, c.roads) for c in decision.courses]
    played = [str(decision.day), str(decision.until), decision.side, courses, decision.stakes]
    return blake2b(json.dumps(played).encode(), digest_size=6).hexdigest()


def file_of(decision: DecisionPoint) -> Path:
    return FOLDER / f"{decision.day}-{fingerprint(decision)}.json"


def as_data(found: Consequences) -> dict[str, Any]:
    designs = {design: [vars(each) for each in courses] for design, courses in found.items()}
    return {"provenance": "reconstructed", "designs": designs}


def _course_in(stored: dict[str, Any]) -> CourseGames:
    results = [Result(*each) for each in stored["results"]]
    with_places = [
        each._replace(places={army: (lon, lat) for army, (lon, lat) in each.places.items()})
        for each in results
    ]
    return CourseGames(with_places, stored["typical"], stored["control"], stored["chronicle"])


@cache
def consequences_of(decision: DecisionPoint) -> Consequences:
    """Empty for a decision point whose games have not been played."""
    if not file_of(decision).exists():
        return {}
    designs = json.loads(file_of(decision).read_text(encoding="utf-8"))["designs"]
    return {design: list(map(_course_in, courses)) for design, courses in designs.items()}
