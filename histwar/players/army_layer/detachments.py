"""Troops that are taken out of the line, to guard a place, watch a fort or make a raid."""

from collections.abc import Iterable
from math import dist

from histwar.engine.adapters.player import Observation, Order, Troops

VITAL = "To lose this place is to lose the game."
MASK = "A fort behind the line has to be watched until it falls."
RAID = "A place that counts for victory has been left open."
# In strides: how near an enemy threatens a place, and from how far troops are called to it.
REACH = 1.6
CALL = 1.8
MOST_CORPS = 3
SCREENED = 0.3
# The share of its neighbours that encloses a cell, and how near its post a corps is idle.
ENCLOSED = 0.5
NEAR_KM = 110
# How far a raid goes, in strides, and how much its march counts for.
RAID_STRIDES = 2.2
RAID_EFFORT = 3
# The share of the ground round a fort that has to be taken for it to be behind the line.
BYPASSED = 0.65
# The same, if the enemy's field army has left it.
ABANDONED = 0.4
# On a board with smaller cells than this, a fortress has several, and each has to be entered.
FORTRESS_KM = 15


def _danger_to(observation: Observation, place: int) -> float:
    """The enemy's strength near a place. Those who would have to fight their way count for less."""
    ground = observation.ground
    distances = ground.km_from(place)
    reach = REACH * observation.scale.stride_km
    near = {cell: each for cell, each in observation.threat.items() if distances[cell] < reach}
    if not near:
        return 0
    screen = {each.cell for each in observation.troops}
    open_ = [place]
    seen = {place}
    for cell in open_:
        for other in ground.neighbours[cell]:
            if other not in seen and distances[other] < reach:
                seen.add(other)
                if other not in screen and other not in near:
                    open_.append(other)
    return sum([strength * (1 if cell in seen else SCREENED) for cell, strength in near.items()])


def post_garrisons(observation: Observation, orders: dict[int, Order]) -> set[int]:
    """Returns the units that it has given new orders."""
    scale = observation.scale
    free = [each for each in observation.troops if not each.worn]
    posted = set()
    for cell, forts in observation.vital.items():
        if cell not in observation.held:
            continue
        distances = observation.ground.km_from(cell)
        danger = min(_danger_to(observation, cell), scale.heaviest_attack)
        need = danger / (1.5 * scale.good_odds) - forts
        need = min(need, MOST_CORPS * scale.corps)
        while need > 0 and free:
            # Of two that are as near, the one with less to do elsewhere.
            troops = min(
                free, key=lambda t: distances[t.cell] + 0.3 * distances[orders[t.unit].goal]
            )
            if distances[troops.cell] > CALL * scale.stride_km:
                break
            free.remove(troops)
            orders[troops.unit] = Order(cell, "garrison", VITAL, orders[troops.unit].army, effort=2)
            posted.add(troops.unit)
            need -= troops.strength + 0.15 * scale.corps
    return posted


def _is_bypassed(observation: Observation, fort: int) -> bool:
    ring = [cell for cell in observation.ground.within(fort, 50) if cell != fort]
    taken = sum([cell in observation.held for cell in ring]) / len(ring)
    if not ABANDONED <= taken < BYPASSED:
        return taken >= BYPASSED
    return not any([cell in observation.threat and cell not in observation.forts for cell in ring])


def _least_missed(observation: Observation, fort: int, free: Iterable[Troops]) -> Troops | None:
    """A weak corps is worth a longer march than a strong one."""
    distances = observation.ground.km_from(fort)
    scale = observation.scale
    near = (each for each in free if distances[each.cell] < CALL * scale.stride_km)
    return min(
        near,
        key=lambda each: distances[each.cell] / scale.stride_km + 2 * each.strength / scale.corps,
        default=None,
    )


def mask_forts(observation: Observation, orders: dict[int, Order]) -> set[int]:
    """Returns the units that it has given new orders."""
    points = observation.ground.points
    scale = observation.scale
    cell_km = observation.ground.cell_km
    reach = 1.1 * cell_km if cell_km > FORTRESS_KM else 0
    foot = [each for each in observation.troops if not each.cavalry and not each.worn]
    posted = set[int]()
    for fort in (fort for fort in observation.forts if _is_bypassed(observation, fort)):
        inside = observation.threat.get(fort, 0)
        need = min(max(inside / 2, 0.2 * scale.corps), 2 * scale.corps)
        storming = observation.defence.get(fort, 0) * scale.good_odds
        if not reach and storming <= scale.corps:
            need = max(need, storming)
        free = []
        for each in foot:
            if dist(points[orders[each.unit].goal], points[fort]) <= reach:
                need -= each.strength
            elif each.unit not in posted and not orders[each.unit].journey:
                free.append(each)
        while need > 0 and (troops := _least_missed(observation, fort, free)):
            free.remove(troops)
            orders[troops.unit] = Order(
                fort, "advance", MASK, orders[troops.unit].army, road=[fort]
            )
            posted.add(troops.unit)
            need -= troops.strength
    return posted


def mop_up(observation: Observation, orders: dict[int, Order]) -> None:
    """Empty ground that the line has closed round is taken by idle troops beside it."""
    ground = observation.ground
    held = observation.held
    if ground.cell_km < FORTRESS_KM:
        return
    taken = {order.goal for order in orders.values()}
    for each in sorted(observation.troops, key=lambda troops: troops.strength):
        order = orders[each.unit]
        if each.worn or order.stance != "hold" or ground.km_from(order.goal)[each.cell] > NEAR_KM:
            continue
        for cell in ground.neighbours[order.goal]:
            around = ground.neighbours[cell]
            enclosed = sum([other in held for other in around]) >= ENCLOSED * len(around)
            if enclosed and not (cell in held or cell in taken or cell in observation.defence):
                orders[each.unit] = order._replace(goal=cell, stance="advance", effort=RAID_EFFORT)
                taken.add(cell)
                break


def raid(observation: Observation, orders: dict[int, Order], most: int) -> set[int]:
    """Returns the units that it has given new orders."""
    scale = observation.scale
    free = [
        each
        for each in observation.troops
        if not each.worn and orders[each.unit].why != MASK and not orders[each.unit].journey
    ]
    raids = []
    for cell, worth in observation.prizes.items() if most else ():
        if cell in observation.held or cell in observation.defence or worth < 0.5:
            continue
        distances = observation.ground.km_from(cell)
        guards = [
            s for at, s in observation.threat.items() if distances[at] < 0.7 * scale.stride_km
        ]
        for each in free:
            way = distances[each.cell] / scale.stride_km
            if way < RAID_STRIDES and sum(guards) <= each.strength:
                missed = each.strength / scale.corps * orders[each.unit].effort
                raids.append((way + missed / 2 - min(worth, 2) / 2, cell, each.unit))
    places = set[int]()
    posted = set[int]()
    for _, cell, unit in sorted(raids):
        if len(posted) < most and cell not in places and unit not in posted:
            orders[unit] = Order(cell, "advance", RAID, orders[unit].army, effort=RAID_EFFORT)
            places.add(cell)
            posted.add(unit)
    return posted
