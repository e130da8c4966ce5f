import pytest

from histwar.designs.outrance.campaign import attachment, inter_phase, victory
from histwar.designs.outrance.sequence import EndOfTurn
from tests.designs.outrance.small_positions import Position, real

ARMIES = {
    **{"fr-1": "30.44", "fr-2": "30.46", "fr-I": "28.47", "fr-5th-depot": "26.45"},
    **{"fr-3": "30.50", "fr-4": "30.52", "fr-II": "28.51", "fr-4th-depot": "26.51"},
}


@pytest.mark.parametrize(
    ("name", "army", "turn", "allowed"),
    [
        ("fr-1", "be-army", 10, True),
        ("fr-1", "gb-bef", 10, False),
        ("fr-4c", "be-army", 10, False),
        ("fr-I", "be-army", 10, False),
        ("gb-1", "be-army", 10, False),
        ("fr-marines", "be-army", 10, True),
        ("fr-marines", "gb-bef", 10, False),
        ("de-2c", "de-2nd", 9, True),
        ("de-2c", "de-3rd", 9, False),
        ("de-2c", "de-3rd", 10, True),
    ],
)
def test_5_2_5_which_armies_a_counter_may_serve(name, army, turn, allowed):
    p = Position({name: "30.50"}, turn=turn)
    assert attachment.may_serve(p.state, p._unit(name), army) == allowed


def test_5_2_5_the_french_marines_do_not_take_the_place_of_the_one_division():
    p = Position({"fr-marines": "44.15", "be-1": "44.16"}, army={"fr-marines": "be-army"})
    assert attachment.may_serve(p.state, p._unit("fr-1"), "be-army")


@pytest.mark.parametrize(("name", "fits"), [("fr-marines", True), ("fr-45", False)])
def test_5_2_3_a_corps_of_three_divisions_has_room_for_a_brigade(name, fits):
    p = Position(ARMIES)
    p.state.corps[p._unit("fr-44")] = p._unit("fr-I")
    assert attachment.corps_has_room(p.state, p._unit("fr-I"), p._unit(name)) == fits


def test_5_2_2_a_division_that_has_left_its_corps_moves_on_without_counting_again():
    p = Position({**ARMIES, "fr-III": "28.46"}, "attachment")
    p.do("select", "fr-2").do("corps", "fr-III").then("attachment")
    p.do("select", "fr-2").do("detach")
    assert p.state.detachments["entente"] == 1 and p._unit("fr-2") not in p.state.corps


def test_5_1_2_a_formation_joins_only_a_corps_of_its_own_army_that_is_on_the_map():
    p = Position({**ARMIES, "fr-III": "away"}, "attachment").do("select", "fr-2")
    assert not p.offered("corps") and p.offered("army") == {"fr-4th-depot"}


def test_22_3_1_the_territorials_neither_give_nor_take_troops():
    p = Position({**ARMIES, "fr-81t": "30.48", "fr-gt": "29.48"}, "attachment")
    assert not {"fr-81t", "fr-gt"} & p.offered("select")
    assert p.do("select", "fr-2").offered("army") <= {"fr-4th-depot"}


def test_15_6_4_neither_the_depot_of_paris_nor_a_secondary_one_relocates():
    p = Position({**ARMIES, "fr-paris-depot": "16.36", "fr-secondary": "20.50"}, "attachment")
    assert {name for name in p.offered("select") if "depot" in name or "second" in name} == {
        "fr-4th-depot",
        "fr-5th-depot",
    }


def test_15_6_4_a_depot_is_away_for_two_turns_and_then_opens_where_it_was_sent():
    p = Position(ARMIES, "attachment").do("select", "fr-5th-depot").do("relocate")
    p.do("hex", "20.40")
    assert p.then("preliminary", turn=11).where("fr-5th-depot") == "away"
    assert p.then("preliminary", turn=12).where("fr-5th-depot") == "20.40"
    assert not p.is_flipped("fr-5th-depot") and not p.state.due


@pytest.mark.parametrize(("turn", "trucks"), [(11, {"de-1st": 2}), (12, {})])
def test_25_3_the_trucks_are_gone_on_turn_12(turn, trucks):
    assert Position({}, "preliminary", "german", turn, trucks={"de-1st": 2}).state.trucks == trucks


def test_23_1_1_a_transfer_lasts_two_turns():
    p = Position({"gb-bef-depot": "20.30"}, "preliminary", turn=7).do("move base", "gb-bef-depot")
    assert "gb-bef" in p.then("preliminary", turn=8).state.transfers
    assert not p.then("preliminary", turn=9).state.transfers


