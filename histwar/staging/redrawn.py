"""A board with a user's own terrain in place of ours."""

from functools import lru_cache

import geopandas as gpd

from histwar.engine.catalogue import Tables
from histwar.geo.board import shared_board
from histwar.staging.snapshot import Redrawn


def redrawn_in(tables: Tables) -> Redrawn:
    rows = (
        tuple(tuple(row.items()) for row in tables.get(name, ())) for name in ("cells", "sides")
    )
    return Redrawn(*rows)


@lru_cache(maxsize=8)
def ground_of(design: str, redrawn: Redrawn) -> tuple[gpd.GeoDataFrame, gpd.GeoDataFrame]:
    """Its cells and its sides, which must not be changed."""
    board = shared_board(design)
    if redrawn == Redrawn():
        return board.cells, board.sides
    cells = board.cells.copy()
    sides = board.sides.set_index(["cell", "neighbour"])
    for table, key, rows in (
        (cells, ["id"], redrawn.cells),
        (sides, ["cell", "neighbour"], redrawn.sides),
    ):
        for row in map(dict, rows):
            at = tuple(row.pop(column) for column in key)
            for field, text in (row | {"printed": ""}).items():
                kind = table[field].dtype.kind
                value = text == "yes" if kind == "b" else int(text) if kind == "i" else text
                table.loc[at if len(at) > 1 else at[0], field] = value
    return cells, sides.reset_index()
