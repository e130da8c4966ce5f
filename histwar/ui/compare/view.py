"""The comparison page. A panel is built when it is first opened."""

from collections.abc import Callable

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

PANELS: dict[str, tuple[str, Callable[[Feedback], Panel]]] = {
    "ground": ("Same ground", GroundPanel),
    "battle": ("Same battle", BattlePanel),
    "supply": ("Same supply line", SupplyLinePanel),
    "march": ("Same march", MarchPanel),
    "question": ("Same question", QuestionPanel),
    "history": ("Against history", HistoryPanel),
    "mechanics": ("Mechanics", MechanicsPanel),
}


class CompareView:
    def __init__(self, page: Page, names: tuple[str, ...]) -> None:
        self._page, self.panels = page, dict[str, Panel]()
        self.tabs = ipywidgets.ToggleButtons(options=[(PANELS[name][0], name) for name in names])
        on_change(self.tabs, self._open, page.feedback)
        self._bar = row(styled(self.tabs, "hw-boards"), page.fill)
        self._open(names[0])

    def _open(self, name: str) -> None:
        if name not in self.panels:
            self.panels[name] = PANELS[name][1](self._page.feedback)
        self._page.show(self._bar, self._page.feedback.widget, *self.panels[name].rows)


def compare(*panels: str) -> ipywidgets.Widget:
    """The page that compares the designs, to show in a notebook: all its panels, or those named."""
    for name in panels:
        if not isinstance(name, str) or name not in PANELS:
            raise unknown("panel", name, PANELS)
    CompareView(page := Page(), tuple(dict.fromkeys(panels or PANELS)))
    return page.widget
