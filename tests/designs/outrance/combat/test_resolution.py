from dataclasses import replace

import pytest

from histwar.designs.outrance.combat import resolution
from histwar.designs.outrance.combat.resolution import Attack
from histwar.engine.dice import ScriptedDice

EVEN = Attack(forces=(15,), defence=15)
HIGH_INTENSITY = {"attacker_intense": True, "defender_intense": True}


def resolve(attack, *rolls):
    return resolution.resolve(attack, ScriptedDice(rolls))


def test_9_3_1_example_mountains_add_four():
    assert resolution.defence_strength(Attack((9,), 2, terrain="mountain")) == 6


def test_9_3_2_a_river_weakens_each_force():
    assert resolution.attack_strength(Attack((13, 13), 15, river="major")) == 22


@pytest.mark.parametrize(
    ("change", "column"),
    [
        ({"prepared": True}, "3:2"),
        ({"flanked": True}, "2:1"),
        ({"uphill": True}, "3:4"),
        ({"improved_position": 1}, "3:4"),
        ({"improved_position": 2}, "1:2"),
        ({"river": "great", "forces": (17,)}, "3:4"),
        ({"river": "grand", "forces": (18,)}, "1:2"),
        ({"prepared": True, "uphill": True}, "1:1"),
    ],
)
def test_9_6_1_column_shifts(change, column):
    assert resolution.final_column(replace(EVEN, **change)) == column


def test_9_5_4_a_fortress_cannot_be_flanked():
    assert list(resolution.shifts(replace(EVEN, flanked=True, fortress=True))) == []


def test_9_7_proficiency_counts_for_two_at_most_and_a_fortress_rates_five():
    assert resolution.proficiency_drm(replace(EVEN, defender_proficiency=4)) == -1
    assert resolution.proficiency_drm(replace(EVEN, defender_proficiency=1)) == -2
    assert resolution.proficiency_drm(replace(EVEN, defender_proficiency=1, fortress=True)) == 0


@pytest.mark.parametrize(
    ("attacker", "defender", "hexes", "attacker_pays", "defender_pays"),
    [
        (False, False, [0, 0, 1, 2], [0, 0, 0, 0], [0, 0, 0, 0]),
        (True, False, [0, 1, 1, 2], [1, 1, 0, 0], [0, 0, 0, 0]),
        (False, True, [0, 0, 0, 2], [0, 0, 0, 0], [0, 1, 1, 0]),
        (True, True, [0, 0, 1, 2], [1, 1, 0, 0], [0, 1, 1, 1]),
    ],
)
def test_9_8_2_intensity(attacker, defender, hexes, attacker_pays, defender_pays):
    attack = replace(EVEN, attacker_intense=attacker, defender_intense=defender)
    results = ["none", "white 1", "black 1", "black 2"]
    assert [resolution.retreat_hexes(attack, result) for result in results] == hexes
    assert [resolution.intensity_reductions(attack, result) for result in results] == list(
        zip(attacker_pays, defender_pays, strict=True)
    )


def test_9_9_2_a_two_hex_retreat_costs_a_strength_reduction():
    result = resolve(Attack((80,), 10), 1, 1)
    assert (result.retreat_hexes, result.defender_reductions) == (2, 1)


def test_9_10_1_example_a_white_retreat_at_high_intensity_costs_both_sides():
    result = resolve(Attack((7,), 4, **HIGH_INTENSITY), 3, 3)
    assert (result.entry.attacker_drm, result.entry.defender_drm) == (0, 3)
    assert (result.retreat_hexes, result.attacker_reductions, result.defender_reductions) == (
        0,
        1,
        1,
    )


def test_11_2_comprehensive_example_up_to_the_table_result():
    attack = Attack((13, 12, 12), 15, uphill=True, defender_proficiency=4, **HIGH_INTENSITY)
    result = resolve(attack, 6, 3)
    assert resolution.final_column(attack) == "3:2"
    assert (result.entry.attacker_drm, result.entry.defender_drm) == (3, 3)
    assert (result.retreat_hexes, result.attacker_reductions, result.defender_reductions) == (
        0,
        1,
        1,
    )


def test_19_1_7_example_both_attacks_on_the_bodungen_brigade():
    first = resolve(Attack((12,), 3, prepared=True, defender_proficiency=3), 2, 4)
    assert (first.entry.attacker_drm, first.entry.defender_drm, first.retreat_hexes) == (-1, 4, 1)
    attack = Attack((10,), 3, improved_position=1, attacker_proficiency=4, defender_proficiency=3)
    second = resolve(attack, 4, 4)
    assert (second.entry.attacker_drm, second.entry.defender_drm) == (2, 2)
    assert (second.attacker_reductions, second.defender_reductions) == (1, 1)


def test_21_1_both_dice_are_rolled_again_once():
    result = resolve(replace(EVEN, reroll_on=1), 2, 1, 5, 1)
    assert (result.rerolled, result.white, result.black) == (True, 5, 1)
    assert not resolve(replace(EVEN, reroll_on=1), 2, 6).rerolled
