import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path

import matplotlib
import matplotlib.style
import pandas as pd
import pytest

from histwar.analysis.comparison import battles as compared
from histwar.analysis.comparison import studies, supply_line
from histwar.analysis.labels import Label
from histwar.export import chart_images
from histwar.history.battles import battles
from histwar.history.railways import network
from histwar.render import charts
from histwar.ui.compare.battle_panel import CURVES, OWN
from histwar.ui.compare.view import PANELS, CompareView
from histwar.ui.lesson.odds import OddsPanel
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.page import Page
from tests.ui.driving import press, saved_map, text_of, words_in


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def open_panel(name):
        page = Page()
        view = CompareView(page, (name,))
        return view.panels[name], page.widget

    return open_panel


def saved_table(chart_panel):
    press(chart_panel.saving, "Save CSV")
    table = pd.read_csv(max(Path("figures").glob(f"{chart_panel._name} *.csv")))
    about = table[["title", "game", "dates", "question", "key"]]
    assert len(about) and about.notna().all(axis=None) and "1914" in about["dates"][0]
    return table


def saved_chart(chart_panel):
    press(chart_panel.saving, "Save SVG")
    words = words_in(max(Path("figures").glob(f"{chart_panel._name} *.svg")).read_bytes())
    assert "1914" in words
    return words


def test_opening_every_panel_starts_no_study():
    page = Page()
    view = CompareView(page, tuple(PANELS))
    threads = threading.active_count()
    for name in PANELS:
        view.tabs.value = name
        assert "hw-error" not in text_of(page.widget)
    assert threading.active_count() == threads and view.panels["question"].found == {}


def test_the_ground_follows_the_day_and_a_click(opened):
    panel, page = opened("ground")
    assert "no gap" in text_of(page)
    panel.click(2.35, 48.85)
    assert "hex 16.36" in text_of(page) and "hex 2018" in text_of(page)
    table = saved_table(panel.chart_panel).set_index("design")
    assert table.at["history", "gap_km"] > 0 and "48.85° N" in table.at["history", "question"]
    picture = saved_map(panel.maps["schlieffen"])
    for words in ("Schlieffen's War", "8 September 1914", "First Army", "The real front"):
        assert words in picture
    for day in (date(1914, 8, 2), date(1914, 11, 22)):
        panel.days.go_to(day)
        assert "outside its span" in text_of(page)


def test_a_changed_battle_redraws_and_saves_without_replacing_a_file(opened):
    panel, page = opened("battle")
    before = panel.chart_panel.picture.value
    panel.builder.inputs["works"].value = "trenches"
    assert panel.chart_panel.picture.value != before and "This game has no trenches" in text_of(
        page
    )
    for name in ("Save PNG", "Save PNG", "Save SVG", "Save CSV"):
        press(page, name)
    assert Path("figures/Same battle 2.png").read_bytes().startswith(b"\x89PNG")
    assert "Chance of the ground" in Path("figures/Same battle 1.svg").read_text(encoding="utf-8")
    assert pd.read_csv("figures/Same battle 1.csv")["design"].nunique() == 4
    panel.choice.value = next(iter(OWN))
    panel.chart.value = CURVES
    assert "A fort" in panel.chart_panel.table.index


def test_a_cut_is_made_by_clicking_and_old_results_go_when_it_changes(opened):
    panel, page = opened("supply")
    middle = network()[frozenset(("Liège", "Waremme"))].line.interpolate(0.5, normalized=True)
    panel.click(middle.x, middle.y)
    press(page, "Who suffers?")
    panel.slow.job.thread.join()
    assert "Cut: Waremme – Liège" in text_of(page) and "Nobody goes short" in text_of(page)
    for words in (saved_map(panel.map), saved_chart(panel.chart_panel)):
        assert "Cut: Waremme – Liège" in words and "9 September" in words
    assert saved_table(panel.chart_panel)["design"].nunique() == 4
    press(page, "Mend all")
    assert "Nobody goes short" not in text_of(page) and "Saved as" not in text_of(page)


def test_a_question_fills_in_and_says_which_designs_cannot_answer(opened):
    panel, page = opened("question")
    panel.question.value = "liege-holds"
    panel.runs.value = 2
    press(page, "Ask all four")
    panel.slow.job.thread.join()
    assert text_of(page).count("2 pairs of games") == text_of(page).count("Cannot say") == 2
    assert "So far" not in text_of(page) and "Liège holds longer" in saved_chart(panel.chart_panel)
    assert "Liège holds longer" in saved_table(panel.chart_panel)["question"][0]

    panel.view.value = "days"
    assert set(saved_table(panel.chart_panel)["design"]) == {"schlieffen", "germany-at-war"}
    panel.view.value = "games"
    drawn = [screen.map.layer.day for screen in panel.wall.screens]
    assert [bool(each) for each in drawn] == [True, True, False, False]
    press(page, "Day ›")
    assert all(
        new.map.layer.day != old for new, old in zip(panel.wall.screens, drawn[:2], strict=False)
    )


