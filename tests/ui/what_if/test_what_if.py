from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import histwar
from histwar.render import shading
from histwar.staging.game_snapshot import cell_places
from histwar.ui.what_if.view import WhatIfView
from histwar.ui.widgets.page import Page
from tests.ui.driving import find, press, saved_map, text_of


@pytest.fixture
def screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = Page()
    view = WhatIfView(page)
    view.ask()
    view.widget = page.widget
    yield view
    if view.results and view.results.job:
        view.results.cancel()
        view.results.job.thread.join()


def run(screen, runs=4):
    screen.form.start.value = date(1914, 9, 3)
    screen.form.runs.value = runs
    find(screen.widget, "The British do not come").value = True
    press(screen.widget, "Run the study")
    return screen.results


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_opening_the_page_starts_nothing_and_offers_the_designs_own_options(screen, design):
    screen.form.design.value = design
    shown = [
        n
        for n, row in screen.form.questions.rows.items()
        if row.widget in screen.form.questions.widget.children
    ]
    assert {histwar.QUESTIONS[name].design for name in shown} == {None, design}
    assert screen.results is None and not Path("studies").exists()


def test_a_question_that_cannot_be_asked_is_unticked_and_says_why(screen):
    liege = find(screen.widget, "Liège holds")
    liege.value = True
    screen.form.questions.rows["liege-holds"].slider.value = 5
    assert screen.form.questions.asked == {"liege-holds": 5}
    screen.form.design.value = "outrance"
    assert liege.disabled and screen.form.questions.asked == {}
    assert "Liège has fallen before this game begins" in text_of(screen.widget)


def test_formations_are_moved_removed_and_added_on_the_map(screen):
    editor = screen.form.editor
    places = cell_places("schlieffen")
    editor.click(*places["1107"])
    editor.click(*places["2018"])
    assert "a hex of its own side" in text_of(screen.widget) and editor.edits == {}
    editor.click(*places["1104"])
    editor.click(*places["1407"])
    press(screen.widget, "Take it away")
    editor.reserves.value = "gb-I"
    editor.click(*places["1717"])
    assert list(editor.edits.values()) == ["1104", None, "1717"]
    press(screen.widget, "Put all back")
    assert editor.edits == {}


def test_a_study_fills_in_exports_and_opens_a_run_as_a_replay(screen):
    results = run(screen)
    results.job.thread.join()
    assert results.study.finished and histwar.load(results.path).finished
    assert results.study.verdict[:30] in text_of(screen.widget) and "not history" in text_of(
        screen.widget
    )
    assert results.study._sentences[0] in text_of(screen.widget)
    assert "<img" in results.charts.panel.picture.value
    results.tabs.value = "games"
    assert f"What if, run {results.study.typical_run}" in text_of(screen.widget)
    unchanged, changed = ({c.id for c in each._shot.counters} for each in results.wall.screens)
    assert "gb-bef" in unchanged - changed
    results.tabs.value = "ground"
    results.heat.view.value = ""
    results.heat._inspect(4.03, 49.26)
    assert "(Reims) is German-held on 5 September" in text_of(screen.widget)
    picture = saved_map(results.heat.map)
    for words in ("Difference", "5 September 1914", "Schlieffen's War", "British do not come"):
        assert words in picture
    assert all(band.words in picture for band in shading.DIFFERENCE)
    results.keeping.name.value = "Class 9.b"
    for name in ("Report", "CSV", "GeoPackage"):
        press(screen.widget, name)
    press(results.keeping.widget, "Save")
    assert len(list(Path("studies").glob("Class 9.b.*"))) == 4
    exported = pd.read_csv("studies/Class 9.b.csv").query("arm == 'changed'")
    listed = [title.partition(":")[0] for title, _ in results.run.options]
    assert listed == [f"Run {number}" for number in exported["run"]]
    press(screen.widget, "Watch this game")
    results.replaying.thread.join()
    assert "Replay: after action 0" in text_of(screen.widget)


def test_a_cancelled_study_opens_again_and_goes_on(screen):
    results = run(screen, 10)
    press(screen.widget, "Cancel")
    results.job.thread.join()
    assert not results.study.finished
    page = Page()
    other = WhatIfView(page)
    other.ask()
    other.form.saved.value = results.path
    press(page.widget, "Go on")
    other.results.job.thread.join()
    assert len(histwar.load(results.path).runs) == 10


