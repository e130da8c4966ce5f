"""Asking a question: the game, the start, the players, and what is changed."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import ipywidgets

from histwar.analysis.study_spec import StudySpec, study_spec
from histwar.designs import find_design
from histwar.errors import InputError
from histwar.history.days import day_name, days_between
from histwar.markup import common
from histwar.players import campaigns
from histwar.players.computer import PLAYERS
from histwar.session import shelf
from histwar.staging import questions
from histwar.staging.games import playable_designs, rules_of
from histwar.ui.what_if.editor import OpeningMap
from histwar.ui.what_if.question_list import QuestionList
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

RUNS = (4, 10, 20, 50, 100, 200, 500)
USUAL_RUNS = 50
SEED = 1


class QuestionForm:
    def __init__(
        self,
        begin: Callable[[StudySpec, int], None],
        open_study: Callable[[Path], None],
        feedback: Feedback,
    ) -> None:
        self._begin = begin
        self._busy = False
        titles = [(find_design(design).title, design) for design in playable_designs()]
        players = [(words, name) for name, words in PLAYERS.items()]
        self.design = ipywidgets.Dropdown(description="Game", options=titles)
        self.start = ipywidgets.Dropdown(description="Start from")
        self.german = ipywidgets.Dropdown(description="Germans", options=players)
        self.entente = ipywidgets.Dropdown(description="Entente", options=players)
        counts = [(f"{count} games each way", count) for count in RUNS]
        self.runs = ipywidgets.Dropdown(
            options=counts, value=USUAL_RUNS, tooltip="More games, less noise"
        )
        self.saved = ipywidgets.Dropdown(tooltip="Saved studies")
        self.questions = QuestionList(lambda: self._preview(self.editor.edits), feedback)
        self.editor = OpeningMap(self._preview, feedback)
        self._notice = ipywidgets.HTML()
        on_change(self.design, lambda _: self._design_chosen(), feedback)
        on_change(self.start, lambda _: self._start_chosen(), feedback)
        on_change(self.saved, lambda path: open_study(path) if path else None, feedback)
        go = styled(button("Run the study", self._run, feedback), "hw-primary")
        choices = [self.design, self.start, row(self.german, self.entente)]
        parts = [*choices, styled(ipywidgets.VBox([self.questions.widget]), "hw-scroll")]
        page = ipywidgets.VBox([*parts, self._notice, row(self.runs, go)])
        side = styled(
            ipywidgets.VBox([styled(ipywidgets.Box([page]), "hw-page")]), "hw-side", "hw-asking"
        )
        self.widget = styled(ipywidgets.HBox([self.editor.widget, side]), "hw-main")
        self._design_chosen()

    def refresh(self) -> None:
        studies = [(path.stem, path) for path in shelf.saved(shelf.STUDIES)]
        self.saved.options = [("Open a saved study…", None), *studies]
        self.saved.index = 0
        self.saved.disabled = not studies

    def _spec(self, asked: questions.Asking, edits: dict[str, str | None]) -> StudySpec:
        start = self.start.value
        players = (self.german.value, self.entente.value)
        scenario = start if isinstance(start, str) else None
        return study_spec(
            self.design.value, asked, SEED, players, None if scenario else start, scenario, edits
        )

    def _design_chosen(self) -> None:
        rules = rules_of(self.design.value)
        (_, whole), *others = rules.scenarios.items()
        days = days_between(rules.first_day, rules.last_day)
        starts: list[tuple[str, str | date | Path | None]] = [
            (whole, None),
            *((title, name) for name, title in others),
            *((f"Saved game: {path.stem}", path) for path in shelf.saved(shelf.FOLDER)),
            *((f"The armies as they stood on {day_name(day)}", day) for day in days),
        ]
        self._busy = True
        self.start.options = starts
        self.start.index = 0
        self._busy = False
        self._start_chosen()

    def _start_chosen(self) -> None:
        if self._busy:
            return
        # Unticking what cannot be asked would otherwise draw the map each time.
        self._busy = True
        try:
            plain = self._spec(None, {})
            plain.check()
            state = plain.opening().position

            def obstacle(name: str) -> str:
                degree = questions.QUESTIONS[name].degree
                spec = self._spec(name, {}) if questions.QUESTIONS[name].design else plain
                return spec.obstacle(name, degree.most if degree else None, state)

            self.questions.offer(self.design.value, obstacle)
        except InputError as error:
            self._say(str(error))
            return
        finally:
            self._busy = False
        self.editor.edits = {}
        self._preview({})

    def _say(self, text: str) -> None:
        self._notice.value = common.notice(text, role="alert")

    def _preview(self, edits: dict[str, str | None]) -> None:
        if self._busy:
            return
        try:
            spec = self._spec(self.questions.asked, edits)
            spec.check()
        except InputError as error:
            self._say(str(error))
        else:
            self._say("")
            opening = campaigns.altered(spec.opening("changed"), spec.changed)
            self.editor.show(opening, edits, spec.title)

    def _run(self) -> None:
        try:
            self._begin(self._spec(self.questions.asked, self.editor.edits), self.runs.value)
        except InputError as error:
            self._say(str(error))