@pytest.mark.parametrize(("die", "losses"), [(3, 0), (4, 1)])
def test_24_3_3_only_belgian_infantry_formations_roll_when_their_base_moves(die, losses):
    units = ("be-1", "be-cavalry", "be-civic1", "fr-1")
    p = Position({**dict.fromkeys(units, "44.15"), "be-army-depot": "44.16"}, "preliminary")
    assert p.do("move base", "be-army-depot", rolls=[die]).losses(*units) == [losses, 0, 0, 0]
    assert p.where("be-civic1") == "44.15"


@pytest.mark.parametrize(("die", "flooded"), [(5, True), (6, False)])
def test_21_3_the_flood_fails_only_on_a_6(die, flooded):
    p = Position({"fr-1": "35.11"}, "preliminary").do("flood", rolls=[die])
    assert (p.state.flooded, "flood" in p.then("preliminary").kinds) == (flooded, False)


@pytest.mark.parametrize(("cell", "moves"), [("37.11", True), ("37.12", False)])
def test_24_3_2_it_takes_a_german_beside_ostend_to_drive_the_base_out(cell, moves):
    bases = {"gb-bef": "Le Havre", "be-army": "Ostend"}
    p = Position({"be-army-depot": "30.15", "de-3": cell}, side="german", bases=bases)
    assert (p.then("preliminary", "entente").state.bases["be-army"] == "France") == moves


def test_24_4_the_surrender_keeps_its_date_and_takes_only_antwerps_own_fortresses():
    units = {"de-3": "52.16", "de-4": "51.17", "be-antwerp-53.15": "53.15", "fr-longwy": "53.42"}
    p = Position(units, "finishing", "german", 22, dates={"Antwerp surrendered": 20})
    p.then(EndOfTurn())
    assert (p.state.dates["Antwerp surrendered"], p.said("24.4").count("Antwerp")) == (20, 2)
    assert (p.where("be-antwerp-53.15"), p.where("fr-longwy")) == ("removed", "53.42")


def test_25_2_a_corps_goes_east_only_with_two_divisions_and_the_option_spares_lorraine():
    names = ("de-II", "de-3", "de-4", "de-III", "de-5", "de-XV", "de-30", "de-39")
    names += ("de-IB", "de-1b", "de-2b", "de-IX", "de-17", "de-18")
    units = {name: f"55.{30 + n}" for n, name in enumerate(names)}
    p = Position(units, "preliminary", "german", 6)
    assert p.offered("select") == {"de-II", "de-IX", "de-XV"}
    p = Position(units, "preliminary", "german", 6, options={"spare_lorraine"})
    assert p.offered("select") == {"de-II", "de-IX"}
    p.do("select", "de-II")
    assert [p.where(name) for name in names[:3]] == ["removed"] * 3


def test_25_2_the_cavalry_sent_east_is_a_german_division_and_no_bavarian():
    names = ("de-2c", "de-4c", "de-bc", "de-cav4", "de-jaeger1", "fr-4c")
    units = {name: f"55.{30 + 3 * n}" for n, name in enumerate(names)}
    assert Position(units, "preliminary", "german", 6).offered("select") == {"de-2c", "de-4c"}


@pytest.mark.parametrize(("turn", "released"), [(23, False), (24, True), (25, False)])
def test_25_4_1_the_besiegers_are_released_on_the_third_turn_after_the_surrender(turn, released):
    units = {"de-marine-belgien": "50.20", "de-marine": "reserve", "de-26lw": "50.21"}
    p = Position(units, "preliminary", "german", turn, dates={"Antwerp surrendered": 21})
    expected = ["removed", "50.20", "removed"] if released else list(units.values())
    assert [p.where(name) for name in units] == expected


def test_16_6_2_replacements_go_only_to_reduced_infantry_of_their_own_nation():
    hurt = {"fr-1": 1, "fr-4c": 1, "be-1": 1, "fr-alpine1": 1}
    p = Position(dict.fromkeys([*hurt, "fr-2"], "30.50"), "finishing", turn=6, losses=hurt)
    assert p.then(inter_phase.InterPhase()).offered("select") == {"fr-1", "fr-alpine1"}


def test_16_6_1_replacements_that_are_not_needed_are_stored_and_a_debt_is_paid_first():
    p = Position({}, "finishing", turn=6, replacements={"France": -3, "Germany": 1})
    p.then(inter_phase.InterPhase())
    assert p.state.replacements == {"France": 5, "Britain": 0, "Germany": 5}


def test_22_4_1_the_reserves_improve_unrolled_at_the_eighth_inter_phase_and_roll_no_more():
    p = Position({}, "finishing", turn=24).then(inter_phase.InterPhase())
    assert "French reserves" in p.state.happened
    assert p.then(inter_phase.InterPhase(), turn=12).said("22.4").count("feet") == 1


