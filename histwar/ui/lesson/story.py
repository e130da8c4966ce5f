"""The narration, and the news of the day."""

from collections.abc import Callable
from datetime import date

import ipywidgets
from markupsafe import Markup

from histwar.history.battles import battles_on
from histwar.history.days import day_name
from histwar.history.front import front_on
from histwar.markup import Macros
from histwar.teaching.plans import DecisionPoint
from histwar.teaching.script import Script
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("lesson/story.html")


def _today(day: date) -> Markup:
    return _HTML.news(
        day_name(day),
        battles=[battle.name for battle in battles_on(day)],
        sieges=list(dict.fromkeys(pocket.siege for pocket in front_on(day).pockets)),
    )


class StoryPanel:
    def __init__(
        self,
        script: Script,
        go_to: Callable[[int], None],
        decide: Callable[[DecisionPoint], None],
        feedback: Feedback,
    ) -> None:
        self._script = script
        self._index = 0
        self._day = script.start
        self._back = button("‹ Back", lambda: go_to(self._previous()), feedback, "Previous moment")
        self._next = button("Next moment ›", lambda: go_to(self._index + 1), feedback)
        again = button("Show on map", lambda: go_to(self._index), feedback, "Go to this moment")
        self._text = ipywidgets.HTML()
        self._news = styled(ipywidgets.HTML(), "hw-news")
        self._decide = styled(button("", lambda: decide(self._coming()[0]), feedback), "hw-decide")
        self.widget = ipywidgets.VBox(
            [
                row(self._back, again, styled(self._next, "hw-primary")),
                styled(self._text, "hw-scroll", "hw-story"),
                row(self._decide),
                self._news,
            ]
        )

    def _previous(self) -> int:
        on_its_day = self._script.moments[self._index].day == self._day
        return self._index - 1 if on_its_day else self._index

    def _coming(self) -> list[DecisionPoint]:
        """Any decision that the next moment would give away."""
        script = self._script
        following = self._index + 1
        titles = [moment.title for moment in script.moments[following : following + 1]]
        return [d for d in (script.plan.decisions if script.plan else ()) if d.before in titles]

    def show(self, day: date, index: int) -> None:
        moments = self._script.moments
        self._day = day
        self._index = index
        moment = moments[self._index]
        self._back.disabled = self._previous() < 0
        self._next.disabled = self._index == len(moments) - 1
        self._text.value = _HTML.narration(moment, day_name(moment.day), index + 1, self._script)
        self._decide.layout.display = None if self._coming() else "none"
        for decision in self._coming():
            self._decide.description = self._decide.tooltip = f"First decide. {decision.title} ›"
        self._news.value = _today(day)
