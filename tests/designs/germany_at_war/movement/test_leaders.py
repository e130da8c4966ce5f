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


def test_7_3_an_isolated_leader_cannot_be_activated():
    leaders = fr("L", "2", LEADER), fr("M", "46", LEADER), fr("N", "53", LEADER)
    p = Position(*leaders, side="entente", german=["1", "3", "14", "27"]).do("tactical")
    assert p.refusal("select", "L") == "7.0.1"


def test_7_3_1_there_are_seven_six_and_two_single_leaders_each_for_his_own_army():
    nations = [block.nation for block in BOX.components.blocks if block.kind == "leader"]
    assert [nations.count(n) for n in ("Germany", "France", "Britain", "Belgium")] == [7, 6, 1, 1]
    p = Position(de("L", "58", LEADER), de("A", "56"), de("B", "56", army="de-1st")).activate("L")
    assert p.refusal("select", "B") == "7.3.1.5"


def test_7_3_1_1_a_leaders_stars_help_every_battle_next_to_him():
    force = de("L", "57", LEADER, steps=3), de("M", "58", LEADER), de("A", "56"), de("B", "73")
    p = (
        Position(*force, fr("F", "48"), fr("G", "72"))
        .activate("L", "M")
        .move("A", "48")
        .move("B", "72")
    )
    assert p.fight("48").score[0] == 4 + 3
    assert p.fight("72").score[0] == 2 + 3


def test_7_3_1_2_a_leader_rides_four_points_and_is_never_revealed_with_the_enemy_or_in_a_crowd():
    p = Position(de("L", "56", LEADER), fr("F", "55"), de("A", "36"), de("B", "36")).do("tactical")
    assert "46" in p.offered("move")
    assert "45" not in p.offered("move")
    assert (p.refusal("move", "55"), p.refusal("move", "36")) == ("7.3.1.2", "2.4")
    assert p.do("activate", "L").offered("move") == set()


def test_7_3_1_2_an_engaged_leader_has_to_disengage_first():
    p = Position(de("L", "48", LEADER), fr("F", "48")).do("tactical")
    assert not p.offered("activate")
    assert p.do("move", "56").offered("activate") == {"L"}


def test_7_3_1_3_a_heart_has_no_stars_less_range_and_dies_of_his_activation():
    force = de("L", "57", LEADER, steps=1), de("A", "56"), de("B", "58"), fr("F", "48")
    p = Position(*force).activate("L")
    assert p.offered("select") == {"A"}
    assert p.move("A", "48").fight().score[0] == 4
    assert p.where("L") == "eliminated"


def test_7_3_1_3_a_heart_fights_with_1_and_takes_three_hits():
    for strength, steps in ((3, 1), (4, 0)):
        p = Position(de("A", "56", faces=f"{strength}r"), fr("L", "48", LEADER, steps=1))
        assert p.do("strategic").move("A", "48").fight().score == (strength, 1)
        assert p.steps("L") == [steps]


def test_7_3_1_4_a_leader_in_the_battle_adds_his_strength_and_an_idle_one_beside_it_nothing():
    p = Position(de("L", "56", LEADER, steps=3), de("M", "57", LEADER), fr("F", "48")).do(
        "strategic"
    )
    assert p.move("L", "48").fight().score[0] == 3


@pytest.mark.parametrize(("nation", "reach"), [(fr, 1), (be, 1), (gb, 2)])
def test_7_3_1_5_range_is_one_area_or_two(nation, reach):
    line = [nation(f"B{n}", area) for n, area in enumerate(("16", "15", "43", "44"))]
    p = Position(nation("L", "16", LEADER), *line, side="entente").activate("L")
    assert p.offered("select") == {f"B{n}" for n in range(reach + 1)}


def test_7_3_1_5_example_range_may_start_in_a_contested_area_but_not_cross_one():
    force = fr("L", "2", FOCH, steps=3), fr("F", "17"), de("A", "17")
    assert Position(*force, side="entente").activate("L").offered("select") == {"F"}
    barred = [nation(f"X{n}{a}", a) for a in ("4", "16") for n, nation in enumerate((de, be))]
    assert Position(*force, *barred, side="entente").activate("L").offered("select") == set()


@pytest.mark.parametrize(("steps", "reach"), [(4, 4), (3, 3), (2, 2), (1, 0)])
def test_7_3_1_6_foch_commands_every_frenchman_as_far_as_his_stars(steps, reach):
    line = [fr(f"B{n}", area) for n, area in enumerate(("1", "2", "3", "16", "17", "18"))]
    others = fr("M", "1", LEADER, army="fr-4th"), gb("G", "1")
    p = Position(fr("L", "1", FOCH, steps=steps), *line, *others, side="entente").activate("L")
    assert p.offered("select") == {"M", *(f"B{n}" for n in range(reach + 1))}


def test_7_3_1_7_with_foch_next_door_the_disc_doubles_the_french():
    british = gb("G", "47", faces="3b"), gb("LG", "35", LEADER)
    force = fr("F", "47"), *british, de("A", "48", faces="30b")

    def declared(foch):
        p = Position(fr("L", foch, FOCH), *force, side="entente").activate("L", "LG")
        return p.move("F G", "48").do("end-phase")

    assert declared("47").fight(boost="foch").score[0] == 8 + 3 + 4
    assert declared("35").refusal("foch") == "7.3.1.7"


def test_7_3_2_a_block_does_one_thing_in_an_action():
    p = Position(fr("L", "46", LEADER), fr("F", "49"), fr("C", "46", CAVALRY), side="entente")
    p.activate("L").do("select", "F").do("garrison").do("halt")
    assert (p.refusal("select", "F"), p.refusal("select", "L")) == ("7.4", "7.4")


def test_7_7_every_activated_leader_loses_a_step_and_stands_up_again():
    p = Position(de("L", "58", LEADER), de("M", "57", LEADER), de("N", "56", LEADER))
    assert p.activate("L", "M").do("end-phase").steps(*"LMN") == [3, 3, 4]
    assert p.seen_by("entente") == set()


def test_7_3_1_2_a_leader_who_rides_in_legs_has_only_what_is_left():
    p = Position(de("L", "58", LEADER, movement="3"), fr("F", "40")).do("tactical")
    assert {"57", "72"} <= p.offered("move")
    p.do("move", "56")
    assert "57" in p.offered("move")
    assert "72" not in p.offered("move")
