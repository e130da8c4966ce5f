"""The frame that a lesson or a game is shown in."""

import anywidget
import ipywidgets

from histwar import scripts
from histwar.ui.widgets.controls import on_change, set_class, styled
from histwar.ui.widgets.feedback import Feedback


class PageFit(anywidget.AnyWidget):
    """An invisible widget that brings the style sheets, and keeps a map fitted to the page."""

    _css = scripts.styles(
        "lesson.css", "play.css", "what_if.css", "compare.css", "teaching.css", "small_screens.css"
    )
    _esm = scripts.joined("page_fit.js")


class Page:
    def __init__(self) -> None:
        self.feedback = Feedback()
        self.widget = styled(ipywidgets.VBox(), "hw-lesson")
        self.fill = styled(
            ipywidgets.ToggleButton(description="Fill the window", icon="expand"), "hw-fill"
        )
        on_change(self.fill, self._fill_window, self.feedback)
        # They stay on the page whatever it shows.
        self.unseen = styled(ipywidgets.Box([PageFit(), self.feedback.downloader]), "hw-hidden")

    def _fill_window(self, on: bool) -> None:
        set_class(self.widget, "hw-full", on)

    def show(self, *rows: ipywidgets.Widget) -> None:
        self.widget.children = [self.unseen, *rows]
