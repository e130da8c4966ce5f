import pytest

from histwar.designs.outrance.campaign import inter_phase, plans, victory
from histwar.designs.outrance.position import army_areas
from histwar.designs.outrance.sequence import EndOfTurn
from tests.designs.outrance.small_positions import Position, real

ARMIES = {
    **{"fr-1": "30.44", "fr-2": "30.46", "fr-I": "28.47", "fr-5th-depot": "26.45"},
    **{"fr-3": "30.50", "fr-4": "30.52", "fr-II": "28.51", "fr-4th-depot": "26.51"},
}


def test_4_3_an_inter_phase_follows_every_third_turn():
    for turn, points in ((5, 0), (6, 12)):
        p = Position({"de-3": "60.50"}, "finishing", turn=turn, rail_points={"entente": 0})
        assert (p.then(EndOfTurn()).state.turn, p.state.rail_points["entente"]) == (
            turn + 1,
            points,
        )


def test_4_3_2_special_rail_points_come_once():
    def given(number, **more):
        state = Position({}, rail_points={}, **more).state
        inter_phase.allot(state, number)
        return {
            name: n for name, n in state.rail_points.items() if name not in ("german", "entente")
        }

    assert [given(n) for n in (1, 2, 3, 6)] == [{}, {"Belgian": 2}, {}, {"naval": 2}]
    assert given(4, happened={"Belgian sortie"}) == {"sortie": 4}


def test_5_1_2_what_the_staff_is_asked():
    p = Position({**ARMIES, "fr-III": "28.46", "fr-5th-guns": "30.44"}, "attachment")
    assert (p.manner, p.buttons[0]) == (("entente", False, "staff"), "End attachments")
    assert (
        f"Reassign {p.name('fr-2')}" in p.buttons and p.refusal("select", "fr-5th-guns") == "5.1.2"
    )
    assert p.do("select", "fr-2").game.prompt.warning.startswith("Only 3 more")
    assert p.buttons[:3] == ["Leave it as it is", "Join French III Corps", "Leave its corps"]
    assert p.do("corps", "fr-III").state.corps[p._unit("fr-2")] == p._unit("fr-III")
    assert p.do("select", "fr-1").game.prompt.warning.startswith("Only 2 more")
    p.do("stop").do("select", "fr-I")
    assert (p.game.prompt.warning, p.buttons[1:]) == ("", ["Join French Fourth Army"])


@pytest.mark.parametrize(("cell", "allowed"), [("28.54", True), ("28.55", False)])
def test_5_1_2_a_formation_joins_a_corps_whose_train_is_within_seven_hexes(cell, allowed):
    p = Position({"fr-I": "28.47", "fr-52r": cell}, "attachment")
    assert ("fr-52r" in p.offered("select")) == allowed


def test_5_1_2_a_corps_joins_only_an_army_whose_area_is_near():
    p = Position({**ARMIES, "fr-I": "28.40"}, "attachment")
    assert "fr-I" not in p.offered("select")


def test_5_2_5_the_naval_brigades_join_the_belgians_in_their_area():
    units = {
        **ARMIES,
        "be-1": "44.15",
        "gb-1": "30.30",
        "gb-marine": "45.15",
        "fr-alpine1": "44.15",
    }
    p = Position(units, "attachment")
    assert (p.army("gb-marine"), p.army("fr-alpine1")[:2]) == ("be-army", "fr")


def test_5_5_an_asset_takes_the_army_of_the_formation_that_it_stands_with():
    p = Position({**ARMIES, "fr-4c": "30.53", "fr-alpine1": "30.53"}, "attachment")
    assert p.army("fr-alpine1") == "fr-5th"


def test_15_6_4_a_depot_whose_new_place_is_lost_is_displaced():
    p = Position({"fr-5th-depot": "30.50", "de-3": "60.50"}, "attachment").do(
        "select", "fr-5th-depot"
    )
    assert p.buttons[1] == "Relocate, in two turns"
    assert (p.do("relocate").manner[2], p.refusal("hex", "65.50")) == ("", "15.6.4")
    p.do("hex", "40.50").put("de-3", "41.50").then("preliminary", turn=12).do("suggested")
    assert p.is_flipped("fr-5th-depot") and p.distance("40.50", p.where("fr-5th-depot")) == 1
    assert p.then("attachment").do("select", "fr-5th-depot").kinds == {"stop", "relocate"}


