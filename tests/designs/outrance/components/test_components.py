from datetime import date

import histwar
from histwar.designs.outrance.components import catalogue
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.resources import read_rows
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
