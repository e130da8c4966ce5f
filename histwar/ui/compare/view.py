"""The comparison page. A panel is built when it is first opened."""

from collections.abc import Callable
from typing import NamedTuple

import ipywidgets

from histwar.errors import unknown
from histwar.ui.compare.battle_panel import BattlePanel
from histwar.ui.compare.ground_panel import GroundPanel
from histwar.ui.compare.history_panel import HistoryPanel
from histwar.ui.compare.march_panel import MarchPanel
from histwar.ui.compare.mechanics_panel import MechanicsPanel
from histwar.ui.compare.parts import Panel
from histwar.ui.compare.question_panel import QuestionPanel
from histwar.ui.compare.supply_panel import SupplyLinePanel
from histwar.ui.widgets.controls import on_change, row, styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.page import Page


class Tab(NamedTuple):
    label: str
    build: Callable[[Feedback], Panel]


PANELS = {
    "ground": Tab("Same ground", GroundPanel),
    "battle": Tab("Same battle", BattlePanel),
    "supply": Tab("Same supply line", SupplyLinePanel),
    "march": Tab("Same march", MarchPanel),
    "question": Tab("Same question", QuestionPanel),
    "history": Tab("Against history", HistoryPanel),
    "mechanics": Tab("Mechanics", MechanicsPanel),
}


class CompareView:
    def __init__(self, page: Page, names: tuple[str, ...]) -> None:
        self._page = page
        self.panels = dict[str, Panel]()
        self.tabs = ipywidgets.ToggleButtons(options=[(PANELS[name].label, name) for name in names])
        on_change(self.tabs, self._open, page.feedback)
        self._bar = row(styled(self.tabs, "hw-boards"), page.fill)
        self._open(names[0])

    def _open(self, name: str) -> None:
        if name not in self.panels:
            self.panels[name] = panel = PANELS[name].build(self._page.feedback)
            if isinstance(panel, QuestionPanel):
                panel.show_topic = self._show_topic
        self._page.show(self._bar, self._page.feedback.widget, *self.panels[name].rows)

    def _show_topic(self, topic: str) -> None:
        if "mechanics" not in dict(self.tabs.options).values():
            shown = self.tabs.value
            self.tabs.options = [*self.tabs.options, (PANELS["mechanics"].label, "mechanics")]
            self.tabs.value = shown
        self.tabs.value = "mechanics"
        if isinstance(panel := self.panels["mechanics"], MechanicsPanel):
            panel.put_first(topic)


def compare(*panels: str) -> ipywidgets.Widget:
    """The page that compares the designs, to show in a notebook: all its panels, or those named."""
    for name in panels:
        if not isinstance(name, str) or name not in PANELS:
            raise unknown("panel", name, PANELS)
    page = Page()
    CompareView(page, tuple(dict.fromkeys(panels or PANELS)))
    return page.widget
