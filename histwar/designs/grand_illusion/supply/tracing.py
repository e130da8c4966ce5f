"""8.4.3 and 11.2: supply by rail."""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import BELGIUM, BRITAIN, FORT, GERMANY
from histwar.designs.grand_illusion.components.hexes import ANTWERP, MAUBEUGE, MEZIERES, MONS, NAMUR
from histwar.designs.grand_illusion.state import State
from histwar.engine.masks import members
from histwar.engine.paths import spread
from histwar.engine.view import Trace
from histwar.sides import Side

EMERGENCY_FROM = 3
EMERGENCY_UNTIL = 5
ANTWERP_OPENS = 5
_PAST_MAUBEUGE = 1 << MAUBEUGE | 1 << MONS

# A rail net: its sources, the hexes that it can use, those where it ends, and those from which
# lorries take supply one hex further.
Net = tuple[int, int, int, int]


def in_emergency(state: State) -> bool:
    return (
        state.turn >= EMERGENCY_FROM
        and not state.emergency_over
        and state.german_ground & _PAST_MAUBEUGE == _PAST_MAUBEUGE
        and bool(state.forts["entente"] >> MAUBEUGE & 1)
    )


def rail_ends(state: State) -> bool:
    return not state.rail_repaired and not state.forts["entente"] >> NAMUR & 1


def net_of(state: State, nation: str) -> Net:
    sources = hexes.SOURCES[nation]
    if nation != GERMANY:
        usable = (hexes.ALL ^ state.german_ground | state.cavalry_ground) & ~state.forts["german"]
        # Troops that have landed in a port draw on it at once, and so can take it.
        port = state.beachhead & hexes.PORTS if nation == BRITAIN else 0
        return (
            sources | port,
            usable | port & ~state.combat["german"] & state.combat["entente"],
            0,
            0,
        )
    usable = (state.german_ground | state.cavalry_ground) & ~state.forts["entente"]
    if "invade_holland" in state.options and state.turn >= ANTWERP_OPENS:
        sources |= 1 << ANTWERP & state.german_ground
    if in_emergency(state):
        usable &= ~_PAST_MAUBEUGE
    lorries = usable if "improved_logistics" in state.options else 0
    return sources, usable, rail_ends(state) << MEZIERES, lorries


def _emergency_net(state: State) -> Net:
    _, usable, ends, lorries = net_of(state, GERMANY)
    return 1 << MONS, usable | 1 << MONS, ends, lorries


def supplied_normally(state: State, nation: str) -> int:
    fed = state.map.supply_from(*net_of(state, nation))
    return fed | 1 << ANTWERP & ~state.german_ground if nation == BELGIUM else fed


def in_supply(state: State, nation: str) -> int:
    """The hexes in which a nation's counters are in supply."""
    # Everything that the answer rests on.
    key = (
        state.german_ground,
        state.cavalry_ground,
        state.forts["german"],
        state.forts["entente"],
        state.turn,
        state.emergency_over,
        state.rail_repaired,
        state.beachhead
        and state.beachhead | (state.combat["entente"] & ~state.combat["german"]) << 107,
    )
    known, found = state.supply_cache.get(nation, ((), 0))
    if known != key:
        found = supplied_normally(state, nation)
        if nation == GERMANY and in_emergency(state):
            found |= state.map.supply_from(*_emergency_net(state))
        state.supply_cache[nation] = key, found
    return found


def in_supply_for(state: State, unit: int) -> int:
    counter = state.components.counters[unit]
    if "naval" in counter.special:
        return in_supply(state, counter.nation) | 1 << ANTWERP & ~state.german_ground
    return in_supply(state, counter.nation)


def is_supplied(state: State, unit: int) -> bool:
    return bool(in_supply_for(state, unit) >> state.cell[unit] & 1)


def on_emergency_supply(state: State, cell: int) -> bool:
    return in_emergency(state) and not supplied_normally(state, GERMANY) >> cell & 1


def _line(state: State, net: Net, cell: int) -> tuple[list[int], list[int]]:
    sources, usable, ends, _ = net
    edges = [[(there, 1) for there in members(ends & usable)] for ends in state.map.tracks]
    rail = spread(members(sources & usable), edges, len(edges), stops=set(members(ends)))
    near = 1 << cell
    while not (stations := [each for each in members(near) if each in rail.cost]):
        near = state.map.around(near)
    station = min(stations, key=rail.cost.__getitem__)
    return rail.path_to(station), list(dict.fromkeys([station, cell]))


def traces(state: State, side: Side) -> list[Trace]:
    ids = state.components.graph.ids
    lines = {}

    def trace(unit: int) -> Trace:
        counter = state.counter(unit)
        cell = state.cell[unit]
        if not is_supplied(state, unit):
            return Trace(
                counter.id,
                supplied=False,
                rule="11.2",
                text="No friendly railway to a source is near.",
            )
        emergency = side == "german" and on_emergency_supply(state, cell)
        net = _emergency_net(state) if emergency else net_of(state, counter.nation)
        if not state.map.supply_from(*net) >> cell & 1:
            return Trace(counter.id, supplied=True, rule="11.2", text="Antwerp itself feeds it.")
        if (net, cell) not in lines:
            lines[net, cell] = [tuple(ids[each] for each in leg) for leg in _line(state, net, cell)]
        rail, road = lines[net, cell]
        if emergency:
            return Trace(
                piece=counter.id,
                supplied=True,
                rule="8.4.3",
                text="It is on emergency supply, past Maubeuge.",
                rail=rail,
                road=road,
            )
        return Trace(
            piece=counter.id,
            supplied=True,
            rule="11.2",
            text=f"Fed by rail from hex {rail[0]}.",
            rail=rail,
            road=road,
        )

    return [trace(unit) for unit in state.on_map(side) if state.counter(unit).kind != FORT]
