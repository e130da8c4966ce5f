from copy import copy
from dataclasses import replace
from itertools import pairwise

import pytest

from histwar.designs.outrance.movement.execute import Walk
from histwar.designs.outrance.position import prepared_attacks
from histwar.designs.outrance.sequence import close_phase
from tests.designs.outrance.small_positions import Position, flat, real

ALONE = {"fr-1": "30.50"}
FACING = {"fr-1": "30.50", "de-3": "31.50"}


@pytest.mark.parametrize(("phase", "points"), [("movement", 9), ("counter-movement", 5)])
def test_7_1_1_the_allowance_of_each_phase(phase, points):
    p = Position(ALONE, phase)
    reach = p.reach("fr-1")
    assert p.move("fr-1").offered("move") == {cell for cell in reach if reach[cell] <= points}
    assert max(reach.values()) == points + 3


TERRAIN = flat(
    s30_49_30_50="forest",
    s30_50_30_51="minor",
    s30_50_31_50="major",
    s30_50_31_51="ridge",
    h29_50="mountain",
)


def test_7_1_3_only_the_hexside_counts_at_its_cheaper_terrain():
    reach = Position(ALONE, on=TERRAIN).reach("fr-1")
    assert [reach[cell] for cell in ("30.49", "30.51", "31.50", "29.50")] == [3, 3, 3, 2]
    assert reach["31.51"] == 5


def test_7_1_4_example_the_french_use_the_bridges_and_the_germans_find_them_blown():
    units = {"fr-2": "52.50", "fr-3": "52.51", "de-3": "53.51"}
    p = Position(units, on=real(), line=53)
    assert (p.reach("fr-2")["50.51"], p.reach("fr-3")["51.52"]) == (6, 4)
    p = Position({"fr-2": "50.51", "de-3": "53.50"}, "counter-movement", "german", on=real())
    p.move("de-3", "52.50").do("force march", "51.51", rolls=[1, 1])
    assert "2 + 3" in p.said("7.2.3")
    hexes = p.state.hexes
    blown = {" ".join(hexes.ids[cell] for cell in ends) for ends in p.state.blown_bridges}
    assert {"51.50 52.50", "51.51 52.50", "51.51 52.51", "52.49 52.50"} <= blown
    p.state.german_ground |= hexes.disc(hexes.number["51.51"], 3)
    assert not p.then("preliminary", "german").state.blown_bridges


def test_7_1_5_a_grand_river_is_crossed_only_from_its_bank():
    ground = flat(s30_50_31_50="grand+0")
    mover = Position(ALONE, on=ground).move("fr-1").state.memo.mover
    here, there = (ground.hexes.number[cell] for cell in ("30.50", "31.50"))
    assert mover.step(here, there) == 5
    assert (
        Position({"fr-1": "29.50"}, on=ground).move("fr-1").state.memo.mover.step(here, there)
        is None
    )


def test_7_1_6_entering_a_zone_costs_two_more_and_leaving_it_one():
    assert Position({**FACING, "fr-1": "29.50"}).reach("fr-1")["30.50"] == 4
    assert Position(FACING).reach("fr-1")["29.50"] == 3


@pytest.mark.parametrize(("friend", "cost"), [({}, 8), ({"fr-2": "43.18"}, 6)])
def test_7_1_6_example_from_zone_to_zone(friend, cost):
    p = Position({"fr-1": "44.18", "de-3": "44.17", **friend}).move("fr-1")
    number = p.state.hexes.number
    assert p.state.memo.mover.step(number["44.18"], number["43.18"]) == cost


def test_7_2_1_infantry_forces_three_more_points_cavalry_seven_and_wagons_none():
    p = Position({"fr-1": "30.50", "fr-4c": "30.50", "fr-I": "30.50"})
    assert [max(p.reach(name).values()) for name in ("fr-1", "fr-4c", "fr-I")] == [12, 16, 8]


@pytest.mark.parametrize(
    ("name", "far", "status", "losses"),
    [("fr-1", "30.55", 1, 0), ("fr-51r", "30.56", 1, 1), ("fr-4c", "30.58", 2, 0)],
)
def test_7_2_3_a_failed_forced_march(name, far, status, losses):
    p = Position({name: "30.50"}).do("select", name)
    p.do("force march", far, rolls=[6, 6] if far != "30.55" else ())
    if "stop" in p.kinds:
        p.do("stop", rolls=[6, 6])
    assert (p.status(name), p.losses(name)) == ([status], [losses])


