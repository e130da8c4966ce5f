import json
import os
import random

import pytest

import histwar
from histwar import InputError
from histwar.engine.game import CHECKPOINT_EVERY, Game
from histwar.engine.saving import chapters, save_file


@pytest.fixture
def game():
    game, rng = histwar.new_game("schlieffen", seed=3), random.Random(3)
    for _ in range(40):
        game.apply(rng.choice(game.legal_actions()))
    return game


@pytest.fixture
def path(game, tmp_path):
    game.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def rewrite(path, change):
    """As another histwar might have written it, with a checksum that fits."""
    data = save_file.read_file(path, save_file.GAME)[1]
    change(data)
    save_file.write_file(path, save_file.GAME, data)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "is empty"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"turn":1', '"turn":2'), "contents have changed"),
        (lambda text: text.replace('"version":2', '"version":9'), "newer histwar, in format 9"),
        (lambda text: text.replace('"version":2', '"version":"2"'), "no version"),
        (lambda text: text.replace('"version":2', '"version":1'), "lacks part of format 1"),
        (lambda text: '{"cells": [], "nbformat": 4}', "not a saved game"),
        (lambda text: "id,name\n1,x\n", "not a saved game"),
        (lambda text: "[" * 200_000, "nested over 50 deep"),
    ],
)
def test_a_damaged_foreign_or_newer_file_names_its_fault(path, spoil, cause):
    path.write_text(spoil(path.read_text()))
    with pytest.raises(InputError, match=rf"game\.json .*{cause}"):
        histwar.load(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(design="chess"), "a game of 'chess'"),
        (lambda data: data.pop("dice"), "its dice is missing"),
        (lambda data: data["position"]["units"].pop(), "each counter exactly once"),
        (lambda data: data["position"]["units"][0].update(cell="9999"), "unknown cell"),
        (lambda data: data["position"]["units"][0].update(steps=9), "has 9 steps"),
        (lambda data: data["position"]["pending"].append({"kind": "eval"}), "unknown step"),
        (lambda data: data["tables"]["crt"].pop(), "tables have no entry"),
        (lambda data: data["log"].append([1, 2, 3, 4]), "log is unreadable"),
        (lambda data: data["chapters"].append("no chapter"), "missing or unreadable"),
        (lambda data: data.update(session=[]), "session is missing or unreadable"),
    ],
)
def test_a_whole_file_that_holds_no_game_names_its_fault(path, change, cause):
    rewrite(path, change)
    with pytest.raises(InputError, match=cause):
        histwar.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_reformatted_still_opens(game, path, encoding):
    text = json.dumps(json.loads(path.read_text()), indent=2, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert histwar.load(path).to_dict() == game.to_dict()


def test_a_save_whose_actions_no_longer_replay_opens_from_its_position(game, path):
    def date_an_action(data):
        chapter = chapters.unpack(data["chapters"][0]["packed"])
        chapter["actions"][3][0] = "an older kind"
        data["chapters"][0]["packed"] = chapters.pack(chapter)

    rewrite(path, date_an_action)
    loaded = histwar.load(path)
    assert (loaded.to_dict(), loaded.log("both")) == (game.to_dict(), game.log("both"))
    assert not loaded.can_undo
    loaded.apply(loaded.legal_actions()[0])
    loaded.save(path)
    loaded = histwar.load(path)
    assert (len(loaded.actions), loaded.actions[3].kind) == (41, "an older kind")
    assert loaded.replay(40).to_dict() == game.to_dict()
    with pytest.raises(InputError, match="played in an earlier histwar"):
        loaded.replay(20)


@pytest.fixture(scope="module")
def long_game():
    for seed in range(20):
        game, rng = histwar.new_game("grand-illusion", seed=seed), random.Random(seed)
        while not game.over:
            game.apply(rng.choice(game.legal_actions()))
        if len(game.actions) > 2 * chapters.CHAPTER_ACTIONS + 200:
            return game
    pytest.fail("No random game was long enough.")


def test_loading_plays_no_action_and_a_replay_plays_one_chapter(long_game, tmp_path, monkeypatch):
    long_game.save(path := tmp_path / "long.json")
    expected = long_game.replay(700)
    played, apply = [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *args: (played.append(args), apply(*args)))
    loaded = histwar.load(path)
    assert played == []
    assert not any("moves" in vars(chapter) for chapter in loaded._chapters)
    assert loaded.replay(700).log("both") == expected.log("both")
    assert len(played) <= chapters.CHAPTER_ACTIONS + CHECKPOINT_EVERY


def test_a_later_save_packs_only_the_last_chapter(long_game, tmp_path, monkeypatch):
    long_game.save(tmp_path / "first.json")
    packed = []
    monkeypatch.setattr("histwar.engine.game.pack", lambda chapter: packed.append(chapter) or "")
    long_game.save(tmp_path / "second.json")
    assert len(packed) == 1


def test_a_game_that_is_saved_loaded_and_undone_again_and_again_loses_nothing(long_game, tmp_path):
    rng, game, path = random.Random(1), long_game.replay(0), tmp_path / "game.json"
    while not game.over:
        for action in long_game.actions[game.action_count :][: rng.choice([1, 3, 300])]:
            game.apply(action)
        game.save(path)
        game = histwar.load(path)
        assert game.can_undo == long_game.replay(game.action_count).can_undo
        if game.can_undo and rng.random() < 0.5:
            game.undo()
    assert (game.actions, game.log("both")) == (long_game.actions, long_game.log("both"))
    for moment in range(0, game.action_count, 97):
        assert game.replay(moment).to_dict() == long_game.replay(moment).to_dict()


def test_a_game_keeps_the_tables_that_it_was_saved_with(tmp_path):
    histwar.new_game("schlieffen").save(path := tmp_path / "game.json")

    def strengthen(data):
        next(row for row in data["tables"]["units"] if row["id"] == "de-X")["combat"] = "9;5"

    rewrite(path, strengthen)
    pieces = histwar.load(path).view("both").pieces
    assert next(piece.factors for piece in pieces if piece.id == "de-X") == "9-4"


def test_a_failed_save_leaves_the_old_file_and_no_other(game, path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    game.apply(game.legal_actions()[0])
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        game.save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_path_that_is_no_file_is_refused(game, tmp_path):
    for call in (game.save, histwar.load):
        for bad, cause in (
            (tmp_path / "no" / "x.json", "Cannot"),
            (tmp_path, "Cannot"),
            (None, "name"),
        ):
            with pytest.raises(InputError, match=cause):
                call(bad)


def test_a_file_beyond_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr(save_file, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="is over"):
        histwar.load(path)
