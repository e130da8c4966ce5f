import pytest

from histwar import Action
from histwar.designs.grand_illusion.components.hexes import numbered
from tests.designs.grand_illusion.small_positions import (
    BRIGADE,
    CAVALRY,
    DIVISION,
    FORT,
    FORTUNE,
    GUNS,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
    several,
)

DUEL = de("A", "85"), fr("F", "75")
GUARDS = [de(f"G{cell}", str(cell)) for cell in (66, 67, 74, 84)]


def test_9_1_2_a_declaration_is_offered_for_each_hex_and_can_be_declined():
    force = *several(de, "AB", "85"), de("C", "75"), fr("F", "75"), de("D", "76"), fr("G", "76")
    p = Position(*force).do("select", "85").do("leave-out", "B").do("move", "75").do("move", "76")
    assert p.rule == "9.1.2"
    assert p.buttons == [
        "Declare no more",
        *(f"Declare a battle in {p.hex_name(c)}" for c in (75, 76)),
    ]
    assert p.do("target", "76").offered("target") == {"75"}
    assert p.do("end-phase").game.view("both").prompt.target == "76"


def test_9_1_2_halting_among_besiegers_allows_an_attack_on_the_fort():
    p = assault(de("A", "85"), de("S", "75"), fr("X", "75", FORT), besieged=[75])
    assert p.offered("target") == {"75"}


def test_9_1_2_a_later_group_joins_a_battle_that_has_to_be_fought():
    p = Position(*several(de, "AB", "85"), fr("F", "75")).do("select", "85").do("leave-out", "B")
    assert p.do("move", "75").do("move", "75").buttons == ["Attack"]


def test_9_1_3_the_attacker_picks_the_next_battle_and_both_sides_watch_it_begin():
    p = Position(*several(de, "AB", "85"), fr("F", "75"), fr("G", "76")).do("select", "85")
    p.do("leave-out", "B").do("move", "75").do("move", "76")
    assert p.buttons == [f"Fight in {p.hex_name(cell)}" for cell in (75, 76)]
    assert not p.game.prompt.shared
    assert p.do("target", "75").game.prompt.shared
    assert p.refusal("fire") == "9.1.3"


def test_9_1_3_the_odds_before_a_battle_take_sensible_placing():
    odds = assault(de("A", "85"), *several(fr, "FG", "75")).game.odds(Action("attack"))
    assert odds.steps[-1].text == "On average the attackers lose 1.3 steps, and the defenders 0.7."


def test_9_3_1_the_odds_add_up_the_columns_and_run_from_best_to_worst():
    p = assault(*several(de, "AB", "85"), *several(fr, "FG", "75", strength="3;2")).engage()
    odds = p.line_up().game.odds(Action("fire"))
    assert odds.steps[-1].text == "On average the attackers lose 1.0 steps, and the defenders 1.3."
    assert [(o.attacker_loss, o.defender_loss) for o in odds.outcomes[:3]] == [
        (0, 2),
        (0, 1),
        (1, 2),
    ]
    assert [o.text for o in odds.outcomes[::4]] == [
        "Defenders lose 2 steps more",
        "Both sides lose alike",
        "Attackers lose 2 steps more",
    ]
    assert odds.outcomes[1].text == "Defenders lose 1 step more"
    assert odds.outcomes[0].probability * 9 == sum(o.probability for o in odds.outcomes) == 1


def test_9_3_1_each_space_fires_once_and_the_odds_are_for_the_whole_battle():
    p = assault(*several(de, "ABC", "85"), *several(fr, "FG", "75")).engage().line_up()
    assert (p.asked, p.buttons) == ("The board is set. Open fire.", ["Fire", "Fire one space"])
    assert (p.game.odds(Action("fire-next")), p.refusal("conclude")) == (None, "9.3.6")
    assert p.do("fire-next", rolls=[6, 6]).game.odds(Action("fire")) is None
    assert p.do("fire-next", rolls=[4, 5]).buttons == ["Fire"]
    rows = p.game.view("both").board.rows
    assert rows["Entente defence"][1].notes == ("Rolls 5, needs 4: miss",)
    assert rows["German attack"][1].notes == ("Rolls 4, needs 4: hit",)
    assert (p.do("fire", rolls=[6]).asked, p.buttons) == ("The fire is over.", ["Back to the map"])


