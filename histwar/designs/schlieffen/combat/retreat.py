"""11.21 and 7.3: retreat after combat."""

from histwar.designs.schlieffen.components.counters import DEPOT
from histwar.designs.schlieffen.decisions import battle_of
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import eliminate
from histwar.designs.schlieffen.position.control import enter
from histwar.designs.schlieffen.position.restrictions import BELGIAN_LIMIT
from histwar.designs.schlieffen.position.zones import enemy, is_fortified
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import sources_of
from histwar.engine.events import Event, Umpire


def survivors(state: State) -> list[int]:
    return [unit for unit in battle_of(state).garrison if state.cell[unit] >= 0]


def held_fast(state: State) -> Event | None:
    if is_fortified(state, battle_of(state).target):
        return Event("11.21", "Defenders of a fort or a heavy fortress never retreat.")
    return None


def _bar(state: State, cell: int, trail: tuple[int, ...]) -> Event | None:
    force = survivors(state)
    foe = enemy(state, state.counter(force[0]).side)
    if cell not in state.components.hexes.neighbours[state.cell[force[0]]] or cell in trail:
        return Event("11.21", "A retreat goes one hex at a time, and does not turn back.")
    if cell in foe.in_the_way:
        return Event("7.3", "No retreat may enter the enemy's hex or his zone of control.")
    if cell in stacking.closed_to(state, force[0]):
        return BELGIAN_LIMIT
    if not stacking.has_room(state, cell, *force):
        return Event("11.21", "No retreat may enter a hex that it would overstack.")
    return None


def ways_back(state: State, trail: tuple[int, ...]) -> list[int]:
    """Of the hexes that are open, those nearest to a working source of supply."""
    hexes = state.components.hexes
    leader = survivors(state)[0]
    sources = sources_of(state, state.counter(leader).nation)
    distances = {
        cell: hexes.distance_to_any(cell, sources)
        for cell in hexes.neighbours[state.cell[leader]]
        if not _bar(state, cell, trail)
    }
    return [cell for cell in distances if distances[cell] == min(distances.values())]


def objection(state: State, cell: int, trail: tuple[int, ...]) -> Event | None:
    if cell in ways_back(state, trail):
        return None
    return _bar(state, cell, trail) or Event(
        "11.21", "A retreat takes the open hex that is nearest to its source of supply."
    )


def retreat(state: State, cell: int, umpire: Umpire) -> None:
    umpire.say("11.21", f"The defenders retreat to {state.place_name(cell)}, and save a step.")
    for unit in survivors(state):
        by_rail = (cell, 1) in state.components.hexes.railways.tracks[state.cell[unit]]
        if state.counter(unit).kind == DEPOT and not by_rail:
            eliminate(state, unit, "10.7", umpire, ", as no railway runs that way")
        else:
            enter(state, unit, [cell], umpire)
