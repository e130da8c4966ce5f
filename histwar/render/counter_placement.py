"""Finds a crowded counter room near its true place, clear of the front and on its own side."""

import numpy as np
import shapely

from histwar.render import symbols
from histwar.render.placement import Box, FreeSpace
from histwar.staging.snapshot import MapCounter

# Steps back and to the side, in pixels. Going back is preferred, to keep the order along the front.
_STEPS = np.array(
    sorted(
        ((back, aside) for back in range(-40, 320, 8) for aside in range(-120, 121, 10)),
        key=lambda step: (4 if step[0] < 0 else 1) * step[0] ** 2 + 1.5 * step[1] ** 2,
    )
)
_GAP = 3
_AROUND = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))


class CounterPlacer:
    def __init__(
        self, space: FreeSpace, front: shapely.Geometry, pockets: shapely.Geometry
    ) -> None:
        self._space = space
        self._pockets = pockets
        self._front = shapely.MultiLineString(_lines(front)).simplify(1)
        shapely.prepare([self._front, pockets])

    def place(self, unit: MapCounter, x: float, y: float, scale: float = 1) -> Box | None:
        width, height = (scale * each for each in symbols.counter_size(unit))
        east, south = unit.rearward[0], -unit.rearward[1]
        spots = np.array([x, y]) + scale * _STEPS @ np.array([[east, south], [-south, east]])
        size = (width + _GAP, height + _GAP)
        fallback = None
        # The nearest few spots usually do, so the rest are tested only when they do not.
        for batch in np.split(spots, [24, 160, 500]):
            for spot in self._space.with_room(batch, *size).tolist():
                box = Box(spot[0], spot[1], *size)
                if self._is_clear(box, x, y):
                    return self._space.take(box)
                fallback = fallback or box
        # Hemmed in by the front on every side: better to cover it than to go missing.
        return self._space.take(fallback) if fallback else None

    def _is_clear(self, box: Box, x: float, y: float) -> bool:
        """The box hides no pocket or front, and is not across the front from the true place."""
        across = box.width / 2 - _GAP
        down = box.height / 2 - _GAP
        corners = [(box.x + dx * across, box.y + dy * down) for dx, dy in _AROUND]
        crosses = self._front.intersects(shapely.linestrings([(x, y), box[:2], *corners]))
        return not crosses and not self._pockets.intersects(shapely.polygons(corners))


def _lines(shape: shapely.Geometry) -> list[shapely.LineString]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.length]
