"""One question at several degrees."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from histwar.analysis.arguments import one_name
from histwar.analysis.statistics import summary
from histwar.analysis.study import Study
from histwar.analysis.survey import Survey, figures
from histwar.analysis.verdict import listed
from histwar.errors import InputError
from histwar.staging import questions
from histwar.staging.questions import QUESTIONS, Degree

USUAL_POINTS = 4


def degree_of(question: str) -> Degree:
    questions.asked(one_name("question", question))
    if (degree := QUESTIONS[question].degree) is None:
        with_one = ", ".join(name for name, each in QUESTIONS.items() if each.degree)
        raise InputError(f"{question} has no degree to sweep. These have one: {with_one}.")
    return degree


class Sweep:
    """Made by `histwar.sweep`."""

    def __init__(self, survey: Survey, question: str, degrees: Iterable[float] | None) -> None:
        self.design = survey.design
        self.question = question
        self.degree = degree_of(question)
        self.title = QUESTIONS[question].title
        self.studies: dict[float, Study] = {}
        if degrees is None:
            self._spread_over_its_range(survey)
        elif isinstance(degrees, str) or not isinstance(degrees, Iterable):
            raise InputError(f"degrees is a list of numbers, not {degrees!r:.40}.")
        else:
            found = (survey.study({question: degree}) for degree in degrees)
            by_degree = {each._spec.asked[question] or 0: each for each in found}
            self.studies = dict(sorted(by_degree.items()))
        if not self.studies:
            raise InputError("A sweep needs at least one degree.")

    def _spread_over_its_range(self, survey: Survey) -> None:
        allowed = self.degree.allowed
        for at in np.linspace(0, len(allowed) - 1, USUAL_POINTS).round().astype(int)[:-1]:
            # A design's turns may be too long to show a small degree.
            with suppress(InputError):
                self.studies[allowed[at]] = survey.study({self.question: allowed[at]})
        self.studies[allowed[-1]] = survey.study({self.question: allowed[-1]})

    @property
    def table(self) -> pd.DataFrame:
        """A row per degree."""
        rows = {degree: figures(study) for degree, study in self.studies.items()}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("degree")

    @property
    def baseline(self) -> pd.DataFrame:
        """The measures of the unchanged games, which every degree shares."""
        summary = max(self.studies.values(), key=lambda study: len(study._paired)).summary
        return summary[["baseline", "baseline_low", "baseline_high"]]

    @property
    def verdict(self) -> str:
        table = self.table
        if not table["runs"].all():
            return "The first games have yet to finish."
        words = self.degree.words
        clear = table.index[table["effect"] == "clear"]
        half = table.index[table["paris_taken"] >= 0.5]
        first = (
            f"The least degree with a clear effect is {clear[0]:g} {words}."
            if len(clear)
            else "No degree has a clear effect."
        )
        most = table["paris_taken"].max()
        paris = (
            f"Paris first falls in half the games at {half[0]:g} {words}."
            if len(half)
            else f"None takes Paris in half the games: the most is {most:.0%}."
        )
        return " ".join(filter(None, [first, paris, self._does_degree_matter()]))

    def _does_degree_matter(self) -> str:
        """The lowest against the highest, on the seeds that both have played."""
        if len(self.studies) < 2:
            return ""
        low, *_, high = self.studies
        lowest, highest = self.studies[low].runs, self.studies[high].runs
        both = lowest.index.intersection(highest.index)
        if both.empty:
            return ""
        span = f"Going from {low:g} to {high:g} {self.degree.words}"
        table = summary(lowest.loc[both], highest.loc[both])
        clear = table.index[table["more_than_noise"].eq(True)].tolist()
        if not clear:
            return f"{span} makes no clear difference in these games."
        paris = (
            "" if "paris_taken" in clear else " It does not clearly change how often Paris falls."
        )
        return f"{span} moves {listed(table, clear)}.{paris}"

    def __repr__(self) -> str:
        columns = ["effect", "paris_taken", "german_win", "closest_to_paris_km"]
        return f"{self.title}\n{self.table[columns].round(2)}\n{self.verdict}"
