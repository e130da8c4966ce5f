"""A set of cells as a whole number with one bit for each, which is quick to combine and to hash."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from histwar.engine.saving.codec import Cell, Converted


def mask_of(cells: Iterable[int]) -> int:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


@lru_cache(maxsize=8192)
def members(mask: int) -> tuple[int, ...]:
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cells)


# A field of a position that is held as a mask, and saved as a list of cells.
CellMask = Annotated[int, Converted(tuple[Cell, ...], store=members, restore=mask_of)]
