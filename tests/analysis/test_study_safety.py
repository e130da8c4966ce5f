"""Whatever befalls a study's file or its workers, no finished run is lost."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import psutil
import pytest

import histwar
from histwar.analysis import checkpoints, study_file
from histwar.analysis.control_tally import ControlTally
from histwar.analysis.study import CutShort, Study, begin
from histwar.analysis.study_spec import study_spec
from histwar.cli import main
from histwar.engine.saving import save_file

ASKING = study_spec("schlieffen", None, 1, ("general", "general"), "1914-09-07")
COMMAND = ["what-if", "schlieffen", "--start=1914-09-07", "--workers=1"]


def played(runs, path=None):
    with ThreadPoolExecutor(1) as executor:
        return begin(ASKING, runs, path).resume(executor, path)


@pytest.fixture(scope="module")
def study():
    return played(4)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.json"


def test_a_study_that_is_behind_its_file_does_not_take_runs_out_of_it(study, path):
    behind = begin(ASKING, 1, path)
    study.save(path)
    behind.save(path)
    with ThreadPoolExecutor(1) as executor:
        behind.resume(executor, path)
    assert histwar.load(path).runs.equals(study.runs)


def test_writers_at_the_same_moment_each_keep_their_runs(study, path):
    outcome = study._results.outcomes["baseline"][0]

    def write(run):
        results = replace(study._results, outcomes={"baseline": {run: outcome}, "changed": {}})
        Study(ASKING, 16, results).save(path)

    with ThreadPoolExecutor(8) as writers:
        list(writers.map(write, range(16)))
    assert histwar.load(path).finished


def test_a_file_that_can_no_longer_be_written_stops_nothing_and_loses_nothing(path, monkeypatch):
    def refuse_after_the_first(target, *rest):
        if target == path and path.exists():
            raise histwar.InputError("Cannot save: in use.")
        save_file.write_file(target, *rest)

    monkeypatch.setattr(study_file, "write_file", refuse_after_the_first)
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)
    with pytest.warns(UserWarning, match=r"in use\. The study is saved as"):
        assert played(3, path).finished
    (rescued,) = path.parent.glob("histwar-study-*.json")
    assert histwar.load(rescued).finished


def test_a_study_is_never_saved_too_large_to_open(study, path, monkeypatch):
    study.save(path)
    monkeypatch.setattr(save_file, "MOST_BYTES", path.stat().st_size - 1)
    assert histwar.load(path).runs.equals(study.runs)


@pytest.mark.parametrize("flags", list(combinations(["--save", "--csv", "--geopackage"], 2)))
def test_two_outputs_cannot_share_a_file(flags, path, monkeypatch, capsys):
    monkeypatch.chdir(path.parent)
    assert main([*COMMAND, "--runs=1", flags[0], str(path), flags[1], path.name]) == 2
    assert "Give each its own file" in capsys.readouterr().err and not path.exists()


def test_nothing_is_exported_over_a_saved_study_or_game(study, path):
    game = path.with_name("game.json")
    histwar.new_game("schlieffen").save(game)
    study.save(path)
    before = path.read_bytes(), game.read_bytes()
    for target in (path, game):
        assert main([*COMMAND, "--runs=1", "--csv", str(target)]) == 2
        for export in (study.to_csv, study.to_geopackage):
            with pytest.raises(histwar.InputError, match="is a saved"):
                export(target)
    with pytest.raises(histwar.InputError, match="is a saved game"):
        study.save(game)
    assert (path.read_bytes(), game.read_bytes()) == before


def test_a_killed_worker_stops_the_study_with_a_reason_and_its_runs(path):
    found, before = begin(ASKING, 500, path), set(psutil.Process().children())
    found._checkpoints.add(path)

    def kill_the_worker():
        for child in set(psutil.Process().children()) - before:
            if child.status() != psutil.STATUS_ZOMBIE and "popen_loky" in str(child.cmdline()):
                child.kill()

    with pytest.raises(CutShort, match="a worker process was killed"):
        found._play(1, kill_the_worker)
    assert len(histwar.load(path).runs) == len(found.runs) > 0


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_workers_end_with_the_command(ending, path):
    words = [sys.executable, "-m", "histwar", *COMMAND, "--runs=9000", f"--save={path}"]
    command, family = psutil.Popen(words, stdout=subprocess.DEVNULL), []
    try:
        wait_until(lambda: path.exists() and len(histwar.load(path).runs))
        family = command.children(recursive=True)
        getattr(command, ending)()
        status = command.wait(90)
        wait_until(lambda: all(map(has_ended, family)))
    finally:
        for process in (command, *family):
            if not has_ended(process):
                process.kill()
    assert family and len(histwar.load(path).runs)
    if ending == "terminate" and sys.platform != "win32":
        assert status == 130


@pytest.mark.parametrize(
    ("control", "held"),
    [
        (["a", "b", "a"], [[1, 0], [1, 1], [0, 1]]),
        (["a", "b"], [[1, 0], [1, 0], [1, 1]]),
        (["a", "a b", "", "a"], [[0, 1], [0, 1], [1, 1]]),
    ],
)
def test_runs_that_begin_on_different_days_are_counted_back_from_their_last(control, held):
    tally = ControlTally(["a", "b"], 3)
    tally.add(control)
    assert tally.counts().tolist() == held