def test_7_3_example_preparing_across_a_great_river_costs_five():
    p = Position(FACING, on=flat(s30_50_31_50="great"))
    number = p.state.hexes.number
    costs = [
        prepared_attacks.cost(p.state, number["30.50"], number[cell]) for cell in ("31.50", "31.51")
    ]
    assert costs == [5, 4]


def test_7_3_a_prepared_attack_ends_the_move_and_has_to_be_made():
    p = Position(FACING, fed=True).move("fr-1").do("prepare", "31.50")
    assert "fr-1" not in p.offered("select")
    p.then("attack").declare()
    assert "prepared" in p.working()["9.6.1"]


def test_7_3_2_nobody_prepares_in_counter_movement_or_when_ineffective_or_mounted():
    assert not Position(FACING, "counter-movement").can("fr-1", "prepare")
    assert Position(FACING, status={"fr-1": 4}).why("fr-1", "31.50") == "7.3.2"
    assert Position({"fr-4c": "30.50", "de-3": "31.50"}).why("fr-4c", "31.50") == "7.3"


def pinned(*names):
    units = {**dict.fromkeys(names, "30.50"), "de-3": "31.50"}
    return Position(units, "counter-movement", prepared={"de-3": "30.50"})


def test_7_3_3_example_one_of_two_forces_is_held():
    p = pinned("fr-1", "fr-2").move("fr-1", "29.50").settle_on("stop")
    assert p.why("fr-2", "29.50") == "7.3.3"


def test_7_3_3_example_a_division_and_its_two_assets_are_all_held():
    p = pinned("fr-1", "fr-alpine1", "fr-alpine2")
    assert [p.reach(name) for name in ("fr-1", "fr-alpine1")] == [{}, {}]


def test_7_3_3_example_the_other_division_leaves_with_both_assets():
    p = pinned("fr-1", "fr-2", "fr-alpine1", "fr-alpine2").move("fr-2")
    p.do("take", "fr-alpine1").do("take", "fr-alpine2").do("move", "29.50").settle_on("stop")
    assert (p.where("fr-alpine2"), p.reach("fr-1")) == ("29.50", {})


def test_7_4_7_example_a_repulse_in_movement():
    # 7 against 2, with equal proficiency. The loser's level is 9.
    units = {"fr-51r": "30.50", "fr-1": "30.50", "de-2c": "31.50"}
    p = Position(units, status={"de-2c": 1}, change=_seven_to_two)
    p.move("fr-51r").do("repulse", "31.50", rolls=[2, 2])
    assert "4:1" in p.said("7.4.3")
    p.do("retreat", "32.50").do("retreat", "33.50", rolls=[4, 5])
    assert (p.where("de-2c"), p.status("de-2c", "fr-1")) == ("33.50", [2, 0])
    assert p.offered("move")


def _seven_to_two(state):
    state.components = copy(state.components)
    values = {"fr-51r": {"attack": (7,) * 4}, "de-2c": {"defence": (2, 2)}}
    state.components.counters = tuple(
        replace(c, **values.get(c.id, {})) for c in state.components.counters
    )


def test_7_4_7_example_a_repulse_in_retreat():
    units = {"de-3": "31.50", "fr-1": "30.50", "fr-2": "30.50", "fr-5": "30.49", "fr-6": "30.49"}
    p = Position({**units, "fr-81t-det": "33.50"}, "attack", army={"fr-81t-det": "fr-4th"})
    p.attack("31.50").do("roll", rolls=[1, 1])
    assert "fall back 2" in p.said("9.9.2")
    p.state.losses[p._unit("de-3")], worn = 0, p.status("de-3")[0]
    p.do("retreat", "32.50")
    assert p.status("de-3") == [worn + 1]
    p.do("repulse", "33.50", rolls=[])
    assert "8:1" in p.said("7.4.3")
    p.game.apply(p.game.legal_actions()[0], rolls=[3, 4])
    assert p.where("fr-81t-det") not in ("33.50", "eliminated")
    assert "repulse" not in p.kinds


