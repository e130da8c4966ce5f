import pytest

from histwar.designs.grand_illusion.components.hexes import numbered
from tests.designs.grand_illusion.small_positions import (
    CAVALRY,
    DIVISION,
    FORT,
    HQ,
    Position,
    be,
    de,
    fr,
    gb,
    several,
)

FRESH = {"withdrew": {"german": 0, "entente": 0}}


def test_8_2_a_group_is_made_by_leaving_out_or_by_adding():
    def mustered():
        return Position(*several(de, "AB", "85"), de("H", "85", HQ)).do("select", "85")

    p = mustered()
    assert p.asked.startswith("In hand: A, B, HQ H. Choose the first hex of their move. ")
    assert [p.button("only", "H"), p.button("leave-out", "A")] == ["Only HQ H", "Without A"]
    assert p.button("end-phase") == "Move no more from this hex"
    assert p.button("move", "84") == f"Move to {p.hex_name(84)}"
    assert (p.do("only", "A").offered("join"), p.button("join", "B")) == ({"B", "H"}, "Add B")
    assert p.do("join", "B").asked.startswith("In hand: A, B.")
    p = mustered().do("leave-out", "A")
    assert (p.offered("only"), p.offered("leave-out")) == (set(), {"B", "H"})
    assert (p.do("leave-out", "B").offered("leave-out"), p.refusal("join", "A")) == (set(), "8.2")


def test_8_2_a_pair_needs_no_only_and_forts_are_never_in_hand():
    p = Position(*several(de, "AB", "85"), de("X", "85", FORT)).do("select", "85")
    assert (p.offered("only"), p.offered("leave-out")) == (set(), {"A", "B"})
    p = Position(*several(de, "ABCD", "85")).do("select", "85").do("leave-out", "D")
    assert p.offered("only") == set()


def test_8_5_only_troops_who_share_a_hex_with_the_enemy_attack_in_it():
    p = Position(de("A", "75"), de("H", "75", HQ), fr("F", "75")).do("select", "75")
    assert ", or attack here." in p.asked
    assert p.button("attack-here") == "Attack here with these"
    assert not p.do("leave-out", "A").offered("attack-here")


def test_8_4_a_move_warns_of_a_battle_and_of_those_left_behind():
    force = de("A", "85"), de("W", "85", steps=1), fr("F", "75"), fr("C", "76", CAVALRY)
    p = Position(*force).do("select", "85")

    def costs(kind, what=None):
        return p.game.costs(p.action(kind, what))

    assert [costs("move", cell) for cell in ("75", "76", "84")] == [("must attack",), (), ()]
    assert (costs("move", "95"), costs("end-phase")) == ((), ())
    p.do("move", "84")
    assert (costs("move", "75"), costs("halt")) == (("must attack", "some are left behind"), ())


def test_8_4_a_march_is_logged_and_may_halt_or_drop_counters():
    p = Position(*several(de, "AB", "85"), de("C", "84")).do("select", "85").do("move", "84")
    assert p.said("8.4") == f"A and B move to {p.hex_name(84)}."
    assert p.asked == "Choose the next hex for A and B, or halt."
    assert [p.button("halt"), p.button("drop", "A")] == ["Halt here", "Drop off A"]
    assert p.button("move", "83") == f"Move to {p.hex_name(83)}"
    assert (p.refusal("drop", "C"), p.refusal("move", "94")) == ("8.4", "8.4")
    assert not p.do("drop", "A").offered("drop")
    assert p.do("move", "83").said("8.4").endswith(f"B moves to {p.hex_name(83)}.")


def test_8_4_1_a_headquarters_is_not_slowed_by_fast_cavalry_or_by_allies():
    p = Position(de("C", "91", CAVALRY), de("H", "91", HQ)).march("91", "92", "93", "84")
    assert p.steps("H") == [2]
    p = Position(gb("G", "27", steps=1), fr("H", "27", HQ), side="entente").march("27", "36")
    assert p.steps("H") == [2]


def test_8_4_1_troops_make_no_jam_and_a_slowed_headquarters_moves_two():
    assert Position(de("A", "91"), de("H", "92", HQ)).march("91", "92").steps("H") == [2]
    p = Position(de("W", "91", steps=1), de("H", "91", HQ, steps=1)).do("select", "91")
    assert (p.do("move", "92").do("move", "93").where("W"), p.rule) == ("93", "8.1")


def test_8_4_2_cavalry_pays_for_each_slow_hexside():
    p = Position(de("C", "85", CAVALRY)).do("select", "85").do("move", "94").do("move", "84")
    assert p.rule == "8.1"


def test_8_4_4_each_bar_to_entry_names_its_rule():
    p = Position(de("A", "75"), fr("F", "75"), fr("G", "76")).do("select", "75")
    assert p.why_not("move", "76").startswith("From a hex that the enemy controls")
    p = Position(de("P", "85", special="defence only"), fr("F", "75")).do("select", "85")
    assert p.why_not("move", "75").startswith("Only undisrupted troops")
    p = Position(de("W", "85", steps=1), *several(de, "BCDEFG", "84")).do("select", "85")
    assert p.refusal("move", "84") == "8.4.6"


