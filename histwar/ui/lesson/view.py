"""A lesson: the map, its controls and its panels, wired together."""

import os
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import ipywidgets

from histwar.designs import DESIGNS, find_design
from histwar.export.pictures import day_caption
from histwar.history.battles import battles
from histwar.history.railways import Link, railway_near
from histwar.render import legend
from histwar.spreadsheets.uploads import check_encoding
from histwar.staging.history_snapshot import OVERLAYS, MapOptions, snapshot
from histwar.staging.snapshot import Snapshot
from histwar.teaching.answers import decision_question
from histwar.teaching.own_lessons import any_script
from histwar.teaching.plans import DecisionPoint
from histwar.teaching.script import Script
from histwar.ui.lesson.chooser import LessonChooser
from histwar.ui.lesson.side_panel import SidePanel
from histwar.ui.widgets import details
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import button, menu_options, on_change, row, styled
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.page import Page

if TYPE_CHECKING:
    from histwar.ui.play.view import PlayView

RAILWAY_CLICK_PIXELS = 7
CORPS_FROM_ZOOM = 8.75
DIVISIONS_FROM_ZOOM = 10.5
_OVERLAY_LABELS = {
    "control": "Control",
    "supply": "Supply",
    "combat": "Combat",
}
_ECHELONS = {
    "": "Counters: auto",
    "army": "Armies",
    "corps": "Corps",
    "division": "Divisions",
    "none": "No counters",
}


def _echelon_at(zoom: float) -> str:
    if zoom >= DIVISIONS_FROM_ZOOM:
        return "division"
    return "corps" if zoom >= CORPS_FROM_ZOOM else "army"


