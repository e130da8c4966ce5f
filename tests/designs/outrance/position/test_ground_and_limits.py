import pytest

from histwar.designs.outrance.position import (
    army_areas,
    condition,
    control,
    fog,
    forces,
    fortresses,
    line_up,
    prepared_attacks,
    railways,
    rear,
    zones,
)
from histwar.designs.outrance.sequence import close_phase
from histwar.designs.outrance.state import ELIMINATED, Journey
from tests.designs.outrance.combat.test_sieges import MAUBEUGE, RING
from tests.designs.outrance.small_positions import Position, flat, real

FACING = {"fr-1": "30.50", "de-3": "31.50"}


def names(p, units):
    return [p.state.counter(unit).id for unit in units]


def on_a_train(p, *units):
    for unit in p.force(*units):
        p.state.journeys[unit] = Journey("travelling", p.hex("10.40"))
        p.state.touch(unit)
    return p


def test_3_1_3_overstacked_hexes_are_thinned_one_at_a_time_and_small_counters_add_up():
    first = dict.fromkeys(("fr-1", "fr-2", "fr-5", "fr-6"), "20.50")
    second = dict.fromkeys(("fr-3", "fr-4", "fr-7", "fr-marines", "fr-alpine1"), "30.50")
    p = Position({**first, **second})
    assert p.game.prompt.warning.startswith(f"Overstacked: {p.place('20.50')}, {p.place('30.50')}.")
    assert (p.do("end").game.prompt.target, p.offered("eliminate")) == ("20.50", set(first))
    assert p.do("eliminate", "fr-6").game.prompt.target == "30.50"
    assert p.do("eliminate", "fr-alpine1").kinds == {"pause"}


def test_3_1_5_wagons_lie_under_guns_and_whatever_is_on_a_train_under_troops():
    order = ["fr-alpine1", "fr-5th-guns", "fr-1", "fr-II", "fr-I"]
    p = on_a_train(Position(dict.fromkeys(order, "30.50")), "fr-1", "fr-I")
    found = names(p, fog.from_the_top(p.state, p.hex("30.50")))
    assert (found[:2], set(found[2:4]), found[4]) == (order[:2], set(order[2:4]), "fr-I")


def test_3_1_5_of_two_counters_of_a_size_the_more_proficient_is_on_top():
    p = Position({"fr-83t": "30.50", "fr-45": "30.50", "fr-58r": "30.50"})
    assert names(p, fog.from_the_top(p.state, p.hex("30.50"))) == ["fr-45", "fr-58r", "fr-83t"]


def test_3_4_1_only_infantry_formations_that_are_off_their_trains_make_a_front():
    units = dict.fromkeys(("fr-1", "fr-2", "fr-1c", "fr-I", "fr-5th-guns"), "30.50")
    p = on_a_train(Position(units), "fr-2")
    assert control.infantry_by_army(p.state, "entente") == {"fr-5th": list(p.force("fr-1"))}


def test_3_4_1_of_two_equal_groups_the_first_is_the_main_body():
    p = Position({"de-3": "40.50", "de-4": "40.51", "de-5": "40.60", "de-6": "40.61"})
    assert names(p, control.main_body(p.state, p.force("de-3", "de-4", "de-5", "de-6"))) == [
        "de-3",
        "de-4",
    ]


@pytest.mark.parametrize(
    ("phase", "marches", "holder"),
    [
        ("movement", False, "german"),
        ("counter-movement", False, "entente"),
        ("counter-movement", True, "german"),
    ],
)
def test_3_4_outside_its_movement_phase_a_front_advances_only_if_someone_has_moved(
    phase, marches, holder
):
    p = Position({"de-3": "40.50", "de-4": "40.52", "de-2c": "65.50"}, phase, "german", line=60)
    if marches:
        p.move("de-2c", "65.51")
    close_phase(p.state)
    assert p.holder("40.51") == holder


def test_5_1_an_army_with_no_infantry_has_the_ground_around_its_other_counters():
    p = Position({"fr-1": "30.40", "fr-4th-depot": "30.60", "de-3": "60.50"}, "attachment")
    assert [army_areas.army_at(p.state, "France", p.hex(c)) for c in ("30.45", "30.55")] == [
        "fr-5th",
        "fr-4th",
    ]
    assert "de-1st" in p.state.areas


def test_5_1_a_hex_in_another_nations_area_falls_to_the_nearest_army():
    p = Position({"fr-1": "30.30", "gb-1": "30.45", "fr-3": "30.60"}, "attachment")
    assert [army_areas.army_at(p.state, "France", p.hex(c)) for c in ("30.43", "30.47")] == [
        "fr-5th",
        "fr-4th",
    ]


