"""Widget callbacks swallow exceptions. This shows them on the page, and hands over files."""

import logging
from collections.abc import Callable
from typing import Any

import ipywidgets

from histwar.markup import common
from histwar.ui.widgets.downloader import Downloader

_LOG = logging.getLogger("histwar")


class Feedback:
    def __init__(self) -> None:
        self.widget = ipywidgets.HTML()
        self.downloader = Downloader()
        self._depth = 0

    def tell(self, problem: str) -> None:
        self.widget.value = common.error(problem)

    def guard(self, callback: Callable[..., object], clears: bool = True) -> Callable[..., None]:
        """`clears` is False for callbacks that fire by themselves and must not hide a message."""

        def guarded(*args: Any, **kwargs: Any) -> None:
            # One control often sets another, whose callback must not hide the first one's message.
            if clears and not self._depth:
                self.widget.value = ""
            self._depth += 1
            try:
                callback(*args, **kwargs)
            except Exception as error:
                _LOG.exception("A control failed")
                self.tell(f"That did not work: {type(error).__name__}: {error}")
            finally:
                self._depth -= 1

        return guarded
