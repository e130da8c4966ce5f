import pytest

import histwar
from tests.designs.grand_illusion.small_positions import (
    CAVALRY,
    DIVISION,
    FORT,
    GUNS,
    HQ,
    Position,
    be,
    de,
    fr,
    gb,
    several,
)

FRESH = {"withdrew": {"german": 0, "entente": 0}}
PAIR = de("A", "85"), fr("F", "66")


def turn(number, *rolls, **more):
    return Position(*PAIR, phase="turn", turn=number, rolls=rolls, **{**FRESH, **more})


def arrivals(*counters, side="entente", **more):
    return Position(*counters, phase="reinforcement", side=side, **more)


def test_4_0_the_side_without_the_initiative_reinforces_and_entrains_first():
    late = de("B", "waiting"), fr("G", "waiting")
    p, seen = Position(*PAIR, *late, phase="turn", rolls=[1, 1, 6, 1]), []
    while p.state.turn == 7:
        seen.append(p.game.view("both").phase)
        p.game.apply(p.game.legal_actions()[0])
    assert seen == [
        *("Entente reinforcement", "German reinforcement", "German action", "Entente action"),
        *("Entente strategic movement", "German strategic movement"),
    ]


def test_5_1_1_caps_are_rolled_afresh_each_turn():
    table = histwar.table("grand-illusion", "caps").set_index(["commander", "die"]).caps
    assert turn(2, 6, 1).state.caps == {"german": table["Moltke", 6], "entente": table["Joffre", 1]}
    assert table.max() <= 10


@pytest.mark.parametrize(("withdrew", "name"), [(0, "Moltke"), (6, "Moltke"), (5, "Falkenhayn")])
def test_5_1_2_falkenhayn_commands_from_the_turn_after_the_withdrawal(withdrew, name):
    assert name in turn(6, 1, 1, 6, 1, withdrew={"german": withdrew}).said("5.1.1")


def test_5_1_3_joffre_has_a_second_column_after_his_withdrawal():
    assert "Joffre II" in turn(4, 1, 1, 6, 1, withdrew={"entente": 3, "german": 0}).said("5.1.1")


def test_5_1_4_nobody_rolls_on_turn_1():
    assert turn(1).said("5.1.1") == ""


def test_5_2_an_activation_costs_a_cap_and_none_can_be_had_without():
    assert Position(*PAIR).march("85", "84").state.caps["german"] == 4
    assert Position(*PAIR, caps={"german": 0}).game.to_move == "entente"


def test_6_0_the_initiative_is_fixed_for_three_turns_and_then_rolled_with_ties_to_the_germans():
    assert turn(1).state.initiative == "entente"
    assert turn(2, 1, 1).state.initiative == "german"
    assert [turn(4, 1, 1, 3, die).state.initiative for die in (3, 4)] == ["german", "entente"]


def test_6_0_the_entente_opens_with_a_single_activation():
    p = Position(de("A", "85"), fr("F", "88"), phase="turn", turn=1).march("88", "78")
    assert p.game.to_move == "german"


def test_7_1_a_reinforcement_takes_its_own_hex_or_else_a_source_next_turn_and_may_wait():
    late = de("R", "waiting", setup="81")
    assert arrivals(late, side="german").offered("place") == {"81"}
    assert arrivals(late, side="german").do("delay").state.entry == [""]
    blocked = arrivals(late, side="german", entente=[81])
    assert (blocked.where("R"), blocked.state.entry) == ("waiting", ["source"])
    later = arrivals(late, side="german", entry=["source"])
    assert later.offered("place") == {"91", "94", "100", "105", "107"}


def test_7_1_1_a_variable_one_goes_to_a_headquarters_or_source_but_not_yet_the_coast():
    force = gb("R", "waiting"), gb("H", "45", HQ), fr("I", "46", HQ)
    assert arrivals(*force, turn=6).offered("place") == {"4", "45"}
    assert arrivals(*force, turn=7).offered("place") == {"1", "4", "14", "45"}


def test_7_1_2_a_new_headquarters_goes_anywhere_without_one_and_draws_no_troops_that_turn():
    p = arrivals(fr("H", "waiting", HQ), fr("R", "waiting"), fr("I", "46", HQ))
    assert ("47" in p.offered("place"), "46" in p.offered("place")) == (True, False)
    assert p.do("place", "47").offered("place") & {"46", "47"} == {"46"}


def test_7_1_3_the_french_can_always_come_in_at_paris():
    assert "19" in arrivals(fr("R", "waiting")).offered("place")
    assert "19" in arrivals(fr("H", "waiting", HQ), fr("I", "19", HQ)).offered("place")


def test_7_2_example_a_unit_replaced_on_turn_2_for_one_cap_returns_on_turn_4():
    p = arrivals(fr("F", "eliminated"), fr("G", "eliminated"), gb("B", "eliminated"), turn=2)
    assert p.offered("replace-now") == {"F", "G"}
    p.do("replace-later", "F").do("replace-now", "G").do("place", "19")
    assert (p.state.due[0], p.state.caps["entente"], p.steps("G")) == (4, 2, [2])


def test_7_2_german_replacements_keep_to_the_frontier_until_turn_5():
    force = de("R", "eliminated"), de("H", "66", HQ), de("I", "67", HQ)
    for number, cells in ((4, {"66"}), (5, {"66", "67"})):
        p = arrivals(*force, side="german", german=[75, 66, 67], turn=number).do("replace-now", "R")
        assert p.offered("place") & {"66", "67"} == cells


