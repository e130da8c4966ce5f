"""Slow work on a thread, so that the page goes on answering."""

import asyncio
import threading
import time
from collections.abc import Callable

from histwar.errors import InputError
from histwar.ui.widgets.feedback import Feedback

# A redraw is put off until this many times its own length has passed, so that clicks get a turn.
REST = 4
LEAST_SECONDS = 0.7


class Cancelled(Exception):
    """Ends a job's work from wherever it has got to."""


class Job:
    """`work` runs on the thread. `show` and `done` run where the page's own callbacks do."""

    def __init__(
        self,
        work: Callable[["Job"], None],
        show: Callable[[], None],
        done: Callable[[], None],
        feedback: Feedback,
    ) -> None:
        self._work = work
        self._show = show
        self._done = done
        self._feedback = feedback
        self.running = True
        self.cancelled = False
        self._due = 0.0
        try:
            self._loop: asyncio.AbstractEventLoop | None = asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None
        self.thread = threading.Thread(target=self._run, daemon=True)

    def _on_the_page(self, callback: Callable[[], None]) -> None:
        guarded = self._feedback.guard(callback, clears=False)
        if self._loop:
            self._loop.call_soon_threadsafe(guarded)
        else:
            guarded()

    def _redraw(self) -> None:
        began = time.monotonic()
        self._show()
        self._due = time.monotonic() + max(LEAST_SECONDS, REST * (time.monotonic() - began))

    def progressed(self) -> None:
        if time.monotonic() > self._due:
            self._due = float("inf")
            self._on_the_page(self._redraw)

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise Cancelled

    def _finish(self, error: Exception | None) -> None:
        self.running = False
        self._done()
        if isinstance(error, InputError):
            self._feedback.tell(str(error))
        elif error:
            raise error

    def _run(self) -> None:
        failure = None
        try:
            self._work(self)
        except Cancelled:
            pass
        except Exception as error:
            failure = error
        self._on_the_page(lambda: self._finish(failure))