def test_9_3_1_the_modifiers_are_written_in_the_log():
    p = assault(*DUEL, fr("X", "75", FORT), trenches={75: 1}).engage().line_up()
    assert p.said("9.7") == "Trenches: +1 on the attackers' dice."
    assert (p.said("9.3.2").startswith("The fort: -1"), p.said("9.3.5")) == (True, "")


def test_9_3_1_mountain_troops_gain_nothing_elsewhere_or_in_a_counterattack():
    alpine = {"special": "mountain"}
    p = assault(fr("F", "75", **alpine), de("A", "85"), start="75", target="85", side="entente")
    assert p.engage().fire(6, 6).needed[0] == 4
    p = assault(de("A", "105"), fr("F", "102", **alpine), start="105", target="102")
    assert p.engage(10).fire(6, 6).needed[0] == 3


@pytest.mark.parametrize(("friends", "needs"), [(1, 3), (2, 4), (3, 4), (4, 5)])
def test_9_2_3_three_hexes_around_give_one_and_five_give_two(friends, needs):
    p = assault(de("A", "85", strength="3;2"), DUEL[1], *GUARDS[:friends])
    assert p.engage().fire(6, 6).needed[0] == needs


def test_9_2_3_a_hexside_blocked_towards_another_hex_is_no_help():
    force = de("A", "85", strength="3;2"), DUEL[1], GUARDS[0], de("B", "74"), fr("G", "74")
    assert assault(*force, blocked={(83, 73): "german"}).engage().fire(6, 6).needed[0] == 3


def test_9_2_2_the_defender_is_told_what_to_place_and_why_not():
    p = assault(DUEL[0], *several(fr, "DE", "75", DIVISION), fr("X", "75", FORT)).engage()
    assert p.asked.startswith("Place your defenders")
    assert p.buttons == ["Place them sensibly", "Place D (2)", "Place E (2)"]
    assert p.why_not("select", "X").startswith("Corps or pairs go first")
    assert p.do("select", "E").asked == "Choose a space for E."
    assert p.buttons == ["In space 1", "Pair with D (2)"]


def test_9_2_2_the_order_is_corps_divisions_brigades_cavalry_disrupted_and_forts():
    corps, division, brigade = fr("F", "75"), gb("D", "75", DIVISION), be("B", "75", BRIGADE)
    rest = fr("X", "75", FORT), fr("W", "75", steps=1), fr("C", "75", CAVALRY, strength="1;1")

    def line(*defenders):
        return assault(*several(de, "KLMN", "85"), *defenders).engage().board[1]

    assert line(*rest, brigade, division, corps) == ["F", "D", "B", "C"]
    assert line(*rest) == ["C", "W", "X", ""]


def test_9_2_2_the_suggestion_takes_the_strongest_and_pairs_only_for_want_of_room():
    def line(*defenders):
        return assault(*several(de, "KLMN", "85"), *defenders).engage().line_up().board[1]

    strong = fr("S", "75", strength="5;3")
    assert line(DUEL[1], strong, *several(fr, "DE", "75", DIVISION)) == ["S", "F", "D", "E"]
    assert line(*several(fr, "ABCDE", "75", DIVISION)) == ["AB", "C", "D", "E"]


def test_9_2_2_the_disrupted_pair_only_with_each_other_and_in_their_turn():
    worn = several(fr, "VW", "75", DIVISION, steps=1)
    p = assault(DUEL[0], *several(fr, "DE", "75", DIVISION), *worn).engage()
    assert p.offered("select") == {"D", "E"}
    assert p.do("select", "D").offered("pair") == {"E"}
    assert p.do("pair", "E").do("select", "V").offered("pair") == {"W"}


