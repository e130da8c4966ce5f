import pytest

from histwar.designs.outrance.components.places import GERMAN_BOTTLENECKS
from histwar.designs.outrance.position import railways
from histwar.designs.outrance.sequence import close_phase
from histwar.designs.outrance.supply.tracing import Network
from tests.designs.outrance.small_positions import Position, flat, real


def railhead(column):
    """The Allied railways stop at a column."""

    def cut(state):
        hexes = state.hexes
        state.rails["entente"] &= hexes.set_of(
            c for c, its in enumerate(hexes.column) if its <= column
        )

    return cut


def supplied(units, column=10, **more):
    return Position(units, change=railhead(column), **more)


def test_15_0_a_hex_of_single_track_serves_only_one_army():
    spur = {f"s30_{row}_30_{row + 1}": "1" for row in range(60, 65)} | {"s30_65_30_66": "2"}
    units = {"fr-4th-depot": "30.61", "fr-5th-depot": "30.60", "fr-II": "30.60"}
    p = Position(units, on=flat(0, **spur))
    assert [p.trace(name).supplied for name in units] == [True, False, True]


@pytest.mark.parametrize(("cell", "rule"), [("15.50", "15.1.3"), ("16.50", "15.4")])
def test_15_1_3_a_railway_gives_provisions_at_five_hexes_but_no_ammunition(cell, rule):
    trace = supplied({"fr-1": cell}).trace("fr-1")
    assert (trace.rule, trace.strained) == (rule, rule == "15.1.3")


def test_15_1_4_a_great_fortress_and_a_port_feed_what_is_in_them():
    p = supplied(
        {
            "fr-1": "47.45",
            "fr-verdun-47.45": "47.45",
            "fr-2": "31.11",
            "fr-verdun-garrison": "47.49",
        }
    )
    assert {"fr-1", "fr-2", "fr-verdun-garrison"} <= p.supplied("entente")


def test_15_2_a_train_feeds_its_own_corps_cavalry_and_assets_of_its_own_army():
    rear = {"fr-5th-depot": "10.50", "fr-I": "16.50"}
    troops = dict.fromkeys(("fr-1", "fr-5", "fr-4c", "fr-5th-guns", "fr-9c"), "21.50")
    assert supplied({**rear, **troops}).supplied("entente") == {
        *rear,
        "fr-1",
        "fr-4c",
        "fr-5th-guns",
    }


SURROUNDED = {
    **{"fr-22": "59.54", "fr-XI": "56.55", "fr-5th-depot": "52.55"},
    **{"de-3": "59.53", "de-4": "60.54", "de-5": "58.55", "de-6": "60.53"},
}


def test_15_3_example_a_friendly_zone_opens_the_line_but_its_own_does_not():
    units = {**SURROUNDED, "de-7": "59.55"}
    assert "fr-22" not in supplied(units, 52, line=61).supplied("entente")
    assert "fr-22" in supplied({**units, "fr-21": "57.54"}, 52, line=61).supplied("entente")


def test_15_3_2_a_line_ends_once_it_has_crossed_an_unbridged_grand_river():
    def sources(cell):
        hexes = real().hexes
        bank = [c for c in hexes.everywhere if hexes.column[c] == 12]
        river = {
            "s" + f"{hexes.ids[c]}_{hexes.ids[n]}".replace(".", "_"): "grand+0"
            for c in bank
            for n in hexes.adjacent[c]
            if hexes.column[n] == 13
        }
        return supplied({"fr-1": cell}, on=flat(**river)).supplied("entente")

    assert (sources("13.50"), sources("14.50")) == ({"fr-1"}, set())


def test_15_4_a_force_out_of_supply_loses_a_level_and_a_lone_asset_a_step():
    p = supplied({"fr-1": "20.50", "fr-alpine1": "20.52", "fr-2": "12.50"}, phase="supply")
    assert (p.status("fr-1", "fr-2"), p.losses("fr-alpine1")) == ([1, 0], [1])


