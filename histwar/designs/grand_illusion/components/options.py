"""14.3.6: the strategic options of the third scenario, and their prices."""

from typing import NamedTuple

from histwar.engine.rules import Options
from histwar.errors import InputError
from histwar.sides import SIDES, Side

MOST_EACH = 2


class Strategy(NamedTuple):
    side: Side
    price: int
    title: str


STRATEGIES = {
    "french_free_set_up": Strategy("entente", 2, "the French move five corps before play"),
    "better_resources": Strategy(
        "entente", 1, "two more French corps, northern forts and siege guns"
    ),
    "empires_in_arms": Strategy("entente", 2, "the empires send more troops, sooner"),
    "rule_britannia": Strategy("entente", 1, "a British landing from turn 10"),
    "belgian_preparedness": Strategy("entente", 3, "Belgium is ready, and Liège still holds"),
    "german_free_set_up": Strategy("german", 3, "the Germans move eight corps before play"),
    "more_guns": Strategy("german", 3, "twice the German siege guns"),
    "improved_logistics": Strategy("german", 2, "German supply reaches two hexes from a railway"),
    "more_troops": Strategy("german", 4, "a German Ninth Army"),
    "invade_holland": Strategy("german", 4, "the Germans invade Holland"),
}


def chosen(scenario: str, options: Options) -> tuple[str, ...]:
    names = tuple(name for name in STRATEGIES if options[name])
    if names and scenario != "what-if":
        raise InputError("The strategic options of 14.3.6 are only for the scenario what-if.")
    for side in SIDES:
        if sum(STRATEGIES[name].side == side for name in names) > MOST_EACH:
            raise InputError(f"Each side takes at most {MOST_EACH} of the options of 14.3.6.")
    return names
