"""A user's own table for a design: read, checked, and put in place of the shipped one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from histwar.designs import find_design
from histwar.engine.catalogue import Tables
from histwar.errors import InputError, Tell, unknown, warn
from histwar.spreadsheets import sheets
from histwar.spreadsheets.cells import grid_from
from histwar.spreadsheets.faults import Faults
from histwar.spreadsheets.layouts import NOTES, Layout, Row, described, layout, reader
from histwar.spreadsheets.spellings import folded
from histwar.spreadsheets.uploads import Upload, opened
from histwar.spreadsheets.values import decimal_in
from histwar.spreadsheets.writing import csv_bytes

# Other headings for a column, in a table that has it.
_ALIASES = {
    "armour": ("armor",),
    "attacker_loss": ("attacker losses",),
    "cell": ("hex", "area"),
    "colour": ("color",),
    "defence": ("defense",),
    "defender_loss": ("defender losses",),
    "die": ("die roll", "roll", "dice"),
    "hex": ("cell",),
    "id": ("hex", "cell", "area"),
    "nation": ("nationality", "country"),
    "neighbour": ("neighbor",),
    "roll": ("die", "die roll", "dice"),
}


def table_name(design: str, given: object) -> str:
    names = {folded(name): name for name in described(design)}
    if not isinstance(given, str) or folded(given) not in names:
        raise unknown("table", given, names.values())
    return names[folded(given)]


def _sheet(name: str, table: Layout, source: Any, encoding: str | None, tell: Tell) -> sheets.Sheet:
    names = sheets.header_names(table.columns, _ALIASES)
    required = [column for column in table.columns if column not in NOTES]
    if hasattr(source, "itertuples"):
        frame = source.reset_index(drop=not any(source.index.names), allow_duplicates=True)
        rows = [list(frame.columns), *frame.astype(object).fillna("").itertuples(index=False)]
        title = f"The {name} table"
        return sheets.sheet_in(title, grid_from(title, rows), names, required, tell)
    if not isinstance(source, str | os.PathLike | Upload):
        raise InputError(f"The {name} table is a file or a DataFrame, not {source!r:.40}.")
    return sheets.read_sheet(opened(source, encoding), names, required, name, tell)


def _respelt(row: Row, shipped: Row) -> Row:
    """Text that differs from the shipped row's only in its case, or in +1 having become 1."""

    def same(given: str, own: str) -> bool:
        number = decimal_in(own)
        return given.casefold().split() == own.casefold().split() or (
            number is not None and number == decimal_in(given)
        )

    if row == shipped:
        return row
    return {c: shipped[c] if same(text, shipped[c]) else text for c, text in row.items()}


def _check_rows(table: Layout, found: Mapping[tuple[str, ...], int], faults: Faults) -> None:
    def named(key: tuple[str, ...]) -> str:
        return ", ".join(f"{column} {value}" for column, value in zip(table.key, key, strict=True))

    shipped = dict.fromkeys(map(table.key_of, table.shipped))
    for key, number in found.items():
        if table.rows != "open" and key not in shipped:
            faults.add(f"Row {number}, column {table.key[-1]}", f"there is no {named(key)}.")
    for key in shipped:
        if key not in found and (table.rows == "fixed" or key[0] in table.needs):
            faults.add("", f"The rules need a row for {named(key)}, and there is none.")
    if not found:
        faults.add("", "It has no rows under its header.")


def read_table(
    design: str, name: str, source: Any, encoding: str | None = None, tell: Tell = warn
) -> list[Row]:
    """Its rows, spelt as the shipped table spells them. Raises InputError with every fault."""
    table = layout(design, name)
    sheet = _sheet(name, table, source, encoding, tell)
    readers = {column: reader(design, table, column) for column in table.columns}
    shipped = {table.key_of(row): row for row in table.shipped}
    faults = Faults(sheet.name)
    rows = []
    seen = dict[tuple[str, ...], int]()
    for number, cells in sheet.rows.items():
        row = {}
        for column, read in readers.items():
            cell = cells.get(column, "")
            with faults.at(f"Row {number}, column {column}", cell):
                row[column] = read(cell)
        if len(row) < len(readers):
            continue
        if "neighbour" in table.key and table.key_of(row)[::-1] in shipped:
            row |= dict(zip(table.key, table.key_of(row)[::-1], strict=True))
        key = table.key_of(row)
        if key in seen:
            faults.add(f"Row {number}, column {table.key[0]}", f"it repeats row {seen[key]}.")
        seen[key] = number
        rows.append(
            _respelt(row, shipped.get(key, row)) | {"provenance": row["provenance"] or "user"}
        )
    faults.raise_any()
    _check_rows(table, seen, faults)
    faults.raise_any()
    return rows


def clean_copy(name: str, rows: list[Row]) -> Upload:
    """Rows that have been read and shown, as a file that reads with nothing more to tell."""
    return Upload(name, csv_bytes(rows), "utf-8")


def _marked(table: Layout, rows: list[Row]) -> list[Row]:
    """In the shipped order, so that sorting a spreadsheet does not change the game."""
    order = {table.key_of(row): at for at, row in enumerate(table.shipped)}
    rows = sorted(rows, key=lambda row: order.get(table.key_of(row), len(order)))
    if table.rows == "amended":
        # Only what differs is kept, as a whole map would swell every save.
        own = {tuple(row[c] for c in table.kinds) for row in table.shipped}
        rows = [row for row in rows if tuple(row[c] for c in table.kinds) not in own]
    blank = {column: "" for column in NOTES if column in table.columns}
    return [row | blank | {"provenance": "user"} for row in rows]


def tables_with(design: str, given: Mapping[str, Any], encoding: str | None = None) -> Tables:
    """All the tables of a game, with the user's marked as theirs."""
    if not isinstance(given, Mapping):
        raise InputError(f"tables is a dict from names to files: {', '.join(described(design))}.")
    tables = {name: layout(design, name).shipped for name in find_design(design).tables}
    for each, source in given.items():
        name = table_name(design, each)
        tables[name] = _marked(layout(design, name), read_table(design, name, source, encoding))
    return tables


@contextmanager
def blamed_on_tables(design: str) -> Iterator[None]:
    """For rules that run on a user's tables, whose values can each be fine and not fit together."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, LookupError, ArithmeticError, AssertionError, StopIteration) as error:
        cause = str(error).rstrip(".") if isinstance(error, ValueError) else ""
        raise InputError(
            f"{find_design(design).title} cannot be played with these tables: "
            f"{cause or f'the rules look for something that is not there ({error!r:.80})'}."
        ) from error
