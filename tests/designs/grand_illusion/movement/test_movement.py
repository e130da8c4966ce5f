import pytest

from histwar.designs.grand_illusion.components.hexes import numbered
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

TO_MAUBEUGE = [71, 62, 53, 54, 44]


def test_8_2_example_once_battles_begin_the_third_unit_cannot_move():
    p = Position(*several(de, "ABC", "85"), fr("F", "75"), fr("G", "76")).do("select", "85")
    p.do("only", "A").do("move", "75").do("leave-out", "C").do("move", "76").do("end-phase")
    assert p.offered("target") == {"75", "76"}
    assert p.refusal("move", "84")
    assert p.where("C") == "85"


def test_8_2_the_same_units_can_be_activated_again():
    assert Position(de("A", "85")).march("85", "84").march("84", "83").where("A") == "83"


def test_8_3_1_supply_goes_into_an_enemy_hex_but_not_through_it():
    assert Position(de("A", "75"), fr("F", "75"), de("B", "66")).supplied("german") == {"A"}


def test_8_3_2_a_contested_hex_stays_with_whoever_has_troops_or_a_free_fort_in_it():
    for holder in (fr("F", "75"), fr("F", "75", FORT)):
        assert Position(de("A", "85"), holder).march("85", "75").holder("75") == "entente"


def test_8_3_3_control_changes_as_supplied_troops_pass_and_a_headquarters_does_not_stop_them():
    p = Position(de("A", "85", CAVALRY), fr("H", "75", HQ), fr("F", "57")).march("85", "75", "66")
    assert (p.holder("75"), p.holder("66")) == ("german", "german")


def test_8_3_4_ground_taken_by_cavalry_alone_does_not_cut_the_enemys_railway():
    cut = [71, 62, 63, 54, 55, 56, 65]
    for kind, supplied in ((CAVALRY, {"F"}), (None, set())):
        p = Position(de("A", "85", kind), fr("F", "74"), german=[66, *cut], entente=[]).march(
            "85", "75"
        )
        assert ("F" in p.supplied("entente")) == bool(supplied)
    p = Position(de("A", "85", CAVALRY), de("B", "84")).march("85", "75").march("84", "75")
    assert p.track("Held by cavalry alone") == "none"


def test_8_4_a_group_drops_units_off_and_the_slow_stop_by_themselves():
    force = (
        de("A", "91"),
        de("B", "91"),
        de("C", "91", CAVALRY),
        de("D", "91", steps=1),
        de("G", "91", GUNS),
    )
    p = (
        Position(*force)
        .do("select", "91")
        .do("move", "92")
        .do("drop", "B")
        .do("move", "93")
        .do("move", "84")
    )
    assert [p.where(name) for name in "ABCDG"] == ["93", "92", "84", "92", "92"]


@pytest.mark.parametrize(("steps", "cells", "flipped"), [(2, 2, False), (2, 3, True), (1, 1, True)])
def test_8_4_1_a_headquarters_lends_its_speed_and_is_slowed_for_it(steps, cells, flipped):
    path = ["92", "93", "84"][:cells]
    p = Position(de("A", "91", steps=steps), de("H", "91", HQ), de("G", "91", GUNS)).march(
        "91", *path
    )
    assert (p.where("A"), p.where("G"), p.steps("H")) == (path[-1], "92", [2 - flipped])


def test_8_4_1_it_helps_only_its_own_nation_and_two_in_a_hex_jam():
    p = Position(gb("G", "27"), fr("H", "27", HQ), side="entente").march("27", "36", "46", "56")
    assert (p.where("G"), p.where("H")) == ("46", "56")
    assert Position(de("H", "91", HQ), de("I", "92", HQ)).march("91", "92").steps("H", "I") == [
        1,
        1,
    ]


def test_8_4_2_a_slow_hexside_costs_two_but_a_single_hex_move_can_always_cross_it():
    assert not Position(de("A", "91")).do("select", "91").do("move", "82").offered("move")
    assert "83" not in Position(de("A", "84")).do("select", "84").do("move", "93").offered("move")
    assert "82" in Position(de("A", "91", steps=1)).reach("91")
    assert (
        Position(be("B", "52"), side="entente").do("select", "52").refusal("move", "42") == "8.4.2"
    )


