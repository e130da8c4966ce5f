"""Sets of cells, each held as a whole number with one bit for a cell."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated

from histwar.engine.saving.codec import Cell, Converted


class Layout:
    """Which bit stands for each cell, on a map where that is not the cell's own number."""

    def __init__(self, places: Sequence[int]) -> None:
        self.bit = [1 << place for place in places]
        self.cell_at = {place: cell for cell, place in enumerate(places)}

    def cells(self, bits: int) -> list[int]:
        digits = bin(bits)
        last = len(digits) - 1
        cell_at = self.cell_at
        found = []
        at = digits.rfind("1")
        while at > 0:
            found.append(cell_at[last - at])
            at = digits.rfind("1", 0, at)
        return found


class CellSet:
    """Like a frozenset of cells, but quick to combine and to hash, and always in order.

    Sets that are combined must have the same layout, though an empty set needs none. Only a loop
    that a profile shows to be hot should work on `bits`.
    """

    __slots__ = ("bits", "layout")

    def __init__(self, cells: Iterable[int] = (), layout: Layout | None = None) -> None:
        bits = 0
        if layout is None:
            for cell in cells:
                bits |= 1 << cell
        else:
            bit = layout.bit
            for cell in cells:
                bits |= bit[cell]
        self.bits = bits
        self.layout = layout

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(*cells: int) -> "CellSet":
        return CellSet(cells)

    @staticmethod
    def from_bits(bits: int, layout: Layout | None = None) -> "CellSet":
        cells = _new(CellSet)
        cells.bits = bits
        cells.layout = layout
        return cells

    def first(self) -> int:
        if not self.bits:
            raise ValueError("An empty set has no first cell.")
        place = (self.bits & -self.bits).bit_length() - 1
        return place if self.layout is None else self.layout.cell_at[place]

    def isdisjoint(self, other: "CellSet") -> bool:
        return not self.bits & other.bits

    def outside(self, cells: Iterable[int]) -> list[int]:
        """Those of some cells that are not in it, in their own order."""
        if self.layout is not None:
            return [cell for cell in cells if cell not in self]
        bits = self.bits
        return [cell for cell in cells if not bits >> cell & 1]

    def __contains__(self, cell: int) -> bool:
        if self.layout is None:
            return cell >= 0 and self.bits >> cell & 1 == 1
        return self.bits & self.layout.bit[cell] != 0

    def __iter__(self) -> Iterator[int]:
        return iter(members(self.bits) if self.layout is None else self.layout.cells(self.bits))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    # Each operator repeats `from_bits`, since calling it would cost as much as all the rest.
    def __and__(self, other: "CellSet") -> "CellSet":
        cells = _new(CellSet)
        cells.bits = self.bits & other.bits
        cells.layout = self.layout or other.layout
        return cells

    def __or__(self, other: "CellSet") -> "CellSet":
        cells = _new(CellSet)
        cells.bits = self.bits | other.bits
        cells.layout = self.layout or other.layout
        return cells

    def __xor__(self, other: "CellSet") -> "CellSet":
        cells = _new(CellSet)
        cells.bits = self.bits ^ other.bits
        cells.layout = self.layout or other.layout
        return cells

    def __sub__(self, other: "CellSet") -> "CellSet":
        cells = _new(CellSet)
        cells.bits = self.bits & ~other.bits
        cells.layout = self.layout or other.layout
        return cells

    def __le__(self, other: "CellSet") -> bool:
        return self.bits & other.bits == self.bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellSet) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"CellSet({list(self)})"


_new = object.__new__
NO_CELLS = CellSet()


def union(sets: Iterable[CellSet]) -> CellSet:
    found = NO_CELLS
    for cells in sets:
        found |= cells
    return found


@lru_cache(maxsize=8192)
def members(bits: int) -> tuple[int, ...]:
    """The cells in the bits of a set that has no layout."""
    cells = []
    while bits:
        lowest = bits & -bits
        cells.append(lowest.bit_length() - 1)
        bits ^= lowest
    return tuple(cells)


# A field of a position that is saved as a list of cells.
StoredCells = Annotated[CellSet, Converted(tuple[Cell, ...], store=tuple, restore=CellSet)]
