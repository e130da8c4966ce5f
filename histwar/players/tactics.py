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
        self._lures = {cell: weights.greed * min(worth, 2.5) for cell, worth in prizes}
        self._salients: dict[int, float] = {}
        self._claimed: set[int] = set()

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
            self._salients[cell] = self._weights.cohesion * max(hostile / len(around) - 0.5, 0)
        return self._salients[cell]

    def _attractions(self, unit: int, costs: Mapping[int, float]) -> list[tuple[float, int]]:
        order = self.orders[unit]
        noise = self._noise
        lures = self._lures
        way = self._observation.ground.km_from(order.goal)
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
        if cell in self._danger:
            wary = weights.caution * (2 if self.orders[unit].stance in ("withdraw", "rest") else 1)
            cost += scale.caution * wary * self._exposure(cell, own + others) + self._salient(cell)
        return cost

    def worth(self, unit: int, cell: int) -> float:
        return self._attractions(unit, {cell: 0})[0][0] - self._drawbacks(unit, cell)

    def best(self, unit: int, costs: Mapping[int, float]) -> int:
        most = -inf
        best = -1
        for attraction, cell in sorted(self._attractions(unit, costs), reverse=True):
            if attraction <= most:
                break
            if (worth := attraction - self._drawbacks(unit, cell)) > most:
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
        to_goal = self._observation.ground.km_from(self.orders[unit].goal)
        return (to_goal[self._cells[unit]] - to_goal[cell]) / self._observation.scale.stride_km

    def _needed(self, target: int, units: Sequence[int]) -> float:
        """The odds at which these troops would attack."""
        scale = self._observation.scale
        observation = self._observation
        if target in observation.duties:
            return scale.poor_odds / 2
        stances = [self.orders[unit].stance for unit in units]
        if 2 * stances.count("attack") < len(stances):
            return 1.25 * max(self._weights.odds, 1) * scale.good_odds / self._boldness
        keen = self._weights.odds * scale.good_odds * (1 + self._salient(target))
        return keen * (1 - 0.05 * min(observation.prizes.get(target, 0), 3)) / self._boldness

    def eagerness(self, target: int, units: Iterable[int], odds: float) -> float:
        ordered = [unit for unit in units if unit in self.orders]
        if not ordered or odds < (needed := self._needed(target, ordered)):
            return 0
        return min(odds / needed, 2) + min(self._observation.prizes.get(target, 0), 4)

    def _may_join(self, unit: int, target: int) -> bool:
        stance = self.orders[unit].stance
        if stance in ("rest", "garrison") or self._troops[unit].worn:
            return False
        slack = {"attack": 0.5, "hold": 0.35, "withdraw": 0}[stance] * self._weights.pugnacity + 0.1
        return target in self._observation.duties or self.progress(unit, target) >= -slack

    def _muster(
        self, target: int, ways: Sequence[Approach], room: Mapping[int, int], support: float
    ) -> Assault | None:
        defence = max(self._observation.defence[target], 0.5)
        enough = MARGIN * self._observation.scale.good_odds * defence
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
