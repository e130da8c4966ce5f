"""Grand Illusion in the comparison's experiments."""

from functools import lru_cache

from histwar.designs.grand_illusion.campaign import administration
from histwar.designs.grand_illusion.campaign.command import MOST_ACTIVATIONS
from histwar.designs.grand_illusion.components import calendar
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.components.hexes import Hexes
from histwar.designs.grand_illusion.movement import reachability
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import (
    EMERGENCY_UNTIL,
    is_supplied,
    on_emergency_supply,
)
from histwar.engine.adapters.experiments import Experiments, Fitness, MarchTrial
from histwar.engine.events import Umpire, counted
from histwar.engine.paths import spread
from histwar.engine.rules import Cuts


@lru_cache(maxsize=4)
def _cut_map(components: Components, cuts: Cuts) -> Hexes:
    return Components(components.graph, components.tables, cuts).maps[False]


def _is_short(state: State, unit: int) -> bool:
    german = state.counter(unit).side == "german"
    makeshift = german and on_emergency_supply(state, state.cell[unit])
    return makeshift or not is_supplied(state, unit)


class GrandIllusionExperiments(Experiments[State]):
    without_supply = (
        "8.4.3 and 11.3",
        "Emergency supply slows an army. With none, a corps loses a step a turn.",
    )

    def run_supply_phase(self, state: State, cuts: Cuts, umpire: Umpire) -> None:
        state.map = _cut_map(state.components, cuts)
        state.supply_cache = {}
        state.emergency_over = state.turn >= EMERGENCY_UNTIL
        administration.check_supply(state, umpire)
        state.turn += 1

    def fitness(self, state: State, cuts: Cuts) -> dict[int, Fitness]:
        state.map = _cut_map(state.components, cuts)
        state.supply_cache = {}
        return {
            unit: Fitness(state.strength(unit) / counter.strength[0], _is_short(state, unit))
            for unit, counter in enumerate(state.components.counters)
            if counter.fights and state.cell[unit] >= 0
        }

    def march(self, state: State, start: int, days: int, forced: bool) -> MarchTrial:
        points = next(c.movement[0] for c in state.components.counters if c.infantry_corps)
        sides = enumerate(state.map.beside)
        edges = [[(to, reachability.cost(state, at, to)) for to in around] for at, around in sides]
        count = round(days / calendar.DAYS_PER_TURN)
        each = MOST_ACTIVATIONS if forced else 1
        cells = [start]
        for _ in range(count * each):
            cells = list(spread(cells, edges, points).cost)
        share = "twice its army's share" if forced else "its army's share"
        method = f"{count} turns, with {counted(each, 'activation')} in each: {share} of the CAPS."
        return MarchTrial(cells, method, "8.2 and 8.4")


EXPERIMENTS = GrandIllusionExperiments()