@pytest.mark.parametrize(
    ("mover", "enters"),
    [
        (de("A", "85", HQ), True),
        (de("A", "85", steps=1), False),
        (de("A", "85", special="defence only"), True),
    ],
)
def test_9_8_2_who_may_join_friends_in_a_hex_that_the_enemy_controls(mover, enters):
    assert ("75" in Position(mover, de("B", "75"), fr("F", "75")).reach("85")) == enters


def test_9_8_2_the_disrupted_may_enter_their_own_contested_hex_or_an_empty_one():
    p = Position(de("W", "85", steps=1), de("B", "84"), fr("F", "84"))
    assert p.reach("85") >= {"75", "84"}


def test_8_4_5_a_hexside_is_blocked_only_from_friendly_ground_and_while_that_is_held():
    p = Position(de("A", "75"), fr("F", "75"), de("B", "84"), fr("G", "84")).march("75", "84")
    assert p.track("Blocked hexsides") == "none"
    force = de("A", "75"), fr("F", "75"), fr("G", "74")
    p = Position(*force, side="entente", blocked={(83, 74): "german"})
    assert p.march("74", "84").track("Blocked hexsides") == "none"
    assert "85" in Position(*force, blocked={(84, 74): "german"}).reach("75")


def test_8_4_6_a_group_in_a_full_hex_goes_on_whole():
    force = de("A", "85"), de("C", "85", CAVALRY), *several(de, "UVWXYZ", "84")
    p = Position(*force).do("select", "85").do("move", "84")
    assert p.asked.endswith("as they cannot stop here.")
    assert (p.offered("drop"), "93" in p.offered("move"), "94" in p.offered("move")) == (
        set(),
        True,
        False,
    )


def test_8_4_6_nobody_passes_through_a_full_hex_that_the_enemy_is_in():
    p = Position(de("A", "85"), *several(de, "UVWXYZ", "84"), fr("F", "84"))
    assert "84" not in p.reach("85")


def test_8_4_7_the_british_may_march_through_paris():
    p = Position(gb("G", "28"), side="entente").do("select", "28").do("move", "19")
    assert (p.offered("halt"), p.do("move", "18").where("G")) == (set(), "18")


def test_8_4_9_new_troops_with_no_place_come_next_turn_and_the_unsupplied_raise_no_alarm():
    waiting = {"special": "at once", "arrives": "danger"}
    french = (
        fr("IX", "waiting", special="relief", arrives="danger"),
        fr("Full", "waiting", setup="98", **waiting),
        fr("Lost", "waiting", setup="75", **waiting),
        fr("West", "waiting", setup="1", **waiting),
        fr("Later", "waiting", arrives="9"),
        *several(fr, "UVWXYZ", "98"),
    )
    p = Position(de("A", "47"), *french, german=[75, 66, 56, 46], danger_turn=0).march("47", "38")
    assert [p.where(each) for each in ("IX", "Full", "Lost", "West")] == ["waiting"] * 3 + ["1"]
    assert p.state.due[1:6] == [8, 8, 8, 8, 9]
    p = Position(de("A", "38"), de("B", "85"), danger_turn=0).march("85", "84")
    assert p.track("Paris in danger") == "not yet"


@pytest.mark.parametrize(
    ("more", "forced"), [({}, 4), ({"danger_turn": 0}, 0), ({"scenario": "what-if"}, 0)]
)
def test_8_4_9_no_withdrawal_is_forced_without_danger_or_in_the_third_scenario(more, forced):
    p = Position(fr("F", "66"), de("A", "85"), side="entente", turn=4, **FRESH, **more)
    assert p.do("pass").do("pass").state.withdrew["entente"] == forced


def test_8_7_1_the_offer_names_its_price_and_is_made_only_as_a_segment_begins():
    p = Position(de("A", "85"), fr("F", "66"), turn=3, **FRESH)
    assert (p.rule, p.buttons) == ("8.7.1", ["Not now", "General withdrawal (3 victory points)"])
    p.do("stand").do("pass")
    assert p.button("general-withdrawal") == "General withdrawal (3 victory points)"
    assert p.march("66", "57").refusal("general-withdrawal") == "8.7.1"


@pytest.mark.parametrize(("entente", "may"), [(0, False), (4, True), (5, False)])
def test_8_7_1_the_germans_withdraw_only_on_a_turn_after_the_entente(entente, may):
    p = Position(de("A", "85"), turn=5, withdrew={"german": 0, "entente": entente})
    if p.rule == "8.7.1":
        p.do("stand")
    assert bool(p.offered("general-withdrawal")) == may


