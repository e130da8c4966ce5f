"""From a briefing for the commander to an order for each corps."""

from collections.abc import Callable, Container, Mapping, Sequence
from math import dist
from typing import cast

from histwar.engine.adapters.ground import Point
from histwar.engine.adapters.player import Observation, Order, Stance, Troops
from histwar.players.army_layer.detachments import mask_forts, mop_up, post_garrisons, raid
from histwar.players.army_layer.retirement import rest
from histwar.players.army_layer.roster import Roster
from histwar.players.army_layer.sectors import Station, places_in, sectors
from histwar.players.briefing import ArmyReport, Briefing, Contact, Formation
from histwar.players.memory import Memory
from histwar.players.orders import ArmyOrder, army_name, point_of
from histwar.players.routes import Route, towards

# Troops that are this far from a place on their own ground make a journey to it.
JOURNEY_KM = 140
MAIN_EFFORT = 1.6
FROM_ABOVE = 3
CONTACT_KM = 30
# How far an army will cut inside a place on its route.
CORNER_KM = 30
# The most front that a corps is given to keep in touch with its neighbours.
WIDEST_KM = 35
NO_ORDERS = "It has no orders, so it stays where it is."


class ArmyLayer:
    def __init__(self, first_army: Callable[[Troops], str], memory: Memory) -> None:
        self.roster = Roster(first_army, memory)
        self._memory = memory

    def briefing(self, observation: Observation, standing: Mapping[str, ArmyOrder]) -> Briefing:
        ground = observation.ground
        corps = observation.scale.corps
        centres = self.roster.centres(observation, self._memory.detached)
        armies = {}
        for army, troops in self.roster.armies(observation).items():
            strength = sum([each.strength for each in troops]) or 1
            supplied = [t.strength for t in troops if observation.in_supply(t.unit, t.cell)]
            formations = [
                Formation(
                    id=each.name,
                    point=ground.points[each.cell],
                    strength=each.strength / corps,
                    history=each.formations,
                    cavalry=each.cavalry,
                    tied=each.tied,
                )
                for each in troops
            ]
            armies[army] = ArmyReport(
                id=army,
                point=centres[army],
                formations=formations,
                in_supply=sum(supplied) / strength,
                worn=sum([each.worn for each in troops]) / len(troops),
                standing_order=standing.get(army),
            )
        return Briefing(
            side=observation.side,
            first_day=observation.first_day,
            last_day=observation.last_day,
            march_km=observation.scale.bound_km,
            armies=armies,
            enemy=[Contact(ground.points[c], s / corps) for c, s in observation.threat.items()],
            holds=lambda point: ground.nearest(point) in observation.held,
            prizes=[(ground.points[cell], worth) for cell, worth in observation.prizes.items()],
            owes_attacks=bool(observation.duties),
            lag_days=observation.scale.lag_days,
            contact_km=max(CONTACT_KM, 1.25 * ground.cell_km),
        )

    def carry_out(
        self,
        observation: Observation,
        given: Mapping[str, ArmyOrder],
        raids: int = 0,
        from_above: Container[str] = (),
    ) -> dict[int, Order]:
        """Up to `raids` corps are sent to take victory places that the enemy has left open.

        The orders of the armies in `from_above` are a user's, and come before all others.
        """
        armies = self.roster.armies(observation)
        centres = self.roster.centres(observation, self._memory.detached)
        orders = {a: given.get(a) or ArmyOrder(a, "hold", why=NO_ORDERS) for a in armies}
        ways = {army: _way(observation, centres[army], orders[army]) for army in armies}
        stations = {a: _station(observation, ways[a], orders[a], armies[a]) for a in armies}
        for army in (each for each in armies if each in from_above):
            # It keeps to where it was sent, and leaves its neighbours to keep in touch.
            stations[army] = stations[army]._replace(most_km=stations[army].half_width_km)
        found: dict[int, Order] = {}
        for army, sector in sectors(observation, stations).items():
            in_line = [each for each in armies[army] if not each.worn]
            places = places_in(observation, sector, in_line)
            late = _is_late(observation, ways[army], orders[army])
            road = _road(observation, ways[army]) if orders[army].stance == "advance" else ()
            for each in armies[army]:
                if each.worn and orders[army].stance != "withdraw":
                    found[each.unit] = rest(observation, each)._replace(army=army)
                else:
                    place = places.get(each.unit, stations[army].aim)
                    order = _corps_order(observation, each, place, orders[army])
                    effort = FROM_ABOVE if army in from_above else order.effort
                    found[each.unit] = order._replace(hurry=late, road=road, effort=effort)
        detached = mask_forts(observation, found)
        mop_up(observation, found)
        detached |= raid(observation, found, raids)
        detached |= post_garrisons(observation, found)
        self._memory.detached = {each.name for each in observation.troops if each.unit in detached}
        return found