@pytest.mark.parametrize(
    ("turn", "dice", "begun"), [(2, [], False), (3, [3], True), (3, [4], False), (4, [], True)]
)
def test_26_6_2_the_sixth_armys_plan_is_rolled_for_on_turn_3_and_sure_on_turn_4(turn, dice, begun):
    more = {"plans": {"fr-2nd"}, "happened": {"Sixth Army idle"}}
    assert ("de-6th" in Position({}, "preliminary", turn=turn, rolls=dice, **more).state.plans) == (
        begun
    )


@pytest.mark.parametrize(("turn", "points"), [(6, -10), (7, 0)])
def test_27_2_mulhouse_scores_until_turn_6(turn, points):
    def take_mulhouse(state):
        state.german_ground = state.hexes.named("65.50")

    assert Position({}, "finishing", turn=turn, change=take_mulhouse).state.points == points


def test_27_3_the_germans_cannot_wait_beyond_their_own_player_turn_of_turn_6():
    assert Position({"de-3": "55.59"}, "finishing", "german", 5).kinds == {"claim", "stop"}
    assert Position({"de-3": "55.59"}, "finishing", "german", 6).state.points == 10


@pytest.mark.parametrize(
    ("units", "points"),
    [({"de-3": "44.50"}, 6), ({"de-3": "45.55"}, 0), ({"de-2c": "20.40"}, 0), ({}, 0)],
)
def test_27_4_only_infantry_formations_west_of_column_45_count(units, points):
    assert victory.furthest_advance(Position(units).state) == points


def test_27_5_cavalry_fills_a_gap_but_guards_of_the_rear_and_wagons_do_not():
    def gaps(*names):
        return victory.gaps_in_the_line(Position(dict.fromkeys(names, "47.47")).state, "entente")

    assert gaps("fr-4c") + 1 == gaps() == gaps("gb-samson") == gaps("fr-I")


@pytest.mark.parametrize(("lead", "winner"), [(1, "german"), (0, "draw"), (-1, "entente")])
def test_27_0_it_takes_more_than_the_margin_to_win(lead, winner):
    scenario = real().scenarios["campaign"]
    for edge in [lead] if lead else [1, -1]:
        p = Position({})
        held = victory.objective_points(p.state, "german")
        held -= victory.objective_points(p.state, "entente")
        p.state.points = scenario.par - held + edge * scenario.margin + lead
        victory.final_count(p.state, p.game._umpire)
        assert p.state.winner == winner


def test_27_8_the_objectives_are_worth_three_each_and_the_four_cities_fifteen():
    assert victory.objective_points(Position({}, line=0).state, "german") == 30 * 3 + 4 * 15


def test_22_3_4_the_territorials_train_is_wound_up_and_no_other():
    p = Position({**ARMIES, "fr-81t": "30.48", "fr-gt": "29.48"}, "preliminary", turn=18)
    assert (p.where("fr-gt"), p.where("fr-I")) == ("removed", "28.47")


def test_25_4_1_a_brigade_that_has_yet_to_arrive_cannot_be_left_in_antwerp():
    units = {"de-37lw": "50.21", "de-rhine1": "away", "de-rhine2": "eliminated"}
    more = {"dates": {"Antwerp surrendered": 21}, "army": dict.fromkeys(units, "de-antwerp")}
    p = Position(units, "preliminary", "german", 24, **more)
    assert [p.where(name) for name in units] == ["removed", "away", "eliminated"]


def test_17_2_2_winding_up_the_detachment_closes_no_other_depot():
    p = Position({**ARMIES, "fr-detachment-depot": "20.50"}, "attachment", turn=8)
    assert p.do("select", "fr-detachment-depot").do("disband").where("fr-5th-depot") == "26.45"


def test_17_1_an_army_is_formed_before_the_troops_that_arrive_with_it_are_placed():
    p = Position({"fr-6th-depot": "waiting", "gb-4": "waiting"}, "preliminary", turn=6)
    assert (p.asked[0], p.where("gb-4")) == ("17.1", "waiting")


@pytest.mark.parametrize(("turn", "scored"), [(6, True), (7, False)])
def test_27_4_the_advance_is_scored_only_after_every_third_turn(turn, scored):
    p = Position({"de-3": "44.50"}, "finishing", "german", turn).then(EndOfTurn())
    assert bool(p.said("27.4")) == scored


def test_5_2_3_a_division_that_is_lost_takes_no_room_in_its_corps():
    p = Position({**ARMIES, "fr-44": "eliminated"})
    p.state.corps[p._unit("fr-44")] = p._unit("fr-I")
    assert attachment.corps_has_room(p.state, p._unit("fr-I"), p._unit("fr-45"))
