"""What each course of a decision gained and risked, in words that are computed from its games."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from histwar.analysis.statistics import p_value_of
from histwar.geo.places import plain_name
from histwar.teaching.consequences import Consequences, CourseGames
from histwar.teaching.course_games import Result
from histwar.teaching.plans import COURSE_LETTERS, DecisionPoint

MOST_P = 0.01
MOST_POINTS = 3
NO_DIFFERENCE = "In this game the courses do not differ by more than chance."


class Figure(NamedTuple):
    # For a table, and for a sentence with a place for the amount.
    title: str
    words: str
    value: Callable[[Result], float]
    # "chance", "share" or "km", and the least difference that is worth a word.
    unit: str
    noteworthy: float
    more_is_better: bool

    def of(self, games: CourseGames) -> "pd.Series[float]":
        return pd.Series([self.value(each) for each in games.results], dtype=float)

    def amount(self, games: CourseGames) -> str:
        values = self.of(games)
        if self.unit == "chance":
            return f"{values.sum():.0f} of {len(values)}"
        return f"{values.mean():.0f} km" if self.unit == "km" else f"{values.mean():.0%}"


def _stake(decision: DecisionPoint, number: int) -> Figure:
    place = plain_name(decision.stakes[number])
    return Figure(
        title=f"Games in which your side holds {place} at the end",
        words=f"your side holds {place} in {{}} games",
        value=lambda result: result.german_held[number] == (decision.side == "german"),
        unit="chance",
        noteworthy=0.2,
        more_is_better=True,
    )


def figures_of(decision: DecisionPoint) -> list[Figure]:
    one = len(decision.armies) == 1
    yours = "your army" if one else "your armies"
    lonely = "your army" if one else "your most isolated army"
    return [
        *(_stake(decision, number) for number in range(len(decision.stakes))),
        Figure(
            f"Share of {yours} out of action",
            f"{{}} of {yours} is out of action",
            lambda result: result.own_losses,
            "share",
            0.02,
            more_is_better=False,
        ),
        Figure(
            "Share out of action of the enemy troops who faced you",
            "{} of the enemy facing you is out of action",
            lambda result: result.enemy_losses,
            "share",
            0.02,
            more_is_better=True,
        ),
        Figure(
            f"Share of {yours} out of supply at the end",
            f"{{}} of {yours} ends out of supply",
            lambda result: result.unsupplied,
            "share",
            0.08,
            more_is_better=False,
        ),
        Figure(
            f"From the middle of {lonely} to that of the next",
            f"{lonely} ends {{}} from the next",
            lambda result: result.gap_km,
            "km",
            12,
            more_is_better=False,
        ),
    ]


class _Point(NamedTuple):
    # In noteworthy differences. It is negative for a risk.
    merit: float
    words: str


def _points(decision: DecisionPoint, courses: Sequence[CourseGames], own: int) -> Iterator[_Point]:
    """For each figure, against the other course that differs from it most."""
    for figure in figures_of(decision):
        gaps = {
            other: figure.of(courses[own]) - figure.of(games)
            for other, games in enumerate(courses)
            if other != own
        }
        other = max(gaps, key=lambda each: abs(gaps[each].mean()))
        size = gaps[other].mean() / figure.noteworthy
        if abs(size) >= 1 and p_value_of(gaps[other], figure.unit) < MOST_P:
            theirs = figure.amount(courses[other]).partition(" of ")[0]
            only = "only " if size < 0 and figure.of(courses[own]).mean() >= 0.005 else ""
            words = figure.words.format(only + figure.amount(courses[own]))
            merit = size if figure.more_is_better else -size
            yield _Point(merit, f"{words} ({theirs} with {COURSE_LETTERS[other]})")


def differ(decision: DecisionPoint, courses: Sequence[CourseGames]) -> bool:
    return any(any(_points(decision, courses, own)) for own in range(len(courses)))


def gained_and_risked(
    decision: DecisionPoint, courses: Sequence[CourseGames], own: int
) -> tuple[str, str]:
    points = sorted(_points(decision, courses, own), key=lambda each: -abs(each.merit))
    gains = [each.words for each in points if each.merit > 0][:MOST_POINTS]
    risks = [each.words for each in points if each.merit < 0][:MOST_POINTS]
    return (
        f"The gain: {', and '.join(gains)}." if gains else "It gains nothing that can be measured.",
        f"The risk: {', and '.join(risks)}." if risks else "It risks nothing more, by these games.",
    )


def design_to_show(decision: DecisionPoint, found: Consequences) -> str:
    """The one whose courses differ most in the places at stake, which a map can show."""
    stakes = [_stake(decision, number) for number in range(len(decision.stakes))]

    def contrast(design: str) -> tuple[float, int]:
        courses = found[design]
        shares = [[stake.of(games).mean() for games in courses] for stake in stakes]
        ground = sum(max(each) - min(each) for each in shares)
        return ground if differ(decision, courses) else 0, len(list(_points(decision, courses, 0)))

    return max(found, key=contrast)
