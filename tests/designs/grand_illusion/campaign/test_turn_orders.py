import pytest

from histwar import Action
from histwar.designs.grand_illusion.components.hexes import numbered
from tests.designs.grand_illusion.small_positions import (
    BRIGADE,
    CAVALRY,
    DIVISION,
    FORT,
    GUNS,
    HQ,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
    several,
)

PAIR = de("A", "85"), fr("F", "66")
TO_PARIS = [75, 66, 56, 46, 37, 28]
TO_MAUBEUGE = [71, 62, 53, 54, 44]


def admin(*counters, **more):
    return Position(de("Z", "91"), *counters, phase="administration", **more)


def arrivals(*counters, side="entente", **more):
    return Position(*counters, phase="reinforcement", side=side, **more)


def test_8_1_the_commander_is_told_his_caps_his_debts_and_what_a_pass_would_do():
    p = Position(*PAIR, caps={"german": 3}, mandated={"german": 1})
    assert p.asked == "Choose a hex to activate, for a CAP. You have 3 CAPs, and the enemy 5."
    assert p.game.prompt.warning.startswith("You owe 1 mandated battle")
    assert (p.buttons, p.refusal("select", "66")) == (["Pass", f"Activate {p.hex_name(85)}"], "8.2")
    assert p.do("pass").game.prompt.warning == "If you pass too, the action phase ends."
    assert p.said("8.1") == "The German side passes."
    assert p.march("66", "57").button("end-phase") == "Hand over to the enemy"
    assert p.game.prompt.warning == ""
    assert Position(*PAIR, caps={"german": 0}).said("8.1") == "The German side has no CAPS left."


def test_9_8_3_a_rally_is_for_supplied_troops_and_is_logged():
    force = de("A", "85", steps=1), de("B", "84", steps=1), de("C", "40", steps=1)
    p = Position(*force, de("H", "83", HQ, steps=1), de("D", "eliminated"))
    assert (p.offered("recover"), p.refusal("recover", "40")) == ({"84", "85"}, "9.8.3")
    assert p.do("recover", "85").said("9.8.3") == f"A recovers in {p.hex_name(85)}."
    assert p.asked.startswith("Rally another hex")


@pytest.mark.parametrize(
    ("turn", "corps", "rallies"), [(11, "ABCD", 0), (12, "ABCD", 2), (12, "AB", 1), (12, "A", 0)]
)
def test_14_1_1_fatigue_halves_a_recovery_rounding_up(turn, corps, rallies):
    p = admin(*several(de, corps, "85", steps=1), turn=turn)
    assert p.asked.endswith(f"Only {rallies} more can.") if rallies else p.phase_is_over


def test_11_4_the_strongest_are_offered_first():
    p = admin(de("A", "75", steps=1), de("B", "75", steps=1, strength="5;1"), fr("F", "75"))
    assert (p.buttons, p.refusal("rally", "Z")) == (["Rally B", "Rally A"], "11.4")


def test_11_3_supplied_guns_reload_and_forts_neither_starve_nor_mend():
    p = admin(de("G", "85", GUNS, steps=1), fr("X", "40", FORT, steps=3), fr("Y", "101", FORT))
    assert p.steps(*"GXY") == [2, 3, 4]


def test_8_4_3_emergency_supply_ends_on_turn_5_and_slows_only_the_headquarters_on_it():
    force = (
        *(de("A", "35"), de("G", "35", GUNS, steps=1), de("H", "85", HQ, steps=1)),
        *(fr("I", "19", HQ, steps=1), de("S", "54"), fr("X", "54", FORT)),
    )
    for turn, steps in ((4, [2, 2, 2, 2]), (5, [1, 1, 2, 2])):
        p = admin(*force, turn=turn, german=TO_MAUBEUGE, besieged=[54], rolls=[6])
        assert p.steps(*"AGHI") == steps


def test_8_4_3_emergency_supply_needs_both_hexes_and_the_fort():
    force = de("S", "54"), fr("X", "54", FORT)
    assert (
        Position(*force, german=TO_MAUBEUGE[:-1], besieged=[54]).track("Emergency supply") == "none"
    )
    assert Position(force[0], german=TO_MAUBEUGE).track("Emergency supply") == "none"
    assert (
        Position(*force, german=[*TO_MAUBEUGE, 75], besieged=[54]).track("Emergency supply")
        != "none"
    )


