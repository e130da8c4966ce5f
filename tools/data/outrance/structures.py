"""Places the railway bridges and tunnels on hexsides, and dates their real demolition."""

from collections.abc import Iterator
from itertools import pairwise

from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import BOX, FOLDER, hexes_of
from histwar.designs.outrance.components.hexes import RIVER_COST
from histwar.designs.outrance.position.railways import DEMOLITION_RANGE
from histwar.geo.board import shared_board
from histwar.history.railways import Link
from histwar.resources import read_rows, split_list
from histwar.staging.situation import cells_along
from tools.data.outrance.counters import Row, days

# The French blew the red bridges as they came back in September.
RED_BLOWN = {"23.24": 13}


def _side(where: list[str]) -> tuple[str, str]:
    """Between two stations, the side with the largest river, or else the middle one."""
    hexes = hexes_of(BOX.graph)
    names = shared_board("outrance").cells.index
    if where[0] in hexes.number:
        return where[0], where[1]
    cells = [hexes.number[names[cell]] for cell in cells_along("outrance", Link(where))]
    sides = [(a, b) for a, b in pairwise(cells) if b in hexes.adjacent[a]]
    middle = (len(sides) - 1) / 2
    best = max(sides, key=lambda s: (RIVER_COST[hexes.river(*s)], -abs(sides.index(s) - middle)))
    return hexes.ids[best[0]], hexes.ids[best[1]]


def _blown(ends: tuple[str, str], kind: str) -> int | str:
    hexes = hexes_of(BOX.graph)
    if kind != "orange" and kind != "yellow":
        return RED_BLOWN.get(ends[0], "")
    near = hexes.around(hexes.named(*ends), DEMOLITION_RANGE)
    for day, opening in days().items():
        if near & hexes.named(*(at for name, at in opening.places.items() if name[:2] == "de")):
            return CALENDAR.turn_on(day) + 1
    return ""


def structures() -> Iterator[Row]:
    for row in read_rows(FOLDER / "demolitions.csv"):
        ends = _side(split_list(row["where"]))
        yield {
            "name": row["name"],
            "cell": ends[0],
            "neighbour": ends[1],
            "kind": row["kind"],
            "repaired": row["repaired"],
            "blown": _blown(ends, row["kind"]),
            "provenance": "printed" if "side" in row["printed"] else "reconstructed",
            "printed": row["printed"],
        }
