"""Reads the sheet of an xlsx workbook that holds a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from histwar.errors import InputError, Tell
from histwar.spreadsheets.cells import HEADER_WITHIN, MOST_ROWS, Grid, find_header, grid_from
from histwar.spreadsheets.spellings import folded
from histwar.spreadsheets.uploads import Upload

MOST_SHEETS = 50
MOST_UNPACKED_BYTES = 30_000_000
# Stands for a formula that no spreadsheet has worked out.
UNCALCULATED = "#UNCALCULATED!"
_CONVERT = "Save it as xlsx or CSV, without a password."
_FROM_WORD = "Copy its table into a spreadsheet, and save that as xlsx."
# Files that are zipped as a workbook is, by a part that each has.
_OTHER_KINDS = {
    "word/document.xml": f"a Word document. {_FROM_WORD}",
    "ppt/presentation.xml": f"a PowerPoint presentation. {_FROM_WORD}",
    "xl/workbook.bin": f"a binary workbook, xlsb. {_CONVERT}",
    "content.xml": f"an OpenDocument file, such as ods. {_CONVERT}",
    "Index/Document.iwa": "a Numbers or Pages file. Export it as xlsx or CSV.",
}


def _check_archive(upload: Upload) -> None:
    with zipfile.ZipFile(io.BytesIO(upload.content)) as archive:
        parts = archive.namelist()
        for part, kind in _OTHER_KINDS.items():
            if part in parts:
                raise InputError(f"{upload.name} is {kind}")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES // 10**6
            raise InputError(f"{upload.name} is over the limit of {limit} MB once unpacked.")
        if "xl/workbook.xml" in parts and b"purl.oclc.org/ooxml" in archive.read("xl/workbook.xml"):
            raise InputError(
                f"{upload.name} is a Strict Open XML spreadsheet. Save it as an Excel Workbook."
            )


def _value(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, str):
        # Excel writes a line break as _x000D_, and may write an emoji as two such halves.
        return unescape(cell.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(cell.value, int | float) and cell.number_format.endswith("%"):
        return f"{100 * cell.value:.12g}%"
    return cell.value


def _values(sheet: Any) -> Iterator[list[Any]]:
    return ([_value(cell) for cell in row] for row in sheet.rows)


def _chosen(name: str, book: Any, names: Mapping[str, str], wanted: str, tell: Tell) -> str:
    scores = {}
    filled = []
    for sheet in book.worksheets:
        # The size that a workbook declares is often wrong.
        sheet.reset_dimensions()
        top = grid_from(name, islice(_values(sheet), 4 * HEADER_WITHIN))
        is_named = folded(sheet.title) == folded(wanted)
        is_shown = sheet.sheet_state == "visible"
        scores[sheet.title] = find_header(top, names)[0], is_named, is_shown
        if any(top):
            filled.append(sheet.title)
    best = [title for title, score in scores.items() if score == max(scores.values())]
    if len(best) > 1 and scores[best[0]][0] > 1:
        raise InputError(
            f"{name} has this table on several sheets: {', '.join(best)}. "
            f"Name the right one {wanted!r}."
        )
    if others := [repr(title) for title in filled if title != best[0]]:
        tell(f"{name}: the sheet {best[0]!r} was read. Passed over: {', '.join(others)}.")
    return best[0]


def _put(grid: Grid, row: int, column: int, value: Any) -> None:
    grid[row] += [""] * (column + 1 - len(grid[row]))
    grid[row][column] = value


def _mark_uncalculated(grid: Grid, sheet: Any, formulas: Any) -> None:
    formulas.reset_dimensions()
    for values, written in islice(zip(sheet.rows, formulas.rows, strict=True), MOST_ROWS):
        for value, cell in zip(values, written, strict=True):
            # A formula whose result is empty text has no value either, but does have a type.
            if cell.data_type == "f" and value.value is None and value.data_type == "n":
                _put(grid, cell.row - 1, cell.column - 1, UNCALCULATED)


def _fill_merged(grid: Grid, sheet: Any) -> None:
    """A cell that is merged down several rows belongs to each, but is stored only in the first."""
    from openpyxl.utils import range_boundaries

    # In its read-only mode, which bounds the memory used, openpyxl does not list merged cells.
    with sheet._get_source() as source:
        ranges = re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read())
    last_filled = max((number for number, row in enumerate(grid, 1) if row), default=0)
    for merged in dict.fromkeys(ranges):
        left, top, _, bottom = range_boundaries(merged.decode())
        if top <= last_filled and left <= len(grid[top - 1]):
            for row in range(top, min(bottom, last_filled)):
                # A row with nothing of its own only makes the one above taller.
                if grid[row]:
                    _put(grid, row, left - 1, grid[top - 1][left - 1])


def _read(upload: Upload, names: Mapping[str, str], wanted: str, tell: Tell) -> Grid:
    # Loaded here, as a study's workers never need it.
    from openpyxl import load_workbook

    _check_archive(upload)
    book = load_workbook(io.BytesIO(upload.content), read_only=True, data_only=True)
    if len(book.worksheets) > MOST_SHEETS:
        raise InputError(f"{upload.name} is over the limit of {MOST_SHEETS} sheets.")
    title = _chosen(upload.name, book, names, wanted, tell)
    grid = grid_from(upload.name, _values(book[title]))
    formulas = load_workbook(io.BytesIO(upload.content), read_only=True)
    _mark_uncalculated(grid, book[title], formulas[title])
    _fill_merged(grid, book[title])
    return grid


def workbook_grid(upload: Upload, names: Mapping[str, str], wanted: str, tell: Tell) -> Grid:
    notes: list[str] = []
    try:
        with warnings.catch_warnings(action="ignore"):
            grid = _read(upload, names, wanted, notes.append)
    except InputError:
        raise
    # A damaged workbook can fail anywhere in the reader, in any way.
    except Exception as error:
        raise InputError(f"{upload.name} is damaged, or is no xlsx workbook. {_CONVERT}") from error
    for note in notes:
        tell(note)
    return grid
