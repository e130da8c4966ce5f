"""Headings, titles and cells as teachers, Excel and Word leave them."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from histwar import InputError
from histwar.cli import main
from histwar.spreadsheets.cells import MOST_ROWS
from histwar.spreadsheets.own_tables import read_table
from histwar.spreadsheets.uploads import Upload
from histwar.spreadsheets.writing import xlsx_bytes
from histwar.teaching.own_lessons import read_lesson

HEADER = ["date", "title", "text"]
DAY = "1914-09-05"


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book, old=b"", new=b""):
    """With `old` replaced in its XML, for what only a real spreadsheet writes."""
    first = io.BytesIO()
    book.save(first)
    second = io.BytesIO()
    with zipfile.ZipFile(first) as source, zipfile.ZipFile(second, "w") as copy:
        for part in source.namelist():
            copy.writestr(part, source.read(part).replace(old, new))
    return second.getvalue()


def read(content):
    notes = []
    content = content.encode() if isinstance(content, str) else content
    return read_lesson(Upload("mine", content), tell=notes.append), " ".join(notes)


@pytest.mark.parametrize(
    "header",
    [
        "Dates,Titles,Narration,Questions,Answers",
        "When,Heading,Story,Question:,Model answer",
        "Datum,Titel,Text,Frage,Antwort",
        "Date,Titre,Texte,Question,Réponse",
    ],
)
def test_the_obvious_other_headings_are_accepted(header):
    lesson, notes = read(f"{header}\n{DAY},A,B,C,D")
    assert (list(lesson.rows[0].values())[:5], notes) == ([DAY, "A", "B", "C", "D"], "")


def test_a_column_that_is_passed_over_is_named():
    lesson, notes = read(f"date,Narration,,,title,text,Homework\n{DAY},mine,x,,A,B,Read")
    assert lesson.rows[0]["text"] == "B"
    assert "'Narration', column 3 (it has no heading), the column 'Homework'." in notes
    notes = []
    text = "Die rolls,Steps lost,Page\n" + "".join(f"{n},1,9\n" for n in range(1, 7))
    rows = read_table("schlieffen", "attrition", Upload("t", text.encode()), tell=notes.append)
    assert rows[5] == {"die": "6", "steps_lost": "1", "provenance": "user"}
    assert "'Page'" in notes[0]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_title_and_line_breaks_survive_being_checked_and_written_again(suffix, tmp_path, capsys):
    text = f'Belgium, 1914,\nYear 9\ndate,title,text\n{DAY},A,"One\r\n\r\nTwo\vThree _x000D_"'
    first = tmp_path / "a.csv"
    first.write_bytes(text.encode())
    second = tmp_path / f"b{suffix}"
    assert main(["check", "lesson", str(first), "-o", str(second)]) == 0
    assert "passed over the line 'Year 9'" in capsys.readouterr().err
    lesson = read_lesson(second)
    assert lesson.head["title"] == "Belgium, 1914"
    assert lesson.rows[0]["text"] == "One\n\nTwo\nThree _x000D_"


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("One_x000D_\nTwo_x000B_Three_x000D_Four", "One\nTwo\nThree\nFour"),
        ("Saint_x001E_Quentin", "Saint-Quentin"),
        ("Why _xD83E__xDD14_", "Why 🤔"),
        ("Lie\u0300ge\u2028falls", "Liège\nfalls"),
    ],
)
def test_text_that_was_pasted_from_word_is_kept(stored, text):
    assert read(saved(book_of(HEADER, [DAY, "A", stored])))[0].rows[0]["text"] == text


def test_a_formula_is_refused_only_if_it_is_needed_and_was_never_worked_out():
    book = book_of([*HEADER, "Words"], [DAY, "A", '=IF(1,"","x")', "=LEN(C2)"])
    assert read(saved(book, b'<c r="C2"', b'<c r="C2" t="str"'))[0].rows[0]["text"] == ""
    with pytest.raises(InputError, match=r"Row 2, column text: the formula has no value[^\n]*$"):
        read(saved(book))


def test_a_merged_cell_belongs_to_each_of_its_rows():
    book = book_of(["Marne"], [], HEADER, [DAY, "A", "Both"], [None, "B"], ["1914-09-06", "C"])
    for cells in ("A1:C2", "A4:A5", "C4:C5"):
        book.active.merge_cells(cells)
    lesson, notes = read(saved(book))
    assert (lesson.head["title"], notes) == ("Marne", "")
    assert [(row["date"][-1], row["text"]) for row in lesson.rows] == [
        ("5", "Both"),
        ("5", "Both"),
        ("6", ""),
    ]


def test_empty_rows_that_are_only_formatted_do_not_count_against_the_limit():
    book = book_of(HEADER, [DAY, "A"])
    book.active.cell(MOST_ROWS + 5, 1).number_format = "@"
    assert len(read(saved(book))[0].rows) == 1


def test_the_sheet_that_shows_is_read_and_the_others_are_named():
    book = book_of(HEADER, [DAY, "Old"])
    book.copy_worksheet(book.active)["B2"] = "New"
    book.active = 1
    book.worksheets[0].sheet_state = "hidden"
    lesson, notes = read(saved(book))
    assert lesson.rows[0]["title"] == "New"
    assert "Passed over: 'Sheet'" in notes


def test_words_that_a_spreadsheet_made_into_a_share_or_a_date_are_not_changed_in_silence():
    book = book_of(HEADER, [DAY, datetime(1914, 9, 5), 0.25])
    book.active["C2"].number_format = "0%"
    lesson, notes = read(saved(book))
    assert (lesson.rows[0]["title"], lesson.rows[0]["text"]) == (DAY, "25%")
    assert "Row 2, column title: the spreadsheet has made this a date" in notes


def test_the_true_cause_is_named():
    with pytest.raises(InputError, match="gives the present year"):
        read(saved(book_of(HEADER, [datetime(2026, 9, 5), "A"])))
    usual = b"schemas.openxmlformats.org/spreadsheetml"
    strict = b"purl.oclc.org/ooxml"
    with pytest.raises(InputError, match="Strict Open XML"):
        read(saved(book_of(HEADER), usual, strict))
    with pytest.raises(InputError, match="is damaged"):
        read(xlsx_bytes("lesson", [{"date": DAY, "title": "A"}])[:-100])
