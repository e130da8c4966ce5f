"""1914: Germany at War in the comparison's experiments."""

from histwar.designs.germany_at_war.components.blocks import INFANTRY, LEADER
from histwar.designs.germany_at_war.components.calendar import ACTIVATION_DAYS
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply import attrition
from histwar.designs.germany_at_war.supply.tracing import isolated
from histwar.engine.adapters.experiments import Experiments, Fitness, MarchTrial
from histwar.engine.events import Umpire, counted
from histwar.engine.paths import spread
from histwar.engine.rules import Cuts
from histwar.sides import SIDES


class GermanyAtWarExperiments(Experiments[State]):
    without_supply = (
        "7.0.1 and 7.9",
        "Railways play no part. Only a block that is surrounded suffers.",
    )

    def run_supply_phase(self, state: State, cuts: Cuts, umpire: Umpire) -> None:
        for side in SIDES:
            attrition.attrition(state, side, umpire)

    def fitness(self, state: State, cuts: Cuts) -> dict[int, Fitness]:
        cut_off = {unit for side in SIDES for unit in isolated(state, side)}
        return {
            unit: Fitness(
                (state.face(unit).strength if unit not in cut_off else 0) / block.faces[0].strength,
                unit in cut_off,
            )
            for unit, block in enumerate(state.components.blocks)
            if block.kind != LEADER and state.cell[unit] >= 0
        }

    def march(self, state: State, start: int, days: int, forced: bool) -> MarchTrial:
        points = next(block.movement for block in state.components.blocks if block.kind == INFANTRY)
        count = max(round(days / ACTIVATION_DAYS), 1)
        cells = [start]
        for budget in [points + 1] * count + ([points] if forced else []):
            cells = list(spread(cells, state.components.areas.marches[False, False], budget).cost)
        disc = ", and a strategic move with the disc" if forced else ""
        method = f"{counted(count, 'activation')} by its leader, who has three in a month{disc}."
        return MarchTrial(cells, method, "7.4.1 and 7.4.2")


EXPERIMENTS = GermanyAtWarExperiments()