def test_15_5_example_isolation_counts_its_own_zone():
    ring = {"de-3": "59.53", "de-4": "60.54", "de-5": "58.55", "de-6": "57.54", "de-7": "61.54"}
    units = {"fr-22": "59.54", **ring, "de-8": "60.52", "de-17": "60.56"}

    def isolated(units):
        p = supplied(units, 50, line=62)
        return Network(p.state, "entente").is_isolated(p._unit("fr-22"))

    assert isolated(units)
    assert not isolated(
        {name: cell for name, cell in units.items() if name not in ("de-5", "de-17")}
    )


def test_15_5_an_isolated_force_loses_three_levels():
    assert supplied({"fr-1": "26.50"}, phase="supply").status("fr-1") == [3]


def test_15_6_1_a_depot_extends_its_range_only_if_its_owner_wishes():
    units = {"fr-1": "19.50", "fr-5th-depot": "10.50"}
    p = supplied(units, phase="supply").do("extend")
    assert (p.status("fr-1"), p.is_flipped("fr-5th-depot")) == ([0], True)
    assert supplied(units, phase="supply").do("hold").status("fr-1") == [1]


def test_15_6_2_an_unguarded_train_flees_and_a_depot_is_displaced():
    p = Position({"fr-I": "30.50", "fr-5th-depot": "30.49", "de-3": "32.50"}, side="german")
    p.move("de-3", "31.50").settle_on("suggested")
    assert p.is_flipped("fr-I") and p.is_flipped("fr-5th-depot")
    assert p.where("fr-5th-depot") != "30.49"
    assert p.state.hexes.distance(p.state.cell[p._unit("fr-I")], p.state.hexes.number["30.50"]) == 3


def test_15_6_3_a_depot_moves_a_hex_a_point_along_working_railways():
    reach = supplied({"fr-5th-depot": "10.50"}, 12).reach("fr-5th-depot")
    assert (reach["12.50"], max(reach.values()), "13.50" in reach) == (2, 9, False)


def test_15_6_4_one_depot_at_a_time_relocates_in_two_turns():
    p = Position({"fr-5th-depot": "30.50", "fr-4th-depot": "30.55"}, "attachment")
    p.do("select", "fr-5th-depot").do("relocate").do("hex", "20.30")
    assert p.do("select", "fr-4th-depot").kinds == {"stop"}
    assert p.then("preliminary", turn=11).where("fr-5th-depot") == "away"
    assert p.then("preliminary", turn=12).where("fr-5th-depot") == "20.30"


def test_15_7_the_secondary_depot_opens_near_its_army_and_may_hand_over():
    p = Position({"fr-1": "30.50", "fr-5th-depot": "10.50", "fr-secondary": "reserve"}, "supply")
    p.do("open", "fr-5th-depot")
    assert "20.50" not in p.offered("hex")
    assert "Secondary" in p.do("hex", "25.50").trace("fr-1").text
    p.then("supply", turn=11).do("hand over")
    assert (p.where("fr-5th-depot"), p.where("fr-secondary")) == ("25.50", "reserve")


@pytest.mark.parametrize(("turn", "short"), [(12, 0), (13, 1), (16, 2)])
def test_15_8_a_growing_number_of_armies_is_rationed_but_never_the_belgians(turn, short):
    depots = {"fr-4th-depot": "30.50", "fr-5th-depot": "30.45", "be-army-depot": "51.16"}
    p = Position(depots, "supply", turn=turn).settle_on("suggested")
    assert len(p.state.rations) == short and "be-army" not in p.state.rations


def test_18_1_3_a_raider_cuts_the_railways_that_it_rides_through():
    p = Position({"de-2c": "40.50"}, side="german").move("de-2c", "38.50")
    assert not p.state.rails["entente"] & p.state.hexes.named("38.50")


def test_18_2_the_engineers_open_every_line_behind_the_front():
    p = supplied({"fr-1": "30.50"}, phase="railway engineering")
    working = railways.operational(p.state, "entente")
    assert working & p.state.hexes.named("59.50") and not working & p.state.hexes.named("60.50")


def test_18_3_the_northern_railways_close_as_the_germans_near_amiens_until_turn_14():
    p = Position({"de-3": "30.23"}, side="german", turn=7, on=real(), line=40)
    lille, beauvais = p.state.hexes.named("35.18"), p.state.hexes.named("17.29")
    p.then("preliminary", "entente", turn=8).then("railway engineering", turn=13)
    assert not p.state.rails["entente"] & lille and p.state.rails["entente"] & beauvais
    assert p.then("railway engineering", turn=14).state.rails["entente"] & lille


