"""A study as it fills in: its progress, its verdict and why, its charts and its games."""

import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import ipywidgets

from histwar.analysis import study_report
from histwar.analysis.likeness import HIGH_WATER
from histwar.analysis.study import Study
from histwar.analysis.study_report import ARM_TITLES, WINNERS
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.markup import Macros, common
from histwar.render import film_map
from histwar.render.reels import Reel, game_reel
from histwar.ui.what_if.daily_charts import DailyCharts
from histwar.ui.what_if.heat_map import HeatMap
from histwar.ui.what_if.keeping import KeepPanel
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.controls import (
    button,
    menu_options,
    on_change,
    row,
    styled,
)
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.film_wall import FilmWall

_HTML = Macros("what_if.html")

SHEETS = {"why": "Day by day", "games": "Typical games", "ground": "All the games"}


def _run_title(run: Any, typical: int | None) -> str:
    paris = "Paris fell" if run.paris_taken else f"{run.closest_to_paris_km:.0f} km from Paris"
    note = " (typical)" if run.Index == typical else ""
    return f"Run {run.Index}: {WINNERS.get(run.winner, run.winner)}, {paris}{note}"


class ResultsPage:
    """The study is kept in `path` as it goes."""

    def __init__(
        self, study: Study, path: Path, open_replay: Callable[[Game], None], feedback: Feedback
    ) -> None:
        self.study = study
        self.path = path
        self._feedback = feedback
        self._open_replay = open_replay
        self.job: Job | None = None
        self.replaying: Job | None = None
        self._began = (0.0, 0)
        days = study._arm("baseline").days
        self.tabs = ipywidgets.ToggleButtons(options=menu_options(SHEETS))
        on_change(self.tabs, lambda _: self.refresh(), feedback)
        self.charts = DailyCharts(study, feedback)
        self._followed = True
        self._kept_reels: dict[int, list[Reel]] = {}
        self._figures = ipywidgets.HTML()
        self._bar = styled(ipywidgets.IntProgress(max=study._wanted), "hw-progress")
        self._count = ipywidgets.HTML()
        self._stop = button("Cancel", self._stop_or_resume, feedback)
        self.run = ipywidgets.Dropdown(tooltip="A run to watch")
        self._listing = False
        on_change(self.run, self._run_chosen, feedback)
        self._watch = button("Watch this game", self._replay, feedback, "Move by move, to play on")
        self.days = DayControls(days[0], days[-1], lambda _: self._draw(), feedback)
        self.keeping = KeepPanel(study, feedback)
        body = styled(
            ipywidgets.VBox([self._figures, row(self.run, self._watch), self.keeping.widget]),
            "hw-scroll",
        )
        page = ipywidgets.VBox([row(self._bar, self._count, self._stop), body])
        self._side = styled(
            ipywidgets.VBox([styled(ipywidgets.Box([page]), "hw-page")]), "hw-side", "hw-results"
        )
        self.toolbar = row(styled(self.tabs, "hw-boards"), styled(self.days.widget, "hw-grow"))
        self.widget = styled(ipywidgets.HBox(), "hw-main")
        self.days.go_to(min(max(HIGH_WATER, days[0]), days[-1]))
        self.refresh()

    @cached_property
    def heat(self) -> HeatMap:
        return HeatMap(self.study, self._draw, self._feedback)

    @cached_property
    def wall(self) -> FilmWall:
        count = len(self.study._spec.arms)
        return FilmWall(count, film_map.THE_FRONT, film_map.key(), self._feedback)

    @property
    def running(self) -> bool:
        return bool(self.job and self.job.running)

    def is_ahead_of(self, path: Path) -> bool:
        """Whether that is this study's own file, and may lack its latest runs."""
        checkpoints = self.study._checkpoints
        return path.absolute() in checkpoints.paths and (self.running or bool(checkpoints.failure))

    def resume(self) -> None:
        def work(job: Job) -> None:
            self.study._play(None, job.progressed, lambda: job.cancelled)

        try:
            self.study._checkpoints.add(self.path)
        except InputError as error:
            self._feedback.tell(f"{error} The study goes on, but only Save will keep it.")
        self._began = time.monotonic(), len(self.study._paired)
        self.job = Job(work, self.refresh, self.refresh, self._feedback)
        self.refresh()
        self.job.thread.start()

    def cancel(self) -> None:
        if self.job:
            self.job.cancelled = True

    def _stop_or_resume(self) -> None:
        if self.running:
            self.cancel()
        else:
            self.resume()

    def _progress(self, done: int) -> str:
        since, before = self._began
        wanted = self.study._wanted
        words = f"{done} of {wanted}"
        if not self.running or done < before + 2:
            return words
        left = (time.monotonic() - since) * (wanted - done) / (done - before)
        time_left = f"{left:.0f} s" if left < 100 else f"{left / 60:.0f} min"
        return f"{words}, {time_left} to go"

    def _run_chosen(self, _: object) -> None:
        if not self._listing:
            self._followed = False
            self.tabs.value = "games"
            self._draw()

    def _list_runs(self) -> None:
        """The typical run is the one shown, until the user chooses another."""
        runs = self.study.runs
        typical = self.study.typical_run
        chosen = typical if self._followed else self.run.value
        self._listing = True
        self.run.options = [(_run_title(run, typical), run.Index) for run in runs.itertuples()]
        self.run.value = chosen if chosen in runs.index else typical
        self._listing = False
        busy = bool(self.replaying and self.replaying.running)
        self._watch.disabled = runs.empty or busy
        self._watch.description = "Playing it again…" if busy else "Watch this game"

    def _reels(self, run: int) -> list[Reel]:
        if run not in self._kept_reels:
            titles = {arm: f"{ARM_TITLES[arm]}, run {run}" for arm in self.study._spec.arms}
            films = {arm: self.study._arm(arm).film(run) for arm in titles}
            self._kept_reels = {run: [game_reel(titles[arm], films[arm]) for arm in titles]}
        return self._kept_reels[run]

    def _draw(self) -> None:
        if self.tabs.value == "why":
            self.charts.show()
            sheet = self.charts.widget
        elif self.tabs.value == "games":
            run = self.run.value
            reels = [] if run is None else self._reels(run)
            self.wall.show(reels, self.days.day, self.days.playing)
            sheet = self.wall.widget
        else:
            self.heat.show(self.days.day)
            sheet = self.heat.widget
        self.days.widget.layout.visibility = "hidden" if self.tabs.value == "why" else None
        self.widget.children = [sheet, self._side]

    def refresh(self) -> None:
        study = self.study
        done = len(self.study._paired)
        self._bar.value = done
        self._count.value = common.text(self._progress(done))
        self._stop.description = self._stop.tooltip = "Cancel" if self.running else "Go on"
        self._stop.layout.display = "none" if study.finished and not self.running else None
        self._figures.value = _HTML.figures(
            verdict=study._verdict_so_far,
            sentences=study._sentences,
            table=study_report.table_html(study.summary) if done else "",
            endings=study.endings.rename(columns=ARM_TITLES),
            about_endings=study_report.ABOUT_ENDINGS,
            caution=study_report.CAUTION,
            heading=study._heading(),
        )
        self._list_runs()
        self._draw()
        self.keeping.refresh()

    def _replay(self) -> None:
        games = list[Game]()
        number = int(self.run.value)
        baseline = self.tabs.value == "ground" and self.heat.view.value == "baseline"

        def done() -> None:
            self._list_runs()
            for game in games:
                self._open_replay(game)

        self.replaying = Job(
            lambda _: games.append(self.study.replay(number, baseline)), done, done, self._feedback
        )
        self._list_runs()
        self.replaying.thread.start()