class LessonView:
    def __init__(self, script: Script, page: Page | None = None) -> None:
        self.script = script
        self._page = page or Page()
        self._moment = 0
        self._feedback = self._page.feedback
        opening = script.moments[0]
        self._paused = False
        self.map_options = MapOptions(script.start, opening.board or None, opening.overlays)
        self.map = CampaignMap(opening.look_at, self._snapshot, self.click, self._feedback)
        self.map.caption = lambda: day_caption(self.map_options)
        self.days = DayControls(
            script.start, script.end, lambda day: self._change(day=day), self._feedback
        )
        self.side = SidePanel(script, self, self._feedback)
        self._legend = styled(ipywidgets.HTML(), "hw-legend")
        sheet = styled(ipywidgets.VBox([self.map.widget, self._legend]), "hw-sheet")
        whole = button("Whole stage", self._whole_stage, self._feedback, "Zoom out to it all")
        self._parts = [
            row(styled(self.days.widget, "hw-grow"), whole, self._page.fill),
            self._toolbar(),
            self._feedback.widget,
            styled(ipywidgets.HBox([sheet, self.side.widget]), "hw-main"),
        ]
        self.widget = self._page.widget
        self._show()
        self._refresh()

    def _show(self) -> None:
        self._page.show(*self._parts)

    def _whole_stage(self) -> None:
        self.map.look_at(self.script.look_at)
        self.map.draw()

    @cached_property
    def play(self) -> "PlayView":
        # Loaded here, so that a lesson opens no slower for it.
        from histwar.ui.play.view import PlayView

        return PlayView(self._page, leave=self._show)

    @property
    def moment(self) -> int:
        """The latest by the day that is shown. Of several on one day, the one last gone to."""
        moments = self.script.moments
        latest = self.script.moment_on(self.map_options.day)
        return self._moment if moments[self._moment].day == moments[latest].day else latest

    def decide(self, decision: DecisionPoint) -> None:
        # Loaded here, so that a lesson opens no slower for it.
        from histwar.ui.lesson.decision_point import DecisionView

        def chose(course: str) -> None:
            if self.side.answers:
                self.side.answers.begin_answer(decision_question(decision).key, course)

        self.days.go_to(self.map_options.day)
        self.decision = DecisionView(decision, self._page, chose, self._show)

    def take_command(self) -> None:
        self.days.go_to(self.map_options.day)
        self.play.offer(self.map_options.day, self.map_options.design)

    def _toolbar(self) -> ipywidgets.Widget:
        names = [("Geography", ""), *((find_design(d).short_title, d) for d in DESIGNS)]
        self.boards = styled(
            ipywidgets.ToggleButtons(options=names, value=self.map_options.design or ""),
            "hw-boards",
        )
        on_change(self.boards, lambda design: self._change(design=design or None), self._feedback)
        self.overlays = {
            name: ipywidgets.ToggleButton(
                name in self.map_options.overlays, description=_OVERLAY_LABELS[name]
            )
            for name in OVERLAYS
        }
        for name, toggle in self.overlays.items():
            styled(toggle, "hw-overlay")
            on_change(toggle, partial(self._toggle_overlay, name), self._feedback)
        self.echelon = ipywidgets.Dropdown(options=menu_options(_ECHELONS), tooltip="Counters")
        on_change(self.echelon, lambda _: self._refresh(), self._feedback)
        return row(self.boards, *self.overlays.values(), self.echelon)

    def _toggle_overlay(self, name: str, on: bool) -> None:
        overlays = self.map_options.overlays
        self._change(overlays=overlays | {name} if on else overlays - {name})
        if name == "supply" and not self._paused and on != (self.side.tabs.value == "supply"):
            self.side.open("supply" if on else "story")

    def show_supply(self) -> None:
        self.overlays["supply"].value = True

    def repair_railways(self) -> None:
        self._change(cut=frozenset())

    def use_online_tiles(self, wanted: bool) -> None:
        self.map.use_online_tiles(wanted)

    def go_to_moment(self, index: int) -> None:
        """The narration speaks of what really happened, so the class's cuts are mended first."""
        self._moment = min(max(index, 0), len(self.script.moments) - 1)
        moment = self.script.moments[self._moment]
        # Several controls change here, and the map should be drawn once.
        self._paused = True
        try:
            self.repair_railways()
            self.days.go_to(moment.day)
            for name, toggle in self.overlays.items():
                toggle.value = name in moment.overlays
            if moment.board is not None:
                self.boards.value = moment.board
            self.map.look_at(moment.look_at)
        finally:
            self._paused = False
        if moment.battle:
            self.side.battle = battles()[moment.battle]
        self._refresh()

    def _change(self, **changes: Any) -> None:
        self.map_options = replace(self.map_options, **changes)
        self._refresh()

    def _snapshot(self, zoom: float) -> Snapshot:
        return snapshot(self.map_options, self.echelon.value or _echelon_at(zoom))

    def _refresh(self) -> None:
        if not self._paused:
            self.map.design = self.map_options.design
            self.map.draw()
            self._legend.value = legend.strip(self.map_options)
            self.side.refresh()

    def click(self, lon: float, lat: float) -> None:
        kind, name = self.map.drawn.target_at(lon, lat) or ("ground", "")
        cutting = "supply" in self.map_options.overlays and not self.map_options.outside_span
        link = self._railway_at(lon, lat) if cutting and kind == "ground" else None
        if kind == "battle":
            self.side.open_battle(name)
        elif kind == "counter":
            self.side.inspect(partial(details.counter_details, name))
        elif kind == "piece":
            self.side.inspect(partial(details.stack_details, name))
        elif link:
            self._change(cut=self.map_options.cut ^ {link})
            self.side.open("supply")
        else:
            self.side.inspect(partial(details.place_details, (lon, lat)))

    def _railway_at(self, lon: float, lat: float) -> Link | None:
        return railway_near((lon, lat), RAILWAY_CLICK_PIXELS / self.map.drawn.frame.pixels_per_km)


def lesson(
    stage: int | str | os.PathLike[str] | None = None, *, encoding: str | None = None
) -> ipywidgets.Widget:
    """A lesson to show in a notebook: stage 1 to 4, or a file. With neither, it asks for a file.

    `encoding` is that of a CSV or TOML file, such as "cp1250". Without it, it is detected.
    """
    check_encoding(encoding)
    if stage is not None:
        return LessonView(any_script(stage, encoding)).widget
    page = Page()
    LessonChooser(page, lambda script: LessonView(script, page), encoding)
    return page.widget