def test_8_4_3_the_railway_is_not_repaired_while_namur_holds():
    assert not admin(be("X", "64", FORT), rail_repaired=False).state.rail_repaired


def test_11_2_a_supply_line_runs_by_rail_from_the_nearest_source_and_then_by_road():
    force = (
        de("A", "75"),
        de("B", "66"),
        de("C", "40"),
        de("X", "85", FORT),
        be("N", "52"),
        fr("F", "66"),
    )
    p = Position(*force, german=[43, 53, 62])
    lines = {trace.piece: trace for side in ("german", "entente") for trace in p.game.supply(side)}
    assert (lines["A"].text, lines["A"].supplied) == ("Fed by rail from hex 94.", True)
    assert (lines["B"].rail[::2], lines["B"].road) == (("94", "75"), ("75", "66"))
    assert (lines["C"].supplied, "X" in lines) == (False, False)
    assert (lines["N"].text, lines["N"].supplied) == ("Antwerp itself feeds it.", True)


def test_11_2_antwerp_feeds_nobody_once_it_is_german():
    assert (
        Position(be("B", "52"), de("A", "52"), german=[43, 52, 53, 62]).supplied("entente") == set()
    )


def test_8_3_3_unsupplied_troops_take_no_hex():
    p = Position(de("A", "57"), de("B", "85", CAVALRY)).march("57", "56")
    assert p.holder("56") == "entente"
    assert p.march("85", "75", "66").holder("56") == "german"


def test_8_3_4_the_marker_stays_until_the_takers_own_infantry_comes():
    p = Position(de("C", "85", CAVALRY), de("A", "84")).march("85", "75", "76")
    assert p.track("Held by cavalry alone") == "75, 76"
    assert p.march("84", "75").track("Held by cavalry alone") == "76"
    p = Position(fr("C", "75", CAVALRY), fr("F", "74"), side="entente").march("75", "84")
    assert p.track("Held by cavalry alone") == "84"
    assert p.march("74", "84").track("Held by cavalry alone") == "none"


def test_9_5_3_german_forts_are_besieged_too_and_a_corps_holds_a_large_garrison():
    force = fr("F", "75"), de("X", "85", FORT, special="large garrison")
    p = assault(*force, start="75", target="85", side="entente").engage().fire(6, 6)
    assert p.do("conclude", rolls=[1, 1]).said("9.5.3") == f"{p.hex_name(85)} is besieged."
    assert p.march("85", "75").said("9.5.3").endswith("is over.")


def test_9_5_3_a_fort_with_troops_is_not_besieged_and_antwerp_can_be_through_holland():
    p = assault(de("A", "85"), fr("F", "75"), fr("X", "75", FORT)).fight(6, 6, 6).do("stand")
    assert not p.state.besieged
    more = {"scenario": "what-if", "options": ["invade_holland"], "german": [71]}
    p = assault(de("A", "62"), be("X", "52", FORT), start="62", target="52", **more)
    assert p.fight(6, 6).holder("52") == "german"


def test_9_7_a_trench_needs_both_sides_in_supply_and_deepens_once():
    assert not Position(de("A", "40"), fr("F", "40"), de("B", "85")).offered("entrench")
    assert not Position(de("A", "100"), fr("F", "100")).offered("entrench")
    assert admin(de("A", "75"), fr("F", "75"), trenches={75: 2}).said("11.5") == ""


def test_14_1_3_paris_loses_and_regains_its_ten_points_as_it_changes_hands():
    force = fr("F", "18"), de("A", "28")
    p = Position(*force, side="entente", german=[*TO_PARIS, 19], paris_scored=True)
    assert (
        p.march("18", "19").said("14.1.3")
        == "The German side loses 10 victory points with Paris, and has -10."
    )
    p.march("19", "18")
    assert p.march("28", "19").state.points["german"] == 0
    assert Position(*force, german=TO_PARIS).march("28", "19").state.points["german"] == 0


def test_11_1_paris_is_scored_once_and_needs_no_six_points():
    assert admin(german=[19], points={"entente": 5}).state.paris_scored
    assert admin(german=[19], points={"german": -7, "entente": 1}).game.winner == "german"


