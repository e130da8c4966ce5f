"""A small made-up map, for a battle that has no place on the real one."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

from histwar.designs.schlieffen.components.hexes import direction, row_of
from histwar.engine.graph import Graph


def open_field(
    rows: range,
    columns: range,
    features: Mapping[str, Mapping[str, Any]],
    rivers: Iterable[tuple[str, str]] = (),
    railways: Iterable[tuple[str, str]] = (),
) -> Graph:
    """Clear French hexes, but for the `features` of some. Rivers and railways are hexsides."""
    wet = set(map(frozenset, rivers))
    tracked = set(map(frozenset, railways))
    ids = [f"{row:02}{column:02}" for row in rows for column in columns]
    plain = {"terrain": "clear", "heavy_fortress": False, "country": "France", "towns": []}
    cells = [
        {"id": cell, **plain, "rail": any(cell in s for s in tracked), **features.get(cell, {})}
        for cell in ids
    ]
    sides = [
        {
            "cell": pair[0],
            "neighbour": pair[1],
            "river_class": "river" if frozenset(pair) in wet else "",
            "tracks": frozenset(pair) in tracked,
        }
        for pair in combinations(ids, 2)
        if row_of(pair[1]) - row_of(pair[0]) < 2 and direction(*pair) is not None
    ]
    return Graph(cells, sides)
