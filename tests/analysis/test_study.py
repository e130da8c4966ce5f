import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import geopandas as gpd
import pandas as pd
import pytest

import histwar
from histwar.cli import main
from histwar.engine.saving import save_file

# The last two turns, which are quickly played.
LATE = {"design": "schlieffen", "start": "1914-09-03", "question": "no-british", "runs": 4}


class Counting(ThreadPoolExecutor):
    """Interrupts the study, as Ctrl-C would, when it comes to read one run's result."""

    def __init__(self, interrupts_at=None):
        super().__init__(1)
        self.given, self.interrupts_at = 0, interrupts_at

    def submit(self, work, *arguments):
        self.given += 1
        return super().submit(interrupt if self.given == self.interrupts_at else work, *arguments)


def interrupt(*_):

    time.sleep(0.3)
    raise KeyboardInterrupt


def small(**more):
    with Counting() as executor:
        return histwar.what_if(**{**LATE, "executor": executor, **more})


@pytest.fixture(scope="module")
def study():
    return small()


def same(one, other):
    return one._results == other._results


def test_a_study_has_a_row_per_run_of_each_arm_on_paired_seeds(study):
    assert {"winner", "paris_taken", "closest_to_paris_km", "german_losses"} <= set(study.runs)
    assert list(study.runs["seed"]) == list(study.baseline["seed"])
    assert (len(study.runs), study.runs["seed"].nunique(), study.finished) == (4, 4, True)
    assert not study.runs.equals(study.baseline)
    assert "not history" in repr(study) and "not history" in study._repr_html_()


def test_with_no_question_only_the_baseline_is_played(study):
    with Counting() as executor:
        plain = small(question=None, executor=executor)
    assert executor.given == 4 and plain.runs.equals(study.baseline)
    assert "with nothing changed" in plain.verdict


def test_another_seed_shares_no_run(study):
    assert set(small(seed=2, runs=2).runs["seed"]).isdisjoint(study.runs["seed"])


def test_results_are_the_same_on_all_cores_in_spawned_processes_and_in_threads(study):
    assert same(small(executor=None), study)
    spawning = multiprocessing.get_context("spawn")
    for pool in (ProcessPoolExecutor(2, spawning), ThreadPoolExecutor(3)):
        with pool:
            assert same(small(executor=pool), study)


def test_results_are_the_same_on_a_dask_cluster(study):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster, Client(cluster) as client:
        assert same(small(executor=client), study)


def test_an_interrupted_study_keeps_its_runs_and_plays_only_the_rest(study, tmp_path):
    path = tmp_path / "study.json"
    with pytest.warns(UserWarning, match="Interrupted after 2 of 4"), Counting(5) as executor:
        part = small(executor=executor, path=path)
    assert part.runs.equals(study.runs[:2]) and histwar.load(path).runs.equals(part.runs)
    with Counting() as executor:
        assert same(small(executor=executor, path=path), study)
    assert executor.given == 4 and histwar.load(path).finished


def test_an_interrupted_study_goes_on_into_the_file_that_it_was_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="Interrupted"), Counting(3) as executor:
        part = small(executor=executor, path="study.json", runs=2)
    monkeypatch.chdir(tmp_path.parent)
    with Counting() as executor:
        part.resume(executor)
    assert histwar.load(tmp_path / "study.json").finished


