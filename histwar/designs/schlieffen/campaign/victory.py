"""Chapter 4: how the game is won."""

from histwar.designs.schlieffen.combat.plan_xvii import PLAN_XVII_ATTACKS, plan_xvii_owed
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.position.control import victory_points
from histwar.designs.schlieffen.state import State
from histwar.engine.events import counted

POINTS_TO_DRAW = 11
POINTS_TO_WIN = 13


def sudden_death(state: State) -> tuple[str, str, str] | None:
    """The winner, the rule and the reason, if this turn's end is the game's."""
    hexes = state.components.hexes
    if hexes.paris & state.german_ground:
        return "german", "4.2", "they hold Paris"
    if lost := (hexes.cities & hexes.germany) - state.german_ground:
        return "entente", "4.3", f"it holds a German city, in {hexes.names[min(lost)]}"
    if state.turn == calendar.DEADLINE and plan_xvii_owed(state):
        made = f"{state.plan_xvii_attacks} of the {PLAN_XVII_ATTACKS}"
        return "german", "4.4", f"the French made only {made} attacks that Plan XVII demands"
    return None


def on_points(state: State) -> tuple[str, str, str]:
    points = victory_points(state)
    score = f"the Germans hold {counted(points, 'city', 'cities')}"
    if points < POINTS_TO_DRAW:
        return "entente", "4.7", f"{score}, and needed {POINTS_TO_DRAW} to draw"
    if points < POINTS_TO_WIN:
        return "draw", "4.7", f"{score}, and needed {POINTS_TO_WIN} to win"
    if not state.paris_endangered:
        return "draw", "4.1", f"{score}, but never endangered Paris"
    return "german", "4.7", f"they hold {points} cities, and have endangered Paris"
