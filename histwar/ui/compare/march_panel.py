"""Same march: rings of how far a corps gets, beside the real march."""

from functools import partial

import ipywidgets
import shapely

from histwar.analysis.comparison import march
from histwar.analysis.comparison.ground import HISTORY
from histwar.analysis.labels import Label
from histwar.designs import DESIGNS
from histwar.export.pictures import Caption
from histwar.markup import Macros
from histwar.render import charts, game_symbols, legend, svg
from histwar.staging.snapshot import Shade, Snapshot
from histwar.ui.compare.parts import ALL_GAMES, beside, named, scrolling
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import on_change, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("compare/panels.html")

FROM_THE_MEUSE = [(1.2, 48.3), (6.2, 51.3)]


def _outline(reached: shapely.Geometry) -> shapely.Geometry:
    return shapely.MultiLineString([part.exterior for part in shapely.get_parts(reached)])


class MarchPanel:
    def __init__(self, feedback: Feedback) -> None:
        self._shot = Snapshot()
        self.map = CampaignMap(FROM_THE_MEUSE, lambda _: self._shot, lambda *_: None, feedback)
        self.forced = ipywidgets.ToggleButtons(
            options=[("The usual pace", False), ("As hard as it can", True)]
        )
        on_change(self.forced, lambda _: self.refresh(), feedback)
        self.chart_panel = ChartPanel("Same march", feedback)
        self._text = scrolling()
        rings = [(svg.stroke(legend.LINE, charts.COLOURS[d], 4), charts.NAMES[d]) for d in DESIGNS]
        entries = [*rings, (game_symbols.benchmark(legend.LINE), "The real march")]
        self.map.caption = lambda: Caption(self._label().heading, entries)
        key = legend.key_items(entries)
        sheet = [self.map.widget, styled(ipywidgets.HTML(key), "hw-legend")]
        side = [
            styled(self.forced, "hw-pace"),
            self.chart_panel.picture,
            self._text,
            self.chart_panel.saving,
        ]
        self.rows = [beside(sheet, side, wide=True)]
        self.refresh()

    def _label(self) -> Label:
        pace = "as hard as it can" if self.forced.value else "at the usual pace"
        return Label(
            title="Same march",
            game=ALL_GAMES,
            dates="18 to 29 August 1914",
            question=f"How far does a German corps get if it meets nobody, marching {pace}?",
            key="Distances are as the crow flies. In the chart, a plus marks the board's edge.",
        )

    def refresh(self) -> None:
        table = march.marches(self.forced.value)
        rings = (Shade(_outline(table.geometry[d]), charts.COLOURS[d], 0.9) for d in DESIGNS)
        self._shot = Snapshot(rings=tuple(rings), benchmark=(table.geometry[HISTORY],))
        self.map.draw()
        self.chart_panel.show(
            table.drop(columns="geometry"),
            self._label(),
            partial(charts.march, table),
            "How far in twelve days",
        )
        self._text.value = _HTML.marches(table, DESIGNS, named)
