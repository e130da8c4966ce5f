import csv
import io
import re
import zipfile
from datetime import date, datetime, time, timedelta
from random import Random

import openpyxl
import pytest

from histwar import InputError
from histwar.spreadsheets import cells, values, workbooks
from histwar.spreadsheets.dates import day_from
from histwar.spreadsheets.faults import Unreadable
from histwar.spreadsheets.layouts import layout
from histwar.spreadsheets.own_tables import read_table
from histwar.spreadsheets.uploads import MOST_BYTES, Upload
from histwar.spreadsheets.writing import csv_text

TABLES = [
    ("schlieffen", "units"),
    ("schlieffen", "crt"),
    ("germany-at-war", "places"),
    ("grand-illusion", "units"),
    ("grand-illusion", "cells"),
    ("outrance", "structures"),
    ("outrance", "inter_phases"),
    ("outrance", "scenarios"),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp850", "mac_roman"]
SPAN = date(1914, 8, 2), date(1914, 11, 22)
pytestmark = pytest.mark.filterwarnings("ignore::histwar.errors.InputWarning")
ATTRITION = "die,steps_lost\n" + "".join(f"{die},0\n" for die in range(1, 7))


def as_a_spreadsheet_has_it(column, text):
    if column == "odds":
        return time(*map(int, text.split(":")))
    if column.endswith("_on"):
        return datetime.fromisoformat(text)
    return float(text) if re.fullmatch(r"[-+]?[\d.]+", text) else text


def workbook(grid):
    book = openpyxl.Workbook()
    book.active.append(["Notes on my copy"])
    sheet = book.create_sheet()
    for row in grid:
        sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def saved_carelessly(rows, chance):
    case = chance.choice([str, str.upper, str.lower])
    columns = chance.sample(list(rows[0]), len(rows[0]))
    delimiter = chance.choice(",;\t")
    damaged = chance.random() < 0.7

    def cell(column, text):
        value = as_a_spreadsheet_has_it(column, text) if damaged else text
        return " " * chance.randrange(2) + case(value) + " " if isinstance(value, str) else value

    grid = [["My table, from the box"], []] * chance.randrange(2)
    grid.append([case(column.replace("_", " ")) for column in columns])
    for row in rows:
        grid.append([cell(c, row[c]) for c in columns])
        if chance.random() < 0.1:
            grid.append([""] * 3)
    if chance.random() < 0.25:
        return Upload("mine", workbook(grid))
    if delimiter == ";":
        grid = [[str(v).replace(".", ",") if type(v) is float else v for v in row] for row in grid]
    ending = chance.choice(["\n", "\r\n", "\r"])
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(grid)
    encoding = chance.choice(ENCODINGS[: 7 if case is not str.upper else 5])
    named = encoding if encoding in ("cp850", "mac_roman") else None
    return Upload("mine", text.getvalue().encode(encoding), named)


@pytest.mark.parametrize(("design", "name"), TABLES)
def test_however_it_is_saved_a_table_reads_as_the_clean_one(design, name):
    rows = layout(design, name).shipped
    for seed in range(12):
        upload = saved_carelessly(rows, Random(f"{design} {name} {seed}"))
        notes = {"printed": "", "note": ""}
        assert [row | notes for row in read_table(design, name, upload)] == [
            row | notes for row in rows
        ], seed


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_mangled_file_is_read_or_refused_and_never_crashes(kind):
    rows = layout("schlieffen", "crt").shipped
    refused = 0
    whole = csv_text(rows).encode()
    if kind == "xlsx":
        whole = workbook([list(rows[0]), *(list(row.values()) for row in rows)])
    for seed in range(120):
        chance = Random(seed)
        at = chance.randrange(len(whole))
        raw = whole[:at] + chance.randbytes(chance.randrange(4)) + whole[at + chance.randrange(9) :]
        try:
            assert len(read_table("schlieffen", "crt", Upload("mine", raw))) == len(rows)
        except InputError:
            refused += 1
    assert refused > 60


@pytest.mark.parametrize(
    ("cell", "hex_"),
    [
        ("812", "0812"),
        ("812.0", "0812"),
        ("8.12E+02", "0812"),
        ("9.2", "09.20"),
        ("9,2", "09.20"),
        (time(9, 20), "09.20"),
        (date(2026, 10, 25), "25.10"),
        ("Sep 20", "09.20"),
        ("25. Okt", "25.10"),
        ("Sep-45", "09.45"),
    ],
)
def test_a_damaged_hex_is_recovered(cell, hex_):
    assert values.Cells(["0812", "09.20", "09.02", "25.10", "09.45"], "hex")(cell) == hex_


@pytest.mark.parametrize(
    ("cell", "odds"),
    [
        (time(3, 1), "3:1"),
        (timedelta(hours=3, minutes=1), "3:1"),
        ("03:01:00", "3:1"),
        ("3:01 AM", "3:1"),
        ("0.125694444", "3:1"),
        ("1/2", "1:2"),
        (date(2026, 4, 3), "3:4"),
        ("01-Jan", "1:1"),
    ],
)
def test_damaged_odds_are_recovered(cell, odds):
    assert values.Odds(["1:2", "3:4", "1:1", "2:1", "3:1"])(cell) == odds


@pytest.mark.parametrize("cell", [date(2026, 1, 2), "02-Jan", "01/02/2026", "2026-02-01 00:00:00"])
def test_odds_that_became_a_date_and_could_be_either_way_round_are_named(cell):
    with pytest.raises(Unreadable, match="could be 1:2 or 2:1"):
        values.Odds(["1:2", "2:1"])(cell)


def test_every_day_is_read_in_every_spelling_or_is_named_as_ambiguous():
    forms = ["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d.%m.%Y", "%d-%b-%y", "%A %d %B", "%Y%m%d"]
    for day in (SPAN[0] + timedelta(n) for n in range(113)):
        serial = str((day - date(1899, 12, 30)).days)
        for cell in (*map(day.strftime, forms), serial, day.replace(year=2014)):
            assert day_from(cell, *SPAN) == day
        for cell in map(day.strftime, ("%d/%m/%Y", "%m/%d/%y")):
            if 8 <= day.day <= 11 and day.day != day.month:
                with pytest.raises(Unreadable, match=f"could be .*{day}"):
                    day_from(cell, *SPAN)
            else:
                assert day_from(cell, *SPAN) == day
    assert day_from("23 août 1914", *SPAN) == day_from("23. August", *SPAN) == date(1914, 8, 23)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("11 am, 5 September 1914", "1914-09-05"),
        ("5 September 11:30", "1914-09-05"),
        ("mardi 8 septembre 1914", "1914-09-08"),
        ("le 1er septembre", "1914-09-01"),
        ("Samstag, den 5. September 1914", "1914-09-05"),
        ("maandag 5 okt 1914", "1914-10-05"),
        ("9.10.1914", "1914-10-09"),
        ("9.10.", "1914-10-09"),
        ("1914/09/10", "1914-09-10"),
        ("1914-09-05T23:30:00-05:00", "1914-09-05"),
    ],
)
def test_an_hour_or_a_weekday_does_not_change_the_day(text, day):
    assert str(day_from(text, *SPAN)) == day


