"""11.1.1: which way a counter should fall back."""

from collections.abc import Sequence

from histwar.designs.outrance.position.army_areas import area_of
from histwar.designs.outrance.position.restrictions import garrison_area
from histwar.designs.outrance.state import State


def _sources(state: State, unit: int) -> list[int]:
    """Its corps train and its army's depot, or with neither, its own edge of the map."""
    own = (state.corps.get(unit), state.components.depot_of.get(state.army[unit]))
    cells = [state.cell[each] for each in own if each is not None and state.cell[each] >= 0]
    cells = [cell for cell in cells if cell != state.cell[unit]]
    if cells:
        return cells
    edge = state.hexes.map_edge[state.side_of(unit)]
    return list(edge)[::8]


def by_priority(state: State, unit: int, cells: Sequence[int]) -> list[int]:
    """Those of the hexes that best meet the priorities, the nearest to supply first."""
    hexes = state.hexes
    sources = _sources(state, unit)
    away = {cell: hexes.nearest(cell, sources) for cell in (*cells, state.cell[unit])}
    found = sorted(cells, key=away.__getitem__)
    # 8.6.3: a garrison keeps to its town if it can.
    for wanted in (garrison_area(state, unit), area_of(state, unit)):
        found = [cell for cell in found if cell in wanted] or found
    return [cell for cell in found if away[cell] < away[state.cell[unit]]] or found
