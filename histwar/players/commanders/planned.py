"""A commander who starts from his side's war plan, and then reacts to what he sees.

He reads nothing of what really happened after his first day.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from math import dist
from random import Random

from histwar.engine.adapters.ground import lon_lat_at
from histwar.players.briefing import ArmyReport, Briefing
from histwar.players.commanders.assessment import ARMY_KM, NEAR_KM, Assessment
from histwar.players.commanders.doctrine import Temper, WingCommand
from histwar.players.commanders.reserves import Reserves
from histwar.players.commanders.war_plans import Axis, war_plan
from histwar.players.memory import Memory, WingMemory
from histwar.players.orders import ArmyOrder, army_name, name_of, point_of
from histwar.sides import Side

# An army that is further than this from a road is not on it.
ON_ITS_ROAD_KM = 60
# The time that the railways take to move an army towards the sea.
REDEPLOYMENT = timedelta(11)
# No two commanders judge odds quite alike.
TEMPERAMENT = 0.06


class Planned:
    def __init__(
        self, side: Side, temper: Temper, chance: Random, memory: Memory, eve: Mapping[str, str]
    ) -> None:
        """`eve` has the stances of the armies that were moving when he took command."""
        self._eve = eve
        self._plan = war_plan(side)
        nerve = chance.uniform(1 - TEMPERAMENT, 1 + TEMPERAMENT)
        self._temper = temper = temper._replace(
            give_way=temper.give_way * nerve,
            rally=temper.rally * nerve,
            press_on=temper.press_on * nerve,
            strike=temper.strike * nerve,
        )
        self._wings = [
            WingCommand(
                wing, temper, memory.wings.setdefault(wing.name, WingMemory()), self._plan.horizon
            )
            for wing in self._plan.wings
        ]
        self._reserves = Reserves(memory)
        self._memory = memory
        self._known = memory.known
        self._on_flank = memory.on_flank
        self._posts = memory.posts
        self._given_up = memory.given_up

    def _meet(self, army: ArmyReport, today: date) -> None:
        """An army that is first seen far from its own road has been moved already."""
        self._known.add(army.id)
        if places := self._plan.apart.get(army.id):
            ways = [dist(army.point, point_of(place)) for place in places]
            self._given_up[army.id] = ways.index(min(ways))
            return
        own = [w.wing.axes[army.id] for w in self._wings if army.id in w.wing.axes]
        off_its_road = min([axis.fix(army.point).aside_km for axis in own], default=999.0)
        if own and (off_its_road < ON_ITS_ROAD_KM or today <= self._plan.horizon):
            return
        road = min(self._plan.flank, key=lambda axis: axis.fix(army.point).aside_km)
        watching = self._plan.watch and army.id == self._plan.watch.army
        if road.fix(army.point).aside_km < ON_ITS_ROAD_KM and today > self._plan.horizon:
            self._on_flank[army.id] = self._plan.flank.index(road)
        elif not watching:
            lon, lat = lon_lat_at(army.point)
            self._posts[army.id] = [round(lon, 2), round(lat, 2)]

    def _in_line(self, briefing: Briefing, command: WingCommand) -> dict[str, ArmyReport]:
        elsewhere = self._on_flank.keys() | self._posts.keys()
        return {
            id_: briefing.armies[id_]
            for id_ in command.wing.axes
            if id_ in briefing.armies and id_ not in elsewhere
        }

    def _extend(self, briefing: Briefing, assessment: Assessment) -> None:
        """The army that can best be spared goes to the first road that is open on the flank."""
        main = self._wings[0]
        line = list(self._in_line(briefing, main).values())
        if not line or main.phase == "retreat" or briefing.last_day <= self._plan.horizon:
            return
        taken = [
            self._plan.flank[road] for id_, road in self._on_flank.items() if id_ in briefing.armies
        ]
        end = max([army.point[1] for army in line[:2]])
        roads = (
            axis
            for axis in self._plan.flank
            if axis not in taken and axis.points[2][1] > end + 25 and briefing.holds(axis.points[0])
        )
        if (road := next(roads, None)) is None:
            return
        threatened = briefing.enemy_near(road.points[2], ARMY_KM / 2) >= 1.5
        if (
            briefing.last_day + (REDEPLOYMENT / 2 if threatened else timedelta())
            < self._memory.next_move
        ):
            return
        spare = []
        for command in self._wings:
            armies = [a for a in self._in_line(briefing, command).values() if a.strength >= 1.5]
            # The main wing keeps its two ends and one army between. The other keeps its last army.
            if command is not main:
                spare += armies[:1] if len(armies) > 1 and not taken else []
            elif len(armies) > 3:
                spare += armies[1:-1]
        free = (army for army in spare if army.standing_order is None)
        if army := min(free, key=assessment.odds_without, default=None):
            self._on_flank[army.id] = self._plan.flank.index(road)
            self._memory.next_move = briefing.last_day + REDEPLOYMENT

    def _flank_order(
        self, briefing: Briefing, assessment: Assessment, army: ArmyReport, axis: Axis
    ) -> ArmyOrder:
        name = army_name(army.id)
        if axis.fix(army.point).aside_km > ON_ITS_ROAD_KM:
            why = f"{name} can be spared, and goes to extend the line towards the sea."
            place = axis.places[1 if briefing.holds(axis.points[1]) else 0]
            return ArmyOrder(army.id, "hold", [place], why=why, main_effort=True)
        depth = axis.depth_of(army.point)
        odds = assessment.odds_against(army)
        middle = axis.deepest / 2
        if odds < self._temper.strike or (odds < self._temper.press_on and depth < middle):
            goal = middle + (0.6 if odds < self._temper.strike else 0)
            why = f"{name} tries to get round the enemy's open flank."
            return ArmyOrder(army.id, "advance", axis.route(min(depth, goal - 0.1), goal), why=why)
        why = f"{name} has met the enemy on the open flank, and stands."
        return ArmyOrder(army.id, "hold", [axis.place_at(min(max(depth, 1), middle))], why=why)

    def _order_apart(self, briefing: Briefing, army: ArmyReport) -> ArmyOrder:
        places = self._plan.apart[army.id]
        given_up = self._given_up[army.id]
        post = point_of(places[given_up])
        enemy = briefing.enemy_near(post, NEAR_KM)
        odds = enemy / max(briefing.own_near(post, NEAR_KM), 0.5)
        # It leaves its first place to a stronger enemy, but a refuge only once that is besieged.
        if given_up:
            must_go = briefing.last_day > self._plan.horizon + REDEPLOYMENT and odds > 1.2
        else:
            must_go = odds > self._temper.give_way
        arrived = dist(army.point, post) < ON_ITS_ROAD_KM
        if arrived and (must_go or not briefing.holds(post)) and given_up < len(places) - 1:
            self._given_up[army.id] = given_up = given_up + 1
        place = places[given_up]
        name = army_name(army.id)
        if given_up and dist(army.point, point_of(place)) > ON_ITS_ROAD_KM / 2:
            why = f"{name} is outnumbered, so it falls back on {place}."
            return ArmyOrder(army.id, "withdraw", [place], why=why)
        return ArmyOrder(army.id, "hold", [place], why=f"{name} guards {place}, as planned.")

    def _watch_order(self, briefing: Briefing) -> Iterator[ArmyOrder]:
        watch = self._plan.watch
        if watch is None or watch.army in self._on_flank:
            return
        name = army_name(watch.army)
        if briefing.holds(point_of(watch.place)):
            self._on_flank[watch.army] = len(self._plan.flank) - 1
        elif briefing.last_day > self._plan.horizon + REDEPLOYMENT:
            why = f"{name} is to take {watch.place}, so that the rear is safe."
            yield ArmyOrder(watch.army, "advance", [watch.post, watch.place], why=why)
        else:
            why = f"{name} guards the railways against a sortie from {watch.place}."
            stance = "hold" if briefing.holds(point_of(watch.post)) else "advance"
            yield ArmyOrder(watch.army, stance, [watch.post], why=why)

    def _orders(self, briefing: Briefing, assessment: Assessment) -> Iterator[ArmyOrder]:
        self._extend(briefing, assessment)
        yield from self._watch_order(briefing)
        for command in self._wings:
            if armies := self._in_line(briefing, command):
                if command.phase is None:
                    command.take_over(briefing, armies, self._eve)
                yield from command.orders(briefing, assessment, armies)
        for id_, army in briefing.armies.items():
            if id_ in self._on_flank:
                yield self._flank_order(
                    briefing, assessment, army, self._plan.flank[self._on_flank[id_]]
                )
            elif id_ in self._given_up:
                yield self._order_apart(briefing, army)
            elif id_ in self._posts:
                lon, lat = self._posts[id_]
                place = lon, lat
                why = f"{army_name(id_)} holds its part of the line, near {name_of(place)}."
                yield ArmyOrder(id_, "hold", [place], why=why)

    def __call__(self, briefing: Briefing) -> list[ArmyOrder]:
        for army in briefing.armies.values():
            if army.id not in self._known:
                self._meet(army, briefing.first_day)
        assessment = Assessment(briefing, self._plan)
        orders = {order.army: order for order in self._orders(briefing, assessment)}
        main = self._wings[0]
        line = self._in_line(briefing, main)
        transfers = self._reserves.transfers(
            briefing, self._plan, main.phase, line, self._posts.keys(), self._on_flank.keys()
        )
        for host, formations in transfers.items():
            order = orders.get(host) or self._first_order(host, line)
            orders[host] = replace(order, joined_by=formations)
        return list(orders.values())

    def _first_order(self, army: str, line: dict[str, ArmyReport]) -> ArmyOrder:
        """For an army that is being formed, a march behind the end of the line."""
        self._known.add(army)
        axes = self._wings[0].wing.axes
        depth = min([axes[id_].depth_of(each.point) for id_, each in line.items()], default=1)
        place = axes[army].place_at(max(depth - 1, self._wings[0].wing.stand))
        why = f"{army_name(army)} is formed behind the threatened wing."
        return ArmyOrder(army, "hold", [place], why=why)
