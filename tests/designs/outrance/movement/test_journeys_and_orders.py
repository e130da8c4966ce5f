import pytest

from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.movement import by_rail
from histwar.designs.outrance.position import prepared_attacks
from histwar.designs.outrance.state import Due, Journey
from tests.designs.outrance.small_positions import Position, flat

ALONE = {"fr-1": "30.50"}
FACING = {"fr-1": "30.50", "de-3": "31.50"}


def spent(p, name="fr-1"):
    return p.state.spent[p._unit(name)]


def test_7_7_5_a_broken_journey_ends_three_turns_later_and_no_sooner():
    p = Position(FACING)
    p.state.journeys[p._unit("fr-1")] = Journey("entraining", p.hex("20.50"))
    assert p.then(Contact()).state.due == {p._unit("fr-1"): Due(13)}
    assert p.then("preliminary", turn=12).kinds == {"pause"}
    assert p.then("preliminary", "german", 13).kinds == {"pause"}
    p.then("preliminary", "entente").do("hex", "20.50")
    assert (p.where("fr-1"), p.state.due) == ("20.50", {})


@pytest.mark.parametrize(("enemy", "allowed"), [("33.50", False), ("34.50", True)])
def test_7_7_3_a_journey_begins_four_hexes_from_the_enemy(enemy, allowed):
    assert Position({**ALONE, "de-3": enemy}).can("fr-1", "entrain") == allowed


def test_7_7_3_nobody_entrains_from_two_hexes_or_with_no_points_left():
    assert not Position({"fr-1": "30.50 30.51"}).can("fr-1", "entrain")
    p = Position({"fr-4c": "30.50"}, debt={"fr-4c": 9})
    assert not p.can("fr-4c", "entrain")
    assert Position({"fr-4c": "30.50"}, debt={"fr-4c": 8}).can("fr-4c", "entrain")


def test_7_7_1_a_journey_is_paid_for_in_halves_of_a_point():
    p = Position({**ALONE, "fr-4c": "30.52"}, rail_points={"entente": 5})
    assert p.move("fr-1").do("entrain", "fr-1").do("hex", "20.50").state.rail_points["entente"] == 3
    p.move("fr-4c").do("entrain", "fr-4c").do("hex", "20.52")
    assert p.state.rail_points["entente"] == 2


def test_7_7_1_each_special_rail_point_is_for_its_own_troops():
    p = Position({}, rail_points={"naval": 2, "Belgian": 2, "sortie": 4})
    units = p.force("gb-marine", "be-1", "de-3", "fr-1")
    assert [by_rail.purses(p.state, unit) for unit in units] == [
        ["naval"],
        ["Belgian"],
        ["sortie"],
        [],
    ]


def test_7_7_3_one_counter_a_phase_gets_off_in_a_hex():
    p = Position({"fr-alpine1": "30.50", "fr-alpine2": "30.52"})
    for name in ("fr-alpine1", "fr-alpine2"):
        p.move(name).do("entrain", name).do("hex", "25.50").settle_on("stop")
    assert p.state.journeys == {p._unit("fr-alpine2"): Journey("detraining", p.hex("25.50"))}


def test_16_1_1_an_arrival_by_rail_is_suggested_a_station_that_nobody_else_is_bound_for():
    p = Position({"fr-37": "waiting", "fr-38": "waiting"}, "finishing")
    for name in ("fr-37", "fr-38"):
        p.then(by_rail.ArriveByRail(p._unit(name), p.hex("30.50"))).do("suggested")
    ends = [p.state.hexes.ids[journey.destination] for journey in p.state.journeys.values()]
    assert [p.distance("30.50", end) for end in ends] == [0, 1]
    assert p.hex(p.where("fr-37")) in p.state.hexes.map_edge["entente"]


def test_7_9_one_counter_sails_in_a_turn_and_lands_in_the_next_movement_phase():
    p = Position({"fr-1": "31.11", "fr-2": "31.11"}).move("fr-1").do("embark", "fr-1")
    assert not p.do("sail", "01.21").can("fr-2", "embark")
    assert p.then("counter-movement", turn=11).where("fr-1") == "sea"
    assert p.then("movement", "german").where("fr-1") == "sea"
    assert p.then("movement", "entente").where("fr-1") == "01.21" and p.reach("fr-1")


def test_7_9_1_no_german_and_nobody_in_two_hexes_or_in_debt_takes_ship():
    assert not Position({"de-3": "31.11"}, side="german", line=60).can("de-3", "embark")
    assert not Position({"fr-1": "31.11 31.12"}).can("fr-1", "embark")
    assert not Position({"fr-4c": "31.11"}, debt={"fr-4c": 2}).can("fr-4c", "embark")
    assert Position({"fr-I": "31.11"}).can("fr-I", "embark")


def test_23_3_1_the_naval_brigades_leave_england_only_in_a_movement_phase_and_for_an_open_port():
    def offered(*args, **more):
        return Position({"gb-marine": "England", "gb-naval1": "waiting"}, *args, **more).offered(
            "embark"
        )

    assert offered() == {"gb-marine"}
    assert offered("counter-movement") == offered(line=0) == set()
    p = Position({"gb-marine": "31.11"}).move("gb-marine").do("stop")
    assert not p.offered("embark")


