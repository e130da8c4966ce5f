import json
import random

import numpy as np
import pytest

import histwar
from histwar import Action, IllegalAction, InputError
from histwar.engine.events import Umpire
from histwar.engine.game import CHECKPOINT_EVERY

END, ROLL = Action("end-phase"), Action("roll")


def before_liege(**options):
    """The Germans have declared their attack on Liège, and have only to roll."""
    game = histwar.new_game("schlieffen", seed=1, options=options)
    for action in [Action("select", "de-X"), Action("move", cell="1108"), Action("halt"), END]:
        if not game.why_not(action):
            game.apply(action)
    game.apply(Action("target", cell="1109"))
    game.apply(Action("attack"))
    assert ROLL in game.legal_actions()
    return game


def played(actions, seed=1):
    game, rng = histwar.new_game("schlieffen", seed=seed), random.Random(seed)
    positions = [game.to_dict()]
    for _ in range(actions):
        game.apply(rng.choice(game.legal_actions()))
        positions.append(game.to_dict())
    return game, positions


def test_a_copy_goes_its_own_way_with_the_same_dice_to_come():
    game = before_liege()
    twin, before = game.copy(), game.to_dict()
    twin.apply(ROLL)
    assert game.to_dict() == before != twin.to_dict()
    game.apply(ROLL)
    assert (game.to_dict(), game.log("both")) == (twin.to_dict(), twin.log("both"))


def test_undo_restores_the_position_the_log_and_the_choices():
    game = histwar.new_game("schlieffen", seed=1)
    before = game.to_dict(), game.log("both"), game.legal_actions()
    game.apply(Action("select", "de-X"))
    game.apply(Action("move", cell="1106"))
    game.undo()
    game.undo()
    assert (game.to_dict(), game.log("both"), game.legal_actions()) == before
    with pytest.raises(InputError, match="nothing to undo"):
        game.undo()


def test_undo_stops_at_a_roll():
    game = before_liege(fog_of_war=False)
    assert game.can_undo
    game.apply(Action("bombard"))
    with pytest.raises(InputError, match="rolled a die"):
        game.undo()


def test_replay_gives_every_earlier_position_and_leaves_the_game_alone():
    game, positions = played(2 * CHECKPOINT_EVERY + 3)
    assert [game.replay(n).to_dict() for n in range(len(positions))] == positions
    assert game.to_dict() == positions[-1]
    with pytest.raises(InputError, match=f"0 to {len(positions) - 1}"):
        game.replay(len(positions))


def test_real_dice_are_used_and_replayed():
    game = before_liege()
    game.apply(Action("bombard"), rolls=[6])
    assert "rolls 6: 2 columns right" in game.log("both")[-2].text
    assert game.replay(len(game.actions)).to_dict() == game.to_dict()


@pytest.mark.parametrize(
    ("rolls", "cause"),
    [([], "run out"), ([1, 2], "needed 1 of those 2"), ([7], "not 7"), (4, "list")],
)
def test_wrong_dice_change_nothing(rolls, cause):
    game = before_liege()
    before = game.to_dict(), game.log("both")
    with pytest.raises(InputError, match=cause):
        game.apply(Action("bombard"), rolls=rolls)
    assert (game.to_dict(), game.log("both")) == before


@pytest.mark.parametrize("action", [None, "end-phase", 3, Action("select", ["de-X"])])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(IllegalAction, match="not one of legal_actions"):
        histwar.new_game("schlieffen").apply(action)


def test_the_log_keeps_a_sides_secrets():
    game = histwar.new_game("schlieffen")
    game.apply(Action("select", "de-X"))
    game.apply(Action("move", cell="1106"))
    assert game.log("german")[-1].text.startswith("German X Corps moves")
    for viewer in ("entente", "neither"):
        assert game.log(viewer)[-1].text.startswith("One German counter moves")
        assert "X Corps" not in game.view(viewer).prompt.text


def test_a_game_shows_itself_and_its_position_is_json():
    game = histwar.new_game("schlieffen")
    assert "german to move" in repr(game)
    assert "Paris endangered" in game._repr_html_()
    assert json.loads(json.dumps(game.to_dict())) == game.to_dict()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"design": "chess"}, "Choose from"),
        ({"scenario": "marne"}, "campaign, free-set-up"),
        ({"start": "1914-09-11"}, "outside the span"),
        ({"start": "soon"}, "1914-08-02"),
        ({"start": "1914-09-01", "scenario": "campaign"}, "not both"),
        ({"seed": "one"}, "whole number"),
        ({"options": {"fog": True}}, "fog_of_war"),
        ({"options": {"fog_of_war": "no"}}, "True or False"),
        ({"options": ["fog_of_war"]}, "dict"),
    ],
)
def test_a_bad_start_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        histwar.new_game(**{"design": "schlieffen", **arguments})


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_first_action_of_a_game_can_be_undone(design):
    game = histwar.new_game(design, seed=1)
    before = game.to_dict()
    game.apply(game.legal_actions()[0])
    game.undo()
    assert game.to_dict() == before


@pytest.mark.parametrize("failure", [KeyError, KeyboardInterrupt])
@pytest.mark.parametrize("rolls", [None, [4]])
def test_a_failure_in_the_rules_leaves_the_last_good_position(
    failure, rolls, monkeypatch, tmp_path
):
    def fail_after_the_roll(umpire, rule, text):
        if umpire.irreversible:
            monkeypatch.undo()
            raise failure

    game, untroubled = before_liege(), before_liege()
    monkeypatch.setattr(Umpire, "say", fail_after_the_roll)
    with pytest.raises(failure):
        game.apply(ROLL, rolls)
    game.save(tmp_path / "game.json")
    assert histwar.load(tmp_path / "game.json").to_dict() == untroubled.to_dict()
    game.apply(ROLL)
    untroubled.apply(ROLL)
    assert (game.to_dict(), game.log("both")) == (untroubled.to_dict(), untroubled.log("both"))


@pytest.mark.parametrize("method", ["view", "log", "supply", "replay", "apply", "describe", "save"])
def test_an_array_in_place_of_a_name_is_refused(method):
    with pytest.raises(InputError):
        getattr(histwar.new_game("schlieffen"), method)(np.array(["german", "entente", "both"]))
