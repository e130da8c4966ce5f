import pytest

from histwar import Action
from tests.designs.schlieffen.small_positions import CITY, DEPOT, FORT, HQ, combat, de, fr, gb


def totals(p, action="roll"):
    return p.game.odds(Action(action)).steps[0].text


def test_11_0_combat_is_voluntary_and_between_neighbours():
    p = combat(de("A", "1504"), fr("F", "1505"), fr("G", "1507"))
    assert p.offered("target") == {"1505"}
    assert p.refusal("target", "1507") == "11.7"
    assert p.do("end-phase").steps("A", "F") == [2, 2]


def test_11_1_a_probe_goes_from_zone_to_zone_without_a_roll_and_is_the_corps_attack():
    p = combat(de("A", "1504"), de("B", "1506"), fr("F", "1505")).do("select", "A")
    assert p.offered("probe") == {"1404", "1604"}
    assert p.refusal("probe", "1503") == "11.1"
    assert p.do("probe", "1404").where("A") == "1404"
    assert p.refusal("select", "A") == "11.5"
    assert "4 against 4" in totals(p.attack("1505"))


def test_11_1_a_fatigued_corps_cannot_probe():
    p = combat(de("A", "1504", morale="fatigued"), fr("F", "1505"))
    assert p.refusal("select", "A") == "11.1"


def test_11_1_probes_come_before_every_attack():
    p = combat(de("A", "1504"), fr("F", "1505"), de("B", "1904"), fr("G", "1905"))
    assert p.attack("1505").do("roll", rolls=[3]).refusal("select", "B") == "11.1"


def test_11_1_a_headquarters_only_follows_a_probing_corps():
    p = combat(de("A", "1504"), de("H", "1504", HQ), fr("F", "1505"))
    assert p.offered("select") == {"A"}
    assert p.do("select", "A").do("probe", "1404").do("select", "H").offered("probe") == {"1404"}


def test_11_2_a_hex_defends_as_one_and_its_fort_is_one_of_the_two():
    p = combat(de("A", "1504"), fr("F", "1505"), fr("G", "1505", steps=1), fr("X", "1505", FORT))
    assert p.attack("1505").offered("sit-out") == {"F", "G", "X"}
    assert "4 against 8" in totals(p.do("sit-out", "G"))


def test_11_3_one_stack_may_attack_two_hexes():
    p = combat(de("A", "1504"), de("B", "1504"), fr("F", "1505"), fr("G", "1503"))
    p.do("target", "1505").do("leave-out", "B").do("attack").do("roll", rolls=[3])
    assert "4 against 4" in totals(p.attack("1503"))


def test_11_3_three_corps_and_a_headquarters_attack_from_each_hex():
    stacks = [de(f"{name}{cell}", cell) for name in "ABC" for cell in ("1504", "1404")]
    p = combat(*stacks, de("H", "1504", HQ), fr("F", "1505"))
    assert "26 against 4" in totals(p.attack("1505"))


def test_11_4_hexes_combine_only_in_command():
    force = de("A", "1504"), de("B", "1504", steps=1), de("C", "1404"), fr("F", "1505")
    p = combat(*force).do("target", "1505")
    assert "6 against 4" in totals(p, "attack")
    assert p.refusal("leave-out", "C") == "11.4"
    assert "4 against 4" in totals(p.do("attack-from", "1404"), "attack")
    assert "10 against 4" in totals(combat(*force, de("H", "1403", HQ)).attack("1505"))


def test_11_4_a_weaker_combined_attack_can_still_be_chosen():
    commanded = de("A", "1504", steps=1), de("B", "1404", steps=1), de("H", "1403", HQ)
    p = combat(*commanded, de("C", "1506", combat="9;5"), fr("F", "1505")).do("target", "1505")
    assert "9 against 4" in totals(p, "attack")
    assert "4 against 4" in totals(p.do("combine"), "attack")


def test_11_5_no_counter_is_attacked_twice():
    p = combat(de("A", "1504"), de("B", "1506"), fr("F", "1505"), fr("G", "1507"))
    assert p.attack("1505").do("roll", rolls=[3]).refusal("target", "1505") == "11.5"


def test_11_6_an_attack_is_finished_before_the_next_is_declared():
    p = combat(de("A", "1504"), fr("F", "1505"), de("B", "1904"), fr("G", "1905")).attack("1505")
    assert p.refusal("target", "1905") == "11.6"
    assert p.do("roll", rolls=[3]).offered("target") == {"1905"}


@pytest.mark.parametrize("kind", [FORT, HQ, DEPOT])
def test_11_7_a_fort_a_depot_or_a_lone_headquarters_cannot_attack(kind):
    assert combat(de("A", "1504", kind), fr("F", "1505")).phase_is_over


def test_11_7_the_last_corps_cannot_leave_its_headquarters_to_attack_alone():
    p = combat(de("A", "1504"), de("H", "1504", HQ), gb("G", "1505")).do("target", "1505")
    assert p.refusal("leave-out", "A") == "11.7"


def siege(*others, attacker=None, ground=CITY, **more):
    attacker = attacker or de("A", "1504", combat="8;4")
    force = attacker, fr("X", "1505", FORT), *others
    return combat(*force, ground={"1505": ground}, **more).attack("1505")


@pytest.mark.parametrize(("die", "odds"), [(2, "1:1"), (3, "2:1"), (6, "3:1")])
def test_11_23_heavy_artillery_gives_nothing_one_column_or_two(die, odds):
    p = siege().do("bombard", rolls=[die, 6]).do("roll", rolls=[2])
    assert f"At {odds} " in p.said("11.17")


def test_11_23_one_gun_and_the_coup_de_main_add_up_and_the_coup_is_then_gone():
    p = siege().do("bombard", rolls=[5, 6])
    assert p.refusal("bombard") == "11.23"
    assert p.do("coup-de-main", rolls=[5]).refusal("coup-de-main") == "11.23"
    assert "At 5:1 " in p.do("roll", rolls=[1]).said("11.17")
    assert not p.state.coup_de_main


def test_11_23_a_gun_comes_back_next_turn_on_a_1_and_always_on_turn_1():
    assert siege().do("bombard", rolls=[3, 1]).state.artillery == (1, 1, 3)
    assert siege().do("bombard", rolls=[3, 2]).state.artillery == (1, 1)
    assert siege(turn=1).do("bombard", rolls=[3]).state.artillery == (1, 1, 2)
    assert siege(artillery=(3,)).refusal("bombard") == "11.23"


def test_11_23_markers_need_a_supplied_german_attack_on_a_city_with_a_fort():
    no_fort = combat(de("A", "1504"), fr("F", "1505"), ground={"1505": CITY}).attack("1505")
    french = combat(fr("F", "1504"), de("X", "1505", FORT), side="entente", ground={"1505": CITY})
    unsupplied = siege(attacker=de("A", "1504", supply="out"))
    for p in (no_fort, french.attack("1505"), unsupplied, siege(ground={})):
        assert p.game.legal_actions() == [Action("roll")]


def test_11_2_the_owner_may_keep_a_weak_fort_out_and_defend_with_both_corps():
    fort = fr("X", "1505", FORT, steps=1)
    p = combat(de("A", "1504"), fr("F", "1505"), fr("G", "1505"), fort).attack("1505")
    assert p.game.describe(p.game.legal_actions()[0]) == "Keep X out"
    assert "4 against 8" in totals(p.do("sit-out", "X"))
