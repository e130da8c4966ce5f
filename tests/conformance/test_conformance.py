"""What every playable design must do. `--games 1000` checks more random games."""

import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice
from math import sqrt
from pathlib import Path

import pytest

import histwar
from histwar import Action
from histwar.engine.dice import SeededDice
from histwar.history.days import days_between
from histwar.sides import SIDES
from histwar.staging.games import playable_designs, rules_of
from tests.conformance.design_tests import helper, quick_scenarios
from tests.conformance.random_play import (
    LONG,
    allowed,
    fingerprint,
    nth_game,
    play_out,
    varied_moments,
)

# Where a design has quick scenarios, its others are played this far.
OPENING_ACTIONS = 700


def pytest_generate_tests(metafunc):
    if "number" not in metafunc.fixturenames:
        metafunc.parametrize("design", playable_designs())
        return
    games, campaigns = map(metafunc.config.getoption, ("games", "campaigns"))
    cases = [(design, number) for design in playable_designs() for number in range(games)]
    cases += [
        (d, LONG + n) for d in playable_designs() if quick_scenarios(d) for n in range(campaigns)
    ]
    metafunc.parametrize(("design", "number"), cases)


def everything_about(game):
    return game.to_dict(), game.legal_actions(), game.log("both"), game.actions, game.can_undo


def test_random_play_ends_and_every_position_is_sound(design, number):
    check_a_whole_game(nth_game(design, number), number)


def test_every_scenario_and_every_option_plays_to_its_end(design):
    rules = rules_of(design)
    whole = quick_scenarios(design) or rules.scenarios
    for name, option in rules.options.items():
        starts = [{"scenario": s, "options": {name: not option.default}} for s in whole]
        start = next(start for start in starts if allowed(design, **start))
        check_a_whole_game(histwar.new_game(design, seed=1, **start), name)
    for scenario in rules.scenarios:
        game = histwar.new_game(design, seed=1, scenario=scenario)
        if scenario in whole:
            check_a_whole_game(game, scenario)
        else:
            for _ in islice(play_out(game, scenario), OPENING_ACTIONS):
                assert rules.faults(game._state) == []


def check_a_whole_game(game, number):
    pieces = sorted(piece.id for piece in game.view("both").pieces)
    for _ in play_out(game, number):
        assert game._rules.faults(game._state) == []
        actions = game.legal_actions()
        assert len(set(actions)) == len(actions)
        assert bool(actions) == (game.winner is None) == (game.to_move in SIDES)
    assert game.winner in (*SIDES, "draw")
    assert sorted(piece.id for piece in game.view("both").pieces) == pieces
    assert all(rule and text.endswith(".") for rule, text in game.log("both"))


def test_save_and_load_change_nothing(design, number, tmp_path):
    moments = [len(game.actions) for game in varied_moments(design, number, every=10**6)]
    *_, whole = play_out(nth_game(design, number), number)
    for done in random.Random(number).sample(moments, 3):
        (game := whole.replay(done)).save(tmp_path / "game.json")
        loaded = histwar.load(tmp_path / "game.json")
        assert everything_about(loaded) == everything_about(game)
    for action in whole.actions[done:]:
        loaded.apply(action)
    assert everything_about(loaded) == everything_about(whole)


def test_every_sort_of_decision_is_stored_whole_in_the_position(design, number):
    """Loading can fall back on the position alone, so that has to hold everything."""
    rules = rules_of(design)
    for game in varied_moments(design, number, every=400):
        twin = game.copy()
        twin._state = rules.decode(game.to_dict(), game.tables)
        assert twin.view("both") == game.view("both")
        for action in game.legal_actions()[-1:]:
            (ahead := game.copy()).apply(action)
            twin.apply(action)
            assert everything_about(twin) == everything_about(ahead)


def all_that_is_told(game, side, probes):
    told = [game.view(side), game.view("neither"), game.supply(side)]
    if game.to_move == side:
        actions = game._state.pending[-1].actions(game._state)
        told += [(a, game.describe(a), game.costs(a), game.odds(a)) for a in actions]
        told += [game.why_not(action) for action in probes]
    return told


