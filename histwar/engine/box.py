"""Loads a design's components: as they are shipped, or with a user's own tables."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from histwar.engine.catalogue import Catalogue, Tables
from histwar.engine.graph import Graph, read_cells, read_sides
from histwar.resources import read_rows

C = TypeVar("C", bound=Catalogue)


def whole_board(folder: Path) -> Graph:
    return Graph(read_cells(folder), read_sides(folder))


class GameBox(Generic[C]):
    """Nothing is read until it is asked for. `columns` are those of each table, by its name."""

    def __init__(
        self,
        folder: Path,
        columns: Mapping[str, Sequence[str]],
        make: Callable[[Graph, Tables], C],
        read_board: Callable[[Path], Graph] = whole_board,
    ) -> None:
        self.folder = folder
        self.columns = columns
        self._make = make
        self._read_board = read_board

    @cached_property
    def tables(self) -> Tables:
        return {name: read_rows(self.folder / f"{name}.csv") for name in self.columns}

    @cached_property
    def graph(self) -> Graph:
        return self._read_board(self.folder)

    @cached_property
    def components(self) -> C:
        return self._make(self.graph, self.tables)

    def with_tables(self, tables: Tables | None) -> C:
        """Raises ValueError if they lack a row or a column."""
        if tables is None or tables == self.tables:
            return self.components
        try:
            return self._make(self.graph.amended(tables), tables)
        except KeyError as missing:
            raise ValueError(f"its tables have no entry for {missing}") from None
