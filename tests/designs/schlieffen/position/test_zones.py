import pytest

from tests.designs.schlieffen.small_positions import (
    DEPOT,
    FORT,
    FORTRESS,
    HQ,
    Position,
    combat,
    de,
    fr,
    row,
    track,
)


def stopped_in_1504(*defenders, **more):
    p = Position(fr("F", "1503"), *defenders, side="entente", **more)
    return not p.do("select", "F").do("move", "1504").offered("halt")


def test_7_0_a_corps_has_a_zone_across_rivers_and_without_supply():
    assert stopped_in_1504(de("A", "1505", supply="out"), rivers=[("1504", "1505")])


@pytest.mark.parametrize("kind", [HQ, DEPOT, FORT])
def test_7_0_other_counters_have_no_zone(kind):
    assert not stopped_in_1504(de("A", "1505", kind))


def test_7_0_a_corps_in_a_fort_or_fortress_has_no_zone():
    assert not stopped_in_1504(de("A", "1505"), de("X", "1505", FORT))
    assert not stopped_in_1504(de("A", "1505"), ground={"1505": FORTRESS})


def test_7_1_a_move_ends_in_the_first_enemy_zone():
    p = Position(de("A", "1402"), fr("F", "1505")).do("select", "A")
    assert "1404" in p.offered("move")
    assert p.refusal("move", "1406") == "7.1"


def test_7_1_a_counter_leaves_a_zone_only_by_a_free_hex():
    p = Position(de("A", "1504", movement="1"), fr("F", "1505"), fr("G", "1502")).do("select", "A")
    assert p.offered("move") == {"1403", "1603"}
    assert (p.refusal("move", "1404"), p.refusal("move", "1503")) == ("7.1", "7.1")


def test_7_2_supply_passes_through_an_enemy_zone_only_where_a_friend_stands():
    force = fr("H", "1505", HQ), de("A", "1409")
    railway = {"railways": track(*row(15, 5, 14))}
    assert Position(*force, **railway).supplied("entente") == set()
    assert "H" in Position(*force, fr("F", "1509"), fr("G", "1510"), **railway).supplied("entente")


def test_7_3_no_retreat_enters_an_enemy_zone_even_to_join_a_friend():
    p = combat(de("A", "1504", combat="12;6"), de("B", "1507"), fr("F", "1505"), fr("G", "1506"))
    p.attack("1505").do("roll", rolls=[3])
    assert p.offered("retreat") == {"1405", "1605"}
    assert p.refusal("retreat", "1506") == "7.3"


def test_7_4_an_advance_ignores_enemy_zones():
    p = combat(de("A", "1504", combat="40;20"), fr("F", "1505", steps=1), fr("G", "1404"))
    assert p.attack("1505").do("roll").do("advance", "A").where("A") == "1505"


def test_7_5_a_friend_opens_a_zone_to_command_but_not_to_movement():
    force = de("H", "1503", HQ), de("A", "1505"), fr("F", "1404")
    assert not Position(*force).in_command("A")
    p = Position(*force, de("B", "1504"))
    assert p.in_command("A")
    assert not p.do("select", "H").do("move", "1504").offered("halt")
