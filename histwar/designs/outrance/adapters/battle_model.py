"""A battle of any size, fought as one typical hex. docs/supply-and-combat.md says how."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import ceil
from typing import NamedTuple

from histwar.designs.outrance.combat import aftermath, artillery, resolution
from histwar.designs.outrance.components import combat_table
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.combat_table import RIVER_PENALTY
from histwar.designs.outrance.components.counters import DIVISION
from histwar.designs.outrance.position.condition import roll_two
from histwar.engine.adapters.battle_model import CombatRules, Engagement, Outcome, Result
from histwar.engine.dice import Dice, enumerate_outcomes
from histwar.engine.events import Event, counted
from histwar.sides import Side, enemy_of

# A first-line division, as printed in the example of 11.2.
DIVISION_ATTACK = 13
DIVISION_DEFENCE = 15
# A division's later strength reductions take two points each (9.10.3).
SHARE_A_REDUCTION = 2 / DIVISION_DEFENCE
# Ours: four levels stop a division from attacking, and count as half of it.
SHARE_A_LEVEL = 1 / 8
# Ours, as on the counters: a division of regulars' artillery, and effectiveness by skill.
REGULARS = 5
GUNS = {"german": 7, "entente": 4}
EFFECTIVENESS = {5: 11, 4: 10, 3: 9}

_TERRAIN = {"marsh": "moor"}
_POSITION_LEVEL = {"none": 0, "trenches": 1, "fortress": 2}


def _divisions(engagement: Engagement) -> tuple[float, float]:
    smaller = min(engagement.attacker_men, engagement.defender_men)
    return engagement.attacker_men / smaller, engagement.defender_men / smaller


def typical_attack(engagement: Engagement) -> resolution.Attack:
    """The smaller force becomes one division, and the other keeps its proportion."""
    divisions, defenders = _divisions(engagement)
    points = round(DIVISION_ATTACK * divisions)
    count = round(divisions)
    fortress = engagement.works == "fortress"
    old_tactics = CALENDAR.turn_on(engagement.day) <= resolution.OLD_TACTICS_UNTIL and not fortress
    return resolution.Attack(
        forces=tuple(
            points // count + (1 if force < points % count else 0) for force in range(count)
        ),
        defence=round(DIVISION_DEFENCE * defenders),
        terrain=_TERRAIN.get(engagement.ground, engagement.ground),
        river=engagement.river,
        improved_position=_POSITION_LEVEL[engagement.works],
        fortress=fortress,
        uphill=engagement.uphill,
        flanked=engagement.flanked and engagement.attacker_men >= engagement.defender_men,
        prepared=engagement.prepared,
        attacker_proficiency=engagement.attacker_skill,
        defender_proficiency=engagement.defender_skill,
        attacker_intense=engagement.attacker_intense,
        defender_intense=engagement.defender_intense,
        reroll_on=(1 if engagement.attacker == "entente" else 6) if old_tactics else None,
    )


class Check(NamedTuple):
    """One side's effectiveness check after the table. With no `strain` it makes none."""

    level: int
    strain: int | None
    shaken: bool = False


def _artillery(engagement: Engagement, side: Side, skill: int, divisions: float) -> int:
    each = GUNS[side] - 2 * (REGULARS - skill)
    each = min(each, artillery.MOST_IN_MOUNTAINS) if engagement.ground == "mountain" else each
    return ceil(max(each, 1) * divisions)


def _checks(
    engagement: Engagement, attack: resolution.Attack, entry: combat_table.TableEntry
) -> tuple[Check, Check]:
    """10.1 and 10.2."""
    ours, theirs = _divisions(engagement)
    attacker = engagement.attacker
    defender = enemy_of(engagement.attacker)
    fired = _artillery(engagement, attacker, engagement.attacker_skill, ours)
    answered = _artillery(engagement, defender, engagement.defender_skill, theirs)
    strain = (
        entry.defender_drm
        + artillery.modifier(fired, DIVISION * theirs)
        + (1 if attack.flanked else 0)
    )
    return (
        Check(
            EFFECTIVENESS[engagement.attacker_skill],
            entry.attacker_drm + artillery.modifier(answered, DIVISION * ours),
        ),
        Check(
            EFFECTIVENESS[engagement.defender_skill],
            strain if resolution.final_odds(attack) >= 0 else None,
            bool(entry.defender_effectiveness_loss),
        ),
    )


def _make(check: Check, dice: Dice) -> int:
    """10.3: the levels that it costs."""
    if check.strain is None:
        return 0
    return aftermath.levels_lost(
        max(roll_two(dice) + check.strain - check.level + (1 if check.shaken else 0), 0)
    )


