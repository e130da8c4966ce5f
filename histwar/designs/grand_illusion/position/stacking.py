"""8.4.6 and 8.4.7: where counters may come to rest."""

from collections.abc import Iterable

from histwar.designs.grand_illusion.components.counters import BRITAIN, INFANTRY_LOAD
from histwar.designs.grand_illusion.components.hexes import PARIS, VOSGES
from histwar.designs.grand_illusion.state import State
from histwar.engine.events import Event
from histwar.sides import Side

# In half corps.
MOST = 16
MOST_INFANTRY = 12
MOST_IN_THE_VOSGES = 7
NO_ROOM = Event(
    "8.4.6",
    "A hex holds eight corps of a side, six of them infantry, and a Vosges hex three and a half. "
    "A division or brigade is half a corps.",
)


def load_of(state: State, units: Iterable[int]) -> int:
    load = 0
    loads = state.components.loads
    for unit in units:
        load += loads[unit]
    return load


def has_room(state: State, side: Side, cell: int, units: Iterable[int] = ()) -> bool:
    return fits(state, side, cell, load_of(state, units))


def fits(state: State, side: Side, cell: int, load: int) -> bool:
    load += state.loads.get((side, cell), 0)
    infantry, bulk = divmod(load, INFANTRY_LOAD)
    if bulk > MOST_IN_THE_VOSGES and cell in VOSGES:
        return False
    return bulk <= MOST and infantry <= MOST_INFANTRY


def british_in_paris(state: State, cell: int, units: Iterable[int]) -> bool:
    return cell == PARIS and any(state.counter(unit).nation == BRITAIN for unit in units)


def may_stop(state: State, side: Side, cell: int, units: tuple[int, ...]) -> bool:
    barred = cell == PARIS and british_in_paris(state, cell, units)
    return not barred and has_room(state, side, cell, units)
