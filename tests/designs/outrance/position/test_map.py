import random

import pytest

from histwar.designs.outrance.components import grid
from histwar.designs.outrance.position import army_areas
from histwar.designs.outrance.position.zones import zone
from histwar.designs.outrance.sequence import Phase, close_phase
from tests.designs.outrance.small_positions import Position, flat, real

CROWD = dict.fromkeys(("fr-1", "fr-2", "fr-5"), "30.50")


def test_masks_spread_exactly_as_the_board_says():
    hexes = real().hexes
    for cell in random.Random(1).sample(range(len(hexes.ids)), 200):
        assert list(grid.spread(hexes.only(cell), hexes.all_sides)) == list(hexes.adjacent[cell])
        assert {hexes.distance(cell, other) for other in hexes.adjacent[cell]} == {1}


def test_a_straight_line_has_a_hex_for_each_step():
    hexes, rng = real().hexes, random.Random(2)
    inland = list(hexes.disc(hexes.number["30.45"], 9))
    for _ in range(100):
        one, other = rng.sample(inland, 2)
        line = hexes.between(one, other)
        assert len(line) == hexes.distance(one, other) + 1
        assert grid.flood(hexes.only(one), hexes.all_sides, line) == line


def test_3_1_3_what_is_over_three_and_a_half_divisions_is_eliminated():
    p = Position({**CROWD, "fr-6": "30.51", "fr-4c": "30.51"})
    p.move("fr-4c", "30.50").do("stop")
    assert not p.game.prompt.warning
    p.move("fr-6", "30.50").do("stop")
    assert "Overstacked" in p.game.prompt.warning
    p.do("end").do("eliminate", "fr-5")
    assert (p.where("fr-5"), p.kinds) == ("eliminated", {"pause"})


def test_3_1_2_only_two_and_a_quarter_divisions_attack_from_a_hex():
    p = Position({**CROWD, "de-3": "31.50"}, "attack").attack("31.50")
    assert p.working()["9.6"].startswith("26 against")


def test_3_1_2_in_steep_mountains_one_division_fights_and_no_guns():
    units = {"fr-1": "30.50", "fr-2": "30.50", "fr-5th-guns": "30.50", "de-3": "31.50"}
    p = Position(units, "attack", on=flat(h31_50="steep mountain")).attack("31.50")
    assert p.working()["9.6"].startswith("13 against 20")


def test_3_1_6_the_enemy_sees_only_the_top_counter_which_3_1_5_settles():
    def top(enemy):
        units = {"fr-1": "30.50", "fr-4c": "30.50", "de-3": enemy}
        view = Position(units, options={"limited_intelligence"}).game.view("german")
        assert len(view.hidden["30.50"]) == 1
        return [piece.id for piece in view.pieces if piece.cell == "30.50"]

    assert (top("35.50"), top("31.50")) == (["fr-4c"], ["fr-1"])


def test_3_2_a_formation_takes_two_assets_along_and_no_other_formation():
    units = dict.fromkeys(("fr-1", "fr-2", "fr-alpine1", "fr-alpine2", "fr-5th-guns"), "30.50")
    p = Position(units).move("fr-1")
    assert p.offered("take") == {"fr-alpine1", "fr-alpine2", "fr-5th-guns"}
    p.do("take", "fr-alpine1").do("take", "fr-alpine2")
    assert not p.offered("take")
    p.do("move", "30.51").do("leave", "fr-alpine2").do("move", "30.52")
    assert [p.where(name) for name in ("fr-alpine1", "fr-alpine2")] == ["30.52", "30.51"]


def test_3_3_troops_have_a_zone_except_over_a_ridge_and_wagons_have_none():
    p = Position({"fr-1": "30.50", "fr-I": "20.50"}, on=flat(s30_50_31_50="ridge"))
    hexes = p.state.hexes
    assert zone(p.state, "entente") == hexes.named("30.49", "30.51", "29.50", "29.51", "31.51")


def test_3_4_an_army_takes_the_ground_that_it_passes_over():
    units = {"de-3": "40.50", "de-4": "40.53", "de-5": "40.56"}
    p = Position(units, side="german")
    for name, cell in (("de-3", "36.50"), ("de-4", "36.53"), ("de-5", "36.56")):
        p.move(name, cell).settle_on("stop")
    close_phase(p.state)
    assert {p.holder(cell) for cell in ("36.51", "36.55", "38.52", "39.55")} == {"german"}
    assert {p.holder(cell) for cell in ("35.53", "38.60")} == {"entente"}


@pytest.mark.parametrize("name", ["de-5", "de-2c"])
def test_3_4_1_a_counter_on_its_own_takes_no_ground(name):
    p = Position({"de-3": "40.50", "de-4": "40.51", name: "40.52"}, side="german")
    close_phase(p.move(name, "36.53").settle_on("stop").state)
    assert p.holder("36.53") == "entente"


def test_3_4_2_an_open_flank_is_closed_by_a_line_to_brussels():
    p = Position({"de-3": "36.28", "de-4": "36.30"}, side="german", line=48)
    close_phase(p.state)
    assert (p.holder("42.24"), p.holder("40.20")) == ("german", "entente")


