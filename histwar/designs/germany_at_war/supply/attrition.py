"""7.9 and 8.2: the final phase."""

from histwar.designs.germany_at_war.components.blocks import FRANCE, GERMANY, KINDS
from histwar.designs.germany_at_war.position import condition, fog, garrisons
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.tracing import in_touch, isolated
from histwar.engine.events import Umpire
from histwar.sides import Side

_WHY = ", being cut off in the enemy's presence"


def attrition(state: State, side: Side, umpire: Umpire) -> None:
    """All are judged before any suffers."""
    contested = state.contested
    units = [u for u in sorted(isolated(state, side)) if state.cell[u] in contested]
    starved = [
        area
        for area in contested
        if (discs := state.discs(side, area))
        and not any(area in in_touch(state, nation) for nation in discs)
    ]
    for unit in units:
        if state.winner is None:
            state.turned_unseen.update(fog.sort_of(state.block(unit).nation, k) for k in KINDS)
            condition.reduce(state, unit, "7.9", umpire, _WHY)
    for area in starved:
        if state.winner is None:
            garrisons.remove(
                state, area, state.components.areas.fortresses[area], "7.9", umpire, _WHY
            )


def paris_holds(state: State, umpire: Umpire) -> None:
    paris = state.components.areas.capitals[FRANCE]
    if "paris" in state.options and state.holder(paris) != "german" and state.valour[GERMANY]:
        state.valour[GERMANY] -= 1
        umpire.say("8.2", "Paris has not fallen, so Germany loses a valour point.")
