"""Sweeps, rankings and the search for the least change. Made-up games stand in for real ones."""

from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import cache

import pytest

import histwar
from histwar.analysis.study_spec import study_spec
from histwar.players import campaigns

LATE = "1914-09-03"


@cache
def real_outcome():
    return campaigns.run(study_spec("schlieffen", None, 1, ("planned",) * 2, LATE).baseline, 1)


class Umpire(Executor):
    """Paris falls if the changes are worth enough."""

    def __init__(self, worth, enough):
        self._worth = worth
        self._enough = enough
        self.played = []

    def submit(self, _, config, seed):
        self.played.append((config.words, seed))
        worth = sum(self._worth(change) for change in config.changes)
        future = Future()
        distance = max(90 - 10 * worth, 0)
        outcome = replace(real_outcome(), closest_to_paris_km=distance)
        future.set_result(replace(outcome, paris_taken=worth >= self._enough))
        return future


def corps_moved(change):
    return change["count"] if change["kind"] == "transfer" else 0


def test_a_sweep_has_a_row_per_degree_and_plays_its_baseline_once():
    umpire = Umpire(corps_moved, 3)
    found = histwar.sweep(
        "schlieffen", "stronger-right-wing", [6, 1, 3], 12, executor=umpire, start=LATE
    )
    assert found.table["paris_taken"].to_dict() == {1: 0, 3: 1, 6: 1}
    assert found.table["closest_to_paris_km_change"].tolist() == [-10, -30, -60]
    assert len(umpire.played) == len(set(umpire.played)) == 4 * 12
    assert "half the games at 3 corps moved" in found.verdict
    assert "from 1 to 6 corps moved moves the chance that Paris falls from 0%" in found.verdict
    assert len(found.plot().axes) == 4


def test_a_degree_of_a_sweep_is_the_study_that_would_be_made_alone():
    swept = histwar.sweep("schlieffen", "faster-russia", [2], runs=2, start=LATE).studies[2]
    alone = histwar.what_if("schlieffen", {"faster-russia": 2}, runs=2, start=LATE)
    assert swept.runs.equals(alone.runs) and swept.baseline.equals(alone.baseline)


@pytest.mark.parametrize(
    ("question", "degrees", "words"),
    [
        ("no-british", None, "has no degree"),
        ("stronger-right-wing", [], "at least one"),
        ("stronger-right-wing", 3, "list of numbers"),
        ("stronger-right-wing", [9], "takes 1 to 6"),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused(question, degrees, words):
    with pytest.raises(histwar.InputError, match=words):
        histwar.sweep("schlieffen", question, degrees)


def test_questions_are_ranked_by_size_whichever_side_they_help():
    worths = {"send away": -5, "stand aside": 2}
    umpire = Umpire(lambda change: worths.get(change["kind"], 0), 99)
    found = histwar.rank_questions("schlieffen", runs=12, executor=umpire, start=LATE)
    table = found.table
    assert table.index[0] == "faster-russia" and table["swing"].iloc[0] < 0
    assert table.at["no-british", "swing"] > 0 == table.at["no-plan-xvii", "swing"]
    assert "has fallen" in table.at["liege-holds", "why_not"]
    assert sum(words == "" for words, _ in umpire.played) == 12
    assert "What helps the Entente most is: Russia mobilises faster" in found.verdict


def searched(worth, enough):
    return histwar.least_change("schlieffen", runs=2, executor=Umpire(worth, enough), start=LATE)


def test_the_search_finds_the_least_degree():
    found = searched(corps_moved, 4)
    assert found.question == {"stronger-right-wing": 4}
    assert "4 corps moved" in found.verdict


def test_the_search_combines_changes_and_drops_those_that_are_not_needed():
    def worth(change):
        return 3 if change.get("nation") == "Belgium" else min(corps_moved(change), 4)

    assert searched(worth, 7).question == {"stronger-right-wing": 4, "belgium-lets-through": None}


def test_the_search_says_when_no_change_is_enough_or_none_is_needed():
    none = searched(corps_moved, 99)
    assert none.question is None and none.verdict.startswith("None of the")
    assert searched(corps_moved, 0).verdict.startswith("No change is needed")
