from fractions import Fraction

import pytest

from histwar import Action
from tests.designs.grand_illusion.small_positions import (
    BRIGADE,
    CAVALRY,
    DIVISION,
    FORT,
    FORTUNE,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
    several,
)

NONE = ["", "", "", ""]


def test_9_2_1_example_each_side_fills_four_spaces_at_most():
    p = assault(*several(de, "ABCDEF", "85"), *several(fr, "VWXYZ", "75")).engage().line_up()
    assert p.board == [NONE, list("VWXY"), list("ABCD"), NONE]


def test_9_2_1_example_the_hexs_terrain_goes_on_the_board():
    p = assault(de("A", "85"), fr("F", "76"), target="76").engage().line_up()
    assert p.game.view("both").board.notes[0].text.startswith("The ground: +1")


def test_9_2_2_defenders_go_on_in_order_and_only_like_divisions_pair():
    small = (
        fr("D", "75", DIVISION),
        fr("E", "75", BRIGADE),
        gb("G", "75", DIVISION),
        fr("C", "75", CAVALRY),
    )
    p = assault(
        de("A", "85"), fr("X", "75", FORT), fr("W", "75", steps=1), fr("F", "75"), *small
    ).engage()
    assert p.offered("select") == set("FDE")
    assert p.place("F").offered("select") == set("DGE")
    assert p.do("select", "D").offered("pair") == {"E"}
    assert p.do("pair", "E").board[1] == ["F", "DE", "G", "C"]


def test_9_2_3_example_1_cavalry_cannot_face_the_fort_which_goes_into_reserve():
    defenders = fr("X", "75", FORT), *several(fr, "FG", "75"), fr("W", "75", steps=1)
    p = (
        assault(*several(de, "ABD", "85"), de("C", "85", CAVALRY), *defenders)
        .engage()
        .do("place-all")
    )
    assert p.do("select", "A").refusal("space-10") == "9.2.3"
    p.do("space-8").place("B", 9)
    assert p.do("select", "D").offered("space-11")
    p.do("space-10")
    assert [bool(p.offered(f"space-{n}")) for n in range(4)] == [True, True, True, False]
    assert p.do("space-1").board == [
        ["", "X", "", ""],
        ["F", "G", "W", ""],
        ["A", "B", "D", ""],
        NONE,
    ]


def test_9_2_3_example_2_cavalry_may_face_cavalry_ahead_of_a_corps():
    defenders = (
        *several(fr, "DE", "75", DIVISION),
        fr("B", "75", BRIGADE),
        *several(fr, "YZ", "75", CAVALRY),
    )
    p = assault(*several(de, "KLMN", "85"), *several(de, "PQR", "85", CAVALRY), *defenders).engage()
    p.place("D", 4).place("E B", 5).place("Y", 6)
    p.place("K", 8).place("L", 9).place("M", 10).place("P Q", 11)
    assert p.board == [NONE, ["D", "EB", "Y", "Z"], ["K", "L", "M", "PQ"], NONE]
    p.do("withdraw", rolls=[3]).do("withdraw")
    assert (p.steps("Y", "Z"), p.board[3]) == ([2, 1], NONE)


def test_9_2_3_example_four_hexes_around_take_one_off_a_modifier_of_three():
    around = de("B", "75"), de("C", "86"), de("D", "77")
    p = assault(
        de("A", "85", strength="5;3"), *around, fr("F", "76"), target="76", trenches={76: 2}
    )
    assert p.engage().fire(6, 6).needed == [5 - 2, 4]


def test_9_2_3_an_attacker_may_leave_his_disrupted_units_out():
    p = (
        assault(de("A", "85"), de("W", "85", steps=1), *several(fr, "FG", "75"))
        .engage()
        .do("place-all")
    )
    assert p.place("A", 8).offered("select") == {"W"}
    assert p.do("done").line_up().board[2] == ["A", "", "", ""]


def test_9_2_4_example_a_counterattack_swaps_the_sides_and_has_one_modifier():
    germans = *several(de, "AB", "85"), de("W", "85", steps=1), de("X", "85", FORT)
    french = *several(fr, "FG", "85"), fr("V", "85", steps=1)
    p = (
        Position(*germans, *french, trenches={85: 2})
        .do("select", "85")
        .do("attack-here")
        .engage(10)
        .line_up()
    )
    assert p.board == [["X", "", "", ""], ["A", "B", "", ""], ["F", "G", "", ""], NONE]
    assert p.fire(6, 6, 6, 6, 6).needed == [3, 4, 3, 4, 4]


