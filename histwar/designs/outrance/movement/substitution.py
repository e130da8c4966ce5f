"""16.2 to 16.4: counters that take the place of others."""

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import CAVALRY
from histwar.designs.outrance.position import two_hex_limits
from histwar.designs.outrance.state import ELIMINATED, IN_RESERVE, REMOVED, State
from histwar.engine.events import Umpire


def _reductions(state: State, part: int) -> int:
    """16.2.2: one that was destroyed has lost all that it had."""
    return len(state.counter(part).attack) if state.cell[part] == ELIMINATED else state.losses[part]


def substitute(state: State, whole: int, cells: list[int], umpire: Umpire) -> None:
    counter = state.counter(whole)
    parts = state.components.parts_of(whole)
    living = [part for part in parts if state.cell[part] >= 0]
    statuses = [state.status[part] for part in living if state.counter(part).formation] or [0]
    # The average, rounded to the worse.
    state.status[whole] = -(-sum(statuses) // len(statuses))
    state.losses[whole] = min(sum(_reductions(state, p) for p in parts), len(counter.attack) - 1)
    # The parts may be in different armies, so its army and its corps come from the same one.
    senior = next((part for part in living if part in state.corps), living[0])
    state.army[whole] = state.army[senior]
    state.corps.pop(whole, None)
    if senior in state.corps:
        state.corps[whole] = state.corps[senior]
    if debt := max([state.debt.get(part, 0) for part in parts]):
        state.debt[whole] = debt
    for part in parts:
        state.corps.pop(part, None)
        state.put(part, IN_RESERVE if "reversible" in counter.special else REMOVED)
    state.put(whole, *cells)
    state.acted.add(whole)
    umpire.confide(counter.side, "16.3", f"{counter.name} is formed from {state.names(parts)}.")


def meeting_place(state: State, whole: int) -> list[int]:
    """The hex or two in which a counter could now be formed from its parts, if there is one."""
    counter = state.counter(whole)
    parts = state.components.parts_of(whole)
    if state.cell[whole] != IN_RESERVE or counter.arrives > state.turn:
        return []
    living = [part for part in parts if state.cell[part] != ELIMINATED]
    if not living or any(state.cell[p] < 0 or p in state.journeys for p in living):
        return []
    longwy = state.fortress(state.hexes.number[places.LONGWY], "entente")
    if "after Longwy" in counter.special and longwy is not None:
        return []
    cells = sorted({cell for part in living for cell in state.cells_of(part)})
    if len(cells) == 2 and "stacked" not in counter.special:
        beside = cells[1] in state.hexes.adjacent[cells[0]]
        return cells if beside and two_hex_limits.has_room(state, tuple(living), *cells) else []
    return cells if len(cells) == 1 else []


def form_cavalry_corps(state: State, umpire: Umpire) -> None:
    """16.4: they have no choice."""
    for whole in state.components.wholes:
        ours = state.counter(whole).type == CAVALRY and state.side_of(whole) == state.side
        if ours:
            cells = meeting_place(state, whole)
            if cells:
                substitute(state, whole, cells, umpire)


def split(state: State, whole: int, umpire: Umpire) -> None:
    """25.5"""
    parts = state.components.parts_of(whole)
    cells = state.cells_of(whole)
    for order, part in enumerate(parts):
        share = (state.losses[whole] + len(parts) - 1 - order) // len(parts)
        state.losses[part] = min(share, len(state.counter(part).attack) - 1)
        state.status[part] = state.status[whole]
        state.army[part] = state.army[whole]
        state.put(part, cells[order % len(cells)])
    state.corps.pop(whole, None)
    state.put(whole, IN_RESERVE)
    state.acted.update(parts)
    text = f"{state.name(whole)} splits into {state.names(parts)}."
    umpire.confide(state.side_of(whole), "25.5", text)
