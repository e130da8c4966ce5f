"""8.4.8, 12.5.3 and 14.1.1: hexes that a counter may not enter, by march or by retreat."""

from histwar.designs.grand_illusion.components import calendar, hexes
from histwar.designs.grand_illusion.components.counters import BELGIUM
from histwar.designs.grand_illusion.components.hexes import ANTWERP, GHENT, MAUBEUGE
from histwar.designs.grand_illusion.state import State
from histwar.engine.events import Event
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.sides import Side

# Some hexes that are closed, and the rule that closes them.
Bar = tuple[CellSet, Event]

MAUBEUGE_OPENS: dict[Side, int] = {"german": 2, "entente": 3}
_MAUBEUGE = Event(
    "14.1.1", "Maubeuge is closed to the Germans on turn 1, and to newcomers until 3."
)
_COAST = Event("8.4.8", "Until turn 7 the Germans enter the coastal hexes only to meet an enemy.")
_GHENT = Event("12.5", "Ghent is closed to the Germans while the Belgians are shut in Antwerp.")


def bars_to(state: State, unit: int) -> list[Bar]:
    if state.scenario == "what-if":
        return []
    counter = state.components.counters[unit]
    bars = []
    if state.turn < MAUBEUGE_OPENS[counter.side]:
        began_there = counter.setup == MAUBEUGE or unit in state.set_up_in_maubeuge
        if not began_there:
            bars.append((CellSet.of(MAUBEUGE), _MAUBEUGE))
    if counter.side == "german":
        if counter.fights and state.turn < calendar.COAST_OPENS:
            bars.append((hexes.SCHLIEFFEN_PLAN - state.combat["entente"] - state.opened, _COAST))
        if state.bottled and any(
            state.counter(u).nation == BELGIUM for u in state.fighters("entente", ANTWERP)
        ):
            bars.append((CellSet.of(GHENT), _GHENT))
    return bars


def closed_to(state: State, units: tuple[int, ...]) -> CellSet:
    """The hexes that are closed to any of them."""
    closed = NO_CELLS
    for unit in units:
        for bar, _ in bars_to(state, unit):
            closed |= bar
    return closed


def note_entry(state: State, side: Side, cell: int) -> None:
    """8.4.8: a hex in which the Germans have met the enemy stays open."""
    if side == "german" and cell in state.combat["entente"]:
        state.opened |= CellSet.of(cell)


def out_of_belgium(state: State, here: int, units: tuple[int, ...]) -> CellSet:
    """8.4.7: where these go only if a retreat forces them to."""
    counters = state.components.counters
    if here in hexes.IN_BELGIUM and any([counters[unit].nation == BELGIUM for unit in units]):
        return hexes.ALL - hexes.IN_BELGIUM
    return NO_CELLS
