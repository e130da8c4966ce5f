"""Against history: every design's backtest, and its scorecard of the real battles."""

from collections.abc import Iterable
from functools import partial

import pandas as pd

from histwar.analysis.backtest import front_errors
from histwar.analysis.comparison import battles as compared
from histwar.analysis.comparison import studies
from histwar.analysis.labels import Label
from histwar.analysis.study import Study
from histwar.designs import DESIGNS
from histwar.engine.events import counted
from histwar.history.battles import battles
from histwar.markup import Macros
from histwar.render import charts
from histwar.ui.compare.parts import ALL_GAMES, beside, named, scrolling
from histwar.ui.compare.question_panel import play_all
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import row, styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.slow_button import SlowButton

_HTML = Macros("compare/panels.html")
_PARTS = Macros("compare/parts.html")

RUNS = 6
SEED = 1
WAITING = (
    f"The computer follows the real armies' orders in each game, {RUNS} times. How far does its "
    "front stray from the real one? It takes about a minute."
)
UNSCORED = "What chance does each game give to what really happened in each battle?"


SCORECARD = Label(
    title="Against history: the battles",
    game=ALL_GAMES,
    dates="August to November 1914",
    question=UNSCORED,
    key="Under each design is the chance, from 0 to 1, that it gives to the real outcome.",
)


def _backtest_label(designs: Iterable[str], runs: int) -> Label:
    return Label(
        title="Against history: the front",
        game=", ".join(charts.NAMES[design] for design in designs),
        dates="August 1914 to the end of each game",
        question="If both sides follow history, how far does the front stray from the real one?",
        key=f"Each error is in km, and is the median of {counted(runs, 'run')}. The static front, "
        "dotted in the chart, is one that never moves.",
    )


class HistoryPanel:
    def __init__(self, feedback: Feedback) -> None:
        self.runs = RUNS
        self.fronts = SlowButton("Run the backtests", self._start_fronts, feedback)
        self.scoring = SlowButton("Score the battles", self._start_scoring, feedback)
        self.chart_panel = ChartPanel("Backtests", feedback)
        self.card = ChartPanel("Scorecard", feedback, drawn=False)
        self._errors: dict[str, pd.DataFrame] = {}
        self._scored: pd.DataFrame | None = None
        self._text = scrolling()
        self._text.value = _PARTS.waiting(UNSCORED)
        self.chart_panel.say(WAITING)
        sheet = [
            row(styled(self.fronts.widget, "hw-grow")),
            self.chart_panel.picture,
            self.chart_panel.saving,
        ]
        self.rows = [beside(sheet, [self.scoring.widget, self._text, self.card.saving], wide=True)]

    def _start_fronts(self) -> None:
        found = studies.begin_backtests(self.runs, SEED)
        self._errors = {}

        def work(job: Job) -> None:
            for design, each in found.items():
                play_all({design: each}, self.fronts, job)
                job.stop_if_cancelled()
                if isinstance(each, Study) and each.finished:
                    self._errors[design] = front_errors(each)

        self.fronts.run(self.runs * len(found), work, self._show_fronts)

    def _show_fronts(self) -> None:
        if errors := self._errors.copy():
            table = pd.concat(errors, names=["design"]).droplevel(1).reset_index()
            self.chart_panel.show(
                table,
                _backtest_label(errors, self.runs),
                partial(charts.backtests, table),
                "Distance from the real front",
            )

    def _start_scoring(self) -> None:
        def work(_: Job) -> None:
            self._scored = compared.scorecard(self.scoring.step)

        self.scoring.run(len(battles()), work, self._show_card)

    def _show_card(self) -> None:
        if self._scored is not None:
            self.card.show(self._scored, SCORECARD)
            scores = compared.scores(self._scored)
            self._text.value = _HTML.scorecard(self._scored, scores, DESIGNS, named)
