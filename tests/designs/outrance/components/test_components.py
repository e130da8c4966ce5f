import json
from dataclasses import asdict
from datetime import date

import pytest

import histwar
from histwar.designs.outrance.campaign import attachment
from histwar.designs.outrance.components import catalogue
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.position import restrictions
from histwar.designs.outrance.setup.opening import OPENINGS, opening_of
from histwar.resources import read_rows
from histwar.staging.situation import situation
from tests.designs.outrance.small_positions import Position, real


def counter(name):
    return real().counters[real().number[name]]


def test_1_1_an_inactive_army_cannot_move_until_its_turn():
    p = Position({"gb-1": "30.50", "gb-2": "30.52"}, turn=2, inactive=["gb-1"])
    assert p.refusal("select", "gb-1") == "1.1"
    p.then("preliminary", turn=3).settle_on("end").then("movement")
    assert "gb-1" in p.offered("select")


def test_1_1_a_counter_that_is_attacked_becomes_active():
    p = Position({"fr-1": "30.50", "de-3": "31.50"}, "attack", inactive=["de-3"]).attack("31.50")
    assert not p.state.inactive


def test_2_1_every_type_of_counter_is_in_the_box():
    assert all(real().of_type.values())
    specials = set().union(*(each.special for each in real().counters))
    assert {"alpine", "garrison", "loc", "magazine"} <= specials


def test_2_2_a_division_bears_its_corps_and_its_size():
    assert (counter("de-39").corps, counter("de-39").size) == ("de-XV", 4)
    assert [counter(name).size for name in ("fr-4c", "de-26lw", "gb-marine")] == [2, 2, 1]


def test_2_3_every_value_that_the_examples_print_is_on_its_counter():
    units = histwar.table("outrance", "units").set_index("id")
    for row in read_rows(catalogue.FOLDER / "printed_values.csv"):
        value = str(units.loc[row["id"], row["field"]])
        assert row["value"] in (value, value.split(";")[0]), row
        assert row["field"] in units.loc[row["id"], "printed"]
    assert counter("be-3").defence[1] == 14


def test_2_4_a_fort_has_a_defence_and_an_abandonment_number_and_may_have_a_back():
    fort = counter("fr-montmedy")
    assert (fort.attack, fort.abandonment, counter(fort.back).asset) == ((0,), 1, True)


def test_2_5_siege_guns_have_a_calibre_and_a_number():
    assert [(c.rating, c.guns) for c in map(counter, ("de-mortars4", "de-metz-guns"))] == [
        ("21", 2),
        ("21", 4),
    ]


def test_2_6_a_depot_has_the_ranges_of_the_sample_counter():
    assert (counter("de-6th-depot").range, counter("de-6th-depot").ammunition) == ((6, 9), 8)


def test_2_7_the_fortified_camps_are_those_of_chapter_12():
    camps = real().camps
    assert {name for name in camps if not camps[name].magazine} == {"Paris", "Antwerp"}
    assert len(camps) == 11
    verdun = real().hexes.named("47.45", "47.46", "46.44", "46.45")
    assert camps["Verdun"].hexes == verdun


def test_2_8_a_formation_has_a_base_effectiveness():
    assert all(7 <= each.effectiveness <= 11 for each in real().counters if each.formation)


def test_4_1_the_calendar_has_thirty_turns_of_two_to_four_days():
    lengths = [(last - first).days + 1 for first, last in map(CALENDAR.days_of, range(1, 31))]
    assert (CALENDAR.last_turn, min(lengths), max(lengths)) == (30, 2, 4)
    # The dates that 25.2, 17.2.3 and 18.6.3 imply.
    days = (date(1914, 8, 26), date(1914, 9, 5), date(1914, 10, 11))
    assert list(map(CALENDAR.turn_on, days)) == [6, 10, 23]


@pytest.mark.parametrize("scenario", ["guise", "ourcq"])
def test_a_class_scenario_has_about_twenty_counters_a_side_and_all_are_supplied(scenario):
    game = histwar.new_game("outrance", scenario=scenario)
    for side in ("german", "entente"):
        traces = game.supply(side)
        assert 17 <= len(traces) <= 23
        assert all(trace.supplied for trace in traces)


def test_the_shipped_openings_are_the_history_of_today():
    shipped = json.loads(OPENINGS.read_text(encoding="utf-8"))
    assert set(shipped) == {each.opens_on for each in real().scenarios.values()}
    for day, opening in shipped.items():
        assert opening == asdict(opening_of(situation("outrance", date.fromisoformat(day))))


def test_the_campaign_opens_legally():
    state = histwar.new_game("outrance")._state
    assert restrictions.cordon_holds(state)
    for army in state.armies:
        assert attachment.corps_in(state, army) <= state.components.armies[army].corps_boxes


def test_on_5_september_the_german_right_wing_has_outrun_its_railheads():
    game = histwar.new_game("outrance", start="1914-09-05")
    state, traces = game._state, {trace.piece: trace for trace in game.supply("german")}

    def share_in_trouble(army):
        own = [t for name, t in traces.items() if state.army[state.components.number[name]] == army]
        return sum(t.strained or not t.supplied for t in own) / len(own)

    assert min(map(share_in_trouble, ("de-1st", "de-2nd", "de-3rd"))) > 0.4
    assert max(map(share_in_trouble, ("de-5th", "de-6th"))) < 0.1
    view = game.view("german")
    assert ("30.30", "31.31") in view.demolitions
    assert ("30.30", "31.31") in view.idle_railways


def test_a_staged_division_stands_near_its_real_place():
    day = date(1914, 10, 20)
    state, near = (
        histwar.new_game("outrance", start=day)._state,
        situation("outrance", day).cells_near,
    )
    hexes, gaps = state.hexes, []
    for unit, each in enumerate(state.components.counters):
        if each.infantry_formation and each.id in near and state.cell[unit] >= 0:
            real_place = next(hexes.number[cell] for cell in near[each.id] if cell in hexes.number)
            gaps.append(hexes.distance(state.cell[unit], real_place))
    assert len(gaps) > 150
    assert sum(gap <= 1 for gap in gaps) > 0.9 * len(gaps)