def test_9_2_3_the_attacker_is_told_what_to_place_and_the_rest_may_stay_out_of_reserve():
    p = assault(*several(de, "AB", "85"), DUEL[1]).engage()
    assert (p.asked.startswith("Place attackers"), p.offered("done")) == (True, set())
    assert p.place("A").buttons == ["Place them sensibly", "Place no more", "Place B (4)"]
    assert p.do("done").board[3] == ["", "", "", ""]


@pytest.mark.parametrize(
    ("kind", "steps", "placed"), [(None, 2, ""), (CAVALRY, 2, "C"), (CAVALRY, 1, "")]
)
def test_9_2_3_cavalry_is_suggested_only_against_cavalry_and_undisrupted(kind, steps, placed):
    p = assault(*DUEL, de("C", "85", CAVALRY, steps=steps), fr("G", "75", kind)).engage()
    assert p.line_up().board[2] == ["A", placed, "", ""]


def test_9_2_3_cavalry_jumps_the_order_only_to_face_cavalry():
    force = de("C", "85", CAVALRY), fr("G", "75", CAVALRY)
    assert assault(*DUEL, *force).engage().place("C").board[2] == ["A", "C", "", ""]
    p = assault(*DUEL, de("B", "85"), force[0]).engage()
    assert p.offered("select") == {"A", "B"}


def test_9_2_3_the_driven_french_go_on_as_corps_divisions_and_then_cavalry_until_turn_4():
    worn = [
        fr("C", "75", CAVALRY, steps=1, strength="6;5"),
        fr("D", "75", DIVISION, steps=1, strength="5;4"),
        fr("W", "75", steps=1),
    ]
    more = {"start": "75", "target": "85", "side": "entente"}
    for turn, line in ((4, ["F", "W", "D", "C"]), (5, ["F", "", "", ""])):
        p = assault(DUEL[1], *worn, *several(de, "KLMN", "85"), turn=turn, **more)
        assert p.engage(6).line_up().board[2] == line


def test_9_2_5_british_cavalry_is_no_reserve_against_a_fort_or_when_disrupted():
    more = {"start": "75", "target": "85", "side": "entente"}
    p = assault(DUEL[1], gb("C", "75", CAVALRY), de("X", "85", FORT), **more)
    assert p.engage().line_up().board[3] == ["", "", "", ""]
    p = assault(*DUEL, gb("C", "75", CAVALRY, steps=1))
    assert p.engage().line_up().board[0] == ["", "", "", ""]


def test_9_2_6_cavalry_that_stands_fights_and_a_withdrawal_from_infantry_is_a_gamble():
    p = assault(de("A", "85", DIVISION), fr("C", "75", CAVALRY)).engage()
    assert p.asked == "C may withdraw. It would take a hit on a 1 or 2."
    assert p.do("stand").fire(6, 6).needed == [2, 2]


def test_9_1_4_the_roll_is_explained_and_a_withdrawal_cannot_be_made_without_a_way():
    assert assault(*DUEL).engage(8).said("9.1.4") == "Fortunes of War, 8. The battle goes ahead."
    p = assault(*DUEL, *GUARDS, de("B", "76")).engage(7)
    assert (p.asked.startswith("You have the advantage"), p.offered("give-way")) == (True, set())
    assert p.do("counterattack").state.caps["entente"] == 4


def test_9_4_1_the_log_says_who_retreats_and_the_owner_is_asked_where():
    p = assault(de("A", "85"), de("B", "85"), *several(fr, "FG", "75")).fight(6, 1, 6, 1)
    assert p.said("9.4.1") == "The attackers have to retreat."
    assert p.asked == "Choose where A and B will retreat."
    assert p.button("retreat", "84") == f"Retreat to {p.hex_name(84)}"
    assert p.button("only", "A") == "Send A by itself first"
    assert p.do("only", "A").do("retreat", "84").said("9.4.3") == f"A retreats to {p.hex_name(84)}."
    assert p.offered("only") == set()
    assert p.do("retreat", "85").buttons == ["Hold the hex", "Retreat"]


def test_9_4_1_a_rout_sends_back_the_weaker_attacker_and_neither_of_equals():
    p = assault(DUEL[0], *several(fr, "FG", "75")).fight(6, 6, 6, fortune=2)
    assert p.said("9.4.1") == "The attackers have to retreat."
    assert assault(*DUEL).fight(6, 6, fortune=2).said("9.4.1") == ""


