import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import histwar
from histwar.analysis.comparison import battles, studies

COMPARISON = histwar.comparison()
DESIGNS = list(histwar.DESIGNS)


def test_a_place_has_its_own_cell_and_defenders_in_each_design():
    paris = COMPARISON.place(2.35, 48.85, "1914-09-08")
    assert list(paris["cell"]) == [histwar.board(d).cell_at(2.35, 48.85) for d in DESIGNS]
    assert set(paris["holder"]) == {"entente"} and paris["defenders"].map(bool).all()
    assert COMPARISON.place(2.35, 48.85, "1914-11-01").at["schlieffen", "defenders"] == []


def test_the_finer_the_board_the_more_of_the_gap_on_the_marne_it_shows():
    gap = COMPARISON.gap("1914-09-08")
    assert 30 < gap.at["history", "gap_km"] < 60
    assert gap.at["outrance", "empty_cells"] > gap.at["schlieffen", "empty_cells"] > 0
    assert gap.at["grand-illusion", "empty_cells"] == 0
    assert pd.isna(COMPARISON.gap("1914-10-01").at["schlieffen", "gap_km"])


def test_each_distribution_sums_to_one_and_a_single_day_is_battle_odds():
    assert COMPARISON.battle("Marne").groupby(["design", "measure"])[
        "probability"
    ].sum().to_numpy() == pytest.approx(1)
    table = COMPARISON.battle("Marne", days=1)
    means = (
        (table["value"] * table["probability"]).groupby([table["design"], table["measure"]]).sum()
    )
    for design in DESIGNS:
        odds = histwar.battle_odds(design, "Marne")
        assert means[design, "defender_loss"] == pytest.approx(
            odds["defender_loss"] @ odds["probability"], abs=1e-3
        )
        assert means[design, "ground_taken"] == pytest.approx(
            odds["defender_retreats"] @ odds["probability"]
        )


def test_combats_go_on_until_the_ground_falls_and_each_takes_its_share_of_the_rest():
    coin = [(0.5, True, 0.5), (0.5, False, 0.5)]
    assert battles._compounded(coin, 3) == {0.5: 0.5, 0.75: 0.25, 0.875: 0.25}
    combats = COMPARISON.battle("Mons", days=12).groupby("design")["combats"].first()
    assert combats.to_dict() == {
        "outrance": 6,
        "schlieffen": 3,
        "germany-at-war": 2,
        "grand-illusion": 2,
    }


def test_numbers_help_and_obstacles_hinder_only_in_the_designs_that_have_them():
    ratios = COMPARISON.force_ratio("Mons", river="none")[DESIGNS]
    assert (ratios.loc[5] > ratios.loc[1]).all() and (ratios.diff().dropna() > -1e-9).all(axis=None)
    chances = COMPARISON.obstacles("Charleroi")[DESIGNS]
    worth = chances.loc["Open ground"] - chances
    assert worth.at["Trenches", "grand-illusion"] > 0 == worth.at["Trenches", "schlieffen"]
    assert worth.at["A river", "schlieffen"] > 0 == worth.at["A river", "grand-illusion"]


def test_a_cut_hurts_where_railways_count_and_maubeuge_where_it_blocks_them():
    liege = [("Liège", "Pepinster"), ("Liège", "Comblain-au-Pont"), ("Liège", "Waremme")]
    cut = COMPARISON.supply("1914-09-09", cut=liege)
    assert "German First Army" in cut.at["outrance", "armies"]
    assert cut.at["outrance", "strength_left"] < cut.at["outrance", "strength_otherwise"]
    held = COMPARISON.supply("1914-09-09", hold_maubeuge=True)
    assert held.at["grand-illusion", "weaker_after_days"] == 6
    assert cut.at["germany-at-war", "counters"] == held.at["germany-at-war", "counters"] == 0


def test_with_nothing_changed_nobody_suffers_and_a_day_outside_a_span_says_so():
    table = COMPARISON.supply("1914-10-20")
    assert "outside the span" in table.at["schlieffen", "effect"]
    assert list(table["counters"].dropna()) == [0, 0, 0]


