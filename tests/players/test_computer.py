import random
from types import ModuleType

import pytest

import histwar
from histwar.designs import find_design
from histwar.engine.adapters.ground import Ground
from histwar.engine.dice import Dice
from histwar.engine.game import Game
from histwar.engine.position import BoardPosition
from histwar.players.computer import PLAYERS, Computer
from histwar.players.seat import Seat
from histwar.sides import SIDES, enemy_of
from tests.conformance.design_tests import helper, quick_scenarios


def short_game(design, seed):
    return histwar.new_game(design, seed=seed, scenario=next(iter(quick_scenarios(design)), None))


def played(design, german, entente, seed=1):
    game = short_game(design, seed)
    players = {s: Computer(n, Seat(game, s)) for s, n in zip(SIDES, (german, entente), strict=True)}
    while not game.over:
        action, why = players[game.to_move].advise()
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
    assert winners.count(side) >= winners.count(enemy_of(side)) + 2


@pytest.mark.parametrize("design", [d for d in histwar.DESIGNS if histwar.new_game(d).has_secrets])
@pytest.mark.parametrize("player", ["planned", "general", "historical"])
def test_what_a_side_cannot_see_does_not_change_its_orders(design, player):
    whole, rng, changed = played(design, player, player), random.Random(1), 0

    def orders(game):
        side, given = game.to_move, []
        computer = Computer(player, Seat(game, side))
        while game.to_move == side and len(given) < 12:
            given.append(computer.advise())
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
    game = histwar.new_game(design, seed=1, start="1914-08-22")
    editor, deputy = find_design(design).editor, Computer("general", Seat(game, "german"))
    assert {"de-1st", "de-5th"} <= set(deputy.armies())
    deputy.command_only(["de-1st"])
    counters, before = editor.counters(game._state), list(game._state.cell)
    while not game.over and len(game.actions) < 150:
        ours = game.to_move == "german"
        game.apply(deputy.advise().action if ours else game.legal_actions()[0])
    moved = {
        c.formations[0]
        for c, was, now in zip(counters, before, game._state.cell, strict=True)
        if c.side == "german" and c.strength and c.formations and 0 <= was != now >= 0
    }
    assert moved & {"de-II", "de-III", "de-IV", "de-IVR", "de-3", "de-5", "de-7"}
    assert not moved & {"de-XVI", "de-XXI", "de-XV", "de-33", "de-31", "de-30"}


def test_an_unknown_player_is_refused():
    with pytest.raises(histwar.InputError, match="general, historical, random"):
        Computer("napoleon", Seat(histwar.new_game("schlieffen"), "german"))


def everything_behind(value, seen):
    """What can be reached from a value by its public attributes and its contents."""
    if id(value) in seen or isinstance(value, str | type | ModuleType | Ground):
        return
    seen[id(value)] = value
    yield value
    parts = [part for name, part in getattr(value, "__dict__", {}).items() if name[0] != "_"]
    if isinstance(value, dict):
        parts += value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        parts += value
    for part in parts:
        yield from everything_behind(part, seen)


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_a_seat_gives_a_player_no_position_no_dice_and_no_seed(design):
    game, observations = histwar.new_game(design, seed=987654321, start="1914-08-25"), []
    seat = Seat(game, game.to_move)
    assert Seat(game, enemy_of(game.to_move)).legal_actions() == []
    player = Computer("general", seat)

    def plan(observation):
        observations.append(observation)
        return player._plan(observation)

    executor = seat.executor(plan)
    while not observations:
        ours = game.to_move == seat.side
        game.apply(executor.advise().action if ours else game.legal_actions()[0])
    given = [seat, executor, seat.view(), seat.log(), executor.roll_call(), observations]
    found = list(everything_behind(given, {}))
    assert len(found) > 100
    assert not any(isinstance(each, Game | BoardPosition | Dice) for each in found)
    assert not any(type(each) is int and each == game.seed for each in found)
