import pytest

from histwar import Action
from histwar.designs.outrance.movement import by_rail
from histwar.designs.outrance.movement.execute import Walk
from tests.designs.outrance.small_positions import Position, flat

ALONE = {"fr-1": "30.50"}
FACING = {"fr-1": "30.50", "de-3": "31.50"}
NAVAL = ("gb-marine", "gb-naval1", "gb-naval2")


def spent(p, name="fr-1"):
    return p.state.spent[p._unit(name)]


@pytest.mark.parametrize(("phase", "rule"), [("movement", "4.2.5"), ("counter-movement", "4.2.6")])
def test_7_1_what_a_movement_phase_asks(phase, rule):
    p = Position({**ALONE, "fr-charlemont": "48.31", "fr-paris-depot": "16.36"}, phase)
    assert (p.asked[0], p.game.prompt.marching) == (rule, True)
    assert p.buttons == [f"End {phase}", f"Move {p.name('fr-1')}"]
    assert [p.refusal("select", name) for name in ("fr-charlemont", "fr-paris-depot")] == [
        "7.1"
    ] * 2


def test_7_1_a_counter_in_hand_is_told_its_points():
    p = Position({**ALONE, "fr-2": "20.50", "fr-I": "20.50"}).move("fr-1")
    assert p.asked[1] == f"{p.name('fr-1')}: 9 movement points left, and 3 more by forced march."
    assert (p.refusal("select", "fr-2"), p.refusal("move", "50.50")) == ("7.1.2", "7.1.1")
    assert p.buttons[0] == "Stop here" and not p.game.prompt.lingers
    assert (
        p.do("force march", "30.55")
        .asked[1]
        .endswith("0 movement points left, and 2 more by forced march.")
    )
    assert p.said("7.1") == f"{p.name('fr-1')} moves from {p.place('30.50')} to {p.place('30.55')}."
    p.do("stop", rolls=[5, 5])
    assert (
        p.said("7.2.3").endswith("10 + 1, and passes.") and p.refusal("select", "fr-1") == "7.1.2"
    )
    assert p.move("fr-I").asked[1].endswith("9 movement points left.")


def test_7_1_a_move_warns_of_what_it_risks():
    crowd = dict.fromkeys(("fr-2", "fr-5", "fr-6"), "30.51")
    p = Position({**ALONE, **crowd}).move("fr-1")
    assert p.cautions("move", "30.51") == ("overstacked", "risks loss")
    assert p.cautions("force march", "30.55") == ("forced march",)
    assert p.cautions("move", "30.49") == p.cautions("stop") == ()


def test_7_1_2_an_asset_is_picked_up_only_if_it_has_not_moved_or_marched_too_far():
    units = {**ALONE, "fr-alpine1": "30.54", "fr-alpine2": "30.55", "fr-5th-guns": "30.54"}
    p = Position(units).move("fr-5th-guns").do("stop").move("fr-1", "30.54")
    assert p.offered("take") == {"fr-alpine1"}
    assert not p.do("force march", "30.55").offered("take")


def test_7_1_2_an_asset_that_is_dropped_moves_no_further():
    p = Position({**ALONE, "fr-alpine1": "30.50"}).move("fr-1").do("take", "fr-alpine1")
    assert p.buttons[-1] == f"Leave {p.name('fr-alpine1')} here" and "entrain" not in p.kinds
    assert not p.do("leave", "fr-alpine1").do("stop").offered("select")


def test_7_1_5_a_flood_is_crossed_from_its_edge_for_three_more():
    assert Position({"fr-1": "35.12"}, flooded=True).reach("fr-1")["36.11"] == 5
    assert Position({"fr-1": "35.12"}).reach("fr-1")["36.11"] == 2


def test_7_1_6_a_march_goes_on_past_the_enemy_and_stops_when_its_points_run_out():
    p = Position({"fr-1": "29.50", "de-3": "31.50"})
    path = ("29.50", "30.50", "30.51", "30.52", "30.53", "30.54")
    p.then(Walk(p.force("fr-1"), tuple(map(p.hex, path))))
    assert (p.where("fr-1"), spent(p)) == ("30.53", 11)


@pytest.mark.parametrize(("asset", "most"), [("fr-alpine1", 12), ("fr-5th-guns", 9)])
def test_7_2_2_cavalry_keeps_to_the_pace_of_its_assets(asset, most):
    p = Position({"fr-4c": "30.50", asset: "30.50"}).move("fr-4c").do("take", asset)
    assert p.state.memo.mover.most == most