@pytest.mark.parametrize(
    "text", ["September 1914", "Monday", "yesterday", "5", "31/9/1914", "5 Sep 1915", "5 Sep " * 99]
)
def test_what_names_no_one_day_of_the_campaign_is_refused(text):
    with pytest.raises(Unreadable, match="Write it as in 1914-09-05"):
        day_from(text, *SPAN)


def zipped(size, part="sheet.xml"):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, bytes(size))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "is empty"),
        (lambda: "a,b\n1,2", "no header row. It needs: die, steps_lost"),
        (lambda: "die\n1", "Row 1, column steps_lost: the column is missing"),
        (lambda: "die,steps_lost,DIE\n", "column die: the column is there twice"),
        (lambda: "Mine\n\n" + ATTRITION.replace("3,0", "3,x"), "Row 6, column steps_lost: 'x'"),
        (lambda: ATTRITION.replace("3,0", "3,"), "Row 4, column steps_lost: an empty cell"),
        (lambda: ATTRITION.replace("3,0", "3,0,5"), "Row 4, after the last column: '5'"),
        (lambda: ATTRITION.replace("3,0", '3,"0'), "row 4: a quotation mark is never closed"),
        (lambda: ATTRITION.replace("3,0", "2,1"), "Row 4, column die: it repeats row 3"),
        (lambda: ATTRITION.replace("3,0\n", ""), "need a row for die 3"),
        (lambda: "die,steps_lost,format\n1,0,2", "format '2'.*Update histwar"),
        (lambda: ATTRITION + "\n" * cells.MOST_ROWS + "7,0", "limit of 50,000 rows"),
        (lambda: ATTRITION + "x," * 300, "limit of 200 columns"),
        (lambda: ATTRITION + "1," + "0" * 200_000, "limit of 10,000 letters"),
        (lambda: "x" * (MOST_BYTES + 1), "limit of 10 MB"),
        (lambda: zipped(workbooks.MOST_UNPACKED_BYTES + 1), "once unpacked"),
        (lambda: zipped(5), "no xlsx workbook"),
        (lambda: zipped(5, "word/document.xml"), "is a Word document"),
        (lambda: zipped(5, "content.xml"), "is an OpenDocument file"),
        (lambda: zipped(5, "xl/workbook.bin"), "is a binary workbook"),
        (lambda: "{\\rtf1 die,steps_lost}", "is a rich text document"),
        (lambda: "<html><table><tr><td>die", "is a web page"),
        (lambda: b"\xd0\xcf\x11\xe0 and so on", "old or locked"),
        (
            lambda: workbook([["die", "steps_lost"], [1, "=A2"]]),
            "Row 2, column steps_lost: the form",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    content = make()
    upload = Upload("mine.csv", content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=cause):
        read_table("schlieffen", "attrition", upload)
