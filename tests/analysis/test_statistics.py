import numpy as np
import pandas as pd
import pytest

from histwar.analysis import statistics
from histwar.analysis.verdict import verdict


def runs(chance, paris, count=60):
    return pd.DataFrame(
        {
            "winner": chance.choice(["german", "entente", "draw"], count),
            "paris_taken": chance.random(count) < paris,
            "closest_to_paris_km": chance.exponential(60, count),
            "german_losses": chance.beta(2, 6, count),
            "entente_losses": chance.beta(2, 6, count),
        }
    )


def test_a_chance_that_was_never_seen_still_has_an_upper_limit():
    # Wilson's: z² / (n + z²).
    found = statistics.interval(pd.Series([0.0] * 20), "chance")
    assert found == pytest.approx((0, 0, 1.96**2 / (20 + 1.96**2)), abs=1e-3)


def test_a_mean_has_students_interval():
    found = statistics.interval(pd.Series([10.0, 20, 30]), "km")
    assert found == pytest.approx((20, 0, 20 + 4.303 * 10 / 3**0.5), abs=0.01)


def test_noise_is_seldom_called_a_difference():
    chance = np.random.default_rng(1)
    tables = (statistics.summary(runs(chance, 0.3), runs(chance, 0.3)) for _ in range(100))
    assert sum(table["more_than_noise"].any() for table in tables) <= 8


def judged(baseline, changed):
    return verdict(statistics.summary(baseline, changed), len(baseline))


def test_a_real_difference_is_clear_and_its_size_comes_first():
    chance = np.random.default_rng(1)
    effect, words = judged(runs(chance, 0.1), runs(chance, 0.6))
    assert effect == "clear"
    assert words.startswith("The change moves the chance that Paris falls from ")


def paris_falls_in(baseline, games):
    return baseline.assign(paris_taken=baseline.index.isin(games))


def test_57_per_cent_against_27_is_suggestive_and_the_games_asked_for_settle_it():
    usual = runs(np.random.default_rng(1), 0, 30)
    baseline, changed = paris_falls_in(usual, range(8)), paris_falls_in(usual, range(4, 21))
    effect, words = judged(baseline, changed)
    assert effect == "suggestive" and "from 27% to 57%" in words
    more = int(words.split("About ")[1].split()[0])
    assert 20 <= more <= 60
    # Whole repeats, so that the effect stays the size that it was.
    repeats = 1 + more // 30
    longer = [pd.concat([arm] * repeats, ignore_index=True) for arm in (baseline, changed)]
    assert judged(*longer).effect == "clear"


@pytest.mark.parametrize(("count", "effect"), [(5, "too few"), (40, "none")])
def test_no_difference_is_told_apart_from_too_few_games(count, effect):
    usual = runs(np.random.default_rng(1), 0.2, count)
    assert judged(usual, usual).effect == effect


def test_a_sure_but_tiny_difference_is_not_worth_noting():
    usual = runs(np.random.default_rng(1), 0.2)
    nearer = usual.assign(closest_to_paris_km=usual["closest_to_paris_km"] + 2)
    assert statistics.summary(usual, nearer).at["closest_to_paris_km", "more_than_noise"]
    assert judged(usual, nearer).effect == "none"


@pytest.mark.parametrize("count", [1, 3])
def test_a_few_runs_prove_nothing_however_they_differ(count):
    chance = np.random.default_rng(1)
    assert judged(runs(chance, 0, count), runs(chance, 1, count)).effect == "too few"
