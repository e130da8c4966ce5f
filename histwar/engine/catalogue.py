"""Turns a design's numbered pieces and cells into actions, and back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from histwar.engine.decisions import SELECT, Action
from histwar.engine.graph import Graph
from histwar.sides import SIDES, Side

# Each table is a list of rows, by its name.
Tables = Mapping[str, Sequence[Mapping[str, str]]]


class Listed(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> Side: ...


class Catalogue:
    # Those that the components were made from. They travel in a game's saves.
    tables: Tables

    def __init__(self, pieces: Sequence[Listed], graph: Graph, cell_names: Sequence[str]) -> None:
        self.pieces = pieces
        self.graph = graph
        self.cell_names = cell_names
        self.number = {piece.id: unit for unit, piece in enumerate(pieces)}
        self.units_of: dict[Side, tuple[int, ...]] = {
            side: tuple(unit for unit, piece in enumerate(pieces) if piece.side == side)
            for side in SIDES
        }
        self.selections = [Action(SELECT, piece.id) for piece in pieces]
        self._cell_actions: dict[str, list[Action]] = {}
        self._unit_actions: dict[str, list[Action]] = {}

    def on_cells(self, kind: str) -> list[Action]:
        """An action of one kind for each cell. They are made once, as play lists them so often."""
        if kind not in self._cell_actions:
            self._cell_actions[kind] = [Action(kind, cell=cell) for cell in self.graph.ids]
        return self._cell_actions[kind]

    def cell_actions(self, kind: str, cells: Iterable[int]) -> list[Action]:
        actions = self._cell_actions.get(kind) or self.on_cells(kind)
        return [actions[cell] for cell in sorted(cells)] if cells else []

    def unit_actions(self, kind: str, units: Iterable[int]) -> list[Action]:
        if kind not in self._unit_actions:
            self._unit_actions[kind] = [Action(kind, piece.id) for piece in self.pieces]
        return list(map(self._unit_actions[kind].__getitem__, units))

    def unit_in(self, action: Action) -> int:
        return self.number[action.piece or ""]

    def cell_in(self, action: Action) -> int:
        return self.graph.number[action.cell or ""]
