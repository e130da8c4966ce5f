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


def kinds(p):
    return [action.kind for action in p.game.legal_actions()]


def test_3_0_an_impulse_is_a_pass_a_tactical_action_or_a_strategic_one():
    p = Position(de("L", "58", LEADER), de("R", "pool"))
    assert kinds(p) == ["pass", "tactical", "strategic", "reinforce"]


@pytest.mark.parametrize("disc", ["german", "entente"])
def test_3_1_the_side_with_the_disc_opens_the_next_turn(disc):
    p = Position(de("A", "56"), disc=disc).pass_twice()
    assert (p.state.turn, p.game.to_move) == (2, disc)


def test_3_2_only_the_phasing_side_moves():
    assert Position(de("A", "56"), fr("F", "46")).do("pass").refusal("select", "F") == "3.2"


def test_3_3_the_disc_has_to_be_held_to_be_spent_and_then_changes_sides():
    assert Position(de("A", "56"), disc="entente").refusal("strategic") == "3.3"
    p = Position(de("A", "56"), fr("F", "46")).do("strategic").do("end-phase")
    assert (p.game.to_move, "strategic" in kinds(p)) == ("entente", True)


def test_6_0_reinforcements_fill_their_armys_icons_one_to_each():
    p = Position(*(de(f"R{n}", "pool") for n in range(3))).do("reinforce")
    assert p.offered("place") == {"23", "24"}
    assert p.do("place", "24").offered("place") == {"23"}


def test_6_0_with_no_icon_free_they_go_to_home_cities_one_to_each_and_two_to_lille():
    reserves = [fr(f"R{n}", "pool", army="fr-reserve") for n in range(4)]
    p = Position(*reserves, side="german", german=["49"]).pass_twice()
    assert {"17", "50", "72"} <= p.offered("place")
    assert not {"49", "7", "46"} & p.offered("place")
    assert "50" not in p.do("place", "50").offered("place")
    assert "17" in p.do("place", "17").offered("place")
    assert "17" not in p.do("place", "17").offered("place")


def test_7_1_a_strategic_action_brings_only_one_block_to_lille():
    reserves = [fr(f"R{n}", "pool", army="fr-reserve") for n in range(2)]
    p = Position(*reserves, side="entente").do("reinforce")
    assert "17" not in p.do("place", "17").offered("place")


def test_6_0_a_block_with_nowhere_to_go_returns_to_the_pool():
    p = Position(be("B", "pool"), side="entente", german=["6", "7", "8", "19", "20", "21"])
    assert (p.do("reinforce").where("B"), p.game.to_move) == ("pool", "german")


def test_6_1_a_green_numbered_block_joins_the_pool_on_its_turn():
    late = de("R2", "waiting", arrives="2"), de("R3", "waiting", arrives="3")
    p = Position(*late).pass_twice().do("place-all")
    assert (p.where("R2") in ("23", "24"), p.where("R3")) == (True, "waiting")


def test_7_0_only_two_passes_in_a_row_end_a_turn():
    p = Position(de("A", "56"), fr("L", "46", LEADER)).do("pass").do("end-phase")
    p.activate("L").do("end-phase").do("pass").do("end-phase")
    assert p.state.turn == 1
    assert "month ends" in p.game.view("entente").prompt.warning
    assert p.do("pass").do("end-phase").state.turn == 2


def test_7_0_1_example_a_surrounded_frenchman_is_isolated():
    p = Position(fr("F", "2"), side="entente", german=["1", "3", "14", "27"])
    assert p.do("strategic").refusal("select", "F") == "7.0.1"
    assert Position(fr("F", "2"), german=["1", "3", "14"]).supplied("entente") == {"F"}


def test_7_0_1_example_the_british_need_a_landing_area_that_is_not_contested():
    force = gb("G", "5"), de("A", "5")
    assert Position(*force, german=["1"]).supplied("entente") == set()
    assert Position(*force).supplied("entente") == {"G"}


def test_7_0_1_example_contested_neighbours_isolate_a_belgian():
    fights = [
        nation(f"{nation.__name__}{n}{a}", a)
        for a in ("6", "7", "18", "19")
        for n, nation in enumerate((de, fr))
    ]
    assert "B" not in Position(be("B", "8"), *fights).supplied("entente")
    assert "B" in Position(be("B", "8"), *fights[2:]).supplied("entente")


def test_7_0_1_isolation_lasts_for_the_whole_impulse():
    p = Position(fr("F", "2"), fr("G", "15"), side="entente", german=["1", "3", "14", "27"])
    p.do("strategic").move("G", "27")
    assert "F" in p.supplied("entente")
    assert p.refusal("select", "F") == "7.0.1"


def test_7_1_example_five_blocks_sail_build_disengage_and_engage():
    british = gb("GI", "GB"), gb("GC", "GB", CAVALRY)
    french = fr("F", "49"), fr("H", "49"), fr("L", "17", LEADER), fr("X", "80")
    p = Position(*british, *french, be("B", "7", faces="3b;2b;1b"), de("A", "49"), side="entente")
    p.do("strategic").do("select", "GI").do("sail", "5").do("select", "GC").do("sail", "1")
    p.do("select", "B").do("garrison").do("garrison").do("select", "F").do("move", "52")
    assert not p.offered("move")
    assert p.move("L", "49").offered("select") == set()
    assert (p.fight("49").score[0], p.discs("7")) == (4 + 4, 2)
    assert (p.take_hits().state.disc, p.said("7.7")) == ("german", "")


