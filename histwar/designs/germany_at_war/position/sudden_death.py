"""1.7: the decisive victories, which any change of ground or strength can bring."""

from histwar.designs.germany_at_war.components.blocks import side_of
from histwar.designs.germany_at_war.state import DEAD, State
from histwar.engine.events import Umpire
from histwar.engine.position import SIDE_NAMES
from histwar.sides import Side, enemy_of

VALOUR_TO_WIN = 10
LOSSES_TO_LOSE: dict[Side, int] = {"german": 10, "entente": 20}


def valour_of(state: State, side: Side) -> int:
    return sum(points for nation, points in state.valour.items() if side_of(nation) == side)


def losses_of(state: State, side: Side) -> int:
    return [state.cell[unit] for unit in state.components.units_of[side]].count(DEAD)


def victory_areas_of(state: State, side: Side) -> int:
    areas = state.components.areas.victory
    return len(areas & state.german_ground if side == "german" else areas - state.german_ground)


def check_valour(state: State, side: Side, umpire: Umpire) -> None:
    points = valour_of(state, side)
    if points >= VALOUR_TO_WIN:
        state.end_game(side, "1.7", f"a decisive victory, with {points} valour points", umpire)


def check_losses(state: State, side: Side, umpire: Umpire) -> None:
    lost = losses_of(state, side)
    if lost >= LOSSES_TO_LOSE[side]:
        reason = f"a decisive victory, with {lost} {SIDE_NAMES[side]} blocks eliminated"
        state.end_game(enemy_of(side), "1.7", reason, umpire)


def check_areas(state: State, side: Side, umpire: Umpire) -> None:
    if not victory_areas_of(state, enemy_of(side)):
        state.end_game(side, "1.7", "a decisive victory, with every victory area", umpire)
