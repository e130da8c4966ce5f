"""Each part of the doctrine, on a small front."""

import io
from datetime import date

import pytest

import histwar
from histwar.players import order_of_battle
from histwar.players.commanders import historical, war_plans
from histwar.players.computer import Computer
from histwar.players.memory import Memory, WingMemory
from histwar.players.orders import point_of, side_of
from histwar.players.seat import Seat
from histwar.sides import SIDES
from tests.players.small_fronts import GROUND, cell, km, observed, planned_orders

ON_THE_SAMBRE = {"gb-bef": ("Mons", 3), "fr-5th": ("Mettet", 5), "fr-4th": ("Bertrix", 5)}
ON_THE_MARNE = {
    "gb-bef": ("Crécy-la-Chapelle", 3),
    "fr-5th": ("Montmirail", 5),
    "fr-4th": ("Vitry-le-François", 5),
}
WHEEL = {"de-1st": ("Condé", 6), "de-2nd": ("Thuin", 6), "de-3rd": ("Givet", 4)}
LORRAINE = {"fr-2nd": ("Nancy", 7), "fr-1st": ("Rambervillers", 7)}
FALSE_DAY = historical.RealDay((5.0, 49.5), attacking=False, retreating=True)


def standing():
    return Memory(wings={"the left wing": WingMemory("stand")})


def end_of(order):
    return GROUND.nearest(point_of(order.route[-1]))


def test_against_a_weaker_enemy_the_germans_keep_to_their_timetable():
    order = planned_orders(observed(WHEEL, {"Landrecies": 6}, day="08-25"))["de-1st"]
    assert (order.stance, order.route[-1], order.main_effort) == ("advance", "Péronne", True)
    assert order.why == "First Army marches towards Péronne, as planned."


def test_with_nothing_in_the_way_the_germans_go_a_line_beyond_their_timetable():
    order = planned_orders(observed(WHEEL, day="08-25"))["de-1st"]
    assert order.stance == "advance"
    assert km("Noyon", end_of(order)) < 20


@pytest.mark.parametrize("retreating", [True, False])
def test_a_wing_that_is_taken_over_goes_on_retreating_only_if_it_was(retreating):
    line = {"gb-bef": ("Vic-sur-Aisne", 3), "fr-5th": ("Berry-au-Bac", 5)}
    seen = observed(line, {"Noyon": 3, "Bourg-et-Comin": 4}, day="09-12")
    orders = planned_orders(seen, eve=dict.fromkeys(line, "withdraw" if retreating else "advance"))
    assert (orders["fr-5th"].stance == "withdraw") == retreating


def test_the_french_attack_as_planned_while_the_odds_are_even():
    seen = observed(ON_THE_SAMBRE, {"Soignies": 3, "Gembloux": 4}, day="08-20")
    assert {order.stance for order in planned_orders(seen).values()} == {"advance"}


def test_an_outnumbered_wing_gives_ground_and_its_neighbours_keep_in_line():
    seen = observed(ON_THE_SAMBRE, {"Soignies": 7, "Charleroi": 7}, day="08-22")
    orders = planned_orders(seen)
    assert {orders[army].stance for army in ON_THE_SAMBRE} == {"withdraw"}
    assert "outnumbered" in orders["gb-bef"].why
    assert "keep in line" in orders["fr-4th"].why
    assert km("Paris", end_of(orders["gb-bef"])) < km("Paris", "Mons") - 40


def test_a_wing_whose_flank_is_turned_gives_ground_at_odds_that_it_would_face():
    ahead, behind = (
        planned_orders(observed(ON_THE_SAMBRE, {"Charleroi": 4, place: 4}, day="08-28"), standing())
        for place in ("Soignies", "Le Cateau")
    )
    assert ahead["gb-bef"].stance != "withdraw" == behind["gb-bef"].stance
    assert "outflanked" in behind["gb-bef"].why


def test_an_army_halts_when_it_has_outrun_its_supplies():
    seen = observed(WHEEL, day="08-25", in_supply=lambda unit, _: unit >= 6)
    orders = planned_orders(seen)
    assert (orders["de-1st"].stance, orders["de-2nd"].stance) == ("hold", "advance")
    assert "outrun its supplies" in orders["de-1st"].why


