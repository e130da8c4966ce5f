"""Same question: one what-if through every design."""

from functools import partial

import ipywidgets

from histwar.analysis.comparison import studies
from histwar.analysis.labels import Label
from histwar.analysis.study import Study
from histwar.analysis.study_report import CAUTION
from histwar.markup import Macros, common
from histwar.players.computer import PLAYERS, RANDOM
from histwar.render import charts
from histwar.staging import questions
from histwar.ui.compare.chart_panel import ChartPanel
from histwar.ui.compare.parts import ALL_GAMES, SlowButton, beside, named, scrolling
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.controls import row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("compare/panels.html")

RUNS = (2, 10, 20, 50, 100)
SEED = 1
WAITING = (
    "Choose a question, and press Ask all four. The largest game comes last, and takes minutes."
)


KEY = (
    "A difference is the changed games' figure less the unchanged games', with its 95% interval. "
    "In the chart, a filled marker is more than noise."
)


def play_all(found: studies.Studies, slow: SlowButton, job: Job) -> None:
    for each in found.values():
        if isinstance(each, Study) and not job.cancelled:
            each._play(None, slow.step, lambda: job.cancelled)


def _verdict(found: Study | str) -> str:
    if isinstance(found, str):
        return f"Cannot say. {found}"
    return found._verdict_so_far


class QuestionPanel:
    def __init__(self, feedback: Feedback) -> None:
        shared = [name for name, question in questions.QUESTIONS.items() if not question.design]
        asked = [
            (questions.in_words(name, degree), name)
            for name, degree in questions.asked(shared).items()
        ]
        players = [
            (f"Both sides {w.lower()}", name) for name, w in PLAYERS.items() if name != RANDOM
        ]
        self.question = styled(ipywidgets.Dropdown(options=asked, value="no-british"), "hw-long")
        self.player = styled(ipywidgets.Dropdown(options=players), "hw-long")
        self.runs = styled(
            ipywidgets.Dropdown(options=[(f"{n} games each way", n) for n in RUNS], value=20),
            "hw-long",
        )
        self.slow = SlowButton("Ask all four", self._start, feedback)
        self.chart_panel = ChartPanel("Same question", feedback)
        self._text = scrolling()
        self._agreement = styled(ipywidgets.HTML(), "hw-scroll", "hw-agreement")
        self.found: studies.Studies = {}
        self._title = self._players = ""
        self.chart_panel.say(WAITING)
        sheet = [self.chart_panel.saving, self.chart_panel.picture, self._agreement]
        self.rows = [
            row(self.question, self.player, self.runs),
            beside(sheet, [self.slow.widget, self._text]),
        ]
        self._text.value = common.notice(CAUTION)

    def _start(self) -> None:
        self._title = self.question.label
        self._players = self.player.label
        self.found = studies.begin(self.question.value, self.runs.value, SEED, self.player.value)
        games = sum(2 * self.runs.value for each in self.found.values() if isinstance(each, Study))
        self._show()
        self.slow.run(games, partial(play_all, self.found, self.slow), self._show)

    def _show(self) -> None:
        table = studies.differences(self.found)
        sentences = studies.agreement(table)
        if (table["runs"] > 0).any():
            label = Label(
                title="Same question",
                game=f"{ALL_GAMES}. {self._players}",
                dates="August 1914 to the end of each game",
                question=f"What if: {self._title}. {' '.join(sentences)}",
                key=f"{KEY} {CAUTION}",
            )
            self.chart_panel.show(
                table, label, partial(charts.differences, table), " ".join(sentences)
            )
        else:
            self.chart_panel.say("The chart comes with the first pair of games.")
        self._agreement.value = _HTML.agreement(self._title, sentences)
        verdicts = {design: _verdict(each) for design, each in self.found.items()}
        self._text.value = _HTML.verdicts(verdicts, CAUTION, named)
