"""Chapter 18: which railways work, and the demolitions and bottlenecks on them."""

from collections.abc import Iterable
from functools import lru_cache

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.catalogue import Components, Structure
from histwar.designs.outrance.components.counters import BEF, BELGIANS
from histwar.designs.outrance.components.grid import Sides, flood, without
from histwar.designs.outrance.components.hexes import Pair
from histwar.designs.outrance.state import State
from histwar.engine.events import Umpire
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.sides import Side, enemy_of

DEMOLITION_RANGE = 8
CLEARING_UNTIL = 9
NORTH_REOPENS = 14
# In halves of a rail point. 18.6.3 gives it for the German bottlenecks.
BOTTLENECK_CAPACITY = 7
NAMUR_FROM = 19
NEW_RESERVE_CORPS = 23
_BASES = {
    "Le Havre": (places.LE_HAVRE,),
    "Saint-Nazaire": places.SAINT_NAZAIRE,
    "Antwerp": (places.ANTWERP, places.ANTWERP_WEST),
    "Ostend": (places.OSTEND,),
    "France": tuple(port for port in places.PORTS if port < places.OSTEND),
}

cached_flood = lru_cache(maxsize=64)(flood)


@lru_cache(maxsize=32)
def _closed(
    components: Components, demolished: frozenset[str], turn: int, makeshift: bool
) -> Sides:
    return components.hexes.sides(
        each.ends
        for each in components.structures
        if each.name in demolished
        and not (makeshift and each.kind == "yellow" and each.repaired <= turn)
    )


def working_sides(state: State, side: Side, cuts: Iterable[Pair] = ()) -> Sides:
    """For supply and depots. 18.5: the Germans alone can use their makeshifts."""
    closed = _closed(state.components, frozenset(state.demolished), state.turn, side == "german")
    sides = without(state.hexes.railways, closed)
    cuts = (*cuts, *state.cuts)
    return without(sides, state.hexes.sides(cuts)) if cuts else sides


def troop_sides(state: State, side: Side) -> Sides:
    """7.7.2"""
    lines = state.hexes.double_track if side == "german" else state.hexes.allied_troop_lines
    return without(lines, _closed(state.components, frozenset(state.demolished), state.turn, False))


def base(state: State, side: Side, army: str) -> CellSet:
    """Where an army's line of communications begins."""
    if army in (BEF, BELGIANS):
        return state.hexes.named(*_BASES[state.bases[army]])
    return state.hexes.map_edge[side]


def operational(state: State, side: Side, army: str = "", cuts: Iterable[Pair] = ()) -> CellSet:
    """18.1.1. The Belgians also have the lines that run from their own base (15.1.3)."""
    roots = state.hexes.map_edge[side]
    if army == BELGIANS:
        roots |= base(state, side, army)
    rails = state.rails[side] - state.presence(enemy_of(side))
    return cached_flood(roots & rails, working_sides(state, side, cuts), rails)


def is_down(state: State, structure: Structure, side: Side) -> bool:
    bypassed = structure.kind == "yellow" and side == "german" and structure.repaired <= state.turn
    return structure.name in state.demolished and not bypassed


def cleared(state: State) -> CellSet:
    east, west = state.hexes.northern_network
    found = NO_CELLS
    if "east cleared" in state.happened:
        found |= east
    if "west cleared" in state.happened:
        found |= west
    return found


def engineer(state: State, side: Side, umpire: Umpire) -> None:
    """18.2 and 18.4.3"""
    for each in state.components.structures:
        if each.name in state.demolished and each.kind != "yellow" and each.repaired == state.turn:
            state.demolished.discard(each.name)
            umpire.say("18.4.3", f"Rebuilt: {each.name}.")
    hexes = state.hexes
    behind = (state.ground(side) & hexes.with_rail) - state.presence(enemy_of(side))
    if side == "entente" and state.turn < NORTH_REOPENS:
        behind -= cleared(state)
    roots = hexes.map_edge[side]
    if side == "entente":
        roots |= base(state, side, BELGIANS)
    joined = flood(roots & behind, working_sides(state, side), behind | state.rails[side])
    state.rails[side] |= joined
    state.rails[enemy_of(side)] -= joined


def note_the_advance(state: State) -> None:
    """18.3.1, 18.4.1 and 18.6.1: what the phase's marches have set off."""
    hexes = state.hexes
    germans = state.swept["german"] | state.presence("german")
    for each in state.components.structures:
        ends = hexes.set_of(each.ends)
        name = each.name
        if name in state.demolished or 0 < each.repaired <= state.turn:
            continue
        if each.kind == "red":
            if name in state.captured and state.swept["entente"] & ends:
                state.doomed.add(name)
            if ends <= state.german_ground:
                state.captured.add(name)
        else:
            reach = 0 if each.kind == "last moment" else DEMOLITION_RANGE
            if any([germans & hexes.disc(end, reach) for end in each.ends]):
                state.doomed.add(name)

    def near(town: str) -> bool:
        return bool(germans & hexes.disc(hexes.number[town], DEMOLITION_RANGE))

    if state.turn <= CLEARING_UNTIL and near(places.AMIENS):
        state.happened.add("east threatened")
    if near(places.CREIL):
        if state.turn <= CLEARING_UNTIL and "east threatened" in state.happened:
            state.happened.add("west threatened")
        if "French bottlenecks" not in state.happened:
            state.happened.add("French bottlenecks")
            _open_bottlenecks(state, places.FRENCH_BOTTLENECKS)


def demolish(state: State, umpire: Umpire) -> None:
    """It takes effect in the next Allied player turn."""
    for each in state.components.structures:
        if each.name in state.doomed and not 0 < each.repaired <= state.turn:
            state.demolished.add(each.name)
            umpire.say("18.4.1", f"Blown up: {each.name}.")
    state.doomed.clear()
    for area in ("east", "west"):
        if f"{area} threatened" in state.happened and f"{area} cleared" not in state.happened:
            state.happened.add(f"{area} cleared")
            state.rails["entente"] -= cleared(state)
            umpire.say("18.3.1", f"The French close the northern railways {area} of the Somme.")


def _open_bottlenecks(state: State, names: Iterable[str]) -> None:
    state.bottlenecks |= {state.hexes.number[name]: BOTTLENECK_CAPACITY for name in names}


def reset_bottlenecks(state: State, next_turn: int) -> None:
    """18.6.2"""
    early = next_turn < NAMUR_FROM
    german = (n for n in places.GERMAN_BOTTLENECKS if not early or n != places.NAMUR_BOTTLENECK)
    _open_bottlenecks(state, german)
    if "French bottlenecks" in state.happened:
        _open_bottlenecks(state, places.FRENCH_BOTTLENECKS)


def widen_bottlenecks(state: State) -> None:
    """18.6.3"""
    for name in places.GERMAN_BOTTLENECKS if state.turn == NEW_RESERVE_CORPS else ():
        state.bottlenecks[state.hexes.number[name]] += BOTTLENECK_CAPACITY
