import pytest

from histwar import Action
from tests.designs.schlieffen.small_positions import (
    CITY,
    DEPOT,
    FORT,
    FORTRESS,
    HQ,
    Position,
    be,
    combat,
    country,
    de,
    fr,
    gb,
    row,
    track,
)

WEST = track(*row(15, 8, 14))
EAST = {
    "ground": country("Germany", ["1501"]),
    "railways": track(*row(15, 1, 12)),
    "german": [cell for number in range(10, 21) for cell in row(number, 1, 14)],
}


def checked(*counters, **more):
    return Position(*counters, phase="administration", **more)


def test_8_0_a_counter_is_supplied_fed_by_a_fortress_or_out_and_a_fort_alone_feeds_nobody():
    force = fr("H", "1508", HQ), fr("A", "1105"), fr("B", "1905"), fr("X", "1905", FORT)
    p = checked(*force, side="entente", railways=WEST, ground={"1105": FORTRESS}, rolls=[6])
    assert p.state.supply[:3] == ["supplied", "fortress", "out"]


def test_8_1_example_a_marked_stack_stays_out_of_supply_until_its_next_check():
    stack = de("A", "1708", supply="out"), de("B", "1708", supply="out")
    line = de("H", "1506", HQ), de("D", "1505", DEPOT)
    p = Position(*stack, *line, **EAST).move("A", "1607").do("end-phase")
    assert "A" in p.supplied("german")
    assert p.factors("A") == "2-2"
    after = checked({**stack[0], "where": "1607"}, stack[1], *line, rolls=[6], **EAST)
    assert after.state.supply[:2] == ["supplied", "out"]


def test_8_2_a_source_works_again_as_soon_as_the_enemy_has_left_it():
    p = Position(fr("H", "1508", HQ), de("A", "1514", HQ), railways=WEST)
    assert p.supplied("entente") == set()
    assert p.move("A", "1314").supplied("entente") == {"H"}


def test_8_2_any_ally_opens_an_enemy_zone_to_supply():
    force = fr("H", "1508", HQ), de("A", "1411"), gb("G", "1511"), be("B", "1512")
    assert "H" in Position(*force, railways=WEST).supplied("entente")


def test_8_3_french_corps_are_fed_two_hexes_from_a_headquarters_on_a_railway():
    corps = fr("A", "1506"), fr("B", "1505")
    assert Position(fr("H", "1508", HQ), *corps, railways=WEST).supplied("entente") == {"H", "A"}
    assert Position(fr("H", "1507", HQ), *corps, railways=WEST).supplied("entente") == set()


def test_8_3_a_railway_in_france_doubles_the_reach():
    force, railways = (
        (fr("H", "1508", HQ), fr("A", "1504"), fr("B", "1503")),
        track(*row(15, 3, 14)),
    )
    assert Position(*force, railways=railways).supplied("entente") == {"H", "A"}
    abroad = country("Belgium", row(15, 3, 7))
    assert Position(*force, railways=railways, ground=abroad).supplied("entente") == {"H"}


def test_8_3_the_south_edge_is_a_source_and_the_north_is_not():
    for cells, fed in ((("1905", "2005"), {"H"}), (("1105", "1005"), set())):
        assert Position(fr("H", cells[0], HQ), railways=track(*cells)).supplied("entente") == fed


def test_8_4_the_british_draw_on_a_french_headquarters_but_only_for_two_hexes():
    force = fr("H", "1508", HQ), gb("G", "1506"), gb("I", "1505")
    assert Position(*force, railways=track(*row(15, 3, 14))).supplied("entente") == {"H", "G"}


def test_8_4_only_their_own_headquarters_draws_on_a_port_and_it_needs_no_railway():
    port = {"ground": {"1105": {**CITY, "towns": ["Calais"]}}}
    assert Position(gb("H", "1105", HQ), gb("G", "1107"), **port).supplied("entente") == {"H", "G"}
    assert Position(fr("H", "1105", HQ), gb("G", "1107"), **port).supplied("entente") == set()


@pytest.mark.parametrize(("town", "fed"), [("Liège", True), ("Maubeuge", True), ("Verdun", False)])
def test_8_4_only_two_fortresses_feed_the_british(town, fed):
    p = Position(gb("G", "1505"), ground={"1505": {**FORTRESS, "towns": [town]}})
    assert ("G" in p.supplied("entente")) == fed


