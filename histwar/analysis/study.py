"""A what-if study: many games of a baseline and of a change, on paired seeds."""

import os
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from histwar.analysis import evidence, study_export, study_file, study_report
from histwar.analysis.inquiry import Arm, Edits, Inquiry, Start, inquiry, whole_number
from histwar.analysis.workers import check_executor, finished_runs
from histwar.designs import find_design
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.files import checked_path
from histwar.geo.board import shared_board
from histwar.history.days import parse_day, span_name
from histwar.players import campaigns
from histwar.players.campaigns import run_seed
from histwar.players.computer import GENERAL
from histwar.staging.questions import Asking

File = str | os.PathLike[str]
COLUMNS = (
    *("winner", "paris_taken", "closest_to_paris_km", "german_losses", "entente_losses"),
    *("last_turn", "ending"),
)
# A study is saved this often, or less often if saving would take over a twentieth of its time.
SAVE_SECONDS, SAVE_SHARE = 3, 20


class Study:
    """Made by `histwar.what_if` or `histwar.load`."""

    def __init__(
        self, asking: Inquiry, wanted: int, stored: study_file.Results | None = None
    ) -> None:
        self._inquiry, self._wanted = asking, wanted
        self._results = stored or study_file.Results.empty(asking)
        # The players of a later histwar may choose differently from those that made a stored run.
        self._checked = stored is None
        self._tallies: dict[Arm, tuple[set[int], NDArray[np.int32]]] = {}

    @property
    def design(self) -> str:
        return self._inquiry.design

    @property
    def title(self) -> str:
        return self._results.title

    @property
    def _days(self) -> list[date]:
        first, last = map(date.fromisoformat, self._results.days)
        return [first + timedelta(days) for days in range((last - first).days + 1)]

    @property
    def _paired(self) -> list[int]:
        """The runs that every arm has finished."""
        outcomes = [self._results.outcomes[arm].copy() for arm in self._inquiry.arms]
        return sorted(run for run in outcomes[0] if run in outcomes[-1] and run < self._wanted)

    @property
    def finished(self) -> bool:
        return len(self._paired) == self._wanted

    def _table(self, arm: Arm, runs: list[int]) -> pd.DataFrame:
        outcomes = self._results.outcomes[arm]
        rows = [
            (run_seed(self._inquiry.seed, r), *(getattr(outcomes[r], c) for c in COLUMNS))
            for r in runs
        ]
        return pd.DataFrame(rows, pd.Index(runs, name="run", dtype=int), ["seed", *COLUMNS])

    @property
    def runs(self) -> pd.DataFrame:
        """A row per finished run, with the change made. With no question, it is the baseline."""
        return self._table(self._inquiry.arms[-1], self._paired)

    @property
    def baseline(self) -> pd.DataFrame:
        """The same runs, on the same seeds, with nothing changed."""
        return self._table("baseline", self._paired)

    @property
    def summary(self) -> pd.DataFrame:
        """A row per measure, with 95% intervals."""
        runs, changes = self._paired, len(self._inquiry.arms) > 1
        return evidence.summary(
            self._table("baseline", runs), self._table("changed", runs) if changes else None
        )

    @property
    def verdict(self) -> str:
        """One sentence that says whether the difference is more than noise."""
        return evidence.sentence(self.summary, len(self._paired))

    def _held(self, arm: Arm, run: int) -> NDArray[np.bool_]:
        """Whether the Germans hold each of the board's cells, by day."""
        cells, days = (
            shared_board(self.design).cells.index,
            self._results.outcomes[arm][run].control,
        )
        changes = np.zeros((len(self._days), len(cells)), dtype=bool)
        # A run that was played on to a quiet moment may begin a turn later than the first run.
        days = days[-len(changes) :] if len(days) <= len(changes) else _merged(days, len(changes))
        for day, changed in enumerate(days, len(changes) - len(days)):
            changes[day, cells.get_indexer(changed.split())] = True
        held = np.logical_xor.accumulate(changes)
        held[: len(changes) - len(days)] = held[len(changes) - len(days)]
        return held

    def _shares(self, arm: Arm) -> NDArray[np.float64]:
        """The share of runs in which the Germans hold each cell, by day."""
        shape = len(self._days), len(shared_board(self.design).cells)
        counted, tally = self._tallies.setdefault(arm, (set(), np.zeros(shape, np.int32)))
        for run in set(self._paired) - counted:
            tally += self._held(arm, run)
            counted.add(run)
        return tally / len(counted) if counted else np.full(shape, np.nan)

    def control(self, date: date | str) -> gpd.GeoDataFrame:
        """A row per cell: how often it is German-held on a date, in `baseline` and `changed`."""
        if (day := parse_day(date)) not in (days := self._days):
            raise InputError(f"This study covers {span_name(days[0], days[-1])} 1914.")
        shares = {arm: self._shares(arm)[days.index(day)] for arm in self._inquiry.arms}
        return shared_board(self.design).cells[["geometry"]].assign(**shares)

    def replay(self, run: int, baseline: bool = False) -> Game:
        """The whole game of one run, played again from its seed."""
        arm = "baseline" if baseline else self._inquiry.arms[-1]
        if whole_number("run", run) not in self._results.outcomes[arm]:
            raise InputError(f"There is no finished run {run}. The index of study.runs lists them.")
        game, outcome = campaigns.play_out(
            getattr(self._inquiry, arm), run_seed(self._inquiry.seed, run)
        )
        if outcome != self._results.outcomes[arm][run]:
            raise InputError(
                "This study was made by a histwar whose computer players or rules differ. Its "
                "results stand, but its runs cannot be played again or added to."
            )
        return game

    def _missing(self) -> list[tuple[tuple[Arm, int], campaigns.Setting, int]]:
        return [
            ((arm, run), getattr(self._inquiry, arm), run_seed(self._inquiry.seed, run))
            for run in range(self._wanted)
            for arm in self._inquiry.arms
            if run not in self._results.outcomes[arm]
        ]

    def _play(
        self,
        executor: Any,
        path: File | None,
        on_run: Callable[[], None] = lambda: None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        tasks, outcomes = self._missing(), self._results.outcomes
        if tasks and not self._checked and (done := outcomes[self._inquiry.arms[-1]]):
            self.replay(min(done))
        self._checked, due = True, 0.0

        def keep() -> float:
            began = time.monotonic()
            if path is not None:
                self.save(path)
            return time.monotonic() + max(SAVE_SECONDS, SAVE_SHARE * (time.monotonic() - began))

        due = keep()
        try:
            for (arm, run), outcome in finished_runs(tasks, executor, cancelled) if tasks else ():
                outcomes[arm][run] = outcome
                on_run()
                due = keep() if time.monotonic() > due else due
        finally:
            keep()

    def resume(self, executor: Executor | None = None, path: File | None = None) -> "Study":
        """Plays the runs that are missing. If it is interrupted, it keeps those that finished."""
        check_executor(executor)
        try:
            self._play(executor, path)
        except KeyboardInterrupt:
            done = f"{len(self._paired)} of {self._wanted}"
            warnings.warn(f"Interrupted after {done} runs. study.resume() goes on.", stacklevel=2)
        return self

    def save(self, path: File) -> None:
        """Writes the study to a file, which `histwar.load` opens."""
        study_file.write(path, self._inquiry, self._wanted, self._results)

    def _all_runs(self) -> pd.DataFrame:
        runs = self._paired
        return pd.concat(
            {arm: self._table(arm, runs) for arm in self._inquiry.arms}, names=["arm"]
        ).reset_index()

    def to_csv(self, path: File) -> None:
        """A row per run of each arm."""
        study_export.write_csv(path, self._all_runs())

    def to_geopackage(self, path: File) -> None:
        """Layers of control by date, the real front, the runs and the summary, for QGIS."""
        shares = {arm: self._shares(arm) for arm in self._inquiry.arms}
        tables = {"runs": self._all_runs(), "summary": self.summary.reset_index()}
        study_export.write_geopackage(path, self.design, self._days, shares, tables)

    def _heading(self) -> str:
        asking = self._inquiry
        return (
            f"{find_design(self.design).title}, from: {self._results.start}. German player: "
            f"{asking.german}. Entente player: {asking.entente}. "
            f"{len(self._paired)} of {self._wanted} runs."
        )

    def __repr__(self) -> str:
        return study_report.as_text(self.title, self._heading(), self.summary, self.verdict)

    def _repr_html_(self) -> str:
        return study_report.as_html(self.title, self._heading(), self.summary, self.verdict)


def _merged(days: tuple[str, ...], count: int) -> tuple[str, ...]:
    """The last `count` days, with the changes of all the earlier ones folded into the first."""
    held: set[str] = set()
    for changed in days[: len(days) - count + 1]:
        held ^= set(changed.split())
    return (" ".join(held), *days[len(days) - count + 1 :])


def read_study(path: File, content: dict[str, Any] | None = None) -> Study:
    return Study(*study_file.read(path, content))


def begin(asking: Inquiry, runs: int, path: File | None) -> Study:
    """A study with no runs yet, or the same study as far as a file already has it."""
    wanted = whole_number("runs", runs, least=1)
    asking.check()
    if path is None or not checked_path(path).exists():
        return Study(asking, wanted)
    stored, most, results = study_file.read(path)
    if study_file.encoded(stored) != study_file.encoded(asking):
        raise InputError(f"{Path(path).name} holds a different study. Choose another file.")
    return Study(asking, max(wanted, most), results)


def what_if(
    design: str,
    question: Asking = None,
    runs: int = 200,
    seed: int = 1,
    german: str = GENERAL,
    entente: str = GENERAL,
    executor: Executor | None = None,
    *,
    start: Start = None,
    scenario: str | None = None,
    edits: Edits | None = None,
    path: File | None = None,
) -> Study:
    """Has the computer play a design many times, with and without a change.

    `question` is an id in QUESTIONS, a list of them, or a dict from ids to degrees. `start` is a
    date, a game or a saved game's file. `edits` gives counters new cells, or None to take them
    away. With `path`, the study is saved there as it goes, and goes on from what is there.
    """
    asking = inquiry(design, question, seed, (german, entente), start, scenario, edits)
    return begin(asking, runs, path).resume(executor, path)
