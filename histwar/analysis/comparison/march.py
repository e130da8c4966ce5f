"""The same march: how far a corps gets in twelve days, beside one of Kluck's."""

from datetime import date, timedelta
from functools import cache

import geopandas as gpd
import numpy as np
import shapely

from histwar.analysis.comparison.ground import HISTORY
from histwar.designs import DESIGNS, find_design
from histwar.geo.board import shared_board
from histwar.geo.projection import CRS, Coords, lon_lat, shape_to_degrees
from histwar.history.days import days_between
from histwar.history.deployment import deployed
from histwar.staging.control import cell_middles, dissolve
from histwar.staging.staged_supply import staged_position

# From the evening before the advance to the Gette, to the Somme.
CORPS = "de-IV"
EVE = date(1914, 8, 17)
DAYS = 12
# Distances are measured towards where the real corps got to, within this many degrees.
CONE = 20


def _real_route() -> Coords:
    days = days_between(EVE, EVE + timedelta(DAYS))
    return np.array(
        [e.position.point for day in days for e in deployed(day, False) if e.formation.id == CORPS]
    )


def _on_board(design: str, route: Coords, forced: bool) -> dict[str, object]:
    state = staged_position(design, EVE + timedelta(1))
    cells = shared_board(design).cells.index
    graph = state.components.graph
    start = shared_board(design).cell_at(*lon_lat(route[0]))
    found = find_design(design).experiments.march(state, graph.number[start], DAYS, forced)
    reached = cells.isin([graph.ids[cell] for cell in found.cells])
    ways = cell_middles(design) - route[0]
    heading = route[-1] - route[0]
    km = np.linalg.norm(ways, axis=1)
    ahead = ways @ heading >= np.cos(np.radians(CONE)) * km * np.linalg.norm(heading)
    return {
        "km": round(km[ahead & reached].max()),
        "to_the_edge": bool(km[ahead & reached].max() == km[ahead].max()),
        "method": found.method,
        "rule": found.rule,
        "geometry": dissolve(design, reached),
    }


@cache
def marches(forced: bool) -> gpd.GeoDataFrame:
    """`km` is as the crow flies. It must not be changed, as it is kept."""
    route = _real_route()
    real = {
        "km": round(float(np.linalg.norm(route[-1] - route[0]))),
        "to_the_edge": False,
        "method": "IV Corps, which also fought at Mons and Le Cateau on the way.",
        "rule": "",
        "geometry": shape_to_degrees(shapely.LineString(route)),
    }
    rows = {HISTORY: real} | {design: _on_board(design, route, forced) for design in DESIGNS}
    table = gpd.GeoDataFrame(list(rows.values()), index=list(rows), crs=CRS).rename_axis("design")
    return table.assign(km_a_day=(table["km"] / DAYS).round(), provenance="reconstructed")
