"""Up to four maps that show the same day, and pan and zoom together."""

from collections.abc import Iterable, Sequence
from datetime import date

import ipywidgets

from histwar.export.pictures import Caption
from histwar.geo.projection import LonLat
from histwar.history.days import day_name
from histwar.markup import common
from histwar.render import legend
from histwar.render.reels import Reel
from histwar.staging.snapshot import Snapshot
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.controls import styled
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.linked_maps import MapLink


class _Screen:
    def __init__(
        self, places: Sequence[LonLat], key: list[legend.Entry], feedback: Feedback
    ) -> None:
        self._shot = Snapshot()
        self._heading = ""
        self.map = CampaignMap(places, lambda _: self._shot, lambda *_: None, feedback)
        self.map.caption = lambda: Caption(self._heading, key)
        self._title = styled(ipywidgets.HTML(), "hw-caption", "hw-reel")
        self._news = styled(ipywidgets.HTML(), "hw-reel-news")
        self.widget = ipywidgets.VBox([self._title, self.map.widget, self._news])

    def show(self, reel: Reel, day: date) -> None:
        self._shot = reel.snapshot(day)
        self._heading = f"{reel.title}\n{day_name(day)} 1914"
        self._title.value = common.text(reel.title)
        self._news.value = common.text(reel.news(day))
        self.map.draw()


class FilmWall:
    def __init__(
        self, count: int, places: Sequence[LonLat], key: Iterable[legend.Entry], feedback: Feedback
    ) -> None:
        entries = list(key)
        self.screens = [_Screen(places, entries, feedback) for _ in range(count)]
        self._glide = False
        for screen in self.screens:
            screen.map.glides = lambda: self._glide
        MapLink([screen.map for screen in self.screens], feedback)
        self._grid = styled(ipywidgets.Box(), "hw-four", "hw-wall")
        strip = styled(ipywidgets.HTML(legend.key_items(entries)), "hw-legend")
        self.widget = styled(ipywidgets.VBox([self._grid, strip]), "hw-sheet")

    def show(self, reels: Sequence[Reel], day: date, glide: bool = False) -> None:
        self._glide = glide
        screens = self.screens[: len(reels)]
        for screen, reel in zip(screens, reels, strict=True):
            screen.show(reel, day)
        self._grid.children = [screen.widget for screen in screens]
