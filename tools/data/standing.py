"""How well the Germans have done in a finished game, on one scale, to compare computer players."""

from collections.abc import Callable
from typing import Any

from histwar.designs.germany_at_war.position import sudden_death
from histwar.designs.schlieffen.position.control import victory_points
from histwar.engine.game import Game


def _blocks(state: Any) -> float:
    areas = (sudden_death.victory_areas_of(state, "german") - 3.5) / 3.5
    return (
        areas
        + sudden_death.losses_of(state, "entente") / 40
        - sudden_death.losses_of(state, "german") / 20
    )


# By each game's own count, scaled so that a clear lead is about 1.
_LEADS: dict[str, Callable[[Any], float]] = {
    "schlieffen": lambda state: (
        (victory_points(state) - 11) / 5 - (state.turn < 10 and state.winner == "entente")
    ),
    "germany-at-war": _blocks,
    "grand-illusion": lambda s: (s.points["german"] - max(6, 2 * s.points["entente"])) / 15,
    "outrance": lambda state: (state.points - state.scenario.par) / 80,
}


def standing(game: Game) -> float:
    """Their lead, and a half more for a win or less for a loss."""
    result = {"german": 0.5, "entente": -0.5}.get(game.winner or "", 0)
    return _LEADS[game.design](game.position) + result