def test_14_1_2_a_chit_on_the_map_is_not_in_the_cup_and_its_hex_draws_no_other():
    drawn = {84: 1, 85: 1, 94: 1, 99: 2, 102: 2, 104: 2, 106: 3}
    p = Position(fr("F", "87"), side="entente", chits=drawn).do("select", "87")
    p.game.apply(Action("move", cell="96"))
    assert p.state.points["entente"] == 3
    assert admin(turn=9, german=[76], chits={75: 1}).state.points["german"] == 0


def test_14_1_2_german_hexes_are_counted_on_turn_9_and_at_the_end():
    assert admin(turn=8, german=[76]).state.points["german"] == 0
    assert admin(turn=15, german=[76], rolls=[1, 1]).state.points["german"] > 0


def test_14_2_2_its_bonuses_are_for_that_scenario_and_their_own_turns():
    more = {"french_corps_lost": 7, "british_hits": 6}
    assert admin(turn=5, **more).state.points["german"] == 0
    assert admin(turn=6, scenario="short", german=[54, 64], **more).state.points["german"] == 0
    assert admin(turn=5, scenario="short", british_hits=6).state.points["german"] == 3


def test_14_2_2_only_french_corps_and_british_hits_count():
    p = assault(*several(de, "AB", "85"), be("B1", "75", steps=1), fr("D", "75", DIVISION, steps=1))
    p.engage().fire(1, 6, 1, 6)
    assert (p.state.british_hits, p.state.french_corps_lost) == (0, 0)


@pytest.mark.parametrize(
    ("unit", "more", "points"),
    [
        (fr("G", "14"), {}, 0),
        (gb("G", "45"), {}, 0),
        (gb("G", "14", HQ), {}, -1),
        (gb("G", "14"), {"scenario": "what-if"}, 0),
    ],
)
def test_12_1_it_takes_a_british_counter_on_the_coast_in_a_historical_scenario(unit, more, points):
    assert (
        Position(unit, PAIR[0], turn=5, **more).do("pass").do("pass").state.points["entente"]
        == points
    )


def test_7_1_arrivals_are_placed_one_by_one_or_all_nearest_the_enemy():
    force = *several(fr, "RS", "waiting"), fr("L", "waiting", arrives="8"), de("A", "97")
    p = arrivals(*force)
    assert p.asked == "Choose a hex for R, or hold it back."
    assert p.buttons[:3] == [
        "Place 2 counters nearest the enemy",
        "Hold it back",
        f"Place it in {p.hex_name(1)}",
    ]
    assert p.refusal("place", "46") == "7.1.1"
    assert (p.do("delay").asked[:18], p.said("7.1")) == (
        "Choose a hex for S",
        "R waits for a later turn.",
    )
    assert [p.do("place-all").where("S"), p.where("R"), p.where("L")] == [
        "89",
        "waiting",
        "waiting",
    ]


def test_7_1_a_hex_must_have_room_and_supply_and_a_headquarters_needs_an_escort():
    full = several(fr, "UVWXYZ", "4")
    places = arrivals(fr("R", "waiting"), *full, fr("H", "100", HQ), entente=[100]).offered("place")
    assert places == {"1", "13", "19", "61", "80", "89"}
    force = fr("H", "waiting", HQ), de("A", "75"), fr("X", "75", FORT), de("B", "76"), fr("F", "76")
    assert arrivals(*force).offered("place") & {"75", "76"} == {"76"}
    assert arrivals(fr("R", "waiting", setup="100"), entente=[100]).phase_is_over


def test_7_1_3_paris_takes_nobody_when_it_is_cut_off():
    assert "19" not in arrivals(fr("R", "waiting"), german=[9, 10, 18, 20, 28, 29]).offered("place")


def test_7_2_replacements_shun_a_hex_that_has_just_had_a_headquarters():
    p = arrivals(fr("H", "waiting", HQ), fr("R", "eliminated")).do("place", "13")
    assert p.do("replace-now", "R").offered("place") == {"1", "4", "19", "61", "80", "89"}


