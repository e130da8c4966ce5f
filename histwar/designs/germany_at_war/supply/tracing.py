"""7.0.1: lines of communication."""

from histwar.designs.germany_at_war.components.blocks import BRITAIN, POWERS, side_of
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
    # Asked of every block in every impulse, so it looks at the bits.
    touch = {nation: in_touch(state, nation).bits for nation in POWERS if side_of(nation) == side}
    blocks = state.components.blocks
    cell = state.cell
    return {u for u in state.on_map(side) if not touch[blocks[u].nation] >> cell[u] & 1}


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