def test_8_4_3_the_supplied_stay_in_supply_and_the_unsupplied_head_for_it():
    p = Position(de("A", "73", CAVALRY), fr("X", "64", FORT)).do("select", "73").do("move", "65")
    assert p.do("move", "55").refusal("move", "45") == "8.4.3"
    assert Position(de("A", "57")).reach("57") == {"56", "66", "67"}


def test_8_4_3_the_vosges_and_the_upper_rhine_are_dead_ends_for_the_french():
    assert "106" not in Position(fr("F", "107"), side="entente").reach("107")
    assert "106" in Position(fr("F", "107"), side="entente", entente=[103]).reach("107")
    assert not {"105", "106"} & Position(fr("F", "102"), side="entente").reach("102")


def test_8_4_3_the_way_round_brussels_to_antwerp_lies_through_namur():
    army = de("A", "63"), be("B", "62"), be("X", "64", FORT)
    assert "53" not in Position(*army, german=[71]).reach("63")
    assert "52" in Position(de("A", "53"), army[1], german=[64, 63]).reach("53")


@pytest.mark.parametrize(
    ("more", "supplied"),
    [({"turn": 2}, False), ({"turn": 3}, True), ({"turn": 5, "emergency_over": True}, False)],
)
def test_8_4_3_emergency_supply_runs_from_44_while_maubeuge_holds(more, supplied):
    force = de("A", "36"), de("S", "54"), fr("X", "54", FORT)
    assert (
        "A" in Position(*force, german=[*TO_MAUBEUGE, 35], besieged=[54], **more).supplied("german")
    ) == supplied


def test_8_4_3_on_emergency_supply_headquarters_stay_slow_and_rally_one_unit():
    force = (
        *several(de, "AB", "35", steps=1),
        de("H", "35", HQ),
        de("C", "45", steps=1),
        de("S", "54"),
        fr("X", "54", FORT),
    )
    p = Position(
        *force, phase="administration", turn=3, german=TO_MAUBEUGE, besieged=[54], rolls=[6]
    )
    assert p.do("rally", "B").steps(*"ABCH") == [1, 2, 1, 1]


def test_8_4_3_the_german_railway_ends_at_mezieres_until_turn_5_is_over():
    more = {"german": [75, 66, 56, 57], "rail_repaired": False}
    assert Position(de("A", "46"), de("B", "37"), **more).supplied("german") == {"A"}
    for number, repaired in ((4, False), (5, True)):
        assert (
            Position(de("A", "46"), phase="administration", turn=number, **more).state.rail_repaired
            == repaired
        )


def test_8_4_4_the_entry_and_exit_chart():
    enemy = fr("F", "75"), fr("G", "76"), fr("H", "74"), de("B", "74"), fr("I", "84"), de("C", "84")
    assert Position(de("A", "75"), *enemy).reach("75") == {"84", "85"}
    assert Position(de("A", "84"), *enemy[:-1]).reach("84") >= {"74", "75", "83"}
    assert (
        not Position(de("A", "85", CAVALRY), *enemy)
        .do("select", "85")
        .do("move", "84")
        .offered("move")
    )


def test_8_4_5_an_attack_blocks_its_hexside_until_the_attackers_are_gone():
    p = (
        Position(de("A", "85"), fr("F", "75"))
        .march("85", "75")
        .fight(6, 6)
        .do("stand")
        .do("end-phase")
    )
    assert p.do("select", "75").refusal("move", "85") == "8.4.5"
    p.do("end-phase").do("end-phase").march("75", "84")
    assert p.track("Blocked hexsides") == "none"


def test_8_4_6_a_hex_holds_six_infantry_corps_and_eight_in_all_and_the_vosges_three_and_a_half():
    full = several(de, "BCDEFG", "84")
    assert "84" not in Position(de("A", "85", DIVISION, steps=1), *full).reach("85")
    assert "84" in Position(*several(de, "WXYZ", "85", CAVALRY, steps=1), *full).reach("85")
    assert "84" not in Position(*several(de, "VWXYZ", "85", CAVALRY, steps=1), *full).reach("85")
    hills = several(de, "BCD", "102")
    assert [
        "102" in Position(de("A", "105", kind, steps=1), *hills).reach("105")
        for kind in (DIVISION, None)
    ] == [True, False]


def test_8_4_6_a_group_may_pass_through_a_full_hex_but_not_stop_in_it():
    p = Position(de("A", "85"), *several(de, "BCDEFG", "84")).do("select", "85").do("move", "84")
    assert not p.offered("halt")
    assert p.do("move", "83").where("A") == "83"