def test_9_2_5_whoever_has_nobody_opposite_goes_into_reserve_unless_disrupted():
    assert assault(*several(de, "ABD", "85"), *several(fr, "FG", "75")).engage().line_up().board[
        3
    ] == ["D", "", "", ""]
    p = assault(de("A", "85"), *several(fr, "FG", "75"), fr("W", "75", steps=1)).engage().line_up()
    assert p.board[:2] == [["G", "", "", ""], ["F", "", "", ""]]


@pytest.mark.parametrize(("die", "steps"), [(2, 1), (3, 2)])
def test_9_2_6_cavalry_that_withdraws_from_infantry_is_hit_on_1_or_2(die, steps):
    p = assault(de("A", "85", DIVISION), fr("C", "75", CAVALRY)).engage()
    assert p.do("withdraw", rolls=[die]).steps("C") == [steps]


def test_9_6_2_a_reserve_moves_up_in_place_of_withdrawn_cavalry():
    p = assault(de("A", "85", CAVALRY), *several(fr, "CD", "75", CAVALRY)).engage().place("C", 4)
    p.place("A", 8)
    assert p.do("space-0").do("withdraw").board[:2] == [NONE, ["D", "", "", ""]]


@pytest.mark.parametrize(
    ("strength", "trench", "needs"), [(4, 0, 4), (4, 2, 2), (9, 0, 5), (1, 2, 1)]
)
def test_9_3_1_a_die_up_to_the_strength_hits_and_1_and_6_are_sure(strength, trench, needs):
    for die in (needs, needs + 1):
        p = assault(
            de("A", "85", strength=f"{strength};1"),
            fr("F", "75"),
            trenches={75: trench} if trench else {},
        )
        assert p.engage().fire(die, 6).steps("F") == [1 + (die > needs)]


def test_9_3_1_a_pair_adds_its_strengths_and_mountain_troops_gain_in_the_vosges():
    assert (
        assault(*several(de, "AB", "85", DIVISION), fr("F", "75")).engage().fire(6, 6).needed[0]
        == 4
    )
    for special, needs in (("", 2), ("mountain", 3)):
        p = assault(
            fr("F", "97", special=special), de("A", "102"), start="97", target="102", side="entente"
        )
        assert p.engage().fire(6, 6).needed[0] == needs


def test_9_3_1_the_fire_can_be_watched_a_space_at_a_time():
    p = (
        assault(*several(de, "AB", "85"), *several(fr, "FG", "75"))
        .engage()
        .line_up()
        .do("fire-next", rolls=[1, 6])
    )
    spaces = p.game.view("both").board.rows["German attack"]
    assert [space.notes for space in spaces[:2]] == [("Rolls 1, needs 4: hit",), ()]
    assert p.steps("F", "G") == [1, 2]


def test_9_3_1_the_odds_are_exact():
    odds = (
        assault(de("A", "85"), fr("F", "75", strength="3;2"))
        .engage()
        .line_up()
        .game.odds(Action("fire"))
    )
    chances = {(o.attacker_loss, o.defender_loss): o.probability * 6 for o in odds.outcomes}
    assert chances == {(0, 0): Fraction(1), (0, 1): 2, (1, 0): 1, (1, 1): 2}


def test_9_3_2_fire_is_simultaneous_and_a_fort_helps_troops_but_not_itself():
    assert assault(de("A", "85"), fr("F", "75")).engage().fire(1, 4).steps("A", "F") == [1, 1]
    assert assault(de("A", "85"), fr("F", "75"), fr("X", "75", FORT)).engage().fire(
        6, 6, 6
    ).needed == [4, 5, 4]


def test_9_3_3_a_hit_disrupts_then_eliminates_and_falls_on_both_of_a_pair():
    assert (
        assault(de("A", "85"), fr("F", "75", steps=1)).engage().fire(1, 6).where("F")
        == "eliminated"
    )
    p = assault(de("A", "85"), *several(fr, "FG", "75", DIVISION)).engage().place("F G")
    assert p.fire(1, 6).steps("F", "G") == [1, 1]


