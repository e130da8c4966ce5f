from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

import histwar
from histwar.analysis.backtest import front_error, ground_share

MARNE = date(1914, 9, 5)


def german_on(design, day):
    control = histwar.new_game(design, start=day).view("both").control
    return histwar.board(design).cells.index.map(control.get).to_numpy() == "german"


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_a_days_own_ground_is_near_its_front_and_an_earlier_days_is_far(design):
    errors = [
        front_error(design, german_on(design, day), MARNE).mean_km for day in (MARNE, "1914-08-15")
    ]
    assert errors[0] < 25 and errors[1] > 55


def test_a_raid_behind_the_line_does_not_move_the_front():
    held = german_on("schlieffen", "1914-08-15")
    raided = held | (histwar.board("schlieffen").cells.index == "2018")
    assert front_error("schlieffen", raided, MARNE) == front_error("schlieffen", held, MARNE)


def test_history_follows_the_real_front_better_than_standing_still():
    with ThreadPoolExecutor(1) as executor:
        table = histwar.backtest("schlieffen", runs=3, seed=1, executor=executor).set_index("date")
    assert (table.index[0], len(table)) == (date(1914, 8, 2), 40)
    assert table.at[MARNE, "front_error_km"] < 0.7 * table.at[MARNE, "static_front_error_km"]
    assert table.at[MARNE, "worst_sector_error_km"] > table.at[MARNE, "front_error_km"]
    assert table.at[MARNE, "invaded_ground_share"] > 0.6


def test_a_wing_that_lags_shows_in_the_worst_sector_and_in_the_ground():
    real, late = (german_on("schlieffen", day) for day in (MARNE, "1914-08-26"))
    assert (
        ground_share("schlieffen", real, MARNE)
        > 0.9
        > 0.6
        > ground_share("schlieffen", late, MARNE)
    )
    error = front_error("schlieffen", late, MARNE)
    assert error.worst_sector_km > 2 * error.mean_km