def test_8_4_7_belgians_keep_to_belgium_and_the_british_out_of_paris():
    assert (
        Position(be("B", "54"), side="entente").do("select", "54").refusal("move", "45") == "8.4.7"
    )
    assert (
        Position(gb("G", "28", steps=1), side="entente").do("select", "28").refusal("move", "19")
        == "8.4.7"
    )


def test_8_4_8_the_coast_is_closed_to_the_germans_until_turn_7_unless_the_enemy_is_there():
    def can_enter(*others, **more):
        return "43" in Position(
            de("A", "53"), *others, german=TO_MAUBEUGE, **{"turn": 6, **more}
        ).reach("53")

    assert [
        can_enter(),
        can_enter(turn=7),
        can_enter(be("B", "43")),
        can_enter(opened=numbered(43)),
    ] == [False, True, True, True]


def test_8_4_9_germans_two_hexes_from_paris_set_off_the_emergency():
    waiting = {"arrives": "danger"}
    french = (
        fr("Als", "104", HQ, special="leaves in danger"),
        fr("IXa", "49", DIVISION, special="leaves in danger;understudy"),
        fr("IX", "waiting", special="relief", **waiting),
        fr("R", "waiting", DIVISION, special="at once", setup="98", **waiting),
        fr("New", "waiting", **waiting),
    )
    p = Position(de("A", "46"), *french, german=[75, 66, 56], danger_turn=0, turn=4)
    assert p.march("46", "47").track("Paris in danger") == "not yet"
    p.march("47", "38")
    assert [p.where(name) for name in ("Als", "IXa", "IX", "R")] == [
        "removed",
        "removed",
        "49",
        "98",
    ]
    assert (p.state.due[-1], p.state.free_train) == (5, True)


def test_8_4_9_the_withdrawal_is_forced_by_the_next_turn_and_one_corps_rides_free_to_paris():
    more = {"danger_turn": 3, "withdrew": {"entente": 0, "german": 0}, "side": "entente"}
    for number, forced in ((3, 0), (4, 4)):
        assert (
            Position(fr("F", "66"), de("A", "85"), turn=number, **more)
            .do("pass")
            .do("pass")
            .state.withdrew["entente"]
            == forced
        )
    p = Position(
        fr("F", "66"), phase="strategic", side="entente", caps={"entente": 0}, free_train=True
    )
    assert p.do("select", "F").offered("rail") == {"19"}


def test_8_5_those_named_for_a_battle_in_the_activated_hex_do_not_move():
    p = (
        Position(*several(de, "AB", "75"), fr("F", "75"))
        .do("select", "75")
        .do("leave-out", "B")
        .do("attack-here")
    )
    p.do("move", "84").do("halt")
    assert (p.where("A"), p.where("B"), p.engage().state.battle.attackers) == ("75", "84", (0,))


def test_8_6_groups_that_enter_one_hex_fight_one_battle():
    p = (
        Position(*several(de, "AB", "85"), fr("F", "75"))
        .do("select", "85")
        .do("leave-out", "B")
        .do("move", "75")
    )
    assert p.do("move", "84").do("move", "75").engage().state.battle.attackers == (0, 1)


def test_9_6_3_cavalry_alone_gives_way_three_hexes_or_dies_and_there_is_no_battle():
    def met():
        return Position(de("A", "85"), fr("C", "75", CAVALRY)).march("85", "75")

    assert ("47" in met().offered("retreat"), "57" in met().offered("retreat")) == (True, False)
    fled = met().do("retreat", "47")
    assert (fled.steps("C"), "74" in fled.offered("move")) == ([1], True)
    stood = met().do("stand")
    assert (stood.where("C"), stood.holder("75"), stood.rule) == ("eliminated", "german", "8.1")
    assert (
        Position(de("A", "85", DIVISION), fr("C", "75", CAVALRY))
        .march("85", "75")
        .offered("attack")
    )


def test_9_8_2_the_disrupted_enter_an_enemy_hex_only_with_the_undisrupted():
    assert (
        Position(de("A", "85", steps=1), fr("F", "75")).do("select", "85").refusal("move", "75")
        == "8.4.4"
    )
    assert (
        Position(de("A", "85", steps=1), de("B", "85"), fr("F", "75")).march("85", "75").where("A")
        == "75"
    )