@pytest.mark.parametrize(
    ("name", "worn", "dice", "status", "losses"),
    [
        *(("fr-1", 0, [4, 4], 0, 0), ("fr-1", 0, [6, 6], 1, 0), ("fr-1", 1, [6, 6], 2, 1)),
        *(("fr-alpine1", 0, [5, 4], 0, 1), ("fr-1", 6, [3, 3], 6, 1)),
    ],
)
def test_7_2_3_the_forced_march_table(name, worn, dice, status, losses):
    p = Position({name: "30.50"}, status={name: worn}).move(name).do("force march", "30.56", dice)
    assert (p.status(name), p.losses(name)) == ([status], [losses])


def test_7_2_3_a_failed_forced_march_spoils_a_prepared_attack():
    p = Position({**FACING, "fr-1": "28.50"}).move("fr-1", "30.50")
    assert p.cautions("prepare", "31.50") == ("prepared attack", "forced march")
    assert not p.do("prepare", "31.50", rolls=[6, 6]).state.prepared


def test_7_3_beside_the_enemy_a_counter_stays_in_hand_to_prepare():
    p = Position({**FACING, "fr-1": "29.50"}, on=flat(s29_50_30_50="minor")).move("fr-1", "30.50")
    assert p.game.prompt.lingers and p.asked[1].endswith("to prepare an attack.")
    assert p.cautions("prepare", "31.50") == ("prepared attack",)
    assert p.do("prepare", "31.50").said("7.2.3") == ""


@pytest.mark.parametrize(("name", "allowed"), [("fr-alpine1", True), ("fr-marines", False)])
def test_7_3_no_more_than_two_and_a_quarter_divisions_prepare_in_a_hex(name, allowed):
    units = {**FACING, "fr-2": "30.50", name: "30.50"}
    p = Position(units, prepared=dict.fromkeys(("fr-1", "fr-2"), "31.50"))
    assert p.can(name, "prepare") == allowed


def test_7_3_1_an_attack_may_be_prepared_on_an_empty_hex_near_the_enemy():
    assert not Position({**ALONE, "de-3": "38.50"}).can("fr-1", "watch")
    p = Position({**ALONE, "de-3": "37.50", "fr-2": "30.51"}).move("fr-1").do("watch", "fr-1")
    assert p.offered("prepare") == {"30.49", "29.50", "29.51", "31.50", "31.51"}
    assert (p.asked[0], p.game.prompt.holding) == ("7.3.1", "fr-1")
    assert p.do("prepare", "31.50").state.prepared == {p._unit("fr-1"): p.hex("31.50")}
    p = Position(FACING).move("fr-1").do("watch", "fr-1")
    assert "31.50" not in p.offered("prepare")


@pytest.mark.parametrize(("river", "allowed"), [("major", True), ("grand", False)])
def test_7_3_2_a_crossing_must_leave_some_strength_to_prepare_with(river, allowed):
    p = Position({"fr-alpine1": "30.50", "de-3": "31.50"}, on=flat(s30_50_31_50=river))
    assert p.can("fr-alpine1", "prepare") == allowed


def test_7_3_3_a_pinned_force_is_told_so_but_a_train_is_free():
    units = {**FACING, "fr-I": "30.50"}
    p = Position(units, "counter-movement", prepared={"de-3": "30.50"}, status={"fr-1": 1})
    assert p.reach("fr-I") and p.move("fr-1").asked[1].endswith("cannot leave its hex.")
    assert "stretch" not in p.kinds and p.refusal("rest", "fr-1") == "7.5.1"


def test_7_3_3_two_prepared_forces_hold_two():
    units = {**FACING, "fr-2": "30.50", "de-4": "31.51"}
    p = Position(units, "counter-movement", prepared={"de-3": "30.50", "de-4": "30.50"})
    assert p.reach("fr-1") == p.reach("fr-2") == {}


def test_7_4_5_after_a_failed_repulse_it_may_still_dig():
    p = Position({"fr-1": "30.50", "de-2c": "31.50"}).move("fr-1")
    p.do("repulse", "31.50", rolls=[6, 6, 1, 1])
    assert (p.refusal("move", "29.50"), p.status("fr-1")) == ("7.4.5", [0])
    assert "dig" in p.kinds and "repulse" not in p.kinds


