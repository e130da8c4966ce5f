"""The what-if page: the question, then its results, and then any run as a replay."""

from pathlib import Path

import ipywidgets

from histwar.analysis import study
from histwar.analysis.study_spec import StudySpec
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.markup import Macros
from histwar.session import shelf
from histwar.session.session import ONE_PLAYER, Session
from histwar.ui.play.game_screen import GameScreen
from histwar.ui.what_if.form import QuestionForm
from histwar.ui.what_if.results import ResultsPage
from histwar.ui.what_if.surveys import Inquiry, SurveyPage
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.page import Page

_HTML = Macros("what_if.html")


class WhatIfView:
    def __init__(self, page: Page) -> None:
        self._page = page
        feedback = page.feedback
        self.results: ResultsPage | None = None
        self.screen: GameScreen | None = None
        self.form = QuestionForm(self._begin, self._inquire, self._open, feedback)
        self._title = styled(ipywidgets.HTML(), "hw-date", "hw-turn", "hw-title")
        self._to_form = button("‹ Ask another", self.ask, feedback)
        self._to_results = button("Back to the results", self._show_results, feedback)
        self.survey: SurveyPage | None = None
        self._to_survey = button("Back to the chart", self._show_survey, feedback)
        self._bar = row()

    def _show(self, title: str, buttons: list[ipywidgets.Widget], *rows: ipywidgets.Widget) -> None:
        self._title.value = _HTML.title(title)
        self._bar.children = [self._title, *buttons, self._page.fill]
        self._page.show(self._bar, self._page.feedback.widget, *rows)

    def ask(self) -> None:
        self.form.refresh()
        back = [self._to_results] if self.results else []
        back += [self._to_survey] if self.survey else []
        self._show("What if…?", [self.form.saved, *back], self.form.widget)

    def _show_results(self) -> None:
        if results := self.results:
            title = f"What if: {results.study.title}"
            back = [self._to_survey] if self.survey else []
            self._show(title, [self._to_form, *back], results.toolbar, results.widget)

    def _show_survey(self) -> None:
        if self.survey:
            self._show(self.survey.inquiry.title, [self._to_form], self.survey.widget)

    def _stop_work(self) -> None:
        if self.results:
            self.results.cancel()
        if self.survey:
            self.survey.cancel()

    def _show_part(self, found: study.Study) -> None:
        self.show(found)

    def _inquire(self, inquiry: Inquiry) -> None:
        self._stop_work()
        self.survey = SurveyPage(inquiry, self._show_part, self._page.feedback)
        self._show_survey()
        self.survey.resume()

    def show(self, found: study.Study, path: Path | None = None) -> ResultsPage:
        """A study that is still running stops, and can be opened again to go on."""
        if self.results:
            self.results.cancel()
        shelf.make(shelf.STUDIES)
        kept = path or shelf.new_autosave(shelf.STUDIES, found.title)
        self.results = ResultsPage(found, kept, self._watch, self._page.feedback)
        self._show_results()
        return self.results

    def _begin(self, spec: StudySpec, runs: int) -> None:
        found = study.begin(spec, runs, None)
        self._stop_work()
        self.show(found).resume()

    def _open(self, path: Path) -> None:
        if self.results and self.results.is_ahead_of(path):
            self._show_results()
            return
        try:
            self.show(study.read_study(path), path)
        except InputError as error:
            self._page.feedback.tell(str(error))

    def _watch(self, game: Game) -> None:
        self.screen = GameScreen(
            Session(game, ONE_PLAYER), self._page, self.ask, [self._to_results]
        )
        self.screen.replay.value = 0
        self._page.show(*self.screen.parts)


def explore(found: study.Study | None = None) -> ipywidgets.Widget:
    """The page for asking what-if questions, to show in a notebook. With a study, it shows that."""
    if not isinstance(found, study.Study | None):
        raise InputError(
            f"explore takes a study from what_if or load, or nothing, not {found!r:.60}."
        )
    page = Page()
    view = WhatIfView(page)
    if found:
        view.show(found)
    else:
        view.ask()
    return page.widget
