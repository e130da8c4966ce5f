"""What a block stands to lose in an area, for the computer players.

There are no dice, so a battle's result can be worked out from a guess at the enemy's blocks.
"""

from collections import defaultdict

from histwar.designs.germany_at_war.adapters import observation
from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN
from histwar.designs.germany_at_war.components.blocks import FRANCE, GERMANY, INFANTRY, LEADER
from histwar.designs.germany_at_war.state import State
from histwar.engine.adapters.player import Assault
from histwar.sides import Side, enemy_of

# The stars that an attack is expected to have.
STARS = 4
# How much of their strength attackers are expected to bring from the next area but one.
SECOND_LINE = 0.75
# The hits that attackers will risk from a counterattack.
TRAP = 12


def _valour(state: State, side: Side) -> int:
    return state.valour[GERMANY if side == "german" else FRANCE]


class Peril:
    def __init__(self, state: State, side: Side) -> None:
        self._state = state
        self._side = side
        # By area: the firepower and the steps of those who are there.
        self._defenders: dict[int, tuple[float, int]] = {}
        areas = state.components.areas
        enemy = enemy_of(side)
        attackers: dict[int, list[float]] = defaultdict(list)
        for home in state.present[enemy]:
            blocks = observation.guesses(state, side, home)
            if not blocks or areas.terrain[home] == GREAT_BRITAIN:
                continue
            shares = {home: 1.0}
            for near in areas.beside[home]:
                shares[near] = 1 / 2 ** areas.rivers[home][near]
            for near in areas.beside[home] - state.present[side]:
                for far in areas.beside[near]:
                    share = SECOND_LINE / 2 ** areas.rivers[near][far]
                    shares[far] = max(shares.get(far, 0), share)
            for area, share in shares.items():
                attackers[area] += [share * strength for strength in blocks]
        self._attack = {
            area: sum(sorted(found)[-areas.stacking[area] :]) + STARS + _valour(state, enemy)
            for area, found in attackers.items()
        }

    def _defence(self, unit: int, area: int) -> float:
        state = self._state
        ground = state.components.areas.bonus[area] if state.block(unit).kind == INFANTRY else 0
        return state.face(unit).strength + ground

    def _steps(self, unit: int) -> int:
        return 0 if self._state.block(unit).kind == LEADER else self._state.steps[unit]

    def _count_defenders(self, area: int) -> tuple[float, int]:
        state = self._state
        stack = state.stack(self._side, area)
        defence = sum([self._defence(each, area) for each in stack]) + _valour(state, self._side)
        if state.holder(area) == self._side:
            defence += observation.GARRISON * len(state.garrisons.get(area, ()))
        self._defenders[area] = defence, sum(map(self._steps, stack))
        return self._defenders[area]

    def recount(self) -> None:
        """Its own blocks may have moved."""
        self._defenders.clear()

    def of(self, unit: int, area: int) -> float:
        """The share of a block that the enemy's next attack would cost, were it there."""
        if area not in self._attack:
            return 0
        defence, steps = self._defenders.get(area) or self._count_defenders(area)
        if self._state.cell[unit] != area:
            defence += self._defence(unit, area)
            steps += self._steps(unit)
        return min(max(self._attack[area] - defence, 0) / (1.4 * steps or 1), 1)

    def reaches(self, area: int) -> bool:
        return area in self._attack

    def is_a_trap(self, assault: Assault, support: float) -> bool:
        """Whether an attack would leave the enemy standing, and able to crush it in his turn."""
        state = self._state
        area = assault.target
        enemy = observation.seen(state, self._side, area)
        margin = sum([way.strength for way in assault.approaches]) + support - enemy.in_defence
        if margin >= enemy.on_the_march or area not in self._attack:
            return False
        defence = sum([self._defence(way.unit, area) for way in assault.approaches])
        reply = self._attack[area] - max(margin, 0) / 2
        return reply - defence - _valour(state, self._side) > TRAP
