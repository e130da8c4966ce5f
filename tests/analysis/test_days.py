"""What a study keeps of each run's days."""

import gzip
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pypdfium2
import pytest

import histwar
from histwar.analysis import daily, ground, likeness
from histwar.analysis.comparison.mechanics import discussion
from histwar.analysis.comparison.studies import first_differences
from histwar.players import campaigns
from histwar.render import film_map
from tools.data.daily_measures import measures_on

START = date(1914, 8, 30)


@pytest.fixture(scope="module")
def study():
    return histwar.what_if("schlieffen", "plan-of-1905", runs=5, start=START)


def test_there_is_a_row_for_each_arm_run_and_day_and_the_last_is_the_result(study):
    days = study.days
    assert list(days.columns) == ["arm", "run", "date", *daily.DAILY]
    assert len(days) == 2 * 5 * 12 and days["date"].min() == START
    last = days[days["date"] == days["date"].max()].set_index(["arm", "run"])
    for column in ("german_losses", "entente_losses"):
        assert last.loc["changed", column].tolist() == study.runs[column].tolist()
    assert days["german_unsupplied"].between(0, 1).all()


def test_every_game_begins_from_the_real_day_and_the_change_is_there_from_the_first(study):
    first = study.days.query("date == @START").groupby("arm").mean(numeric_only=True)
    real = daily.real_days("schlieffen", [START]).iloc[0]
    assert first.at["baseline", "invaded_km2"] == pytest.approx(real["invaded_km2"], rel=0.15)
    assert first.at["baseline", "german_right_wing"] == pytest.approx(
        real["german_right_wing"], abs=3
    )
    assert first["german_right_wing"].diff().iloc[-1] > 8
    assert "first day" in study.explanation and "German right wing" in study.explanation


def test_an_order_shows_first_in_where_its_army_stands():
    order = histwar.ArmyOrder("fr-5th", "withdraw", ["Laon", "Meaux"])
    found = histwar.what_if("schlieffen", orders=[order], runs=4)
    assert "first is an army's place. The French Fifth Army stands" in found.explanation
    assert "km nearer to Paris" in found.verdict


def test_the_events_and_the_endings_agree_with_the_runs(study):
    events = study.events.query("arm == 'changed' and subject == 'Paris' and kind == 'taken'")
    assert set(events["run"]) <= set(study.runs.index[study.runs["paris_taken"]])
    assert set(study.events["kind"]) >= {"advance", "withdraw"}
    assert study.endings.sum().tolist() == [5, 5]


def test_a_saved_study_can_be_watched_without_playing_anything(study, tmp_path, monkeypatch):
    study.save(tmp_path / "study.json")
    monkeypatch.delattr(campaigns, "play_out")
    monkeypatch.delattr(campaigns, "opening")
    loaded = histwar.load(tmp_path / "study.json")
    pd.testing.assert_frame_equal(loaded.days, study.days)
    film = loaded._arm("changed").film(loaded.typical_run)
    shots = [film_map.film_snapshot(film, day) for day in film.days]
    assert any(shot.arrows for shot in shots) and any(shot.battles for shot in shots)
    assert {"de-1st", "gb-bef"} <= {counter.id for counter in shots[0].counters}


def test_designs_that_disagree_say_what_differed_first_and_under_which_mechanic(study, tmp_path):
    study.save(tmp_path / "study.json")
    unmoved = histwar.load(tmp_path / "study.json")
    unmoved._results.outcomes["changed"] = unmoved._results.outcomes["baseline"]
    assert first_differences({"schlieffen": study, "grand-illusion": study}) == []
    moved, still = first_differences({"schlieffen": study, "grand-illusion": unmoved})
    assert moved.words.startswith("In Schlieffen's War it shows first in")
    assert still.words == "In Grand Illusion it never clearly shows."
    topics = {still.topic, *(measure.topic for measure in daily.DAILY.values())}
    assert topics <= set(discussion())


def text_in(path):
    pages = pypdfium2.PdfDocument(path)
    return " ".join(" ".join(p.get_textpage().get_text_range().split()) for p in pages)


def test_the_report_has_the_question_the_findings_the_limits_and_the_seeds(study, tmp_path):
    study.report(tmp_path / "essay.pdf")
    text = text_in(tmp_path / "essay.pdf")
    seed = str(study.runs["seed"].iloc[-1])
    for words in (study.title, study._sentences[0], "Method", "Limits", seed, histwar.__version__):
        assert words in text


def test_a_study_of_format_1_is_explained_and_reported_by_its_ground_alone(tmp_path):
    packed = next((Path(__file__).parent / "studies").glob("format-1*.json.gz"))
    (tmp_path / "old.json").write_bytes(gzip.decompress(packed.read_bytes()))
    old = histwar.load(tmp_path / "old.json")
    assert old.days["invaded_km2"].notna().all() and old.days["km_to_paris"].isna().all()
    old.report(tmp_path / "old.pdf")
    assert "before 0.2.0" in text_in(tmp_path / "old.pdf")


def test_games_that_are_unlike_1914_bring_a_warning(study):
    baseline = study._arm("baseline")
    assert likeness.warning(baseline, study.baseline, study._last_turn) == ""
    lost = study.baseline.assign(paris_taken=True)
    assert "Paris falls in 100%" in likeness.warning(baseline, lost, study._last_turn)
    random = histwar.what_if("schlieffen", runs=2, german="random", entente="random")
    assert "unlike 1914" in random.verdict


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_ground_of_many_days_at_once_is_that_of_each(design):
    days = [date(1914, 8, 20), date(1914, 8, 20), date(1914, 9, 5)]
    held = np.array([ground.really_held(design, day) for day in days])
    areas = [ground._invadable_km2(design)[ground.invaded(design, each)].sum() for each in held]
    assert ground.invaded_km2_by_day(design, held) == pytest.approx(areas)


@pytest.mark.parametrize("day", [date(1914, 8, 23), date(1914, 9, 9), date(1914, 10, 25)], ids=str)
def test_the_real_campaigns_measures_are_up_to_date(day):
    stored = daily._real_table().loc[day].drop("provenance").to_dict()
    assert stored == measures_on(day), "Run python -m tools.data.daily_measures."


def test_the_citation_has_this_version():
    citation = (Path(__file__).parents[2] / "CITATION.cff").read_text(encoding="utf-8")
    assert f"\nversion: {histwar.__version__}\n" in citation
