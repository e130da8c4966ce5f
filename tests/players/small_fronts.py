"""Small positions on one design's board, for the layer and the commanders."""

import random
from datetime import date, timedelta

import histwar
from histwar.designs import find_design
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.players.army_layer.layer import ArmyLayer
from histwar.players.commanders.doctrine import Temper
from histwar.players.commanders.planned import Planned
from histwar.players.memory import Memory
from histwar.players.orders import nation_of, point_of, side_of

GROUND = find_design("schlieffen").editor.ground(histwar.new_game("schlieffen").position)
CORPS = 4
SCALE = Scale(
    stride_km=62,
    corps=CORPS,
    good_odds=2,
    poor_odds=1,
    bound_km=105,
    unsupplied_cost=2,
    caution=0.1,
    crowding=0,
)
EVERYWHERE = range(len(GROUND.points))


def cell(place):
    return GROUND.nearest(point_of(place))


def km(one, other):
    """Between cells or places."""
    one, other = (cell(each) if isinstance(each, str) else each for each in (one, other))
    return GROUND.km_from(one)[other]


def observed(armies, enemy=None, day="08-24", **changes):
    """`armies` gives each a place and its corps, and `enemy` gives places their corps."""
    troops = []
    for army, (place, corps) in armies.items():
        for number in range(corps):
            name = f"{army} {number}"
            troops.append(Troops(len(troops), cell(place), CORPS, army, (), name, nation_of(army)))
    theirs = {cell(place): CORPS * corps for place, corps in (enemy or {}).items()}
    first = date.fromisoformat(f"1914-{day}")
    fields = {
        "side": side_of(next(iter(armies))),
        "ground": GROUND,
        "scale": SCALE,
        "first_day": first,
        "last_day": first + timedelta(3),
        "troops": troops,
        "defence": theirs,
        "threat": theirs,
        "held": set(EVERYWHERE) - theirs.keys(),
        "prizes": {},
        "in_supply": lambda unit, cell: True,
    }
    return Observation(**fields | changes)


def layer_for(observation, memory=None):
    layer = ArmyLayer(lambda troops: "", memory or Memory())
    layer.roster.enrol(observation)
    return layer


def carried_out(observation, *orders, raids=0):
    return layer_for(observation).carry_out(observation, {o.army: o for o in orders}, raids)


def planned_orders(observation, memory=None, eve=None):
    memory = memory or Memory()
    briefing = layer_for(observation, memory).briefing(observation, {})
    commander = Planned(observation.side, Temper(), random.Random(1), memory, eve or {})
    return {order.army: order for order in commander(briefing)}
