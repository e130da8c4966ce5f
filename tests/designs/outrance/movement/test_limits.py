import pytest

from tests.designs.outrance.small_positions import Position, real

RIDERS = {"fr-1c": "30.50", "fr-3c": "30.56", "fr-5c": "30.56", "fr-sordet": "reserve"}


@pytest.mark.parametrize(("turn", "allowed"), [(18, False), (19, True)])
def test_7_5_1_a_formation_that_may_rest_beside_the_enemy_may_rest_further_off(turn, allowed):
    units = {"fr-1": "30.50", "de-3": "30.52"}
    p = Position(units, turn=turn, status={"fr-1": 1}, trenches={"30.50": "entente"})
    assert p.can("fr-1", "rest") == allowed


def test_8_2_3_cavalry_may_react_into_the_zone_of_a_force_with_an_asset():
    units = {"fr-4c": "30.50", "de-3": "32.50", "de-jaeger1": "32.50"}
    p = Position(units, side="german").move("de-3").do("take", "de-jaeger1").do("move", "31.50")
    assert p.offered("react") == {"30.49", "31.51", "30.51", "29.50", "29.51"}


def test_8_2_3_but_not_into_that_of_another_counter_in_the_same_hex():
    units = {"fr-4c": "30.50", "de-3": "31.51", "de-4": "31.50"}
    p = Position(units, side="german").move("de-3", "31.50")
    assert p.offered("react") == {"30.51", "29.50", "29.51"}


def test_16_4_divisions_that_are_left_standing_ride_together():
    p = Position(RIDERS).do("end")
    assert p.where("fr-sordet") == "30.54"
    assert p.said("16.4").startswith(f"{p.name('fr-1c')} rides to join {p.name('fr-sordet')}.")


def test_16_4_a_division_that_moves_has_to_make_for_the_others():
    p = Position(RIDERS)
    assert p.why("fr-1c", "30.49") == "16.4" and "30.51" in p.reach("fr-1c")
    assert "30.49" in Position(RIDERS, turn=1).reach("fr-1c")
    assert "30.49" in Position(RIDERS, turn=2, phase="counter-movement").reach("fr-1c")
    assert "30.49" not in Position(RIDERS, turn=2).reach("fr-1c")


def test_16_4_when_they_are_together_the_first_to_move_leads():
    p = Position({**RIDERS, "fr-1c": "30.55"}).move("fr-1c", "27.55").settle_on("stop")
    assert p.why("fr-3c", "31.56") == "16.4"
    assert p.do("end").where("fr-sordet") == "27.55"


def sortie():
    points = {"german": 6, "entente": 0, "sortie": 4}
    return Position({"de-37lw": "64.28"}, side="german", on=real(), line=45, rail_points=points)


def test_18_6_4_the_sorties_rail_points_can_be_used_before_the_others():
    p = sortie().move("de-37lw").do("special train", "de-37lw")
    assert p.state.hexes.named(*p.offered("hex")) <= p.state.hexes.brussels_to_liege
    assert p.refusal("hex", "50.50") == "18.6.4"
    p.do("hex", "49.21")
    assert p.state.rail_points == {"german": 6, "entente": 0, "sortie": 2}
    assert p.state.bottlenecks[p.state.hexes.number["59.29"]] == 7


def test_18_6_4_an_ordinary_train_leaves_them_alone():
    p = sortie().move("de-37lw").do("entrain", "de-37lw").do("hex", "49.21")
    assert p.state.rail_points == {"german": 5, "entente": 0, "sortie": 4}
    assert p.state.bottlenecks[p.state.hexes.number["59.29"]] == 6


def test_19_1_4_the_pinned_half_is_still_held_once_the_other_has_moved():
    units = {"fr-1": "30.50 30.51", "de-3": "31.50"}
    p = Position(units, "counter-movement", prepared={"de-3": "30.50"}).move("fr-1")
    p.do("stretch", "fr-1").do("stretch", "30.50").do("stretch", "29.51")
    assert p.cells("fr-1") == {"30.50", "29.51"}
    assert p.offered("move") | p.offered("force march") == {"30.50"}
    p.game.apply(p.action("force march" if p.offered("force march") else "move", "30.50"))
    assert not p.offered("move") | p.offered("force march")


def test_26_2_1_infantry_under_a_plan_rides_only_towards_an_objective():
    p = Position({"fr-11": "45.52"}, plans={"fr-2nd"}).move("fr-11").do("entrain", "fr-11")
    assert "46.52" in p.offered("hex") and p.refusal("hex", "30.50") == "26.2.1"


def test_26_2_1_it_sails_only_towards_one_too():
    p = Position({"be-1": "37.10"}, turn=3, plans={"be-army"}).move("be-1").do("embark", "be-1")
    assert p.state.due[p._unit("be-1")].cell == p.state.hexes.number["41.10"]


def test_8_7_1_guards_of_the_rear_ride_no_further_than_they_may_march():
    p = Position({"de-loc1": "62.40", "de-1st-depot": "62.40"}, side="german", line=45)
    stops = p.move("de-loc1").do("entrain", "de-loc1").offered("hex")
    assert max(p.distance("62.40", cell) for cell in stops) == 6


@pytest.mark.parametrize(("name", "free"), [("be-4", True), ("be-namur-brigade", False)])
def test_26_5_3_only_the_fourth_division_is_free_of_the_belgian_plan(name, free):
    p = Position({name: "50.27"}, turn=2, plans={"be-army"})
    assert ("50.29" in p.reach(name)) == free
