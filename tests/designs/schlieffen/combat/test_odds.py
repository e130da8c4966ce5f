from fractions import Fraction

import pytest

from histwar import Action
from tests.designs.schlieffen.small_positions import CITY, FORT, FORTRESS, HQ, combat, de, fr, gb

STAFF = de("H", "1504", HQ, combat="3")


def column(*counters, **more):
    """The odds after every fixed shift, in an attack on 1505."""
    p = combat(*counters, **more).attack("1505")
    steps = [s.text for s in p.game.odds(Action("roll")).steps if s.rule in ("11.8", "11.17")]
    return steps[-1].split()[-1].rstrip(".")


def three_to_one(*others, **more):
    return column(de("A", "1504", combat="12;6"), fr("F", "1505"), *others, **more)


def factors(attack, defence, defender=fr):
    return de("A", "1504", combat=f"{attack};1"), defender("F", "1505", combat=f"{defence};1")


def test_11_8_example_27_against_7_is_three_to_one():
    assert column(*factors(27, 7)) == "3:1"


@pytest.mark.parametrize(
    ("attack", "defence", "odds"), [(7, 4, "1:1"), (3, 4, "1:2"), (2, 4, "1:2"), (2, 5, "1:3")]
)
def test_11_8_odds_round_in_the_defenders_favour(attack, defence, odds):
    assert column(*factors(attack, defence)) == odds


def test_11_8_counters_out_of_supply_count_half():
    assert column(de("A", "1504", combat="12;6"), fr("F", "1505", supply="out")) == "6:1"


@pytest.mark.parametrize(("attack", "defence", "result"), [(32, 4, (0, 3)), (2, 5, (2, 0))])
def test_11_9_beyond_the_table_no_die_is_rolled(attack, defence, result):
    p = combat(*factors(attack, defence)).attack("1505")
    (only,) = p.game.odds(Action("roll")).outcomes
    assert (only.probability, only.attacker_loss, only.defender_loss) == (1, *result)
    assert "no die is rolled" in p.do("roll", rolls=[]).said("11.9")


def test_11_9_the_limit_applies_to_the_final_odds():
    assert column(*factors(32, 4), ground={"1505": CITY}) == "7:1"


@pytest.mark.parametrize("terrain", ["clear", "forest"])
def test_11_10_clear_and_forest_give_no_shift(terrain):
    assert three_to_one(ground={"1505": {"terrain": terrain}}) == "3:1"


def test_11_11_rough_ground_is_one_column_left():
    assert three_to_one(ground={"1505": {"terrain": "rough"}}) == "2:1"


def test_11_12_a_river_adds_to_the_terrain_unless_one_attacker_has_a_dry_approach():
    river = [("1504", "1505")]
    assert three_to_one(rivers=river) == "2:1"
    assert three_to_one(rivers=river, ground={"1505": {"terrain": "rough"}}) == "1:1"
    assert three_to_one(de("B", "1404", combat="1;1"), de("H", "1403", HQ), rivers=river) == "3:1"


def test_11_13_a_city_is_one_column_left():
    assert three_to_one(ground={"1505": CITY}) == "2:1"


def test_11_14_city_river_and_fortress_add_up():
    assert three_to_one(ground={"1505": FORTRESS}, rivers=[("1504", "1505")]) == "1:2"


def test_11_14_a_fort_adds_its_factor_and_no_shift():
    assert three_to_one(fr("X", "1505", FORT, combat="2;1")) == "2:1"


def attack_from(*cells, **more):
    corps = [de(cell + "c", cell, combat="1;1") for cell in cells]
    all_headquarters = [
        de(cell + "h", far, HQ) for cell, far in zip(cells, map(BEHIND.get, cells), strict=True)
    ]
    defender = fr("F", "1505", combat=f"{len(cells)};1")
    return combat(*corps, *all_headquarters, defender, **more).attack("1505")


BEHIND = {"1504": "1503", "1404": "1304", "1405": "1306", "1506": "1507", "1605": "1706"}


@pytest.mark.parametrize(
    ("cells", "concentric"),
    [
        (("1504", "1506"), True),
        (("1504", "1405", "1605"), True),
        (("1504", "1404", "1405", "1506"), True),
        (("1504", "1405"), False),
        (("1504", "1404", "1405"), False),
    ],
)
def test_11_15_which_attacks_are_concentric(cells, concentric):
    p = attack_from(*cells).do("roll", rolls=[1, 1] if concentric else [1])
    assert bool(p.said("11.15")) == concentric


@pytest.mark.parametrize(("die", "odds"), [(1, "1:1"), (2, "2:1"), (5, "3:1"), (6, "4:1")])
def test_11_15_the_shift_is_half_a_die_rounded_down(die, odds):
    assert f"At {odds} " in attack_from("1504", "1506").do("roll", rolls=[die, 1]).said("11.17")


@pytest.mark.parametrize("ground", [CITY, {"heavy_fortress": True}])
def test_11_15_a_city_or_fortress_cannot_be_attacked_concentrically(ground):
    p = attack_from("1504", "1506", ground={"1505": ground})
    assert p.do("roll", rolls=[1]).said("11.15") == ""


@pytest.mark.parametrize(
    ("attackers", "defenders", "odds"),
    [
        ("elan elan", "normal normal", "4:1"),
        ("elan normal", "elan normal", "3:1"),
        ("elan fatigued", "normal normal", "2:1"),
        ("normal normal", "elan elan", "2:1"),
        ("normal normal", "elan fatigued", "4:1"),
        ("elan elan", "fatigued fatigued", "5:1"),
    ],
)
def test_11_16_elan_needs_all_and_fatigue_only_one(attackers, defenders, odds):
    force = [de(f"A{n}", "1504", combat="11;6", morale=m) for n, m in enumerate(attackers.split())]
    force += [fr(f"F{n}", "1505", morale=m) for n, m in enumerate(defenders.split())]
    assert column(*force, STAFF) == odds


def test_11_17_example_a_3_at_three_to_one_is_one_step_against_two():
    p = combat(*factors(12, 4)).attack("1505").do("roll", rolls=[3])
    assert "3:1 the die shows 3 (printed entry)" in p.said("11.17")
    assert "attackers lose 1 step and the defenders 2" in p.said("11.17")


def test_11_17_the_forecast_is_the_tables_column():
    outcomes = combat(*factors(12, 4)).attack("1505").game.odds(Action("roll")).outcomes
    assert {(o.attacker_loss, o.defender_loss): o.probability for o in outcomes} == {
        (1, lost): Fraction(1, 3) for lost in (1, 2, 3)
    }


@pytest.mark.parametrize(("defender", "steps"), [(fr, 2), (gb, 1)])
def test_11_19_example_against_the_british_a_loss_of_none_becomes_one(defender, steps):
    p = combat(*factors(40, 4, defender)).attack("1505").do("roll").do("lose-step", "F")
    assert p.steps("A") == [steps]


@pytest.mark.parametrize(
    ("side", "turn", "odds"),
    [("entente", 8, "1:1"), ("entente", 9, "2:1"), ("entente", 10, "2:1"), ("german", 9, "1:1")],
)
def test_11_24_the_final_effort_helps_the_entente_on_turns_9_and_10(side, turn, odds):
    attacker, defender = (fr, de) if side == "entente" else (de, fr)
    assert column(attacker("A", "1504"), defender("F", "1505"), side=side, turn=turn) == odds
