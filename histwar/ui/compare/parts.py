"""What the comparison's panels are all built from."""

from collections.abc import Callable, Iterable
from typing import Protocol

import ipywidgets
from markupsafe import Markup

from histwar.markup import Macros
from histwar.render.charts import COLOURS, NAMES
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("compare/parts.html")

ALL_GAMES = ", ".join(NAMES.values())


class Panel(Protocol):
    # From the top down. The last takes the rest of the page.
    rows: list[ipywidgets.Widget]


def beside(
    sheet: Iterable[ipywidgets.Widget], side: Iterable[ipywidgets.Widget], wide: bool = False
) -> ipywidgets.Widget:
    page = styled(ipywidgets.Box([ipywidgets.VBox(list(side))]), "hw-page")
    right = styled(ipywidgets.VBox([page]), "hw-side")
    if wide:
        right.add_class("hw-half")
    left = styled(ipywidgets.VBox(list(sheet)), "hw-sheet")
    return styled(ipywidgets.HBox([left, right]), "hw-main", "hw-compare")


def scrolling() -> ipywidgets.HTML:
    return styled(ipywidgets.HTML(), "hw-scroll")


def named(design: str) -> Markup:
    return _HTML.design(NAMES[design], COLOURS[design])


class SlowButton:
    """A button that starts slow work, with its progress, and that cancels it while it runs."""

    def __init__(self, words: str, start: Callable[[], None], feedback: Feedback) -> None:
        self._words = words
        self._start = start
        self._feedback = feedback
        self.job: Job | None = None
        self._steps = 0
        self.button = styled(button(words, self._pressed, feedback), "hw-primary")
        self._bar = styled(ipywidgets.IntProgress(), "hw-progress")
        self.widget = row(self.button, self._bar)

    def _pressed(self) -> None:
        if self.job and self.job.running:
            self.job.cancelled = True
            self._name_the_button()
        else:
            self._start()

    def _name_the_button(self) -> None:
        words = self._words
        if self.job and self.job.running:
            words = "Stopping…" if self.job.cancelled else "Cancel"
        self.button.description = self.button.tooltip = words

    def step(self) -> None:
        """For the work to call. If it has been cancelled, it ends here."""
        self._steps += 1
        if self.job:
            self.job.stop_if_cancelled()
            self.job.progressed()

    def run(self, steps: int, work: Callable[[Job], None], show: Callable[[], None]) -> None:
        """`show` is called now and then as it goes, and when it ends."""

        def update() -> None:
            self._bar.value = self._steps
            self._name_the_button()
            show()

        self._steps = 0
        self._bar.value = 0
        self._bar.max = steps
        self.job = Job(work, update, update, self._feedback)
        self._name_the_button()
        self.job.thread.start()
