"""Mechanics: how each design treats the same matters, with a question about each."""

from html import escape

import ipywidgets

from histwar.analysis.comparison.mechanics import discussion, mechanics
from histwar.analysis.labels import Label
from histwar.designs import DESIGNS
from histwar.ui.compare.chart_panel import ChartPanel
from histwar.ui.compare.parts import ALL_GAMES, named, scrolling
from histwar.ui.widgets.controls import badge, styled
from histwar.ui.widgets.feedback import Feedback

LABEL = Label(
    title="Mechanics",
    game=ALL_GAMES,
    dates="August to November 1914",
    question="How does each design treat the same matters?",
    key="A row per topic and design, with the numbers of its rules.",
)


class MechanicsPanel:
    def __init__(self, feedback: Feedback) -> None:
        table, self.chart_panel, text = (
            mechanics(),
            ChartPanel("Mechanics", feedback, drawn=False),
            scrolling(),
        )
        self.chart_panel.show(table, LABEL)

        def entry(topic: str, design: str) -> str:
            words, rules, provenance = table.loc[(topic, design)]
            numbers = f"<small>{rules.replace(';', ', ')}</small>"
            return f"<td>{escape(words)} {numbers} {badge(provenance)}</td>"

        head = "".join(f"<th>{named(design)}</th>" for design in DESIGNS)
        rows = "".join(
            f"<tr><th>{escape(topic)}</th>{''.join(entry(topic, d) for d in DESIGNS)}"
            f"<td><i>{escape(question)}</i></td></tr>"
            for topic, question in discussion().items()
        )
        text.value = (
            f'<table class="hw-mechanics"><tr><th></th>{head}<th>To discuss</th></tr>{rows}</table>'
        )
        page = styled(ipywidgets.Box([ipywidgets.VBox([text, self.chart_panel.saving])]), "hw-page")
        self.rows = [styled(page, "hw-main", "hw-start")]
