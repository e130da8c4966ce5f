import pytest

from tests.designs.grand_illusion.small_positions import (
    CAVALRY,
    DIVISION,
    FORT,
    FORTUNE,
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

DUEL = de("A", "85"), fr("F", "75")
BEHIND_75 = [66, 67, 74, 76]


def beaten(*others, **more):
    return assault(*DUEL, *others, **more).fight(1, 6)


def test_9_4_1_a_side_with_no_undisrupted_infantry_retreats_if_the_other_has_some():
    assert (beaten().game.to_move, beaten().offered("stand")) == ("entente", set())
    assert assault(*DUEL).fight(6, 1).game.to_move == "german"
    assert assault(*DUEL).fight(1, 1).offered("stand")


def test_9_4_1_trenches_and_the_vosges_excuse_it():
    assert beaten(trenches={75: 1}).offered("stand")
    p = assault(fr("F", "97"), de("A", "102"), start="97", target="102", side="entente")
    assert p.fight(1, 6).offered("stand")


def test_9_4_1_a_rout_counts_undisrupted_units_and_cavalry_alone_retreats_from_cavalry():
    p = assault(*several(de, "AB", "85"), fr("F", "75")).fight(6, 6, 6, fortune=2)
    assert "defenders have to retreat" in p.said("9.4.1")
    horse = assault(de("A", "85", CAVALRY), fr("F", "75", CAVALRY)).fight(1, 6)
    assert "defenders have to retreat" in horse.said("9.4.1")


def test_9_4_2_the_defender_may_retreat_with_everyone_even_after_winning():
    p = (
        assault(*DUEL, fr("H", "75", HQ))
        .fight(6, 1)
        .do("retreat", "85")
        .do("give-way")
        .do("retreat", "66")
    )
    assert [p.where(name) for name in "AFH"] == ["85", "66", "66"]


def test_9_4_3_retreats_follow_the_priorities():
    assert beaten(de("B", "66"), fr("G", "66")).offered("retreat") == {"67", "74", "76"}
    assert beaten(de("B", "66"), fr("G", "66"), german=[67, 74, 76]).where("F") == "66"
    guards = [de(f"G{cell}", str(cell)) for cell in (66, 67, 74, 84)]
    assert beaten(*guards, german=[76]).where("F") == "76"
    assert beaten(*guards, de("B", "76"), fr("G", "76"), german=[76]).where("F") == "76"
    assert beaten(*guards, de("B", "76")).where("F") == "eliminated"


def test_9_4_3_a_retreat_through_cavalry_costs_a_hit_and_the_cavalry_may_give_way():
    guards = [de(f"G{cell}", str(cell)) for cell in (66, 67, 74, 84)]
    p = assault(*DUEL, *guards, de("C", "76", CAVALRY)).fight(6, 6).do("give-way")
    assert (p.where("F"), p.steps("F"), p.game.to_move, p.rule) == ("76", [1], "german", "9.4.2")


def test_9_4_3_a_full_hex_costs_a_step_and_another_hex_and_a_force_may_split():
    p = assault(*DUEL, *several(fr, "UVWXYZ", "66"), german=[67, 74, 76]).fight(6, 6).do("give-way")
    assert (p.do("retreat", "57").where("F"), p.steps("F")) == ("57", [1])
    split = assault(*DUEL, fr("G", "75")).fight(6, 6, 6).do("give-way").do("only", "G")
    split.do("retreat", "66").do("retreat", "76")
    assert (split.where("G"), split.where("F")) == ("66", "76")


def test_9_4_4_a_lone_headquarters_escapes_slowed_or_is_lost():
    p = assault(de("A", "85"), fr("H", "75", HQ), fr("F", "57"), fr("I", "57", HQ), fr("G", "19"))
    assert (p.where("H"), p.steps("H", "I")) == ("57", [1, 1])
    assert (
        assault(de("A", "85"), fr("H", "75", HQ), fr("F", "57"), german=BEHIND_75).where("H")
        == "removed"
    )


@pytest.mark.parametrize(
    ("unit", "die", "due"),
    [
        (fr("F", "14"), 4, 12),
        (fr("F", "14"), 5, None),
        (gb("F", "14"), 5, 12),
        (be("F", "14"), 2, None),
        (fr("F", "14", special="territorial"), 2, 12),
    ],
)
def test_9_4_5_troops_trapped_on_the_coast_may_escape_by_sea(unit, die, due):
    ring = de("A", "24"), de("B", "15"), de("C", "23")
    p = assault(*ring, unit, start="24", target="14", german=[71, 62, 53, 54, 44, 34])
    p.engage().fire(1, 6).do("conclude", rolls=[die])
    assert (p.where("F"), p.state.due[-1]) == (("waiting", due) if due else ("eliminated", 1))


def test_9_5_1_a_fort_is_hit_only_by_a_1_and_never_attacks():
    assert assault(de("A", "85", strength="6;3"), fr("X", "75", FORT)).engage().fire(
        2, 6
    ).needed == [1, 4]
    assert assault(de("A", "85"), fr("X", "75", FORT)).engage().fire(1, 6).factors("X") == "3"
    assert Position(de("X", "85", FORT), fr("F", "85")).game.to_move == "entente"


@pytest.mark.parametrize(("special", "holder"), [("", "german"), ("large garrison", "entente")])
def test_9_5_2_a_large_garrison_needs_a_corps_to_besiege_it(special, holder):
    assert (
        assault(de("A", "85", DIVISION), fr("X", "75", FORT, special=special))
        .fight(6, 6)
        .holder("75")
        == holder
    )


def test_9_5_3_a_siege_needs_undisrupted_infantry_and_ends_when_it_leaves():
    assert assault(de("A", "85"), fr("X", "75", FORT)).fight(6, 1).holder("75") == "entente"
    p = assault(de("A", "85"), fr("X", "75", FORT)).fight(6, 6)
    assert (p.holder("75"), p.march("75", "85").holder("75")) == ("german", "entente")


@pytest.mark.parametrize(
    ("special", "die", "falls"),
    [("", 2, True), ("", 3, False), ("large garrison", 2, False), ("large garrison", 1, True)],
)
def test_9_5_3_a_besieged_fort_may_surrender(special, die, falls):
    p = Position(
        de("A", "75"),
        fr("X", "75", FORT, special=special),
        phase="administration",
        besieged=[75],
        rolls=[die],
    )
    assert (p.where("X") == "removed") == falls


def siege(guns="G"):
    return assault(
        de("A", "85"), *several(de, guns, "85", GUNS), fr("X", "75", FORT, armour="1;1;0;0")
    ).do("attack")


def test_9_5_4_guns_fire_until_they_miss_and_only_once_a_turn():
    p = siege().do("bombard", "X", rolls=[3, 3, 5, *FORTUNE[8]])
    assert (p.needed, p.steps("X", "G")) == ([3, 3, 4], [2, 1])


def test_9_5_4_two_batteries_together_add_a_hit_and_the_fortunes_are_rolled_even_for_no_fort():
    assert siege("GH").do("concentrate", "X", rolls=[6, 6, *FORTUNE[8]]).steps(*"XGH") == [3, 1, 1]
    p = siege("GH").do("concentrate", "X", rolls=[1, 1, 1, 1, *FORTUNE[5]])
    assert (p.holder("75"), p.steps("H"), p.state.caps["german"]) == ("german", [1], 5)


def test_9_5_4_guns_alone_with_the_enemy_are_lost():
    assert (
        assault(fr("F", "75"), de("G", "84", GUNS), start="75", target="84", side="entente").where(
            "G"
        )
        == "removed"
    )


def test_12_5_antwerp_cannot_be_besieged():
    assert (
        assault(de("A", "62"), be("X", "52", FORT), start="62", target="52", german=[71])
        .fight(6, 6)
        .holder("52")
        == "entente"
    )


def test_12_5_two_corps_keep_the_belgians_in_antwerp_and_ghent_stays_open():
    more = {"turn": 3, "bottled": True, "german": [71, 62]}
    for corps, shut in (("AB", True), ("A", False)):
        p = Position(
            be("B1", "52"), fr("F", "19"), *several(de, corps, "53"), side="entente", **more
        )
        assert ("52" not in p.offered("select")) == shut
    late = Position(be("B", "52"), de("A", "53"), **{**more, "turn": 8})
    assert late.do("select", "53").refusal("move", "43") == "12.5"


def test_12_6_the_division_at_namur_may_leave_and_land_again_five_turns_later():
    p = assault(
        de("A", "72"), be("B", "64", DIVISION, special="namur"), start="72", target="64"
    ).fight(1, 6)
    p.do("go-by-sea", "B")
    assert (p.state.due[1], p.steps("B"), p.state.entry[1]) == (12, [2], "source")
