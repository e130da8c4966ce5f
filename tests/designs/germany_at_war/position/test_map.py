from collections import Counter

import pytest

import histwar
from histwar.designs.germany_at_war.components.catalogue import BOX
from histwar.engine.masks import CellSet
from tests.designs.germany_at_war.small_positions import (
    CAVALRY,
    LEADER,
    Position,
    assault,
    be,
    de,
    fr,
    gb,
)

AREAS = BOX.components.areas


def names(areas):
    return {AREAS.names[area].partition(" (")[0] for area in areas}


def passing(block, *others, **more):
    return Position(
        block, *others, side="german" if block["nation"] == "Germany" else "entente", **more
    ).do("pass")


def test_2_0_there_are_94_areas_with_bonuses_from_0_to_4():
    assert len(AREAS.ids) == 94
    assert set(AREAS.bonus) <= set(range(5))


def test_2_1_there_are_four_terrains():
    assert set(AREAS.terrain) == {"green", "yellow", "red", "Great Britain"}


def test_2_2_example_three_areas_and_their_bonuses():
    shown = [(AREAS.terrain[a], AREAS.bonus[a]) for a in map(AREAS.number.get, ("1", "27", "93"))]
    assert shown == [("green", 1), ("yellow", 1), ("red", 2)]


def test_2_2_the_bonus_goes_to_each_defending_infantry_block_alone():
    defenders = fr("F", "48"), fr("G", "48"), fr("C", "48", CAVALRY), fr("H", "48", LEADER)
    assert assault(de("A", "56"), *defenders).score == (4, 16 + 2)


def test_2_3_green_and_yellow_cost_one_and_red_two():
    one, two = (passing(de("A", "23", movement=points)).reach("A") for points in "12")
    assert one == {"11", "22", "24", "25"}
    assert "10" in two


@pytest.mark.parametrize(("area", "room"), [("23", 4), ("25", 2), ("38", 2)])
def test_2_4_each_colour_holds_so_many_of_a_side(area, room):
    for there in (room - 1, room):
        p = passing(de("A", "24"), *(de(f"B{n}", area) for n in range(there)))
        assert (area in p.reach("A")) == (there < room)
    assert p.do("select", "A").refusal("move", area) == "2.4"


def test_2_4_allies_stack_together_and_area_17_takes_ten_garrisons():
    p = passing(fr("F", "17"), be("B", "17"), gb("G", "17"), garrisons={"17": 9})
    assert p.do("select", "F").do("garrison").discs("17") == 10
    assert not p.offered("garrison")


def test_2_5_the_british_sail_to_a_free_port_and_no_further():
    p = passing(gb("G", "GB"), fr("F", "1"), de("A", "1")).do("select", "G")
    assert p.offered("sail") == {"5"}
    assert p.do("sail", "5").offered("move") == set()


def test_2_5_nobody_sails_back_or_in_a_tactical_action():
    assert passing(gb("G", "5")).do("select", "G").refusal("move", "GB") == "2.5"
    p = Position(gb("L", "GB", LEADER), gb("G", "GB"), side="entente").activate("L")
    assert p.do("select", "G").refusal("sail", "5") == "2.5"


def test_2_6_passing_through_takes_an_area_and_a_contested_one_stays_with_its_defender():
    p = Position(de("A", "56", CAVALRY), fr("F", "35", faces="9b")).do("strategic")
    p.move("A", "48", "47", "35")
    assert [p.holder(area) for area in ("48", "47", "35")] == ["german", "german", "entente"]


def test_2_6_1_each_power_starts_with_its_own_country():
    control = histwar.new_game("germany-at-war").view("both").control
    for area, country in zip(AREAS.ids, AREAS.country, strict=True):
        assert (control[area] == "german") == (country in ("Germany", "Luxembourg"))


def test_2_6_2_holland_is_no_area_and_nobody_sets_up_in_luxembourg():
    assert "Netherlands" not in AREAS.country
    assert passing(de("A", "11")).do("select", "A").refusal("move", "0").startswith("2.6.2")
    assert AREAS.number["36"] not in {icon.area for icon in BOX.components.icons}


def test_2_6_3_both_sides_see_an_area_change_hands():
    assert passing(de("A", "56")).move("A", "48").game.view("entente").control["48"] == "german"


def test_2_7_the_seven_victory_areas():
    expected = {"Paris", "Calais", "Épinal", "Verdun", "Cologne", "Frankfurt", "Strasbourg"}
    assert names(AREAS.victory) == expected


def test_2_8_a_major_city_is_a_valour_point():
    assert passing(de("A", "57")).move("A", "72").state.valour["Germany"] == 1
    assert passing(de("A", "57")).move("A", "48").state.valour["Germany"] == 0


def test_2_9_a_power_that_loses_its_capital_loses_its_valour_and_gains_none_until_it_is_back():
    p = passing(de("A", "21"), german=["10"], valour={"Belgium": 3}).move("A", "19")
    assert (p.state.valour["Germany"], p.state.valour["Belgium"]) == (1, 0)
    lost = {"german": ["19", "20"]}
    assert passing(be("B", "18"), **lost).move("B", "20").state.valour["Belgium"] == 0
    assert passing(be("B", "18"), **lost).move("B", "19", "20").state.valour["Belgium"] == 2


def test_2_10_twenty_fortresses_start_with_26_garrisons():
    state = histwar.new_game("germany-at-war")._state
    assert sum(AREAS.fortresses.values()) == 20
    assert Counter(n for discs in state.garrisons.values() for n in discs) == {
        "France": 14,
        "Germany": 8,
        "Belgium": 4,
    }
    double = names(CellSet(area for area, discs in state.garrisons.items() if len(discs) == 2))
    assert double == {"Metz", "Strasbourg", "Épinal", "Toul", "Verdun", "Belfort", "Lille"}


def test_2_10_the_table_of_places_has_the_boards_fortresses():
    places = histwar.table("germany-at-war", "places").query("kind == 'fortress'")
    on_board = histwar.board("germany-at-war").cells.fortresses.explode().dropna()
    assert set(zip(places.area, places.name, strict=True)) == set(on_board.items())


def test_2_11_valour_counts_in_attack_and_in_defence():
    p = assault(de("A", "56"), fr("F", "48"), valour={"Germany": 3, "France": 2, "Britain": 5})
    assert p.score == (4 + 3, 5 + 2)


@pytest.mark.parametrize(
    ("nations", "valour"), [((gb, gb, fr), 2), ((gb, fr), 1), ((be, gb), 2), ((be, be, fr), 3)]
)
def test_2_11_1_the_most_numerous_power_lends_its_valour(nations, valour):
    defenders = [nation(f"D{n}", "48") for n, nation in enumerate(nations)]
    p = assault(de("A", "56"), *defenders, valour={"France": 1, "Britain": 2, "Belgium": 3})
    assert p.score[1] == 5 * len(nations) + valour


def test_2_11_1_the_most_numerous_power_gains_the_point():
    force = gb("G", "48"), gb("H", "48"), fr("F", "48"), de("A", "57", steps=1)
    p = Position(*force, side="entente").do("strategic").move("F G H", "57").fight().take_hits()
    assert (p.state.valour["Britain"], p.state.valour["France"]) == (1, 0)