def test_15_7_what_is_asked_about_the_secondary_depot():
    units = {
        "fr-1": "30.50",
        "fr-5th-depot": "10.50",
        "fr-4th-depot": "10.40",
        "fr-secondary": "reserve",
    }
    p = Position(units, "supply")
    assert p.buttons == ["Check supply", "Secondary depot for French Fifth Army"]
    p.do("open", "fr-5th-depot")
    assert (
        "needs a place" in p.asked[1] and max(p.distance("30.50", c) for c in p.offered("hex")) == 9
    )
    assert not p.do("hex", "25.50").is_flipped("fr-secondary") and p.kinds == {"pause"}
    p.then("supply", turn=11).do("close")
    assert (p.where("fr-5th-depot"), p.offered("open")) == ("10.50", {"fr-5th-depot"})


def test_16_1_an_arrival_keeps_out_of_the_enemys_zone_and_waits_for_its_turn():
    units = {"gb-4": "waiting", "de-3": "36.25"}
    assert Position(units, "preliminary", turn=1).where("gb-4") == "waiting"
    p = Position(units, "preliminary", turn=7).settle_on("end")
    assert (p.distance("35.25", p.where("gb-4")), p.distance("36.25", p.where("gb-4"))) == (1, 2)
    assert (
        Position({"gb-marine": "waiting"}, "preliminary", turn=25).where("gb-marine") == "England"
    )


def test_16_1_one_whose_army_is_not_in_the_field_joins_that_of_the_area():
    p = Position({**ARMIES, "fr-87t": "waiting"}, "finishing", turn=30)
    p.state.armies.discard("fr-8th")
    army_areas.draw(p.state, "entente")
    assert (p.then("preliminary").army("fr-87t"), p.asked[0]) == ("fr-5th", "16.1.1")


def test_16_5_a_withdrawal_is_logged_once_and_leaves_the_dead_alone():
    p = Position({"fr-54r": "30.50", "fr-55r": "30.50"}, "preliminary", turn=11).then("preliminary")
    assert (p.said("16.5"), list(p.state.corps)) == (
        f"{p.name('fr-54r')} is withdrawn.",
        [p._unit("fr-55r")],
    )
    assert (
        Position({"fr-54r": "eliminated"}, "preliminary", turn=11).where("fr-54r") == "eliminated"
    )


def test_16_6_2_the_owner_places_replacements_until_they_run_out():
    hurt = {"fr-51r": 1, "fr-1": 1, "fr-3": 2}
    p = Position(
        dict.fromkeys(hurt, "30.50"), "finishing", turn=6, losses=hurt, replacements={"France": -6}
    )
    p.then(inter_phase.InterPhase())
    assert p.buttons == ["Refill the weakest", *(f"Refill {p.name(n)}" for n in reversed(hurt))]
    assert p.do("select", "fr-51r").asked[1].startswith("1 French")
    assert p.refusal("select", "fr-51r") == "16.6.2"
    assert p.do("select", "fr-1").losses(*hurt) == [0, 0, 2] and p.kinds == {"pause"}


def test_17_1_what_a_new_army_asks():
    p = Position({"fr-6th-depot": "waiting"}, "preliminary", turn=6)
    assert (p.buttons, p.manner[2]) == (["Form it now", "Wait a turn"], "placing")
    p.do("suggested").do("suggested")
    assert not p.is_flipped("fr-6th-depot") and "opens at" in p.said("17.1")


def test_17_1_a_depot_with_no_railway_tries_again_next_turn():
    p = Position({"fr-6th-depot": "waiting"}, "preliminary", turn=7, line=0)
    assert (p.where("fr-6th-depot"), p.state.due[p._unit("fr-6th-depot")].turn) == ("away", 8)


def test_17_2_2_an_empty_detachment_may_be_wound_up_and_formed_again_until_turn_10():
    units = {"fr-detachment-depot": "28.50", "fr-52r": "30.50"}
    busy = Position(units, "attachment", turn=8, army={"fr-52r": "fr-detachment"})
    assert "disband" not in busy.do("select", "fr-detachment-depot").kinds
    p = Position(units, "attachment", turn=8).do("select", "fr-detachment-depot").do("disband")
    assert (p.where("fr-detachment-depot"), "activate" in p.kinds) == ("reserve", False)
    assert p.then("attachment", turn=9).buttons[-1] == "Form the Army Detachment"
    assert "activate" not in p.then("attachment", turn=10).kinds


def test_21_3_it_takes_a_division_of_infantry_in_nieuport():
    for name, allowed in (("fr-1", True), ("fr-marines", False), ("fr-sordet", False)):
        assert ("Flood the Yser" in Position({name: "35.11"}, "preliminary").buttons) == allowed
    assert "flood" not in Position({"fr-1": "35.11"}, "preliminary", "german").kinds
    assert "floods" in Position({"fr-1": "35.11"}, "preliminary").do("flood", rolls=[1]).said(
        "21.3"
    )


@pytest.mark.parametrize(
    ("turn", "die", "seasoned"), [(9, 1, True), (12, 3, False), (21, 5, True), (21, 6, False)]
)
def test_22_4_1_the_roll_for_the_reserves(turn, die, seasoned):
    p = Position({}, "finishing", turn=turn).then(inter_phase.InterPhase(), rolls=[die])
    assert ("French reserves" in p.state.happened) == seasoned


