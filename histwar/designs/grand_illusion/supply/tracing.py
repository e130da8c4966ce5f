"""8.4.3 and 11.2: supply by rail."""

from typing import NamedTuple

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import BELGIUM, BRITAIN, FORT, GERMANY
from histwar.designs.grand_illusion.components.hexes import ANTWERP, MAUBEUGE, MEZIERES, MONS, NAMUR
from histwar.designs.grand_illusion.state import State
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.paths import Reach, spread
from histwar.engine.view import Trace
from histwar.sides import Side

EMERGENCY_FROM = 3
EMERGENCY_UNTIL = 5
ANTWERP_OPENS = 5
_PAST_MAUBEUGE = CellSet.of(MAUBEUGE, MONS)


class Net(NamedTuple):
    """A rail net."""

    sources: CellSet
    usable: CellSet
    # Where it ends, and from where lorries take supply one hex further.
    ends: CellSet = NO_CELLS
    lorries: CellSet = NO_CELLS


def in_emergency(state: State) -> bool:
    return (
        state.turn >= EMERGENCY_FROM
        and not state.emergency_over
        and state.german_ground >= _PAST_MAUBEUGE
        and MAUBEUGE in state.forts["entente"]
    )


def rail_ends(state: State) -> bool:
    return not state.rail_repaired and NAMUR not in state.forts["entente"]


def net_of(state: State, nation: str) -> Net:
    sources = hexes.SOURCES[nation]
    if nation != GERMANY:
        usable = (state.ground("entente") | state.cavalry_ground) - state.forts["german"]
        if nation == BRITAIN and state.beachhead:
            # Troops that have landed in a port draw on it at once, and so can take it.
            port = state.beachhead & hexes.PORTS
            sources |= port
            usable |= (port & state.combat["entente"]) - state.combat["german"]
        return Net(sources, usable)
    usable = (state.german_ground | state.cavalry_ground) - state.forts["entente"]
    if "invade_holland" in state.options and state.turn >= ANTWERP_OPENS:
        sources |= CellSet.of(ANTWERP) & state.german_ground
    if in_emergency(state):
        usable -= _PAST_MAUBEUGE
    lorries = usable if "improved_logistics" in state.options else NO_CELLS
    ends = CellSet.of(MEZIERES) if rail_ends(state) else NO_CELLS
    return Net(sources, usable, ends, lorries)


def _emergency_net(state: State) -> Net:
    net = net_of(state, GERMANY)
    return net._replace(sources=CellSet.of(MONS), usable=net.usable | CellSet.of(MONS))


def _with_antwerp(state: State, supplied: CellSet) -> CellSet:
    return supplied if ANTWERP in state.german_ground else supplied | CellSet.of(ANTWERP)


def supplied_normally(state: State, nation: str) -> CellSet:
    supplied = state.map.supply_from(*net_of(state, nation))
    return _with_antwerp(state, supplied) if nation == BELGIUM else supplied


def in_supply(state: State, nation: str) -> CellSet:
    """The hexes in which a nation's counters are in supply."""
    # Everything that the answer rests on. This is asked so often that it compares the sets' bits.
    landed = state.combat["entente"] - state.combat["german"] if state.beachhead.bits else NO_CELLS
    key = (
        state.german_ground.bits,
        state.cavalry_ground.bits,
        state.forts["german"].bits,
        state.forts["entente"].bits,
        state.turn,
        state.emergency_over,
        state.rail_repaired,
        state.beachhead.bits,
        landed.bits,
    )
    known, found = state.supply_cache.get(nation, ((), NO_CELLS))
    if known != key:
        found = supplied_normally(state, nation)
        if nation == GERMANY and in_emergency(state):
            found |= state.map.supply_from(*_emergency_net(state))
        state.supply_cache[nation] = key, found
    return found


def in_supply_for(state: State, unit: int) -> CellSet:
    counter = state.components.counters[unit]
    if "naval" in counter.special:
        return _with_antwerp(state, in_supply(state, counter.nation))
    return in_supply(state, counter.nation)


def is_supplied(state: State, unit: int) -> bool:
    return state.cell[unit] in in_supply_for(state, unit)


def on_emergency_supply(state: State, cell: int) -> bool:
    return in_emergency(state) and cell not in supplied_normally(state, GERMANY)


def _railways(state: State, net: Net) -> Reach[int]:
    sources, usable, ends, _ = net
    edges = [[(there, 1) for there in ends & usable] for ends in state.map.tracks]
    return spread(tuple(sources & usable), edges, len(edges), stops=set(ends))


def _line(state: State, rail: Reach[int], cell: int) -> tuple[list[int], list[int]]:
    near = CellSet.of(cell)
    while not (stations := [each for each in near if each in rail.cost]):
        near = state.map.around(near)
    station = min(stations, key=rail.cost.__getitem__)
    return rail.path_to(station), list(dict.fromkeys([station, cell]))


def traces(state: State, side: Side) -> list[Trace]:
    ids = state.components.graph.ids
    railways: dict[Net, Reach[int]] = {}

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
        if cell not in state.map.supply_from(*net):
            return Trace(counter.id, supplied=True, rule="11.2", text="Antwerp itself feeds it.")
        if net not in railways:
            railways[net] = _railways(state, net)
        legs = _line(state, railways[net], cell)
        rail, road = (tuple(ids[each] for each in leg) for leg in legs)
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