def test_a_question_draws_no_conclusion_from_games_that_have_not_been_played():
    found = studies.begin("liege-holds", 1, 1, "general")
    assert studies.agreement(studies.differences(found)) == ["No pair of games has finished yet."]
    with ThreadPoolExecutor(1) as executor:
        found["germany-at-war"].resume(executor)
    assert studies.agreement(studies.differences(found)) == [
        "So far, the difference is within the noise in Germany at War.",
        "There are games still to play in Schlieffen's War.",
    ]


@pytest.mark.parametrize(
    ("name", "slow", "words", "module", "work"),
    [
        ("history", "scoring", "Score the battles", compared, "days_of"),
        ("supply", "slow", "Who suffers?", supply_line, "_compare"),
    ],
)
def test_cancel_stops_the_work_at_its_next_step(
    opened, monkeypatch, name, slow, words, module, work
):
    panel, page = opened(name)
    real = getattr(module, work)
    steps = set()

    def cancelling(subject, *more):
        steps.add(repr(subject))
        if not getattr(panel, slow).job.cancelled:
            press(page, "Cancel")
        return real(subject, *more)

    monkeypatch.setattr(module, work, cancelling)
    press(page, words)
    getattr(panel, slow).job.thread.join()
    assert len(steps) == 1 and getattr(panel, slow).button.description == words
    assert "Brier score" not in text_of(page) and "<img" not in text_of(page)


def test_the_real_outcome_is_drawn_only_beside_the_real_battle(opened):
    panel, page = opened("battle")
    words = saved_chart(panel.chart_panel)
    assert "Mons, as it was fought" in words and "What happened" in words
    for control, value in ((panel.builder.inputs["attacker_men"], 150_000), (panel.days, 9)):
        press(page, "Reset")
        control.value = value
        words = saved_chart(panel.chart_panel)
        assert "Mons, changed" in words and "What happened" not in words
    assert "9 days" in words and "100,000 German troops attack 36,000" in words
    assert "Mons, changed" in saved_table(panel.chart_panel)["title"][0]


def test_the_march_and_the_mechanics_are_saved_with_what_they_show(opened):
    panel, _ = opened("march")
    panel.forced.value = True
    table = saved_table(panel.chart_panel)
    for words in (saved_map(panel.map), saved_chart(panel.chart_panel), table["question"][0]):
        assert "as hard as it can" in words
    assert saved_table(opened("mechanics")[0].chart_panel)["title"][0] == "Mechanics"


def test_a_users_matplotlib_settings_neither_change_a_chart_nor_are_changed():
    days = pd.date_range("1914-09-01", periods=5)
    errors = {"front_error_km": range(5), "static_front_error_km": 9}
    draw = partial(charts.backtests, pd.DataFrame({"design": "outrance", "date": days, **errors}))
    label = Label("Title", "Game", "Dates", "Question", "Key")
    usual = chart_images.for_file(draw, "png", label)
    theirs = {"text.usetex": True, "timezone": "America/Chicago", "savefig.transparent": True}
    with matplotlib.style.context("dark_background"), matplotlib.rc_context(theirs):
        before = matplotlib.rcParams.copy()
        assert chart_images.for_file(draw, "png", label) == usual
        assert b"#000000" not in chart_images.for_page(draw).partition(b"patch_1")[2][:200]
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_the_backtests_and_the_scorecard_run_on_their_buttons(opened, monkeypatch):
    monkeypatch.setattr(studies, "playable_designs", lambda: ["schlieffen"])
    panel, page = opened("history")
    panel.runs = 1
    for name, slow in (("Run the backtests", panel.fronts), ("Score the battles", panel.scoring)):
        press(page, name)
        slow.job.thread.join()
    assert len(panel.chart_panel.table) == 40 and "<img" in panel.chart_panel.picture.value
    assert "Brier score" in text_of(page) and "Mons: taken" in text_of(page)
    assert "median of 1 run" in saved_chart(panel.chart_panel)
    assert len(saved_table(panel.chart_panel)) == 40 and len(saved_table(panel.card)) == len(
        battles()
    )


def test_a_lessons_odds_can_be_had_by_any_design():
    panel = OddsPanel(battles()["Mons"], Feedback())
    for title, design in panel.game.options:
        panel.game.value = design
        panel.show(battles()["Mons"], None)
        assert f"<i>{title}</i>".replace("'", "&#39;") in text_of(panel.widget)
    assert len(panel.game.options) == 4
