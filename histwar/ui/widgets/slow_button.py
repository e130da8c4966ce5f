"""A button for slow work."""

from collections.abc import Callable

import ipywidgets

from histwar.ui.widgets.background import Job
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback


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
