"""What a counter does to the ground that it enters."""

from collections.abc import Sequence

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.position.condition import eliminate
from histwar.designs.outrance.state import State
from histwar.engine.events import Umpire
from histwar.sides import enemy_of

PARIS_POINTS = 25


def enter(
    state: State, units: Sequence[int], path: Sequence[int], umpire: Umpire, also: int | None = None
) -> None:
    """Moves counters through some hexes, to stand in the last of them, and in `also`."""
    hexes = state.hexes
    side = state.side_of(units[0])
    for unit in units:
        kept = [c for c in state.cells_of(unit) if c in (path[0], also) and len(path) == 1]
        if kept and state.has_stood_in(unit, kept[0]):
            state.stayed[unit] = kept[0]
        else:
            state.stayed.pop(unit, None)
        state.trails[unit] = (*state.trails.get(unit, (state.cell[unit],)), *path)
        state.put(unit, path[-1], also)
    cells = path if also is None else (*path, also)
    entered = hexes.set_of(cells)
    own = state.ground(side)
    enemy = enemy_of(side)
    state.swept[side] |= entered
    # 18.1.3
    if state.rails[enemy] & entered:
        state.rails[enemy] -= entered
    for cell in cells:
        # 7.1.4a
        for other in hexes.bridges[cell]:
            ours = cell in own and other in own
            if not ours and pair(cell, other) not in state.blown_bridges:
                state.blown_bridges |= {pair(cell, other)}
        camp = state.components.camp_at.get(cell)
        if camp and camp.side != side:
            _enter_enemy_camp(state, cell, umpire)
        if state.trenches.get(cell) == enemy:
            del state.trenches[cell]
    if path[-1] not in hexes.belgium:
        for unit in units:
            if state.counter(unit).nation == "Belgium" and "loc" in state.counter(unit).special:
                eliminate(state, unit, "8.7.1", "disbands on leaving Belgium", umpire)


def _enter_enemy_camp(state: State, cell: int, umpire: Umpire) -> None:
    # 14.5
    state.ruined.add(cell)
    if cell in state.hexes.pontoon:
        state.happened.add("pontoon destroyed")
        state.blown_bridges |= {state.hexes.pontoon}
    if cell == state.hexes.number[places.PARIS] and "Paris entered" not in state.happened:
        state.happened.add("Paris entered")
        state.points += PARIS_POINTS
        umpire.say("27.7", f"German troops enter Paris, for {PARIS_POINTS} victory points.")


def repair_bridges(state: State) -> None:
    """7.1.4b"""
    hexes = state.hexes
    own = state.ground(state.phasing)
    lost = hexes.pontoon if "pontoon destroyed" in state.happened else None
    state.blown_bridges = frozenset(
        ends for ends in state.blown_bridges if hexes.set_of(ends) - own or ends == lost
    )
