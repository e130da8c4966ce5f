"""Seats, curtains, undo and what a save keeps of them, with no widgets."""

import gzip
import random
from pathlib import Path

import pytest

import histwar
from histwar.session.session import ONE_PLAYER, TWO_TEAMS, Session
from histwar.sides import SIDES
from tests.conformance.random_play import nth_game

SECRETIVE = [design for design in histwar.DESIGNS if histwar.new_game(design).has_secrets]


def reopened(session, tmp_path):
    session.game.save(tmp_path / "game.json")
    return Session(histwar.load(tmp_path / "game.json"))


def do_something(session, rng):
    """Any of the things that can be done at the screen."""
    game, chance = session.game, rng.random()
    cells = [action.cell for action in game.legal_actions() if action.cell]
    if chance < 0.06 and session.can_undo:
        session.undo()
    elif session.curtained:
        session.lift_curtain()
    elif chance < 0.1 and session.can_cancel:
        session.cancel()
    elif chance < 0.13:
        session.suggest()
        session.follow_suggestion()
    elif chance < 0.14:
        session.hand_over(
            game.to_move, rng.choice(session.computer_seats.armies_of(game.to_move)), True
        )
    elif chance < 0.3 and cells:
        session.click(rng.choice(cells))
    else:
        session.act(rng.choice(game.legal_actions()))


@pytest.mark.parametrize("design", SECRETIVE)
def test_a_screen_never_passes_to_a_teams_secrets_without_a_curtain(design, request):
    """`looking` is who may be at the screen, going only by what the screen has asked of them."""
    battles = 0
    for number in range(request.config.getoption("games")):
        session, rng = Session(nth_game(design, number), TWO_TEAMS), random.Random(number)
        game, looking, sent_away = session.game, set(SIDES), set()
        while game.has_secrets and not game.over and game.action_count < 700:
            side, shared = game.to_move, game.prompt.shared
            if session.curtained or shared:
                looking = set(SIDES)
                assert session.viewer == "neither"
            else:
                assert looking == {side} == {session.viewer}
            assert session.curtained or side not in sent_away
            battles += shared
            was_curtained, actions = session.curtained, game.action_count
            do_something(session, rng)
            if was_curtained and game.action_count == actions:
                looking = set(SIDES) if shared else {side}
                sent_away = set(SIDES) - looking
    assert battles > 5


def test_undo_from_behind_the_curtain_shows_nothing_and_ends_once_the_other_team_has_looked():
    session = Session(histwar.new_game("schlieffen", seed=1), TWO_TEAMS)
    for undoing in (True, False):
        session.lift_curtain()
        while session.game.to_move == "german":
            session.act(session.game.legal_actions()[0])
        if undoing:
            session.undo()
            assert (session.game.to_move, session.curtained) == ("german", True)
    session.lift_curtain()
    assert not session.can_undo


@pytest.mark.parametrize("design", histwar.DESIGNS)
@pytest.mark.parametrize("seating", [ONE_PLAYER, "entente general"])
def test_a_save_at_any_moment_reopens_with_its_seats_and_plays_nothing(design, seating, tmp_path):
    session, rng = Session(nth_game(design, 0), seating), random.Random(1)
    for _ in range(6):
        for _ in range(15):
            if not session.game.over:
                do_something(session, rng)
        before, session = session, reopened(session, tmp_path)
        assert session.game.actions == before.game.actions
        assert (session.seating, session.can_undo) == (seating, before.can_undo)
        assert session.computer_seats.armies == before.computer_seats.armies


def test_a_save_that_does_not_say_who_plays_opens_for_two_teams():
    session = Session(histwar.new_game("schlieffen"))
    assert (session.seating, session.game.actions) == (TWO_TEAMS, [])


def test_a_save_with_unreadable_seats_names_its_fault():
    game = Session(histwar.new_game("schlieffen")).game
    game.session["seating"] = "the umpire"
    with pytest.raises(histwar.InputError, match="nobody can play as 'the umpire'"):
        Session(game)


def long_march():
    session = Session(histwar.new_game("outrance", seed=1, scenario="guise"), "entente")
    session.by_corps = True
    session.click(next(p.cell for p in session.game.view("both").pieces if p.id == "fr-1"), "fr-1")
    for waypoint in ("38.33", "36.40", "38.50"):
        session.click(waypoint)
    session.march(session.marches.give)
    return session


def wait_for_the_next_march(session):
    while not session.marches.waiting():
        session.act(session.game.legal_actions()[0])


def test_undo_takes_back_a_corps_order_too():
    session = long_march()
    assert session.marches.standing
    session.undo()
    assert not session.marches.standing


def test_a_march_that_is_undone_and_made_again_goes_the_same_way():
    wait_for_the_next_march(session := long_march())
    waypoints = session.marches.snapshot()
    session.march(session.marches.march_on)
    actions = session.game.actions
    assert session.marches.snapshot() != waypoints
    session.undo()
    assert session.marches.snapshot() == waypoints
    session.march(session.marches.march_on)
    assert session.game.actions == actions


def test_a_save_keeps_standing_answers_and_marches(tmp_path):
    session = long_march()
    session.set_standing("entente", "defence", "intense")
    later = reopened(session, tmp_path)
    assert later.standing["entente"]["defence"] == "intense"
    for each in (session, later):
        wait_for_the_next_march(each)
        each.march(each.marches.march_on)
    assert later.game.actions == session.game.actions


def test_the_kept_save_of_format_2_opens_with_its_seats_and_orders(tmp_path):
    kept = Path(__file__).parents[1] / "engine" / "saves" / "format-2-outrance.json.gz"
    (tmp_path / "old.json").write_bytes(gzip.decompress(kept.read_bytes()))
    session = Session(histwar.load(tmp_path / "old.json"))
    assert (session.seating, session.computer_seats.armies["entente"]) == ("entente", {"fr-5th"})
    assert session.standing["entente"]["defence"] == "intense"
    assert session.marches.standing["French I Corps"].path[-1] == "38.50"