def stray_actions(game, rng):
    view = game.view("both")
    kinds = ["", *sorted({action.kind for action in game.legal_actions()})]
    crowded = [piece.cell for piece in view.pieces if piece.cell]
    cells = [*rng.sample(crowded, 8), *rng.sample(list(view.control), 3), "nowhere"]
    pieces = [*(piece.id for piece in rng.sample(view.pieces, 8)), "nobody"]
    return [
        *(Action(rng.choice(kinds), cell=cell) for cell in cells),
        *(Action(rng.choice(kinds), piece) for piece in pieces),
        Action("surrender"),
    ]


def test_nothing_that_a_side_is_told_depends_on_what_is_hidden_from_it(design, number):
    rng, scrambled = random.Random(number), 0
    for game in varied_moments(design, number, every=400):
        for side in SIDES if game.has_secrets and not game.over else ():
            twin, probes = game.copy(), stray_actions(game, rng)
            helper(design, "secrets").scramble(twin._state, side, rng)
            scrambled += twin.to_dict() != game.to_dict()
            assert all_that_is_told(twin, side, probes) == all_that_is_told(game, side, probes)
    assert scrambled or not game.has_secrets


def test_an_illegal_action_changes_nothing_and_names_a_rule(design, number):
    rng = random.Random(number)
    for game in varied_moments(design, number, every=400):
        before = everything_about(game)
        for action in set(stray_actions(game, rng)) - set(game.legal_actions()):
            with pytest.raises(histwar.IllegalAction, match=r"\d\.\d") as refused:
                game.apply(action)
            assert (refused.value.rule, refused.value.reason) == game.why_not(action)
        assert everything_about(game) == before


def test_the_same_seed_gives_the_same_game_in_another_process(design):
    command = [sys.executable, "-m", "tests.conformance.random_play", design, "0", "1"]
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    there = subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2])
    assert there.decode().split() == [fingerprint(design, 0), fingerprint(design, 1)]
    assert fingerprint(design, 0) != fingerprint(design, 2)


def test_odds_sum_to_one_and_agree_with_sampling(design):
    samples, checked = 600, set()
    games = (game for n in (1, 3, 5) for game in play_out(nth_game(design, n), n))
    for game in games:
        for action in (a for a in game.legal_actions() if not a.cell and not a.piece):
            if not (odds := game.odds(action)):
                continue
            chances = Counter()
            for outcome in odds.outcomes:
                chances[outcome.attacker_loss, outcome.defender_loss] += outcome.probability
            assert sum(chances.values()) == 1
            sort = (action, len(chances))
            if (
                sort in checked
                or len(checked) == 10
                or not helper(design, "sampling").is_final(action)
            ):
                continue
            checked.add(sort)
            seen = Counter(fought(design, game, action, seed) for seed in range(samples))
            assert seen.keys() <= chances.keys()
            # The one to spare is for results so rare that a single case is far from the mean.
            for result, chance in chances.items():
                spread = sqrt(samples * chance * (1 - chance))
                assert abs(seen[result] - samples * chance) <= 4.5 * spread + 1
    assert len(checked) >= 4


def fought(design, game, action, seed):
    trial = game.copy()
    trial._dice = trial._umpire.dice = SeededDice(seed)
    return helper(design, "sampling").losses(trial, action)


def test_every_day_of_its_span_stages_as_a_sound_position(design, request):
    rules = rules_of(design)
    # A long design is slow to stage, so it has every day only with --campaigns.
    stride = 5 if quick_scenarios(design) and not request.config.getoption("campaigns") else 1
    for day in days_between(rules.first_day, rules.last_day)[::stride]:
        game = histwar.new_game(design, start=day)
        view = game.view("both")
        assert rules.faults(game._state) == []
        assert view.first_day <= day <= view.last_day
        assert not game.over
