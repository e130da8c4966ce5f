import pytest

import histwar
from histwar.designs.outrance.campaign import victory
from histwar.designs.outrance.campaign.inter_phase import InterPhase
from histwar.designs.outrance.position.forces import level
from histwar.designs.outrance.sequence import EndOfTurn
from tests.designs.outrance.small_positions import Position, flat, real

NOBODY = {"fr-1": "30.50", "de-3": "60.50"}


def inter_phase(units, turn, rolls=(), **more):
    return Position(units, "finishing", turn=turn, **more).then(InterPhase(), rolls=rolls)


def test_4_3_the_inter_phase_hands_out_what_its_chart_says():
    state = inter_phase(NOBODY, 9, [6]).state
    assert (state.rail_points["entente"], state.rail_points["german"]) == (14, 7)
    assert (state.trench_rights["german"], state.replacements["France"]) == (5, 10)


def test_16_1_a_reinforcement_comes_to_its_hex_or_by_train_from_the_edge():
    p = Position(
        {"gb-4": "waiting", "fr-45": "waiting", **NOBODY}, "preliminary", turn=7, on=real()
    )
    p.do("hex", "16.36")
    assert p.where("gb-4") == "35.25"
    assert p.state.hexes.map_edge["entente"] & p.state.hexes.named(p.where("fr-45"))
    points = dict(p.state.rail_points)
    assert (p.then("movement").where("fr-45"), p.state.rail_points) == ("16.36", points)


def after_antwerp(units, **more):
    units = {"de-marine": "reserve", "de-2re": "reserve", "de-ohl": "reserve", **units}
    return Position(units, "preliminary", "german", 24, dates={"Antwerp surrendered": 21}, **more)


def test_16_2_1_example_a_substitute_keeps_the_status_and_the_losses():
    old = "de-marine-belgien"
    p = after_antwerp({old: "50.20"}, status={old: 2}, losses={old: 1})
    assert (p.where("de-marine"), p.status("de-marine"), p.losses("de-marine")) == (
        "50.20",
        [2],
        [1],
    )


def test_16_2_2_one_that_replaces_a_destroyed_asset_comes_in_reduced():
    p = after_antwerp({"de-brussels2": "eliminated", "de-3": "45.20"})
    assert p.losses("de-2re") == [1] and p.where("de-2re")[0].isdigit()


BRIGADES = {"de-1blw-bde": "55.53", "de-2blw-bde": "55.54", "de-1blw": "reserve"}


def test_16_3_parts_in_two_hexes_combine_as_a_two_hex_counter():
    p = Position(BRIGADES, side="german").move("de-1blw-bde").do("combine", "de-1blw")
    assert p.cells("de-1blw") == {"55.53", "55.54"}


def test_16_4_1_example_a_cavalry_corps_takes_the_average_status_rounded_down():
    riders = dict.fromkeys(("fr-1c", "fr-3c", "fr-5c"), "30.50")
    p = Position(
        {**riders, "fr-sordet": "reserve"}, status={"fr-1c": 1, "fr-3c": 1, "fr-5c": 2}
    ).do("end")
    assert (p.where("fr-sordet"), p.status("fr-sordet"), p.where("fr-1c")) == (
        "30.50",
        [2],
        "removed",
    )


def test_16_5_a_withdrawal_takes_a_counter_off_on_its_turn():
    assert [
        Position({"fr-54r": "30.50"}, "preliminary", turn=t).where("fr-54r") for t in (10, 11)
    ] == [
        "30.50",
        "removed",
    ]


def test_16_6_replacements_go_one_to_a_counter_within_each_armys_share():
    hurt = {"fr-1": 3, "fr-2": 1, "fr-5": 1, "fr-3": 1, "fr-4c": 1, "de-3": 1, "de-28": 1}
    places = {name: "60.50" if name[:2] == "de" else "30.50" for name in hurt}
    p = inter_phase(places, 6, losses=hurt).settle_on("suggested")
    assert p.losses(*hurt) == [2, 0, 1, 0, 1, 1, 0]
    assert p.state.replacements == {"France": 5, "Britain": 0, "Germany": 3}


