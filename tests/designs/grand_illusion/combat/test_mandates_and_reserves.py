import pytest

from histwar import Action
from histwar.designs.grand_illusion.components.hexes import numbered
from tests.designs.grand_illusion.small_positions import (
    CAVALRY,
    DIVISION,
    FORT,
    Position,
    assault,
    de,
    fr,
    several,
)

NONE = ["", "", "", ""]
OWED = {"mandated": {"german": 1}}
FOUR = several(de, "ABCD", "85")
WORN = de("A", "85"), *several(de, "BCD", "85", steps=1)
PAIR = several(fr, "FG", "75")


def test_9_1_1_disrupted_corps_count_only_if_they_are_sure_of_a_place():
    four = several(fr, "FGHI", "75")
    assert not assault(*WORN, *four[:3], **OWED).offered("mandated-attack")
    assert not assault(*WORN, de("E", "85", DIVISION), *four, **OWED).offered("mandated-attack")
    p = assault(*WORN, *four, **OWED).engage(kind="mandated-attack")
    assert p.line_up().board[2] == list("ABCD")


def test_9_1_1_corps_that_only_defend_do_not_count():
    p = assault(*FOUR[:3], de("P", "85", special="defence only"), *PAIR, **OWED)
    assert p.refusal("mandated-attack") == "9.1.1"


def test_9_1_1_none_of_the_four_corps_can_be_held_back():
    p = assault(*FOUR, *several(de, "KL", "85", DIVISION), *PAIR, **OWED)
    assert p.buttons == ["Attack, as a mandated battle", "Attack"]
    p.engage(kind="mandated-attack").do("place-all").place("A", 8).place("B", 9)
    assert (p.offered("select"), p.offered("done")) == ({"C", "D"}, set())


def test_9_1_1_a_counterattack_meets_the_mandate_and_any_arm_may_make_it():
    p = assault(*FOUR, *PAIR, fr("E", "75", DIVISION), **OWED).engage(10, "mandated-attack")
    assert (p.line_up().board[2], p.state.mandated["german"]) == (["F", "G", "E", ""], 0)


@pytest.mark.parametrize(("caps", "owed"), [(2, 0), (3, 1)])
def test_9_1_1_a_new_mandate_needs_more_caps_than_the_marker_shows_at_the_roll(caps, owed):
    p = assault(*FOUR, *PAIR, caps={"german": caps}, **OWED).engage(6, "mandated-attack")
    assert p.state.mandated["german"] == owed


def plan_17(turn=2, cell="96", start="87", **more):
    force = *several(fr, "FGHIJ", start), *several(de, "AB", cell)
    more = {"side": "entente", "mandated": {"entente": 2}, **more}
    return assault(*force, start=start, target=cell, turn=turn, **more)


def test_14_1_1_a_plan_17_hex_scores_for_its_first_mandated_battle_only():
    p = plan_17().engage(kind="mandated-attack").fire(6, 1, 6, 6, 6, 6).do("conclude").do("stand")
    p.do("select", "96").do("attack-here").engage(kind="mandated-attack")
    assert (p.state.points["entente"], p.state.mandated["entente"]) == (1, 0)
    assert plan_17(plan_17_fought=numbered(86)).engage(kind="mandated-attack").said("9.1.1") == (
        "That is a mandated battle fought. "
        "The Entente side gains 1 victory point for Plan 17, and has 1."
    )


@pytest.mark.parametrize(
    ("more", "kind", "points"),
    [
        ({"turn": 4}, "mandated-attack", 1),
        ({"turn": 5}, "mandated-attack", 0),
        ({}, "attack", 0),
        ({"cell": "101", "start": "97"}, "mandated-attack", 0),
    ],
)
def test_14_1_1_only_an_early_mandated_battle_in_a_plan_17_hex_scores(more, kind, points):
    assert plan_17(**more).engage(kind=kind).state.points["entente"] == points


def test_14_1_2_a_plan_17_battle_fought_out_of_supply_scores_nothing():
    force = *several(fr, "FGHI", "100"), *several(de, "AB", "100")
    p = Position(*force, side="entente", turn=2, mandated={"entente": 1})
    p.do("select", "100").do("attack-here").engage(kind="mandated-attack")
    assert (p.state.points["entente"], p.state.mandated["entente"]) == (0, 0)


def test_9_3_5_elan_falls_on_the_undisrupted_and_is_in_the_odds():
    force = *several(fr, "FGHI", "87"), fr("W", "87", steps=1), *several(de, "AB", "96")
    p = assault(*force, start="87", target="96", side="entente", turn=2, mandated={"entente": 1})
    odds = p.engage(kind="mandated-attack").line_up().game.odds(Action("fire"))
    assert min(outcome.attacker_loss for outcome in odds.outcomes) == 1
    assert p.said("9.3.5").startswith("Élan: -1 on the defenders' dice")
    assert p.fire(*[6] * 6).do("conclude").buttons == [f"Disrupt {name}" for name in "FGHI"]
    assert (p.game.view("both").prompt.target, p.refusal("hit", "W")) == ("96", "9.3.5")


