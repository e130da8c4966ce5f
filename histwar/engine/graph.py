"""A board as the rules see it: numbered cells, and what lies in and between them."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from histwar.resources import read_rows

Fields = Mapping[str, Any]


class Graph:
    """The fields are those of `board.cells` and `board.sides`."""

    def __init__(self, cells: Iterable[Fields], sides: Iterable[Fields]) -> None:
        self.cells = tuple(cells)
        self.ids: tuple[str, ...] = tuple(cell["id"] for cell in self.cells)
        self.number = {cell: number for number, cell in enumerate(self.ids)}
        # For each cell, its neighbours and the side that it shares with each.
        self.sides: tuple[dict[int, Fields], ...] = tuple({} for _ in self.ids)
        self.side_rows = tuple(
            side
            for side in sides
            if side["cell"] in self.number and side["neighbour"] in self.number
        )
        for side in self.side_rows:
            first = self.number[side["cell"]]
            second = self.number[side["neighbour"]]
            self.sides[first][second] = self.sides[second][first] = side

    def amended(self, tables: Mapping[str, Iterable[Fields]]) -> "Graph":
        """With the rows of a user's `cells` and `sides` tables in place of its own."""
        if not (tables.get("cells") or tables.get("sides")):
            return self
        return _amended(self, json.dumps([tables.get("cells", []), tables.get("sides", [])]))


def _overlaid(own: Fields, given: Fields) -> Fields:
    def typed(name: str, text: str) -> Any:
        return text == "yes" if isinstance(own[name], bool) else type(own[name])(text)

    return {**own, **{name: typed(name, text) for name, text in given.items()}}


# Every run of a study opens the same tables, and much is cached by the graph's identity.
@lru_cache(maxsize=8)
def _amended(graph: Graph, rows: str) -> Graph:
    new_cells, new_sides = json.loads(rows)
    cells = {cell["id"]: cell for cell in graph.cells}
    sides = {(s["cell"], s["neighbour"]): s for s in graph.side_rows}
    for row in new_cells:
        cells[row["id"]] = _overlaid(cells[row["id"]], row)
    for row in new_sides:
        sides[row["cell"], row["neighbour"]] = _overlaid(sides[row["cell"], row["neighbour"]], row)
    return Graph(cells.values(), sides.values())


def read_cells(folder: Path) -> list[Fields]:
    layer = json.loads((folder / "cells.geojson").read_text(encoding="utf-8"))
    return [feature["properties"] for feature in layer["features"]]


def read_sides(folder: Path) -> list[Fields]:
    return list(read_rows(folder / "sides.csv"))