@pytest.mark.parametrize(
    ("turn", "cell", "base"),
    [(8, "30.23", "Saint-Nazaire"), (9, "30.23", "Le Havre"), (8, "31.23", "Le Havre")],
)
def test_23_1_1_the_british_base_is_driven_out_only_before_turn_9(turn, cell, base):
    p = Position({"gb-bef-depot": "20.30", "de-3": cell}, side="german", turn=turn)
    assert p.then("attack").then("preliminary", "entente", turn + 1).state.bases["gb-bef"] == base


def test_23_1_3_the_british_may_move_their_base_from_turn_7():
    assert not Position({"gb-bef-depot": "20.30"}, "preliminary", turn=6).offered("move base")
    p = Position({"gb-bef-depot": "20.30", "be-1": "44.15"}, "preliminary", turn=7)
    assert p.buttons[:2] == ["None", "British Expeditionary Force: move its base to Saint-Nazaire"]
    assert p.do("move base", "gb-bef-depot", rolls=[]).offered("move base") == {"be-army-depot"}
    assert p.said("23.1").endswith("short of shells.")


def test_24_3_1_with_ostend_lost_the_belgian_base_goes_straight_to_france():
    p = Position({"be-army-depot": "44.15", "de-3": "37.10"}, "preliminary")
    assert p.do("move base", "be-army-depot").state.bases["be-army"] == "France"


def test_24_3_1_it_takes_a_threat_to_both_hexes_of_antwerp_to_move_the_base():
    p = Position({"be-army-depot": "44.15", "de-3": "53.16"}, side="german")
    assert p.then("preliminary", "entente").state.bases["be-army"] == "Antwerp"


def test_24_4_one_hex_of_antwerp_is_not_enough():
    assert not Position({"de-3": "52.16"}, "finishing", "german", 22).then(EndOfTurn()).state.dates


def test_25_2_1_no_demoralized_formation_goes_east():
    names = (
        "de-II",
        "de-3",
        "de-4",
        "de-III",
        "de-5",
        "de-6",
        "de-XI",
        "de-22",
        "de-38",
        "de-2c",
        "de-8c",
    )
    units = {name: f"55.{30 + n}" for n, name in enumerate(names)}
    p = Position(units, "preliminary", "german", 6, status={"de-3": 5, "de-5": 4})
    assert p.buttons == ["Send German XI Corps", "Send German III Corps"]
    assert "first-line" in p.asked[1].split("Click")[1] and p.refusal("select", "de-II") == "25.2.1"
    assert p.do("select", "de-III").asked[1].endswith("Click a cavalry division.")
    assert Position(units, "preliminary", "german", 7).kinds == {"pause"}


def test_25_4_1_the_germans_choose_the_brigade_that_stays():
    units = {"de-37lw": "50.21", "de-rhine1": "50.22", "de-rhine2": "50.23"}
    armies = dict.fromkeys(list(units)[:2], "de-antwerp")
    p = Position(units, "preliminary", "german", 24, dates={"Antwerp surrendered": 21}, army=armies)
    assert p.buttons == [f"Leave {p.name(name)}" for name in ("de-rhine1", "de-37lw")]


@pytest.mark.parametrize(("turn", "army"), [(24, "de-antwerp"), (25, "de-1st")])
def test_25_4_2_army_group_belgium_ends_on_turn_25(turn, army):
    units = {"de-antwerp-depot": "49.21", "de-17r": "50.20", "de-IXR": "50.21", "de-3": "45.20"}
    p = Position(units, "preliminary", "german", turn)
    assert (p.army("de-17r"), p.where("de-antwerp-depot")) == (
        army,
        "49.21" if turn < 25 else "reserve",
    )


@pytest.mark.parametrize(("name", "achieved"), [("de-bodungen", True), ("de-loc1", False)])
def test_26_1_1_it_takes_a_brigade_to_capture_an_objective(name, achieved):
    assert (
        not Position({name: "49.21"}, "finishing", "german", 3, plans={"de-1st"}).state.plans
    ) == achieved


def test_26_2_belgians_keep_to_their_plan_however_worn():
    p = Position({"be-1": "52.22"}, turn=2, plans={"be-army"}, status={"be-1": 4})
    assert p.why("be-1", "52.23") == "26.2.1"


def test_26_4_2_only_an_intense_attack_under_the_plan_is_counted():
    def counted(intensity, **more):
        p = Position({"fr-11": "56.52", "de-3": "57.52"}, "attack", **more)
        return p.attack("57.52", (intensity, "steady")).state.mandated_attacks

    assert counted("intense", plans={"fr-2nd"}) == {"fr-2nd": 1}
    assert counted("steady", plans={"fr-2nd"}) == counted("intense", plans=set()) == {}