@pytest.mark.parametrize(("turn", "shared"), [(21, 0), (22, 2)])
def test_5_1_4_the_british_share_the_areas_of_two_french_armies_at_most(turn, shared):
    units = {"gb-1": "30.25", "fr-1": "30.20", "fr-3": "30.32", "fr-11": "50.65"}
    areas = Position(units, "attachment", turn=turn).state.areas
    french = [army for army in areas if army.startswith("fr") and areas[army] & areas["gb-bef"]]
    assert len(french) == shared and "fr-2nd" not in french


def test_6_1_2_the_reserves_improve_by_their_roll_and_the_territorials_by_the_turn():
    def gains(**more):
        before, after = Position({}), Position({}, **more)
        units = before.force("fr-58r", "fr-81t")
        return [forces.level(after.state, u) > forces.level(before.state, u) for u in units]

    assert gains(happened={"French reserves"}) == [True, False]
    assert (gains(turn=17), gains(turn=18)) == ([False, False], [False, True])


def test_7_3_3_assets_beyond_two_to_a_formation_make_a_force_that_can_be_pinned_instead():
    def pinned(*assets):
        units = {**FACING, **dict.fromkeys(assets, "30.50")}
        p = Position(units, "counter-movement", prepared={"de-3": "30.50"})
        return prepared_attacks.is_pinned(p.state, p.force("fr-1", *assets[:2]), p.hex("30.50"))

    assert pinned("fr-alpine1", "fr-alpine2")
    assert not pinned("fr-alpine1", "fr-alpine2", "fr-5th-guns")


def test_7_3_3_a_force_that_arrives_in_a_pinned_hex_is_not_held_and_frees_nobody():
    units = {**FACING, "fr-4c": "29.50"}
    p = Position(units, "counter-movement", prepared={"de-3": "30.50"}).move("fr-4c", "30.50")
    held = [prepared_attacks.is_pinned(p.state, p.force(n), p.hex("30.50")) for n in units]
    assert (held[0], held[2]) == (True, False)


@pytest.mark.parametrize(("more", "allowed"), [({}, True), (RING, False)])
def test_12_3_2_no_attack_is_prepared_from_an_invested_camp(more, allowed):
    p = Position({**MAUBEUGE, "de-3": "41.25", **more, "fr-1": "42.25"})
    assert p.can("fr-1", "prepare") == allowed


def test_12_3_2_besiegers_inside_an_invested_camp_are_free_to_prepare_and_to_leave():
    p = Position({**MAUBEUGE, **RING, "de-8": "42.25"}, side="german", flipped=list(MAUBEUGE))
    assert fortresses.is_invested(p.state, p.state.components.camps["Maubeuge"])
    assert prepared_attacks.bar(p.state, p.force("de-8")) is None and "41.25" in p.reach("de-8")


def test_12_3_a_friend_in_the_ring_breaks_an_investment():
    def invested(units):
        p = Position({**MAUBEUGE, **RING, **units})
        return fortresses.is_invested(p.state, p.state.components.camps["Maubeuge"])

    assert invested({}) and not invested({"fr-1": "42.24"})


@pytest.mark.parametrize(
    ("more", "fate"),
    [
        (RING, "eliminated"),
        ({}, "42.25"),
        ({**RING, "fr-maubeuge-41.26": "41.26"}, "42.25"),
    ],
)
def test_12_3_3_troops_surrender_only_with_the_last_fortress_of_an_invested_camp(more, fate):
    fallen = dict.fromkeys(MAUBEUGE, "eliminated")
    p = Position({**fallen, "fr-maubeuge-42.25": "42.25", "fr-1": "42.25", "fr-I": "42.25", **more})
    fortresses.destroy(p.state, p._unit("fr-maubeuge-42.25"), ELIMINATED, p.game._umpire)
    assert (p.where("fr-1"), p.where("fr-I")) == (fate, "42.25")


@pytest.mark.parametrize(
    ("dice", "where"), [([5], "48.31"), ([6, 3], "removed"), ([6, 4], "48.31")]
)
def test_12_5_surrender_takes_a_6_and_then_3_or_less(dice, where):
    p = Position({"fr-charlemont": "48.31", "de-3": "48.31"}, flipped=["fr-charlemont"])
    assert p.then("finishing", rolls=dice).where("fr-charlemont") == where


