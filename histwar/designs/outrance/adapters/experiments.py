"""1914 Offensive à outrance in the comparison's experiments."""

from datetime import timedelta

from histwar.designs.outrance.adapters.battle_model import SHARE_A_LEVEL
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.counters import INFANTRY
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.movement.reachability import FORCED_MARCH, Roads
from histwar.designs.outrance.position import condition, railways
from histwar.designs.outrance.state import INEFFECTIVE, MOVEMENT_POINTS, State
from histwar.designs.outrance.supply.phase import CheckDepots, CheckSupply, reset
from histwar.designs.outrance.supply.tracing import Network
from histwar.engine.adapters.experiments import Experiments, Fitness, MarchTrial
from histwar.engine.events import Umpire
from histwar.engine.game import settle
from histwar.engine.paths import spread
from histwar.engine.rules import Cuts
from histwar.sides import SIDES


def _cut(state: State, cuts: Cuts) -> None:
    number = state.hexes.number
    ends = (cut for cut in cuts if cut <= number.keys())
    state.cuts = frozenset(pair(*(number[name] for name in cut)) for cut in ends)


class OutranceExperiments(Experiments[State]):
    without_supply = (
        "9.4 and 15.4",
        "No ammunition halves a division. Hunger costs a level each turn.",
    )

    def run_supply_phase(self, state: State, cuts: Cuts, umpire: Umpire) -> None:
        _cut(state, cuts)
        for side in SIDES:
            state.side = side
            state.phase = "supply"
            state.pending = []
            reset(state)
            state.push(CheckDepots(), CheckSupply())
            while actions := settle(state, umpire):
                state.pending.pop().resolve(state, actions[0], umpire)
            railways.engineer(state, side, umpire)
        state.turn = min(state.turn + 1, CALENDAR.last_turn)

    def fitness(self, state: State, cuts: Cuts) -> dict[int, Fitness]:
        _cut(state, cuts)
        found = {}
        for network in (Network(state, side) for side in SIDES):
            for unit in state.on_map(network.side):
                counter = state.counter(unit)
                status = state.status[unit]
                if counter.formation and counter.attack[0]:
                    armed = bool(network.magazine(unit) or network.lines(unit))
                    steadiness = 1 - SHARE_A_LEVEL * status if status < INEFFECTIVE else 0.0
                    share = condition.attack(state, unit) / counter.attack[0] / (1 if armed else 2)
                    found[unit] = Fitness(share * steadiness, not armed)
        return found

    def march(self, state: State, start: int, days: int, forced: bool) -> MarchTrial:
        last = CALENDAR.days_of(state.turn)[0] + timedelta(days - 1)
        count = CALENDAR.turn_on(last) - state.turn + 1
        cells = [start]
        # It takes the bridges as it comes to them.
        roads = Roads(state.hexes, state.hexes.everywhere, frozenset(), flooded=False)
        edges = [roads.from_the_start(cell) for cell in range(len(state.hexes.ids))]
        for points in [*MOVEMENT_POINTS.values()] * count:
            cells = list(
                spread(cells, edges, points + (FORCED_MARCH[INFANTRY] if forced else 0)).cost
            )
        how = "forcing every march, and passing every check" if forced else "with no forced march"
        return MarchTrial(cells, f"{count} turns of two movement phases, {how}.", "7.1 and 7.2")


EXPERIMENTS = OutranceExperiments()