def test_17_1_a_new_army_may_wait_a_turn_and_metz_keeps_its_depot_near():
    p = Position({"de-strantz-depot": "waiting", "de-3": "45.50"}, "finishing", "german", 13)
    p.state.armies.discard("de-strantz")
    assert p.then("preliminary").do("delay").where("de-strantz-depot") == "waiting"
    hexes = p.then("preliminary", turn=14).state.hexes
    assert (
        max(hexes.distance(hexes.number["54.49"], hexes.number[c]) for c in p.offered("hex")) == 5
    )


def test_17_2_the_detachment_is_formed_at_will_and_becomes_ninth_army():
    units = {"fr-detachment-depot": "reserve", "fr-9th-depot": "waiting", "fr-52r": "30.50"}
    p = Position({**units, "fr-5th-depot": "25.50"}, "finishing", turn=8)
    p.state.armies -= {"fr-detachment", "fr-9th"}
    p.then("attachment").do("activate", "fr-detachment-depot").do("hex", "28.50")
    p.do("select", "fr-52r").do("army", "fr-detachment-depot").then("preliminary", turn=10)
    assert (p.army("fr-52r"), p.where("fr-9th-depot")) == ("fr-9th", "28.50")


@pytest.mark.parametrize(("die", "flooded"), [(5, True), (6, False)])
def test_21_3_the_yser_may_be_flooded_once_and_then_bars_attacks(die, flooded):
    p = Position({"fr-1": "35.11", "de-3": "36.11"}, "preliminary").do("flood", rolls=[die])
    assert "flood" not in p.then("preliminary").kinds
    assert ("35.11" in p.then("attack", "german").offered("target")) != flooded


def test_22_1_the_french_do_not_force_march_on_the_first_turn():
    assert not Position({"fr-1": "30.50"}, turn=1).can("fr-1", "force march")
    assert Position({"fr-1": "30.50"}, "counter-movement", turn=1).can("fr-1", "force march")


def test_22_2_2_a_garrison_of_paris_keeps_to_its_district():
    assert Position({"fr-paris-nord": "16.34"}).reach("fr-paris-nord").keys() == {"15.35", "16.35"}


def test_22_3_2_the_territorials_keep_their_line_to_the_sea():
    game = histwar.new_game("outrance", seed=1)
    while game._state.phase != "movement":
        game.apply(game.legal_actions()[0])
    game.apply(histwar.Action("select", "fr-82t-less"))
    assert game.why_not(histwar.Action("move", cell="26.17")).rule == "22.3.2"


def test_22_3_4_on_turn_18_they_join_an_army_and_improve():
    p = Position({"fr-81t": "30.50", "fr-gt": "29.50", "fr-1": "30.52"}, "preliminary", turn=18)
    assert (p.army("fr-81t"), p.where("fr-gt"), level(p.state, p._unit("fr-81t"))) == (
        "fr-5th",
        "removed",
        10,
    )


@pytest.mark.parametrize(("turn", "dice", "base"), [(9, [2], 9), (12, [2], 10), (24, [], 10)])
def test_22_4_the_reserves_improve_on_a_roll_that_gets_easier(turn, dice, base):
    p = inter_phase({"fr-51r": "30.50"}, turn, dice)
    assert level(p.state, p._unit("fr-51r")) == base


def test_22_5_the_depot_of_alsace_stays_in_alsace():
    reach = Position({"fr-alsace-depot": "50.63"}).reach("fr-alsace-depot")
    assert "50.62" in reach and "50.61" not in reach


def test_23_1_3_example_the_british_base_moves_when_amiens_is_threatened():
    p = Position({"gb-bef-depot": "20.30", "de-3": "30.23"}, side="german", turn=7)
    p.then("preliminary", "entente", turn=8).then("supply")
    assert (p.state.bases["gb-bef"], p.state.rations) == ("Saint-Nazaire", {"gb-bef": 4})
    assert not p.then("preliminary", turn=10).then("supply").state.rations


def test_23_3_the_naval_brigades_sail_together_and_fight_as_one_asset():
    brigades = ("gb-marine", "gb-naval1", "gb-naval2")
    p = Position(
        {**dict.fromkeys(brigades, "England"), "be-1": "37.10", "de-3": "40.10"}, turn=19, line=45
    )
    for name in brigades:
        p.do("embark", name).do("sail", "37.10")
    p.then("movement", turn=20).state.put(p._unit("de-3"), p.state.hexes.number["38.10"])
    assert p.then("attack").attack("38.10").working()["9.6"].startswith("20 against")


