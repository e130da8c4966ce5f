import random
from dataclasses import replace
from datetime import date

import pytest

from histwar import ArmyOrder
from histwar.engine.adapters.player import Approach
from histwar.players.army_layer import detachments
from histwar.players.army_layer.tactics import Tactics
from histwar.players.weights import Weights
from tests.players.small_fronts import (
    CORPS,
    EVERYWHERE,
    GROUND,
    SCALE,
    carried_out,
    cell,
    km,
    layer_for,
    observed,
)

TO_PARIS = ArmyOrder("de-1st", "advance", ["Cambrai", "Compiègne", "Paris"])
INVADER = {"de-1st": ("Mons", 4)}
NORTH = {each for each in EVERYWHERE if GROUND.points[each][1] >= GROUND.points[cell("Mons")][1]}


def tactics(observation, *orders):
    return Tactics(observation, carried_out(observation, *orders), Weights(), random.Random(1))


def test_an_army_goes_one_bound_along_its_route_with_its_corps_abreast():
    goals = [order.goal for order in carried_out(observed(INVADER, held=NORTH), TO_PARIS).values()]
    assert all(70 < km("Mons", goal) < SCALE.bound_km + 40 for goal in goals)
    assert all(km("Paris", goal) < km("Paris", "Mons") - 60 for goal in goals)
    assert len(set(goals)) > 1


def test_an_army_does_not_cut_the_corner_of_its_route():
    order = ArmyOrder("de-1st", "advance", ["Lille", "Cambrai"])
    assert km("Lille", carried_out(observed({"de-1st": ("Brussels", 1)}), order)[0].goal) < 30


def test_an_army_that_is_past_the_start_of_its_route_does_not_go_back_to_it():
    orders = carried_out(observed({"de-1st": ("Compiègne", 1)}, held=NORTH), TO_PARIS)
    assert km("Paris", orders[0].goal) < 30


def test_neighbours_share_the_ground_between_them():
    seen = observed({"fr-5th": ("Laon", 4), "fr-4th": ("Vouziers", 4)}, {"Hirson": 4})
    orders = carried_out(seen, ArmyOrder("fr-5th", "hold"), ArmyOrder("fr-4th", "hold"))
    fifth, fourth = ([o.goal for o in orders.values() if o.army == a] for a in ("fr-5th", "fr-4th"))
    assert (
        min(km(one, other) for one in fifth for other in fourth) < 55 < 0.7 * km("Laon", "Vouziers")
    )


def test_an_army_with_no_route_pursues_the_enemy_or_leaves_him():
    seen = observed({"fr-5th": ("Laon", 1)}, {"Hirson": 1})
    goals = [carried_out(seen, ArmyOrder("fr-5th", s))[0].goal for s in ("advance", "withdraw")]
    assert km("Hirson", goals[0]) < km("Hirson", "Laon") < km("Hirson", goals[1])


@pytest.mark.parametrize(("day", "hurry"), [(date(1914, 8, 27), True), (date(1914, 9, 20), False)])
def test_the_march_is_forced_only_when_the_army_is_late(day, hurry):
    orders = carried_out(observed(INVADER, held=NORTH), replace(TO_PARIS, by=day))
    assert {order.hurry for order in orders.values()} == {hurry}


def test_the_main_effort_has_the_first_call():
    seen = observed({**INVADER, "de-6th": ("Metz", 1)})
    orders = carried_out(seen, replace(TO_PARIS, main_effort=True))
    assert orders[0].effort > orders[4].effort


def test_a_corps_that_joins_a_distant_army_makes_a_journey_to_it():
    seen = observed({"fr-1st": ("Épinal", 3), "fr-6th": ("Paris", 2)})
    layer = layer_for(seen)
    layer.roster.transfer(seen, ["fr-1st 0"], "fr-6th")
    order = layer.carry_out(seen, {"fr-6th": ArmyOrder("fr-6th", "hold", ["Paris"])})[0]
    assert (order.army, order.journey) == ("fr-6th", True)
    assert km("Paris", order.goal) < 50


def test_a_counter_far_from_its_own_army_serves_with_the_nearest():
    seen = observed({"fr-1st": ("Épinal", 3), "fr-6th": ("Paris", 2)})
    troops = [seen.troops[0]._replace(cell=cell("Meaux")), *seen.troops[1:]]
    assert carried_out(replace(seen, troops=troops))[0].army == "fr-6th"


def test_a_bypassed_fort_is_masked_by_the_weakest_corps_alone():
    seen = observed(
        {"de-2nd": ("Guise", 4)}, defence={cell("Maubeuge"): 3}, forts=[cell("Maubeuge")]
    )
    troops = [*seen.troops[:3], seen.troops[3]._replace(strength=2)]
    orders = carried_out(replace(seen, troops=troops), ArmyOrder("de-2nd", "advance", ["Reims"]))
    assert [u for u, order in orders.items() if order.why == detachments.MASK] == [3]
    assert orders[3].goal == cell("Maubeuge")


@pytest.mark.parametrize(("forts", "guards"), [(0, 2), (12, 0)])
def test_a_vital_place_gets_the_garrison_that_its_forts_leave_needed(forts, guards):
    seen = observed({"de-5th": ("Thionville", 4)}, {"Toul": 5}, vital={cell("Metz"): forts})
    orders = carried_out(seen, ArmyOrder("de-5th", "advance", ["Sedan"]))
    assert sum(order[:2] == (cell("Metz"), "garrison") for order in orders.values()) == guards


@pytest.mark.parametrize(("raids", "guard", "sent"), [(1, {}, 1), (0, {}, 0), (1, {"Douai": 3}, 0)])
def test_a_raid_goes_only_to_a_prize_that_is_open(raids, guard, sent):
    prize = cell("Arras")
    seen = observed(INVADER, guard, prizes={prize: 1}, held=NORTH - {prize})
    orders = carried_out(seen, TO_PARIS, raids=raids)
    assert sum(order.why == detachments.RAID for order in orders.values()) == sent


def test_an_advancing_army_attacks_at_good_odds_and_not_at_bad_ones():
    plan = tactics(observed(INVADER, {"Le Quesnoy": 1}, held=NORTH), TO_PARIS)
    target = cell("Le Quesnoy")
    assert plan.eagerness(target, [0, 1], 3) > 0 == plan.eagerness(target, [0, 1], 1.2)


def test_an_army_that_withdraws_attacks_only_where_the_rules_demand_it():
    target = cell("Le Quesnoy")
    back = ArmyOrder("de-1st", "withdraw", ["Brussels"])
    free, bound = (
        tactics(observed(INVADER, {"Le Quesnoy": 1}, duties=duties), back)
        for duties in ((), [target])
    )
    assert free.eagerness(target, [0], 9) == 0 < bound.eagerness(target, [0], 1)


def test_an_attack_takes_no_more_corps_than_it_needs():
    plan = tactics(observed(INVADER, {"Le Quesnoy": 1}, held=NORTH), TO_PARIS)
    ways = [Approach(unit, cell("Mons"), CORPS) for unit in range(4)]
    (assault,) = plan.assaults({cell("Le Quesnoy"): ways}, lambda _: 4)
    assert len(assault.approaches) == 3


def test_a_corps_stops_where_its_supply_does():
    choices = {cell("Mons"): 0, cell("Cambrai"): 0}
    ends = [
        tactics(observed(INVADER, held=NORTH, in_supply=supplied), TO_PARIS).best(0, choices)
        for supplied in (lambda *_: True, lambda _, each: each in NORTH)
    ]
    assert ends == [cell("Cambrai"), cell("Mons")]
