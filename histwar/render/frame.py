"""A window on the Web Mercator plane, in screen pixels, that SVG is drawn into."""

import math
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import ArrayLike

from histwar.geo.projection import Coords, LonLat

TILE = 256
EQUATOR_KM = 40075
_RING = re.compile(r"\(([^()]+)\)")


def to_world(lon_lats: ArrayLike, zoom: float) -> Coords:
    points = np.radians(np.asarray(lon_lats, dtype=float))
    x, y = np.pi + points[..., 0], np.pi - np.arcsinh(np.tan(points[..., 1]))
    return np.stack([x, y], axis=-1) * (TILE * 2**zoom / math.tau)


def from_world(x: float, y: float, zoom: float) -> LonLat:
    scale = math.tau / (TILE * 2**zoom)
    lat = math.atan(math.sinh(math.pi - y * scale))
    return math.degrees(x * scale - math.pi), math.degrees(lat)


def view_of(places: Sequence[LonLat], size: tuple[float, float]) -> tuple[LonLat, float]:
    """The centre and the closest quarter-step zoom that show all the places, with a margin."""
    points = to_world(places, 0)
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(np.array(size) - 90, 100) / np.maximum(high - low, 1e-3)
    x, y = (low + high) / 2
    return from_world(x, y, 0), math.floor(4 * math.log2(room.min())) / 4


@dataclass(frozen=True)
class Frame:
    zoom: float
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(
        cls, centre: LonLat, zoom: float, size: tuple[float, float], margin: int = TILE
    ) -> "Frame":
        """Covers the view and a margin. Its edges snap to tiles, so that drawings can be reused."""
        middle = to_world(centre, zoom)
        reach = np.array(size) / 2 + margin
        left, top = (np.floor((middle - reach) / TILE) * TILE).astype(int).tolist()
        right, bottom = (np.ceil((middle + reach) / TILE) * TILE).astype(int).tolist()
        return cls(zoom, left, top, right - left, bottom - top)

    def covers(self, other: "Frame") -> bool:
        return (
            self.zoom == other.zoom
            and 0 <= other.left - self.left <= self.width - other.width
            and 0 <= other.top - self.top <= self.height - other.height
        )

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        west, north = from_world(self.left, self.top, self.zoom)
        east, south = from_world(self.left + self.width, self.top + self.height, self.zoom)
        return west, south, east, north

    @property
    def pixels_per_km(self) -> float:
        latitude = (self.bounds[1] + self.bounds[3]) / 2
        return TILE * 2**self.zoom / (EQUATOR_KM * math.cos(math.radians(latitude)))

    def pixels(self, lon_lats: ArrayLike) -> Coords:
        return to_world(lon_lats, self.zoom) - (self.left, self.top)

    def shows(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def path(self, shapes: Iterable[shapely.Geometry]) -> str:
        """SVG path data for shapes in degrees."""
        array = np.array(list(shapes), dtype=object)
        if not len(array):
            return ""
        array = array[shapely.intersects(shapely.box(*self.bounds), shapely.envelope(array))]
        drawn = shapely.simplify(
            shapely.transform(array, self.pixels), 0.3, preserve_topology=False
        )
        text = " ".join(shapely.to_wkt(drawn, rounding_precision=1))
        return "".join(f"M{ring}" for ring in _RING.findall(text)).replace(", ", ",")

    def image(self, body: str) -> str:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            'preserveAspectRatio="none" fill-rule="evenodd" stroke-linejoin="round" '
            f'font-family="Arial,Helvetica,Liberation Sans,sans-serif">{body}</svg>'
        )
        return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