def test_24_2_belgians_are_worn_away_and_a_brigade_shrinks_to_a_regiment():
    def hit(name, losses):
        units = {name: "30.50", "be-namur-regiment": "reserve", "de-3": "31.50"}
        p = (
            Position(units, "attack", losses={name: losses})
            .attack("31.50")
            .do("roll", rolls=[6, 6])
        )
        return p.where(name), p.where("be-namur-regiment"), p.state.replacements

    assert hit("be-1", 5) == ("eliminated", "reserve", {})
    assert hit("be-namur-brigade", 1) == ("removed", "30.50", {})


def test_24_3_3_example_the_belgian_base_goes_to_ostend_and_then_to_france():
    units = {"be-1": "44.15", "be-2": "44.15", "be-civic1": "40.11", "de-3": "52.17"}
    p = Position(units, side="german", turn=21).then("preliminary", "entente", 22, rolls=[4, 3])
    assert (p.state.bases["be-army"], p.state.transfers, p.losses("be-1", "be-2")) == (
        "Ostend",
        {"be-army": 24},
        [1, 0],
    )
    p.do("move base", "be-army-depot", rolls=[1, 1]).then("preliminary", turn=28).then("supply")
    assert (p.where("be-civic1"), p.state.rations) == ("removed", {"be-army": 4})


def test_24_4_antwerp_surrenders_when_both_its_hexes_are_taken():
    units = {"de-3": "52.16", "de-4": "51.17", "be-antwerp-50.16": "50.16", "gb-marine": "England"}
    p = Position(units, "finishing", "german", 22).then(EndOfTurn())
    assert (p.where("be-antwerp-50.16"), p.where("gb-marine")) == ("removed", "removed")


def test_24_5_the_belgians_have_one_train_of_their_own():
    p = inter_phase({"be-4": "30.50"}, 6).then("movement").move("be-4").do("special train", "be-4")
    points = p.do("hex", "01.21").state.rail_points
    assert (points["Belgian"], points["entente"]) == (0, 12)


def test_24_6_one_force_a_phase_crosses_the_pontoon_as_a_bridge():
    p = Position(dict.fromkeys(("be-1", "be-2"), "52.16"), on=real())
    assert p.reach("be-1")["51.16"] == 3
    assert p.move("be-1", "51.16").do("stop").reach("be-2")["51.16"] == 5


def test_24_7_the_depot_of_antwerp_stays_within_five_hexes():
    reach = Position({"be-antwerp-depot": "52.16"}).reach("be-antwerp-depot")
    assert max(reach.values()) == 5


@pytest.mark.parametrize(("turn", "allowed"), [(9, False), (10, True)])
def test_25_1_until_turn_10_german_cavalry_keeps_to_certain_armies(turn, allowed):
    units = {"de-2c": "50.30", "de-2nd-depot": "55.30", "de-23": "50.32", "de-3rd-depot": "55.32"}
    assert ("de-2c" in Position(units, "attachment", "german", turn).offered("select")) == allowed


def test_25_2_two_first_line_corps_and_a_cavalry_division_go_east():
    corps = ("de-II", "de-3", "de-4", "de-III", "de-5", "de-6", "de-XV", "de-30", "de-39")
    others = ("de-IB", "de-1b", "de-2b", "de-IIIR", "de-5r", "de-6r", "de-2c", "de-bc")
    units = {name: f"55.{30 + n}" for n, name in enumerate((*corps, *others))}
    p = Position(units, "preliminary", "german", 6)
    assert p.offered("select") == {"de-II", "de-III", "de-XV"}
    p.do("select", "de-II").do("select", "de-XV")
    assert [name for name in units if p.where(name) == "removed"] == [
        *corps[:3],
        *corps[6:],
        "de-2c",
    ]
    spared = Position(units, "preliminary", "german", 6, options={"spare_lorraine"})
    assert spared.offered("select") == {"de-II", "de-III"}


