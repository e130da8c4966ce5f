"""A decision point: what the commander knew, a choice, its likely results, and what was done."""

from collections.abc import Callable
from functools import cached_property, partial

import ipywidgets
from markupsafe import Markup

from histwar.export.pictures import Caption
from histwar.markup import common
from histwar.render import commander_map, film_map, legend
from histwar.render.charts import NAMES
from histwar.render.panels import decisions
from histwar.render.reels import Reel, real_reel
from histwar.teaching import appraisal
from histwar.teaching.consequences import consequences_of
from histwar.teaching.plans import DecisionPoint
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.film_wall import FilmWall
from histwar.ui.widgets.page import Page


class DecisionView:
    """It takes the whole page, as the lesson's own controls would show the enemy."""

    def __init__(
        self,
        decision: DecisionPoint,
        page: Page,
        chose: Callable[[str], None],
        leave: Callable[[], None],
    ) -> None:
        self._decision = decision
        self._page = page
        self._chose = chose
        self._leave = leave
        feedback = page.feedback
        self._found = consequences_of(decision)
        self._chosen: int | None = None
        self._revealed = False
        self._reels: list[Reel] = []
        heading = decisions.heading(decision)
        self._places = commander_map.places_of(decision)
        known = commander_map.known_to(decision)
        self.map = CampaignMap(self._places, lambda _: known, lambda *_: None, feedback)
        self.map.caption = lambda: Caption(heading, commander_map.key(decision))
        key = styled(ipywidgets.HTML(legend.key_items(commander_map.key(decision))), "hw-legend")
        knows = decisions.briefing(decision)
        self._text = styled(ipywidgets.HTML(knows), "hw-scroll", "hw-story")
        self._courses = decisions.course_names(decision)
        self.choices = [
            button(words, partial(self._choose, at), feedback)
            for at, words in enumerate(self._courses)
        ]
        self.reveal = styled(
            button("What really happened? ›", self._reveal, feedback), "hw-primary"
        )
        self.design = ipywidgets.ToggleButtons(
            options=[(NAMES[design], design) for design in self._found],
            value=appraisal.design_to_show(decision, self._found) if self._found else None,
        )
        on_change(self.design, lambda _: self._show(), feedback)
        days = decisions.days_of(decision, self._found)
        self.days = DayControls(
            days[0], days[-1], lambda _: self._draw(), feedback, holds_clock=False
        )
        self._buttons = styled(ipywidgets.VBox(self.choices), "hw-choices")
        inside = styled(ipywidgets.Box([ipywidgets.VBox([self._text, self._buttons])]), "hw-page")
        self._side = styled(ipywidgets.VBox([inside]), "hw-side", "hw-decision")
        title = styled(ipywidgets.HTML(common.text(heading)), "hw-date", "hw-turn")
        back = button("‹ Back to the lesson", self._close, feedback)
        self._top = row(title, back, page.fill, self.days.clock)
        self.map.draw()
        self._lay_out(styled(ipywidgets.VBox([self.map.widget, key]), "hw-sheet"))

    @cached_property
    def wall(self) -> FilmWall:
        key = film_map.key(followed=True)
        return FilmWall(len(self._courses), self._places, key, self._page.feedback)

    def _lay_out(self, sheet: ipywidgets.Widget, *bars: ipywidgets.Widget) -> None:
        main = styled(ipywidgets.HBox([sheet, self._side]), "hw-main")
        self._page.show(self._top, *bars, self._page.feedback.widget, main)

    def _close(self) -> None:
        self.days.go_to(self.days.day)
        self._leave()

    def _choose(self, course: int) -> None:
        self._chosen = course
        self._chose(f"{self._courses[course]}.")
        self._buttons.children = [self.reveal]
        self._revealed = not self._found
        self._show()
        games = [self.design] if len(self._found) > 1 else []
        self._lay_out(self.wall.widget, row(styled(self.days.widget, "hw-grow"), *games))

    def _reveal(self) -> None:
        self._revealed = True
        self._show()

    def _draw(self) -> None:
        self.wall.show(self._reels, self.days.day, self.days.playing)

    def _show(self) -> None:
        decision = self._decision
        design = self.design.value
        text = Markup()
        self._reels = []
        if design:
            courses = self._found[design]
            self._reels = decisions.course_reels(decision, design, courses)
            text = decisions.likely_results(decision, design, courses, self._chosen)
        if self._revealed:
            chosen = self._reels[self._chosen or 0 :][:1]
            self._reels = [*chosen, real_reel(decision.day, decision.armies)]
            self._buttons.children = []
            text = decisions.history(decision) + text
        self._text.value = text
        self._draw()
        self.days.play()
