from datetime import date

import pytest

import histwar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import BOX, ODDS
from tests.designs.schlieffen.small_positions import DEPOT, FORT, HQ, Position, combat, de, fr
from tools.data import schlieffen_counters

COMPONENTS = BOX.components
HEXES = COMPONENTS.hexes


def counter(name):
    return COMPONENTS.counters[COMPONENTS.number[name]]


def test_1_1_the_game_covers_the_first_six_weeks():
    assert (CALENDAR.last_day - CALENDAR.first_day).days + 1 == 40


def test_1_2_a_turn_is_four_days_and_the_printed_dates_agree():
    assert CALENDAR.days_of(7) == (date(1914, 8, 26), date(1914, 8, 29))
    assert CALENDAR.days_of(10) == (date(1914, 9, 7), date(1914, 9, 10))
    assert {CALENDAR.turn_on(day) for day in CALENDAR.days_of(7)} == {7}


def test_1_3_three_nations_are_allied_against_one():
    assert {(c.nation, c.side) for c in COMPONENTS.counters} == {
        ("Germany", "german"),
        *((nation, "entente") for nation in ("France", "Britain", "Belgium")),
    }


@pytest.mark.parametrize("side", ["1413 1513", "1212 1313", "1010 1111", "1810 1910"])
def test_2_1_the_printed_river_hexsides_are_rivers(side):
    assert HEXES.crosses_river(*(HEXES.number[cell] for cell in side.split()))


def test_2_1_antwerp_is_both_a_city_and_a_heavy_fortress():
    antwerp = HEXES.number["0812"]
    assert HEXES.town[antwerp] == "Antwerp"
    assert antwerp in HEXES.cities & HEXES.fortresses


def test_2_2_the_counters_fit_on_the_sheet_of_176():
    second_forts = sum(each.steps == 4 for each in COMPONENTS.counters)
    assert len(COMPONENTS.number) == len(COMPONENTS.counters)
    assert len(COMPONENTS.counters) + second_forts < 176


def test_2_2_the_shipped_counters_are_what_the_formula_gives():
    built = [
        {name: str(value) for name, value in row.items()} for row in schlieffen_counters.rows()
    ]
    assert built == list(BOX.tables["units"])


def test_2_3_example_the_tenth_corps_is_a_4_4_of_second_army():
    tenth = counter("de-X")
    assert (tenth.factors[0], tenth.movement, tenth.army) == (4, 4, "de-2nd")


def test_2_3_a_headquarters_attacks_only_if_stacked_with_a_corps():
    apart = combat(de("H", "1504", HQ), de("A", "1404"), fr("F", "1505")).do("target", "1505")
    assert apart.offered("leave-out") == set()
    together = combat(de("H", "1504", HQ), de("A", "1504"), fr("F", "1505")).attack("1505")
    assert "6 against 4" in together.game.odds(histwar.Action("roll")).steps[0].text


def test_2_4_every_counter_shows_its_nation():
    pieces = histwar.new_game("schlieffen").view("both").pieces
    assert {p.nation for p in pieces if p.id.startswith("gb-")} == {"Britain"}
    assert {p.nation for p in pieces} == {"Germany", "France", "Britain", "Belgium"}


def test_2_5_there_are_five_types_and_only_germans_have_depots():
    assert len({each.symbol for each in COMPONENTS.counters}) == 5
    assert {each.nation for each in COMPONENTS.counters if each.symbol == "depot"} == {"Germany"}


def test_2_5_a_fort_cannot_move():
    assert Position(de("F", "1505", FORT)).refusal("select", "F") == "2.5"


def test_2_6_one_factor_serves_for_attack_and_defence():
    for side, target, odds in (
        ("german", "1505", "5 against 3"),
        ("entente", "1504", "3 against 5"),
    ):
        pair = de("A", "1504", combat="5;3"), fr("F", "1505", combat="3;2")
        forecast = combat(*pair, side=side).game.odds(histwar.Action("target", cell=target))
        assert odds in forecast.steps[0].text


def test_2_7_example_verdun_goes_from_4_to_3_to_2():
    faces = ";".join(map(str, counter("fort-verdun").factors))
    seen = []
    for steps in (4, 3):
        p = combat(de("A", "1504", combat="8;4"), fr("V", "1505", FORT, combat=faces, steps=steps))
        seen += [p.factors("V"), p.attack("1505").do("roll", rolls=[2]).factors("V")]
    assert seen == ["4", "3", "3", "2"]


def test_2_7_corps_have_two_steps_and_headquarters_and_depots_one():
    steps = {(each.kind, each.steps) for each in COMPONENTS.counters if each.kind != "fort"}
    assert steps == {("corps", 2), ("headquarters", 1), ("depot", 1)}


@pytest.mark.parametrize(
    ("kind", "box"),
    [(None, "eliminated"), (HQ, "eliminated"), (DEPOT, "eliminated"), (FORT, "removed")],
)
def test_2_8_a_last_step_eliminates_and_only_a_fort_is_gone_for_good(kind, box):
    p = combat(fr("F", "1504", combat="40;20"), de("A", "1505", kind, steps=1), side="entente")
    assert p.attack("1505").do("roll").where("A") == box


def test_2_9_the_allowance_is_the_most_that_a_counter_can_spend():
    p = Position(de("C", "1501", movement="6")).do("select", "C")
    assert "1507" in p.offered("move")
    assert "1508" not in p.offered("move")


def test_2_10_the_markers_are_shown_as_tracks_and_marks():
    p = Position(
        de("A", "1505", morale="elan", supply="out"), plan_xvii_attacks=3, artillery=(1, 3)
    )
    view = p.game.view("german")
    assert view.pieces[0].status[:2] == ("élan", "out of supply")
    assert view.tracks["Plan XVII attacks"].startswith("3 of 7")
    assert view.tracks["Heavy artillery"] == "1 ready of 2"


def test_the_combat_table_meets_all_that_the_rulebook_tells_of_it():
    crt = histwar.table("schlieffen", "crt")
    assert set(crt.odds) == set(ODDS) == {"1:2", *(f"{n}:1" for n in range(1, 8))}
    assert len(crt) == 48
    assert crt[crt.provenance == "printed"].to_numpy().tolist() == [[3, "3:1", 1, 2, "printed"]]
    assert set(crt.provenance) == {"printed", "reconstructed"}
    assert ((crt.attacker_loss == 2) & (crt.defender_loss == 3)).any()
    assert (crt.attacker_loss.max(), crt.defender_loss.max()) == (2, 3)


def test_better_odds_are_never_worse_for_the_attacker():
    crt = histwar.table("schlieffen", "crt")
    for _, rolled in crt.groupby("die"):
        by_odds = rolled.set_index("odds").loc[list(ODDS)]
        assert by_odds.defender_loss.is_monotonic_increasing
        assert by_odds.attacker_loss.is_monotonic_decreasing


def test_the_other_missing_tables_are_marked_as_reconstructions():
    artillery = histwar.table("schlieffen", "artillery")
    assert set(artillery["columns"]) == {0, 1, 2}
    for name in ("artillery", "attrition", "units"):
        assert set(histwar.table("schlieffen", name).provenance) == {"reconstructed"}


def test_2_1_0804_is_the_ruhr_and_no_hex_is_named_for_a_neutral_town():
    names = dict(zip(COMPONENTS.hexes.ids, COMPONENTS.hexes.names, strict=True))
    assert names["0804"] == "0804 (the Ruhr)"
    assert not any(town in name for name in names.values() for town in ("Maastricht", "Basel"))