def test_25_4_army_group_belgium_keeps_to_its_line_and_breaks_up_after_antwerp():
    p = Position({"de-antwerp-depot": "49.21"}, side="german", on=real(), line=40)
    assert not p.state.hexes.named(*p.reach("de-antwerp-depot")) - p.state.hexes.brussels_to_liege
    p = after_antwerp(
        {"de-26lw": "50.20", "de-37lw": "50.21", "de-3": "45.20"}, army={"de-37lw": "de-antwerp"}
    )
    assert [p.where(name) for name in ("de-26lw", "de-37lw")] == ["removed"] * 2
    assert p.where("de-ohl")[0].isdigit()


def test_25_5_eichhorns_division_can_split_again():
    p = Position(BRIGADES, side="german").move("de-1blw-bde").do("combine", "de-1blw")
    p.then("movement").move("de-1blw").do("split", "de-1blw")
    assert {name: p.where(name) for name in BRIGADES} == BRIGADES


@pytest.mark.parametrize(("turn", "allowed"), [(2, False), (3, True)])
def test_25_6_longwy_cannot_be_repulsed_in_the_second_counter_movement(turn, allowed):
    p = Position({"fr-longwy": "53.42", "de-9": "54.42"}, "counter-movement", "german", turn)
    assert p.can("de-9", "repulse") == allowed


@pytest.mark.parametrize(("longwy", "allowed"), [("53.42", False), ("eliminated", True)])
def test_25_7_kampffer_rejoins_his_division_only_after_longwy(longwy, allowed):
    units = {"de-kampffer": "56.44", "de-26-less": "56.44", "de-26": "reserve", "fr-longwy": longwy}
    assert Position(units, side="german").can("de-kampffer", "combine") == allowed


def test_26_1_a_plan_is_achieved_by_infantry_on_its_objective():
    def plans(name):
        return Position({name: "49.21"}, "finishing", "german", 3, plans={"de-1st"}).state.plans

    assert (plans("de-3"), plans("de-2c")) == (set(), {"de-1st"})


def test_26_2_infantry_under_a_plan_ends_nearer_an_objective_unless_it_is_spent():
    units = {"de-3": "58.22", "de-2c": "58.22"}
    p = Position(units, side="german", plans={"de-1st"}, army={"de-2c": "de-1st"})
    assert p.why("de-3", "59.22") == "26.2.1" and "57.22" in p.reach("de-3")
    assert "59.22" in p.reach("de-2c")
    assert "59.22" in Position(units, side="german", plans={"de-1st"}, status={"de-3": 4}).reach(
        "de-3"
    )


def test_26_2_the_option_lifts_every_plan():
    assert len(histwar.new_game("outrance")._state.plans) == 10
    assert not histwar.new_game("outrance", options={"strategic_plans": False})._state.plans


@pytest.mark.parametrize(("turn", "allowed"), [(2, set()), (3, {"de-1st-depot"})])
def test_26_3_a_plan_can_be_abandoned_from_turn_3_but_not_the_belgian(turn, allowed):
    p = Position(NOBODY, "preliminary", "german", turn, plans={"de-1st", "be-army"})
    assert p.offered("abandon") == allowed


def test_26_4_2_a_french_army_first_has_to_make_its_intense_attacks():
    units = {"fr-11": "56.52", "de-3": "57.52"}
    p = Position(units, "attack", turn=6, plans={"fr-2nd"}, mandated_attacks={"fr-2nd": 3})
    assert not Position(units, "preliminary", plans={"fr-2nd"}).offered("abandon")
    p.attack("57.52", ("intense", "steady"))
    assert p.state.mandated_attacks == {"fr-2nd": 4}


def test_26_5_the_belgian_plan_ends_in_antwerp_or_on_turn_5():
    def plans(cell, phase="finishing", turn=3):
        units = {"be-1": cell, "be-4": "50.27"}
        return Position(units, phase, turn=turn, plans={"be-army"}, on=real()).state.plans

    assert [plans("52.21"), plans("52.17"), plans("44.15")] == [{"be-army"}, set(), set()]
    assert not plans("52.21", "preliminary", 5)