def test_9_4_1_cavalry_does_not_hold_a_hex_for_disrupted_infantry():
    p = assault(*DUEL, fr("C", "75", CAVALRY)).fight(1, 6)
    assert p.said("9.4.1") == "The defenders have to retreat."


def test_9_4_3_an_unsupplied_hex_is_taken_last_among_equals():
    p = Position(de("A", "66"), fr("F", "66"), german=[57, 75])
    assert p.do("select", "66").do("attack-here").fight(6, 1).where("A") == "75"


def test_9_4_3_an_empty_enemy_hex_comes_before_a_contested_one_and_that_before_cavalry():
    contested = de("B", "76"), fr("G", "76")

    def beaten(*others):
        return assault(*DUEL, *GUARDS[1:], *contested, *others, german=[66, 76]).fight(1, 6)

    assert beaten().where("F") == "66"
    assert beaten(de("C", "66", CAVALRY)).where("F") == "76"


def test_9_4_3_disrupted_cavalry_takes_no_toll():
    p = assault(*DUEL, *GUARDS, de("C", "76", CAVALRY, steps=1)).fight(1, 6)
    assert (p.where("F"), p.steps("F")) == ("76", [1])


def test_9_4_3_those_pushed_on_into_a_second_full_hex_are_lost():
    full = *several(fr, "UVWXYZ", "66"), *several(fr, "uvwxyz", "57")
    p = assault(*DUEL, *full, german=[56, 65, 67, 74, 76]).fight(6, 6).do("give-way")
    assert p.said("9.4.3").endswith("F is eliminated for want of room.")


def test_9_4_3_a_force_may_split_to_use_the_last_room_and_its_owner_picks_the_loss():
    force = *DUEL, fr("W", "75", steps=1), *several(fr, "VXYZU", "66")
    p = assault(*force, german=[67, 74, 76]).fight(6, 6).do("give-way")
    assert p.offered("only") == {"F", "W"}
    assert p.do("retreat", "66").buttons == ["Disrupt F", "Eliminate W"]
    assert p.said("9.4.3") == f"F and W retreat to {p.hex_name(66)}."


@pytest.mark.parametrize(
    ("nation", "die", "due"), [(gb, 1, 9), (fr, 1, 9), (be, 1, 12), (gb, 3, 10)]
)
def test_9_4_5_those_who_escape_by_sea_return_disrupted_and_no_sooner_than_two_turns(
    nation, die, due
):
    ring = de("A", "24"), de("B", "15"), de("C", "23")
    p = assault(*ring, nation("F", "14"), start="24", target="14", german=[71, 62, 53, 54, 44, 34])
    p.engage().fire(1, 6).do("conclude", rolls=[die])
    assert (p.state.due[-1], p.steps("F")) == (due, [1])


def test_12_6_only_a_forced_retreat_lets_the_division_go_by_sea():
    def namur():
        return assault(
            de("A", "72"), be("B", "64", DIVISION, special="namur"), start="72", target="64"
        )

    assert namur().fight(1, 6).button("go-by-sea", "B") == "Send B away, to return by sea"
    assert not namur().fight(6, 6).do("give-way").offered("go-by-sea")


def test_9_5_4_one_battery_fires_at_a_time_and_turns_to_the_second_fort_when_the_first_falls():
    forts = fr("X", "75", FORT), fr("Y", "75", FORT, steps=1)
    p = assault(DUEL[0], *several(de, "GH", "85", GUNS), *forts).do("attack")
    assert p.buttons[::2] == [
        "Shell X with two batteries",
        "Shell X with one battery",
        "Hold their fire",
    ]
    assert (p.rule, p.refusal("bombard", "A")) == ("9.5.4", "9.5.4")
    assert p.do("bombard", "Y", rolls=[4, 4, 5]).steps(*"XYGH") == [3, 0, 1, 2]
    assert p.buttons == ["Shell X with one battery", "Hold their fire"]
    assert p.said("9.5.4").count("X is reduced.") == 1