def test_8_7_1_a_withdrawal_is_no_pass():
    p = Position(de("A", "85"), fr("F", "66"), turn=3, **FRESH).do("stand").do("pass")
    p.do("general-withdrawal").do("end-phase").do("pass")
    assert (p.game.to_move, p.phase_is_over) == ("entente", False)


def test_8_7_2_the_withdrawal_says_who_can_go_and_allows_no_attack():
    force = fr("F", "75"), de("A", "75"), be("B", "62"), fr("H", "57", HQ)
    p = Position(*force, side="entente", **FRESH).do("general-withdrawal")
    assert p.buttons == [
        "End the withdrawal",
        *(f"Withdraw from {p.hex_name(c)}" for c in (57, 75)),
    ]
    assert (p.rule, p.refusal("select", "62")) == ("8.7.2", "8.7.2")
    assert (p.do("select", "75").offered("attack-here"), p.refusal("move", "85")) == (
        set(),
        "8.7.2",
    )


def test_8_7_3_trenches_take_supplied_infantry_and_caps():
    force = de("A", "85"), de("B", "84"), de("C", "83", CAVALRY), de("D", "40"), fr("F", "66")
    more = {"withdrew": {"german": 0}, "caps": {"german": 1}, "mandated": {"german": 1}}
    p = Position(*force, **more).do("general-withdrawal").do("end-phase")
    assert p.buttons == ["Dig no more", *(f"Entrench {p.hex_name(cell)}" for cell in (84, 85))]
    assert (p.asked.endswith("You have 1 CAP."), p.refusal("entrench", "83")) == (True, "8.7.3")
    assert (p.do("entrench", "85").game.to_move, p.state.trench_war) == ("entente", True)
    assert p.state.mandated["german"] == 1


def entrain(*counters, side="entente", **more):
    return Position(*counters, phase="strategic", side=side, **more)


def test_10_1_a_counter_is_picked_up_and_sent_or_left_and_goes_only_once():
    p = entrain(fr("F", "46"), fr("G", "46"))
    assert (p.asked.endswith("You have 5 CAPs."), p.buttons[:2]) == (
        True,
        ["End strategic movement", "Send F"],
    )
    p.do("select", "F")
    assert (p.game.prompt.holding, p.button("hold"), p.refusal("rail", "85")) == (
        "F",
        "Stay here",
        "10.2",
    )
    assert p.button("rail", "47") == f"Go to {p.hex_name(47)}"
    assert p.do("rail", "47").said("10.2") == f"F goes by rail to {p.hex_name(47)}."
    assert p.refusal("select", "F") == "10.3"
    assert (p.do("select", "G").do("hold").where("G"), p.state.caps["entente"]) == ("46", 4)


def test_10_2_the_tenth_hex_is_the_last_and_it_needs_room():
    stations = (
        entrain(fr("F", "104"), *several(fr, "UVWXYZ", "99")).do("select", "F").offered("rail")
    )
    assert ("38" in stations, "28" in stations, "99" in stations) == (True, False, False)


def test_10_2_the_enemys_trains_do_not_cross_ground_that_cavalry_has_taken():
    p = entrain(fr("F", "46"), german=[47], cavalry_ground=numbered(47)).do("select", "F")
    assert "47" not in p.offered("rail")


def test_10_4_a_ship_goes_only_to_a_lower_numbered_port_and_carries_no_belgians_or_germans():
    p = entrain(fr("F", "14"), be("B", "32"), fr("G", "52"), turn=2)
    assert p.offered("select") == {"F"}
    assert p.do("select", "F").offered("sail") == {"1", "7"}
    assert p.do("sail", "7").said("10.4") == f"F goes by sea to {p.hex_name(7)}."
    assert entrain(de("A", "32"), side="german", german=[23], turn=2).phase_is_over


def test_14_3_6_with_holland_invaded_ships_leave_antwerp():
    p = entrain(fr("G", "52"), turn=2, scenario="what-if", options=["invade_holland"])
    assert p.do("select", "G").offered("sail") == {"1", "7", "14", "23", "32"}


def test_8_4_9_the_free_train_takes_one_french_corps_and_only_to_paris():
    force = *several(fr, "FGH", "46"), fr("D", "46", DIVISION)
    p = entrain(*force, free_train=True)
    assert p.asked.endswith("One French corps can go to Paris free.")
    caps = []
    for unit, cell in ("D", "19"), ("F", "47"), ("G", "19"):
        caps.append(p.do("select", unit).do("rail", cell).state.caps["entente"])
    assert (caps, "free" in p.asked) == ([4, 3, 3], False)
    assert entrain(*force, free_train=True, caps={"entente": 0}).offered("select") == set("FGH")
    assert "free" not in entrain(de("A", "85"), side="german", free_train=True).asked


def test_8_4_6_those_who_go_on_without_the_rest_need_room_too():
    force = de("A", "85"), de("W", "85", steps=1), *several(de, "UVXYZB", "83")
    assert "83" not in Position(*force).do("select", "85").do("move", "84").offered("move")
