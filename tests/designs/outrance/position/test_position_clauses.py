import pytest

from histwar.designs.outrance.position import (
    army_areas,
    condition,
    control,
    fog,
    forces,
    restrictions,
)
from histwar.designs.outrance.sequence import close_phase
from histwar.designs.outrance.state import Journey
from tests.designs.outrance.small_positions import Position, real

CROWD = dict.fromkeys(("fr-1", "fr-2", "fr-5", "fr-51r"), "30.50")


def names(p, units):
    return [p.state.counter(unit).id for unit in units]


def test_3_1_3_the_weakest_of_an_overstacked_hex_is_offered_first():
    p = Position({**CROWD, "fr-5th-guns": "30.50"}).do("end")
    assert p.buttons[0] == f"Eliminate {p.name('fr-51r')}" and p.offered("eliminate") == set(CROWD)
    assert (p.asked[0], p.game.prompt.target) == ("3.1.3", "30.50")


def test_3_1_3_nothing_is_lost_that_prepared_attacks_held_in_place():
    enemy = {"de-3": "31.50", "de-4": "31.50", "de-5": "31.51", "de-6": "31.51"}
    p = Position({**CROWD, **enemy}, "counter-movement", prepared=dict.fromkeys(enemy, "30.50"))
    assert p.do("end").kinds == {"pause"}


def test_3_1_4_sizes_in_a_hex():
    p = Position({**CROWD, "fr-2": "30.50 30.51"})
    p.state.journeys[p._unit("fr-5")] = Journey("travelling", 0)
    assert forces.size(p.state, p.force("fr-1", "fr-2", "fr-5")) == 6
    naval = p.force("gb-marine", "gb-naval1", "gb-naval2")
    assert [forces.size(p.state, naval[:n]) for n in (1, 2, 3)] == [1, 2, 2]
    assert forces.size(p.state, (*naval[:2], p._unit("fr-1"))) == 6


@pytest.mark.parametrize("touching", [False, True])
def test_3_1_5_the_order_of_a_stack(touching):
    troops = ["fr-1", "fr-51r", "fr-marines"]
    riders = ["fr-sordet", "gb-1c", "fr-4c"]
    rest = ["fr-2", "fr-hirson", "fr-alpine1", "fr-5th-guns", "fr-I"]
    enemy = {"de-3": "31.50" if touching else "32.50"}
    p = Position(
        {**dict.fromkeys(troops + riders + rest, "30.50"), "de-3": "40.50"}, status={"fr-2": 5}
    )
    p.put("de-3", enemy["de-3"])
    top = (
        ["fr-1", "fr-51r", "fr-sordet", "fr-marines", "gb-1c", "fr-4c"]
        if touching
        else riders + troops
    )
    assert names(p, fog.from_the_top(p.state, p.hex("30.50"))) == top + rest


def test_3_1_6_a_fort_is_always_seen_and_a_battle_shows_all_who_fight():
    units = dict.fromkeys(("fr-1", "fr-2", "fr-5", "fr-hirson"), "30.50")
    p = Position({**units, "de-3": "31.50"}, "attack", "german", options={"limited_intelligence"})
    assert names(p, fog.open_to_all(p.state, p.hex("30.50"))) == ["fr-1", "fr-hirson"]
    fighting = ["fr-1", "fr-2", "fr-hirson"]
    assert names(p.attack("30.50"), fog.open_to_all(p.state, p.hex("30.50"))) == fighting


def test_3_1_6_an_attacker_learns_who_is_withheld_but_not_their_strength():
    units = {**dict.fromkeys(("fr-1", "fr-2", "fr-5"), "30.50"), "de-3": "31.50"}

    def withheld(viewer, *options):
        p = Position(units, "attack", "german", losses={"fr-5": 1}, options=set(options))
        pieces = p.attack("30.50").game.view(viewer).pieces
        piece = next(piece for piece in pieces if piece.id == "fr-5")
        return piece.factors != "?", "reduced" in piece.marks, "reduced" in piece.status

    assert withheld("german", fog.FOG) == (False, False, False)
    assert withheld("entente", fog.FOG) == withheld("german") == (True, True, True)


def test_3_1_6_the_enemy_sees_that_a_hex_is_being_dug_in_whoever_digs():
    units = {"fr-1": "30.50", "fr-2": "30.50", "fr-5": "30.52", "de-3": "32.50"}
    p = Position(units, options={fog.FOG}, trench_rights={"entente": 1, "german": 0})
    pieces = p.move("fr-2").do("dig", "fr-2").game.view("german").pieces
    assert [piece.id for piece in pieces if "its hex is being dug in" in piece.status] == ["fr-1"]


def test_3_2_assets_fill_the_steadiest_force_first_and_the_rest_stand_alone():
    p = Position({}, status={"fr-1": 1})
    assets = ("fr-alpine1", "fr-alpine2", "fr-5th-guns")
    found = forces.forces_in(p.state, p.force("fr-1", "fr-2", *assets))
    assert [names(p, force) for force in found] == [["fr-2", *assets[:2]], ["fr-1", assets[2]]]
    assert forces.force_level(p.state, p.force("de-loc1", "de-jaeger1")) == 11


