"""A decision point: what the commander knew, a choice, its likely results, and what was done."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import ipywidgets
from markupsafe import Markup

from histwar.designs import find_design
from histwar.export.pictures import Caption
from histwar.geo.places import plain_name
from histwar.history.days import day_name
from histwar.markup import Macros, common
from histwar.render import commander_map, legend
from histwar.sides import enemy_of
from histwar.staging.history_snapshot import MapOptions
from histwar.teaching import consequences
from histwar.teaching.consequences import RUNS, Result
from histwar.teaching.plans import COURSE_LETTERS, DecisionPoint
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.page import Page

_HTML = Macros("lesson/decision_point.html")

Results = dict[str, list[list[Result]]]


class Tally(NamedTuple):
    """How one course went in one design."""

    letter: str
    games: int
    # For each place at stake, the games in which the Germans hold it.
    german_held: list[int]
    own_losses: float
    enemy_losses: float


def _tally(decision: DecisionPoint, course: int, games: Sequence[Result]) -> Tally:
    places = range(len(decision.stakes))
    return Tally(
        letter=COURSE_LETTERS[course],
        games=len(games),
        german_held=[sum(game.german_held[place] for game in games) for place in places],
        own_losses=sum(game.losses[decision.side] for game in games) / len(games),
        enemy_losses=sum(game.losses[enemy_of(decision.side)] for game in games) / len(games),
    )


def results_table(decision: DecisionPoint, results: Results) -> Markup:
    """By design, a run is a result for each course."""
    designs = []
    for design, runs in results.items():
        by_course = zip(*runs, strict=True)
        tallies = [_tally(decision, course, games) for course, games in enumerate(by_course)]
        designs.append((find_design(design), tallies))
    return _HTML.results_table([plain_name(place) for place in decision.stakes], designs)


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
        feedback = page.feedback
        self._shot = commander_map.known_to(decision)
        self._results = Results()
        self.job: Job | None = None
        self._leave = leave
        heading = f"{decision.title}, {day_name(decision.day)} 1914"
        places = commander_map.places_of(decision)
        self.map = CampaignMap(places, lambda _: self._shot, lambda *_: None, feedback)
        self.map.caption = lambda: Caption(heading, commander_map.key(decision))
        self._legend = styled(
            ipywidgets.HTML(legend.key_items(commander_map.key(decision))), "hw-legend"
        )
        knows = _HTML.briefing(decision)
        self._text = styled(ipywidgets.HTML(knows), "hw-scroll", "hw-story")
        self._courses = [
            f"{COURSE_LETTERS[at]}: {course.title}" for at, course in enumerate(decision.courses)
        ]
        self.choices = [
            button(words, partial(self._choose, at), feedback)
            for at, words in enumerate(self._courses)
        ]
        self.reveal = styled(
            button("What really happened? ›", self._reveal, feedback), "hw-primary"
        )
        self._buttons = styled(ipywidgets.VBox(self.choices), "hw-choices")
        self._chosen: int | None = None
        self._history = Markup()
        inside = styled(ipywidgets.Box([ipywidgets.VBox([self._text, self._buttons])]), "hw-page")
        sheet = styled(ipywidgets.VBox([self.map.widget, self._legend]), "hw-sheet")
        side = styled(ipywidgets.VBox([inside]), "hw-side", "hw-decision")
        title = styled(ipywidgets.HTML(common.text(heading)), "hw-date", "hw-turn")
        self.map.draw()
        page.show(
            row(title, button("‹ Back to the lesson", self._close, feedback), page.fill),
            feedback.widget,
            styled(ipywidgets.HBox([sheet, side]), "hw-main"),
        )

    def _close(self) -> None:
        if self.job:
            self.job.cancelled = True
        self._leave()

    def _choose(self, course: int) -> None:
        self._chosen = course
        self._chose(f"{self._courses[course]}.")
        self._buttons.children = [self.reveal]
        self.job = Job(self._play, self._show, self._show, self._page.feedback)
        self._show()
        self.job.thread.start()

    def _play(self, job: Job) -> None:
        decision = self._decision
        designs = consequences.designs_for(self._decision)
        for design, run in product(designs, range(RUNS)):
            if job.cancelled:
                return
            courses = range(len(decision.courses))
            played = [consequences.play_course(design, decision, c, run) for c in courses]
            self._results = self._results | {design: [*self._results.get(design, ()), played]}
            job.progressed()

    def _reveal(self) -> None:
        decision = self._decision
        map_options = MapOptions(self._decision.day, overlays=frozenset({"control"}))
        self._history = _HTML.history(self._courses[decision.taken], decision.history)
        self._shot = commander_map.revealed(decision)
        self._buttons.children = []
        self._legend.value = legend.strip(map_options)
        self.map.caption = lambda: Caption(
            f"{day_name(decision.day)} 1914",
            legend.day_entries(map_options),
        )
        self.map.draw()
        self._show()

    def _show(self) -> None:
        decision = self._decision
        results = self._results
        self._text.value = self._history + _HTML.likely_results(
            until=day_name(decision.until),
            courses=self._courses,
            chosen=self._chosen,
            results=results_table(decision, results),
            running=self.job is not None and self.job.running,
            played=sum(len(runs) for runs in results.values()),
            games=len(consequences.designs_for(decision)) * RUNS,
        )