def test_7_1_a_strategic_action_makes_one_engagement_and_the_disc_cannot_answer_it():
    force = de("A", "56"), de("B", "57"), fr("F", "48"), fr("G", "72"), fr("H", "47")
    p = Position(*force).do("strategic").move("A", "48").do("select", "B")
    assert p.refusal("move", "72") == "7.5"
    assert p.do("halt").do("end-phase").do("attack").refusal("general-retreat") == "7.5.1.2"


def test_7_1_reinforcing_draws_the_strategic_value_and_nothing_else_happens():
    p = Position(*(de(f"R{n}", "pool") for n in range(9))).do("reinforce").do("place-all")
    assert [p.where(f"R{n}") for n in range(9)].count("pool") == 2
    assert p.phase == "Entente impulse"


def test_7_2_a_tactical_action_needs_a_leader():
    assert Position(de("A", "56")).refusal("tactical") == "7.2"
    leaders = de("L", "58", LEADER), de("M", "57", LEADER)
    assert Position(*leaders).do("tactical").refusal("end-phase") == "7.2"


def test_7_8_a_pass_moves_one_block_which_may_disengage_but_not_engage():
    p = Position(de("A", "48"), de("B", "57"), fr("F", "48"), fr("G", "72")).do("pass")
    assert "56" in p.reach("A")
    assert p.do("select", "B").refusal("move", "72") == "7.8"
    assert p.refusal("move", "48") == "7.8"
    assert p.do("move", "56").do("halt").offered("select") == set()


def test_7_8_a_block_that_is_picked_up_and_left_does_not_use_the_move():
    p = Position(de("A", "56"), de("B", "57"), fr("F", "46")).do("pass").move("A")
    assert (p.offered("select"), p.refusal("select", "A")) == ({"B"}, "7.4")


def test_7_8_building_a_garrison_uses_the_move():
    p = Position(de("A", "56"), de("B", "57"), fr("F", "46")).do("pass")
    assert p.do("select", "B").do("garrison").do("halt").offered("select") == set()


RING = ["18", "4", "6", "16", "28", "29", "30"]


def test_7_9_only_the_isolated_in_the_enemys_presence_wear_away():
    force = fr("F", "17"), de("A", "17"), fr("G", "2"), fr("H", "48"), de("B", "48")
    german = [*RING, "32", "34", "1", "3", "14", "27"]
    p = Position(*force, german=german, garrisons={"17": 3}).pass_twice()
    assert (p.steps(*"FAGH"), p.discs("17")) == ([3, 4, 4, 4], 1)


def test_7_9_a_starved_fortress_falls_to_its_besieger():
    p = Position(de("A", "17"), german=[*RING, "32", "34"], garrisons={"17": 2}).pass_twice()
    assert (p.holder("17"), p.state.valour["Germany"]) == ("german", 2)


def test_7_10_example_the_side_without_the_disc_draws_and_restores_first():
    turn_two = [block.side for block in BOX.components.blocks if block.arrives == 2]
    assert sorted(turn_two) == ["entente", "entente", "german"]
    allies = (
        be("LB", "19", LEADER, steps=1),
        fr("L5", "46", LEADER, steps=2),
        gb("LG", "5", LEADER, steps=2),
    )
    germans = [de(f"L{n}", "58", LEADER, steps=steps) for n, steps in ((1, 1), (2, 1), (4, 3))]
    pools = [nation(f"R{n}{i}", "pool") for i, nation in enumerate((fr, de)) for n in range(8)]
    p = Position(*allies, *germans, *pools).pass_twice()
    assert p.game.to_move == "entente"
    for leaders in ("LB L5 L5 LG LG", "L1 L1 L1 L2 L2 L2 L4"):
        p.do("place-all")
        for leader in leaders.split():
            p.do("restore", leader)
    assert p.steps("LB", "L5", "LG", "L1", "L2", "L4") == [2, 4, 4, 4, 4, 4]
    assert [[p.where(f"R{n}{i}") for n in range(8)].count("pool") for i in (0, 1)] == [3, 1]
    assert p.phase == "German impulse"


def test_7_10_an_isolated_leader_is_not_restored():
    leaders = fr("L", "2", LEADER, steps=2), fr("M", "46", FOCH, steps=2)
    assert Position(*leaders, german=["1", "3", "14", "27"]).pass_twice().offered("restore") == {
        "M"
    }


@pytest.mark.parametrize(
    ("options", "taken", "left"), [([], [], 2), (["paris"], [], 1), (["paris"], ["50"], 2)]
)
def test_8_2_germany_loses_a_point_each_turn_without_paris(options, taken, left):
    p = Position(de("A", "56"), options=options, german=taken, valour={"Germany": 2})
    assert p.pass_twice().state.valour["Germany"] == left
