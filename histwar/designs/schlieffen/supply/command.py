"""6.7: who is in command."""

from histwar.designs.schlieffen.components.counters import GERMANY
from histwar.designs.schlieffen.position.condition import strength
from histwar.designs.schlieffen.position.zones import barred_to_lines, enemy
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import german_railways
from histwar.engine.paths import spread


def _can_trace(state: State, unit: int, there: int, radius: int) -> bool:
    hexes = state.components.hexes
    here = state.cell[unit]
    side = state.counter(unit).side
    in_the_way = enemy(state, side).in_the_way
    between = (cell for cell in hexes.neighbours[here] if cell in hexes.neighbours[there])
    if any(cell not in in_the_way for cell in between):
        return True
    return there in spread([here], hexes.steps, radius, barred_to_lines(state, side)).cost


def in_command(state: State, unit: int) -> bool:
    components = state.components
    here = state.cell[unit]
    counter = components.counters[unit]
    hexes = components.hexes
    distances = hexes.distances_from(here)
    for headquarters in components.headquarters_of[counter.nation]:
        there = state.cell[headquarters]
        # A headquarters' radius is its combat factor, which is never more than on its face.
        if there >= 0 and distances[there] <= components.counters[headquarters].factors[0]:
            radius = strength(state, headquarters)
            if distances[there] <= min(radius, 1):
                return True
            if distances[there] <= radius and _can_trace(state, unit, there, radius):
                return True
    at_home = counter.nation == GERMANY and here in hexes.cities and here in hexes.germany
    return at_home and here in german_railways(state, hexes.railways).cost