def test_7_2_the_price_decides_what_is_offered():
    p = arrivals(fr("F", "eliminated"), caps={"entente": 2})
    assert (p.buttons, p.asked.endswith("2 CAPs for this turn.")) == (
        ["Rebuild no more", "F now", "F later"],
        True,
    )
    assert p.do("replace-later", "F").said("7.2") == "F is rebuilt for turn 9."
    p = arrivals(fr("F", "eliminated"), caps={"entente": 1}, turn=8)
    assert p.refusal("replace-now", "F") == "7.2"
    assert p.do("replace-later", "F").said("7.2") == "F is rebuilt for turn 10, disrupted."


def test_14_1_1_the_free_replacement_is_infantry_and_comes_disrupted_on_turn_12():
    dead = gb("G", "eliminated"), gb("C", "eliminated", CAVALRY)
    p = arrivals(*dead, turn=12)
    assert (p.rule, p.buttons) == ("14.1.1", ["Bring back G", "Bring none back"])
    assert (p.do("bring-back", "G").steps("G"), p.state.due[0]) == ([1], 12)


def test_14_1_1_only_the_detachment_joins_a_headquarters_and_only_a_numbered_one():
    staffs = de("H", "85", HQ, special="numbered"), de("N", "84", HQ)
    for special, places in (("detachment", {"85"}), ("", set())):
        p = arrivals(de("D", "waiting", HQ, special=special), *staffs, side="german")
        assert p.offered("place") & {"84", "85"} == places


def east(*force, **more):
    return arrivals(de("H", "72", HQ, special="right wing"), *force, side="german", turn=3, **more)


def test_7_3_the_germans_are_told_what_is_still_owed():
    force = (
        de("A", "73", strength="8;4"),
        *several(de, "BD", "73", BRIGADE),
        *several(de, "CE", "73", CAVALRY),
    )
    p = east(*force, de("X", "85"))
    assert "Send 9 points of infantry and a cavalry division from" in p.asked
    assert p.buttons[:2] == ["Send nothing, and lose 2 victory points", "Send A (8)"]
    assert p.refusal("send-east", "X") == "7.3"
    assert "Send 1 points of infantry and" in p.do("send-east", "A").asked
    assert "Send a cavalry division from" in p.do("send-east", "B").asked
    assert p.offered("send-east") == {"C", "E"}
    p = east(*force).do("send-east", "C")
    assert ("Send 9 points of infantry from" in p.asked, p.offered("refuse")) == (True, set())
    assert p.do("send-east", "A").offered("send-east") == {"B", "D"}


@pytest.mark.parametrize(
    ("strength", "kind", "points"), [(9, CAVALRY, 0), (8, CAVALRY, -2), (9, DIVISION, -2)]
)
def test_7_3_a_wing_that_cannot_send_it_all_pays(strength, kind, points):
    p = east(de("A", "73", strength=f"{strength};4"), de("C", "73", kind))
    assert p.state.points["german"] == points


@pytest.mark.parametrize(("turn", "owed"), [(1, (0, 1)), (3, (0, 1)), (11, (0, 0)), (15, (1, 0))])
def test_14_1_1_the_first_and_last_mandated_battles(turn, owed):
    rolls = {1: [], 3: [1, 1]}.get(turn, [1, 1, 6, 1])
    p = Position(*PAIR, phase="turn", turn=turn, rolls=rolls, withdrew={"german": 0, "entente": 0})
    assert tuple(p.state.mandated.values()) == owed


def test_8_7_2_no_plan_17_battle_is_owed_after_the_withdrawal():
    p = Position(*PAIR, phase="turn", turn=4, rolls=[1, 1, 6, 1], withdrew={"entente": 3})
    assert p.state.mandated["entente"] == 0


def test_14_1_1_the_north_has_one_activation_and_the_bars_end_with_turn_1():
    force = fr("F", "46"), gb("G", "45"), fr("H", "76"), fr("I", "88")
    p = Position(*force, side="entente", turn=1)
    assert p.march("46").do("end-phase").offered("select") == {"88"}
    p = Position(*force, side="entente", turn=1)
    assert p.march("88").do("end-phase").offered("select") == {"45", "46", "88"}
    p = Position(*force, side="entente", turn=2)
    assert p.march("46").do("end-phase").offered("select") == {"45", "46", "76", "88"}


