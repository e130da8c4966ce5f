import pytest

from tests.designs.schlieffen.small_positions import (
    CITY,
    DEPOT,
    HQ,
    Position,
    be,
    combat,
    country,
    de,
    fr,
    row,
    track,
)

STAFF = de("H", "1501", HQ)


def cost_of_entering(**more):
    def reaches(points):
        p = Position(de("A", "1504", movement=str(points)), **more).do("select", "A")
        return "1505" in p.offered("move")

    return next(filter(reaches, range(1, 6)))


def test_10_0_a_counter_reaches_every_hex_within_its_allowance():
    p = Position(de("A", "1507", movement="2")).do("select", "A")
    assert len(p.offered("move")) == 6 + 12


def test_10_1_points_are_spent_hex_by_hex_and_never_lent():
    p = Position(de("A", "1501"), de("B", "1501", movement="6")).do("select", "A")
    p.do("move", "1503").do("move", "1502")
    assert p.refusal("move", "1504") == "10.7"
    assert p.refusal("select", "B") == "10.1"


@pytest.mark.parametrize(
    ("allowance", "before", "to", "after"),
    [
        (4, "normal", "1503", "normal"),
        (4, "normal", "1504", "fatigued"),
        (4, "elan", "1505", "normal"),
        (5, "normal", "1504", "normal"),
    ],
)
def test_10_2_more_than_half_the_allowance_costs_a_level_of_morale(allowance, before, to, after):
    p = Position(de("A", "1501", movement=str(allowance), morale=before)).move("A", to)
    assert p.do("end-phase").morale("A") == [after]


def test_10_2_a_march_in_stages_costs_the_same_as_one_in_a_single_bound():
    p = Position(de("A", "1501", morale="elan")).move("A", "1503", "1504", "1505")
    assert p.morale("A") == ["normal"]


def test_10_2_only_the_germans_do_not_tire_on_turn_1():
    assert Position(de("A", "1501", morale="elan"), turn=1).move("A", "1505").morale("A") == [
        "elan"
    ]
    french = Position(fr("F", "1501"), turn=1, side="entente").move("F", "1505")
    assert french.morale("F") == ["fatigued"]


def test_10_2_a_corps_that_is_picked_up_and_put_back_still_rests():
    assert Position(de("A", "1501")).move("A").do("end-phase").morale("A") == ["elan"]


def test_10_3_even_a_depot_blocks_its_hex():
    p = Position(fr("F", "1504", movement="2"), de("D", "1505", DEPOT), side="entente")
    assert p.do("select", "F").refusal("move", "1505") == "10.3"
    assert "1506" not in p.offered("move")


@pytest.mark.parametrize(
    ("terrain", "cost"), [("clear", 1), ("city", 1), ("forest", 2), ("rough", 2), ("marsh", 2)]
)
def test_10_4_each_terrain_has_its_cost(terrain, cost):
    assert cost_of_entering(ground={"1505": {"terrain": terrain}}) == cost


RIVER = [("1505", cell) for cell in ("1504", "1404", "1604")]


def test_10_5_example_a_river_into_a_forest_costs_three():
    assert cost_of_entering(rivers=RIVER, ground={"1505": {"terrain": "forest"}}) == 3


@pytest.mark.parametrize("city", ["1504", "1505"])
def test_10_5_a_city_on_either_bank_has_bridges(city):
    assert cost_of_entering(rivers=RIVER, ground={city: CITY}) == 1


@pytest.mark.parametrize(("die", "steps"), [(1, 1), (2, 2)])
def test_10_6_a_forced_march_adds_two_points_tires_and_rolls_for_attrition(die, steps):
    p = Position(de("A", "1501"), STAFF).do("select", "A")
    assert p.offered("forced-march") & set(row(15, 1, 14)) == {"1506", "1507"}
    p.do("forced-march", "1506", rolls=[die]).do("move", "1507")
    assert (p.steps("A"), p.morale("A")) == ([steps], ["fatigued"])


@pytest.mark.parametrize(
    "force",
    [
        [de("A", "1501")],
        [de("A", "1501", supply="fortress"), STAFF],
        [de("A", "1501"), STAFF, fr("F", "1401"), de("B", "1501")],
        [de("A", "1501", DEPOT), STAFF],
    ],
    ids=["out of command", "fortress supply", "enemy zone", "depot"],
)
def test_10_6_who_may_not_force_march(force):
    p = Position(*force, railways=track(*row(15, 1, 9))).do("select", "A")
    assert p.offered("move")
    assert not p.offered("forced-march")


def test_10_6_the_germans_force_march_freely_on_turn_1():
    p = Position(de("A", "1501", morale="elan"), STAFF, turn=1).do("select", "A")
    assert p.do("forced-march", "1507").morale("A") == ["elan"]


def test_10_7_there_is_no_minimum_move():
    p = Position(de("A", "1504", movement="1"), ground={"1505": {"terrain": "forest"}})
    assert p.do("select", "A").offered("move") == {"1403", "1404", "1503", "1603", "1604"}


def test_10_7_a_depot_moves_only_by_rail_at_a_point_a_hex():
    more = {
        "railways": track(*row(15, 4, 9)),
        "rivers": RIVER,
        "ground": {"1505": {"terrain": "rough"}},
    }
    p = Position(de("D", "1504", DEPOT), **more).do("select", "D")
    assert p.offered("move") == {"1505", "1506"}
    assert p.refusal("move", "1404") == "10.7"


BELGIUM = {**country("Belgium", ["1505"]), **country("Germany", ["1504"])}


def test_10_8_belgians_keep_within_two_hexes_of_belgium_and_out_of_germany():
    p = Position(be("B", "1505"), side="entente", ground=BELGIUM).do("select", "B")
    assert "1507" in p.offered("move")
    assert (p.refusal("move", "1508"), p.refusal("move", "1504")) == ("10.8", "10.8")


def test_10_8_belgians_attack_and_retreat_only_within_their_area():
    force = be("B", "1507"), de("A", "1506", combat="12;6"), de("C", "1508", HQ)
    attacking = combat(*force, side="entente", ground=BELGIUM)
    assert attacking.offered("target") == {"1506"}
    assert attacking.refusal("target", "1508") == "10.8"
    defending = combat(*force[:2], ground=BELGIUM).attack("1507").do("roll", rolls=[3])
    assert defending.where("B") == "removed"
