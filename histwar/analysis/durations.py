"""About how long games will take to play."""

import loky

from histwar.designs import find_design
from histwar.staging.games import rules_of

# Before any game, the workers have to start.
START_SECONDS = 3


def seconds_for(design: str, games: int, days: int | None = None) -> float:
    """With no `days`, each is a whole campaign."""
    rules = rules_of(design)
    days = (rules.last_day - rules.first_day).days + 1 if days is None else days
    return START_SECONDS + games * days * find_design(design).seconds_a_day / loky.cpu_count()


def in_words(seconds: float) -> str:
    if seconds < 75:
        return f"{max(round(seconds, -1), 10):.0f} seconds"
    minutes = max(seconds / 60, 2)
    return f"{minutes:.0f} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
