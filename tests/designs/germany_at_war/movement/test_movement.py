import pytest

from histwar.designs.germany_at_war.components.catalogue import BOX
from tests.designs.germany_at_war.small_positions import (
    CAVALRY,
    FOCH,
    LEADER,
    Position,
    be,
    de,
    fr,
    gb,
)


def cost(start, end, *others, **more):
    def reaches(points):
        p = Position(de("A", start, movement=str(points)), *others, **more).do("strategic")
        return end in p.reach("A")

    return next(filter(reaches, range(1, 9)))


def test_7_4_every_cost_adds_up():
    assert cost("21", "10", de("B", "32"), de("C", "32"), german=["10", "34"]) == 2 + 1
    assert cost("21", "10", fr("F", "10"), german=["32", "34"]) == 2 + 1 + 1


def test_7_4_a_block_may_pass_through_a_full_area():
    p = Position(de("A", "58", movement="2"), *(de(f"B{n}", "56") for n in range(4))).do("pass")
    assert "48" in p.reach("A")
    assert "56" not in p.reach("A")


def test_7_4_1_infantry_moves_three_and_the_mounted_five():
    allowances = {(b.kind, b.movement) for b in BOX.components.blocks if b.special != "static"}
    assert allowances == {("infantry", 3), ("cavalry", 5), ("leader", 5)}


def test_7_4_2_a_leader_boosts_infantry_and_cavalry_but_no_leader():
    force = fr("L", "46", FOCH), fr("F", "46"), fr("C", "46", CAVALRY), fr("M", "46", LEADER)

    def points(p, name):
        return p.do("select", name).game.view("both").prompt.text.split("It has ")[1][0]

    assert [points(Position(*force, side="entente").activate("L"), n) for n in "FCM"] == list("465")
    assert points(Position(*force, side="entente").do("strategic"), "F") == "3"


def test_7_4_3_engaging_costs_a_point_and_ends_the_move():
    assert cost("56", "48", fr("F", "48")) == 2
    p = Position(de("A", "56", CAVALRY), fr("F", "48")).do("strategic").do("select", "A")
    assert not p.do("move", "48").offered("halt")


def test_7_4_3_a_block_disengages_into_friendly_ground_and_may_then_engage_again():
    fight = fr("F", "48"), de("B", "48")
    assert cost("48", "57", *fight) == 2
    assert cost("48", "47", *fight) == 2 + 1 + 1
    assert cost("48", "72", *fight, fr("G", "72")) == 2 + 2


def test_7_4_4_only_a_major_river_costs_a_point():
    assert (cost("57", "72"), cost("57", "70")) == (1, 2)


@pytest.mark.parametrize(("way", "firepower"), [("move", 2), ("detour", 4)])
def test_7_4_4_a_block_takes_the_shortest_way_in_or_goes_round_the_river(way, firepower):
    p = Position(de("A", "57", movement="4"), fr("F", "72")).do("strategic").do("select", "A")
    assert p.do(way, "72").fight().score[0] == firepower


def test_7_4_4_of_two_ways_that_cost_the_same_a_block_takes_the_drier():
    p = Position(de("A", "57"), fr("F", "70")).do("strategic").move("A", "70").fight()
    assert (p.score[0], p.holder("48")) == (4, "german")


RAIL = {"options": ["rail_movement"]}


def test_8_3_rail_goes_any_distance_over_friendly_uncontested_areas():
    def stations(p):
        return p.do("select", "A").offered("rail")

    assert "12" in stations(Position(de("A", "92"), **RAIL).do("pass"))
    assert not {"17", "48"} & stations(Position(de("A", "92"), german=["17"], **RAIL).do("pass"))
    assert not stations(Position(de("A", "92")).do("pass"))
    assert not stations(Position(de("A", "92"), fr("F", "92"), **RAIL).do("pass"))
    assert not stations(Position(de("A", "92"), de("L", "92", LEADER), **RAIL).activate("L"))


def test_8_3_example_three_germans_go_by_rail_and_four_march():
    p = Position(*(de(f"A{n}", "77" if n < 4 else "57") for n in range(8)), **RAIL).do("strategic")
    for name in ("A0", "A1", "A2"):
        p.do("select", name).do("rail", "12")
    assert p.move("A4 A5 A6 A7", "56").offered("select") == set()


def test_8_3_example_sea_rail_and_road_share_the_five_moves():
    force = gb("G", "GB"), gb("H", "GB"), fr("F", "91"), fr("E", "46"), be("B", "19"), be("X", "7")
    p = Position(*force, side="entente", **RAIL).do("strategic")
    p.do("select", "G").do("sail", "5").do("select", "H").do("sail", "5")
    p.do("select", "F").do("rail", "4").move("E", "30").move("B", "18")
    assert p.offered("select") == set()


@pytest.mark.parametrize(
    ("kind", "area", "rides"), [(CAVALRY, "48", True), (None, "48", False), (CAVALRY, "70", False)]
)
def test_7_6_cavalry_that_clears_a_green_area_moves_one_point_more(kind, area, rides):
    p = Position(de("A", "57", kind, faces="9r"), fr("F", area, steps=1), fr("G", "55")).do(
        "strategic"
    )
    assert (p.move("A", area).fight().phase == "German impetus") == rides
    assert not rides or p.reach("A") == {"33", "36", "47", "56", "57", "70"}