def test_7_4_5_after_a_failed_repulse_it_checks_and_goes_no_further():
    p = Position({"fr-1": "30.50", "de-2c": "31.50"}).move("fr-1")
    p.do("repulse", "31.50", rolls=[6, 6, 6, 6])
    assert (p.status("fr-1"), p.offered("move"), p.offered("prepare")) == ([1], set(), {"31.50"})


def test_7_5_a_level_is_recovered_for_nine_points_over_two_phases():
    p = Position(ALONE, "counter-movement", status={"fr-1": 2}).move("fr-1").do("rest", "fr-1")
    assert p.status("fr-1") == [2]
    p.then("movement")
    assert (p.status("fr-1"), min(p.reach("fr-1").values())) == ([1], 6)


@pytest.mark.parametrize(
    ("enemy", "status", "turn", "dug", "allowed"),
    [
        ("30.53", 1, 10, False, True),
        ("30.52", 1, 10, False, False),
        ("30.51", 1, 18, True, False),
        ("30.51", 1, 19, True, True),
        ("30.54", 5, 10, False, False),
        ("30.55", 5, 10, False, True),
    ],
)
def test_7_5_1_how_near_the_enemy_a_formation_may_rest(enemy, status, turn, dug, allowed):
    trenches = {"30.50": "entente"} if dug else {}
    p = Position({**ALONE, "de-3": enemy}, turn=turn, status={"fr-1": status}, trenches=trenches)
    assert p.can("fr-1", "rest") == allowed


def test_7_7_example_a_brigade_goes_from_luxembourg_to_brussels():
    # The line on our board winds for more than the printed 28 hexes, so this lays a straight one.
    hexes, stops = real().hexes, ("72.43", "57.43", "54.40", "53.32", "51.28", "49.21")
    line = hexes.railway_through(hexes.all_sides, *stops)
    track = {
        "s" + f"{hexes.ids[a]}_{hexes.ids[b]}".replace(".", "_"): "2" for a, b in pairwise(line)
    }
    p = Position({"de-37lw": "57.43"}, side="german", turn=19, on=flat(0, **track), line=45)
    p.move("de-37lw").do("entrain", "de-37lw").do("hex", "49.21")
    journey, left = p.state.journeys[p._unit("de-37lw")], p.state.bottlenecks
    assert (p.where("de-37lw"), journey.leg, journey.spent) == ("49.21", "detraining", 1)
    assert p.state.rail_points["german"] == 13
    assert [left[p.state.hexes.number[cell]] for cell in ("54.40", "51.28", "59.29")] == [6, 6, 7]


def test_7_7_3_example_hexes_of_a_camp_count_double_towards_the_six():
    def open_to(enemy):
        p = Position({"fr-1": "10.45", "de-3": enemy}, line=60)
        return p.move("fr-1").do("entrain", "fr-1").offered("hex")

    assert "16.36" in open_to("19.36") and "17.38" not in open_to("19.36")
    assert "16.38" in open_to("19.38")


def test_7_7_1_a_journey_needs_rail_points_and_double_track():
    assert not Position(ALONE, turn=1).can("fr-1", "entrain")
    assert not Position(ALONE, on=flat(tracks=1)).can("fr-1", "entrain")
    assert not Position({**ALONE, "de-3": "33.50"}).can("fr-1", "entrain")
    assert Position({**ALONE, "de-3": "34.50"}).can("fr-1", "entrain")


def test_7_7_5_a_journey_that_the_enemy_reaches_is_broken_off_for_three_turns():
    p = Position({**ALONE, "de-3": "34.50"}).move("fr-1").do("entrain", "fr-1").do("hex", "20.50")
    p.then("movement", "german").move("de-3", "31.50")
    assert p.where("fr-1") == "away"
    assert p.then("preliminary", "entente", turn=12).where("fr-1") == "away"
    assert p.then("preliminary", turn=13).do("suggested").where("fr-1")[0].isdigit()


def test_7_8_2_example_a_task_is_finished_first_and_bars_attacks_until_then():
    p = Position(FACING, "counter-movement").move("fr-1").do("dig", "fr-1")
    assert p.then("counter-attack", "entente").kinds == {"pause"}
    p.then("movement")
    assert p.state.trenches and p.state.spent[p._unit("fr-1")] == 8


