import pytest

import histwar
from histwar import Action
from histwar.history.days import days_between


def staged(day):
    return histwar.new_game("germany-at-war", start=day)


def cells(day):
    return {piece.id: piece.cell for piece in staged(day).view("both").pieces}


def test_fortresses_are_besieged_and_fall_on_their_real_dates():
    besieged = cells("1914-08-10")
    assert besieged["garrison-21"] == "21"
    assert any(name.startswith("de-") and cell == "21" for name, cell in besieged.items())
    assert cells("1914-08-20")["garrison-21"] is None
    antwerp = [staged(day).view("both").control["7"] for day in ("1914-10-01", "1914-10-15")]
    assert antwerp == ["entente", "german"]


def test_the_british_wait_at_home_and_foch_waits_for_september():
    assert [cells(day)["gb-I"] == "GB" for day in ("1914-08-05", "1914-08-23")] == [True, False]
    assert [cells(day)["fr-foch"] is None for day in ("1914-08-31", "1914-09-06")] == [True, False]


def test_surprise_is_open_only_until_belgium_has_been_invaded():
    offers = [
        Action("surprise") in staged(day).legal_actions() for day in ("1914-08-04", "1914-08-05")
    ]
    assert offers == [True, False]


@pytest.mark.parametrize("day", list(days_between())[::8], ids=str)
def test_no_start_is_already_won_or_has_an_army_cut_off(day):
    game = staged(day)
    assert int(game.view("both").tracks["German valour"].split()[0]) < 10
    assert [
        t.piece for side in ("german", "entente") for t in game.supply(side) if not t.supplied
    ] == []