@pytest.mark.parametrize(("row", "size"), [(56, 3), (57, 2)])
def test_3_4_1_a_front_joins_formations_up_to_three_hexes_apart(row, size):
    p = Position({"de-3": "40.50", "de-4": "40.53", "de-5": f"40.{row}"})
    assert len(control.main_body(p.state, p.force("de-5", "de-3", "de-4"))) == size


def test_3_4_1_the_front_takes_no_hex_that_the_enemy_stands_in_and_takes_his_railways():
    p = Position({"de-3": "36.50", "de-4": "36.53", "fr-1": "36.51"}, side="german", line=60)
    p.state.german_ground -= p.state.hexes.named("48.20")
    close_phase(p.state)
    assert [p.holder(cell) for cell in ("36.50", "36.51", "36.52")] == [
        "german",
        "entente",
        "german",
    ]
    assert (
        p.hex("36.52") not in p.state.rails["entente"]
        and p.hex("30.50") in p.state.rails["entente"]
    )


def test_3_4_2_a_front_that_reaches_the_sea_has_no_open_flank():
    p = Position({"de-3": "31.11", "de-4": "31.13"}, side="german", line=48)
    close_phase(p.state)
    assert p.holder("40.15") == "entente" and p.holder("31.12") == "german"


def test_3_4_the_territorials_take_no_ground():
    p = Position({"fr-81t": "40.50", "fr-82t": "40.51"}, line=30)
    close_phase(p.state)
    assert p.holder("40.50") == "german"


def test_5_1_1_a_formation_that_is_cut_off_from_its_army_gives_it_no_area():
    units = {"fr-1": "30.40", "fr-2": "30.41", "fr-3": "30.50", "fr-4": "30.51", "fr-5": "30.60"}
    p = Position({**units, "fr-83t": "16.36"}, "attachment")
    assert p.hex("30.60") in p.state.areas["fr-4th"]
    assert [p.hex(cell) in p.state.areas["fr-paris"] for cell in ("20.36", "21.36")] == [
        True,
        False,
    ]
    assert army_areas.army_at(p.state, "France", p.hex("16.36")) == "fr-5th"
    assert army_areas.army_at(p.state, "Britain", p.hex("16.36")) == ""


def test_5_1_4_the_british_and_belgian_areas_never_overlap():
    units = {"fr-1": "30.44", "fr-3": "30.52", "gb-1": "30.36", "be-1": "30.28"}
    areas = Position(units, "attachment", turn=22).state.areas
    assert not areas["gb-bef"] & areas["be-army"] and areas["be-army"] & areas["fr-5th"]


def test_5_3_1_a_garrison_is_at_home_within_three_hexes_of_its_town():
    p = Position({"fr-dunkirk-garrison": "31.11"}, areas={})
    area = army_areas.area_of(p.state, p._unit("fr-dunkirk-garrison"))
    assert [p.hex(cell) in area for cell in ("31.14", "31.15")] == [True, False]


@pytest.mark.parametrize(
    ("status", "words"), [(2, "at effectiveness −3"), (3, "combat ineffective"), (4, "demoralized")]
)
def test_6_1_4_the_log_names_each_status(status, words):
    p = Position({"fr-1": "30.50"}, status={"fr-1": status}, options={"limited_intelligence"})
    condition.wear(p.state, p.force("fr-1"), 1, "6.1", "is tired", p.game._umpire)
    assert p.said("6.1") == f"{p.name('fr-1')} is tired, and is now {words}."
    assert not [event for event in p.game.log("german") if event.rule == "6.1"]


def test_6_1_3_levels_past_the_last_become_reductions_and_then_replacements():
    p = Position({"fr-1": "30.50"}, status={"fr-1": 5}, losses={"fr-1": 2})
    condition.wear(p.state, p.force("fr-1"), 4, "6.1", "is tired", p.game._umpire)
    assert (p.status("fr-1"), p.losses("fr-1"), p.state.replacements) == ([6], [3], {"France": -2})


def test_7_1_4_a_bridge_stays_whole_on_a_sides_own_ground():
    p = Position({"fr-2": "52.49"}, on=real()).move("fr-2", "52.50")
    assert not p.state.blown_bridges


@pytest.mark.parametrize(("row", "holds"), [(20, True), (21, False)])
def test_22_3_2_the_cordon_runs_from_the_sea_to_the_zone_of_an_army(row, holds):
    units = {"fr-81t": "31.12", "fr-82t": "31.15", "fr-84t": "31.17", "fr-1": f"31.{row}"}
    p = Position({**units, "be-1": "31.18", "fr-alpine1": "31.18"}, turn=5)
    assert restrictions.cordon_holds(p.state) == holds


@pytest.mark.parametrize(("turn", "free"), [(5, False), (6, True)])
def test_22_3_2_it_binds_until_turn_5(turn, free):
    p = Position({"fr-81t": "31.12", "fr-82t": "31.15", "fr-1": "31.17"}, turn=turn)
    assert ("28.15" in p.reach("fr-82t")) == free and "31.14" in p.reach("fr-82t")


def test_24_6_germans_in_antwerp_destroy_the_pontoon_for_good():
    p = Position({"de-3": "52.17"}, side="german", on=real(), line=60).move("de-3", "52.16")
    p.put("de-3", "60.20").then("preliminary", "entente")
    assert p.state.hexes.pontoon in p.state.blown_bridges and p.state.points == 0