def test_7_8_3_rest_ends_when_the_enemy_comes_alongside():
    p = Position({**ALONE, "de-3": "33.50"}, "counter-movement", status={"fr-1": 1})
    p.move("fr-1").do("rest", "fr-1").then("movement", "german").move("de-3", "31.50")
    assert not p.state.work


def test_7_9_example_from_le_havre_to_dunkirk():
    p = Position({"fr-1": "01.21", "fr-2": "01.21"}, turn=5)
    p.move("fr-1").do("embark", "fr-1").do("sail", "31.11")
    assert (p.where("fr-1"), p.can("fr-2", "embark")) == ("sea", False)
    assert p.then("movement", turn=6).where("fr-1") == "31.11"
    assert p.reach("fr-1")


def test_7_9_1_a_ship_that_is_diverted_lands_too_late_to_march():
    p = (
        Position({"fr-1": "01.21", "de-3": "35.12"})
        .move("fr-1")
        .do("embark", "fr-1")
        .do("sail", "31.11")
    )
    p.state.put(p._unit("de-3"), p.state.hexes.number["32.11"])
    p.then("movement", turn=11).do("suggested")
    assert (p.where("fr-1"), p.offered("select")) == ("26.09", set())


def test_8_1_cavalry_neither_digs_nor_fights_intensely_and_a_corps_has_four_strengths():
    units = {"fr-4c": "30.50", "de-3": "31.50"}
    assert not Position(units).can("fr-4c", "dig")
    p = Position(units, "attack").do("target", "31.50").do("attack")
    assert p.game.to_move == "german"
    assert len(p.state.counter(p._unit("fr-sordet")).attack) == 4


def test_8_2_1_cavalry_may_give_way_to_an_enemy_that_comes_up_and_the_march_goes_on():
    p = Position({"fr-4c": "30.50", "de-3": "32.50"}, side="german").move("de-3", "31.50")
    assert p.game.to_move == "entente"
    p.do("react", "29.50")
    assert (p.game.prompt.holding, p.state.debt) == ("de-3", {p._unit("fr-4c"): 2})


def test_8_2_2_example_it_may_not_slip_into_the_hex_that_was_left():
    p = Position({"fr-4c": "58.54", "de-3": "59.54"}, side="german")
    p.then(Walk((p._unit("de-3"),), tuple(p.state.hexes.number[c] for c in ("59.54", "59.55"))))
    assert p.offered("react") == {"58.53", "58.55", "57.54", "57.55"}


@pytest.mark.parametrize(("debt", "modifier", "left"), [(9, 4, {}), (14, 7, {"fr-4c": 2})])
def test_8_2_4_example_reactions_are_paid_for_in_the_next_move(debt, modifier, left):
    p = Position({"fr-4c": "30.50"}, "counter-movement", debt={"fr-4c": debt})
    p.do("end", rolls=[1, 1])
    assert f"2 + {modifier}" in p.said("7.2.3")
    assert {p.state.counter(unit).id: owed for unit, owed in p.state.debt.items()} == left


def test_8_3_cavalry_beside_the_enemy_may_retire_but_not_into_his_zone():
    p = Position({"fr-4c": "30.50", "de-3": "31.50"}, "finishing").do("select", "fr-4c")
    assert p.offered("react") == {"29.50", "29.51", "30.51"}


@pytest.mark.parametrize(("turn", "allowed"), [(9, False), (10, True)])
def test_8_4_until_turn_10_cavalry_does_not_counter_move_up_to_infantry(turn, allowed):
    p = Position({"fr-4c": "29.50", "de-3": "31.50"}, "counter-movement", turn=turn)
    assert ("30.50" in p.reach("fr-4c")) == allowed


@pytest.mark.parametrize(("die", "stands"), [(1, True), (2, False)])
def test_8_5_3_example_montmedy_is_tested_when_the_cavalry_leaves(die, stands):
    units = {"fr-montmedy": "49.41", "fr-montmedy-troops": "reserve", "fr-4c": "49.41"}
    p = Position({**units, "de-3": "51.41"}, side="german").move("de-3", "50.41")
    p.do("react", "48.41", rolls=[die]).settle_on("suggested")
    assert (p.where("fr-montmedy") == "49.41") == stands
    assert stands or p.where("fr-montmedy-troops").startswith("46.")