def test_schlieffens_corps_are_halved_at_once_when_every_railway_is_cut():
    lines = histwar.theatre().railways
    table = COMPARISON.supply("1914-09-05", cut=zip(lines["start"], lines["end"], strict=True))
    assert table.at["schlieffen", "weaker_after_days"] == 4
    assert (
        table.at["schlieffen", "strength_left"] < 0.5
        and table.at["grand-illusion", "strength_left"] < 0.5
    )


def test_a_forced_march_covers_all_that_an_ordinary_one_does_and_more():
    usual, forced = COMPARISON.march(), COMPARISON.march(forced=True)
    assert 180 < usual.at["history", "km"] < 240 and usual.crs == "EPSG:4326"
    for design in DESIGNS:
        assert forced.at[design, "km"] > usual.at[design, "km"] > 100
        assert forced.geometry[design].buffer(1e-6).covers(usual.geometry[design])


def test_the_scorecard_gives_each_battles_own_outcome_its_chance():
    card = COMPARISON.scorecard()
    assert list(card.index) == list(histwar.campaign().battles["name"])
    for name, taken in (("Mons", True), ("Mulhouse", False)):
        table = COMPARISON.battle(name).query(f"measure == 'ground_taken' and value == {taken:d}")
        assert list(card.loc[name, DESIGNS]) == pytest.approx(list(table["probability"]))
    certain = card.assign(outrance=1.0, schlieffen=0.5)
    assert list(battles.scores(certain)["brier"][:2]) == [0, 0.25]


def test_one_question_goes_through_each_design_that_can_express_it():
    with ThreadPoolExecutor(1) as executor:
        table = COMPARISON.question("liege-holds", runs=1, executor=executor)
    assert set(table["design"][table["runs"] == 1]) == {"schlieffen", "germany-at-war"}
    assert table["why_not"].dropna().str.contains("Liège has fallen").sum() == 2


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ((0.2, 0.3), "they agree: up in Offensive à outrance and Schlieffen's War."),
        ((0.2, -0.3), "they disagree: up in Offensive à outrance, but down in Schlieffen's War."),
        ((0.2, 0), "only some show it: up in Offensive à outrance. It is within the noise in"),
        ((0, 0), "The difference is within the noise in"),
    ],
)
def test_agreement_is_told_in_words(changes, words):
    table = pd.DataFrame(
        {"design": DESIGNS[:2], "measure": "paris_taken", "runs": 9, "difference": changes}
    )
    table = table.assign(more_than_noise=table["difference"] != 0, finished=True, why_not=None)
    assert words in studies.agreement(table)[0]


@pytest.mark.parametrize("design", DESIGNS)
def test_the_mechanics_cover_every_topic_and_cite_rules_that_exist(design):
    own = COMPARISON.mechanics().xs(design, level="design")
    page = (Path(__file__).parents[2] / "docs" / f"{design}.md").read_text(encoding="utf-8")
    assert len(own) == 9
    assert set(";".join(own["rules"]).split(";")) <= set(re.findall(r"^\| ([\d.]+) \|", page, re.M))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: COMPARISON.battle("Mons", rivr="major"), "Did you mean 'river'"),
        (lambda: COMPARISON.battle("Mons", river="wide"), "none, minor, major"),
        (lambda: COMPARISON.battle("Mons", attacker_men="many"), "of the type int"),
        (lambda: COMPARISON.battle("Mons", attacker="russian"), "german, entente"),
        (lambda: COMPARISON.battle("Mons", attacker_men=10**12), "at most 10,000 times"),
        (lambda: COMPARISON.battle("Mons", days=0), "1 to 40 days"),
        (lambda: COMPARISON.gap("1914-09-08", "de-99th"), "Unknown army"),
        (lambda: COMPARISON.supply("1914-09-08", cut=5), "list of pairs"),
        (lambda: histwar.compare("weather"), "ground, battle, supply"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(histwar.InputError, match=cause):
        call()