def test_7_3_nine_points_and_a_cavalry_division_go_east_or_two_victory_points_do():
    wing = (
        de("H", "72", HQ, special="right wing"),
        *several(de, "AB", "73"),
        de("D", "72", DIVISION),
    )
    force = (*wing, de("C", "81", CAVALRY), de("X", "85"))
    p = arrivals(*force, side="german", turn=3)
    assert p.offered("send-east") == set("ABCD")
    assert not p.do("send-east", "A").offered("refuse")
    p.do("send-east", "C").do("send-east", "B")
    assert ([p.where(name) for name in "ABCD"], p.state.points["german"]) == (["removed"] * 4, 0)
    assert arrivals(*force, side="german", turn=3).do("refuse").state.points["german"] == -2


def test_8_1_two_activations_hand_over_and_two_passes_end_the_phase():
    p = Position(*PAIR).march("85", "84").march("84", "85")
    assert p.game.to_move == "entente"
    assert p.do("pass").march("85", "84").do("end-phase").do("pass").game.to_move == "german"
    assert p.do("pass").phase_is_over


def test_8_1_a_side_goes_on_while_the_enemy_has_no_caps():
    assert (
        Position(*PAIR, caps={"entente": 0}).march("85", "84").march("84", "85").game.to_move
        == "german"
    )


def test_8_7_1_the_entente_withdraws_first_from_turn_3_even_as_the_enemy_begins():
    assert Position(*PAIR, side="entente", turn=2, **FRESH).refusal("general-withdrawal") == "8.7.1"
    p = Position(*PAIR, turn=3, **FRESH)
    assert p.game.to_move == "entente"
    p.do("general-withdrawal").do("end-phase")
    assert (p.game.to_move, p.offered("general-withdrawal")) == ("german", set())
    assert Position(*PAIR, turn=4, withdrew={"german": 0, "entente": 3}).offered(
        "general-withdrawal"
    )


@pytest.mark.parametrize(("number", "price"), [(3, 3), (4, 2)])
def test_8_7_2_all_but_the_belgians_move_once_free_over_friendly_ground(number, price):
    force = fr("F", "75"), be("B", "62"), de("A", "76"), fr("G", "76")
    p = Position(*force, side="entente", turn=number, mandated={"entente": 1}, **FRESH).do(
        "general-withdrawal"
    )
    assert (p.offered("select"), p.reach("75")) == ({"75", "76"}, {"66", "67", "74"})
    assert p.march("75", "66").offered("select") == {"76"}
    assert (p.state.points["entente"], p.state.caps["entente"], p.state.mandated["entente"]) == (
        -price,
        5,
        0,
    )


@pytest.mark.parametrize(("number", "price"), [(4, 4), (5, 3)])
def test_8_7_3_the_germans_may_then_dig_with_no_enemy_there(number, price):
    p = Position(*PAIR, turn=number, withdrew={"german": 0, "entente": 3})
    p.do("general-withdrawal").do("end-phase").do("entrench", "85")
    assert (p.state.trenches, p.state.caps["german"], p.state.points["german"]) == (
        {84: 1},
        4,
        -price,
    )
    assert p.game.to_move == "entente"


def test_9_7_trenches_follow_the_german_withdrawal_where_both_sides_have_infantry():
    front = de("A", "75"), fr("F", "75"), de("B", "85")
    assert not Position(*front, withdrew={"german": 0}).offered("entrench")
    assert not Position(*front, side="entente").offered("entrench")
    assert Position(*front).offered("entrench") == {"75"}
    assert Position(*front, side="entente", trench_war=True).offered("entrench") == {"75"}
    assert Position(*front).do("entrench", "75").refusal("entrench", "75") == "9.7"


def test_9_8_3_a_cap_rallies_a_quiet_hex_and_only_another_rally_can_follow():
    force = (
        *several(de, "AB", "85", steps=1),
        de("C", "84", steps=1),
        de("D", "75", steps=1),
        fr("X", "75", FORT),
    )
    p = Position(*force)
    assert p.offered("recover") == {"84", "85"}
    assert p.do("recover", "85").steps("A", "B") == [2, 2]
    assert (p.offered("recover"), p.refusal("select", "85")) == ({"84"}, "9.8.3")


def entrain(*counters, side="entente", **more):
    return Position(*counters, phase="strategic", side=side, **more)


def test_10_1_each_counter_costs_a_cap_and_siege_guns_stay():
    p = entrain(de("A", "85"), de("G", "85", GUNS), de("H", "85", HQ), side="german")
    assert p.offered("select") == {"A", "H"}
    assert p.do("select", "A").do("rail", "105").state.caps["german"] == 4


def test_10_2_a_train_goes_ten_hexes_over_friendly_railways():
    stations = entrain(fr("F", "104"), german=[47]).do("select", "F").offered("rail")
    assert "38" in stations
    assert not {"14", "47", "103"} & stations


def test_10_3_when_each_nation_may_use_the_railways():
    assert entrain(fr("F", "46"), turn=2).phase_is_over
    assert entrain(be("B", "62"), turn=3).phase_is_over
    assert "19" not in entrain(gb("G", "45"), turn=3).do("select", "G").offered("rail")
    for number, abroad in ((4, False), (5, True)):
        p = entrain(de("A", "85"), side="german", turn=number).do("select", "A")
        assert ("72" in p.offered("rail")) == abroad


def test_10_4_ships_go_only_westwards_between_friendly_ports():
    assert entrain(gb("G", "23"), turn=1, german=[7]).do("select", "G").offered("sail") == {
        "1",
        "14",
    }
