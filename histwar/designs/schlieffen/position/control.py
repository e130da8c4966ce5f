"""3.3: a hex belongs to the last side to enter it."""

from collections.abc import Iterable

from histwar.designs.schlieffen.state import State
from histwar.engine.events import Umpire, counted
from histwar.engine.position import SIDE_NAMES


def victory_points(state: State) -> int:
    """4.6: a point is won with each city and lost with it, so it is a count of those held."""
    return len(state.german_ground & state.components.hexes.victory_cities)


def enter(state: State, unit: int, path: Iterable[int], umpire: Umpire) -> None:
    """Takes a counter through some hexes, and leaves it in the last."""
    hexes = state.components.hexes
    side = state.components.counters[unit].side
    german = side == "german"
    ground = state.german_ground
    for cell in path:
        if (cell in ground) != german:
            ground ^= {cell}
            if cell in hexes.victory_cities:
                points = counted(victory_points(state), "victory point")
                taken = f"{SIDE_NAMES[side]} troops take {hexes.town[cell]}."
                umpire.say("4.6", f"{taken} The Germans have {points}.")
            elif cell in hexes.cities:
                umpire.say("3.3", f"{SIDE_NAMES[side]} troops take {hexes.names[cell]}.")
        if german and not state.paris_endangered and cell in hexes.paris_perimeter:
            state.paris_endangered = True
            umpire.say("4.1", "Paris is endangered, so the Germans can now win on points.")
    state.put(unit, cell)
