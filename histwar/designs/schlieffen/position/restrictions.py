"""2.5, 9.2 and 10.8: counters that may not move or attack, or not everywhere."""

from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.counters import BRITAIN, FORT
from histwar.designs.schlieffen.state import State
from histwar.engine.events import Event

BELGIAN_LIMIT = Event(
    "10.8", "The Belgians stay in Belgium, or within two hexes of it in France or Luxembourg."
)


def immobility(state: State, unit: int) -> Event | None:
    """Why a counter can neither move nor attack, if that is so."""
    counter = state.components.counters[unit]
    if counter.kind == FORT:
        return Event("2.5", "A fort can only defend.")
    if counter.nation == BRITAIN and state.turn == calendar.BRITISH_LAND:
        return Event("9.2", "The British are still landing. They can move and attack next turn.")
    return None