@pytest.mark.parametrize(("trenches", "allowed"), [({"30.51": "entente"}, True), ({}, False)])
def test_7_5_1_it_may_rest_behind_friends_who_are_dug_in(trenches, allowed):
    units = {**ALONE, "fr-2": "30.51", "de-3": "30.52"}
    assert Position(units, status={"fr-1": 1}, trenches=trenches).can("fr-1", "rest") == allowed


@pytest.mark.parametrize(("phase", "allowed"), [("movement", True), ("counter-movement", False)])
def test_7_5_1_beside_the_enemy_a_rest_takes_a_whole_phase(phase, allowed):
    p = Position({"fr-1": "16.34", "de-3": "16.33"}, phase, status={"fr-1": 1})
    assert p.can("fr-1", "rest") == allowed


@pytest.mark.parametrize(
    ("name", "enemy", "allowed"),
    [("fr-1", "16.32", True), ("fr-1", "16.31", True), ("gb-1", "16.32", False)],
)
def test_7_5_2_the_demoralized_french_rest_in_paris_two_hexes_from_the_enemy(name, enemy, allowed):
    assert Position({name: "16.34", "de-3": enemy}, status={name: 5}).can(name, "rest") == allowed


def test_7_5_the_log_tells_of_a_rest():
    p = Position(ALONE, status={"fr-1": 1}).move("fr-1").do("rest", "fr-1")
    assert p.said("7.5") == f"{p.name('fr-1')} rests. {p.name('fr-1')} recovers: fresh."
    assert not p.offered("select")


def test_7_7_1_what_each_kind_of_counter_pays_for_a_train():
    p = Position({})
    units = p.force("fr-1", "fr-I", "de-siege1", "fr-4c", "fr-5th-guns", "fr-alpine1")
    assert [by_rail.loading_cost(p.state, unit) for unit in units] == [9, 9, 9, 5, 5, 3]
    assert [by_rail.fare(p.state, unit) for unit in units] == [2, 2, 1, 1, 1, 1]


def test_7_7_1_half_a_point_moves_a_brigade_but_no_division_and_no_depot():
    units = {**ALONE, "fr-4c": "30.51", "fr-5th-depot": "30.52"}
    p = Position(units, rail_points={"entente": 1})
    assert [p.can(name, "entrain") for name in units] == [False, True, False]


def test_7_7_3_a_journey_from_entraining_to_detraining():
    p = Position({**ALONE, "fr-2": "30.50"}).move("fr-1").do("entrain", "fr-1")
    assert p.refusal("hex", "70.50") == "7.7.3"
    p.do("hex", "30.39")
    assert (p.where("fr-1"), p.refusal("select", "fr-1")) == ("30.50", "7.8.2")
    assert (
        not p.can("fr-2", "entrain")
        and p.trace("fr-1").rule == "7.7.4"
        and p.trace("fr-1").supplied
    )
    journey = p.then("counter-movement").state.journeys[p._unit("fr-1")]
    assert (p.where("fr-1"), journey.spent) == ("30.39", 3)
    assert (p.then("movement").state.journeys, spent(p)) == ({}, 6)


def test_7_7_2_a_train_goes_ten_hexes_a_point():
    p = (
        Position({"fr-4c": "15.40"}, line=70)
        .move("fr-4c")
        .do("entrain", "fr-4c")
        .do("hex", "60.45")
    )
    assert p.distance("15.40", p.where("fr-4c")) == 40


def test_7_7_3_a_destination_is_six_hexes_from_the_enemy():
    p = Position({"fr-1": "20.50", "de-3": "36.50"}).move("fr-1").do("entrain", "fr-1")
    assert "30.50" in p.offered("hex") and "31.50" not in p.offered("hex")


def test_7_7_5_a_journey_is_broken_off_if_its_end_is_reached_or_cut_off():
    def begun():
        p = Position({"fr-1": "20.50", "de-3": "40.50"}).move("fr-1").do("entrain", "fr-1")
        return p.do("hex", "30.50")

    assert begun().put("de-3", "31.50").then("movement", "german").where("fr-1") == "away"
    p = begun()
    p.state.rails["entente"] -= p.state.hexes.named("30.50")
    assert p.then("movement").where("fr-1") == "away"
    p.then("preliminary", turn=13)
    assert min(p.distance("40.50", cell) for cell in p.offered("hex")) == 4
    assert (p.manner[2], p.refusal("hex", "40.49")) == ("placing", "7.7.5")


