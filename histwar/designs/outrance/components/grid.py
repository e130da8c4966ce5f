"""The hex grid, with any set of hexes held as one whole number.

A hex's bit is placed so that each of the six directions is a fixed shift. Zones of control, supply
and railways then spread over the whole map in a few operations.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

# More than there are rows, so that no column's bits run into the next one's.
_HEIGHT = 70
_SHIFTS = (1, _HEIGHT - 1, _HEIGHT)

# A set of hexsides. For each shift, the hexes whose side towards the higher bit is in the set.
Sides = tuple[int, int, int]


def spread(mask: int, sides: Sides) -> int:
    """The hexes that lie across one of those sides from any of these."""
    south, north_east, south_east = sides
    return (
        (mask & south) << 1
        | (mask >> 1) & south
        | (mask & north_east) << _HEIGHT - 1
        | (mask >> _HEIGHT - 1) & north_east
        | (mask & south_east) << _HEIGHT
        | (mask >> _HEIGHT) & south_east
    )


def spread_twice(mask: int, sides: Sides) -> int:
    """The hexes that lie across those sides from at least two of these."""
    once = twice = 0
    for shift, side in zip(_SHIFTS, sides, strict=True):
        for reached in ((mask & side) << shift, (mask >> shift) & side):
            twice |= once & reached
            once |= reached
    return twice


def waves(start: int, sides: Sides, through: int = -1) -> Iterator[int]:
    """The start, and then the hexes at each further step from it."""
    wave, left = start, through & ~start
    while wave:
        yield wave
        wave = spread(wave, sides) & left
        left ^= wave


def flood(start: int, sides: Sides, through: int = -1) -> int:
    return sum(waves(start, sides, through))


def without(sides: Sides, closed: Sides) -> Sides:
    return sides[0] & ~closed[0], sides[1] & ~closed[1], sides[2] & ~closed[2]


class Grid:
    def __init__(self, ids: Sequence[str], pairs: Iterable[tuple[int, int]]) -> None:
        self.column = [int(name[:2]) for name in ids]
        self.row = [int(name[3:]) for name in ids]
        # Even columns sit half a hex further south. This is a row that slants to make up for it.
        self._slant = [r - (c - 1) // 2 for c, r in zip(self.column, self.row, strict=True)]
        self._place = [c * _HEIGHT + s for c, s in zip(self.column, self._slant, strict=True)]
        self._cell_at = {place: cell for cell, place in enumerate(self._place)}
        self.bit = [1 << place for place in self._place]
        self.everywhere = sum(self.bit)
        self.all_sides = self.sides(pairs)
        self.disc, self.between = cache(self._disc), cache(self._between)

    def mask(self, cells: Iterable[int]) -> int:
        bit, mask = self.bit, 0
        for cell in cells:
            mask |= bit[cell]
        return mask

    def cells(self, mask: int) -> list[int]:
        """In the order of their ids."""
        digits, cell_at, found = bin(mask), self._cell_at, []
        last, at = len(digits) - 1, digits.rfind("1")
        while at > 0:
            found.append(cell_at[last - at])
            at = digits.rfind("1", 0, at)
        return found

    def first(self, mask: int) -> int:
        return self._cell_at[(mask & -mask).bit_length() - 1]

    def sides(self, pairs: Iterable[tuple[int, int]]) -> Sides:
        masks = [0, 0, 0]
        for one, other in pairs:
            shift = abs(self._place[one] - self._place[other])
            masks[_SHIFTS.index(shift)] |= self.bit[min(one, other)]
        return masks[0], masks[1], masks[2]

    def distance(self, one: int, other: int) -> int:
        across = self.column[one] - self.column[other]
        down = self._slant[one] - self._slant[other]
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def nearest(self, cell: int, among: Iterable[int]) -> int:
        return min(self.distance(cell, other) for other in among)

    def by_distance(self, cell: int, mask: int) -> Iterator[int]:
        """The hexes of a mask, from the nearest outwards."""
        for wave in waves(self.bit[cell], self.all_sides):
            if not mask:
                return
            if found := wave & mask:
                yield from self.cells(found)
                mask ^= found

    def around(self, mask: int, radius: int = 1) -> int:
        for _ in range(radius):
            mask |= spread(mask, self.all_sides)
        return mask

    def _disc(self, cell: int, radius: int) -> int:
        return self.around(self.bit[cell], radius)

    def _between(self, one: int, other: int) -> int:
        """The straight line of hexes from one to the other, with both ends."""
        steps, mask = self.distance(one, other), self.bit[one]
        for step in range(1, steps + 1):
            # The nudge settles a line that runs exactly along a hexside.
            share = step / steps
            q = self.column[one] + (self.column[other] - self.column[one]) * share + 1e-6
            r = self._slant[one] + (self._slant[other] - self._slant[one]) * share + 2e-6
            column, slant, third = round(q), round(r), round(-q - r)
            errors = abs(column - q), abs(slant - r), abs(third + q + r)
            if errors[0] == max(errors):
                column = -slant - third
            elif errors[1] == max(errors):
                slant = -column - third
            mask |= 1 << column * _HEIGHT + slant
        return mask & self.everywhere

    def way_back(self, layers: Sequence[int], end: int, sides: Sides) -> list[int]:
        """The path through a flood's waves to a hex that lies one step beyond the last of them."""
        path = [end]
        for wave in reversed(layers):
            path.append(self.first(spread(self.bit[path[-1]], sides) & wave))
        return path[::-1]

    def route(self, start: int, end: int, sides: Sides, through: int = -1) -> list[int]:
        """The shortest path from any hex of one mask to any of another. Empty if there is none."""
        layers: list[int] = []
        for wave in waves(start, sides, through):
            if found := wave & end:
                return self.way_back(layers, self.first(found), sides)
            layers.append(wave)
        return []
