"""Games that were saved in each format. `tools/data/keep_saves.py` wrote the archives.

Those in the archive named "set-up" are at decisions that play seldom reaches, and were set up.
"""

import gzip
import json
import tarfile
from functools import cache
from pathlib import Path

import pytest

import histwar
from histwar.designs import find_design
from histwar.engine.saving import save_file
from histwar.engine.saving.chapters import unpack
from histwar.engine.saving.serializer import stored_name

FOLDER = Path(__file__).parent / "saves"
KEPT = sorted(path.name for path in FOLDER.iterdir())


@cache
def saves_in(name):
    if name.endswith(".gz"):
        return [gzip.decompress((FOLDER / name).read_bytes())]
    with tarfile.open(FOLDER / name) as archive:
        return [archive.extractfile(member).read() for member in archive]


def history_in(path):
    """The actions and the log, as the file has them."""
    stored = json.loads(path.read_bytes())["game"]
    chapters = [unpack(each["packed"]) for each in stored.get("chapters", ())]
    actions = stored.get("actions", []) + [row for each in chapters for row in each["actions"]]
    log = [row for each in chapters for row in each["log"]] + stored["log"]
    return [tuple(row[:3]) for row in actions], [tuple(row[:2]) for row in log]


def as_far_as_stored(opened, stored):
    """A position without the fields that it, or a pending step, has gained since it was stored."""
    steps = zip(opened["pending"], stored["pending"], strict=True)
    pending = [{field: step[field] for field in old} for step, old in steps]
    return {field: opened[field] for field in stored} | {"pending": pending}


@pytest.mark.parametrize("name", KEPT)
def test_every_kept_save_opens_whole_and_plays_on(name, tmp_path):
    for content in saves_in(name):
        (path := tmp_path / "old.json").write_bytes(content)
        stored, game = json.loads(content)["game"], histwar.load(path)
        assert as_far_as_stored(game.to_dict(), stored["position"]) == stored["position"]
        assert (game.actions, game.log("both")) == history_in(path)
        assert game.session == stored.get("session")
        for _ in range(20):
            if not game.over:
                game.apply(game.legal_actions()[-1])
        assert game._rules.faults(game._state) == []


@pytest.mark.parametrize("name", [name for name in KEPT if name.endswith(".gz")])
def test_a_kept_save_is_saved_anew_with_nothing_lost_and_plays_to_its_end(name, tmp_path):
    (old := tmp_path / "old.json").write_bytes(saves_in(name)[0])
    histwar.load(old).save(new := tmp_path / "new.json")
    assert history_in(new) == history_in(old)
    game = histwar.load(new)
    while not game.over:
        game.apply(game.legal_actions()[0])


def test_there_is_a_kept_save_of_every_format():
    versions = {json.loads(saves_in(name)[0])["version"] for name in KEPT}
    assert versions == set(range(1, save_file.GAME.version + 1))


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_there_is_a_kept_save_at_every_kind_of_decision(design):
    saves = [json.loads(save) for name in KEPT if design in name for save in saves_in(name)]
    kept = {step["kind"] for save in saves for step in save["game"]["position"]["pending"][-1:]}
    kinds = find_design(design).rules.serializer.steps.values()
    assert {stored_name(kind) for kind in kinds if kind.decides} - kept == set()