def test_12_4_a_lone_fortress_of_several_steps_or_one_that_surrendered_is_not_repaired():
    p = Position({"de-mutzig": "62.60"}, "preliminary", losses={"de-mutzig": 1})
    assert p.losses("de-mutzig") == [1]
    p = Position({"fr-charlemont": "removed"}, "preliminary", losses={"fr-charlemont": 1})
    assert p.where("fr-charlemont") == "removed"


def test_12_4_the_worst_damaged_fortress_of_a_camp_is_suggested():
    hurt = {"fr-verdun-47.45": 1, "fr-verdun-47.46": 2}
    p = Position({name: name[-5:] for name in hurt}, "preliminary", losses=hurt)
    assert p.do("suggested").losses(*hurt) == [1, 1]


def test_14_5_the_works_of_a_camp_shelter_only_its_own_side():
    p = Position({}, trenches={"30.50": "german"})
    levels = [
        fortresses.position_level(p.state, p.hex(cell), side)
        for cell in ("42.25", "30.50")
        for side in ("entente", "german")
    ]
    assert levels == [2, 0, 0, 1]


@pytest.mark.parametrize(("cell", "allowed"), [("31.20", True), ("31.21", False)])
def test_23_2_samson_keeps_within_nine_hexes_of_dunkirk_wherever_the_depots_are(cell, allowed):
    p = Position({"gb-samson": "31.18", "gb-bef-depot": "10.40"})
    assert (cell in p.reach("gb-samson")) == allowed


def test_8_7_1_guards_of_the_rear_may_stand_six_hexes_from_a_depot_and_move_along_that_edge():
    p = Position({"de-loc1": "50.44", "de-1st-depot": "50.50"}, side="german")
    assert max(p.distance("50.50", cell) for cell in p.reach("de-loc1")) == 6


def test_9_2_5_guns_and_spent_troops_cannot_defend_in_place_of_a_steady_formation():
    units = {**FACING, "fr-2": "30.50", "fr-3": "30.50", "fr-5th-guns": "30.50"}
    p = Position(units, "attack", "german", status={"fr-2": 4, "fr-3": 4})
    found = [set(names(p, each)) for each in line_up.defences(p.state, p.hex("30.50"), "entente")]
    assert found == [{"fr-1", "fr-2", "fr-5th-guns"}, {"fr-1", "fr-5th-guns"}]


def test_9_2_5_a_counter_that_was_repulsed_still_defends_against_the_next_repulse():
    p = Position(FACING)
    p.state.retreated.add(p._unit("de-3"))
    assert line_up.defences(p.state, p.hex("31.50"), "german") == [p.force("de-3")]


def test_9_2_siege_trains_deployed_guns_wagons_and_troops_on_trains_do_not_fight():
    units = ("de-3", "de-mortars4", "de-mortars1", "de-siege1", "de-II", "de-4")
    p = on_a_train(Position(dict.fromkeys(units, "50.50"), flipped=["de-mortars1"]), "de-4")
    assert [name for name in units if line_up.takes_part(p.state, p._unit(name))] == [
        "de-3",
        "de-mortars4",
    ]


def test_9_2_2_independent_formations_count_as_one_corps_for_each_hex():
    def fault(cells):
        units = dict(zip(("fr-1c", "fr-3c", "fr-5c"), cells, strict=True))
        p = Position({**units, "de-3": "31.50"})
        return line_up.attack_fault(p.state, p.force(*units), p.hex("31.50"))

    assert fault(("30.50", "30.50", "30.49")) is None
    assert fault(("30.50", "31.51", "30.49")).rule == "9.2.2"


def test_9_10_2_a_lone_asset_is_hit_only_if_no_formation_or_its_asset_can_be():
    units = dict.fromkeys(("fr-1", "fr-alpine1", "fr-alpine2"), "30.50")

    def liable(**losses):
        p = Position(units, losses={name.replace("_", "-"): n for name, n in losses.items()})
        both = [p.force("fr-1", "fr-alpine1"), p.force("fr-alpine2")]
        return names(p, condition.casualties(p.state, both))

    assert liable(fr_1=2) == ["fr-1"]
    assert liable(fr_1=3) == ["fr-alpine1"]
    assert liable(fr_1=3, fr_alpine1=1) == ["fr-alpine2"]


def test_11_1_1_the_rear_is_its_train_or_depot_and_with_neither_its_own_edge():
    def first(units, name="de-3"):
        p = Position({name: "40.50", **units})
        around = p.state.hexes.adjacent[p.hex("40.50")]
        return p.state.hexes.ids[rear.by_priority(p.state, p._unit(name), around)[0]]

    assert first({"de-II": "40.45"}) == first({"de-1st-depot": "40.45"}) == "40.49"
    assert first({"de-II": "40.50", "de-1st-depot": "40.55"}) == "40.51"
    assert first({"de-II": "away"}).startswith("41.")