@pytest.mark.parametrize(("corps", "stance"), [(2, "advance"), (9, "hold")])
def test_a_wing_that_has_rallied_strikes_where_the_enemy_is_weak(corps, stance):
    seen = observed(ON_THE_MARNE, {"Château-Thierry": corps}, day="09-06")
    assert planned_orders(seen, standing())["fr-5th"].stance == stance


@pytest.mark.parametrize(("in_lorraine", "sent"), [(3, True), (22, False)])
def test_corps_are_shifted_from_a_quiet_wing_to_a_threatened_one(in_lorraine, sent):
    enemy = {"Soignies": 7, "Charleroi": 7, "Lunéville": in_lorraine, "Libramont": 9}
    orders = planned_orders(observed(ON_THE_SAMBRE | LORRAINE, enemy, day="08-22"))
    joining = orders["fr-6th"].joined_by if "fr-6th" in orders else ()
    assert bool(joining) == sent
    assert all(name.split()[0] in LORRAINE for name in joining)


@pytest.mark.parametrize(("day", "goes"), [("09-05", False), ("09-18", True)])
def test_once_the_plans_have_run_out_an_army_goes_towards_the_sea(day, goes):
    enemy = {"Château-Thierry": 8, "Châlons-sur-Marne": 5, "Morhange": 3}
    order = planned_orders(observed(ON_THE_MARNE | LORRAINE, enemy, day), standing())["fr-2nd"]
    assert ("towards the sea" in order.why, km("Amiens", end_of(order)) < 50) == (goes, goes)


def test_the_belgians_fall_back_on_antwerp_from_a_stronger_enemy():
    calm, pressed = (
        planned_orders(observed({"be-army": ("Tirlemont", 2)}, {place: 6}, "08-14"))["be-army"]
        for place in ("Cologne", "Hasselt")
    )
    assert (calm.stance, pressed.stance, pressed.route) == ("hold", "withdraw", ("Antwerp",))


def test_a_weak_corps_is_left_to_watch_antwerp():
    seen = observed({"de-1st": ("Brussels", 6)}, {"Antwerp": 2}, day="08-20")
    watch = planned_orders(seen)["de-antwerp"]
    assert len(watch.joined_by) == 1
    assert end_of(watch) == cell("Vilvoorde")


@pytest.mark.parametrize("side", SIDES)
def test_every_army_of_a_plan_has_a_place_on_each_of_its_wings_lines(side):
    for wing in war_plans.war_plan(side).wings:
        assert len({len(axis.places) for axis in wing.axes.values()}) == 1
        assert {side_of(army) for army in wing.axes} == {side}


def first_turns(game, player):
    players = {side: Computer(player, Seat(game, side)) for side in SIDES}
    last = game.position.turn + (0 if game.design == "germany-at-war" else 2)
    while game.to_move and game.position.turn <= last:
        game.apply(players[game.to_move].advise().action)
    return game.actions


@pytest.mark.parametrize("design", histwar.DESIGNS)
def test_he_reads_nothing_of_what_happened_after_his_first_day(design, monkeypatch):
    start = histwar.new_game(design, seed=1, start="1914-08-26")
    first_day = Seat(start, "german").first_day
    usual = first_turns(start.copy(), "planned")

    # Every later posting and march is falsified, and no table of the history can be opened.
    marches = {
        army: {day: real if day <= first_day else FALSE_DAY for day, real in days.items()}
        for army, days in historical._real_days().items()
    }
    real_orders = first_turns(start.copy(), "historical")
    monkeypatch.setattr(historical, "_real_days", lambda: marches)
    postings = {
        name: [(day, army if day <= first_day else "de-gaede") for day, army in found]
        for name, found in order_of_battle._postings().items()
    }
    assert any(day > first_day for found in postings.values() for day, _ in found)
    monkeypatch.setattr(order_of_battle, "_postings", lambda: postings)
    real_open = io.open

    def guarded_open(file, *arguments, **named):
        assert "history" not in str(file), f"He opened {file}."
        return real_open(file, *arguments, **named)

    monkeypatch.setattr(io, "open", guarded_open)
    assert first_turns(start.copy(), "planned") == usual
    assert first_turns(start.copy(), "historical") != real_orders


def test_history_sends_each_army_where_the_real_one_went():
    game = histwar.new_game("schlieffen", seed=1, start=date(1914, 9, 3))
    orders = Computer("historical", Seat(game, "german")).briefing().armies
    first = orders["de-1st"].standing_order
    assert first.stance == "advance"
    assert km("Meaux", end_of(first)) < 50