def test_a_study_saved_under_a_name_is_kept_there_as_it_goes_on(screen):
    results = run(screen)
    press(screen.widget, "Cancel")
    results.job.thread.join()
    results.keeping.name.value = "Mine"
    for name in ("Save", "CSV"):
        press(results.keeping.widget, name)
    assert not histwar.load("studies/Mine.json").finished and "Mine.csv" in text_of(screen.widget)
    press(screen.widget, "Go on")
    results.job.thread.join()
    assert histwar.load("studies/Mine.json").finished
    assert "Mine.csv" not in text_of(screen.widget)


def test_a_plan_is_drawn_rubbed_out_and_played(screen):
    screen.form.start.value = date(1914, 9, 3)
    editor = screen.form.editor
    for army, places in (("fr-5th", [(3.3, 48.5)]), ("de-1st", [(2.47, 49.26), (2.35, 48.85)])):
        editor.plan.army.value = army
        for place in places:
            editor.click(*place)
    assert [len(arrow.places) for arrow in editor._shot.arrows] == [2, 3]
    editor.plan.army.value = "fr-5th"
    editor.plan.stance.value = "withdraw"
    assert [order.stance for order in editor.plan.orders] == ["withdraw", "advance"]
    press(screen.widget, "Rub out")
    screen.form.runs.value = 4
    press(screen.widget, "Run the study")
    assert screen.results.study.title == (
        "The German First Army is ordered to advance by Creil to Paris"
    )


def test_a_sweep_fills_in_and_each_degree_can_be_looked_into(screen):
    screen.form.start.value = date(1914, 9, 8)
    screen.form.task.value = "sweep"
    screen.form.runs.value = 4
    press(screen.widget, "Run the study")
    assert "Tick just one question" in text_of(screen.widget)
    find(screen.widget, "Russia mobilises faster").value = True
    press(screen.widget, "Run the study")
    screen.survey.slow.job.thread.join()
    assert list(screen.survey.panel.table.index) == [1, 3, 4, 6]
    press(screen.widget, "See why")
    assert screen.results.study.finished and "1 more corps" in text_of(screen.widget)


def test_the_slowest_game_says_how_long_it_will_take_and_offers_a_later_start(screen):
    def minutes():
        return int(text_of(screen.widget).split("It will take about ")[1].split()[0])

    offer = find(screen.widget, "Start on 2 October")
    assert offer.layout.display == "none"
    screen.form.design.value = "outrance"
    screen.form.runs.value = 200
    whole = minutes()
    assert offer.layout.display is None
    offer.click()
    assert screen.form.start.value == date(1914, 10, 2) and minutes() < 0.6 * whole


def test_contradictory_questions_are_not_run(screen):
    for name in ("faster-railways", "slower-railways"):
        screen.form.questions.rows[name].tick.value = True
    press(screen.widget, "Run the study")
    assert screen.results is None and "contradict each other" in text_of(screen.widget)


def test_the_saved_opening_position_says_what_it_shows(screen):
    find(screen.widget, "The British do not come").value = True
    picture = saved_map(screen.form.editor.map)
    for words in ("Schlieffen's War", "August 1914", "British do not come", "In the stack"):
        assert words in picture


def colours(values, bands):
    found = shading.banded(np.array(values), bands)
    return [[colour for colour in found if found[colour][at]] for at in range(len(values))]


@pytest.mark.parametrize("runs", [10, 30, 200])
def test_every_difference_has_one_colour_which_depends_only_on_its_size_and_sign(runs):
    order = [band.colour for band in shading.DIFFERENCE]
    for more in range(1, runs + 1):
        gains = [(low + more) / runs - low / runs for low in range(runs - more + 1)]
        (up,), *others = colours(gains, shading.DIFFERENCE)
        assert all(other == [up] for other in others)
        mirrored = order[-1 - order.index(up)]
        assert colours([-gain for gain in gains], shading.DIFFERENCE) == [[mirrored]] * len(gains)
    assert colours([0.0], shading.DIFFERENCE) == [[]]


def test_only_ground_that_is_never_held_is_clear_and_always_means_always():
    never, once, all_but_once, always = colours([0, 1 / 200, 199 / 200, 1], shading.HELD)
    assert never == [] and len(once) == len(all_but_once) == len(always) == 1
    assert all_but_once != always