def test_a_file_with_another_study_or_a_game_is_left_alone(study, tmp_path):
    study.save(tmp_path / "study.json")
    histwar.new_game("schlieffen").save(tmp_path / "game.json")
    for name, cause in (("study.json", "a different study"), ("game.json", "not a saved study")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(histwar.InputError, match=cause):
            small(seed=2, path=tmp_path / name)
        with pytest.raises(histwar.InputError, match=cause):
            small(seed=2, runs=1).resume(path=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_any_run_replays_as_a_whole_game(study):
    for game, runs in (
        (study.replay(2), study.runs),
        (study.replay(2, baseline=True), study.baseline),
    ):
        assert (game.winner, game.prompt.text) == tuple(runs.loc[2, ["winner", "ending"]])
        assert not game.replay(0).over
    with pytest.raises(histwar.InputError, match="no finished run 9"):
        study.replay(9)


def test_control_on_the_last_day_is_that_of_the_runs_own_games(study):
    ends = pd.DataFrame([study.replay(run).view("both").control for run in range(4)]) == "german"
    held = study.control("1914-09-10")
    assert held.crs == "EPSG:4326" and held["changed"][ends.columns].equals(ends.mean())
    with pytest.raises(histwar.InputError, match="covers 3"):
        study.control("1914-08-20")


def test_a_study_starts_from_a_saved_game_in_the_middle_of_a_move(tmp_path):
    game = histwar.new_game("schlieffen", seed=1, start="1914-09-03")
    while not game.prompt.holding:
        game.apply(game.legal_actions()[-1])
    game.save(tmp_path / "game.json")
    before, found = game.to_dict(), small(start=tmp_path / "game.json", runs=2)
    assert same(found, small(start=game, runs=2)) and game.to_dict() == before


def test_exports_hold_the_runs_the_control_and_the_real_front(study, tmp_path):
    study.to_csv(tmp_path / "runs.csv")
    assert pd.read_csv(tmp_path / "runs.csv").groupby("arm").size().to_dict() == {
        "baseline": 4,
        "changed": 4,
    }
    study.to_geopackage(path := tmp_path / "study.gpkg")
    held = gpd.read_file(path, layer="german_held_changed").set_index("id")
    assert held["1914-09-05"].equals(study.control("1914-09-05")["changed"])
    assert gpd.read_file(path, layer="real_front")["date"].nunique() == 8
    assert len(gpd.read_file(path, layer="runs")) == 8
    for table in (pd.read_csv(tmp_path / "runs.csv"), gpd.read_file(path, layer="about")):
        about = table.iloc[0]
        assert "4 of 4 runs" in about["title"] and "Schlieffen's War" in about["game"]
        assert "September 1914" in about["dates"] and study.title in about["question"]
        assert "not history" in about["key"]
    for write in (study.save, study.to_csv, study.to_geopackage):
        with pytest.raises(histwar.InputError, match="Cannot save to"):
            write(tmp_path / "missing" / "file")


def rewritten(study, path, change):
    study.save(path)
    change(content := save_file.read_file(path, save_file.STUDY)[1])
    save_file.write_file(path, save_file.STUDY, content)
    return path


def first_run(content):
    return content["results"]["outcomes"][1][1][0][1]


def test_a_study_by_other_players_opens_but_is_not_replayed_or_added_to(study, tmp_path):
    def change(content):
        first_run(content)["ending"] = "=1+1 <b>"
        content["runs"] = 6

    old = histwar.load(rewritten(study, tmp_path / "old.json", change))
    for action in (old.resume, lambda: old.replay(0)):
        with pytest.raises(histwar.InputError, match="players or rules differ"):
            action()
    old.to_csv(tmp_path / "runs.csv")
    assert "'=1+1 <b>" in list(pd.read_csv(tmp_path / "runs.csv")["ending"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content.pop("results"), "has no 'results'"),
        (lambda content: content.update(runs=-1), "number of runs"),
        (lambda content: content["inquiry"].update(design="chess"), "unknown design"),
        (lambda content: first_run(content).update(paris_taken="yes"), "paris_taken cannot be"),
        (lambda content: first_run(content).update(control=["9999"]), "not on the board"),
    ],
)
def test_a_damaged_study_is_refused_with_its_cause(study, tmp_path, change, cause):
    with pytest.raises(histwar.InputError, match=f"damaged: .*{cause}"):
        histwar.load(rewritten(study, tmp_path / "bad.json", change))


def test_the_command_prints_saves_and_exports_the_same_study(study, tmp_path, capsys):
    files = ["--save", str(tmp_path / "s.json"), "--csv", str(tmp_path / "s.csv")]
    words = ["what-if", "schlieffen", "no-british", "--start=1914-09-03", "--runs=4", "--workers=1"]
    assert main([*words, *files]) == 0
    assert capsys.readouterr().out == f"{study!r}\n"
    assert same(histwar.load(tmp_path / "s.json"), study) and (tmp_path / "s.csv").exists()


def test_the_command_lists_what_a_design_cannot_express_and_refuses_bad_words(capsys):
    assert main(["what-if", "germany-at-war", "--list"]) == 0
    assert "Not in this design. It has no railways" in capsys.readouterr().out
    for words, cause in (
        ([], "Name a design"),
        (["schlieffen", "british-late=soon"], "is a number"),
        (["schlieffen", "--move", "de-II"], "COUNTER=CELL"),
        (["schlieffen", "british-late=10", "british-late=30"], "given twice"),
        (["schlieffen", "--move", "de-II=1104", "--remove", "de-II"], "given twice"),
        (["schlieffen", "faster-railways", "slower-railways"], "contradict"),
    ):
        assert main(["what-if", *words]) == 2
        assert cause in capsys.readouterr().err
