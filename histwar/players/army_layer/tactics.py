"""Carrying out orders: which cell to march to, and which attacks to make."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from random import Random

from histwar.engine.adapters.player import Approach, Assault, Observation, Order
from histwar.players.weights import Weights

# How much more than the least that will do an attack is given, if the troops are at hand.
MARGIN = 1.35
# In strides: the most that danger can weigh, and the noise that makes games differ.
WORST_DANGER = 2.5
NOISE = 0.08
# In strides: how far troops turn aside for an undefended victory place.
LURE = 0.25
# A prize that is worth this much wins the game, and is attacked at poor odds.
DECISIVE = 4
# In strides: how much of its march a corps gives up to join an attack.
TURN_ASIDE = 0.5
# The longest way round that it takes to an attack.
LANE_KM = 65
# In strides: how much further from its goal than it is now a corps will attack, by stance.
STRAY = {"advance": 0.3, "hold": 0.0}
# In strides: what it costs to stand on the enemy's ground with no order to advance.
TRESPASS = 0.8
# How much danger counts, by stance.
WARINESS = {"advance": 1, "garrison": 1, "hold": 2, "rest": 5, "withdraw": 5}


class Tactics:
    def __init__(
        self, observation: Observation, orders: Mapping[int, Order], weights: Weights, noise: Random
    ) -> None:
        self.orders = orders
        self._observation = observation
        self._weights = weights
        ground = observation.ground
        scale = observation.scale
        self._troops = {each.unit: each for each in observation.troops}
        self._cells = {each.unit: each.cell for each in observation.troops}
        self._friends: dict[int, float] = defaultdict(float)
        for each in observation.troops:
            self._friends[each.cell] += each.strength
        self._danger: dict[int, float] = defaultdict(float)
        for cell, strength in observation.threat.items():
            for near in ground.within(cell, 0.7 * scale.stride_km):
                self._danger[near] += strength / 2
            self._danger[cell] += strength / 2
            for near in ground.neighbours[cell]:
                self._danger[near] += strength / 4
        self._noise = [noise.uniform(0, NOISE) for _ in range(61)]
        self._boldness = noise.uniform(0.93, 1.07)
        prizes = (
            (c, worth) for c, worth in observation.prizes.items() if c not in observation.held
        )
        self._lures = {cell: LURE * weights.greed * min(worth, 2.5) for cell, worth in prizes}
        self._salients: dict[int, float] = {}
        self._journeys: dict[int, Sequence[float]] = {}
        self._claimed: set[int] = set()

    def _km_to_goal(self, order: Order) -> Sequence[float]:
        ground = self._observation.ground
        if not order.journey:
            return ground.km_from(order.goal)
        if order.goal not in self._journeys:
            self._journeys[order.goal] = ground.km_through(order.goal, self._observation.held)
        return self._journeys[order.goal]

    def _exposure(self, cell: int, here: float) -> float:
        """By how much the enemy nearby outweighs those who would stand in and beside a cell."""
        friends = self._friends
        observation = self._observation
        beside = sum([friends.get(other, 0) for other in observation.ground.neighbours[cell]])
        odds = self._danger[cell] / (here + beside / 2 + 0.1)
        return min(max(odds - 0.6 * observation.scale.good_odds, 0), WORST_DANGER)

    def _salient(self, cell: int) -> float:
        """What it costs that more than half of the ground around a cell is the enemy's."""
        if cell not in self._salients:
            held = self._observation.held
            around = self._observation.ground.neighbours[cell]
            hostile = sum([c not in held and c not in self._claimed for c in around])
            self._salients[cell] = (
                0.4 * self._weights.cohesion * max(hostile / len(around) - 0.5, 0)
            )
        return self._salients[cell]

    def _attractions(self, unit: int, costs: Mapping[int, float]) -> list[tuple[float, int]]:
        order = self.orders[unit]
        noise = self._noise
        lures = self._lures
        way = self._km_to_goal(order)
        pace = 1 / self._observation.scale.stride_km
        if order.stance == "garrison":
            lures = {order.goal: 10}
        return [
            (noise[(unit * 7 + cell) % 61] - way[cell] * pace + lures.get(cell, 0) - cost, cell)
            for cell, cost in costs.items()
        ]

    def _drawbacks(self, unit: int, cell: int) -> float:
        observation = self._observation
        weights = self._weights
        own = self._troops[unit].strength
        scale = observation.scale
        others = self._friends.get(cell, 0)
        if self._cells[unit] == cell:
            others -= own
        cost = weights.crowding * scale.crowding * others / scale.corps
        if not observation.in_supply(unit, cell):
            cost += weights.unsupplied_cost * scale.unsupplied_cost
        order = self.orders[unit]
        if order.stance != "advance" and cell not in observation.held and cell != order.goal:
            cost += TRESPASS
        if cell in self._danger:
            wary = weights.caution * WARINESS[order.stance]
            cost += scale.caution * wary * self._exposure(cell, own + others) + self._salient(cell)
        return cost

    def worth(self, unit: int, cell: int) -> float:
        return self._attractions(unit, {cell: 0})[0][0] - self._drawbacks(unit, cell)

    def best(
        self, unit: int, costs: Mapping[int, float], risk: Callable[[int], float] | None = None
    ) -> int:
        most = -inf
        best = -1
        for attraction, cell in sorted(self._attractions(unit, costs), reverse=True):
            if attraction <= most:
                break
            worth = attraction - self._drawbacks(unit, cell) - (risk(cell) if risk else 0)
            if worth > most:
                most = worth
                best = cell
        return best

    def note_move(self, unit: int, cell: int) -> None:
        strength = self._troops[unit].strength
        self._friends[self._cells[unit]] -= strength
        self._friends[cell] += strength
        self._cells[unit] = cell
        self._claimed.add(cell)
        self._lures.pop(cell, None)

    def progress(self, unit: int, cell: int) -> float:
        to_goal = self._km_to_goal(self.orders[unit])
        return (to_goal[self._cells[unit]] - to_goal[cell]) / self._observation.scale.stride_km

    def _needed(self, target: int, units: Sequence[int]) -> float:
        """The odds at which these troops would attack."""
        scale = self._observation.scale
        observation = self._observation
        if target in observation.duties:
            return scale.poor_odds / 2
        stances = [self.orders[unit].stance for unit in units]
        if 2 * stances.count("advance") < len(stances):
            return 1.25 * max(self._weights.odds, 1) * scale.good_odds / self._boldness
        if observation.prizes.get(target, 0) >= DECISIVE:
            return scale.poor_odds / self._boldness
        keen = self._weights.odds * scale.good_odds * (1 + self._salient(target))
        return keen * (1 - 0.05 * min(observation.prizes.get(target, 0), 3)) / self._boldness

    def eagerness(self, target: int, units: Iterable[int], odds: float) -> float:
        ordered = [unit for unit in units if unit in self.orders]
        wanted = any([self._may_join(unit, target) for unit in ordered])
        if not wanted or odds < (needed := self._needed(target, ordered)):
            return 0
        return min(odds / needed, 2) + min(self._observation.prizes.get(target, 0), 4)

    def may_turn_aside(self, unit: int, target: int, march: float) -> bool:
        slack = TURN_ASIDE * self._weights.pugnacity
        if target in self._observation.duties or self._bars_the_road(unit, target):
            return True
        if self._is_a_sally(unit, target):
            return True
        return self.progress(unit, target) >= march - slack and self._is_in_its_lane(unit, target)

    def _is_a_sally(self, unit: int, target: int) -> bool:
        observation = self._observation
        reach = observation.scale.sally * observation.scale.stride_km
        order = self.orders[unit]
        if not reach or order.stance not in STRAY or target in observation.forts:
            return False
        return observation.ground.km_from(order.goal)[target] <= reach

    def _is_in_its_lane(self, unit: int, cell: int) -> bool:
        """Whether going by way of a cell adds little to the way to a unit's goal."""
        ground = self._observation.ground
        to_goal = self._km_to_goal(self.orders[unit])
        here = self._cells[unit]
        detour = ground.km_from(here)[cell] + to_goal[cell] - to_goal[here]
        return detour <= self._weights.pugnacity * LANE_KM

    def _bars_the_road(self, unit: int, target: int) -> bool:
        """Troops can be outflanked, but a fort on an army's road closes its railway."""
        order = self.orders[unit]
        if target in self._observation.gates:
            return order.stance == "advance"
        return target in order.road and target in self._observation.forts

    def _may_join(self, unit: int, target: int) -> bool:
        stance = self.orders[unit].stance
        observation = self._observation
        if stance in ("garrison", "rest") or self._troops[unit].worn:
            return False
        if target in observation.duties:
            return True
        if stance not in STRAY:
            return False
        if self._bars_the_road(unit, target) or self._is_a_sally(unit, target):
            return True
        if target in observation.forts and target not in observation.held:
            return False
        # Troops that are holding will throw out an enemy who has broken into their own ground.
        if self._is_surrounded(target):
            return self.progress(unit, target) >= -0.7
        return self.progress(unit, target) >= -STRAY[stance] * self._weights.pugnacity

    def _is_surrounded(self, cell: int) -> bool:
        held = self._observation.held
        around = self._observation.ground.neighbours[cell]
        return cell in held or 3 * sum([each in held for each in around]) >= 2 * len(around)

    def _muster(
        self, target: int, ways: Sequence[Approach], room: Mapping[int, int], support: float
    ) -> Assault | None:
        defence = max(self._observation.defence[target], 0.5)
        scale = self._observation.scale
        # The rules count the attacks that they demand, and not how well they go.
        odds = scale.poor_odds if target in self._observation.duties else scale.good_odds
        enough = MARGIN * odds * defence
        chosen: dict[int, Approach] = {}
        taken: dict[int, int] = defaultdict(int)
        strength = support
        for way in ways:
            if way.unit not in chosen and taken[way.cell] < room[way.cell]:
                chosen[way.unit] = way
                strength = strength + way.strength
                taken[way.cell] += 1
                if strength >= enough:
                    break
        if value := self.eagerness(target, chosen, strength / defence):
            gain = sum([self.progress(unit, target) for unit in chosen]) / len(chosen)
            if any([self._bars_the_road(unit, target) for unit in chosen]):
                gain += 1
            return Assault(target, tuple(chosen.values()), value + max(gain, -0.5))
        return None

    def assaults(
        self,
        ways: Mapping[int, Sequence[Approach]],
        room: Callable[[int], int],
        support: Mapping[int, float] | None = None,
    ) -> list[Assault]:
        willing = {
            target: sorted(
                (way for way in found if self._may_join(way.unit, target)),
                key=lambda way: (-way.strength, way.cell != self._cells[way.unit]),
            )
            for target, found in ways.items()
            if target in self._observation.defence
        }
        space = {way.cell: room(way.cell) for found in willing.values() for way in found}

        def muster(target: int, busy: set[int]) -> Assault | None:
            free = [way for way in willing[target] if way.unit not in busy]
            return self._muster(target, free, space, (support or {}).get(target, 0))

        chosen = []
        busy = set[int]()
        alone = filter(None, [muster(target, busy) for target in willing])
        for hoped in sorted(alone, key=lambda assault: -assault.value):
            if assault := muster(hoped.target, busy):
                chosen.append(assault)
                for way in assault.approaches:
                    busy.add(way.unit)
                    space[way.cell] -= 1
        return chosen
