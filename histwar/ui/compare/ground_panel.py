"""Same ground: four linked maps of one day."""

from dataclasses import replace
from datetime import date
from functools import partial

import ipywidgets
import pandas as pd
from markupsafe import Markup

from histwar.analysis.comparison import ground
from histwar.analysis.labels import Label
from histwar.designs import DESIGNS, find_design
from histwar.export.pictures import Caption
from histwar.geo.board import shared_board
from histwar.geo.projection import LonLat, shape_to_degrees
from histwar.history.armies import army_titles
from histwar.history.days import FIRST_DAY, LAST_DAY, day_name
from histwar.history.front import front_on
from histwar.markup import Macros
from histwar.render import game_symbols, legend, symbols
from histwar.staging.control import held_ground
from histwar.staging.game_snapshot import stacks_of
from histwar.staging.games import outside_span
from histwar.staging.snapshot import Snapshot
from histwar.ui.compare.parts import ALL_GAMES, beside, named, scrolling
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import on_change, row, styled
from histwar.ui.widgets.day_controls import DayControls
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.linked_maps import MapLink

_HTML = Macros("compare/ground.html")

# The day of the gap on the Marne, and the ground around it.
OPENING_DAY = date(1914, 9, 8)
OPENING_ARMIES = ("de-1st", "de-2nd")
MARNE = [(2.75, 49.2), (4.0, 48.8)]
MOST_DEFENDERS = 4


class GroundPanel:
    def __init__(self, feedback: Feedback) -> None:
        self._place: LonLat | None = None
        self._shots = dict.fromkeys(DESIGNS, Snapshot())
        self.maps = {
            d: CampaignMap(MARNE, partial(self._shot, d), self.click, feedback) for d in DESIGNS
        }
        for design, each in self.maps.items():
            each.caption = partial(self._caption, design)
        self.link = MapLink(list(self.maps.values()), feedback)
        self._captions = {design: styled(ipywidgets.HTML(), "hw-caption") for design in DESIGNS}
        armies = [(title, army) for army, title in army_titles().items()]
        self.armies = [ipywidgets.Dropdown(options=armies, value=army) for army in OPENING_ARMIES]
        for menu in self.armies:
            on_change(menu, lambda _: self.refresh(), feedback)
        self._text = scrolling()
        self.chart_panel = ChartPanel("Same ground", feedback, drawn=False)
        self.days = DayControls(FIRST_DAY, LAST_DAY, lambda _: self.refresh(), feedback)
        boxes = [ipywidgets.VBox([self._captions[d], self.maps[d].widget]) for d in DESIGNS]
        side = [styled(row(*self.armies), "hw-pair"), self._text, self.chart_panel.saving]
        self.rows = [self.days.widget, beside([styled(ipywidgets.Box(boxes), "hw-four")], side)]
        self.days.go_to(OPENING_DAY)

    def _shot(self, design: str, zoom: float) -> Snapshot:
        return self._shots[design]

    def _label(self, title: str, game: str) -> Label:
        one, other = (menu.label for menu in self.armies)
        question = f"How wide is the gap between the {one} and the {other}?"
        if self._place:
            lon, lat = self._place
            question += f" Who holds the place at {lat:.2f}° N, {lon:.2f}° E?"
        return Label(
            title=title,
            game=game,
            dates=f"{day_name(self.days.day)} 1914",
            question=question,
            key="The gap is between the armies' nearest infantry, in km and in empty cells.",
        )

    def _caption(self, design: str) -> Caption:
        found = find_design(design)
        label = self._label(f"Same ground in {found.short_title}", f"{found.title}: {found.scale}")
        key = [
            (symbols.held(legend.PATCH, "german"), "German"),
            (symbols.held(legend.PATCH, "entente"), "Entente"),
            (symbols.held(legend.PATCH, "contested"), "Contested"),
            (game_symbols.ghost(legend.LINE), "The real front"),
            (game_symbols.march(legend.LINE), "The gap"),
        ]
        return Caption(label.heading, key)

    def click(self, lon: float, lat: float) -> None:
        self._place = lon, lat
        self.refresh()

    def _snapshot(self, design: str, day: date, gap: ground.Gap | None) -> Snapshot:
        view = ground.view_on(design, day)
        board = shared_board(design)
        cell = board.cell_at(*self._place) if self._place else None
        shot = Snapshot(
            held=held_ground(design, day),
            ghost=tuple(map(shape_to_degrees, front_on(day).drawn.values())),
            highlights={"focus": (board.cells.geometry[cell],)} if cell else {},
            marches=(gap.ends,) if gap and gap.empty_cells else (),
        )
        return replace(shot, stacks=stacks_of(design, view)) if view else shot

    def _gap_words(self, design: str, gap: ground.Gap | None) -> str:
        found = find_design(design)
        if gap is None:
            return "outside its span" if outside_span(design, self.days.day) else "not both there"
        words = found.cell_word if gap.empty_cells == 1 else found.cells_word
        return f"{gap.empty_cells} {words}, about {gap.km:.0f} km" if gap.empty_cells else "no gap"

    def _gap_report(self, gaps: dict[str, ground.Gap | None]) -> Markup:
        by_design = {design: self._gap_words(design, gaps[design]) for design in DESIGNS}
        return _HTML.gaps(gaps[ground.HISTORY], by_design, named)

    def _place_report(self, table: pd.DataFrame | None) -> Markup:
        if table is None:
            return _HTML.no_place()
        cell_words = {design: find_design(design).cell_word for design in DESIGNS}
        return _HTML.place(table, cell_words, MOST_DEFENDERS, named)

    def refresh(self) -> None:
        day = self.days.day
        gaps = ground.gaps(day, (self.armies[0].value, self.armies[1].value))
        for design, each in self.maps.items():
            self._shots[design] = self._snapshot(design, day, gaps[design])
            each.design = design
            each.draw()
            self._captions[design].value = _HTML.caption(
                named(design), find_design(design).scale, outside_span(design, day)
            )
        table = ground.gap_table(gaps)
        place = ground.place(*self._place, day) if self._place else None
        if place is not None:
            table = table.join(place.drop(columns="provenance"))
        self.chart_panel.show(table, self._label("Same ground", ALL_GAMES))
        self._text.value = self._gap_report(gaps) + self._place_report(place)