@cache
def _levels(check: Check) -> list[tuple[int, Fraction]]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for chance, levels in enumerate_outcomes(partial(_make, check)):
        chances[levels] += chance
    return list(chances.items())


def _result(engagement: Engagement, table: resolution.Result, ours: int, theirs: int) -> Result:
    """`ours` and `theirs` are the levels lost in the checks."""

    def share(reductions: int, levels: int, shaken: bool, divisions: float) -> float:
        reduced = reductions / divisions + (1 if levels == aftermath.MOST_LEVELS else 0)
        return min(
            round(reduced * SHARE_A_REDUCTION + (levels + (1 if shaken else 0)) * SHARE_A_LEVEL, 9),
            1,
        )

    shaken = bool(table.entry.defender_effectiveness_loss)
    sizes = _divisions(engagement)
    return (
        share(table.attacker_reductions, ours, False, sizes[0]),
        share(table.defender_reductions, theirs, shaken, sizes[1]),
        bool(
            table.retreat_hexes or aftermath.hexes_to_retreat(theirs, theirs + (1 if shaken else 0))
        ),
    )


def _describe(
    attack: resolution.Attack, result: resolution.Result, ours: int, theirs: int
) -> tuple[Event, ...]:
    ground = f"fall back {counted(result.retreat_hexes, 'hex', 'hexes')}"
    reductions = f"attackers {result.attacker_reductions}, defenders {result.defender_reductions}"
    events = [
        resolution.dice_words(attack, result),
        Event("9.8.2", f"The defenders {ground if result.retreat_hexes else 'hold their ground'}."),
        Event("9.10", f"Strength reductions: {reductions}."),
    ]
    if result.entry.defender_effectiveness_loss:
        events.append(Event("9.9.2", "The defenders lose a level of effectiveness at once."))
    events.append(
        Event("10.2", f"Levels lost in the checks: attackers {ours}, defenders {theirs}.")
    )
    if theirs == aftermath.MOST_LEVELS:
        events.append(Event("10.3", "The defenders break, and retreat."))
    return tuple(events)


class TypicalHex(CombatRules):
    switches: tuple[str, ...] = (
        "prepared",
        "flanked",
        "uphill",
        "attacker_intense",
        "defender_intense",
    )
    caveat = (
        "The tables, their modifiers and the effectiveness checks are {printed}. Turning men into "
        "divisions is {reconstructed}. This is one attack in a game, not the whole battle."
    )

    def explain(self, engagement: Engagement) -> list[Event]:
        attack = typical_attack(engagement)
        steps = [Event("9.6", f"In a typical hex, {sum(attack.forces)} attack {attack.defence}.")]
        if penalty := RIVER_PENALTY[attack.river]:
            steps.append(Event("9.3.2", f"The river takes {penalty} from each attacking division."))
        if engagement.flanked and attack.fortress:
            steps.append(Event("9.5.4", "A fortress cannot be outflanked."))
        elif engagement.flanked and not attack.flanked:
            steps.append(Event("9.5.1", "A smaller force cannot outflank a larger one."))
        return [*steps, *resolution.working(attack)]

    shares = "A strength reduction is 2/15 of a division, and a level of effectiveness an eighth."

    def days_a_combat(self, engagement: Engagement) -> int:
        first, last = CALENDAR.days_of(
            min(max(CALENDAR.turn_on(engagement.day), 1), CALENDAR.last_turn)
        )
        return (last - first).days + 1

    def fight(self, engagement: Engagement, dice: Dice) -> Outcome:
        attack = typical_attack(engagement)
        table = resolution.resolve(attack, dice)
        ours, theirs = (_make(check, dice) for check in _checks(engagement, attack, table.entry))
        steps = _describe(attack, table, ours, theirs)
        return Outcome(*_result(engagement, table, ours, theirs), steps, table.entry.provenance)

    def results(self, engagement: Engagement) -> Iterator[tuple[Fraction, Result]]:
        """The table and the two checks are rolled apart, as all together are too many rolls."""
        attack = typical_attack(engagement)
        tables = defaultdict[resolution.Result, Fraction](Fraction)
        for chance, table in enumerate_outcomes(partial(resolution.resolve, attack)):
            tables[replace(table, white=0, black=0, rerolled=False)] += chance
        for table, chance in tables.items():
            for (ours, one), (theirs, other) in product(
                *map(_levels, _checks(engagement, attack, table.entry))
            ):
                yield chance * one * other, _result(engagement, table, ours, theirs)


COMBAT = TypicalHex()
