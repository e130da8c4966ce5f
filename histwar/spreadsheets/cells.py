"""A sheet as a grid of clean cells, within the limits on its size."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from histwar.errors import InputError
from histwar.spreadsheets.spellings import folded

# A workbook keeps dates and times apart from text. Its numbers are turned into text.
Cell = str | date | time | timedelta
Grid = list[list[Cell]]
# The largest real table has 12,000 rows, and the widest 33 columns.
MOST_ROWS = 50_000
MOST_COLUMNS = 200
MOST_LETTERS = 10_000
HEADER_WITHIN = 50
# Word ends a line with a vertical tab, and a page with a form feed.
_LINE_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff\u200b\ufeff]")
# \x1e is Word's non-breaking hyphen.
_PLAINER = str.maketrans({"\xa0": " ", "\x1e": "-"})


def cell_of(value: Any) -> Cell:
    if isinstance(value, date | time | timedelta):
        return value
    if isinstance(value, float):
        return "" if value != value else f"{value:.12g}"
    if value is None:
        return ""
    text = _LINE_BREAKS.sub("\n", str(value)).translate(_PLAINER)
    text = unicodedata.normalize("NFC", _CONTROLS.sub("", text)).strip()
    # Both are ways of telling a spreadsheet to leave text alone.
    if guarded := re.fullmatch(r'="([^"]*)"|\'([-+=@].*|[\d.:/]+)', text, re.S):
        return guarded[1] or guarded[2] or ""
    return text


def grid_from(name: str, rows: Iterable[Sequence[Any]]) -> Grid:
    grid = []
    for number, row in enumerate(rows, 1):
        if number > MOST_ROWS:
            # Formatting whole columns can leave a million empty rows.
            if any(row):
                raise InputError(f"{name} is over the limit of {MOST_ROWS:,} rows.")
            continue
        if any(row[MOST_COLUMNS:]):
            raise InputError(f"{name}, row {number}, is over the limit of {MOST_COLUMNS} columns.")
        cells = list(row[:MOST_COLUMNS])
        while cells and (cells[-1] is None or cells[-1] == ""):
            cells.pop()
        grid.append([cell_of(value) for value in cells])
    return grid


def find_header(grid: Sequence[Sequence[Cell]], names: Mapping[str, str]) -> tuple[int, int]:
    """How many columns the likeliest row names, and that row's index."""
    filled = islice(((at, row) for at, row in enumerate(grid) if any(row)), HEADER_WITHIN)
    scores = [
        (len({names.get(folded(str(cell))) for cell in row} - {None}), at) for at, row in filled
    ]
    return max(scores, key=lambda score: score[0], default=(0, 0))
