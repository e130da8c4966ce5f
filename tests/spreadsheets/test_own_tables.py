import io
import json
from pathlib import Path

import openpyxl
import pytest

import histwar
from histwar.cli import main
from histwar.designs import find_design
from histwar.engine.saving.save_file import MOST_DEPTH
from histwar.spreadsheets.layouts import NOTES, described, layout
from histwar.spreadsheets.own_tables import read_table
from histwar.spreadsheets.uploads import Upload
from histwar.spreadsheets.writing import csv_bytes, xlsx_bytes
from histwar.ui.play.view import PlayView
from histwar.ui.widgets.page import Page
from tests.ui.driving import press, text_of

KEPT = Path(__file__).parent / "tables"


def changed(design, table, at, **values):
    rows = [dict(row) for row in layout(design, table).shipped]
    rows[at] |= values
    return Upload(f"{table}.csv", csv_bytes(rows))


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_every_template_reads_back_as_it_was_written(design):
    assert set(described(design)) >= {*find_design(design).tables, "units", "cells", "sides"}
    for name in described(design):
        table = layout(design, name)
        assert list(table.kinds) == [column for column in table.columns if column not in NOTES]
        assert read_table(design, name, Upload("t", csv_bytes(table.shipped))) == table.shipped


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_counters_that_the_rules_name_cannot_be_left_out(design):
    folder = Path(*find_design(design).package.split("."))
    units = layout(design, "units")
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))
    assert {row["id"] for row in units.shipped if f'"{row["id"]}"' in source} == set(units.needs)
    for needed in units.needs[:1]:
        rest = csv_bytes([row for row in units.shipped if row["id"] != needed])
        with pytest.raises(histwar.InputError, match=f"need a row for id {needed}"):
            histwar.new_game(design, tables={"units": Upload("t", rest)})


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_own_counters_are_marked_and_travel_in_a_save(design, tmp_path):
    units = histwar.table(design, "units")
    units["name"] += " (mine)"
    histwar.new_game(design, seed=1, tables={"units": units[::-1]}).save(tmp_path / "g.json")
    game = histwar.load(tmp_path / "g.json")
    mine = [piece for piece in game.view("both").pieces if piece.id in set(units.id)]
    assert {(piece.provenance, piece.name[-6:]) for piece in mine} == {("user", "(mine)")}
    assert game._state.cell == histwar.new_game(design, seed=1)._state.cell


def test_a_table_kept_from_format_1_decides_battles():
    components = histwar.new_game(
        "schlieffen", tables={"CRT": KEPT / "format-1-crt.csv"}
    )._state.components
    assert {row["defender_loss"] for row in components.crt.values()} == {"4"}


def test_own_terrain_is_played_on_drawn_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = PlayView(Page())
    view.form.own.table.value = "cells"
    view.form.own.preview.show(
        Upload("mine.csv", b"id;terrain;heavy fortress;rail\n812;Swamp;no;yes")
    )
    assert "Row 2, column terrain" in text_of(view.form.own.widget)
    view.form.own.preview.show(
        Upload("mine.csv", b"hex;terrain;heavy fortress;rail\n1513;MARSH;no;yes")
    )
    assert view.form.own.files == {}
    press(view.form.own.widget, "Use this table")
    drawings = []
    for _ in range(2):
        view.form._new_game()
        view.screen.session.game.save(f"{len(drawings)}.json")
        drawings.append(view.screen.map.layer.board)
        view.form.own._clear()
    assert drawings[0] != drawings[1]
    boards = [histwar.load(f"{n}.json")._state.components.hexes for n in range(2)]
    assert [hexes.terrain[hexes.number["1513"]] == "marsh" for hexes in boards] == [True, False]


def test_an_own_set_up_moves_a_counter_and_an_impossible_one_is_refused():
    def guise(*rows):
        text = "scenario,unit,hex\n" + "".join(f"guise,{unit},{cell}\n" for unit, cell in rows)
        game = histwar.new_game(
            "outrance", scenario="guise", tables={"setup": Upload("s", text.encode())}
        )
        return {piece.id: piece.cell for piece in game.view("both").pieces}

    assert guise(("fr-1", "33.4"))["fr-1"] == "33.40"
    with pytest.raises(histwar.InputError, match="cannot be played with these tables"):
        guise(("fr-1", "33.40"), ("de-19", "33.40"))


def test_templates_keep_hexes_odds_and_names_as_text():
    rows = [{"hex": "0812", "odds": "3:1", "name": "=1+1"}]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes("t", rows))).active
    assert [(c.value, c.data_type, c.number_format) for c in sheet[2]] == [
        (text, "s", "@") for text in rows[0].values()
    ]
    named = changed("schlieffen", "units", 0, name="=1+1")
    assert b",'=1+1," in named.content
    assert read_table("schlieffen", "units", named)[0]["name"] == "=1+1"


def test_template_and_check_on_the_command_line(tmp_path, capsys):
    book = str(tmp_path / "crt.xlsx")
    assert main(["template", "schlieffen", "crt"]) == 0
    clean = capsys.readouterr().out
    assert [main(["template", "schlieffen", "crt", "-o", book]) for _ in range(2)] == [0, 2]
    assert main(["check", "schlieffen", "crt", book]) == 0
    printed = capsys.readouterr()
    assert printed.out == clean
    assert "already there" in printed.err
    (tmp_path / "bad.csv").write_text(clean.replace("1,1:2,2", "1,2-Jan,x"))
    assert main(["check", "schlieffen", "crt", str(tmp_path / "bad.csv")]) == 2
    faults = capsys.readouterr().err
    assert "Row 2, column odds" in faults
    assert "Row 2, column attacker_loss" in faults


@pytest.mark.parametrize("depth", [MOST_DEPTH + 1, 100_000])
def test_a_save_that_is_nested_too_deep_is_refused(depth, tmp_path):
    head = json.dumps({"format": "histwar-study", "version": 1})[:-1]
    (tmp_path / "s.json").write_text(f'{head}, "study": {"[" * depth}{"]" * depth}}}')
    with pytest.raises(histwar.InputError, match="nested over 50 deep"):
        histwar.load(tmp_path / "s.json")