def test_9_3_4_example_the_battle_in_hex_26():
    germans = several(de, ["XIII", "XVI"], "26", strength="5;3")
    reserves = fr("VI", "27", strength="6;3"), fr("VIII", "27"), fr("XVIII", "27", strength="6;3")
    around = fr("a", "16"), fr("b", "17"), fr("c", "25")
    p = Position(
        *(*germans, fr("IIT", "26", strength="3;2"), *reserves, *around),
        **{
            "side": "entente",
            "german": [26, 36],
            "trenches": {26: 2},
            "blocked": {(34, 25): "entente"},
        },
    )
    p.march("27", "26").do("end-phase").do("select", "26").do("attack-here").engage(5)
    assert p.state.caps["german"] == 6
    p.place("XIII", 4).place("IIT", 8).place("XVIII", 9).place("VI", 12).place("VIII", 13)
    assert p.board == [
        NONE,
        ["XIII", "XVI", "", ""],
        ["IIT", "XVIII", "", ""],
        ["VI", "VIII", "", ""],
    ]
    modifiers = [note.text.split(": ")[1][:2] for note in p.game.view("both").board.notes]
    assert modifiers == ["+1", "+2", "-2"]
    p.do("fire-next", rolls=[5, 4]).do("fire-next", rolls=[3, 6])
    assert p.steps("IIT", "XVIII", "XIII", "XVI") == [1, 2, 2, 1]
    p.do("fire", rolls=[1, 6]).do("conclude")
    assert p.steps("IIT", "VI", "VIII", "XVIII", "XIII", "XVI") == [1, 2, 2, 2, 1, 1]
    assert p.said("9.4.1") == ""
    assert (p.do("stand").where("XIII"), p.holder("26")) == ("26", "german")


def plan_17(**more):
    force = *several(fr, "FGHI", "87"), *several(de, "AB", "96", strength="3;2")
    return assault(
        *force, start="87", target="96", side="entente", turn=2, mandated={"entente": 1}, **more
    )


def test_9_3_5_elan_helps_the_defenders_and_always_costs_a_hit():
    p = plan_17().engage(kind="mandated-attack").fire(*[6] * 6).do("conclude")
    assert (p.needed[:2], p.game.to_move) == ([4 - 1, 3 + 1], "german")
    assert p.do("hit", "H").steps("H") == [1]
    assert (
        not plan_17()
        .engage(kind="mandated-attack")
        .fire(6, 1, 6, 6, 6, 6)
        .do("conclude")
        .offered("hit")
    )


def test_9_3_6_after_a_battle_the_next_is_fought():
    p = Position(*several(de, "AB", "85"), fr("F", "75"), fr("G", "76")).do("select", "85")
    p.do("leave-out", "B").do("move", "75").do("move", "76").do("target", "76").fight(6, 6).do(
        "stand"
    )
    assert p.game.view("both").prompt.target == "75"


def test_9_6_1_infantry_gets_a_free_shot_at_cavalry_and_only_british_horse_fire_from_reserve():
    assert (
        assault(de("C", "85", CAVALRY), fr("F", "75")).engage().fire(1, 6, 1).where("C")
        == "eliminated"
    )
    for nation, reserve in ((fr, ""), (gb, "C")):
        assert (
            assault(de("A", "85"), nation("F", "75"), nation("C", "75", CAVALRY))
            .engage()
            .line_up()
            .board[0][0]
            == reserve
        )


@pytest.mark.parametrize(
    ("defender", "needs"),
    [
        (gb("F", "75", CAVALRY, steps=1), 2),
        (be("F", "75"), 5),
        (be("F", "75", CAVALRY, steps=1), 1),
    ],
)
def test_12_2_the_british_and_belgian_infantry_defend_one_higher(defender, needs):
    assert assault(de("A", "85", DIVISION), defender).engage().fire(6, 6).needed[1] == needs


def test_9_1_1_a_mandated_battle_takes_four_corps_against_two_corps_or_forts():
    def counts(attackers, *defenders):
        return bool(
            assault(*several(de, attackers, "85"), *defenders, mandated={"german": 1}).offered(
                "mandated-attack"
            )
        )

    assert counts("ABCD", fr("F", "75"), fr("X", "75", FORT))
    assert not counts("ABC", *several(fr, "FG", "75"))
    assert not counts("ABCD", fr("F", "75"), fr("G", "75", DIVISION))


