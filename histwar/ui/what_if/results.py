"""A study as it fills in: its progress, its map, its figures and its runs."""

import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import ipywidgets

from histwar.analysis import study_report
from histwar.analysis.study import Study
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.export.pictures import Caption
from histwar.geo.board import shared_board
from histwar.history.days import day_name
from histwar.markup import Macros, common
from histwar.render import shading
from histwar.staging.snapshot import Snapshot
from histwar.ui.what_if.editor import THE_FRONT
from histwar.ui.what_if.keeping import KeepPanel
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import (
    button,
    menu_options,
    on_change,
    row,
    styled,
)
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("what_if.html")

# The eve of the Marne, when the real front was at its furthest.
HIGH_WATER = date(1914, 9, 5)
_WINNERS = {"german": "German win", "entente": "Entente win", "draw": "Draw"}


def _run_title(run: Any) -> str:
    paris = "Paris fell" if run.paris_taken else f"{run.closest_to_paris_km:.0f} km from Paris"
    return f"Run {run.Index}: {_WINNERS.get(run.winner, run.winner)}, {paris}"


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
        self._cell = ""
        self._shot = Snapshot()
        days = study._days
        self.map = CampaignMap(THE_FRONT, lambda _: self._shot, self._inspect, feedback)
        self._caption = Caption()
        self.map.caption = lambda: self._caption
        views = menu_options({**study_report.ARM_TITLES, "": "Difference"})
        changed = len(study._spec.arms) > 1
        self.view = ipywidgets.ToggleButtons(
            options=views if changed else views[:1], value=study._spec.arms[-1]
        )
        on_change(self.view, lambda _: self.refresh(), feedback)
        self._legend = styled(ipywidgets.HTML(), "hw-legend")
        self._figures = ipywidgets.HTML()
        self._bar = styled(ipywidgets.IntProgress(max=study._wanted), "hw-progress")
        self._count = ipywidgets.HTML()
        self._stop = button("Cancel", self._stop_or_resume, feedback)
        self.run = ipywidgets.Dropdown(tooltip="A run to watch")
        self._watch = button("Watch this game", self._replay, feedback)
        self.days = DayControls(days[0], days[-1], lambda _: self.refresh(), feedback)
        self.keeping = KeepPanel(study, feedback)
        body = styled(
            ipywidgets.VBox([self._figures, row(self.run, self._watch), self.keeping.widget]),
            "hw-scroll",
        )
        page = ipywidgets.VBox([row(self._bar, self._count, self._stop), body])
        side = styled(
            ipywidgets.VBox([styled(ipywidgets.Box([page]), "hw-page")]), "hw-side", "hw-results"
        )
        sheet = styled(ipywidgets.VBox([self.map.widget, self._legend]), "hw-sheet")
        self.toolbar = row(styled(self.days.widget, "hw-grow"), self.view)
        self.widget = styled(ipywidgets.HBox([sheet, side]), "hw-main")
        self.days.go_to(min(max(HIGH_WATER, days[0]), days[-1]))
        self.refresh()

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

    def _inspect(self, lon: float, lat: float) -> None:
        self._cell = shared_board(self.study.design).cell_at(lon, lat) or ""
        self.refresh()

    def _heading(self, day: date, arm: str) -> str:
        subject = {
            "baseline": "The share of the unchanged games in which each place is German-held.",
            "changed": "The share of the changed games in which each place is German-held.",
            "": "How much more or less often each place is German-held with the change.",
        }
        lines = (
            f"{self.view.label}: German-held ground on {day_name(day)} 1914",
            f"What if: {self.study.title}.",
            self.study._heading(),
            f"{subject[arm]} {study_report.CAUTION}",
        )
        return "\n".join(lines)

    def _draw(self) -> str:
        """Returns a line about the cell that was clicked."""
        day = self.days.day
        arm = self.view.value
        held = self.study.control(day).drop(columns="geometry").fillna(0)
        values = held[arm] if arm else held["changed"] - held["baseline"]
        bands = shading.HELD if arm else shading.DIFFERENCE
        self._shot = shading.shaded(self.study.design, values.to_numpy(), bands, day)
        self._legend.value = shading.key(bands)
        self._caption = Caption(self._heading(day, arm), shading.key_entries(bands))
        self.map.draw()
        if not self._cell:
            return "Click the map for a place's own figures."
        runs = len(self.study._tallied)
        shares = (
            f"{held.at[self._cell, a] * runs:.0f} of {runs} ({study_report.ARM_TITLES[a].lower()})"
            for a in held
        )
        towns = shared_board(self.study.design).cells.at[self._cell, "towns"]
        place = f"{self._cell} ({towns[0]})" if len(towns) else self._cell
        return f"{place} is German-held on {day_name(day)} in {', and '.join(shares)}."

    def _list_runs(self) -> None:
        runs = self.study.baseline if self.view.value == "baseline" else self.study.runs
        chosen = self.run.value
        self.run.options = [(_run_title(run), run.Index) for run in runs.itertuples()]
        self.run.value = chosen if chosen in runs.index else next(iter(runs.index), None)
        busy = bool(self.replaying and self.replaying.running)
        self._watch.disabled = runs.empty or busy
        self._watch.description = "Playing it again…" if busy else "Watch this game"

    def refresh(self) -> None:
        study = self.study
        done = len(self.study._paired)
        self._bar.value = done
        self._count.value = common.text(self._progress(done))
        self._stop.description = self._stop.tooltip = "Cancel" if self.running else "Go on"
        self._stop.layout.display = "none" if study.finished and not self.running else None
        place = self._draw()
        verdict = study._verdict_so_far
        self._figures.value = _HTML.figures(
            verdict=verdict,
            table=study_report.table_html(study.summary) if done else "",
            caution=study_report.CAUTION,
            heading=study._heading(),
            place=place,
        )
        self._list_runs()
        self.keeping.refresh()

    def _replay(self) -> None:
        games = list[Game]()
        number = int(self.run.value)
        baseline = self.view.value == "baseline"

        def done() -> None:
            self._list_runs()
            for game in games:
                self._open_replay(game)

        self.replaying = Job(
            lambda _: games.append(self.study.replay(number, baseline)), done, done, self._feedback
        )
        self._list_runs()
        self.replaying.thread.start()
