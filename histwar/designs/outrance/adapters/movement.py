"""Where each counter should go in a movement phase, and what it should do there."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from histwar.designs.outrance.adapters import observation
from histwar.designs.outrance.campaign.attachment import members
from histwar.designs.outrance.combat import siege
from histwar.designs.outrance.components.catalogue import FOLDER
from histwar.designs.outrance.components.counters import (
    DEPOT,
    INFANTRY,
    SIEGE_GUNS,
    SIEGE_TRAIN,
    TRAIN,
)
from histwar.designs.outrance.movement import by_rail, force_orders, rest_and_dig
from histwar.designs.outrance.movement.reachability import Mover
from histwar.designs.outrance.position import (
    condition,
    line_up,
    prepared_attacks,
    railways,
    stacking,
)
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import GUARDED, OCCUPIED, WALLS, State
from histwar.engine.adapters import player
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Approach, Plan
from histwar.sides import enemy_of

# In hexes: a way that is worth a train, how far siege guns look for work, and a near enemy.
LONG_WAY = 17
SIEGE_REACH = 22
STRIKING_RANGE = 5
# Only this many of the hexes nearest to a goal are weighed.
SHORT_LIST = 14
UNPREPARED = 0.75
# In strides: what it costs to risk a forced march.
FORCING = 0.2


class Errand(NamedTuple):
    """A march to a hex, and then an order of some kind, which may be about another hex."""

    cell: int
    why: str
    then: str = ""
    target: int | None = None


class Itinerary:
    def __init__(self, state: State, plan: Plan) -> None:
        self._state = state
        self._plan = plan
        self._hexes = state.hexes
        self._ground = ground_of(state.components.graph, FOLDER)
        self._enemy = state.presence(enemy_of(state.side))
        self._close = self._hexes.around(self._enemy, 2)
        forts = self._hexes.set_of(observation.fortress_hexes(state, state.side).values())
        self._unsafe_for_guns = self._close | self._hexes.around(forts)
        self._attacks: dict[int, Errand] = {}

    def _reach(self, unit: int, forcing: bool = False) -> dict[int, int]:
        state = self._state
        here = self._state.cell[unit]
        if unit in state.second or prepared_attacks.is_pinned(state, (unit,), here):
            return {here: 0}
        mover = Mover(state, (unit,))
        if not forcing:
            mover.most = state.allowance
        return {
            cell: int(cost)
            for cell, cost in mover.reach().cost.items()
            if cell == here or not (mover.limits and mover.end_bar(cell))
        }

    def _is_stuck(self, unit: int, goal: int, best: int) -> bool:
        """Whether the straight way is barred by something other than the enemy, such as Holland."""
        here = self._state.cell[unit]
        way = self._hexes.distance(here, goal)
        return way > 5 and self._hexes.distance(best, goal) >= way - 1 and here not in self._close

    def _way_round(self, goal: int, start: int) -> Mapping[int, float]:
        """How far hexes are from a goal, for those that are nearer than the start."""
        hexes = self._hexes
        steps = {goal: 0}
        seen = ring = hexes.only(goal)
        for distance in range(1, 4 * LONG_WAY):
            ring = hexes.around(ring) - seen - self._enemy
            if start in ring or not ring:
                break
            seen |= ring
            steps.update(dict.fromkeys(ring & hexes.disc(start, 12), distance))
        return steps

    def _nearest(self, unit: int, goal: int, cells: Iterable[int], count: int) -> list[int]:
        state = self._state
        distances = self._ground.km_from(goal)
        cells = list(cells)
        near = nsmallest(count, cells, key=distances.__getitem__)
        if near and self._is_stuck(unit, goal, near[0]):
            steps = self._way_round(goal, state.cell[unit])
            near = nsmallest(count // 4 + 1, cells, key=lambda cell: steps.get(cell, inf))
        return [c for c in near if c not in state.stacks or stacking.has_room(state, c, [unit])]

    def plan_attacks(self, units: Iterable[int]) -> list[int]:
        """Returns those that are to take part."""
        state = self._state
        hexes = self._hexes
        plan = self._plan
        occupied = state.hexes_with(enemy_of(state.side), OCCUPIED)
        beside = set(hexes.around(occupied))
        targets = set(occupied)
        ways: dict[int, list[Approach]] = defaultdict(list)
        for unit in units:
            able = unit in plan.orders and (
                plan.orders[unit].stance in ("advance", "hold")
                or observation.owes_attacks(state, state.army[unit])
            )
            if (
                not able
                or not state.counter(unit).infantry_formation
                or not near_enemy(state, unit, STRIKING_RANGE)
            ):
                continue
            for cell, cost in self._reach(unit).items():
                for target in (
                    targets.intersection(hexes.neighbours[cell]) if cell in beside else ()
                ):
                    ready = cost + prepared_attacks.cost(state, cell, target) <= state.allowance
                    strength = condition.attack(state, unit) - line_up.hexside_penalty(
                        state, cell, target
                    )
                    ways[target].append(
                        Approach(unit, cell, strength * (1 if ready else UNPREPARED))
                    )
        for target, found in ways.items():
            # 9.2.2: only one army can attack a hex.
            armies = [state.army[unit] for unit in {way.unit: 0 for way in found}]
            army = max(armies, key=armies.count)
            ways[target] = [way for way in found if state.army[way.unit] == army]
        for assault in plan.assaults(dict(sorted(ways.items())), lambda _: 2):
            for way in assault.approaches:
                self._attacks[way.unit] = Errand(
                    way.cell, player.GOOD_ODDS, "prepare", assault.target
                )
        return list(self._attacks)

    def errand(self, unit: int) -> Errand | None:
        """None if it is best left alone."""
        state = self._state
        counter = state.counter(unit)
        here = state.cell[unit]
        attack = self._attacks.get(unit)
        if self._is_last_escort(unit) and not (attack and attack.cell == here):
            found: Errand | None = self._at_rest(unit)
        elif attack and stacking.has_room(state, attack.cell, [unit]):
            found = attack
        elif unit in self._plan.orders:
            found = self._for_troops(unit)
        elif force_orders.is_emplaced(state, unit) or counter.home or "loc" in counter.special:
            found = self._at_rest(unit)
        elif counter.type in (SIEGE_GUNS, SIEGE_TRAIN):
            found = self._for_siege_guns(unit)
        else:
            found = self._for_followers(unit)
        return found if found and (found.cell != here or found.then) else None

    def _is_last_escort(self, unit: int) -> bool:
        """8.8.1: siege guns that are left alone beside the enemy are lost."""
        state = self._state
        here = state.cell[unit]
        if unit not in self._plan.orders or here not in self._unsafe_for_guns:
            return False
        others = [other for other in state.stacks[here] if other != unit]
        guns = any([state.counter(u).type in (SIEGE_GUNS, SIEGE_TRAIN) for u in others])
        escorted = any([u in self._plan.orders for u in others])
        return guns and not escorted and self._plan.orders[unit].stance != "withdraw"

    def _at_rest(self, unit: int) -> Errand | None:
        state = self._state
        here = self._state.cell[unit]
        if state.status[unit] and not rest_and_dig.recovery_bar(state, unit):
            return Errand(here, "It has time to recover.", "rest")
        if rest_and_dig.digging_site(state, unit) is not None:
            return Errand(here, "It means to hold this ground.", "dig")
        return None

    def _by_train(self, unit: int, goal: int, cells: Iterable[int], why: str) -> Errand | None:
        state = self._state
        hexes = self._hexes
        side = self._state.side
        if state.rail_points.get(side, 0) < by_rail.fare(state, unit):
            return None
        lines = railways.operational(state, side, state.army[unit]) & hexes.with_double_track
        lines -= hexes.around(self._enemy, by_rail.STATION_DISTANCE - 1)
        stations = (c for c in cells if c in lines and c not in state.stations)
        for station in self._nearest(unit, state.cell[unit], stations, 1):
            ends = list(by_rail.destinations(state, unit, hexes.only(station)))
            end = min(ends, key=self._ground.km_from(goal).__getitem__, default=station)
            if hexes.distance(end, goal) < hexes.distance(station, goal) - LONG_WAY * 0.7:
                return Errand(station, why, "entrain", end)
        return None

    def _for_troops(self, unit: int) -> Errand | None:
        state = self._state
        plan = self._plan
        order = plan.orders[unit]
        goal, stance, why = order.goal, order.stance, order.why
        here = state.cell[unit]
        way = self._hexes.distance(state.cell[unit], goal)
        resting = state.status[unit] >= (1 if way <= 3 or stance == "rest" else 2)
        if resting and not rest_and_dig.recovery_bar(state, unit):
            return Errand(here, "It has time to recover.", "rest")
        if stance == "hold" and way <= 1:
            return self._at_rest(unit)
        by_train = order.journey and way > LONG_WAY
        fresh = not state.status[unit] and state.phase == "movement"
        reach = self._reach(unit, forcing=order.hurry and fresh and way > 7 and not by_train)
        if by_train and (journey := self._by_train(unit, goal, reach, why)):
            return journey
        cells = self._nearest(unit, goal, reach, SHORT_LIST)
        costs = {cell: FORCING if reach[cell] > state.allowance else 0.05 for cell in cells}
        stuck = cells and self._is_stuck(unit, goal, cells[0])
        best = cells[0] if stuck else plan.best(unit, costs | {here: 0})
        plan.note_move(unit, best)
        return Errand(best, why) if best != here else self._at_rest(unit)

    def _served(self, unit: int) -> list[int]:
        """Where the troops are that a follower belongs with."""
        state = self._state
        own = members(state, unit) if state.counter(unit).type == TRAIN else []
        own = own or [u for u in self._plan.orders if state.army[u] == state.army[unit]]
        foot = [u for u in own if state.counter(u).type == INFANTRY] or own
        return [
            state.journeys[u].destination if u in state.journeys else state.cell[u]
            for u in foot
            if state.cell[u] >= 0
        ]

    def _for_followers(self, unit: int) -> Errand | None:
        """Depots and trains keep behind their troops. Guns and small units stand with them."""
        state = self._state
        hexes = self._hexes
        counter = self._state.counter(unit)
        served = self._served(unit)
        if not served:
            return None
        here = state.cell[unit]
        guarded = state.hexes_with(state.side, GUARDED)
        if not counter.supply:
            if here in served:
                return None
            goal = min(served, key=self._ground.km_from(here).__getitem__)
        else:
            goal = min(served, key=lambda cell: sum([hexes.distance(cell, c) for c in served]))
        depot = state.components.depot_of.get(state.army[unit], unit)
        base = state.cell[depot] if counter.type == TRAIN else -1
        slack = 3 if counter.supply else 0

        def cost(cell: int) -> float:
            way = hexes.distance(cell, goal)
            exposed = cell in self._close and (counter.supply or cell not in guarded)
            beyond_supply = max(hexes.distance(cell, base) - 6, 0) if base >= 0 else 0
            branch = counter.type == DEPOT and cell not in hexes.with_double_track
            return (
                max(way - slack, 0)
                + 0.1 * way
                + (4 if exposed else 0)
                + 0.7 * min(beyond_supply, 3)
                + (1.5 if branch else 0.0)
            )

        if cost(here) < 0.5:
            return None
        reach = self._reach(unit)
        far = hexes.distance(here, goal) > LONG_WAY and counter.type == TRAIN
        if far:
            journey = self._by_train(unit, goal, reach, player.SERVICE)
            if journey:
                return journey
        cells = self._nearest(unit, goal, reach, 3 * SHORT_LIST)
        if cells and self._is_stuck(unit, goal, cells[0]):
            return Errand(cells[0], player.SERVICE)
        return Errand(min([here, *cells], key=cost), player.SERVICE)

    def _for_siege_guns(self, unit: int) -> Errand | None:
        """They go to the nearest fortress that their own infantry has come up to."""
        state = self._state
        hexes = self._hexes
        here = self._state.cell[unit]
        walls = state.hexes_with(enemy_of(state.side), WALLS)
        why = "It is needed against a fortress."
        sites = hexes.around(walls) & state.hexes_with(state.side, GUARDED)
        if here in sites:
            return Errand(here, why, "deploy") if siege.can_deploy(state, unit) else None
        near = list(sites & hexes.disc(here, SIEGE_REACH))
        if not near:
            return self._for_followers(unit)
        goal = min(near, key=self._ground.km_from(here).__getitem__)
        safe = (c for c in self._reach(unit) if c in sites or c not in self._close)
        return Errand(next(iter(self._nearest(unit, goal, safe, 3)), here), why)
