from statistics import median

import pytest

from histwar.teaching import appraisal, consequences
from histwar.teaching.consequences import CourseGames, consequences_of
from histwar.teaching.course_games import Result, designs_for, is_fine_enough, play_course
from histwar.teaching.plans import plan_of

DECISIONS = [decision for stage in range(1, 5) for decision in plan_of(stage).decisions]
KLUCK, JOFFRE = DECISIONS[:2]
STALE = "Run python -m tools.data.consequences."


@pytest.mark.parametrize("decision", DECISIONS, ids=lambda decision: decision.title)
def test_the_shipped_games_are_those_that_are_played_today(decision):
    found = consequences_of(decision)
    assert list(found) == [d for d in designs_for(decision) if is_fine_enough(d, decision)], STALE
    assert found
    for design, courses in found.items():
        assert [len(each.results) for each in courses] == [30] * len(decision.courses)
        stored = courses[decision.taken]
        played = play_course(design, decision, decision.taken, stored.typical)
        assert played.result == stored.results[stored.typical], STALE
        assert list(played.control) == stored.control, STALE


def test_no_file_is_left_over():
    assert set(consequences.FOLDER.iterdir()) == set(map(consequences.file_of, DECISIONS))


@pytest.mark.parametrize("design", ["schlieffen", "grand-illusion", "outrance"])
def test_klucks_courses_part_and_the_real_one_usually_reaches_the_marne(design):
    west, real = ([r.places["de-1st"] for r in c.results] for c in consequences_of(KLUCK)[design])
    assert median(lon for lon, _ in west) < median(lon for lon, _ in real) - 0.6
    # The Marne is at 49.05° N there, and an army is some 40 km deep.
    assert sum(lat < 49.25 for _, lat in real) > 15


def test_attacking_wins_back_ground_that_retreating_leaves():
    town = JOFFRE.stakes.index("Château-Thierry")
    attack, retreat = consequences_of(JOFFRE)["outrance"]
    assert sum(r.german_held[town] for r in attack.results) < sum(
        r.german_held[town] for r in retreat.results
    )


def course(held=(False, False, False), losses=0.1):
    results = [Result(list(held), losses + run / 1000, 0.1, 0, 30, {}) for run in range(30)]
    return CourseGames(results, 0, (), "")


def test_gains_and_risks_are_told_from_the_deciding_sides_view():
    courses = [course((False, True, False), losses=0.3), course()]
    assert appraisal.gained_and_risked(KLUCK, courses, 0) == (
        "The gain: your side holds Beauvais in 30 of 30 games (0 with B).",
        "The risk: 31% of your army is out of action (11% with B).",
    )
    gain, _ = appraisal.gained_and_risked(KLUCK, courses, 1)
    assert gain == "The gain: only 11% of your army is out of action (31% with A)."
    _, risk = appraisal.gained_and_risked(JOFFRE, courses, 0)
    assert "your side holds Provins in 0 of 30 games (30 with B)" in risk


def test_courses_that_do_not_differ_say_so():
    assert not appraisal.differ(KLUCK, [course(), course(losses=0.105)])
