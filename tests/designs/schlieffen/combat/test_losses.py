import pytest

from tests.designs.schlieffen.small_positions import (
    DEPOT,
    FORT,
    FORTRESS,
    HQ,
    combat,
    country,
    de,
    fr,
    row,
    track,
)

# French supply comes from 1514, due west of the battle.
WEST = {"railways": track(*row(15, 13, 14))}


def overwhelmed(*defenders, sit_out=None, **more):
    """The defenders of 1505 owe three steps, and the attacker none."""
    p = combat(de("A", "1504", combat="200;100"), *defenders, **{**WEST, **more}).attack("1505")
    return (p.do("sit-out", sit_out) if sit_out else p).do("roll")


def three_corps():
    return overwhelmed(*(fr(name, "1505") for name in "FGH"), sit_out="H")


def test_11_18_example_two_three_is_a_total_for_each_side_and_the_defender_pays_first():
    force = [de(name, "1504", combat="8;4") for name in "AB"] + [fr(name, "1505") for name in "FG"]
    p = combat(*force).attack("1505").do("roll", rolls=[6])
    assert p.game.to_move == "entente"
    p.do("lose-step", "F").do("lose-step", "G").do("lose-step", "F")
    assert (p.game.to_move, p.steps(*"ABFG")) == ("german", [2, 2, 0, 1])
    assert p.do("lose-step", "A").steps("A", "B") == [1, 1]


def test_11_18_losses_beyond_a_sides_steps_are_ignored():
    p = overwhelmed(fr("F", "1505", steps=1), fr("G", "1506"))
    assert p.steps("F", "G") == [0, 2]
    assert p.offered("advance") == {"A"}


def test_11_20_example_one_step_and_two_hexes():
    p = three_corps().do("lose-step", "F").do("retreat", "1506").do("retreat", "1507")
    assert p.steps(*"FGH") == [1, 2, 2]
    assert {p.where(name) for name in "FGH"} == {"1507"}
    assert p.morale(*"FGH") == ["fatigued"] * 3
    assert p.game.to_move == "german"


def test_11_20_example_two_steps_and_one_hex():
    p = three_corps().do("lose-step", "F").do("lose-step", "H").do("retreat", "1506")
    assert p.steps(*"FGH") == [1, 2, 1]
    assert {p.where(name) for name in "FGH"} == {"1506"}


def test_11_20_example_three_steps_and_no_retreat():
    p = three_corps().do("lose-step", "F").do("lose-step", "G").do("lose-step", "H")
    assert p.steps(*"FGH") == [1, 1, 1]
    assert {p.where(name) for name in "FGH"} == {"1505"}


def test_11_20_the_first_step_is_lost_by_a_defender_that_fought():
    p = three_corps()
    assert (p.refusal("lose-step", "H"), p.refusal("retreat", "1506")) == ("11.20", "11.20")


def test_11_20_no_corps_loses_two_steps_until_each_has_lost_one():
    p = three_corps().do("lose-step", "F").do("lose-step", "G")
    assert p.offered("lose-step") == {"H"}
    assert p.refusal("lose-step", "F") == "11.20"


def test_11_20_a_fort_loses_nothing_while_a_corps_is_left():
    assert overwhelmed(fr("F", "1505"), fr("X", "1505", FORT)).steps("F", "X") == [0, 3]


def test_11_20_a_corps_destroyed_out_of_supply_cannot_return():
    assert overwhelmed(fr("F", "1505", steps=1, supply="out")).where("F") == "removed"


def test_11_20_a_force_that_fought_fatigued_pays_a_step_for_its_retreat():
    p = overwhelmed(*(fr(name, "1505", morale="fatigued") for name in "FG"))
    p.do("lose-step", "F").do("retreat", "1506").do("retreat", "1507")
    assert p.steps("F", "G") == [1, 1]
    assert p.game.to_move == "german"


