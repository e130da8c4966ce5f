"""The Leaflet map. It is three stacked images, redrawn in Python for the part in view."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipyleaflet
import ipywidgets
import numpy as np
import traitlets

from histwar.export import pictures
from histwar.export.pictures import CLOSEST_FIT, CREDITS
from histwar.geo.projection import LonLat, in_theatre
from histwar.render.base_layer import base_image
from histwar.render.board_layer import board_image
from histwar.render.day_layer import DayLayer
from histwar.render.frame import Frame, to_world, view_of
from histwar.staging.snapshot import Snapshot
from histwar.ui.widgets.controls import button, set_class, styled
from histwar.ui.widgets.feedback import Feedback

MIN_ZOOM = 5.5
MAX_ZOOM = 11
# Assumed until the browser reports the real size.
USUAL_SIZE = (640.0, 490.0)
EDGE_PIXELS = 30
ONLINE_TILES = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"

_FORMATS = {".png": "PNG", ".svg": "SVG"}
_PANES = {"backdrop": 210, "base": 220, "board": 230, "day": 240}
WHOLE_SHEET = Frame.around((4.35, 49.5), 6, (460, 360), margin=0)
# In pixels: a cell that is too small to play on, and the size that it is then brought up to.
SMALLEST_CELL = 22
ROOMY_CELL = 46


def _fit(places: Sequence[LonLat], size: tuple[float, float]) -> tuple[LonLat, float]:
    centre, zoom = view_of(places, size)
    return centre, min(max(zoom, MIN_ZOOM), CLOSEST_FIT)


class _Leaflet(ipyleaflet.Map):  # type: ignore[misc]
    # Once its cell is run again the old map reports no edges, which ipyleaflet takes for an error.
    east = traitlets.Float(0, allow_none=True, read_only=True).tag(sync=True)
    west = traitlets.Float(0, allow_none=True, read_only=True).tag(sync=True)


class CampaignMap:
    """`describe` gives the Snapshot to draw at a zoom, and `on_click` gets lon and lat."""

    # Set by `draw`, which the owner calls before showing the map.
    drawn: DayLayer

    def __init__(
        self,
        places: Sequence[LonLat],
        describe: Callable[[float], Snapshot],
        on_click: Callable[[float, float], None],
        feedback: Feedback,
    ) -> None:
        self._describe = describe
        self._on_click = on_click
        self.design: str | None = None
        # The title and key of a saved picture.
        self.caption: Callable[[], pictures.Caption] = pictures.Caption
        self._downloader = feedback.downloader
        self._images = {
            pane: ipyleaflet.ImageOverlay(pane=f"hw-{pane}", attribution=CREDITS) for pane in _PANES
        }
        self._tiles: ipyleaflet.TileLayer | None = None
        (lon, lat), zoom = _fit(places, USUAL_SIZE)
        self.widget = _Leaflet(
            layers=list(self._images.values()),
            panes={f"hw-{pane}": {"zIndex": level} for pane, level in _PANES.items()},
            center=(lat, lon),
            zoom=zoom,
            min_zoom=MIN_ZOOM,
            max_zoom=MAX_ZOOM,
            zoom_snap=0.25,
            zoom_delta=0.5,
            scroll_wheel_zoom=True,
            double_click_zoom=False,
            layout=ipywidgets.Layout(height="auto"),
        )
        self._subject = places
        self._fitted = self._view_state()
        self.widget.add_class("hw-map")
        self.widget.add(ipyleaflet.ScaleControl(position="bottomleft", max_width=140))
        self.savers = [
            button(label, partial(self._save, suffix), feedback, f"Save this view as {label}")
            for suffix, label in _FORMATS.items()
        ]
        savers = styled(ipywidgets.HBox(self.savers), "hw-savers")
        self.widget.add(
            ipyleaflet.WidgetControl(widget=savers, position="topright", transparent_bg=True)
        )
        self._frame = Frame.around((lon, lat), self.widget.zoom, USUAL_SIZE)
        self.widget.observe(feedback.guard(self._follow_view, clears=False), "pixel_bounds")
        self.widget.on_interaction(feedback.guard(self._interact, clears=False))

    @property
    def _size(self) -> tuple[float, float] | None:
        (left, top), (right, bottom) = self.widget.pixel_bounds or ((0, 0), (0, 0))
        return (right - left, bottom - top) if right - left > 1 and bottom - top > 1 else None

    def _view(self, margin: int) -> Frame:
        lat, lon = self.widget.center
        return Frame.around((lon, lat), self.widget.zoom, self._size or USUAL_SIZE, margin)

    def _show(self, pane: str, frame: Frame, url: str) -> None:
        west, south, east, north = frame.bounds
        image = self._images[pane]
        with image.hold_sync():
            image.url = url
            image.bounds = [[south, west], [north, east]]

    def draw(self) -> None:
        if not self._frame.covers(self._view(margin=0)):
            self._frame = self._view(margin=128)
        frame = self._frame
        shot = self._describe(frame.zoom)
        self.drawn = DayLayer(frame, shot, self.design)
        self._show("base", frame, base_image(frame))
        self._show("board", frame, board_image(frame, self.design, shot.redrawn))
        self._show("day", frame, self.drawn.image)

    def _save(self, suffix: str) -> None:
        centre, zoom, size = self._view_state()
        caption = self.caption()
        frame = pictures.window(centre, zoom, size or USUAL_SIZE)
        drawing = pictures.map_svg(frame, self._describe(zoom), self.design, caption)
        content = pictures.png(drawing) if suffix == ".png" else drawing.encode()
        title = caption.heading.partition("\n")[0] or "Map"
        self._downloader.download(title, suffix, content)

    def look_at(self, places: Sequence[LonLat]) -> None:
        """Moves the view. The caller draws."""
        (lon, lat), zoom = _fit(places, self._size or USUAL_SIZE)
        with self.widget.hold_sync():
            self.widget.center = (lat, lon)
            self.widget.zoom = zoom
        self._subject = places
        self._fitted = self._view_state()

    def close_in(self, place: LonLat, cell_km: float) -> None:
        """Zooms in on a place, if cells are too small to play on. The caller draws."""
        _, zoom, _ = self._view_state()
        across = cell_km * self._frame.pixels_per_km
        if across * 2 ** (zoom - self._frame.zoom) < SMALLEST_CELL:
            wanted = self._frame.zoom + math.log2(ROOMY_CELL / across)
            with self.widget.hold_sync():
                self.widget.center = place[::-1]
                self.widget.zoom = round(wanted * 4) / 4

    def bring_into_view(self, places: Sequence[LonLat]) -> None:
        """Pans, without zooming, if none of the places can be seen. The caller draws."""
        centre, zoom, size = self._view_state()
        offsets = abs(to_world(places, zoom) - to_world(centre, zoom))
        if not (offsets < np.array(size or USUAL_SIZE) / 2 - EDGE_PIXELS).all(axis=1).any():
            lon, lat = places[len(places) // 2]
            self.widget.center = (lat, lon)

    def _view_state(self) -> tuple[LonLat, float, tuple[float, float] | None]:
        lat, lon = self.widget.center
        return (lon, lat), self.widget.zoom, self._size

    def _follow_view(self, _: object) -> None:
        """A map that changes size keeps its subject in view, unless the user has moved it."""
        centre, zoom, size = self._view_state()
        was_centre, was_zoom, was_size = self._fitted
        drift = math.dist(to_world(centre, zoom), to_world(was_centre, zoom))
        if size and zoom == was_zoom and drift < 4 and math.dist(size, was_size or (0, 0)) > 4:
            self.look_at(self._subject)
        if not self._frame.covers(self._view(margin=0)):
            self.draw()
        # It fills the edges while a dragged or zoomed map is redrawn, so it can come last.
        self._show("backdrop", WHOLE_SHEET, base_image(WHOLE_SHEET))

    def _interact(self, **event: Any) -> None:
        if event["type"] == "click":
            lat, lon = event["coordinates"]
            if in_theatre(lon, lat):
                self._on_click(lon, lat)

    def use_online_tiles(self, wanted: bool) -> None:
        """Today's OpenStreetMap in place of the 1914 plate. Nothing else uses the network."""
        if wanted and self._tiles is None:
            self._tiles = ipyleaflet.TileLayer(
                url=ONLINE_TILES, attribution="© OpenStreetMap contributors"
            )
            self.widget.add(self._tiles)
        elif not wanted and self._tiles is not None:
            self.widget.remove(self._tiles)
            self._tiles = None
        set_class(self.widget, "hw-online", wanted)