def test_9_5_4_a_concentration_is_of_two_batteries():
    p = assault(DUEL[0], *several(de, "GHI", "85", GUNS), fr("X", "75", FORT)).do("attack")
    assert p.do("concentrate", "X", rolls=[6, 6]).steps(*"GHI") == [1, 1, 2]


def test_9_6_3_the_cavalry_is_told_its_choice():
    p = assault(DUEL[0], fr("C", "75", CAVALRY))
    assert (p.rule, p.refusal("retreat", "66")) == ("9.6.3", "9.6.3")
    assert p.button("retreat", "47") == f"Ride to {p.hex_name(47)}"
    assert p.button("stand") == "Stand, and be eliminated"


def test_9_6_3_it_takes_an_undisrupted_corps_and_a_hex_of_cavalry_alone():
    horse = fr("C", "75", CAVALRY)
    assert assault(de("A", "85", steps=1), de("D", "85", DIVISION), horse).offered("attack")
    assert assault(DUEL[0], horse, fr("X", "75", FORT)).offered("attack")
    assert assault(DUEL[0], horse, de("B", "75")).rule == "9.1.2"


def test_12_4_the_screen_is_the_ententes_choice_and_takes_both_arms():
    force = DUEL[0], gb("G", "75"), gb("C", "75", CAVALRY)
    p = assault(*force, turn=2).do("attack")
    assert (p.rule, p.buttons) == ("12.4", ["Let them roll", "Make it a skirmish"])
    assert p.do("stand", rolls=FORTUNE[8]).state.screened == numbered(75)
    assert not assault(*force[:2], fr("C", "75", CAVALRY), turn=2).engage().state.screened


def brussels(*others, **more):
    return assault(
        de("A", "71"), be("B", "62"), *others, start="71", target="62", **{"turn": 1, **more}
    )


def test_14_1_1_the_belgian_withdrawal_is_a_choice_and_uses_the_one_northern_activation():
    p = brussels().do("attack")
    assert (p.rule, p.buttons) == ("14.1.1", ["Withdraw into Antwerp", "Stand and fight"])
    assert p.do("stand", rolls=FORTUNE[8]).rule == "9.3.1"
    gone = brussels(fr("F", "46")).do("attack").do("give-way").do("end-phase")
    assert (gone.state.bottled, gone.refusal("select", "46")) == (True, "14.1.1")
    assert not brussels(scenario="what-if").do("attack").do("give-way").state.bottled


@pytest.mark.parametrize(
    "more",
    [
        {"turn": 2},
        {"caps": {"entente": 0}},
        {"northern": (45,)},
        {"northern": (61,)},
        {"german": [52]},
        {"scenario": "what-if", "options": ["belgian_preparedness"]},
    ],
)
def test_14_1_1_the_belgians_cannot_always_withdraw(more):
    assert brussels(**more).engage().rule == "9.3.1"


def test_12_5_an_attack_on_antwerp_or_turn_7_frees_the_belgians():
    force = be("B", "52"), fr("F", "19"), *several(de, "AC", "53"), de("D", "62", DIVISION)
    more = {"bottled": True, "german": [71]}
    for turn, free in ((6, False), (7, True)):
        assert (
            "52" in Position(*force, side="entente", turn=turn, **more).offered("select")
        ) == free
    p = assault(*force, start="62", target="52", turn=6, **more).engage(3)
    assert "52" in p.offered("select")
    p = assault(*force, fr("G", "63"), start="62", target="63", turn=6, **more).engage(3)
    assert p.refusal("select", "52") == "12.5"


def test_12_5_ghent_opens_once_the_belgians_have_left_antwerp():
    p = Position(fr("F", "52"), de("A", "53"), bottled=True, german=[71, 62])
    assert "43" in p.reach("53")


def test_14_3_6_a_surprise_landing_is_announced():
    more = {"side": "entente", "scenario": "what-if", "options": ["rule_britannia"], "turn": 10}
    p = Position(gb("G", "waiting", DIVISION), de("A", "32"), **more).do("land", "32", rolls=[1])
    assert p.said("14.3.6").endswith("The landing is a surprise.")
