"""The story page of a lesson."""

from collections.abc import Callable
from datetime import date

import ipywidgets

from histwar.render.panels import story
from histwar.teaching.plans import DecisionPoint
from histwar.teaching.script import Script
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback


class StoryPanel:
    def __init__(
        self,
        script: Script,
        go_to: Callable[[int], None],
        decide: Callable[[DecisionPoint], None],
        feedback: Feedback,
    ) -> None:
        self._script = script
        self._open_decision = decide
        self._index = 0
        self._day = script.start
        self._back = button("‹ Back", lambda: go_to(self._previous()), feedback, "Previous moment")
        self._next = button("Next moment ›", lambda: go_to(self._index + 1), feedback)
        again = button("Show on map", lambda: go_to(self._index), feedback, "Go to this moment")
        self._text = ipywidgets.HTML()
        self._news = styled(ipywidgets.HTML(), "hw-news")
        self._decide = styled(button("", self._decide_now, feedback), "hw-decide")
        self.widget = ipywidgets.VBox(
            [
                row(self._back, again, styled(self._next, "hw-primary")),
                styled(self._text, "hw-scroll", "hw-story", "hw-announced"),
                row(self._decide),
                self._news,
            ]
        )

    def _previous(self) -> int:
        on_its_day = self._script.moments[self._index].day == self._day
        return self._index - 1 if on_its_day else self._index

    def _decide_now(self) -> None:
        if decision := story.coming(self._script, self._index):
            self._open_decision(decision)

    def show(self, day: date, index: int) -> None:
        moments = self._script.moments
        self._day = day
        self._index = index
        self._back.disabled = self._previous() < 0
        self._next.disabled = self._index == len(moments) - 1
        self._text.value = story.narration(self._script, index)
        decision = story.coming(self._script, index)
        self._decide.layout.display = None if decision else "none"
        if decision:
            self._decide.description = self._decide.tooltip = story.invitation(decision)
        self._news.value = story.news(day)
