"""A sweep, a ranking or a search for the least change, as it fills in."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import ipywidgets
import pandas as pd
from matplotlib.figure import Figure

from histwar.analysis import survey
from histwar.analysis.labels import Label
from histwar.analysis.least_change import LeastChange
from histwar.analysis.rankings import Ranking
from histwar.analysis.study import Study
from histwar.analysis.study_report import CAUTION
from histwar.analysis.survey import Playing
from histwar.analysis.sweeps import Sweep
from histwar.designs import find_design
from histwar.markup import Macros
from histwar.render import survey_charts
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.slow_button import SlowButton

_HTML = Macros("what_if.html")

# About how many changes a search tries.
CHANGES_SEARCHED = 14


class Inquiry(NamedTuple):
    """What the page needs of each kind."""

    title: str
    about: str
    found: Sweep | Ranking | LeastChange
    studies: Callable[[], Iterable[Study]]
    play: Callable[[Playing], None]
    draw: Callable[[], Figure]
    games: int
    refusals: tuple[str, ...] = ()


def sweeping(found: Sweep) -> Inquiry:
    studies = found.studies.values
    return Inquiry(
        title=f"{found.title}, by degrees",
        about="Each point is the changed games at one degree, with its 95% interval.",
        found=found,
        studies=studies,
        play=partial(survey.play, studies()),
        draw=partial(survey_charts.sweep, found),
        games=survey.games_left(studies()),
    )


def ranking(found: Ranking) -> Inquiry:
    studies = found.studies.values
    reasons = found.by_design["why_not"]
    return Inquiry(
        title="Every question, in order of its effect",
        about=(
            "The swing puts together Paris falling, who wins, the nearest approach to Paris and "
            "the losses. A swing of 1 is large. A filled marker is a clear effect."
        ),
        found=found,
        studies=studies,
        play=partial(survey.play, studies()),
        draw=partial(survey_charts.ranking, found),
        games=survey.games_left(studies()),
        refusals=tuple(reasons[reasons != ""]),
    )


def searching(found: LeastChange) -> Inquiry:
    return Inquiry(
        title="The least change that takes Paris",
        about=(
            "It tries each change that helps the Germans, then several together, and then lower "
            "degrees. It can miss a change that it has not tried."
        ),
        found=found,
        studies=lambda: found.studies,
        play=found.search,
        draw=lambda: survey_charts.tried(found.table),
        games=CHANGES_SEARCHED * found.studies[0]._wanted,
    )


def _name(study: Study) -> str:
    return f"{study.title} ({find_design(study.design).short_title})"


class SurveyPage:
    def __init__(
        self, inquiry: Inquiry, open_study: Callable[[Study], None], feedback: Feedback
    ) -> None:
        self.inquiry = inquiry
        self.slow = SlowButton("Go on", self.resume, feedback)
        self.panel = ChartPanel(inquiry.title.partition(",")[0], feedback)
        self._text = styled(ipywidgets.HTML(), "hw-scroll")
        self.study = ipywidgets.Dropdown(tooltip="One of its studies")
        self._open = button("See why", lambda: open_study(self.study.value), feedback)
        page = ipywidgets.VBox([self.slow.widget, self._text, row(self.study, self._open)])
        side = styled(
            ipywidgets.VBox([styled(ipywidgets.Box([page]), "hw-page")]), "hw-side", "hw-results"
        )
        sheet = styled(ipywidgets.VBox([self.panel.saving, self.panel.picture]), "hw-sheet")
        self.widget = styled(ipywidgets.HBox([sheet, side]), "hw-main")

    def resume(self) -> None:
        def work(job: Job) -> None:
            self.inquiry.play(Playing(None, self.slow.step, lambda: job.cancelled))

        self.slow.run(self.inquiry.games, work, self.refresh)
        self.refresh()

    def cancel(self) -> None:
        if self.slow.job:
            self.slow.job.cancelled = True

    def _label(self, studies: list[Study]) -> Label:
        designs = dict.fromkeys(find_design(each.design).title for each in studies)
        return Label(
            title=self.inquiry.title,
            game=f"{', '.join(designs)}, {studies[0]._setup}",
            dates=studies[0]._label().dates,
            question=self.inquiry.found.verdict,
            key=f"{self.inquiry.about} {CAUTION}",
        )

    def refresh(self) -> None:
        inquiry = self.inquiry
        studies = list(inquiry.studies())
        begun = [each for each in studies if each._paired]
        running = bool(self.slow.job and self.slow.job.running)
        finished = not running and all(each.finished for each in studies)
        table: pd.DataFrame = inquiry.found.table if begun else pd.DataFrame()
        verdict = inquiry.found.verdict if begun else "The first games are being played."
        if table.empty:
            self.panel.say("The chart comes with the first games.")
        else:
            self.panel.show(table, self._label(begun), inquiry.draw, verdict)
        verdict = verdict if finished or not begun else f"Not finished. {verdict}"
        self._text.value = _HTML.survey(verdict, inquiry.about, inquiry.refusals, CAUTION)
        self.slow.widget.layout.display = "none" if finished else None
        chosen = self.study.value
        self.study.options = [(_name(each), each) for each in begun if each.finished]
        listed = [each for _, each in self.study.options]
        self.study.value = chosen if chosen in listed else next(iter(listed), None)
        self._open.disabled = not listed