def test_3_5_the_special_features_of_the_real_map():
    hexes = real().hexes
    assert hexes.has_bridge(*hexes.pontoon)
    paris = list(hexes.paris)
    assert not any(
        hexes.river(a, b) == "great" for a in paris for b in hexes.adjacent[a] if b in paris
    )
    units = {"fr-1": "46.36", "de-3": "46.37"}
    assert "9.3.2" not in Position(units, "attack", on=real(), fed=False).attack("46.37").working()
    back = Position(units, "attack", "german", on=real(), fed=False).attack("46.36")
    assert "takes 2" in back.working()["9.3.2"]


@pytest.mark.parametrize(
    ("side", "column"), [("", "1:2"), ("forest", "3:4"), ("transition", "3:4")]
)
def test_3_6_higher_ground_counts_except_through_forest_or_up_a_gentle_slope(side, column):
    ground = flat(h31_50="upland", s30_50_31_50=side)
    p = Position({"fr-1": "30.50", "de-3": "31.50"}, "attack", on=ground).attack("31.50")
    assert p.column() == column


def test_4_2_a_turn_goes_through_its_phases_in_order():
    p = Position({"fr-1": "30.50", "de-3": "31.50"}, fed=True)
    p.then(Phase("entente", "movement"))
    seen = []
    while p.state.turn == 10:
        seen.append((p.state.phase, p.game.to_move))
        p.game.apply(p.game.legal_actions()[0])
    fighting = [each for each in seen if "movement" in each[0] or "attack" in each[0]]
    names = ["movement", "counter-movement", "attack", "counter-attack"] * 2
    sides = ["entente", "german"] * 2 + ["german", "entente"] * 2
    assert fighting == list(zip(names, sides, strict=True))


ARMIES = {
    **{"fr-1": "30.44", "fr-2": "30.46", "fr-I": "28.45", "fr-5th-depot": "26.45"},
    **{"fr-3": "30.50", "fr-4": "30.52", "fr-II": "28.51", "fr-4th-depot": "26.51"},
}


def attachments(units=ARMIES, **more):
    return Position(units, "attachment", **more)


def test_5_1_areas_meet_midway_between_armies_and_never_overlap():
    state = attachments().state
    fifth, fourth = state.areas["fr-5th"], state.areas["fr-4th"]
    assert not fifth & fourth
    assert fifth & state.hexes.named("33.46") and fourth & state.hexes.named("33.51")


def test_5_1_2_a_corps_passes_to_the_next_army_with_its_divisions():
    p = attachments({**ARMIES, "fr-I": "28.47"}).do("select", "fr-I").do("army", "fr-4th-depot")
    assert {p.army(name) for name in ("fr-I", "fr-1", "fr-2")} == {"fr-4th"}


def test_5_1_3_an_army_has_room_for_only_so_many_corps():
    full = dict.fromkeys(("fr-XII", "fr-XVII", "fr-colonial", "fr-IV", "fr-V"), "26.55")
    p = attachments({**ARMIES, "fr-I": "28.47", **full}, army=dict.fromkeys(full, "fr-4th"))
    assert "fr-I" not in p.offered("select")


@pytest.mark.parametrize(("turn", "overlap"), [(21, False), (22, True)])
def test_5_1_4_the_british_area_overlaps_the_french_from_turn_22(turn, overlap):
    state = attachments({**ARMIES, "gb-1": "30.40", "gb-2": "30.41"}, turn=turn).state
    assert bool(state.areas["gb-bef"] & state.areas["fr-5th"]) == overlap
    assert not state.areas["fr-4th"] & state.areas["fr-5th"]


def test_5_2_2_only_three_divisions_ever_leave_their_own_corps():
    p = attachments()
    for name in ("fr-1", "fr-2", "fr-3"):
        p.do("select", name).do("detach")
    assert p.do("select", "fr-4").kinds == {"stop"}


def test_5_2_3_a_corps_holds_three_and_a_half_divisions_and_no_cavalry():
    spare = dict.fromkeys(("fr-52r", "fr-60r", "fr-4c"), "28.44")
    p = attachments({**ARMIES, **spare})
    assert "fr-4c" not in p.offered("select")
    p.do("select", "fr-52r").do("corps", "fr-I")
    assert not p.do("select", "fr-60r").offered("corps")


def test_5_2_5_the_belgians_may_have_one_french_division_and_the_british_none():
    allies = {"be-1": "30.42", "be-2": "30.41", "be-army-depot": "26.40", "gb-bef-depot": "26.42"}
    p = attachments({**ARMIES, **allies, "fr-52r": "30.43", "fr-60r": "30.43"})
    assert p.do("select", "fr-52r").offered("army") == {"be-army-depot"}
    assert not p.do("army", "be-army-depot").do("select", "fr-60r").offered("army")


def test_5_3_1_a_counter_comes_alongside_the_enemy_only_in_its_own_area():
    p = Position(
        {**ARMIES, "de-3": "32.50"}, change=lambda state: army_areas.draw(state, "entente")
    )
    assert "31.50" in p.reach("fr-3")
    assert "30.49" in p.reach("fr-2")
    assert p.why("fr-2", "31.50") == "5.3.1"


def test_5_4_a_counter_that_bears_an_army_stays_with_it():
    p = attachments({**ARMIES, "fr-5th-guns": "30.50"}).do("end")
    assert p.army("fr-5th-guns") == "fr-5th"


def test_5_5_an_asset_belongs_to_the_army_in_whose_area_it_stands():
    assert (
        attachments({**ARMIES, "fr-alpine1": "29.53"}, army={"fr-alpine1": "fr-5th"}).army(
            "fr-alpine1"
        )
        == "fr-4th"
    )