def test_9_2_5_four_corps_against_one_all_get_a_shot():
    p = assault(*FOUR, fr("F", "75")).engage().line_up()
    assert p.board[2:] == [["A", "", "", ""], ["BCD", "", "", ""]]
    assert p.fire(6, 6, 6, 1, 1).where("F") == "eliminated"


def test_9_2_5_so_do_four_defenders_against_one():
    p = assault(de("A", "85"), *several(fr, "FGHI", "75")).engage().line_up()
    assert p.board == [["GHI", "", "", ""], ["F", "", "", ""], ["A", "", "", ""], NONE]
    assert p.fire(6, 6, 6, 6, 1).steps("A") == [1]


def test_9_2_5_reserves_are_spread_unless_their_owner_gathers_them():
    assert assault(*FOUR, *PAIR).engage().line_up().board[3] == ["C", "D", "", ""]
    p = assault(*FOUR, *PAIR).engage().do("place-all").place("A", 8).place("B", 9).place("C", 13)
    assert p.do("select", "D").buttons == ["In reserve behind space 1", "In reserve behind space 2"]
    assert p.do("space-13").board[3] == ["", "CD", "", ""]
    assert p.fire(6, 6, 6, 6, 1, 6).steps("F", "G") == [2, 1]


def test_9_2_5_a_pair_in_a_shared_reserve_space_still_fires_as_one():
    small = several(de, "KL", "85", DIVISION, strength="1;1")
    p = assault(*FOUR[:2], *small, fr("F", "75")).engage()
    assert p.fire(6, 6, 6, 6).needed == [4, 4, 4, 2]


def test_9_2_5_an_unopposed_defender_may_be_kept_out():
    p = assault(de("A", "85"), *PAIR).engage().do("place-all").do("place-all")
    assert p.asked.startswith("Nobody faces G.")
    assert p.buttons == ["In reserve behind space 1", "Keep it out"]
    assert p.do("done").fire(6, 6).board[:2] == [NONE, ["F", "", "", ""]]


def test_9_2_6_the_first_reserve_moves_up_and_the_others_keep_their_shot():
    p = assault(de("A", "85", CAVALRY), *several(fr, "CDE", "75", CAVALRY)).engage()
    p.do("place-all").do("place-all").do("space-0").do("space-0")
    assert p.asked == "C may withdraw. It would be disrupted."
    assert p.buttons == ["Stand and fight", "Withdraw"]
    assert p.do("withdraw").board[:2] == [["E", "", "", ""], ["D", "", "", ""]]
    assert p.fire(6, 6, 1).steps("A") == [1]


def test_9_5_1_cavalry_has_no_shot_at_a_fort_that_moves_up_from_reserve():
    p = assault(de("A", "85", CAVALRY), fr("C", "75", CAVALRY), fr("X", "75", FORT)).engage()
    p.do("space-0").do("withdraw")
    assert p.fire(1).steps("A", "X") == [1, 4]


def test_9_2_4_a_lone_fort_makes_no_counterattack_and_is_not_besieged():
    p = assault(de("A", "85"), fr("X", "75", FORT), fr("F", "19")).engage(10)
    assert (p.holder("75"), p.game.to_move, p.rule) == ("entente", "entente", "8.1")
    assert p.said("9.2.4") == "Nobody counterattacks, so there is no battle."


def test_9_2_4_the_disrupted_may_decline_to_counterattack_and_need_not_retreat():
    p = assault(de("A", "85"), fr("W", "75", steps=1)).engage(10).do("done")
    assert (p.where("W"), p.game.to_move, p.rule) == ("75", "entente", "8.1")


def test_9_2_4_those_who_had_no_part_in_the_attack_do_not_meet_the_counterattack():
    p = assault(de("A", "85"), de("B", "75"), *PAIR).do("target", "75").engage(10).line_up()
    assert p.board == [NONE, ["A", "", "", ""], ["F", "", "", ""], ["G", "", "", ""]]


def test_9_1_4_the_advantage_offers_only_what_can_be_done():
    p = assault(de("A", "85"), fr("F", "75")).engage(7)
    assert p.buttons == ["Stand and fight", "Withdraw", "Counterattack"]
    assert p.do("stand").state.caps["entente"] == 5
    passive = assault(de("A", "85"), fr("P", "75", special="defence only")).engage(7)
    assert passive.buttons == ["Stand and fight", "Withdraw"]
    assert assault(de("A", "85"), fr("X", "75", FORT)).engage(7).rule == "9.3.1"


def test_9_5_3_a_fort_is_not_besieged_if_its_friends_withdraw_without_a_battle():
    p = assault(de("A", "85"), fr("F", "75"), fr("X", "75", FORT)).engage(7).do("give-way")
    assert p.do("retreat", "66").holder("75") == "entente"