def test_8_5_belgians_need_their_own_headquarters_only_outside_belgium():
    more = {"ground": country("Belgium", ["1505"]), "railways": WEST}
    corps = be("A", "1505"), be("B", "1506")
    assert Position(*corps, fr("H", "1508", HQ), **more).supplied("entente") == {"A", "H"}
    assert Position(*corps, be("H", "1508", HQ), **more).supplied("entente") == {"A", "B", "H"}


def test_8_6_supply_runs_from_the_east_edge_to_depot_to_headquarters_to_corps():
    force = de("D", "1506", DEPOT), de("H", "1706", HQ), de("A", "1906"), de("B", "2006")
    p = Position(*force, **EAST)
    assert p.supplied("german") == {"D", "H", "A"}
    trace = next(trace for trace in p.game.supply("german") if trace.piece == "A")
    assert (list(trace.rail), trace.road[-1], len(trace.road)) == (row(15, 1, 6), "1906", 5)


@pytest.mark.parametrize(
    ("cell", "fed"), [("1510", True), ("1511", False), ("1608", True), ("1609", False)]
)
def test_8_6_a_railway_counts_half_between_depot_and_headquarters(cell, fed):
    p = Position(de("D", "1506", DEPOT), de("H", cell, HQ), **EAST)
    assert ("H" in p.supplied("german")) == fed


def test_8_6_a_headquarters_needs_its_own_depot_and_friendly_ground():
    depot = de("D", "1506", DEPOT)
    assert Position(depot, de("H", "1507", HQ, army="another"), **EAST).supplied("german") == {"D"}
    cut_off = Position(depot, de("H", "1508", HQ), **{**EAST, "german": []})
    assert cut_off.supplied("german") == {"D"}


def test_8_6_an_enemy_zone_on_the_railway_cuts_off_the_depot():
    p = Position(de("D", "1508", DEPOT), de("H", "1508", HQ), fr("F", "1404"), **EAST)
    assert p.supplied("german") == set()


def test_8_6_a_railway_or_a_city_in_germany_takes_the_depots_place():
    near = Position(de("H", "1503", HQ), de("I", "1504", HQ, army="x"), de("A", "1301"), **EAST)
    assert "H" in near.supplied("german")
    assert Position(de("I", "1504", HQ), **EAST).supplied("german") == set()
    city = {**EAST, "ground": {"1501": {**CITY, "country": "Germany"}}}
    assert Position(de("A", "1503"), de("B", "1504"), **city).supplied("german") == {"A"}


def test_8_7_want_of_supply_halves_both_factors_and_bars_forced_march_and_regrouping():
    force = de("A", "1505", combat="5;3", movement="5", supply="out"), de("H", "1505", HQ)
    p = Position(*force)
    assert p.factors("A") == "3-3"
    assert p.do("select", "A").offered("forced-march") == set()
    assert Position({**force[0], "steps": 1}, force[1], phase="regroup").phase_is_over


def test_8_8_a_1_or_2_costs_a_step_and_a_depot_does_not_roll():
    force = [de(name, f"150{n}") for n, name in enumerate("ABC", 1)]
    p = checked(*force, de("D", "1505", DEPOT), rolls=[1, 2, 3])
    assert p.steps(*"ABCD") == [1, 1, 2, 1]
    assert p.state.supply[3] == "out"


def test_8_8_a_starved_corps_is_gone_for_good_and_a_headquarters_is_not():
    p = checked(de("A", "1505", steps=1), de("H", "1505", HQ), rolls=[1, 1])
    assert (p.where("A"), p.where("H")) == ("removed", "eliminated")


def test_8_9_a_fortress_halves_attack_and_movement_but_not_defence():
    force = fr("F", "1505", supply="fortress"), de("A", "1504")
    for side, cell, odds in (("german", "1505", "4 against 4"), ("entente", "1504", "2 against 4")):
        p = combat(*force, side=side, ground={"1505": FORTRESS})
        assert odds in p.game.odds(Action("target", cell=cell)).steps[0].text
    assert p.factors("F") == "4-2"


def test_8_9_a_real_line_is_used_before_the_fortress():
    force = fr("H", "1508", HQ), fr("F", "1507", supply="fortress")
    p = checked(*force, side="entente", railways=WEST, ground={"1507": FORTRESS})
    assert p.state.supply == ["supplied", "supplied"]
