import random
import re
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import partial

import pytest

import histwar
from histwar.analysis.odds import combat_rules, designs_with_combat, odds
from histwar.designs.outrance.adapters.battle_model import typical_attack
from histwar.designs.outrance.combat import resolution
from histwar.engine.adapters.battle_model import GROUNDS, RIVERS, WORKS, Engagement
from histwar.engine.dice import SeededDice, enumerate_outcomes
from histwar.history.battles import battles, find_battle
from histwar.staging.games import playable_designs

RULES = combat_rules("outrance")


def retreat_chance(engagement):
    table = odds(RULES, engagement)
    return table.probability[table.defender_retreats].sum()


def test_every_battle_has_odds_that_sum_to_one():
    for name in battles():
        table = histwar.battle_odds("outrance", name)
        assert table.probability.sum() == pytest.approx(1)
        assert table[["attacker_loss", "defender_loss"]].stack().between(0, 1).all()


def test_odds_match_a_count_of_the_printed_column():
    # 13 against 15 is 3:4. In white rows 1 to 6, only black 1 on rows 2 and 3 is a black retreat.
    attack = typical_attack(find_battle("Picardy").engagement)
    results = enumerate_outcomes(partial(resolution.resolve, attack))
    assert sum(chance for chance, result in results if result.retreat_hexes) == Fraction(2, 36)


def test_exact_odds_agree_with_rolling():
    mons, dice = find_battle("Mons").engagement, SeededDice(1914)
    rolled = sum(RULES.fight(mons, dice).defender_retreats for _ in range(4000)) / 4000
    assert rolled == pytest.approx(retreat_chance(mons), abs=0.025)


def test_an_intense_attack_never_gains_less_ground_nor_an_intense_defence_more():
    choose = random.Random(1)
    for _ in range(25):
        fight = replace(
            find_battle("Marne").engagement,
            attacker_men=choose.randint(1, 200) * 500,
            defender_men=choose.randint(1, 60) * 500,
            ground=choose.choice(GROUNDS),
            river=choose.choice(RIVERS),
            works=choose.choice(WORKS),
        )
        assert (
            retreat_chance(replace(fight, defender_intense=True)) - 1e-9
            <= retreat_chance(fight)
            <= retreat_chance(replace(fight, attacker_intense=True)) + 1e-9
        )


@pytest.mark.parametrize("design", designs_with_combat())
def test_every_design_with_combat_gives_sound_odds_for_every_battle(design):
    for battle in histwar.campaign().battles["name"]:
        table = histwar.battle_odds(design, battle)
        assert table.probability.sum() == pytest.approx(1)
        assert table[["attacker_loss", "defender_loss"]].stack().between(0, 1).all()


def test_germany_at_wars_working_ends_in_the_losses_that_its_odds_give():
    for name, battle in battles().items():
        last = combat_rules("germany-at-war").explain(battle.engagement)[-1].text
        (outcome,) = histwar.battle_odds("germany-at-war", name).itertuples()
        shares = [int(lost) / int(had) for lost, had in re.findall(r"(\d+) of (\d+)", last)]
        told = [0, 0] if "a tie, with no losses" in last else shares
        assert told == pytest.approx([outcome.attacker_loss, outcome.defender_loss]), name
        assert ("lose the area" in last) == outcome.defender_retreats


@pytest.mark.parametrize("design", playable_designs())
def test_more_men_hurt_the_defenders_more_and_mountains_less(design):
    def harm(**changes):
        fight = Engagement(date(1914, 9, 1), "german", 100_000, 100_000)
        table = odds(combat_rules(design), replace(fight, **changes))
        return ((table.defender_loss + table.defender_retreats) * table.probability).sum()

    assert harm(attacker_men=200_000) > harm()
    assert harm(attacker_men=300_000) > harm(attacker_men=300_000, ground="mountain")
