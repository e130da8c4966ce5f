"""The combat results table (9.9) and its odds columns (9.6)."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise

from histwar.resources import DATA, read_rows

COLUMNS = ("1:4", "1:3", "1:2", "3:4", "1:1", "3:2", "2:1", "3:1", "4:1", "6:1", "8:1")
TABLE_COLUMNS = (
    "white",
    "black",
    "odds",
    "attacker_drm",
    "defender_drm",
    "attacker_reductions",
    "defender_reductions",
    "defender_effectiveness_loss",
    "retreat",
    "provenance",
)
_RATIOS = [Fraction(column.replace(":", "/")) for column in COLUMNS]
_MIDPOINTS = [(low + high) / 2 for low, high in pairwise(_RATIOS)]


@dataclass(frozen=True)
class TableEntry:
    attacker_drm: int
    defender_drm: int
    attacker_reductions: int
    defender_reductions: int
    defender_effectiveness_loss: int
    retreat: str
    provenance: str


Table = Mapping[tuple[int, int, str], TableEntry]


def read_table(rows: Iterable[Mapping[str, str]]) -> Table:
    return {
        (int(row["white"]), int(row["black"]), row["odds"]): TableEntry(
            attacker_drm=int(row["attacker_drm"]),
            defender_drm=int(row["defender_drm"]),
            attacker_reductions=int(row["attacker_reductions"]),
            defender_reductions=int(row["defender_reductions"]),
            defender_effectiveness_loss=int(row["defender_effectiveness_loss"]),
            retreat=row["retreat"],
            provenance=row["provenance"],
        )
        for row in rows
    }


@cache
def _shipped() -> Table:
    return read_table(read_rows(DATA / "designs" / "outrance" / "crt.csv"))


def look_up(white: int, black: int, column: str, table: Table | None = None) -> TableEntry:
    return (table or _shipped())[white, black, column]


def odds_index(attack: float, defence: float) -> int:
    """The nearest column, midpoints rounding up (9.6), counted past either end too (9.6.2)."""
    ratio = Fraction(attack) / Fraction(defence)
    index = bisect_right(_MIDPOINTS, ratio)
    if ratio > _RATIOS[-1]:
        index += (ratio - _RATIOS[-1] + 1) // 2
    while index <= 0 and ratio < (Fraction(1, 4 - index) + Fraction(1, 5 - index)) / 2:
        index -= 1
    return index


def odds_name(index: int) -> str:
    if index < 0:
        return f"1:{4 - index}"
    past_the_end = index - len(COLUMNS) + 1
    return f"{8 + 2 * past_the_end}:1" if past_the_end > 0 else COLUMNS[index]


def column_at(index: int) -> str:
    return COLUMNS[min(max(index, 0), len(COLUMNS) - 1)]


RIVER_PENALTY = {"none": 0, "minor": 1, "major": 2, "great": 2, "grand": 3}
