"""A block's routes as the map stands, and why an area is not on them."""

from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN
from histwar.designs.germany_at_war.components.blocks import MOUNTAIN, STATIC
from histwar.designs.germany_at_war.components.routes import Gait, Routes
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Event, counted
from histwar.engine.masks import NO_CELLS
from histwar.engine.paths import spread
from histwar.sides import enemy_of


def _gait(state: State, unit: int) -> Gait:
    bridged = state.surprise and state.segment == "movement"
    return state.components.blocks[unit].special == MOUNTAIN, bridged


def routes_of(state: State, unit: int, points: int) -> Routes:
    side = state.side
    enemy = state.present[enemy_of(side)]
    here = state.cell[unit]
    # A block can disengage only into friendly, uncontested areas.
    exits = state.safe(side) & state.components.areas.beside[here] if here in enemy else NO_CELLS
    return state.components.router.routes(here, points, _gait(state, unit), enemy, exits)


def refusal(state: State, unit: int, area: int, points: int) -> Event | None:
    areas = state.components.areas
    here = state.cell[unit]
    name = state.name(unit)
    if area == here:
        return Event("7.4", f"{name} is there already.")
    if state.block(unit).special == STATIC:
        return Event("4.2.2", "The Paris garrison never leaves Paris.")
    if areas.terrain[area] == GREAT_BRITAIN:
        return Event("2.5", "No block can go to Great Britain.")
    if areas.terrain[here] == GREAT_BRITAIN:
        return Event(
            "2.5",
            "The British sail in a pass or a strategic action, to Calais or Le Havre, if it is "
            "friendly and uncontested and has room.",
        )
    if area in state.full[state.side]:
        room = f"{areas.stacking[area]} blocks of each side"
        return Event("2.4", f"{areas.names[area]} is {areas.terrain[area]}, and holds only {room}.")
    if area in routes_of(state, unit, points).ends:
        return None
    has = f"{name} has {counted(points, 'movement point')}"
    if area in spread([here], areas.marches[_gait(state, unit)], points).cost:
        return Event(
            "7.4.3",
            f"{has}. Entering or leaving an enemy's area costs one more. A block stops where it "
            "engages, and disengages only into a friendly, uncontested area.",
        )
    return Event("7.4", f"It is too far: {has}. Red areas and major rivers cost one more.")
