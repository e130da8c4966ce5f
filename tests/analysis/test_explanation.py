"""The explanation, on made-up runs in which it is known what parts and when."""

from datetime import date, timedelta

import numpy as np
import pytest

from histwar.analysis.daily import DAILY, most_typical
from histwar.analysis.explanation import explanation, partings
from histwar.players.chronicle import Happening

DAYS = [date(1914, 8, 2) + timedelta(day) for day in range(40)]
SCALES = np.array([each.noteworthy for each in DAILY.values()])
RUNS = range(30)


class Arm:
    days = DAYS

    def __init__(self, seed, *happenings):
        noise = np.random.default_rng(seed).normal(size=(len(RUNS), len(DAYS), len(DAILY)))
        self.all = SCALES * (10 + noise.cumsum(axis=1) / 5)
        self._happenings = happenings

    def shifted(self, name, first, last, by):
        self.all[:, first:last, list(DAILY).index(name)] += by
        return self

    def values(self, runs):
        return self.all[list(runs)]

    def places(self, runs):
        return {}

    def happenings(self, runs):
        return [list(self._happenings) for _ in runs]


def test_it_says_what_parted_first_and_what_followed():
    changed = Arm(2).shifted("german_unsupplied", 10, 40, 0.2).shifted("km_to_paris", 20, 40, 50)
    when, first, then, end = explanation(Arm(1), changed, RUNS)
    assert when == "The two sets of games part on 12 August."
    assert first.startswith("What differs first is the share of German troops out of supply: 6")
    assert then.startswith("From 22 August the Germans' distance from Paris differs")
    assert "never clearly differs" in end


@pytest.mark.parametrize(("last", "words"), [(40, "still there"), (25, "no longer clear")])
def test_it_says_whether_the_ground_was_kept(last, words):
    changed = Arm(2).shifted("invaded_km2", 5, last, 9000)
    assert words in explanation(Arm(1), changed, RUNS)[-1]


def test_noise_seldom_parts():
    assert sum(bool(partings(Arm(n).all, Arm(n + 100).all)) for n in range(60)) <= 6


def test_a_single_odd_day_is_no_parting():
    assert partings(Arm(1).all, Arm(2).shifted("km_to_paris", 3, 4, 80).all) == []


def test_an_event_that_comes_later_or_not_at_all_is_told():
    def falls(day):
        return Happening(date(1914, 8, day), "falls", "Namur", "")

    later = explanation(Arm(1, falls(14)), Arm(2, falls(22)), RUNS)
    assert "Namur falls about 22 August with the change, against 14 August." in later[-1]
    never = explanation(Arm(1, falls(14)), Arm(2), RUNS)
    assert "Namur falls in 0% of the changed games, against 100%." in never[-1]


def test_the_typical_pair_is_typical_in_both_arms():
    one, other = Arm(1).all, Arm(2).all
    one[[3, 7]] = np.median(one, axis=0)
    other[[7, 9]] = np.median(other, axis=0)
    assert most_typical([one, other]) == 7
