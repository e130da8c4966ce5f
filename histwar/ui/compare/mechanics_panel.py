"""Mechanics: how each design treats the same matters, with a question about each."""

import ipywidgets

from histwar.analysis.comparison.mechanics import discussion, mechanics
from histwar.analysis.labels import Label
from histwar.designs import DESIGNS
from histwar.markup import Macros
from histwar.ui.compare.parts import ALL_GAMES, named, scrolling
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("compare/panels.html")

LABEL = Label(
    title="Mechanics",
    game=ALL_GAMES,
    dates="August to November 1914",
    question="How does each design treat the same matters?",
    key="A row per topic and design, with the numbers of its rules.",
)


class MechanicsPanel:
    def __init__(self, feedback: Feedback) -> None:
        self._table = table = mechanics()
        self.chart_panel = ChartPanel("Mechanics", feedback, drawn=False)
        self._text = text = scrolling()
        self.chart_panel.show(table, LABEL)
        self.put_first(None)
        page = styled(ipywidgets.Box([ipywidgets.VBox([text, self.chart_panel.saving])]), "hw-page")
        self.rows = [styled(page, "hw-main", "hw-start")]

    def put_first(self, topic: str | None) -> None:
        """And mark it."""
        topics = dict(sorted(discussion().items(), key=lambda each: each[0] != topic))
        self._text.value = _HTML.mechanics(self._table, topics, topic, DESIGNS, named)
