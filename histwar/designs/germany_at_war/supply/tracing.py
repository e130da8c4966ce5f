"""7.0.1, 7.3.1.5 and 7.3.1.6: lines of communication, and how far a leader's orders go.

Both are asked of every block in every impulse, so those two loops look at the sets' bits.
"""

from histwar.designs.germany_at_war.components.blocks import BRITAIN, FOCH, GERMANY, POWERS, side_of
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Event
from histwar.engine.masks import CellSet
from histwar.engine.paths import spread
from histwar.engine.view import Trace
from histwar.sides import Side


def in_touch(state: State, nation: str) -> CellSet:
    """The areas from which a Power can trace a line home."""
    areas = state.components.areas
    safe = state.safe(side_of(nation))
    return areas.joined(areas.sources[nation] & safe, safe)


def isolated(state: State, side: Side) -> set[int]:
    touch = {nation: in_touch(state, nation).bits for nation in POWERS if side_of(nation) == side}
    blocks = state.components.blocks
    cell = state.cell
    return {u for u in state.on_map(side) if not touch[blocks[u].nation] >> cell[u] & 1}


def tactical_value(state: State, leader: int) -> int:
    """7.3.1.1 and 7.3.1.3: his stars. A heart is worth nothing."""
    return state.face(leader).strength if state.steps[leader] > 1 else 0


def tactical_range(state: State, leader: int) -> int:
    block = state.components.blocks[leader]
    if block.special == FOCH:
        return tactical_value(state, leader)
    return (2 if block.nation in (GERMANY, BRITAIN) else 1) - (1 if state.steps[leader] == 1 else 0)


def commanded(state: State) -> set[int]:
    """The blocks that are in range of an activated leader of theirs, as the map now stands."""
    components = state.components
    cell = state.cell
    safe = state.safe(state.side)
    found = set()
    for leader in state.active:
        reach = components.areas.joined(
            CellSet.of(cell[leader]), safe, tactical_range(state, leader)
        )
        found.update(
            [u for u in components.command_of[leader] if cell[u] >= 0 and reach.bits >> cell[u] & 1]
        )
    return found


def traces(state: State, side: Side) -> list[Trace]:
    areas = state.components.areas
    safe = state.safe(side)
    unsafe = set(areas.all ^ safe)
    homeward = {
        nation: spread(tuple(sources & safe), areas.steps, len(areas.ids), stops=unsafe)
        for nation, sources in areas.sources.items()
    }

    def trace(unit: int) -> Trace:
        block = state.block(unit)
        area = state.cell[unit]
        if area not in homeward[block.nation].cost:
            end = "Calais or Le Havre" if block.nation == BRITAIN else "a home city or fortress"
            text = f"It is isolated: no friendly, uncontested areas lead to {end}."
            return Trace(block.id, supplied=False, rule="7.0.1", text=text)
        path = homeward[block.nation].path_to(area)
        text = f"It has a line to {areas.names[path[0]]}."
        return Trace(
            block.id, supplied=True, rule="7.0.1", text=text, road=tuple(areas.ids[a] for a in path)
        )

    return list(map(trace, state.on_map(side)))


ISOLATED = Event("7.0.1", "An isolated block cannot move, attack or be activated.")