def _way(observation: Observation, centre: Point, order: ArmyOrder) -> Route:
    """From where an army is to where it is to end."""
    if order.route:
        return Route([point_of(place) for place in order.route]).onward_from(centre)
    enemies = [observation.ground.points[cell] for cell in observation.threat]
    if order.stance in ("hold", "rest") or not enemies:
        return Route([centre])
    enemy = min(enemies, key=lambda point: dist(point, centre))
    if order.stance == "advance":
        return Route([centre, enemy])
    return Route([centre, towards(centre, enemy, -observation.scale.stride_km)])


def _is_journey(observation: Observation, start: Point, end: Point, stance: str) -> bool:
    ground = observation.ground
    marching = observation.scale.bound_km * 1.2 if stance in ("advance", "withdraw") else 0
    if dist(start, end) < max(JOURNEY_KM, marching):
        return False
    return any([cell in observation.held for cell in ground.within(ground.nearest(end), 15)])


def _station(
    observation: Observation, way: Route, order: ArmyOrder, troops: Sequence[Troops]
) -> Station:
    """An army goes a bound at a time, so that its corps keep abreast."""
    scale = observation.scale
    direct = len(order.route) == 1 and _is_journey(
        observation, way.points[0], way.points[-1], order.stance
    )
    corps = sum([each.strength for each in troops if not each.cavalry]) / scale.corps
    half_width = scale.frontage_km * (corps + 0.5) / 2
    return Station(
        aim=way.points[-1] if direct else way.at(way.straight_for(scale.bound_km, CORNER_KM)),
        half_width_km=half_width,
        most_km=scale.stretch * half_width if order.main_effort else WIDEST_KM * (corps + 0.5) / 2,
    )


def _road(observation: Observation, way: Route) -> set[int]:
    ground = observation.ground
    step = max(ground.cell_km / 2, 8)
    steps = int(min(way.length, observation.scale.bound_km) / step)
    return {ground.nearest(way.at(step * (each + 1))) for each in range(steps)}


def _is_late(observation: Observation, way: Route, order: ArmyOrder) -> bool:
    if order.by is None:
        return False
    days_a_turn = (observation.last_day - observation.first_day).days + 1
    turns_left = max(((order.by - observation.first_day).days + 1) / days_a_turn, 1)
    return way.length > turns_left * observation.scale.stride_km


def _own_ground_near(observation: Observation, place: Point) -> int:
    ground = observation.ground
    cell = ground.nearest(place)
    if cell in observation.held:
        return cell
    own = [c for c in ground.within(cell, observation.scale.stride_km) if c in observation.held]
    return min(own, key=lambda c: dist(ground.points[c], place), default=cell)


def _corps_order(observation: Observation, troops: Troops, place: Point, order: ArmyOrder) -> Order:
    ground = observation.ground
    advancing = order.stance == "advance"
    return Order(
        goal=ground.nearest(place) if advancing else _own_ground_near(observation, place),
        stance=cast(Stance, order.stance),
        why=order.why or f"{army_name(order.army)} has orders to {order.words}.",
        army=order.army,
        effort=MAIN_EFFORT if order.main_effort else 1,
        journey=_is_journey(observation, ground.points[troops.cell], place, order.stance),
    )
