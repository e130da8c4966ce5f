import pytest

from histwar import Action
from tests.designs.schlieffen.small_positions import (
    CITY,
    DEPOT,
    FORT,
    FORTRESS,
    HQ,
    Position,
    be,
    combat,
    country,
    de,
    fr,
    gb,
    row,
    track,
)

# A source of German supply at 1501, and a railway from it along row 15.
HOME = {"ground": country("Germany", ["1501"]), "railways": track(*row(15, 1, 8))}


def three_in(cell, prefix="", nation=de, **changes):
    return [nation(prefix + name, cell, **changes) for name in "ABC"]


def crowded(*counters, **more):
    return "Overstacked" in Position(*counters, **more).game.view("both").prompt.warning


def test_6_0_the_two_sides_never_share_a_hex():
    p = Position(de("A", "1504"), fr("H", "1505", HQ)).do("select", "A")
    assert "1505" not in p.offered("move")


def test_6_1_a_hex_may_be_overstacked_during_a_phase():
    p = Position(*three_in("1505"), de("D", "1504"), **HOME).move("D", "1505").move("A", "1506")
    assert p.do("end-phase").phase_is_over
    assert p.said("6.5") == ""


def test_6_2_a_hex_holds_three_corps_or_forts_and_one_headquarters():
    assert not crowded(*three_in("1505"), de("H", "1505", HQ))
    assert crowded(*three_in("1505"), de("D", "1505"))
    assert crowded(*three_in("1505"), de("F", "1505", FORT))
    assert crowded(de("H", "1505", HQ), de("I", "1505", HQ))


def test_6_2_example_two_of_three_corps_defend_with_their_headquarters():
    germans = de("HQ", "1505", HQ), de("II", "1505"), de("III", "1505"), de("IV", "1505", steps=1)
    p = combat(*germans, fr("F", "1506"), side="entente").attack("1505")
    assert (p.game.to_move, p.offered("sit-out")) == ("german", {"II", "III", "IV"})
    p.do("sit-out", "II")
    assert "4 against 8" in p.game.odds(Action("roll")).steps[0].text


@pytest.mark.parametrize(
    ("stack", "town", "illegal"),
    [
        ([fr("F", "1505"), gb("G", "1505")], "", True),
        ([fr("F", "1505"), be("X", "1505", FORT)], "Liège", True),
        ([gb("G", "1505"), fr("X", "1505", FORT)], "Verdun", True),
        ([gb("G", "1505"), fr("X", "1505", FORT)], "Maubeuge", False),
        ([gb("G", "1505"), be("X", "1505", FORT)], "Liège", False),
        ([gb("G", "1505"), fr("F", "1505"), fr("X", "1505", FORT)], "Maubeuge", True),
    ],
)
def test_6_3_allies_do_not_stack_but_for_the_british_in_two_forts(stack, town, illegal):
    ground = {"1505": {**FORTRESS, "towns": [town]}}
    assert crowded(*stack, side="entente", ground=ground) == illegal


def test_6_4_markers_and_depots_take_no_room():
    marked = three_in("1505", morale="elan", supply="out")
    assert not crowded(*marked, de("D", "1505", DEPOT), de("E", "1505", DEPOT))


def test_6_5_everyone_loses_morale_and_the_excess_moves_towards_supply():
    p = Position(*three_in("1505"), de("D", "1506"), **HOME).move("D", "1505").do("end-phase")
    assert p.morale("A", "D") == ["normal", "fatigued"]
    assert p.offered("select") == set("ABCD")
    assert p.do("select", "B").offered("fall-back") == {"1504"}
    assert p.refusal("fall-back", "1506") == "6.5"
    assert p.do("fall-back", "1504").phase_is_over


def test_6_5_falling_back_can_overstack_the_next_hex():
    p = Position(*three_in("1505"), de("D", "1505"), *three_in("1504", "x"), **HOME)
    p.do("end-phase").do("select", "D").do("fall-back", "1504")
    assert p.offered("select") == {"xA", "xB", "xC", "D"}
    assert p.morale("xA", "D") == ["normal", "fatigued"]


def test_6_5_an_enemy_zone_is_closed_without_a_friend_and_the_excess_can_be_eliminated():
    stack = [*three_in("1505"), de("D", "1505"), fr("F", "1403"), fr("G", "1603")]
    alone = Position(*stack, **HOME).do("end-phase").do("select", "D")
    assert alone.game.legal_actions() == [Action("disband")]
    assert alone.do("disband").where("D") == "eliminated"
    helped = Position(*stack, de("E", "1504"), **HOME).do("end-phase").do("select", "D")
    assert helped.offered("fall-back") == {"1504"}


def test_6_6_the_enemy_sees_only_the_top_of_a_stack():
    stack = fr("F", "1505"), fr("G", "1505"), fr("H", "1505", HQ)
    foggy, clear = (Position(de("A", "1501"), *stack, fog=fog).game for fog in (True, False))
    assert {p.id for p in foggy.view("german").pieces} == {"A", "G"}
    assert foggy.view("german").hidden == {"1505": (("entente", "France"),) * 2}
    assert {p.id for p in foggy.view("entente").pieces} == set("AFGH")
    assert {p.id for p in clear.view("german").pieces} == set("AFGH")


def test_6_6_odds_leave_hidden_counters_out_until_the_attack_cannot_be_taken_back():
    p = combat(de("A", "1504"), fr("F", "1505"), fr("G", "1505"), fog=True).do("target", "1505")
    before = p.game.odds(Action("attack"))
    assert "4 against 4" in before.steps[0].text
    assert "hides 1 more counter" in before.caveat
    assert "4 against 8" in p.do("attack").game.odds(Action("roll")).steps[0].text
    assert not p.game.can_undo


def test_6_7_command_reaches_as_far_as_the_headquarters_factor_over_any_ground():
    force = de("H", "1505", HQ, army="another"), de("A", "1507"), de("B", "1508")
    p = Position(*force, ground={"1506": {"terrain": "rough"}}, rivers=[("1505", "1506")])
    assert (p.in_command("A"), p.in_command("B")) == (True, False)


def test_6_7_a_headquarters_commands_only_its_own_nation():
    p = Position(fr("H", "1505", HQ), fr("F", "1506"), gb("G", "1504"))
    assert (p.in_command("F"), p.in_command("G")) == (True, False)


def test_6_7_a_german_city_with_a_railway_home_gives_command():
    more = {**HOME, "ground": {**HOME["ground"], "1505": {**CITY, "country": "Germany"}}}
    assert Position(de("A", "1505"), **more).in_command("A")
    assert not Position(de("A", "1505"), fr("F", "1502"), **more).in_command("A")


def test_6_5_the_penalty_comes_on_top_of_a_tiring_march():
    p = Position(*three_in("1505"), de("D", "1508", morale="elan"), **HOME).move("D", "1505")
    assert p.morale("D") == ["normal"]
    assert p.do("end-phase").morale("D") == ["fatigued"]
