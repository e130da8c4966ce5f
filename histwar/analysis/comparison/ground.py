"""The same ground on one day: a place, and the gap between two armies, in each design."""

from datetime import date
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from histwar.designs import DESIGNS, find_design
from histwar.engine.paths import search
from histwar.engine.view import Piece, View
from histwar.errors import unknown
from histwar.geo.board import shared_board
from histwar.geo.projection import LonLat, lon_lat
from histwar.history.armies import army_titles
from histwar.history.deployment import deployed
from histwar.history.front import HOLDERS
from histwar.staging.control import cell_holders
from histwar.staging.game_snapshot import cell_places
from histwar.staging.games import outside_span
from histwar.staging.situation import situation
from histwar.staging.staged_supply import staged_position, staged_view

HISTORY = "history"


class Gap(NamedTuple):
    ends: tuple[LonLat, LonLat]
    km: float
    # None in the history, which has no cells.
    empty_cells: int | None


def view_on(design: str, day: date) -> View | None:
    return None if outside_span(design, day) else staged_view(design, day)


def pieces_in(view: View | None, cell: str | None) -> list[Piece]:
    pieces = view.pieces if view and cell else ()
    return [piece for piece in reversed(pieces) if cell in (piece.cell, piece.also)]


def place(lon: float, lat: float, day: date) -> pd.DataFrame:
    rows: dict[str, dict[str, object]] = {}
    for design in DESIGNS:
        board = shared_board(design)
        if (cell := board.cell_at(lon, lat)) is None:
            rows[design] = dict.fromkeys(("cell", "terrain", "holder"), "") | {"defenders": []}
            continue
        view = view_on(design, day)
        found = board.cells.loc[cell]
        by_ground = HOLDERS[cell_holders(design, day)[board.cells.index.get_loc(cell)]]
        rows[design] = {
            "cell": cell,
            "terrain": found["terrain"],
            "holder": view.control.get(cell, "neutral") if view else by_ground,
            "defenders": [f"{piece.name} ({piece.factors})" for piece in pieces_in(view, cell)],
            "terrain_provenance": "printed" if "terrain" in found["printed"] else "reconstructed",
        }
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("design")
    return table.assign(provenance="reconstructed")


def _infantry_cells(design: str, day: date, army: str) -> set[str]:
    counters = find_design(design).editor.counters(staged_position(design, day))
    army_of = situation(design, day).army_of
    own = {c.id for c in counters if c.formations and army_of.get(c.formations[0]) == army}
    pieces = (p for p in staged_view(design, day).pieces if p.id in own and p.symbol == "infantry")
    return {cell for piece in pieces for cell in (piece.cell, piece.also) if cell}


def _real_gap(day: date, armies: tuple[str, str]) -> Gap | None:
    foot = [each for each in deployed(day, by_division=True) if each.formation.arm == "infantry"]
    points = ([each.position.point for each in foot if each.army.id == army] for army in armies)
    ends = min(product(*points), key=lambda both: np.linalg.norm(both[0] - both[1]), default=None)
    if ends is None:
        return None
    return Gap((lon_lat(ends[0]), lon_lat(ends[1])), float(np.linalg.norm(ends[0] - ends[1])), None)


def _gap_on_board(design: str, day: date, armies: tuple[str, str]) -> Gap | None:
    if outside_span(design, day):
        return None
    ours, theirs = (sorted(_infantry_cells(design, day, army)) for army in armies)
    if not ours or not theirs:
        return None
    board = shared_board(design)
    places = cell_places(design)
    ways = search(ours, lambda cell: [(other, 1) for other in board.neighbours(cell)])
    path = ways.path_to(min(theirs, key=lambda cell: ways.cost.get(cell, np.inf)))
    empty = max(len(path) - 2, 0)
    state = staged_position(design, day)
    km = empty * find_design(design).editor.ground(state).cell_km
    return Gap((places[path[0]], places[path[-1]]), km, empty)


def gaps(day: date, armies: tuple[str, str]) -> dict[str, Gap | None]:
    """Between the two armies' nearest infantry, in the history and in each design."""
    for army in armies:
        if army not in list(army_titles()):
            raise unknown("army", army, army_titles())
    return {HISTORY: _real_gap(day, armies)} | {d: _gap_on_board(d, day, armies) for d in DESIGNS}


def gap_table(found: dict[str, Gap | None]) -> pd.DataFrame:
    rows = [(name, gap and round(gap.km), gap and gap.empty_cells) for name, gap in found.items()]
    table = pd.DataFrame(rows, columns=["design", "gap_km", "empty_cells"]).set_index("design")
    return table.astype("Int64").assign(provenance="reconstructed")
