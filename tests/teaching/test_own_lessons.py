from datetime import date
from pathlib import Path

import pytest

import histwar
from histwar.cli import main
from histwar.geo.theatre import country_at
from histwar.render.arrows import curve
from histwar.spreadsheets.uploads import Upload
from histwar.teaching.arrows import drawn
from histwar.teaching.own_lessons import own_script
from histwar.teaching.script import find_script
from histwar.ui.lesson.view import LessonView

KEPT = Path(__file__).parent / "lessons"
MOMENT = '[[moments]]\ndate = 1914-08-07\ntitle = "A"\n'


def test_a_lesson_is_the_same_in_toml_and_in_a_careless_spreadsheet():
    plain = own_script(KEPT / "format-1.toml")
    sheet = own_script(KEPT / "format-1.csv")
    assert (plain.title, plain.moments) == (sheet.title, sheet.moments)
    assert (plain.start, plain.end) == (date(1914, 8, 7), date(1914, 8, 25))
    assert plain.moments[1].look_at == plain.moments[0].look_at
    assert plain.moments[2].overlays == frozenset()


@pytest.mark.parametrize("stage", range(1, 5))
@pytest.mark.parametrize("name", ["mine.xlsx", "mine.csv"])
def test_a_template_gives_its_lesson_back(stage, name, tmp_path):
    assert main(["template", "lesson", str(stage), "-o", str(tmp_path / name)]) == 0
    mine = own_script(tmp_path / name)
    original = find_script(stage)
    assert (mine.title, mine.moments) == (original.title, original.moments)


def test_an_own_lesson_steps_through_its_moments_and_its_text_stays_text():
    view = LessonView(own_script(KEPT / "format-1.toml"))
    story = view.side._story
    assert "&lt;script&gt;" in story._text.value
    assert ">user<" in story._text.value
    story._next.click()
    assert "On a board" in story._text.value
    assert view.map_options.design == "schlieffen"
    for _, page in view.side.tabs.options:
        view.side.open(page)


def test_a_lesson_of_one_day_with_no_battle_or_question_opens_every_page():
    view = LessonView(own_script(Upload("a.csv", b"date,title\n2 Aug,Peace")))
    assert "answers" not in dict(view.side.tabs.options).values()
    for _, page in view.side.tabs.options:
        view.side.open(page)


def test_a_toml_lesson_may_quote_its_format_and_list_its_paragraphs():
    text = f'format = "1"\n{MOMENT}text = ["One", "Two"]'
    assert own_script(Upload("a.toml", text.encode())).moments[0].text == "One\nTwo"


@pytest.mark.parametrize(
    "written", ["Kluck: Mons > Amiens", "Kluck:mons->AMIENS", "Kluck: Mons → Amiens"]
)
def test_an_arrow_is_a_label_and_places_however_it_is_typed(written):
    text = f"date,title,arrows\n23 Aug,A,{written}; German Plan"
    [moment] = own_script(Upload("a.csv", text.encode())).moments
    assert moment.arrows == ("Kluck: Mons > Amiens", "german plan")


def test_a_comma_ends_a_whole_arrow_and_otherwise_belongs_to_its_label():
    cell = "Schlieffen plan, Kluck, First Army: Mons > Amiens, French: Paris > Meaux, europe"
    [moment] = own_script(Upload("a.csv", f'date,title,arrows\n23 Aug,A,"{cell}"'.encode())).moments
    assert moment.arrows == (
        "german plan",
        "Kluck, First Army: Mons > Amiens",
        "French: Paris > Meaux",
        "europe",
    )


@pytest.mark.parametrize(
    ("label", "side"),
    [
        ("French attack on the Germans", "entente"),
        ("Germans chase the BEF", "german"),
        ("Bülow", "german"),
        ("Refugees before the battle", None),
    ],
)
def test_an_arrow_has_the_colour_of_the_side_that_its_label_names_first(label, side):
    [arrow] = drawn([f"{label}: Mons > Amiens"])
    assert arrow.side == side


def test_the_german_plan_keeps_out_of_the_netherlands():
    for arrow in drawn(["german plan"]):
        points = curve(arrow).segmentize(0.02).coords
        assert {country_at(*point) for point in points} <= {
            "Germany",
            "Belgium",
            "Luxembourg",
            "France",
        }


def test_the_answer_sheet_holds_no_model_answer():
    sheet = LessonView(own_script(KEPT / "format-1.toml")).side.answers.widget
    assert sheet.paper["questions"] and "The railway" not in str(sheet.get_state()["paper"])


@pytest.mark.parametrize(
    "written", ["5 September 1914, dawn", "5 Sept at dusk", "5 septiembre 1914"]
)
def test_a_date_may_have_a_time_of_day_or_be_in_spanish(written):
    script = own_script(Upload("a.csv", f'date,title\n"{written}",A'.encode()))
    assert str(script.moments[0].day) == "1914-09-05"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "date,title,arrows\n5 Sept,A,A: Mons > Ath B: Huy > Spa", "two arrows"),
        ("a.csv", "date,title,arrows\n5 Sept,A,Mons", "column arrows.*places with > between"),
        ("a.csv", "date,title,arrows\n5 Sept,A,Mons > Atlantis", "column arrows.*Atlantis"),
        ("a.csv", "date,title,cuts\n5 Sept,A,Louvain > Paris", "Name one of: Louvain > Brussels"),
        ("a.csv", "date,title\n9/10/1914,A", "Row 2, column date.*1914-09-10 or 1914-10-09"),
        ("a.csv", "date,title\n1915-01-01,A", "not from 1914-08-02"),
        (
            "a.csv",
            "date,title,view\n2 Aug,A,Paris;Verdum",
            "look_at.*'Verdum'.*nearest is 'Verdun'",
        ),
        ("a.csv", "date,title,view\n2 Aug,A,48.85/2.35", "longitude comes first"),
        ("a.csv", "date,title\n", "has 0 moments"),
        ("a.toml", MOMENT * 201, "has 201 moments"),
        ("a.toml", MOMENT + "text = oops", "not valid TOML.*line 4"),
        ("a.toml", MOMENT + 'qestion = "A"', "Moment 1: 'qestion' is not one of"),
        ("a.toml", MOMENT + 'overlays = ["rain"]', "Moment 1, overlays: 'rain'"),
        ("a.toml", MOMENT + "text = “Stand”", "word processor has curled"),
        ("a.toml", MOMENT + 'heading = "B"', "gives the title a second time"),
        ("a.toml", MOMENT + 'text =\xa0"A"', "non-breaking space"),
        ("~$a.xlsx", "\x05Alice", "mark that a file is open"),
        ("a.toml", "format = 2\n" + MOMENT, "Update histwar"),
        ("a.toml", "a = " + "[" * 5000, "nested over 50"),
        ("a.toml", "a." * 5000 + "a = 1", "nested over 50"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_lesson_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(histwar.InputError, match=cause):
        own_script(Upload(name, text.encode()))
