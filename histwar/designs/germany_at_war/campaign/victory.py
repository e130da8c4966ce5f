"""1.7: how the game is won."""

from histwar.designs.germany_at_war.position.sudden_death import victory_areas_of
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Umpire
from histwar.sides import SIDES


def score(state: State, umpire: Umpire) -> None:
    held = {side: victory_areas_of(state, side) for side in SIDES}
    winner = max(SIDES, key=held.__getitem__)
    reason = f"a marginal victory, with {held[winner]} of the {sum(held.values())} victory areas"
    state.end_game(winner, "1.7", reason, umpire)
