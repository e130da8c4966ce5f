"""The comparison's tables, for a program to ask for."""

import datetime
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import fields, replace
from typing import Any

import geopandas as gpd
import pandas as pd

from histwar.analysis.arguments import one_name, true_or_false, whole_number
from histwar.analysis.backtest import front_errors, historical_study
from histwar.analysis.comparison import battles, ground, march, mechanics, studies, supply_line
from histwar.designs import DESIGNS
from histwar.engine.adapters.battle_model import Engagement
from histwar.errors import InputError, unknown
from histwar.history.battles import find_battle
from histwar.history.days import parse_day
from histwar.markup import Macros
from histwar.players.computer import PLANNED
from histwar.staging.questions import Asking
from histwar.staging.supply import links_named

Date = datetime.date | str
MOST_DAYS = 40


def _engagement(name: str, changes: dict[str, Any]) -> Engagement:
    real = find_battle(name).engagement
    valid = [field.name for field in fields(Engagement)]
    for key, value in changes.items():
        if key not in valid:
            raise unknown("feature of a battle", key, valid)
        if key != "day" and type(value) is not (kind := type(getattr(real, key))):
            raise InputError(f"{key} is of the type {kind.__name__}, and cannot be {value!r:.40}.")
    changes["day"] = parse_day(changes.get("day", real.day))
    return replace(real, **changes)


class Comparison:
    """Each method gives a DataFrame. docs/comparing.md has their columns and methods."""

    def place(self, lon: float, lat: float, date: Date) -> pd.DataFrame:
        """A place's cell, terrain, holder and defenders in each design."""
        return ground.place(lon, lat, parse_day(date))

    def gap(self, date: Date, army: str = "de-1st", other: str = "de-2nd") -> pd.DataFrame:
        """How far apart two armies' infantry was, and how much of that each board shows."""
        armies = one_name("army", army), one_name("other", other)
        return ground.gap_table(ground.gaps(parse_day(date), armies))

    def battle(self, name: str, days: int | None = None, **changes: Any) -> pd.DataFrame:
        """Each design's exact distributions of the losses and of the ground taken."""
        days = battles.days_of(find_battle(name)) if days is None else whole_number("days", days)
        if not 1 <= days <= MOST_DAYS:
            raise InputError(f"A battle lasts 1 to {MOST_DAYS} days, not {days}.")
        return battles.distributions(_engagement(name, changes), days)

    def force_ratio(self, name: str, **changes: Any) -> pd.DataFrame:
        """The chance that one combat takes the ground, against the ratio of the forces."""
        return battles.by_force_ratio(_engagement(name, changes))

    def obstacles(self, name: str, **changes: Any) -> pd.DataFrame:
        """That chance at two to one in the open, and behind a river, a fort or trenches."""
        return battles.by_obstacle(_engagement(name, changes))

    def supply(
        self, date: Date, cut: Iterable[tuple[str, str]] = (), hold_maubeuge: bool = False
    ) -> pd.DataFrame:
        """Who suffers from cut railways or a Maubeuge that holds out, how soon and how badly."""
        holds = true_or_false("hold_maubeuge", hold_maubeuge)
        return supply_line.hardship(parse_day(date), links_named(cut), holds).summary

    def march(self, forced: bool = False) -> gpd.GeoDataFrame:
        """The ground that a corps can reach in twelve days, and the real march."""
        return march.marches(true_or_false("forced", forced)).copy()

    def question(
        self,
        question: Asking,
        runs: int = 20,
        seed: int = 1,
        player: str = PLANNED,
        executor: Executor | None = None,
    ) -> pd.DataFrame:
        """One what-if study's summary in each design."""
        found = studies.begin(question, runs, seed, player)
        for each in found.values():
            if not isinstance(each, str) and not each.resume(executor).finished:
                break
        return studies.differences(found)

    def backtests(
        self, runs: int = 20, seed: int = 1, executor: Executor | None = None
    ) -> pd.DataFrame:
        """Every design's backtest."""
        tables: dict[str, pd.DataFrame] = {}
        for design in DESIGNS:
            study = historical_study(design, runs, seed, executor)
            if study._paired or not tables:
                tables[design] = front_errors(study)
            # An interrupt is meant for all the designs, and not only for the one in play.
            if not study.finished:
                break
        return pd.concat(tables, names=["design"]).droplevel(1).reset_index()

    def scorecard(self) -> pd.DataFrame:
        """The chance that each design gives to each real battle's outcome."""
        return battles.scorecard()

    def mechanics(self) -> pd.DataFrame:
        """How each design treats scale, time, command and the rest, with its rules."""
        return mechanics.mechanics()

    def _repr_html_(self) -> str:
        names = [name for name in vars(Comparison) if name[0] != "_"]
        return Macros("notebook.html").comparison(names)


def comparison() -> Comparison:
    """The tables behind the comparison notebook."""
    return Comparison()