@pytest.mark.parametrize(
    ("more", "frozen"),
    [({"plans": {"de-6th"}}, True), ({"happened": {"Sixth Army idle"}}, True), ({}, False)],
)
def test_26_6_2_the_sixth_army_neither_gives_nor_takes_troops_under_its_plan(more, frozen):
    p = Position({"de-ge": "60.50", "de-30r": "60.52"}, "attachment", "german", 2, **more)
    assert p.offered("select") == (set() if frozen else {"de-ge", "de-30r"})


def test_26_6_2_its_plan_begins_unrolled_once_the_french_second_army_has_none():
    p = Position({}, "preliminary", turn=3, plans=set(), happened={"Sixth Army idle"})
    assert p.state.plans == {"de-6th"}


def test_27_1_the_price_at_every_distance():
    def price(away):
        return plans.penalty(
            Position({"de-3": f"49.{21 + away}", "de-2c": "49.21"}).state, "de-1st"
        )

    assert [price(away) for away in range(7)] == [3, 3, 6, 10, 10, 15, 15]
    p = Position({"de-3": "49.23"}, "preliminary", turn=3, plans={"de-1st"})
    assert (p.game.to_move, p.buttons[1]) == (
        "german",
        "German First Army: abandon its plan, for 6 points",
    )
    assert (
        p.do("abandon", "de-1st-depot").said("27.1")
        == "The German side loses 6 victory points for abandoning a plan."
    )


def test_27_3_with_all_three_towns_there_is_nothing_to_wait_for():
    p = Position({"de-3": "55.59"}, "finishing", "entente", 6)
    assert (p.manner[:2], p.buttons) == (("german", True), ["Take 10 points now", "Wait for more"])
    p = Position({"de-3": "53.56"}, "finishing", turn=3)
    assert p.state.points == 15 and "gains 15" in p.said("27.3")
    assert p.then("finishing").state.points == 15


def test_27_4_the_advance_and_the_gaps_are_scored_from_the_second_inter_phase():
    p = Position({"de-3": "44.50"}, line=52)
    victory.score_inter_phase(p.state, 1, p.game._umpire)
    assert p.state.points == 0
    victory.score_inter_phase(p.state, 2, p.game._umpire)
    gaps = [victory.gaps_in_the_line(p.state, side) for side in ("entente", "german")]
    assert p.state.points == 6 + gaps[0] - gaps[1]
    # An empty line costs every hex from Switzerland to its goal.
    hexes = Position({}).state.hexes
    straight = hexes.nearest(hexes.number["47.45"], hexes.swiss_border) + 1
    assert victory.gaps_in_the_line(Position({}).state, "entente") == straight


def test_27_5_a_fort_fills_a_gap_and_a_fortress_does_while_it_has_a_garrison():
    def gaps(units, **more):
        return victory.gaps_in_the_line(Position(units, **more).state, "entente")

    walls = {"fr-genicourt": "47.47"}
    assert gaps(walls) == gaps({"fr-hirson": "47.47"}) == gaps({}) - 1
    assert gaps(walls, flipped=list(walls)) == gaps({})


def test_27_0_a_small_scenario_counts_broken_formations_and_its_own_objectives():
    def lead(status, cell="30.50"):
        p = Position({"fr-1": cell}, status={"fr-1": status}, scenario_id="guise")
        victory.final_count(p.state, p.game._umpire)
        return p.state.points

    assert lead(3) == -3 * len(real().scenarios["guise"].objectives)
    assert lead(4) == lead(0, "eliminated") == lead(3) + 1


def test_27_0_a_later_start_inherits_the_real_armies_score():
    first = real().tables["real_scores"][0]
    turn = int(first["turn"])
    assert [victory.earned_by(real(), t) for t in (turn, turn + 1)] == [0, int(first["points"])]


def test_17_2_2_winding_up_the_detachment_leaves_other_armies_as_they_are():
    p = Position({**ARMIES, "fr-4c": "30.55", "fr-detachment-depot": "20.50"}, "attachment", turn=8)
    assert p.do("select", "fr-detachment-depot").do("disband").army("fr-4c") == "fr-5th"


def test_15_6_4_a_depot_may_relocate_from_the_first_turn():
    p = Position({"fr-5th-depot": "30.50"}, "attachment", turn=1)
    assert "relocate" in p.do("select", "fr-5th-depot").kinds


def test_15_7_a_depot_is_not_handed_to_a_hex_that_is_barred_to_it():
    units = {"fr-alsace-depot": "50.65", "fr-secondary": "30.50"}
    assert Position(units, "supply", army={"fr-secondary": "fr-alsace"}).kinds == {"end", "close"}
