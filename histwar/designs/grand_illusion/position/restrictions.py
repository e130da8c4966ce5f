"""12.5.2, 14.1.1 and 14.3.1: hexes that the Entente may not activate."""

from collections.abc import Iterator

from histwar.designs.grand_illusion.components import calendar, hexes
from histwar.designs.grand_illusion.components.counters import INFANTRY
from histwar.designs.grand_illusion.state import State
from histwar.engine.events import Event
from histwar.engine.masks import CellSet

_ARDENNES = hexes.numbered(66, 76)
_ONE_OF = hexes.numbered(45, 46, 54, 62)
_NORTH = hexes.numbered(*range(1, 67))
MOST_IN_THE_NORTH = 2


def note_activation(state: State, cell: int) -> None:
    watched = _NORTH if state.scenario == "what-if" else _ONE_OF
    if state.turn == 1 and cell in watched:
        state.northern += (cell,)


def activation_bars(state: State) -> Iterator[tuple[CellSet, Event]]:
    if state.turn == 1 and state.scenario == "what-if":
        if len(state.northern) >= MOST_IN_THE_NORTH:
            yield (
                _NORTH,
                Event("14.3.1", "On turn 1 the Entente has two activations in hexes 1 to 66."),
            )
    elif state.turn == 1:
        yield _ARDENNES, Event("14.1.1", "The French Third and Fourth Armies wait on turn 1.")
        if state.northern:
            text = "On turn 1 the Entente has one activation among hexes 45, 46, 54 and 62."
            yield _ONE_OF, Event("14.1.1", text)
    shut_in = state.bottled and not state.antwerp_attacked and state.turn < calendar.COAST_OPENS
    if shut_in and antwerp_is_screened(state):
        yield (
            CellSet.of(hexes.ANTWERP),
            Event("12.5", "Two German corps keep the Belgians shut in Antwerp."),
        )


def withdrawal_bar(state: State) -> bool:
    """Whether the Belgians are denied their withdrawal, which counts as an activation."""
    barred = any(hexes.BRUSSELS in bar for bar, _ in activation_bars(state))
    return barred or "belgian_preparedness" in state.options


CORPS_TO_SCREEN = 2


def antwerp_is_screened(state: State) -> bool:
    """12.5.2."""
    near = (u for cell in hexes.numbered(53, 62) for u in state.of_kind("german", cell, INFANTRY))
    return sum(state.counter(unit).infantry_corps for unit in near) >= CORPS_TO_SCREEN
