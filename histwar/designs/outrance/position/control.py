"""3.4: the ground behind each side's front line. docs/outrance.md says how it is drawn."""

from collections.abc import Iterable

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import BELGIANS, BELGIEN, GDT
from histwar.designs.outrance.components.grid import flood
from histwar.designs.outrance.components.hexes import Hexes
from histwar.designs.outrance.position.zones import enemy_zone
from histwar.designs.outrance.state import State
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.sides import Side, enemy_of

LONGEST_GAP = 3
_HINGES = {"german": places.BRUSSELS, "entente": places.ROUEN}


def infantry_by_army(state: State, side: Side) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for unit in state.on_map(side):
        if state.counter(unit).infantry_formation and not state.aboard(unit):
            found.setdefault(state.army[unit], []).append(unit)
    return found


def main_body(state: State, units: Iterable[int]) -> list[int]:
    """The largest group in which each counter is within three hexes of another."""
    hexes = state.hexes
    left = list(units)
    best: list[int] = []
    while len(left) > len(best):
        group = [left.pop(0)]
        for unit in group:
            near = hexes.disc(state.cell[unit], LONGEST_GAP)
            joining = [other for other in left if state.cell[other] in near]
            group += joining
            left = [other for other in left if other not in joining] if joining else left
        best = group if len(group) > len(best) else best
    return best


def _joined(hexes: Hexes, cells: list[int]) -> CellSet:
    """The hexes, and the straight lines between those that are near enough."""
    line = left = hexes.set_of(cells)
    for cell in cells:
        left -= hexes.only(cell)
        near = (hexes.disc(cell, LONGEST_GAP) & left) - hexes.disc(cell, 1)
        while near:
            other = near.first()
            line |= hexes.between(cell, other)
            near ^= hexes.only(other)
    return line


def _open_flank(state: State, side: Side, bodies: dict[str, list[int]], line: CellSet) -> CellSet:
    """3.4.2"""
    hexes = state.hexes
    hinge = state.hexes.number[_HINGES[side]]
    cells = [
        state.cell[unit]
        for army, units in bodies.items()
        for unit in units
        if army not in (BELGIANS, BELGIEN)
    ]
    in_france = [cell for cell in cells if cell in hexes.france]
    front = flood(hexes.set_of(cells), hexes.all_sides, line)
    closed = front & (hexes.coast | hexes.dutch_border)
    if closed or not in_france or hinge not in state.ground(side):
        return NO_CELLS
    northernmost = min(in_france, key=lambda cell: (hexes.row[cell], cell))
    return hexes.between(hinge, northernmost) - enemy_zone(state, side)


def advance_the_front(state: State, side: Side) -> None:
    hexes = state.hexes
    enemy = enemy_of(side)
    armies = infantry_by_army(state, side).items()
    bodies = {army: main_body(state, units) for army, units in armies if army != GDT}
    bodies = {army: units for army, units in bodies.items() if len(units) > 1}
    units = [unit for body in bodies.values() for unit in body]
    line = _joined(hexes, sorted({cell for unit in units for cell in state.cells_of(unit)}))
    marched = hexes.set_of(cell for unit in units for cell in state.trails.get(unit, ()))
    theirs = state.ground(enemy)
    present = state.presence(enemy)
    taken = ((line | marched | _open_flank(state, side, bodies, line)) & theirs) - present
    if not taken:
        return
    theirs ^= taken
    roots = hexes.map_edge[enemy] | (hexes.ports if enemy == "entente" else NO_CELLS)
    # What the line has cut off falls too, except for the hexes that troops there stand on or by.
    kept = flood(roots & theirs, hexes.land_sides, theirs) | (hexes.around(present) & theirs)
    state.german_ground = kept if enemy == "german" else hexes.everywhere ^ kept
    # 18.1.3
    state.rails[enemy] &= kept
