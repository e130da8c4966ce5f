from datetime import date

import pytest

import histwar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import BOX
from histwar.history.days import days_between
from histwar.staging.situation import situation

COMPONENTS = BOX.components


def staged(day):
    return histwar.new_game("schlieffen", start=day).view("both")


def cells(day):
    return {piece.id: piece.cell for piece in staged(day).pieces}


def test_corps_stand_near_where_they_really_were():
    hexes, gaps = COMPONENTS.hexes, []
    for day in list(days_between(CALENDAR.first_day, CALENDAR.last_day))[::3]:
        near = situation("schlieffen", day).cells_near
        for name, cell in cells(day).items():
            if cell and name in near and near[name][0] in hexes.number:
                gaps.append(hexes.distance(hexes.number[cell], hexes.number[near[name][0]]))
    assert len(gaps) > 500
    assert sum(gap <= 1 for gap in gaps) > 0.9 * len(gaps)


def test_forts_fall_and_cities_change_hands_on_their_real_dates():
    assert cells("1914-08-05")["fort-liège"] == "1109"
    assert cells("1914-08-20")["fort-liège"] is None
    assert cells("1914-09-05")["fort-maubeuge"] == "1314"
    reims = [staged(day).control["1813"] for day in ("1914-08-25", "1914-09-08")]
    assert reims == ["entente", "german"]


def test_the_tracks_are_as_history_left_them():
    opening, marne = staged("1914-08-02").tracks, staged("1914-09-05").tracks
    assert (opening["Paris endangered"], marne["Paris endangered"]) == ("not yet", "yes")
    assert [tracks["Plan XVII attacks"][0] for tracks in (opening, marne)] == ["0", "7"]
    assert [tracks["Corps sent east"][0] for tracks in (opening, marne)] == ["0", "2"]


def test_reinforcements_wait_until_their_turn():
    assert cells("1914-08-08")["gb-I"] is None
    assert cells("1914-08-23")["gb-I"] is not None
    assert cells("1914-08-23")["fr-6th-hq"] is None


@pytest.mark.parametrize("day", list(days_between(CALENDAR.first_day, date(1914, 9, 6))), ids=str)
def test_no_start_is_already_lost_by_a_sudden_death(day):
    game = histwar.new_game("schlieffen", seed=1, start=day)
    while not game.over and game._state.turn == CALENDAR.turn_on(day):
        game.apply(game.legal_actions()[0])
    assert not game.over
