"""The shared strategies, on small pictures of one design's board."""

import random
from datetime import date

import histwar
from histwar.designs import find_design
from histwar.engine.adapters.ground import point_at
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.players import general
from histwar.players.directives import directives_in, overrule
from histwar.players.garrisons import post_garrisons
from histwar.players.historical import historical_orders
from histwar.players.tactics import Tactics
from histwar.players.weights import Weights
from histwar.staging.questions import changes_of

GROUND = find_design("schlieffen").editor.ground(histwar.new_game("schlieffen")._state)
REIMS, SEDAN, PARIS, MONS, MEAUX = (
    GROUND.nearest(point_at(*place))
    for place in ((4.03, 49.26), (4.94, 49.7), (2.35, 48.85), (3.95, 50.45), (2.88, 48.96))
)
EAST = {cell for cell, (x, _) in enumerate(GROUND.points) if x >= GROUND.points[REIMS][0]}
BEYOND = next(cell for cell in GROUND.neighbours[REIMS] if cell not in EAST)


def observation(*cells, enemy=(), day=date(1914, 9, 4), **more):
    troops = [Troops(n, cell, 4, "de-1st", ("de-IV",), n) for n, cell in enumerate(cells)]
    fields = {"held": EAST, "prizes": {}, "in_supply": lambda *_: True, **more}
    scale = Scale(
        62, 4, good_odds=2, poor_odds=1, guard=0.6, unsupplied_cost=2, caution=0.2, crowding=0
    )
    return Observation(
        "german", GROUND, scale, day, day, troops, dict(enemy), dict(enemy), **fields
    )


def plan(seen):
    return Tactics(seen, general.general_orders(seen, Weights()), Weights(), random.Random(1))


def test_the_general_marches_on_an_undefended_prize():
    assert plan(observation(REIMS, prizes={PARIS: 4})).orders[0][:2] == (PARIS, "attack")


def test_the_general_gives_ground_when_he_is_outflanked():
    ring = dict.fromkeys(GROUND.neighbours[MONS][:4], 8)
    order = plan(observation(MONS, enemy=ring)).orders[0]
    assert (order.stance, order.why) == ("withdraw", general.OUTFLANKED)
    assert order.goal in EAST


def test_the_general_attacks_at_good_odds_and_not_at_bad_ones():
    tactics = plan(observation(REIMS, REIMS, REIMS, enemy={BEYOND: 3}, prizes={BEYOND: 1}))
    assert tactics.eagerness(BEYOND, [0, 1, 2], 4) > 0 == tactics.eagerness(BEYOND, [0, 1, 2], 1)


def test_the_general_stops_where_his_supply_does():
    choices = {REIMS: 0, BEYOND: 0}
    in_supply, unfed = (
        plan(observation(REIMS, prizes={PARIS: 4}, in_supply=f))
        for f in (lambda *_: 1, lambda _, c: c in EAST)
    )
    assert (in_supply.best(0, choices), unfed.best(0, choices)) == (BEYOND, REIMS)


def test_a_threatened_place_that_would_lose_the_game_is_garrisoned():
    seen = observation(REIMS, enemy={BEYOND: 9}, vital=[REIMS])
    post_garrisons(seen, orders := historical_orders(seen))
    assert orders[0][:2] == (REIMS, "garrison")


def test_history_sends_a_corps_where_its_army_was_and_a_directive_sends_it_elsewhere():
    seen = observation(MONS)
    orders = historical_orders(seen)
    assert GROUND.km_from(MEAUX)[orders[0].goal] < 50
    overrule(seen, orders, directives_in(changes_of("kluck-west-of-paris", None))[0])
    assert GROUND.points[orders[0].goal][0] < GROUND.points[MONS][0] - 40
    assert "west of Paris" in orders[0].why
