"""Chapter 9: one attack on one hex, up to the result from the combat table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from histwar.designs.outrance.components import combat_table
from histwar.designs.outrance.components.combat_table import RIVER_PENALTY
from histwar.engine.dice import Dice
from histwar.engine.events import Event, counted

TERRAIN_BONUS = {"clear": 0, "wooded": 2, "moor": 2}
TERRAIN_BONUS |= dict.fromkeys(("foothills", "mountain", "steep mountain"), 4)
RIVER_SHIFT = {"great": -1, "grand": -2}
FORTRESS_PROFICIENCY = 5
# The last turn of 21.1.
OLD_TACTICS_UNTIL = 5


class Shift(NamedTuple):
    columns: int
    rule: str
    text: str


@dataclass(frozen=True)
class Attack:
    # Halving leaves fractions, which are kept.
    forces: tuple[float, ...]
    defence: float
    terrain: str = "clear"
    river: str = "none"
    improved_position: int = 0
    fortress: bool = False
    uphill: bool = False
    flanked: bool = False
    prepared: bool = False
    attacker_proficiency: int = 5
    defender_proficiency: int = 5
    attacker_intense: bool = False
    defender_intense: bool = False
    # The face of the black die that has both dice rolled again (21.1).
    reroll_on: int | None = None
    other_shifts: tuple[Shift, ...] = ()


@dataclass(frozen=True)
class Result:
    white: int
    black: int
    rerolled: bool
    entry: combat_table.TableEntry
    retreat_hexes: int
    attacker_reductions: int
    defender_reductions: int


def attack_strength(attack: Attack) -> float:
    """9.3.2: a river weakens each Force that crosses it."""
    return sum(max(force - RIVER_PENALTY[attack.river], 1) for force in attack.forces)


def defence_strength(attack: Attack) -> float:
    """9.3.1: terrain adds to the stack once."""
    return attack.defence + TERRAIN_BONUS[attack.terrain]


def shifts(attack: Attack) -> Iterator[Shift]:
    if attack.prepared:
        yield Shift(1, "9.6.1", "The attack was prepared")
    if attack.flanked and not attack.fortress:
        yield Shift(2, "9.5.2", "The defenders are outflanked")
    if attack.improved_position:
        works = "a fortress's works" if attack.improved_position == 2 else "trenches"
        yield Shift(-attack.improved_position, "14.1", f"The defenders hold {works}")
    if attack.river in RIVER_SHIFT:
        yield Shift(RIVER_SHIFT[attack.river], "9.6.1", "Every attacker crosses a wide river")
    if attack.uphill:
        yield Shift(-1, "9.6.1", "The attack goes uphill")
    yield from attack.other_shifts


def initial_odds(attack: Attack) -> int:
    return combat_table.odds_index(attack_strength(attack), defence_strength(attack))


@lru_cache(maxsize=256)
def final_odds(attack: Attack) -> int:
    return initial_odds(attack) + sum(shift.columns for shift in shifts(attack))


def final_column(attack: Attack) -> str:
    return combat_table.column_at(final_odds(attack))


def proficiency_drm(attack: Attack) -> int:
    """9.7: added to the white die, where low is good for the attacker."""
    defender = FORTRESS_PROFICIENCY if attack.fortress else attack.defender_proficiency
    return min(max(defender - attack.attacker_proficiency, -2), 2)


def working(attack: Attack) -> Iterator[Event]:
    """The calculation from the strengths up to the roll."""
    if bonus := TERRAIN_BONUS[attack.terrain]:
        yield Event("9.3.1", f"The ground adds {bonus} to the defence.")
    strengths = f"{attack_strength(attack):g} against {defence_strength(attack):g}"
    yield Event("9.6", f"{strengths} rounds to {combat_table.odds_name(initial_odds(attack))}.")
    for shift in shifts(attack):
        moved = counted(abs(shift.columns), "column")
        way = "right" if shift.columns > 0 else "left"
        yield Event(shift.rule, f"{shift.text}: {moved} {way}.")
    if drm := proficiency_drm(attack):
        yield Event("9.7", f"The difference in skill adds {drm:+d} to the white die.")
    if attack.reroll_on:
        yield Event("21.1", f"Early Allied tactics: a black {attack.reroll_on} is rolled again.")
    yield Event("9.9", f"Roll on the {final_column(attack)} column.")


def dice_words(attack: Attack, result: Result) -> Event:
    drm = proficiency_drm(attack)
    modified = f" (counts as {result.white + drm})" if drm else ""
    again = "Rolled again for Allied tactics. " if result.rerolled else ""
    dice = f"White die {result.white}{modified}, black die {result.black}"
    return Event("9.9.1", f"{again}{dice}, at {final_column(attack)}.")


def small_magnitude(reductions: int, enemy_size: float, dice: Dice) -> int:
    """9.10.1: an enemy of less than a division, in quarters, does less harm."""
    if not reductions or enemy_size >= 4:
        return reductions
    if enemy_size >= 2:
        return 1 if reductions > 1 else int(not dice.at_most(2))
    return int(not dice.at_most(3 if reductions > 1 else 4))


def retreat_hexes(attack: Attack, retreat: str) -> int:
    """9.8.2: one side's intensity decides the close results, and two cancel out."""
    if retreat == "black 2":
        return 2
    if retreat == "black 1":
        return int(attack.attacker_intense or not attack.defender_intense)
    return int(retreat == "white 1" and attack.attacker_intense and not attack.defender_intense)


def intensity_reductions(attack: Attack, retreat: str) -> tuple[int, int]:
    """9.8.2: what each side pays for fighting hard."""
    attacker_pays = attack.attacker_intense and not retreat.startswith("black")
    held_against = {"black 1", "white 1"} | ({"black 2"} if attack.attacker_intense else set())
    return int(attacker_pays), int(attack.defender_intense and retreat in held_against)


def resolve(attack: Attack, dice: Dice, table: combat_table.Table | None = None) -> Result:
    white = dice.roll()
    black = dice.roll()
    rerolled = black == attack.reroll_on
    if rerolled:
        white = dice.roll()
        black = dice.roll()
    entry = combat_table.look_up(
        white + proficiency_drm(attack), black, final_column(attack), table
    )
    attacker_pays, defender_pays = intensity_reductions(attack, entry.retreat)
    return Result(
        white=white,
        black=black,
        rerolled=rerolled,
        entry=entry,
        retreat_hexes=retreat_hexes(attack, entry.retreat),
        attacker_reductions=entry.attacker_reductions + attacker_pays,
        defender_reductions=entry.defender_reductions
        + defender_pays
        + (1 if entry.retreat == "black 2" else 0),
    )
