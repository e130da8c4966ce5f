"""A study's runs day by day, and the real campaign by the same measures."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from histwar.analysis.films import Film, film_of
from histwar.analysis.ground import ground_share, invaded_km2_by_day
from histwar.analysis.statistics import CONFIDENCE
from histwar.engine.adapters.ground import point_at
from histwar.players.campaigns import RunOutcome
from histwar.players.chronicle import Figures, Happening
from histwar.players.recorder import LEAST_CORPS
from histwar.resources import DATA

REAL_DAYS = DATA / "history" / "daily_measures.csv"
# By run, day and measure.
Values = NDArray[np.float64]


class Daily(NamedTuple):
    title: str
    # As it stands in a sentence.
    words: str
    unit: str
    # The least difference that is worth noting.
    noteworthy: float
    # What kind of thing it is, and the topic of the mechanics table that governs it.
    matter: str
    topic: str


def _wing(title: str) -> Daily:
    return Daily(title, f"the strength of the {title}", "corps", 1, "strength", "Command")


def _supply(side: str) -> Daily:
    words = f"the share of {side} troops out of supply"
    return Daily(f"{side} out of supply", words, "share", 0.04, "supply", "Supply")


def _losses(side: str) -> Daily:
    words = f"the share that {side} armies have lost"
    return Daily(f"{side} losses", words, "share", 0.015, "losses", "Exhaustion")


DAILY = {
    "invaded_km2": Daily("Ground invaded", "the ground invaded", "km2", 2000, "marching", "Time"),
    "km_to_paris": Daily(
        "Distance from Paris", "the Germans' distance from Paris", "km", 10, "marching", "Time"
    ),
    "german_right_wing": _wing("German right wing"),
    "german_left_wing": _wing("German left wing"),
    "entente_left_wing": _wing("Entente left wing"),
    "entente_right_wing": _wing("Entente right wing"),
    "german_unsupplied": _supply("German"),
    "entente_unsupplied": _supply("Entente"),
    "german_losses": _losses("German"),
    "entente_losses": _losses("Entente"),
}


def quantity(value: float, unit: str) -> str:
    if unit == "km2":
        return f"{round(value, -2):,.0f} km²"
    return f"{value:.0%}" if unit == "share" else f"{value:.0f} {unit}"


@cache
def _real_table() -> pd.DataFrame:
    table = pd.read_csv(REAL_DAYS, index_col="date")
    return table.set_axis([date.fromisoformat(day) for day in table.index])


def real_days(design: str, days: Sequence[date]) -> pd.DataFrame:
    """A row per day. Nothing is known of losses or supply."""
    table = _real_table().rename(columns={f"invaded_km2 {design}": "invaded_km2"})
    return table.reindex(index=pd.Index(days, name="date"), columns=list(DAILY))


def mean_and_margin(values: Values) -> tuple[Values, Values]:
    """Over the runs, with half of Student's interval."""
    runs = len(values)
    if runs < 2:
        return values.mean(axis=0), np.full(values.shape[1:], np.nan)
    error = values.std(axis=0, ddof=1) / runs**0.5
    return values.mean(axis=0), stats.t.ppf((1 + CONFIDENCE) / 2, runs - 1) * error


def values_of(film: Film) -> NDArray[np.float64]:
    """A row per day, and a column for each of DAILY."""
    figures = np.full((len(film.days), len(Figures._fields)), np.nan)
    for scene in film.chronicle.scenes if film.chronicle else ():
        figures[max((scene.day - film.days[0]).days, 0) :] = scene.figures
    return np.column_stack([invaded_km2_by_day(film.design, film.held), figures])


def places_of(film: Film) -> dict[str, NDArray[np.float64]]:
    """Of the armies that are large enough to be news."""
    found: dict[str, NDArray[np.float64]] = {}
    for number, day in enumerate(film.days):
        for army, mark in film.chronicle.scene_on(day).armies.items() if film.chronicle else ():
            if mark.corps >= LEAST_CORPS:
                if army not in found:
                    found[army] = np.full((len(film.days), 2), np.nan)
                found[army][number] = point_at(*mark.place)
    return found


class RunDays(NamedTuple):
    values: NDArray[np.float64]
    happenings: list[Happening]
    # By army, its place in km on each day. It is NaN while it is off the map.
    places: Mapping[str, NDArray[np.float64]]


class ArmDays:
    """One arm's runs. Each is worked out once, when it is first asked for."""

    def __init__(
        self, design: str, days: Sequence[date], first: date, outcomes: Mapping[int, RunOutcome]
    ) -> None:
        """`days` are those of each run's control, and those before `first` are left out."""
        self.design = design
        self._all_days = days
        self.days = [day for day in days if day >= first]
        self._outcomes = outcomes
        self._known: dict[int, RunDays] = {}
        self._shares: dict[tuple[int, date], float] = {}

    def film(self, run: int) -> Film:
        outcome = self._outcomes[run]
        film = film_of(self.design, self._all_days, outcome.control, outcome.chronicle)
        return film.since(self.days[0])

    def _run(self, run: int) -> RunDays:
        if run not in self._known:
            film = self.film(run)
            happenings = film.chronicle.happenings if film.chronicle else []
            self._known[run] = RunDays(values_of(film), happenings, places_of(film))
        return self._known[run]

    def real_ground_share(self, run: int, day: date) -> float:
        if (run, day) not in self._shares:
            self._shares[run, day] = ground_share(self.design, self.film(run).held_on(day), day)
        return self._shares[run, day]

    def values(self, runs: Sequence[int]) -> Values:
        found = [self._run(run).values for run in runs]
        return np.array(found).reshape(len(runs), len(self.days), len(DAILY))

    def happenings(self, runs: Sequence[int]) -> list[list[Happening]]:
        return [self._run(run).happenings for run in runs]

    def places(self, runs: Sequence[int]) -> dict[str, Values]:
        """By run and day, of each army that is in every run."""
        found = [self._run(run).places for run in runs]
        armies = [army for army in found[0] if all(army in each for each in found)]
        return {army: np.array([each[army] for each in found]) for army in armies}

    def table(self, runs: Sequence[int]) -> pd.DataFrame:
        index = pd.MultiIndex.from_product([runs, self.days], names=["run", "date"])
        return pd.DataFrame(self.values(runs).reshape(-1, len(DAILY)), index, list(DAILY))

    def events(self, runs: Sequence[int]) -> pd.DataFrame:
        rows = [(run, *each) for run in runs for each in self._run(run).happenings]
        return pd.DataFrame(rows, columns=["run", "date", "kind", "subject", "text"])


def most_typical(arms: Sequence[Values]) -> int:
    """The place of the run that keeps nearest, in all its arms, to their medians."""
    scales = np.array([each.noteworthy for each in DAILY.values()])
    # The map is what a reader sees, so the ground and the distance from Paris count most.
    weights = np.array([3 if each.matter == "marching" else 1 for each in DAILY.values()])
    away = [np.abs(each - np.median(each, axis=0)) * weights / scales for each in arms]
    return int(np.nansum(away, axis=(0, 2, 3)).argmin())
