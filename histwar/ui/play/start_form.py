"""Choosing what to play: a design, a scenario or a day, and who takes which side."""

from collections.abc import Callable
from datetime import date
from functools import partial

import ipywidgets

from histwar.designs import find_design
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.history.days import day_name, days_between
from histwar.markup import Macros, common
from histwar.session import shelf
from histwar.session.save_titles import saved_game_title
from histwar.session.session import SEATINGS
from histwar.staging.games import load, new_game, outside_span, playable_designs, rules_of
from histwar.ui.play.own_tables import OwnTables
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("play/panels.html")


class StartForm:
    def __init__(self, begin: Callable[[Game, str | None], None], feedback: Feedback) -> None:
        self._begin = begin
        titles = [(find_design(design).title, design) for design in playable_designs()]
        self.design = ipywidgets.Dropdown(description="Game", options=titles)
        self.start = ipywidgets.Dropdown(description="Start from")
        seatings = [(title, name) for name, title in SEATINGS.items()]
        self.seating = ipywidgets.Dropdown(description="We play", options=seatings)
        self.saved = ipywidgets.Dropdown(description="Saved game")
        self.saved_seating = ipywidgets.Dropdown(
            description="Played by", options=[("Whoever played it before", ""), *seatings]
        )
        self._options = ipywidgets.VBox()
        self._notice = ipywidgets.HTML()
        self._about = ipywidgets.HTML()
        self._open = button("Open it", self._load, feedback)
        self.own = OwnTables(self._say, feedback)
        on_change(self.design, lambda _: self._design_chosen(), feedback)
        go = styled(button("Start the game", self._new_game, feedback), "hw-primary")
        parts = [
            ipywidgets.HTML(_HTML.start_heading()),
            self._notice,
            self.design,
            self.start,
            self.seating,
            self._options,
            row(go),
            self._about,
            self.saved,
            row(self.saved_seating, self._open),
            self.own.widget,
        ]
        page = styled(ipywidgets.VBox(parts), "hw-form")
        self.widget = styled(ipywidgets.Box([page]), "hw-main", "hw-start", "hw-page")
        self._design_chosen()

    def _design_chosen(self) -> None:
        rules = rules_of(self.design.value)
        days = days_between(rules.first_day, rules.last_day)
        self.start.options = [
            *((title, name) for name, title in rules.scenarios.items()),
            *((f"The armies as they stood on {day_name(day)}", day) for day in days),
        ]
        self.start.index = 0
        self.own.show(self.design.value)
        self.options = {
            name: ipywidgets.Checkbox(option.default, description=option.title, indent=False)
            for name, option in rules.options.items()
        }
        self._options.children = list(self.options.values())
        self._about.value = _HTML.about_game(rules.summary)

    def _say(self, text: str) -> None:
        self._notice.value = common.notice(text, role="alert")

    def refresh(self) -> None:
        self._say("")
        games = [(saved_game_title(path), path) for path in shelf.saved(shelf.FOLDER)]
        self.saved.options = games or [("None yet", None)]
        self.saved.index = self.saved_seating.index = 0
        self._open.disabled = self.saved.disabled = self.saved_seating.disabled = not games

    def suggest(self, day: date, design: str | None) -> None:
        """That design if it can be played on the day, or else the first that can."""
        covering = [each for each in playable_designs() if not outside_span(each, day)]
        self.design.value = design if design in covering else covering[0]
        self.start.value = day
        if design and design not in covering:
            title = find_design(design).title
            why = outside_span(design, day) or f"{title} cannot be played in this histwar."
            self._say(f"{why} Here is a game that can be played from {day_name(day)}.")

    def _new_game(self) -> None:
        start = self.start.value
        options = {name: box.value for name, box in self.options.items()}
        where = {"start": start} if isinstance(start, date) else {"scenario": start}
        tables = self.own.files or None
        make = partial(new_game, self.design.value, options=options, tables=tables, **where)
        self._start(make, self.seating.value)

    def _load(self) -> None:
        self._start(partial(load, self.saved.value), self.saved_seating.value or None)

    def _start(self, make: Callable[[], Game], seating: str | None) -> None:
        try:
            self._begin(make(), seating)
        except InputError as error:
            self._say(str(error))
