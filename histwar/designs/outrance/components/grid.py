"""The hex grid, and how sets of hexes spread over it.

A hex's bit is placed so that each of the six directions is a fixed shift. Zones of control, supply
and railways then spread over the whole map in a few operations. These are the hottest loops in
play, so they work on the sets' bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from histwar.engine.masks import CellSet, Layout

# More than there are rows, so that no column's bits run into the next one's.
_HEIGHT = 70
_SHIFTS = (1, _HEIGHT - 1, _HEIGHT)
_ALL_BITS = -1


class Sides(NamedTuple):
    """A set of hexsides. For each direction, the bits of the hexes whose side that way is in it."""

    south: int
    north_east: int
    south_east: int

    def plus(self, other: "Sides") -> "Sides":
        return Sides(
            south=self.south | other.south,
            north_east=self.north_east | other.north_east,
            south_east=self.south_east | other.south_east,
        )


def without(sides: Sides, closed: Sides) -> Sides:
    return Sides(
        south=sides.south & ~closed.south,
        north_east=sides.north_east & ~closed.north_east,
        south_east=sides.south_east & ~closed.south_east,
    )


def _spread(bits: int, sides: Sides) -> int:
    south, north_east, south_east = sides
    return (
        (bits & south) << 1
        | (bits >> 1) & south
        | (bits & north_east) << _HEIGHT - 1
        | (bits >> _HEIGHT - 1) & north_east
        | (bits & south_east) << _HEIGHT
        | (bits >> _HEIGHT) & south_east
    )


def spread(cells: CellSet, sides: Sides) -> CellSet:
    """The hexes that lie across one of those sides from any of these."""
    return CellSet.from_bits(_spread(cells.bits, sides), cells.layout)


def spread_twice(cells: CellSet, sides: Sides) -> CellSet:
    """The hexes that lie across those sides from at least two of these."""
    once = twice = 0
    for shift, side in zip(_SHIFTS, sides, strict=True):
        for reached in ((cells.bits & side) << shift, (cells.bits >> shift) & side):
            twice |= once & reached
            once |= reached
    return CellSet.from_bits(twice, cells.layout)


def _waves(start: CellSet, sides: Sides, through: CellSet | None) -> Iterator[int]:
    wave = start.bits
    left = (_ALL_BITS if through is None else through.bits) & ~wave
    while wave:
        yield wave
        wave = _spread(wave, sides) & left
        left ^= wave


def waves(start: CellSet, sides: Sides, through: CellSet | None = None) -> Iterator[CellSet]:
    """The start, and then the hexes at each further step from it."""
    for wave in _waves(start, sides, through):
        yield CellSet.from_bits(wave, start.layout)


def flood(start: CellSet, sides: Sides, through: CellSet | None = None) -> CellSet:
    return CellSet.from_bits(sum(_waves(start, sides, through)), start.layout)


class Grid:
    def __init__(self, ids: Sequence[str], pairs: Iterable[tuple[int, int]]) -> None:
        self.column = [int(name[:2]) for name in ids]
        self.row = [int(name[3:]) for name in ids]
        # Even columns sit half a hex further south. This is a row that slants to make up for it.
        self._slant = [r - (c - 1) // 2 for c, r in zip(self.column, self.row, strict=True)]
        self._place = [c * _HEIGHT + s for c, s in zip(self.column, self._slant, strict=True)]
        self.layout = Layout(self._place)
        self.everywhere = self.set_of(range(len(ids)))
        self.all_sides = self.sides(pairs)
        self.only = cache(self._only)
        self.disc = cache(self._disc)
        self.between = cache(self._between)

    def set_of(self, cells: Iterable[int]) -> CellSet:
        """It gives its hexes back in the order of their ids."""
        return CellSet(cells, self.layout)

    def _only(self, cell: int) -> CellSet:
        return self.set_of([cell])

    def sides(self, pairs: Iterable[tuple[int, int]]) -> Sides:
        by_shift = dict.fromkeys(_SHIFTS, 0)
        for one, other in pairs:
            shift = abs(self._place[one] - self._place[other])
            by_shift[shift] |= self.layout.bit[min(one, other)]
        return Sides(*by_shift.values())

    def distance(self, one: int, other: int) -> int:
        across = self.column[one] - self.column[other]
        down = self._slant[one] - self._slant[other]
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def nearest(self, cell: int, among: Iterable[int]) -> int:
        return min(self.distance(cell, other) for other in among)

    def by_distance(self, cell: int, among: CellSet) -> Iterator[int]:
        """Those hexes, from the nearest outwards."""
        for wave in waves(self.only(cell), self.all_sides):
            if not among:
                return
            if found := wave & among:
                yield from found
                among -= found

    def around(self, cells: CellSet, radius: int = 1) -> CellSet:
        bits = cells.bits
        for _ in range(radius):
            bits |= _spread(bits, self.all_sides)
        return CellSet.from_bits(bits, self.layout)

    def _disc(self, cell: int, radius: int) -> CellSet:
        return self.around(self.only(cell), radius)

    def _between(self, one: int, other: int) -> CellSet:
        """The straight line of hexes from one to the other, with both ends."""
        steps = self.distance(one, other)
        bits = self.layout.bit[one]
        for step in range(1, steps + 1):
            # The nudge settles a line that runs exactly along a hexside.
            share = step / steps
            q = self.column[one] + (self.column[other] - self.column[one]) * share + 1e-6
            r = self._slant[one] + (self._slant[other] - self._slant[one]) * share + 2e-6
            column = round(q)
            slant = round(r)
            third = round(-q - r)
            errors = abs(column - q), abs(slant - r), abs(third + q + r)
            if errors[0] == max(errors):
                column = -slant - third
            elif errors[1] == max(errors):
                slant = -column - third
            bits |= 1 << column * _HEIGHT + slant
        return CellSet.from_bits(bits) & self.everywhere

    def way_back(self, layers: Sequence[CellSet], end: int, sides: Sides) -> list[int]:
        """The path through a flood's waves to a hex that lies one step beyond the last of them."""
        path = [end]
        for wave in reversed(layers):
            path.append((spread(self.only(path[-1]), sides) & wave).first())
        return path[::-1]

    def route(
        self, start: CellSet, end: CellSet, sides: Sides, through: CellSet | None = None
    ) -> list[int]:
        """The shortest path from any hex of one set to any of another. Empty if there is none."""
        layers: list[CellSet] = []
        for wave in waves(start, sides, through):
            if found := wave & end:
                return self.way_back(layers, found.first(), sides)
            layers.append(wave)
        return []
