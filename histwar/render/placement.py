"""Keeps labels and counters from covering one another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from histwar.geo.projection import Coords

Spot = tuple[float, float]

_BUCKET = 64


class Box(NamedTuple):
    """A rectangle in pixels, by its centre."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


class FreeSpace:
    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self._buckets: dict[tuple[int, int], list[Box]] = defaultdict(list)

    @staticmethod
    def _keys(box: Box) -> Iterator[tuple[int, int]]:
        x, y, width, height = box
        return product(
            range(int((x - width / 2) // _BUCKET), int((x + width / 2) // _BUCKET) + 1),
            range(int((y - height / 2) // _BUCKET), int((y + height / 2) // _BUCKET) + 1),
        )

    def is_free(self, box: Box) -> bool:
        return not any(box.overlaps(o) for key in self._keys(box) for o in self._buckets[key])

    def with_room(self, spots: Coords, width: float, height: float) -> Coords:
        """Those of many spots that have room for a box, found all at once."""
        low, high = spots.min(axis=0), spots.max(axis=0)
        x, y = (low + high) / 2
        across, down = high - low
        keys = self._keys(Box(x, y, across + width, down + height))
        near = np.array(list({box for key in keys for box in self._buckets[key]})).reshape(-1, 4)
        hit = 2 * np.abs(spots[:, :1] - near[:, 0]) < near[:, 2] + width
        hit &= 2 * np.abs(spots[:, 1:] - near[:, 1]) < near[:, 3] + height
        return spots[~hit.any(axis=1)]

    def take(self, box: Box) -> Box:
        self.boxes.append(box)
        for key in self._keys(box):
            self._buckets[key].append(box)
        return box

    def first_free(self, spots: Iterable[Spot], width: float, height: float) -> Box | None:
        """Takes a box at the first spot that has room for it."""
        boxes = (Box(x, y, width, height) for x, y in spots)
        return next((self.take(box) for box in boxes if self.is_free(box)), None)


def beside(x: float, y: float, width: float, height: float, gap: float) -> list[Spot]:
    """Where a label can sit around a symbol, best first."""
    across = width / 2 + gap
    down = height / 2 + gap
    offsets = [(across, 0), (-across, 0), (0, -down), (0, down)]
    offsets += [(dx * (across - 2), dy * down) for dy in (-1, 1) for dx in (1, -1)]
    return [(x + dx, y + dy) for dx, dy in offsets]
