"""A study's days, as charts that can be saved."""

from dataclasses import replace
from functools import partial

import ipywidgets

from histwar.analysis.study import Study
from histwar.render import study_charts
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import menu_options, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

KEY = (
    "A line is the mean of an arm's games, and its band is the 95% interval. Wings are in corps, "
    "and losses and want of supply are shares of a side's strength."
)


class DailyCharts:
    def __init__(self, study: Study, feedback: Feedback) -> None:
        self._study = study
        self._drawn: tuple[int, str] | None = None
        self.side = ipywidgets.ToggleButtons(
            options=menu_options({"german": "The Germans", "entente": "The Entente"})
        )
        on_change(self.side, lambda _: self.show(), feedback)
        self.panel = ChartPanel("Day by day", feedback)
        parts = [row(self.side, styled(self.panel.saving, "hw-grow")), self.panel.picture]
        self.widget = styled(ipywidgets.VBox(parts), "hw-sheet")

    def show(self) -> None:
        study = self._study
        wanted = len(study._paired), self.side.value
        if not study._paired:
            self.panel.say("The charts come with the first pair of games.")
        elif wanted != self._drawn:
            self._drawn = wanted
            draw = partial(study_charts.daily, study, study_charts.OF_SIDE[self.side.value])
            about = f"Six charts of the campaign, day by day. {study.explanation}"
            self.panel.show(study.days, replace(study._label(), key=KEY), draw, about)
