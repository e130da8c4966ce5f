"""What each of a design's tables holds, as its tables.toml says."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from histwar.designs import find_design
from histwar.engine.graph import Graph
from histwar.errors import unknown
from histwar.history.days import FIRST_DAY, LAST_DAY
from histwar.resources import read_rows, split_list
from histwar.spreadsheets import values
from histwar.spreadsheets.cells import Cell
from histwar.spreadsheets.dates import day_from
from histwar.spreadsheets.faults import Unreadable

Row = dict[str, str]
Reader = Callable[[Cell], str]
MARKS = ("printed", "sourced", "reconstructed", "user")
# These say where values came from, and may be left out.
NOTES = ("provenance", "printed", "note")


@dataclass(frozen=True)
class Layout:
    about: str
    key: tuple[str, ...]
    # "fixed": exactly the shipped rows. "open": any rows. "amended": some of the shipped rows.
    rows: str
    # The keys of rows that the rules name.
    needs: tuple[str, ...]
    kinds: Mapping[str, str]
    shipped: Sequence[Row]

    @property
    def columns(self) -> list[str]:
        return list(self.shipped[0])

    def key_of(self, row: Row) -> tuple[str, ...]:
        return tuple(row[column] for column in self.key)


@cache
def described(design: str) -> dict[str, Any]:
    return tomllib.loads((find_design(design).folder / "tables.toml").read_text(encoding="utf-8"))


@cache
def _graph(design: str) -> Graph:
    rules: Any = find_design(design).rules
    options = {name: option.default for name, option in rules.options.items()}
    return rules.set_up(next(iter(rules.scenarios)), options).components.graph


def _shipped(design: str, name: str, columns: list[str]) -> list[Row]:
    found = find_design(design)
    if name in found.tables:
        return read_rows(found.folder / f"{name}.csv")
    if name not in ("cells", "sides"):
        return found.rules.derived_tables[name](found.rules.box.components) if found.rules else []

    def text(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value)

    fields = _graph(design).cells if name == "cells" else _graph(design).side_rows
    return [{column: text(row[column]) for column in (*columns, "provenance")} for row in fields]


@cache
def layout(design: str, name: str) -> Layout:
    if name not in described(design):
        raise unknown("table", name, described(design))
    entry = described(design)[name]
    shipped = _shipped(design, name, list(entry["columns"]))
    key = tuple(entry["key"])
    needs = tuple(entry.get("needs", ()))
    return Layout(entry["about"], key, entry["rows"], needs, entry["columns"], shipped)


def _matching(pattern: str, example: str, cell: Cell) -> str:
    text = "".join(values.text_from(cell).lower().split())
    if not re.fullmatch(pattern, text):
        raise Unreadable(f"is not written as in {example}")
    return text


def _single(design: str, kind: str, known: list[str]) -> Reader:
    match kind.split():
        case ["number" | "decimal" as sort, least, most]:
            whole = sort == "number"
            return partial(values.number_from, least=int(least), most=int(most), whole=whole)
        case ["choice"]:
            return values.Words(known, "value")
        case ["from", table]:
            return values.Words((row["id"] for row in layout(design, table).shipped), "id")
        case ["cell"]:
            return values.Cells(_graph(design).ids, find_design(design).cell_word)
        case ["odds"]:
            return values.Odds(known)
        case ["truth"]:
            return values.truth_from
        case ["date"]:
            return lambda cell: day_from(cell, FIRST_DAY, LAST_DAY).isoformat()
        case ["like", pattern]:
            return partial(_matching, pattern, known[0])
        case ["text"]:
            return values.text_from
        case ["id" | "place" as sort]:
            # One that is not known is new.
            words = values.Words(known, sort, places=sort == "place")

            def known_or_new(cell: Cell) -> str:
                text = values.text_from(cell)
                return next(iter(words.find(text)), text)

            return known_or_new
    raise ValueError(f"{design} has a column of no known kind, {kind!r}")


def reader(design: str, table: Layout, column: str) -> Reader:
    """A kind is "list of" one, then "or" and any words that may stand in its place."""
    if column in NOTES:
        marks = values.Words(("", *MARKS), "mark")
        return marks if column == "provenance" else str
    kind, *others = table.kinds[column].split(" or ")
    many = kind.startswith("list of ")
    kind = kind.removeprefix("list of ")
    shipped = [row[column] for row in table.shipped]
    known = [item for text in shipped for item in (split_list(text) if many else [text]) if item]
    if kind == "choice":
        known += others
    single = _single(design, kind, list(dict.fromkeys(known)))
    words = values.Words(others, "")
    optional = "" in shipped

    def item(cell: Cell) -> str:
        found = words.find(cell) if others and isinstance(cell, str) else []
        return found[0] if found else single(cell)

    @cache
    def read(cell: Cell) -> str:
        if cell == "" and kind != "truth":
            if not optional:
                raise Unreadable("needs a value")
            return ""
        if not many or not isinstance(cell, str):
            return item(cell)
        parts = re.split("[;/]" if kind.startswith("number") else ";", cell.rstrip("; "))
        return ";".join(item(part.strip()) for part in parts)

    return read
