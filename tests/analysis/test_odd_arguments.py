"""An array for a name, or an impossible path, gets an InputError and no traceback."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import histwar

COMPARISON = histwar.comparison()
STUDY = {"design": "schlieffen", "runs": 1, "start": "1914-09-07"}
ARRAYS = [np.array(["x", "y"]), pd.Series(["x", "y"]), np.array([[1, 2], [3, 4]])]
PATHS = [np.array(["x", "y"]), 7, b"x.json", "", ".", "a\0b", "x" * 300, "missing/x.json"]
CALLS = [
    (histwar.what_if, STUDY, "design question runs seed german entente executor start edits path"),
    (histwar.what_if, {"design": "schlieffen"}, "scenario"),
    (histwar.backtest, {"design": "schlieffen"}, "design runs seed executor"),
    (histwar.battle_odds, {"design": "schlieffen", "battle": "Mons"}, "design battle"),
    (histwar.table, {"design": "outrance", "name": "crt"}, "design name"),
    (COMPARISON.place, {"lon": 3, "lat": 49, "date": "1914-09-05"}, "lon lat date"),
    (COMPARISON.gap, {"date": "1914-09-05"}, "date army other"),
    (COMPARISON.battle, {"name": "Mons"}, "name days ground attacker_men day"),
    (COMPARISON.force_ratio, {"name": "Mons"}, "name river"),
    (COMPARISON.supply, {"date": "1914-09-05"}, "date cut hold_maubeuge"),
    (COMPARISON.march, {}, "forced"),
    (COMPARISON.question, {"question": "no-british"}, "question runs seed player"),
    (COMPARISON.backtests, {}, "runs seed executor"),
    (lambda panel: histwar.compare(panel), {}, "panel"),
    (histwar.explore, {}, "found"),
]


@pytest.fixture(scope="module")
def study():
    with ThreadPoolExecutor(1) as executor:
        return histwar.what_if(**STUDY, executor=executor)


@pytest.mark.parametrize(("call", "usual", "names"), CALLS)
def test_an_array_is_refused_wherever_it_is_given(call, usual, names):
    for name in names.split():
        for array in ARRAYS:
            with pytest.raises(histwar.InputError):
                call(**{**usual, name: array})


@pytest.mark.parametrize("array", ARRAYS)
def test_an_array_is_refused_inside_an_argument_and_by_a_study(study, array):
    for call in (
        lambda: histwar.what_if(**STUDY, question=[array]),
        lambda: histwar.what_if(**STUDY, question={"british-late": array}),
        lambda: histwar.what_if(**STUDY, edits={"de-II": array}),
        lambda: study.control(array),
        lambda: study.replay(array),
        lambda: study.replay(0, array),
    ):
        with pytest.raises(histwar.InputError):
            call()


@pytest.mark.parametrize("path", PATHS, ids=lambda path: repr(path)[:20])
def test_an_odd_path_is_refused_and_leaves_nothing_behind(study, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for call in (
        study.save,
        study.to_csv,
        study.to_geopackage,
        lambda path: study.resume(path=path),
        lambda path: histwar.what_if(**STUDY, path=path),
        lambda path: histwar.what_if("schlieffen", start=path),
    ):
        with pytest.raises(histwar.InputError):
            call(path)
    assert list(tmp_path.iterdir()) == []
