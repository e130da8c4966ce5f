import numpy as np
import pandas as pd
import pytest

from histwar.analysis import statistics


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


def test_a_real_difference_is_found_and_named():
    chance = np.random.default_rng(1)
    table = statistics.summary(runs(chance, 0.1), runs(chance, 0.6))
    assert list(table.index[table["more_than_noise"]]) == ["paris_taken"]
    assert "more than noise: the change moves the chance that Paris falls" in statistics.sentence(
        table, 60
    )


@pytest.mark.parametrize("count", [1, 3])
def test_a_few_runs_prove_nothing_however_they_differ(count):
    chance = np.random.default_rng(1)
    table = statistics.summary(runs(chance, 0, count), runs(chance, 1, count))
    assert "no more than noise" in statistics.sentence(table, count)
