"""The play page: first the choice of a game, and then the game."""

from collections.abc import Callable
from datetime import date

import ipywidgets

from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.session.session import Session
from histwar.ui.play.game_screen import GameScreen
from histwar.ui.play.start_form import StartForm
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.page import Page


class PlayView:
    """`leave` goes back to a lesson, if the page was opened from one."""

    def __init__(self, page: Page, leave: Callable[[], None] | None = None) -> None:
        self._page = page
        feedback = page.feedback
        self.screen: GameScreen | None = None
        self.form = StartForm(self.begin, feedback)
        self._exits = [button("‹ Back to the lesson", leave, feedback)] if leave else []
        self._resume = button("Back to the game ›", self._show_game, feedback)
        gap = styled(ipywidgets.HTML(), "hw-turn")
        self._bar = row(gap, *self._exits, self._resume, page.fill)

    def choose(self) -> None:
        self.form.refresh()
        self._resume.layout.display = None if self.screen else "none"
        self._page.show(self._bar, self._page.feedback.widget, self.form.widget)

    def offer(self, day: date, design: str | None) -> None:
        self.choose()
        self.form.suggest(day, design)

    def begin(self, game: Game, seating: str | None) -> None:
        self.screen = GameScreen(Session(game, seating), self._page, self.choose, self._exits)
        self._show_game()

    def _show_game(self) -> None:
        if self.screen:
            self._page.show(*self.screen.parts)


def play(game: Game | None = None) -> ipywidgets.Widget:
    """The page for playing. A game opens with its saved seats, or else for two teams."""
    if not isinstance(game, Game | None):
        raise InputError(f"play takes a game from new_game or load, or nothing, not {game!r:.60}.")
    page = Page()
    view = PlayView(page)
    if game:
        view.begin(game, None)
    else:
        view.choose()
    return page.widget