def test_7_8_3_an_attack_stops_the_digging():
    p = Position(FACING, "counter-movement", fed=True).move("fr-1").do("dig", "fr-1")
    assert p.said("14.3").endswith("begins to dig in.")
    assert not p.then("attack", "german").attack("30.50").state.work


def test_7_9_1_only_a_counter_that_began_in_a_port_sails_and_not_in_counter_movement():
    assert not Position({"fr-1": "31.11"}, "counter-movement").can("fr-1", "embark")
    assert not Position({"fr-1": "31.12"}).move("fr-1", "31.11").offered("embark")
    assert not Position({"fr-5th-depot": "31.11"}).can("fr-5th-depot", "embark")
    p = Position({"fr-1": "31.11", "de-3": "27.10"}, line=40).move("fr-1").do("embark", "fr-1")
    assert p.offered("sail") == {"01.21", "12.19", "22.11", "37.10"} and "England" not in p.kinds
    assert (p.buttons[0], p.refusal("sail", "26.09")) == (f"Sail for {p.place('01.21')}", "7.9.1")
    assert p.do("sail", "01.21").then("movement").where("fr-1") == "sea"


def test_8_2_1_cavalry_that_is_beside_the_enemy_does_not_react_to_another():
    units = {"fr-4c": "30.50", "de-3": "32.50", "de-4": "30.49"}
    assert Position(units, side="german").move("de-3", "31.51").game.to_move == "german"


def test_8_2_3_cavalry_may_stretch_as_it_reacts_and_is_woken():
    p = Position({"fr-4c": "30.50", "de-3": "32.50"}, side="german", inactive=["fr-4c"], fed=True)
    p.move("de-3", "31.50")
    assert (p.asked[0], p.manner) == ("8.2", ("entente", True, "reaction"))
    assert p.buttons[:2] == ["Stand", f"Give way to {p.place('29.50')}"]
    assert (p.buttons[-1], p.refusal("react", "20.20")) == ("Stretch over two hexes", "8.2.3")
    p.do("stretch")
    assert (p.asked[0], p.manner[1]) == ("19.1.1", True) and p.buttons[0].startswith("Stretch into")
    assert (p.do("stretch", "29.50").cells("fr-4c"), p.state.inactive) == (
        {"29.50", "30.50"},
        set(),
    )
    assert "stretches into" in p.said("8.2")


def test_8_3_1_cavalry_retires_into_a_zone_where_friends_stand_and_pays_later():
    units = {"fr-4c": "30.50", "fr-1": "30.49", "fr-7c": "20.50", "de-3": "31.50"}
    p = Position(units, "finishing", "german", debt={"fr-4c": 3})
    assert (p.game.to_move, p.buttons) == (
        "entente",
        ["No more retire", f"Retire {p.name('fr-4c')}"],
    )
    assert (p.do("select", "fr-4c").asked[0], p.manner[2]) == ("8.3", "")
    assert p.do("react", "30.49").state.debt == {p._unit("fr-4c"): 5}
    assert p.kinds == {"pause"}


def test_8_4_early_cavalry_may_counter_move_up_to_cavalry():
    p = Position({"fr-4c": "29.50", "de-2c": "31.50"}, "counter-movement", turn=9)
    assert "30.50" in p.reach("fr-4c")


def test_8_5_4_a_fort_with_no_troops_is_lost_when_it_is_given_up():
    p = Position({"fr-hirson": "30.50", "de-3": "33.50"}).move("fr-hirson")
    assert p.buttons == ["Stop here", "Abandon the fort"]
    assert p.do("abandon", "fr-hirson").where("fr-hirson") == "eliminated"


def test_8_6_3_a_garrison_that_is_out_goes_back_unless_its_town_has_fallen():
    p = Position({"fr-dunkirk-garrison": "25.15"})
    assert p.why("fr-dunkirk-garrison", "24.15") == "8.6.3" and "26.14" in p.reach(
        "fr-dunkirk-garrison"
    )
    assert p.why("fr-dunkirk-garrison", "25.16") == "8.6.3"
    assert "24.15" in Position({"fr-dunkirk-garrison": "25.15"}, line=30).reach(
        "fr-dunkirk-garrison"
    )