def test_3_3_safe_ground_is_a_sides_own_and_clear_of_the_enemy_and_his_zone():
    p = Position({"de-3": "31.50", "de-II": "31.60"}, line=60)
    safe = zones.safe_ground(p.state, "entente")
    cells = ("29.50", "30.60", "30.50", "31.60", "65.50")
    assert [p.hex(cell) in safe for cell in cells] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("name", "cell", "turn", "sortie"),
    [
        ("be-1", "52.22", 10, True),
        ("be-1", "52.22", 9, False),
        ("be-1", "52.18", 10, False),
        ("be-1", "40.16", 10, False),
        ("be-1", "30.50", 10, False),
        ("fr-1", "52.22", 10, False),
    ],
)
def test_18_6_4_a_sortie_is_a_belgian_attack_prepared_in_the_open_from_turn_10(
    name, cell, turn, sortie
):
    p = Position({name: cell}, turn=turn)
    target = p.state.hexes.neighbours[p.hex(cell)][0]
    prepared_attacks.place(p.state, p.force(name), target, p.game._umpire)
    assert ("Belgian sortie" in p.state.happened) == sortie


@pytest.mark.parametrize(("turn", "down"), [(15, True), (16, False), (17, True)])
def test_18_4_3_a_bridge_is_rebuilt_on_its_own_turn(turn, down):
    p = Position({}, "railway engineering", turn=turn, demolished={"Bridge at La Fère"})
    assert bool(p.state.demolished) == down


@pytest.mark.parametrize(("turn", "blown"), [(15, True), (16, False)])
def test_18_4_1_a_doomed_bridge_is_spared_once_its_turn_of_repair_has_come(turn, blown):
    p = Position({}, "preliminary", turn=turn, doomed={"Bridge at La Fère", "Bridge at Pontoise"})
    assert p.state.demolished == {"Bridge at Pontoise", *["Bridge at La Fère"] * blown}
    assert not p.state.doomed


def test_18_2_the_belgians_also_have_the_railways_that_run_from_their_own_base():
    def island(state):
        state.rails["entente"] = state.hexes.disc(state.hexes.number["52.16"], 2)

    p = Position({}, change=island)
    assert not railways.operational(p.state, "entente")
    assert p.hex("52.17") in railways.operational(p.state, "entente", "be-army")


def test_7_1_4_a_bridge_is_repaired_only_with_both_its_hexes_behind_the_front():
    def broken(line, side):
        p = Position({}, on=real(), line=line)
        p.state.blown_bridges = frozenset({p.state.hexes.pair_named("51.51", "52.50")})
        return bool(p.then("preliminary", side).state.blown_bridges)

    assert [broken(line, "entente") for line in (53, 52, 51)] == [False, True, True]
    assert [broken(line, "german") for line in (53, 52, 51)] == [True, True, False]


def test_9_3_2_wetlands_and_a_river_both_take_from_an_attack():
    p = Position({}, on=flat(s30_50_31_50="minor+wetlands"))
    assert line_up.hexside_penalty(p.state, p.hex("30.50"), p.hex("31.50")) == 3


def test_14_4_a_position_stays_while_troops_hold_it_and_wagons_do_not():
    p = Position({"fr-1": "30.50", "fr-I": "20.50"})
    p.state.trenches = {p.hex("30.50"): "entente", p.hex("20.50"): "entente"}
    close_phase(p.state)
    assert list(p.state.trenches) == [p.hex("30.50")]


def test_22_3_2_a_territorial_that_the_cordon_does_not_need_may_leave_it():
    line = {"fr-81t": "31.12", "fr-82t": "31.15", "fr-1": "31.17"}
    assert "28.15" in Position({**line, "fr-84t": "31.15"}, turn=5).reach("fr-82t")
    assert "28.15" in Position({**line, "fr-1": "31.30"}, turn=5).reach("fr-82t")


def test_24_2_1_a_brigade_that_has_shrunk_is_still_part_of_its_force():
    units = {"be-namur-brigade": "50.27", "be-namur-regiment": "reserve", "be-1": "removed"}
    p = Position(units)
    condition.turn_over(p.state, p._unit("be-namur-brigade"))
    alive = forces.survivors(p.state, p.force("be-namur-brigade", "be-1"))
    assert names(p, alive) == ["be-namur-regiment"]
