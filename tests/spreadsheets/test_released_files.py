"""The kept files were written by histwar 0.1.0, and must open whole in every later version."""

import csv
from pathlib import Path

import pytest

import histwar
from histwar.spreadsheets.own_tables import read_table
from histwar.teaching.own_lessons import own_script

TABLES = Path(__file__).parent / "tables"
LESSONS = Path(__file__).parents[1] / "teaching" / "lessons"


@pytest.mark.parametrize("design", histwar.DESIGNS)
@pytest.mark.parametrize("file", ["units.csv", "units.xlsx", "cells.csv", "sides.csv"])
def test_a_kept_table_opens_with_every_value(design, file):
    path = TABLES / f"format-1-{design}-{file}"
    with path.with_suffix(".csv").open(encoding="utf-8-sig", newline="") as text:
        written = list(csv.DictReader(text))
    assert len(written) >= 5
    assert read_table(design, Path(file).stem, path) == written


@pytest.mark.parametrize("file", [".toml", ".csv", ".xlsx", "-template.csv"])
def test_a_kept_lesson_opens_with_every_value(file):
    forts, on_a_board, dinant = own_script(LESSONS / f"format-1{file}").moments
    assert (str(forts.day), forts.title, forts.battle) == ("1914-08-07", "The forts", "Liège")
    assert forts.text == "Twelve forts <script>ring</script> the town & its bridges."
    assert (forts.question, forts.answer) == ("=Why here?", "The railway.")
    assert forts.overlays == {"control", "combat"}
    assert [round(lon, 1) for lon, _ in forts.look_at] == [5.6, 6.1]
    assert (on_a_board.title, on_a_board.board) == ("On a board", "schlieffen")
    assert (str(dinant.day), dinant.overlays) == ("1914-08-23", frozenset())
