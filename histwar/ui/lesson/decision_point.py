"""A decision point: what the commander knew, a choice, its likely results, and what was done."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets

from histwar.designs import find_design
from histwar.geo.places import plain_name
from histwar.history.days import day_name
from histwar.render import commander_map, legend
from histwar.sides import enemy_of
from histwar.staging.history_snapshot import MapOptions
from histwar.teaching import consequences
from histwar.teaching.consequences import RUNS, Result
from histwar.teaching.plans import DecisionPoint
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import badge, button, row, styled
from histwar.ui.widgets.page import Page

Results = dict[str, list[list[Result]]]


def results_table(decision: DecisionPoint, results: Results) -> str:
    """By design, a run is a result for each course."""
    rows = []
    for design, runs in results.items():
        for at, mine in enumerate(zip(*runs, strict=True)):
            held = (sum(each.german_held[n] for each in mine) for n in range(len(decision.stakes)))
            sides = decision.side, enemy_of(decision.side)
            losses = (sum(each.losses[side] for each in mine) / len(mine) for side in sides)
            cells = [*(f"{n} of {len(mine)}" for n in held), *(f"{lost:.1%}" for lost in losses)]
            title = f'<th rowspan="{len(runs[0])}">{find_design(design).short_title}</th>' * (
                not at
            )
            rows.append(
                f"<tr>{title}<td><b>{'ABC'[at]}</b></td><td>{'</td><td>'.join(cells)}</td></tr>"
            )
    places = "".join(f"<th>{escape(plain_name(place))}</th>" for place in decision.stakes)
    return (
        '<table class="hw-table"><tr><th colspan="2" rowspan="2"></th>'
        f'<th colspan="{len(decision.stakes)}">Games in which the Germans hold</th>'
        f'<th colspan="2">Army lost</th></tr><tr>{places}<th>Yours</th><th>Theirs</th></tr>'
        f"{''.join(rows)}</table>"
    )


class DecisionView:
    """It takes the whole page, as the lesson's own controls would show the enemy."""

    def __init__(
        self,
        decision: DecisionPoint,
        page: Page,
        chose: Callable[[str], None],
        leave: Callable[[], None],
    ) -> None:
        self._decision, self._page, self._chose, feedback = decision, page, chose, page.feedback
        self._shot, self._results = commander_map.known_to(decision), Results()
        self.job: Job | None = None
        self._leave, heading = leave, f"{decision.title}, {day_name(decision.day)} 1914"
        places = commander_map.places_of(decision)
        self.map = CampaignMap(places, lambda _: self._shot, lambda *_: None, feedback)
        self.map.caption = lambda: (heading, commander_map.key(decision))
        self._legend = styled(
            ipywidgets.HTML(legend.key_items(commander_map.key(decision))), "hw-legend"
        )
        knows = f"<h3>What you know {badge('reconstructed')}</h3><p>{escape(decision.knows)}</p>"
        self._text = styled(ipywidgets.HTML(knows), "hw-scroll", "hw-story")
        self.choices = [
            button(f"{'ABC'[at]}: {course.title}", partial(self._choose, at), feedback)
            for at, course in enumerate(decision.courses)
        ]
        self.reveal = styled(
            button("What really happened? ›", self._reveal, feedback), "hw-primary"
        )
        self._buttons = styled(ipywidgets.VBox(self.choices), "hw-choices")
        self._choice = self._history = ""
        inside = styled(ipywidgets.Box([ipywidgets.VBox([self._text, self._buttons])]), "hw-page")
        sheet = styled(ipywidgets.VBox([self.map.widget, self._legend]), "hw-sheet")
        side = styled(ipywidgets.VBox([inside]), "hw-side", "hw-decision")
        title = styled(ipywidgets.HTML(escape(heading)), "hw-date", "hw-turn")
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
        self._choice = self.choices[course].description
        self._chose(f"{self._choice}.")
        self._buttons.children = [self.reveal]
        self.job = Job(self._play, self._show, self._show, self._page.feedback)
        self._show()
        self.job.thread.start()

    def _play(self, job: Job) -> None:
        decision, designs = self._decision, consequences.designs_for(self._decision)
        for design, run in ((design, run) for design in designs for run in range(RUNS)):
            if job.cancelled:
                return
            courses = range(len(decision.courses))
            played = [consequences.play_course(design, decision, c, run) for c in courses]
            self._results = self._results | {design: [*self._results.get(design, ()), played]}
            job.progressed()

    def _reveal(self) -> None:
        decision, map_options = (
            self._decision,
            MapOptions(self._decision.day, overlays=frozenset({"control"})),
        )
        taken = escape(self.choices[decision.taken].description)
        self._history = f"<h3>What was done</h3><p><b>{taken}.</b> {escape(decision.history)}</p>"
        self._shot, self._buttons.children = commander_map.revealed(decision), []
        self._legend.value = legend.strip(map_options)
        self.map.caption = lambda: (
            f"{day_name(decision.day)} 1914",
            legend.day_entries(map_options),
        )
        self.map.draw()
        self._show()

    def _show(self) -> None:
        decision, results = self._decision, self._results
        games = len(consequences.designs_for(decision)) * RUNS
        busy = f'<progress value="{sum(map(len, results.values()))}" max="{games}"></progress>'
        courses = "<br>".join(
            escape(each.description) + " <b>(your choice)</b>" * (each.description == self._choice)
            for each in self.choices
        )
        self._text.value = (
            f"{self._history}<h3>Likely results by {day_name(decision.until)}</h3><p>{courses}</p>"
            f"{results_table(decision, results)}{busy if self.job and self.job.running else ''}"
            '<p class="hw-note">The computer plays each course in each game, to the end of that '
            "day's turn. These are a few runs of a game model, and not history. Small differences "
            f"are chance. {badge('reconstructed')}</p>"
        )