@pytest.mark.parametrize(("dice", "status"), [([5, 5], 0), ([5, 6], 1)])
def test_7_2_3_each_point_of_a_forced_march_adds_one_to_the_check(dice, status):
    p = Position(ALONE).move("fr-1", "30.55").do("stop", rolls=dice)
    assert (p.status("fr-1"), p.losses("fr-1")) == ([status], [0])


@pytest.mark.parametrize(("dice", "status"), [([3, 4], 1), ([4, 4], 2)])
def test_7_2_3_cavalry_that_fails_by_five_loses_two_levels_and_no_strength(dice, status):
    p = Position({"fr-4c": "30.50"}).move("fr-4c").do("force march", "30.58", dice)
    assert (p.status("fr-4c"), p.losses("fr-4c")) == ([status], [0])


def test_7_2_a_march_of_exactly_the_allowance_is_no_forced_march():
    p = Position(ALONE, on=flat(s30_50_30_51="minor")).move("fr-1")
    assert "30.54" in p.offered("move") and "30.55" in p.offered("force march")
    assert p.do("move", "30.54").do("stop").said("7.2.3") == ""


def test_22_1_the_bar_on_forced_marches_is_for_the_french_movement_phase_alone():
    def most(name, phase="movement", turn=1):
        side = "german" if name.startswith("de") else "entente"
        return max(Position({name: "30.50"}, phase, side, turn).reach(name).values())

    assert [most("fr-1"), most("fr-1", "counter-movement"), most("fr-1", turn=2)] == [8, 8, 12]
    assert most("gb-1") == most("de-3") == 12


def test_7_1_6_an_asset_or_a_train_does_not_ease_the_way_from_zone_to_zone():
    def cost(friend):
        return Position({**FACING, friend: "30.49", "fr-alpine2": "30.49"}).reach("fr-1")["30.49"]

    # With no formation there, the cheapest way is out of the zone and in again.
    assert [cost(name) for name in ("fr-2", "fr-4c", "fr-alpine1", "fr-I")] == [6, 6, 7, 7]


def test_7_1_2_a_force_takes_no_asset_that_has_spent_more_is_asleep_or_stands_in_two_hexes():
    def offered(cell="50.50", **more):
        p = Position({"de-3": "50.50", "de-jaeger2": cell}, side="german", **more)
        return bool(p.move("de-3").offered("take"))

    assert offered()
    assert not offered(debt={"de-jaeger2": 2})
    assert not offered(inactive=["de-jaeger2"]) and not offered("50.50 50.51")


def test_7_1_2_wagons_and_forces_in_two_hexes_pick_nothing_up():
    for lead, cell in (("fr-I", "30.50"), ("fr-1", "30.50 30.51")):
        assert not Position({lead: cell, "fr-alpine1": "30.50"}).move(lead).offered("take")


def test_7_1_2_an_asset_dropped_in_a_forced_march_checks_for_its_own_share():
    p = Position({**ALONE, "fr-alpine1": "30.50"}).move("fr-1").do("take", "fr-alpine1")
    p.do("force march", "30.55").do("leave", "fr-alpine1", rolls=[6, 6])
    assert (p.losses("fr-alpine1"), p.status("fr-1"), spent(p)) == ([1], [0], 10)


def test_13_2_1_guns_deploy_only_if_they_have_not_marched_and_marching_packs_them_up():
    units = {"de-mortars4": "50.50"}
    assert not Position(units, side="german").move("de-mortars4", "50.51").offered("deploy")
    p = Position(units, "counter-movement", "german").move("de-mortars4")
    assert p.do("deploy", "de-mortars4").is_flipped("de-mortars4") and not p.offered("select")
    assert not p.then("movement").can("de-mortars4", "deploy")
    assert not p.move("de-mortars4", "50.51").is_flipped("de-mortars4")


def test_7_5_nobody_rests_who_is_fresh_or_has_no_points_left():
    assert not Position(ALONE).can("fr-1", "rest")
    p = Position({"fr-4c": "30.50"}, status={"fr-4c": 1}, debt={"fr-4c": 9})
    assert not p.can("fr-4c", "rest")


@pytest.mark.parametrize(("enemy", "allowed"), [("34.50", False), ("35.50", True)])
def test_7_5_2_the_demoralized_rest_five_hexes_from_the_enemy(enemy, allowed):
    assert Position({**ALONE, "de-3": enemy}, status={"fr-1": 5}).can("fr-1", "rest") == allowed


@pytest.mark.parametrize(("turn", "allowed"), [(18, False), (19, True)])
def test_7_5_1_from_turn_19_any_position_that_was_there_before_allows_a_rest(turn, allowed):
    p = Position(FACING, turn=turn, status={"fr-1": 2}, trenches={"30.50": "entente"})
    assert p.can("fr-1", "rest") == allowed
    p.state.new_trenches.add(p.hex("30.50"))
    assert not p.can("fr-1", "rest")