def test_8_7_1_guards_far_from_a_depot_have_to_close_on_one():
    p = Position(
        {"de-loc1": "50.40", "de-1st-depot": "50.50", "fr-5th-depot": "50.35"}, side="german"
    )
    assert "50.41" in p.reach("de-loc1") and p.why("de-loc1", "50.39") == "8.7.1"


def test_8_7_1_belgian_guards_keep_to_belgium():
    p = Position({"be-civic1": "34.14"})
    reach = p.state.hexes.named(*p.reach("be-civic1"))
    assert reach and reach <= p.state.hexes.belgium


def test_8_7_3_patrols_break_down_on_a_failed_forced_march_and_retire_unasked():
    p = Position({"be-patrols": "44.20"}).move("be-patrols", "49.20")
    assert p.do("stop", rolls=[6, 6]).where("be-patrols") == "eliminated"
    units = {"be-patrols": "44.20", "de-3": "45.20"}
    assert Position(units, "finishing").kinds == {"react"}
    assert Position({**units, "be-1": "44.20"}, "finishing").kinds == {"end", "select"}
    trapped = {**units, "de-4": "43.21", "de-5": "44.22", "de-6": "43.19"}
    assert Position(trapped, "finishing").where("be-patrols") == "eliminated"


def test_8_8_1_guns_enter_a_zone_only_where_troops_guard_them():
    p = Position({**FACING, "fr-5th-guns": "29.50"})
    assert "30.50" in p.reach("fr-5th-guns") and p.why("fr-5th-guns", "30.49") == "15.6.2"


def test_14_3_who_may_dig():
    units = {**ALONE, "de-3": "34.50"}
    assert [Position(units, status={"fr-1": n}).can("fr-1", "dig") for n in (4, 5)] == [True, False]
    assert not Position(units, trenches={"30.50": "entente"}).can("fr-1", "dig")
    p = Position({**units, "fr-2": "30.50"}).move("fr-1").do("dig", "fr-1")
    assert not p.can("fr-2", "dig")


def test_14_4_an_enemy_position_is_filled_in_by_whoever_enters_it():
    p = Position(ALONE, trenches={"30.51": "german"})
    p.state.trenches[p.hex("30.51")] = "german"
    assert not p.move("fr-1", "30.51").state.trenches


def test_16_4_1_a_corps_keeps_its_divisions_losses_and_forms_only_side_by_side():
    units = {"de-3c": "50.50", "de-6c": "50.51", "de-cav4": "reserve"}
    p = Position(units, "counter-movement", "german", losses={"de-3c": 1, "de-6c": 1}).do("end")
    assert (p.cells("de-cav4"), p.losses("de-cav4")) == ({"50.50", "50.51"}, [2])
    apart = Position({**units, "de-6c": "50.52"}, "counter-movement", "german").do("end")
    assert apart.where("de-cav4") == "reserve"
    assert Position(units, side="german", turn=1).do("end").where("de-cav4") == "reserve"


def test_19_1_1_what_stretching_asks():
    p = Position(ALONE).move("fr-1", "30.54").do("stretch", "fr-1")
    assert ("first" in p.asked[1], p.game.prompt.target) == (True, None)
    assert (p.cautions("stretch", "30.55"), p.refusal("stretch", "20.20")) == (
        ("forced march",),
        "19.1.4",
    )
    assert ("second" in p.do("stretch", "30.55").asked[1], p.game.prompt.target) == (True, "30.55")
    p = Position(ALONE).move("fr-1").do("stretch", "fr-1")
    assert p.cautions("stretch", "30.51") == ()


def test_19_1_4_a_two_hex_force_pays_for_its_dearer_half_one_step_at_a_time():
    p = Position({"fr-1": "30.50 30.51"}, on=flat(s30_50_31_51="minor"))
    assert p.reach("fr-1") == {"30.50": 2, "30.51": 2, "29.51": 2, "31.51": 3}
    assert p.why("fr-1", "30.53") == "19.1.4"
    assert not Position({"fr-1": "30.50 30.51", "de-3": "31.50"}).can("fr-1", "prepare")