def test_14_3_6_ninth_army_brings_a_cap_as_it_arrives_and_on_every_later_turn():
    more = {"scenario": "what-if", "options": ["more_troops"]}

    def caps(where):
        army = (
            de("H", where, HQ, special="ninth army", arrives="9"),
            de("B", "85", special="ninth army"),
        )
        return Position(*army, *PAIR, phase="turn", rolls=[1, 1, 6, 1], **more).state.caps["german"]

    assert caps("85") == caps("waiting") + 1
    army = de("B", "waiting", special="ninth army"), de("H", "waiting", HQ, special="ninth army")
    assert arrivals(*army, side="german", **more).do("place-all").state.caps["german"] == 6
    assert arrivals(*army, side="german", **more).do("place", "91").state.caps["german"] == 5


def test_14_3_6_ninth_army_invades_on_turn_2_only_and_the_british_may_then_land_at_antwerp():
    more = {"scenario": "what-if", "options": ["invade_holland", "more_troops"]}
    army = de("B", "waiting", special="ninth army")
    assert not Position(army, PAIR[0], turn=3, **more).offered("invade")
    assert Position(army, turn=2, **more).do("invade", "71").do("halt").offered("invade") == set()
    assert "52" in arrivals(gb("G", "waiting", special="lands"), **more).offered("place")


def test_14_3_6_the_landing_takes_the_strongest_divisions_that_are_due():
    more = {"side": "entente", "scenario": "what-if", "options": ["rule_britannia"], "turn": 10}
    strong = gb("S", "waiting", DIVISION, strength="3;2", arrives="10")
    late = gb("L", "waiting", DIVISION, strength="4;2", arrives="11")
    p = Position(*several(gb, "GHIJ", "waiting", DIVISION), strong, late, **more).do("land", "15")
    assert [p.where(each) for each in "SJL"] == ["15", "waiting", "waiting"]


def test_14_3_6_the_landing_is_the_ententes_and_opens_no_railway_but_its_own_port():
    more = {"scenario": "what-if", "options": ["rule_britannia"], "turn": 10}
    assert not Position(gb("G", "waiting", DIVISION), PAIR[0], **more).offered("land")
    force = gb("G", "33"), de("A", "33"), gb("H", "34"), fr("F", "24"), de("B", "24")
    ashore = Position(
        *force, german=[23, 24, 25, 32, 33, 35, 42, 43, 44], beachhead=numbered(32), **more
    )
    assert ashore.supplied("entente") == {"F"}


def test_11_4_a_railway_repaired_after_the_supply_check_comes_too_late_for_recovery():
    more = {"german": [75, 66, 56, 57, 47], "rail_repaired": False, "turn": 5}
    p = Position(de("A", "37"), de("B", "46", steps=1), phase="administration", **more)
    assert (p.supplied("german"), p.steps("A", "B")) == ({"A", "B"}, [1, 2])


def test_11_4_those_who_starved_can_rally_for_a_cap_once_they_are_in_supply():
    p = Position(de("A", "85", steps=1), starved=(0,))
    assert p.do("recover", "85").steps("A") == [2]


def test_14_1_1_a_recovery_is_an_activation_under_the_limits_of_turn_1():
    force = [fr(f"F{cell}", cell, steps=1) for cell in ("45", "46", "66", "88")]
    p = Position(*force, side="entente", turn=1)
    assert (p.offered("recover"), p.refusal("recover", "66")) == ({"45", "46", "88"}, "14.1.1")
    assert p.do("recover", "45").offered("recover") == {"88"}
    assert p.refusal("recover", "87") == "9.8.3"


def test_9_4_4_the_belgian_withdrawal_slows_their_headquarters():
    p = assault(de("A", "71"), be("B", "62"), be("H", "62", HQ), start="71", target="62", turn=1)
    assert p.do("attack").do("give-way").steps("B", "H") == [2, 1]


def test_9_8_3_troops_in_the_first_hex_of_the_map_can_rally():
    assert Position(fr("F", "1", steps=1), side="entente").offered("recover") == {"1"}


def test_11_4_only_the_disrupted_are_offered_and_use_up_a_hexs_recoveries():
    force = de("A", "75"), de("B", "75", steps=1), fr("F", "75")
    p = Position(*force, phase="administration")
    assert (p.steps("B"), p.phase_is_over) == ([2], True)
