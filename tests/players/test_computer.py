import random

import pytest

import histwar
from histwar.designs import find_design
from histwar.players.computer import PLAYERS, Computer
from histwar.sides import SIDES, enemy_of
from tests.conformance.design_tests import helper, quick_scenarios


def short_game(design, seed):
    return histwar.new_game(design, seed=seed, scenario=next(iter(quick_scenarios(design)), None))


def played(design, german, entente, seed=1):
    game = short_game(design, seed)
    players = {
        s: Computer(n, design, s, seed) for s, n in zip(SIDES, (german, entente), strict=True)
    }
    while not game.over:
        action, why = players[game.to_move].advise(game)
        assert why.endswith(".")
        game.apply(action)
    return game


@pytest.mark.parametrize("design", histwar.DESIGNS)
@pytest.mark.parametrize("player", PLAYERS)
def test_a_player_ends_its_game_by_legal_moves_and_the_same_seed_repeats_them(design, player):
    game = played(design, player, player)
    assert game._rules.faults(game._state) == []
    assert game.actions == played(design, player, player).actions


@pytest.mark.parametrize("design", histwar.DESIGNS)
@pytest.mark.parametrize("side", SIDES)
def test_the_general_beats_chance(design, side):
    players = {side: "general", enemy_of(side): "random"}
    winners = [played(design, **players, seed=seed).winner for seed in range(4)]
    assert winners.count(side) >= 3


@pytest.mark.parametrize("design", [d for d in histwar.DESIGNS if histwar.new_game(d).has_secrets])
@pytest.mark.parametrize("player", ["general", "historical"])
def test_what_a_side_cannot_see_does_not_change_its_orders(design, player):
    whole, rng, changed = played(design, player, player), random.Random(1), 0

    def orders(game):
        side, given = game.to_move, []
        computer = Computer(player, design, side, 1)
        while game.to_move == side and len(given) < 12:
            given.append(computer.advise(game))
            game.apply(given[-1].action)
            if not game.can_undo:
                break
        return given

    for moment in rng.sample(range(len(whole.actions)), 30):
        game, other = whole.replay(moment), whole.replay(moment)
        helper(design, "secrets").scramble(other._state, other.to_move, rng)
        changed += other.to_dict() != game.to_dict()
        assert orders(other) == orders(game), moment
    assert changed > 20


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_a_player_in_command_of_one_army_moves_no_other(design):
    game = histwar.new_game(design, seed=1, start="1914-08-25")
    editor, deputy = find_design(design).editor, Computer("general", design, "german", 1)
    assert {"de-1st", "de-5th"} <= set(deputy.armies(game))
    deputy.command_only(game, ["de-1st"])
    counters, before = editor.counters(game._state), list(game._state.cell)
    while not game.over and len(game.actions) < 150:
        ours = game.to_move == "german"
        game.apply(deputy.advise(game).action if ours else game.legal_actions()[0])
    moved = {
        c.formations[0]
        for c, was, now in zip(counters, before, game._state.cell, strict=True)
        if c.side == "german" and c.strength and c.formations and 0 <= was != now >= 0
    }
    assert moved & {"de-II", "de-III", "de-IV", "de-IVR", "de-3", "de-5", "de-7"}
    assert not moved & {"de-XVI", "de-XXI", "de-XV", "de-33", "de-31", "de-30"}


def test_an_unknown_player_is_refused():
    with pytest.raises(histwar.InputError, match="general, historical, random"):
        Computer("napoleon", "schlieffen", "german", 1)