def test_18_4_3_example_la_fere_is_blown_rebuilt_and_then_blown_for_good():
    p = Position({"de-3": "39.31", "fr-1": "28.33"}, side="german", turn=7, on=real(), line=39)
    assert "Bridge at La Fère" in p.then("preliminary", "entente", turn=8).state.demolished
    assert "Bridge at La Fère" not in p.then("railway engineering", turn=16).state.demolished
    p.state.german_ground |= p.state.hexes.named("30.30", "31.31")
    p.then("movement").then("movement").move("fr-1", "31.31").then("preliminary", turn=17)
    assert "Bridge at La Fère, blown again" in p.state.demolished


def test_18_4_1_the_bridge_at_pontoise_waits_for_the_last_moment():
    for cell, blown in (("15.31", False), ("15.33", True)):
        p = Position({"de-3": cell}, side="german", on=real())
        close_phase(p.state)
        assert ("Bridge at Pontoise" in p.state.doomed) == blown


def test_18_5_a_makeshift_carries_german_supplies_but_no_troops():
    state = Position({"de-3": "55.40"}, turn=26, on=real(), demolished={"Montmédy tunnel"}).state
    side = state.hexes.sides(
        each.ends for each in state.components.structures if "Montmédy" in each.name
    )

    def is_open(sides):
        return any(mask & bit for mask, bit in zip(sides, side, strict=True))

    assert is_open(railways.working_sides(state, "german"))
    assert not is_open(railways.working_sides(state, "entente"))
    assert not is_open(railways.troop_sides(state, "german"))


def test_18_6_a_full_bottleneck_stops_trains_and_turn_23_doubles_it():
    def fill(state):
        state.bottlenecks = dict.fromkeys(state.bottlenecks, 1)

    p = Position({"de-3": "64.28"}, side="german", turn=19, on=real(), line=45, change=fill)
    p.move("de-3").do("entrain", "de-3").do("hex", "54.23").then("movement")
    assert p.where("de-3") == "64.28"
    wide = Position({"de-3": "64.28"}, "preliminary", "german", turn=23).state.bottlenecks
    assert {wide[p.state.hexes.number[name]] for name in GERMAN_BOTTLENECKS} == {14}


@pytest.mark.parametrize(
    ("cell", "enemy", "sortie"), [("50.21", "51.21", True), ("44.15", "45.15", False)]
)
def test_18_6_4_a_belgian_sortie_gives_the_germans_rail_points(cell, enemy, sortie):
    p = Position({"be-1": cell, "de-3": enemy}).move("be-1").do("prepare", enemy)
    assert ("Belgian sortie" in p.state.happened) == sortie


def test_22_2_paris_feeds_the_french_inside_it():
    p = supplied({"fr-1": "17.37", "gb-1": "17.37"}, 2)
    assert p.supplied("entente") == {"fr-1"}


def test_23_2_samson_needs_only_a_way_to_a_french_port():
    p = supplied({"gb-samson": "39.14"}, 2)
    assert p.supplied("entente") == {"gb-samson"}
    assert p.why("gb-samson", "41.14") == "23.2"


@pytest.mark.parametrize(("turn", "fed"), [(21, set()), (22, {"gb-I"})])
def test_23_4_one_british_train_in_a_port_needs_no_railway(turn, fed):
    assert supplied({"gb-I": "37.10", "gb-II": "31.11"}, 2, turn=turn).supplied("entente") == fed


def test_25_3_trucks_bring_ammunition_beyond_the_depot_twice():
    units = {"de-3": "31.50", "de-4": "31.50", "fr-1": "30.50", "de-1st-depot": "43.50"}
    p = Position(units, "attack", "german", trucks={"de-1st": 1}).attack("30.50").do("ammunition")
    assert (p.declare().working()["9.6"][:2], p.state.trucks) == ("21", {"de-1st": 0})
    assert not Position(units, "preliminary", "german", turn=12, trucks={"de-1st": 1}).state.trucks