def test_8_5_4_a_fort_may_be_given_up_with_the_enemy_within_four_hexes():
    units = {"fr-montmedy": "49.41", "fr-montmedy-troops": "reserve", "fr-1": "30.50"}
    assert Position({**units, "de-3": "54.41"}).refusal("select", "fr-montmedy") == "8.5.4"
    p = Position({**units, "de-3": "53.41"}).move("fr-montmedy").do("abandon", "fr-montmedy")
    assert p.reach("fr-montmedy-troops")


def test_8_6_a_garrison_keeps_within_its_range_which_doubles_with_no_enemy_near():
    def furthest(name, home, **units):
        p = Position({name: home, **units}, line=60)
        number = p.state.hexes.number
        return max(
            (p.state.hexes.distance(number[home], number[c]) for c in p.reach(name)), default=0
        )

    assert furthest("fr-dunkirk-garrison", "31.11") == 0
    assert furthest("fr-maubeuge-garrison", "41.26", **{"de-3": "44.26"}) == 3
    assert furthest("fr-maubeuge-garrison", "41.26") == 5


def test_8_7_1_guards_of_the_rear_shun_the_enemy_and_keep_near_a_depot():
    units = {"de-loc1": "35.50", "de-1st-depot": "38.50", "fr-1": "33.53"}
    p = Position(units, side="german")
    assert (p.why("de-loc1", "33.52"), p.why("de-loc1", "31.49")) == ("8.7.1", "8.7.1")
    assert "32.49" in p.reach("de-loc1")


def test_8_7_3_patrols_have_to_give_way():
    p = Position({"be-patrols": "44.20", "de-3": "46.20"}, side="german").move("de-3", "45.20")
    assert p.kinds == {"react"}


def test_8_8_guns_with_no_escort_are_lost_the_moment_the_enemy_comes_up():
    p = Position({"fr-5th-guns": "30.50", "de-3": "32.50"}, side="german").move("de-3", "31.50")
    assert p.where("fr-5th-guns") == "eliminated"


def test_14_3_a_position_takes_thirteen_points_near_the_enemy_and_uses_up_a_right():
    assert not Position({**ALONE, "de-3": "35.50"}).can("fr-1", "dig")
    p = Position({**FACING, "fr-2": "30.51"}, trench_rights={"entente": 1, "german": 0})
    p.move("fr-1").do("dig", "fr-1")
    assert not p.state.trenches and not p.can("fr-2", "dig")
    p.then("counter-movement", "entente")
    assert p.state.trenches and p.state.trench_rights["entente"] == 0


def test_14_4_a_position_is_lost_if_it_is_empty_at_the_end_of_a_phase():
    p = Position(ALONE, trenches={"30.50": "entente"}).move("fr-1", "29.50")
    assert p.state.trenches
    close_phase(p.state)
    assert not p.state.trenches


def test_19_1_1_a_force_stretches_over_two_hexes_and_gathers_again():
    p = (
        Position(ALONE)
        .move("fr-1")
        .do("stretch", "fr-1")
        .do("stretch", "30.50")
        .do("stretch", "30.51")
    )
    assert (p.cells("fr-1"), p.state.spent[p._unit("fr-1")]) == ({"30.50", "30.51"}, 2)
    assert p.offered("move") == {"30.50", "30.51", "29.51", "31.51"}
    assert p.do("move", "31.51").cells("fr-1") == {"31.51"}


def test_19_1_2_two_stretched_forces_never_share_a_hex_and_wagons_do_not_stretch():
    p = Position({"fr-1": "30.50 30.51", "fr-2": "30.52", "fr-I": "28.50"})
    assert not p.can("fr-I", "stretch")
    assert "30.51" not in p.move("fr-2").do("stretch", "fr-2").offered("stretch")


def test_19_1_4_a_pinned_half_stays_while_the_other_wheels():
    units = {"fr-1": "30.50 30.51", "de-3": "31.50"}
    p = Position(units, "counter-movement", prepared={"de-3": "30.50"})
    assert set(p.reach("fr-1")) == {"30.50"}
