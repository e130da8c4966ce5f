"""A search for the least change that takes Paris in half the games.

Least means the fewest questions, and then the lowest degrees. The search assumes that more of a
thing never helps the Germans less, so it can miss a change that it has not tried.
"""

from bisect import bisect_left

import pandas as pd

from histwar.analysis import survey
from histwar.analysis.statistics import amount
from histwar.analysis.study import Study
from histwar.analysis.survey import Playing, Survey
from histwar.errors import InputError
from histwar.staging.questions import QUESTIONS, Asked

HALF = 0.5
# Of the single changes that are enough, this many are searched for a lower degree.
MOST_REFINED = 2


class _Stopped(Exception):
    """The search was cancelled."""


def _share_of_range(asked: Asked) -> float:
    """A question with no degree counts in full."""
    ranges = {name: QUESTIONS[name].degree for name in asked}
    return sum((asked[name] or 0) / each.most if each else 1 for name, each in ranges.items())


class LeastChange:
    """Made by `histwar.least_change`."""

    def __init__(self, start: Survey) -> None:
        self._survey = start
        self._how = Playing()
        self._tried = [start.study(None)]
        self.design = start.design
        self.finished = False
        # The study of the least change. None if there is none, or the search has not finished.
        self.study: Study | None = None

    def _begun(self, asked: Asked) -> Study | None:
        try:
            found = self._survey.study(asked)
        except InputError:
            return None
        if found not in self._tried:
            self._tried.append(found)
        return found

    def _play(self) -> None:
        survey.play(self._tried, self._how)
        if not all(each.finished for each in self._tried):
            raise _Stopped

    def _is_enough(self, asked: Asked) -> bool:
        found = self._begun(asked)
        self._play()
        return found is not None and found.runs["paris_taken"].mean() >= HALF

    def _singles(self) -> list[Asked]:
        """Each at its highest degree, the most promising first."""
        helpful = ((name, each) for name, each in QUESTIONS.items() if each.favours == "german")
        begun = [self._begun({n: q.degree.most if q.degree else None}) for n, q in helpful]
        self._play()

        def promise(study: Study) -> tuple[float, float]:
            return -study.runs["paris_taken"].mean(), study.runs["closest_to_paris_km"].mean()

        return [study._spec.asked for study in sorted(filter(None, begun), key=promise)]

    def _combined(self, singles: list[Asked]) -> Asked | None:
        together: Asked = {}
        for single in singles:
            if self._begun(together | single):
                together |= single
                if self._is_enough(together):
                    break
        else:
            return None
        for name in reversed(list(together)[:-1]):
            without = {other: degree for other, degree in together.items() if other != name}
            if self._is_enough(without):
                together = without
        return together

    def _lowered(self, asked: Asked) -> Asked:
        for name in asked:
            asked = asked | {name: self._least_degree(asked, name)}
        return asked

    def _least_degree(self, asked: Asked, name: str) -> float | None:
        if (degree := QUESTIONS[name].degree) is None:
            return None
        allowed = degree.allowed
        lower = allowed[:-1]
        return allowed[bisect_left(lower, True, key=lambda d: self._is_enough(asked | {name: d}))]

    def _find(self) -> Asked | None:
        if self._is_enough({}):
            return {}
        singles = self._singles()
        if enough := [each for each in singles if self._is_enough(each)]:
            return min(map(self._lowered, enough[:MOST_REFINED]), key=_share_of_range)
        together = self._combined(singles)
        return together and self._lowered(together)

    def search(self, how: Playing) -> None:
        """One that was cancelled goes on from the games that it has played."""
        self._how = how
        try:
            asked = self._find()
        except _Stopped:
            return
        self.study = None if asked is None else self._survey.study(asked)
        self.finished = True

    @property
    def studies(self) -> list[Study]:
        """The unchanged games, and then each change that has been tried."""
        return self._tried.copy()

    @property
    def question(self) -> Asked | None:
        """As `what_if` takes it."""
        return dict(self.study._spec.asked) if self.study else None

    @property
    def table(self) -> pd.DataFrame:
        """A row for each change that was tried, in that order."""
        rows = {}
        for study in (each for each in self.studies if each.finished):
            arm = study._spec.arms[-1]
            paris = study.summary.loc["paris_taken", [arm, f"{arm}_low", f"{arm}_high"]]
            rows[study.title] = [*paris, study.runs["closest_to_paris_km"].mean()]
        columns = ["paris_taken", "paris_taken_low", "paris_taken_high", "closest_to_paris_km"]
        return pd.DataFrame(rows.values(), pd.Index(list(rows), name="change"), columns)

    @property
    def verdict(self) -> str:
        table = self.table
        if not self.finished:
            return f"The search has not finished. Changes tried so far: {max(len(table) - 1, 0)}."
        if self.study is None:
            best = table["paris_taken"].idxmax()
            most = table.at[best, "paris_taken"]
            nearest = f" The nearest, with {most:.0%}, is: {best}." if most else " It never falls."
            tried = len(table) - 1
            return f"None of the {tried} changes tried takes Paris in half the games.{nearest}"
        share, low, high = (amount(each, "chance") for each in table.loc[self.study.title].iloc[:3])
        if not self.question:
            return f"No change is needed: Paris already falls in {share} of the games."
        return (
            f"The least change found that takes Paris in half the games is: {self.study.title}. "
            f"Paris falls in {share} of {self._survey.runs} games ({low} to {high}). It was picked "
            f"from {len(table) - 1} tried, so it may have been lucky: ask it with another seed."
        )

    def __repr__(self) -> str:
        return self.verdict