@pytest.mark.parametrize(
    ("turn", "dice", "active"), [(2, [], False), (3, [4], False), (3, [3], True), (4, [], True)]
)
def test_26_6_2_the_sixth_army_waits_for_its_plan(turn, dice, active):
    p = Position(
        {"de-31": "57.52", "fr-11": "56.52"},
        "preliminary",
        "entente",
        turn,
        plans={"fr-2nd"},
        happened={"Sixth Army idle"},
        rolls=dice,
    )
    assert (
        ("de-6th" in p.state.plans)
        == active
        == p.then("movement", "german").can("de-31", "prepare")
    )


def test_26_6_3_the_fifth_armys_plan_ends_with_the_fourths():
    p = Position({"de-15": "49.35"}, "finishing", "german", 4, plans={"de-4th", "de-5th"})
    assert not p.state.plans


@pytest.mark.parametrize(("lead", "winner"), [(11, "german"), (10, "draw"), (-11, "entente")])
def test_27_0_a_side_wins_by_doing_better_than_the_real_armies(lead, winner):
    p = Position(NOBODY, "finishing", "german", 30)
    trial = p.state.copy()
    victory.final_count(trial, p.game._umpire)
    p.state.points = p.state.scenario.par + lead - trial.points
    victory.final_count(p.state, p.game._umpire)
    assert p.state.winner == winner


@pytest.mark.parametrize(
    ("cell", "points"), [("56.51", 3), ("55.51", 6), ("53.51", 10), ("50.51", 15)]
)
def test_27_1_example_abandoning_a_plan_costs_by_the_distance_left(cell, points):
    p = Position(
        {"fr-11": cell}, "preliminary", turn=3, plans={"fr-2nd"}, mandated_attacks={"fr-2nd": 4}
    )
    assert p.do("abandon", "fr-2nd-depot").state.points == points


@pytest.mark.parametrize(("turn", "points"), [(6, -10), (7, 0)])
def test_27_2_mulhouse_scores_once_before_turn_7(turn, points):
    assert Position(NOBODY, "finishing", turn=turn).then("finishing").state.points == points


def test_27_3_the_germans_choose_when_to_score_the_towns_of_lorraine():
    p = Position({"de-3": "55.59"}, "finishing", "german", 5).do("stop")
    assert p.then("finishing", turn=6).state.points == 10


@pytest.mark.parametrize(
    ("cell", "points"), [("29.34", 5), ("15.32", 17), ("25.23", -2), ("45.60", 0)]
)
def test_27_4_example_the_furthest_advance(cell, points):
    assert victory.furthest_advance(Position({"de-3": cell, "de-2c": "10.40"}).state) == points


def test_27_5_each_empty_hex_of_the_southern_line_costs_a_point():
    empty = victory.gaps_in_the_line(Position({}).state, "entente")
    held = Position(
        {"fr-1": "47.45 47.46", "fr-4c": "47.47", "fr-I": "47.48", "be-civic1": "47.49"}
    )
    assert victory.gaps_in_the_line(held.state, "entente") == empty - 3
    ridge = Position({}, on=flat(s47_45_48_45="ridge"))
    assert victory.gaps_in_the_line(ridge.state, "entente") < empty


def test_27_6_the_marines_are_wanted_on_the_coast_from_the_eighth_inter_phase():
    def lead(cell, number):
        p = Position({"de-marine": cell}, line=70)
        victory.score_inter_phase(p.state, number, p.game._umpire)
        return p.state.points

    assert lead("38.11", 7) - lead("38.11", 8) == 3
    assert lead("37.10", 7) == lead("37.10", 8)


def test_27_7_entering_paris_scores_and_holding_it_at_the_end_wins():
    p = Position({"de-3": "17.36"}, side="german", turn=30, line=16).move("de-3", "16.36")
    assert p.state.points == 25
    p.state.points = -500
    assert p.then(EndOfTurn()).game.winner == "german"


def test_27_8_an_objective_counts_only_if_all_its_hexes_are_held():
    def held(line):
        state = Position({}, line=line).state
        return [victory.objective_points(state, side) for side in ("german", "entente")]

    assert held(73) == [0, 30 * 3 + 4 * 15]
    # The line splits Lille and Reims.
    assert sum(held(35)) == 30 * 3 + 4 * 15 - 6