def test_22_3_3_a_detachment_rejoins_only_in_its_divisions_hex():
    def units(cell):
        return {"fr-81t-less": "20.30", "fr-81t-det": cell, "fr-81t": "reserve"}

    assert not Position(units("20.31")).can("fr-81t-less", "combine")
    p = (
        Position(units("20.30"), status={"fr-81t-less": 2})
        .move("fr-81t-less")
        .do("combine", "fr-81t")
    )
    assert (p.status("fr-81t"), p.state.corps[p._unit("fr-81t")]) == ([2], p._unit("fr-gt"))


def test_23_3_1_only_the_naval_division_sails_home():
    p = Position({"gb-marine": "31.11", "gb-naval1": "England", "fr-1": "31.11"})
    assert f"Ship over {p.name('gb-naval1')}" in p.buttons
    assert p.move("gb-marine").do("embark", "gb-marine").buttons[-1] == "Sail for England"
    p.game.apply(Action("England"))
    assert p.can("fr-1", "embark") and p.then("movement", turn=11).where("gb-marine") == "England"


def test_23_3_2_one_rail_point_moves_all_three_naval_brigades_in_one_phase():
    p = Position(
        dict(zip(NAVAL, ("20.30", "20.31", "20.32"), strict=True)), rail_points={"naval": 2}
    )
    for name, cell in zip(NAVAL[:2], ("25.30", "25.31"), strict=True):
        p.move(name).do("entrain", name).do("hex", cell).settle_on("stop")
    assert p.state.rail_points == {"naval": 0} and p.where("gb-naval1") == "25.31"
    assert not p.then("movement").can("gb-naval2", "entrain")


def test_25_5_the_brigades_share_the_divisions_losses():
    units = {"de-1blw": "55.53", "de-1blw-bde": "reserve", "de-2blw-bde": "reserve"}
    for losses, shares in ((1, [1, 0]), (2, [1, 1]), (3, [1, 1])):
        p = Position(units, side="german", losses={"de-1blw": losses}).move("de-1blw")
        assert p.do("split", "de-1blw").losses("de-1blw-bde", "de-2blw-bde") == shares


def test_7_4_a_repulse_by_a_force_with_an_asset_is_paid_for_by_its_formation():
    units = {**ALONE, "fr-alpine1": "30.50", "de-loc1": "31.50"}
    p = Position(units).move("fr-1").do("take", "fr-alpine1").do("repulse", "31.50")
    assert p.state.spent == {p._unit("fr-1"): 1}


def test_7_1_2_a_march_goes_round_the_enemy_on_every_side():
    reach = Position({"fr-4c": "30.50", "de-3": "30.49"}).reach("fr-4c")
    assert "30.49" not in reach
    assert [reach[cell] for cell in ("30.51", "29.51", "31.51")] == [3] * 3


def test_7_1_only_counters_on_the_map_are_offered():
    p = Position({**ALONE, "fr-2": "waiting", "gb-marine": "31.11"})
    assert (p.offered("select"), p.offered("embark")) == ({"fr-1", "gb-marine"}, set())


def test_7_2_1_the_last_point_of_a_forced_march_is_told_too():
    p = Position({"fr-4c": "30.50"}, debt={"fr-4c": 15}).move("fr-4c")
    assert p.asked[1].endswith("and 1 more by forced march.")


def test_7_3_1_an_empty_hex_needs_the_points_that_are_left():
    p = Position({"fr-1": "30.46", "de-3": "35.50"}, on=flat(s30_50_31_50="great"))
    p.move("fr-1", "30.50").do("watch", "fr-1")
    assert "31.51" in p.offered("prepare") and "31.50" not in p.offered("prepare")


def test_7_7_siege_guns_take_the_train():
    assert Position({"de-mortars4": "62.40"}, side="german").can("de-mortars4", "entrain")


def test_13_3_3_a_marker_is_ordered_only_by_a_railway_in_a_movement_phase_spent_standing():
    units = {"de-siege1": "50.31", "de-skm1": "reserve"}
    assert not Position(units, "counter-movement", "german").can("de-siege1", "deploy")
    assert not Position(units, side="german", line=60).can("de-siege1", "deploy")
    assert not Position(units, side="german").move("de-siege1", "51.31").offered("deploy")


def test_26_2_1_an_asset_does_not_free_its_formation_from_the_plan():
    p = Position({"de-3": "58.22", "de-jaeger2": "58.22"}, side="german", plans={"de-1st"})
    assert p.move("de-3").do("take", "de-jaeger2").refusal("move", "59.22") == "26.2.1"