def test_9_1_1_a_cautious_roll_leaves_it_owed_and_each_one_owed_costs_a_point():
    p = assault(*several(de, "ABCD", "85"), *several(fr, "FG", "75"), mandated={"german": 1})
    assert p.engage(3, "mandated-attack").state.mandated["german"] == 1
    assert (
        Position(de("A", "85"), phase="administration", mandated={"german": 2}).state.points[
            "german"
        ]
        == -2
    )


@pytest.mark.parametrize("fortune", [3, 4, 7, 10])
def test_9_1_1_plan_17_scores_a_point_and_ignores_four_results(fortune):
    p = plan_17().engage(fortune, "mandated-attack").line_up()
    assert (p.board[2][:2], p.state.points["entente"], p.state.mandated["entente"]) == (
        ["F", "G"],
        1,
        0,
    )


def test_9_1_2_entering_alone_must_attack_and_joining_friends_may_without_them():
    assert assault(de("A", "85"), fr("F", "75")).game.legal_actions() == [Action("attack")]
    joined = de("A", "85"), de("B", "75"), fr("F", "75")
    assert assault(*joined).do("end-phase").rule == "8.1"
    assert assault(*joined).do("target", "75").engage().state.battle.attackers == (0,)


def test_9_1_3_losing_the_initiative_cancels_the_other_battles():
    p = Position(*several(de, "AB", "85"), fr("F", "75"), fr("G", "76")).do("select", "85")
    p.do("leave-out", "B").do("move", "75").do("move", "76").do("target", "76").engage(3)
    assert (p.game.to_move, p.rule, p.needed) == ("entente", "8.1", [])


TWO_ON_TWO = *several(de, "AB", "85"), *several(fr, "FG", "75")


def test_9_1_4_staff_work_gains_a_cap_up_to_ten():
    assert assault(*TWO_ON_TWO).engage(9).state.caps == {"german": 4, "entente": 6}
    assert assault(*TWO_ON_TWO, caps={"entente": 10}).engage(9).state.caps["entente"] == 10


def test_9_1_4_a_skirmish_is_one_space_with_no_help_from_a_fort():
    assert assault(*TWO_ON_TWO, fr("X", "75", FORT)).engage(4).fire(6, 6).needed == [4, 4]


def test_9_1_4_surprise_lets_the_attackers_hits_fall_first():
    assert assault(de("A", "85"), fr("F", "75")).engage(12).fire(1, 6).needed == [4, 2]


def test_9_1_4_an_offensive_to_the_limit_throws_everyone_in_and_demands_another_battle():
    french = fr("F", "75"), fr("W", "75", steps=1), fr("P", "75", special="defence only")
    for fortune, placed in ((8, ["F", "", "", ""]), (6, ["F", "P", "W", ""])):
        p = assault(
            *french, *several(de, "ABC", "85"), start="75", target="85", side="entente", turn=4
        )
        assert (p.engage(fortune).line_up().board[2], p.state.mandated["entente"]) == (
            placed,
            fortune == 6,
        )
    assert assault(*TWO_ON_TWO, caps={"german": 1}).engage(11).state.mandated["german"] == 0


def test_9_1_4_with_the_advantage_a_defender_may_pay_to_withdraw_or_counterattack():
    gone = assault(*TWO_ON_TWO).engage(7).do("give-way").do("retreat", "66")
    assert (gone.where("F"), gone.state.caps["entente"], gone.game.to_move) == ("66", 4, "german")
    assert assault(*TWO_ON_TWO).engage(7).do("counterattack").line_up().board[2][:2] == ["F", "G"]
    assert assault(*TWO_ON_TWO, caps={"entente": 0}).engage(7).rule == "9.2.2"


def test_12_4_british_cavalry_may_make_the_first_battle_in_a_hex_a_skirmish():
    force = de("A", "85"), gb("G", "75"), gb("C", "75", CAVALRY)
    p = assault(*force, turn=2).do("attack").do("skirmish").fire(6, 6).do("conclude").do("stand")
    assert p.do("select", "75").do("attack-here").do("attack", rolls=FORTUNE[8]).rule != "12.4"
    assert assault(*force, turn=3).engage().rule != "12.4"
