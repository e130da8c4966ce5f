"""All of a study's games on one map: how often each cell is German-held."""

from collections.abc import Callable
from datetime import date

import ipywidgets
import pandas as pd

from histwar.analysis import study_report
from histwar.analysis.study import Study
from histwar.export.pictures import Caption
from histwar.geo.board import shared_board
from histwar.history.days import day_name
from histwar.markup import common
from histwar.render import shading
from histwar.render.film_map import THE_FRONT
from histwar.staging.snapshot import Snapshot
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import menu_options, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback


class HeatMap:
    def __init__(self, study: Study, changed: Callable[[], None], feedback: Feedback) -> None:
        self.study = study
        self._changed = changed
        self._cell = ""
        self._shot = Snapshot()
        self.map = CampaignMap(THE_FRONT, lambda _: self._shot, self._inspect, feedback)
        self._caption = Caption()
        self.map.caption = lambda: self._caption
        views = menu_options({**study_report.ARM_TITLES, "": "Difference"})
        self.view = ipywidgets.ToggleButtons(
            options=views if len(study._spec.arms) > 1 else views[:1], value=study._spec.arms[-1]
        )
        on_change(self.view, lambda _: changed(), feedback)
        self._legend = styled(ipywidgets.HTML(), "hw-legend")
        self._place = styled(ipywidgets.HTML(), "hw-grow")
        parts = [row(self.view, self._place), self.map.widget, self._legend]
        self.widget = styled(ipywidgets.VBox(parts), "hw-sheet")

    def _inspect(self, lon: float, lat: float) -> None:
        self._cell = shared_board(self.study.design).cell_at(lon, lat) or ""
        self._changed()

    def _heading(self, day: date, arm: str) -> str:
        subject = {
            "baseline": "The share of the unchanged games in which each place is German-held.",
            "changed": "The share of the changed games in which each place is German-held.",
            "": "How much more or less often each place is German-held with the change.",
        }
        lines = (
            f"{self.view.label}: German-held ground on {day_name(day)} 1914",
            f"What if: {self.study.title}.",
            self.study._heading(),
            f"{subject[arm]} {study_report.CAUTION}",
        )
        return "\n".join(lines)

    def show(self, day: date) -> None:
        arm = self.view.value
        held = self.study.control(day).drop(columns="geometry").fillna(0)
        values = held[arm] if arm else held["changed"] - held["baseline"]
        bands = shading.HELD if arm else shading.DIFFERENCE
        self._shot = shading.shaded(self.study.design, values.to_numpy(), bands, day)
        self._legend.value = shading.key(bands)
        self._caption = Caption(self._heading(day, arm), shading.key_entries(bands))
        self.map.draw()
        self._place.value = common.text(self._about_the_cell(held, day))

    def _about_the_cell(self, held: pd.DataFrame, day: date) -> str:
        if not self._cell:
            return "Click the map for a place's own figures."
        runs = len(self.study._tallied)
        shares = (
            f"{held.at[self._cell, a] * runs:.0f} of {runs} ({study_report.ARM_TITLES[a].lower()})"
            for a in held
        )
        towns = shared_board(self.study.design).cells.at[self._cell, "towns"]
        place = f"{self._cell} ({towns[0]})" if len(towns) else self._cell
        return f"{place} is German-held on {day_name(day)} in {', and '.join(shares)}."