def test_11_20_attackers_pay_in_steps_and_a_corps_that_stood_by_takes_the_second():
    p = combat(de("A", "1504"), de("B", "1504"), fr("F", "1505")).do("target", "1505")
    p.do("leave-out", "B").do("attack").do("roll", rolls=[1])
    assert p.steps("A", "B") == [1, 1]
    assert p.morale("A", "B") == ["fatigued", "normal"]


@pytest.mark.parametrize(("before", "after"), [("fatigued", "normal"), ("normal", "elan")])
def test_11_20_clearing_the_hex_raises_the_attackers_morale(before, after):
    p = combat(de("A", "1504", combat="99;9", morale=before), fr("F", "1505", steps=1))
    assert p.attack("1505").do("roll").morale("A") == [after]


def test_11_20_failing_when_already_fatigued_costs_another_step():
    p = combat(de("A", "1504", combat="8;4", morale="fatigued"), fr("F", "1505"))
    assert p.attack("1505").do("roll", rolls=[3]).where("A") == "eliminated"


def test_11_21_a_retreat_heads_for_the_nearest_supply_and_the_owner_breaks_ties():
    p = overwhelmed(fr("F", "1505"))
    assert p.offered("retreat") == {"1506"}
    assert p.refusal("retreat", "1405") == "11.21"
    blocked = overwhelmed(fr("F", "1505"), *(fr(name, "1506") for name in "GHI"))
    assert blocked.offered("retreat") == {"1405", "1605"}


def test_11_21_nobody_retreats_from_a_fortress():
    assert overwhelmed(fr("F", "1505"), ground={"1505": FORTRESS}).where("F") == "eliminated"


def test_11_21_a_depot_retreats_only_along_its_railway():
    def depot_after(railway):
        force = fr("F", "1506", combat="99;9"), de("A", "1505"), de("D", "1505", DEPOT)
        p = combat(*force, side="entente", railways=railway, ground=country("Germany", ["1501"]))
        p.attack("1505").do("roll")
        return p.do("retreat", "1504").where("D")

    assert depot_after(track(*row(15, 1, 5))) == "1504"
    assert depot_after(track("1501", "1502") + track("1505", "1405")) == "eliminated"


def test_11_22_any_attackers_may_advance_as_far_as_there_is_room():
    force = [de(name, "1504", combat="20;9") for name in "ABC"]
    force += [de("D", "1404"), de("H", "1504", HQ), de("E", "1503"), fr("F", "1505", steps=1)]
    p = combat(*force).attack("1505").do("roll")
    assert p.offered("advance") == set("ABCDH")
    assert p.refusal("advance", "E") == "11.22"
    p.do("advance", "A").do("advance", "B").do("advance", "D")
    assert p.refusal("advance", "C") == "6.2"
    assert (p.do("stay").where("H"), p.holder("1505")) == ("1504", "german")


def test_11_22_defenders_never_advance():
    p = combat(de("A", "1504", combat="1;1"), fr("F", "1505")).attack("1505").do("roll")
    assert (p.where("A"), p.where("F"), p.phase_is_over) == ("eliminated", "1505", True)


def test_11_20_a_headquarters_is_lost_before_a_corps_loses_its_second_step():
    p = overwhelmed(fr("F", "1505"), fr("H", "1505", HQ)).do("lose-step", "F")
    assert p.offered("lose-step") == {"H"}
    assert p.refusal("lose-step", "F") == "11.20"
    assert p.do("lose-step", "H").offered("lose-step") == {"F"}


def test_11_20_an_attacking_headquarters_takes_its_share_too():
    p = combat(de("A", "1504", combat="1;1"), de("H", "1504", HQ), fr("F", "1505", combat="9;9"))
    p.attack("1505").do("roll").do("lose-step", "A")
    assert (p.steps("A"), p.where("H")) == ([1], "eliminated")


def test_11_20_a_fort_with_no_corps_loses_its_second_step_after_the_headquarters():
    p = overwhelmed(fr("X", "1505", FORT), fr("H", "1505", HQ))
    assert p.game.describe(p.game.legal_actions()[0]) == "Reduce X"
    p.do("lose-step", "X")
    assert (p.steps("X"), p.where("H")) == ([2], "eliminated")
