"""Schlieffen's War in the comparison's experiments."""

from functools import lru_cache

from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.counters import CORPS, halved
from histwar.designs.schlieffen.components.hexes import Railways
from histwar.designs.schlieffen.movement.phase import FORCED_MARCH_POINTS
from histwar.designs.schlieffen.position.condition import allowance, strength
from histwar.designs.schlieffen.state import ELAN, FATIGUED, NORMAL, State
from histwar.designs.schlieffen.supply.phase import attrition, check_supply
from histwar.engine.adapters.experiments import Experiments, Fitness, MarchTrial
from histwar.engine.events import Umpire
from histwar.engine.paths import spread
from histwar.engine.rules import Cuts
from histwar.sides import SIDES

_railways = lru_cache(maxsize=4)(Railways)


class SchlieffenExperiments(Experiments[State]):
    without_supply = "8.7 and 8.8", "Strength is halved at once, and each turn may cost a step."

    def run_supply_phase(self, state: State, cuts: Cuts, umpire: Umpire) -> None:
        for side in SIDES:
            check_supply(state, side, umpire, _railways(state.components.hexes, cuts))
            attrition(state, side, umpire)

    def fitness(self, state: State, cuts: Cuts) -> dict[int, Fitness]:
        return {
            unit: Fitness(
                strength(state, unit, attacking=True) / state.counter(unit).factors[0],
                state.supply[unit] != "supplied",
            )
            for unit in state.of_kind(list(range(len(state.cell))), CORPS)
        }

    def march(self, state: State, start: int, days: int, forced: bool) -> MarchTrial:
        state = state.copy()
        count = round(days / calendar.DAYS_PER_TURN)
        corps = next(u for u in state.on_map("german") if state.counter(u).symbol == "infantry")
        state.supply[corps] = "supplied"
        # By morale: it can rest, go gently, or go as far as it may and be tired by that.
        reached: dict[int, set[int]] = {NORMAL: {start}}
        for _ in range(count):
            before = reached
            reached = {level: set() for level in (FATIGUED, NORMAL, ELAN)}
            for morale, cells in before.items():
                state.morale[corps] = morale
                points = allowance(state, corps)
                extra = FORCED_MARCH_POINTS if forced else 0
                paces = (
                    (1, 0),
                    (0, halved(points)),
                    (-1, points + (extra if morale > FATIGUED else 0)),
                )
                for change, budget in paces:
                    ends = spread(sorted(cells), state.components.hexes.marches, budget).cost
                    reached[min(max(morale + change, FATIGUED), ELAN)].update(ends)
        how = "with forced marches while it is fresh" if forced else "with no forced march"
        method = f"{count} turns, {how}. Going over half its allowance tires it, and halves that."
        return MarchTrial(set().union(*reached.values()), method, "10.2 and 10.6")


EXPERIMENTS = SchlieffenExperiments()