def test_14_3_4_the_enemys_digging_and_friends_at_rest_use_up_no_right():
    units = {**ALONE, "fr-2": "25.50", "de-3": "33.50"}
    rights = {"entente": 1, "german": 1}
    p = Position(units, "counter-movement", "german", status={"fr-2": 1}, trench_rights=rights)
    p.move("de-3").do("dig", "de-3").then("counter-movement", "entente")
    assert p.move("fr-2").do("rest", "fr-2").can("fr-1", "dig")


def test_14_3_1_digging_takes_thirteen_points_and_leaves_the_rest():
    p = Position({**ALONE, "de-3": "33.50"}, trench_rights={"entente": 3, "german": 0})
    p.move("fr-1").do("dig", "fr-1").then("counter-movement")
    assert (spent(p), p.state.trench_rights["entente"], p.state.work) == (4, 2, {})


def test_8_2_1_only_cavalry_that_is_off_its_train_reacts():
    def asked(name, aboard=False):
        p = Position({name: "30.50", "de-3": "33.50"}, side="german")
        if aboard:
            p.state.journeys[p._unit(name)] = Journey("travelling", p.hex("10.40"))
            p.state.touch(p._unit(name))
        return p.move("de-3", "31.50").game.to_move

    assert [asked("fr-4c"), asked("fr-1"), asked("fr-4c", aboard=True)] == [
        "entente",
        "german",
        "german",
    ]


def test_16_3_1_a_new_counter_owes_the_points_that_its_parts_owed():
    units = {"de-3c": "50.50", "de-6c": "50.50", "de-cav4": "reserve"}
    p = Position(units, "counter-movement", "german")
    p.state.debt[p._unit("de-6c")] = 3
    assert p.do("end").state.debt == {p._unit("de-cav4"): 3}
    assert (p.where("de-3c"), p.where("de-cav4")) == ("removed", "50.50")


def test_16_4_a_cavalry_corps_forms_in_its_own_sides_phase_from_those_that_survive():
    units = {"de-3c": "50.50", "de-6c": "eliminated", "de-cav4": "reserve", "fr-1": "20.50"}
    assert Position(units).do("end").where("de-cav4") == "reserve"
    p = Position(units, side="german").do("end")
    assert (p.where("de-cav4"), p.losses("de-cav4")) == ("50.50", [2])
    assert (
        Position({**units, "de-6c": "away"}, side="german").do("end").where("de-cav4") == "reserve"
    )


def test_25_5_a_division_in_two_hexes_splits_into_a_brigade_in_each():
    units = {"de-1blw": "55.53 55.54", "de-1blw-bde": "reserve", "de-2blw-bde": "reserve"}
    p = Position(units, side="german", status={"de-1blw": 2}).move("de-1blw").do("split", "de-1blw")
    assert [p.where(name) for name in units] == ["reserve", "55.53", "55.54"]
    assert p.status("de-1blw-bde", "de-2blw-bde") == [2, 2] and not p.offered("select")


def test_19_1_1_a_stretch_adds_its_cost_to_the_march_and_may_use_the_last_point():
    p = Position(ALONE).move("fr-1", "30.55").do("stretch", "fr-1").do("stretch", "30.55")
    p.do("stretch", "30.56", rolls=[1, 1])
    assert (p.cells("fr-1"), "2 + 3" in p.said("7.2.3")) == ({"30.55", "30.56"}, True)


def test_8_2_1_a_march_that_finds_cavalry_cannot_be_undone():
    def may_undo(enemy):
        p = Position({enemy: "30.50", "de-3": "33.50"}, side="german").move("de-3", "31.50")
        return p.game.can_undo

    assert may_undo("fr-1") and not may_undo("fr-4c")


def test_15_6_1_an_extended_train_stays_so_when_it_marches():
    p = Position({"de-II": "50.50"}, side="german", flipped=["de-II"]).move("de-II", "50.51")
    assert p.is_flipped("de-II")


def test_8_2_3_cavalry_in_two_hexes_reacts_into_one_and_cannot_stretch_further():
    p = Position({"fr-4c": "29.50 30.50", "de-3": "33.50"}, side="german").move("de-3", "31.50")
    assert p.kinds == {"stop", "react"} and p.do("react", "29.50").cells("fr-4c") == {"29.50"}


def test_7_3_preparing_without_a_march_costs_four_points():
    p = Position(FACING)
    prepared_attacks.place(p.state, p.force("fr-1"), p.hex("31.50"), p.game._umpire)
    assert spent(p) == 4


def test_16_3_parts_of_two_armies_combine_in_the_army_of_the_one_that_has_a_corps():
    units = {"de-1blw-bde": "55.53", "de-2blw-bde": "55.53", "de-1blw": "reserve", "de-V": "60.53"}
    p = Position(units, side="german", army={"de-2blw-bde": "de-5th"})
    p.state.corps[p._unit("de-2blw-bde")] = p._unit("de-V")
    p.move("de-1blw-bde").do("combine", "de-1blw")
    assert (p.army("de-1blw"), p.state.corps) == ("de-5th", {p._unit("de-1blw"): p._unit("de-V")})
