"""Orders for armies, as a user gives them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import numpy as np
import pytest

import histwar
from histwar import ArmyOrder, InputError
from histwar.sides import SIDES

WEST = ArmyOrder("de-1st", "advance", ["Amiens", "Mantes"])
EAST = ArmyOrder("de-1st", "advance", ["Compiègne", "Château-Thierry"])


def kluck(design="schlieffen"):
    return histwar.new_game(design, seed=1, start="1914-08-26")


@pytest.mark.parametrize(
    ("arguments", "named", "words"),
    [
        (("de-1", "advance"), {}, "Did you mean 'de-1st'"),
        (("de-1st", "attack"), {}, "advance, hold, withdraw, rest"),
        (("de-1st", "advance", ["Amien"]), {}, "Did you mean 'Amiens'"),
        (("de-1st", "advance", [(49.9, 2.3)]), {}, "longitude first"),
        (("de-1st", "advance", [(2.3, float("nan"))]), {}, "longitude first"),
        (("de-1st", "advance", [(2.3, 49.9, 0)]), {}, "A place is a name"),
        (("de-1st", "advance", 5), {}, "A route is a list"),
        (("de-1st", "hold"), {"until": "soon"}, "until is a day"),
        ((None, "hold"), {}, "Unknown army"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(arguments, named, words):
    with pytest.raises(InputError, match=words):
        ArmyOrder(*arguments, **named)


@pytest.mark.parametrize("route", ["Compiègne", ["compiegne"], np.array(["Compiègne"])])
def test_a_place_can_be_given_as_people_type_it(route):
    assert ArmyOrder("de-1st", "hold", route).route == ("Compiègne",)


@pytest.mark.parametrize("route", [(2.3, 49.9), [[2.3, 49.9]], np.array([[2.3, 49.9]])])
def test_a_place_can_be_a_longitude_and_a_latitude(route):
    order = ArmyOrder("de-1st", "advance", route)
    assert (order.route, order.words) == (((2.3, 49.9),), "advance to Amiens")


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_a_turn_is_played_to_its_end_and_different_orders_take_an_army_different_ways(design):
    places = []
    for order in (WEST, EAST):
        game = kluck(design)
        while game.view("both").first_day < date(1914, 9, 4) and not game.over:
            before = game.view("both").first_day
            game.play_turn([order] if not game.orders else [])
            assert game.over or game.view("both").first_day > before
        first = game.armies("german").loc["de-1st"]
        assert (first["order"], first["yours"]) == (order.words, True)
        places.append(first.geometry.x)
    assert places[0] < places[1] - 0.25


def test_an_order_stands_until_it_is_changed_cancelled_or_out_of_date():
    game = kluck()
    game.play_turn([WEST, ArmyOrder("fr-5th", "hold", until="1914-08-30")])
    assert [order.army for order in game.orders] == ["de-1st", "fr-5th"]
    game.play_turn(EAST)
    assert game.orders == [EAST]
    game.cancel_order("de-1st")
    assert not game.armies("german")["yours"].any()
    with pytest.raises(InputError, match="no order"):
        game.cancel_order("de-1st")


@pytest.mark.parametrize("design", ["schlieffen", "grand-illusion"])
def test_a_copy_and_a_save_play_on_as_the_game_does(design, tmp_path):
    game = kluck(design)
    game.play_turn([WEST])
    game.save(tmp_path / "game.json")
    games = [game.copy(), histwar.load(tmp_path / "game.json"), game]
    game.armies("entente")
    for each in games:
        each.play_turn()
    assert games[0].to_dict() == games[1].to_dict() == game.to_dict()
    assert games[1].orders == [WEST]


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ([WEST, EAST], "two orders"),
        (["de-1st"], "list of histwar.ArmyOrder"),
        ([ArmyOrder("fr-10th", "hold")], "no troops in this game"),
        ([ArmyOrder("fr-6th", "hold", joined_by=["de-X"])], "cannot be joined by 'de-X'"),
    ],
)
def test_refused_orders_leave_the_game_as_it_was(orders, words):
    game = kluck()
    with pytest.raises(InputError, match=words):
        game.play_turn(orders)
    assert (game.actions, game.orders) == ([], [])


def test_an_army_can_be_ordered_before_it_lands_or_be_formed_from_corps():
    game = histwar.new_game("schlieffen", seed=1)
    formed = ArmyOrder("fr-10th", "hold", ["Lille"], joined_by=["fr-I", "fr-III"])
    game.play_turn([ArmyOrder("gb-bef", "hold", ["Amiens"]), formed])
    assert sorted(game.armies("entente").at["fr-10th", "counters"]) == ["fr-I", "fr-III"]


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_the_armies_can_be_listed_at_any_moment_without_changing_the_game(design):
    game = kluck(design)
    game.play_turn()
    for actions in np.linspace(0, len(game.actions), 6, dtype=int):
        moment = game.replay(int(actions))
        before = moment.to_dict()
        for side in SIDES:
            armies = moment.armies(side)
            assert armies.crs == 4326
            assert armies["strength"].sum() > 20
            assert (armies["why"] != "").all()
        assert moment.to_dict() == before


def test_a_study_gives_its_orders_to_the_changed_arm_alone_and_keeps_them(tmp_path):
    halt = ArmyOrder("de-1st", "withdraw", ["Brussels"])
    with ThreadPoolExecutor(1) as executor:
        study = histwar.what_if(
            "schlieffen", runs=2, start="1914-08-30", orders=[halt], executor=executor
        )
    assert study.title == "The German First Army is ordered to withdraw to Brussels"
    assert (study.runs["closest_to_paris_km"] > study.baseline["closest_to_paris_km"]).all()
    study.save(tmp_path / "study.json")
    again = histwar.load(tmp_path / "study.json")
    assert again.replay(0).to_dict() == study.replay(0).to_dict()


@pytest.mark.parametrize("stance", ["hold", "rest"])
def test_an_army_that_is_told_to_stay_does_not_drift_after_its_neighbours(stance):
    game = histwar.new_game("schlieffen", seed=1)
    before = game.armies("german").geometry["de-1st"]
    game.play_turn(ArmyOrder("de-1st", stance))
    for _ in range(6):
        game.play_turn()
    assert game.armies("german").geometry["de-1st"].distance(before) < 0.45


def test_a_study_from_a_game_keeps_its_orders_and_its_armies():
    game = kluck()
    formed = ArmyOrder("fr-10th", "hold", "Rouen", joined_by=["fr-I", "fr-III"])
    game.play_turn([ArmyOrder("de-1st", "withdraw", "Aachen"), formed])
    rest = ArmyOrder("fr-10th", "rest")
    with ThreadPoolExecutor(1) as executor:
        study = histwar.what_if("schlieffen", runs=1, start=game, orders=rest, executor=executor)
    assert study.replay(0, baseline=True).armies("german").geometry["de-1st"].x > 5
    assert study.replay(0).orders == [game.orders[0], rest]


@pytest.mark.parametrize("player", ["general", "historical"])
def test_every_army_that_is_listed_can_be_given_an_order(player):
    game = histwar.new_game("schlieffen", seed=1)
    for _ in range(2):
        game.play_turn(german=player, entente=player)
    orders = [ArmyOrder(army, "hold") for side in SIDES for army in game.armies(side).index]
    game.play_turn(orders, german=player, entente=player)
    assert game.orders == orders


def test_undo_keeps_the_armies_and_a_replay_has_only_the_orders_given_by_then():
    game = kluck()
    game.play_turn()
    count = len(game.actions)
    game.play_turn([WEST])
    armies = game.armies("entente")["counters"]
    assert game.replay(count - 1).orders == [] != game.replay(count).orders
    almost = game.replay(len(game.actions) - 1).armies("entente")["counters"]
    assert almost["fr-6th"] and set(almost["fr-6th"]) <= set(armies["fr-6th"])


def test_an_order_that_could_have_no_effect_is_refused():
    game = kluck()
    with pytest.raises(InputError, match="already 1914-08-26"):
        game.play_turn(ArmyOrder("de-1st", "hold", until="1914-08-20"))
    with pytest.raises(InputError, match="at random"):
        game.play_turn(WEST, german="random")


def test_an_armys_own_point_is_a_place():
    point = kluck().armies("german").geometry["de-2nd"]
    assert ArmyOrder("de-1st", "hold", point).route == ((point.x, point.y),)


def test_a_town_can_be_named_in_its_own_language():
    assert ArmyOrder("de-1st", "advance", ["Lüttich", "bruxelles"]).route == ("Liège", "Brussels")
