"""Same supply line: cut railways or hold Maubeuge, and see who suffers in each design."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import ipywidgets
import pandas as pd
from markupsafe import Markup

from histwar.analysis.comparison import supply_line
from histwar.analysis.labels import Label
from histwar.designs import DESIGNS
from histwar.engine.events import counted
from histwar.export.pictures import cut_in_words, day_caption
from histwar.history.days import FIRST_DAY, LAST_DAY, day_name
from histwar.history.railways import Link, network, railway_near
from histwar.markup import Macros, common
from histwar.render import charts
from histwar.staging.history_snapshot import MapOptions, snapshot
from histwar.staging.situation import situation
from histwar.ui.compare.parts import ALL_GAMES, beside, named, scrolling
from histwar.ui.widgets.background import Job
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.slow_button import SlowButton

_HTML = Macros("compare/supply.html")

# Maubeuge has just fallen, and every design still covers the day.
OPENING_DAY = date(1914, 9, 9)
RIGHT_WING = [(2.4, 48.8), (6.2, 51.0)]
CLICK_PIXELS = 7
WAITING = "Click railways on the map to cut them, or hold Maubeuge. Then press Who suffers?"


class Answer(NamedTuple):
    question: object
    hardship: supply_line.Hardship


def _harm(found: Any) -> Markup:
    if not found["counters"]:
        return _HTML.unhurt(found["detour_km"])
    counters = counted(found["counters"], "counter")
    if pd.isna(found["weaker_after_days"]):
        return _HTML.no_weaker(counters, found)
    return _HTML.weaker(counters, found)


def _verdict(design: str, found: Any) -> Markup:
    if pd.isna(found["counters"]):
        return _HTML.no_verdict(named(design), found["effect"])
    return _HTML.verdict(named(design), _harm(found), found)


class SupplyLinePanel:
    def __init__(self, feedback: Feedback) -> None:
        self.map_options = MapOptions(OPENING_DAY, overlays=frozenset({"supply"}))
        self._found: Answer | None = None
        self.map = CampaignMap(
            RIGHT_WING, lambda _: snapshot(self.map_options, "army"), self.click, feedback
        )
        self.map.caption = lambda: day_caption(self.map_options)
        boards = [("Geography", ""), *((name, design) for design, name in charts.NAMES.items())]
        self.board = ipywidgets.Dropdown(options=boards, tooltip="Whose supply lines are drawn")
        on_change(self.board, lambda design: self._change(design=design or None), feedback)
        self.hold = styled(ipywidgets.ToggleButton(description="Hold Maubeuge"), "hw-overlay")
        on_change(self.hold, lambda _: self._change(), feedback)
        self.slow = SlowButton("Who suffers?", self._start, feedback)
        self.chart_panel = ChartPanel("Same supply line", feedback)
        self._text = scrolling()
        self._cuts = styled(ipywidgets.HTML(), "hw-legend")
        self.days = DayControls(FIRST_DAY, LAST_DAY, lambda day: self._change(day=day), feedback)
        liege = frozenset(link for link in network() if "Liège" in link)
        cut = button(
            "Cut at Liège", lambda: self._change(cut=self.map_options.cut | liege), feedback
        )
        mend = button("Mend all", lambda: self._change(cut=frozenset()), feedback)
        sheet = [row(cut, mend, self.hold, self.board), self.map.widget, self._cuts]
        side = [self.slow.widget, self.chart_panel.picture, self._text, self.chart_panel.saving]
        self.rows = [self.days.widget, beside(sheet, side, wide=True)]
        self.days.go_to(OPENING_DAY)

    @property
    def _question(self) -> tuple[date, frozenset[Link], bool]:
        return self.map_options.day, self.map_options.cut, self.hold.value

    def click(self, lon: float, lat: float) -> None:
        if link := railway_near((lon, lat), CLICK_PIXELS / self.map.drawn.frame.pixels_per_km):
            self._change(cut=self.map_options.cut ^ {link})

    def _change(self, **changes: Any) -> None:
        self.map_options = replace(self.map_options, **changes)
        self.map.design = self.map_options.design
        self.map.draw()
        early = (
            self.hold.value
            and supply_line.MAUBEUGE not in situation(DESIGNS[-1], self.map_options.day).fallen
        )
        words = [
            cut_in_words(self.map_options),
            "Maubeuge has not yet fallen on this day." if early else "",
            self.map_options.outside_span,
        ]
        self._cuts.value = common.text(" ".join(filter(None, words)))
        self._show()

    def _start(self) -> None:
        question = self._question

        def work(_: Job) -> None:
            self._found = Answer(question, supply_line.hardship(*question, step=self.slow.step))

        self.slow.run(len(DESIGNS), work, self._show)

    def _label(self) -> Label:
        question = f"Who suffers if the armies stand still for {supply_line.DAYS} days? "
        question += cut_in_words(self.map_options) or "No railway is cut."
        if self.hold.value:
            question += " Maubeuge holds out."
        return Label(
            title="Same supply line",
            game=ALL_GAMES,
            dates=f"From {day_name(self.map_options.day)} 1914",
            question=question,
            key="Strength is the share of a full attack that the sufferers could make. Otherwise, "
            "dotted in the chart, is the same with no change.",
        )

    def _show(self) -> None:
        if not self._found or self._found.question != self._question:
            self.chart_panel.say(WAITING)
            self._text.value = ""
            return
        summary, course = self._found.hardship
        # A design in which nobody suffers has no days, but it keeps its row.
        table = summary.join(course.set_index("design").drop(columns="provenance"))
        self.chart_panel.show(
            table,
            self._label(),
            partial(charts.hardship, course),
            "The sufferers' strength by day",
        )
        verdicts = [_verdict(str(design), found) for design, found in summary.iterrows()]
        self._text.value = _HTML.report(verdicts, supply_line.DAYS)
