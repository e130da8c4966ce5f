"""7.1: what each step costs, and how far a Force can get."""

from functools import cached_property, lru_cache

from histwar.designs.outrance.components.counters import CAVALRY, DEPOT, INFANTRY
from histwar.designs.outrance.components.grid import Sides, spread
from histwar.designs.outrance.components.hexes import (
    BRIDGE_COST,
    INUNDATION_COST,
    RIVER_COST,
    Hexes,
    pair,
)
from histwar.designs.outrance.position import railways, restrictions
from histwar.designs.outrance.position.army_areas import area_of
from histwar.designs.outrance.position.zones import BLOCKED, FORTIFIED, IN_ZONE, frontier
from histwar.designs.outrance.state import (
    DEMORALIZED,
    GUARDED,
    INFANTRY_FORMATION,
    Force,
    State,
)
from histwar.designs.outrance.supply.depots import depot_area
from histwar.engine.events import Event
from histwar.engine.masks import CellSet
from histwar.engine.paths import Reach
from histwar.sides import Side, enemy_of

ENTER_ZONE = 2
LEAVE_ZONE = 1
ZONE_TO_ZONE = 6
ZONE_TO_FRIENDS = 4
ENEMY_FORTRESS = 2
FORCED_MARCH = {INFANTRY: 3, CAVALRY: 7}
POOR_CAVALRY_UNTIL = 9

_BLOCKED = Event("7.1.2", "No counter can enter a hex that the enemy holds.")
_OUT_OF_AREA = Event("5.3.1", "It may come alongside the enemy only inside its army's area.")
_POOR_DOCTRINE = Event("8.4", "Until turn 10, cavalry cannot counter-move up to enemy infantry.")
_REAR_GUARDS = Event("8.7.1", "Guards of the rear keep out of the enemy's zones of control.")
_DEMORALIZED = Event("6.4", "A demoralized formation would flee from an enemy zone of control.")
_NO_ESCORT = Event("15.6.2", "Wagons and guns enter an enemy zone only where troops guard them.")


class Roads(dict[int, tuple[tuple[int, int], ...]]):
    """For each hex, the cost to each neighbour, as one side finds the bridges."""

    def __init__(
        self, hexes: Hexes, ground: CellSet, lost: frozenset[object], flooded: bool
    ) -> None:
        self._hexes = hexes
        self._ground = ground
        self._lost = lost
        self._flooded = flooded

    def crossing(self, here: int, there: int) -> tuple[int, bool]:
        """Its cost, and whether only a counter that began beside it may cross (7.1.5)."""
        hexes = self._hexes
        ends = pair(here, there)
        cost = hexes.ground_cost(here, there)
        river = hexes.river(here, there)
        if self._flooded and ends in hexes.inundation:
            return cost + INUNDATION_COST, True
        ours = here in self._ground and there in self._ground
        if ours and there in hexes.bridges[here] and ends not in self._lost:
            return cost + BRIDGE_COST, False
        return cost + RIVER_COST[river], river == "grand"

    def from_the_start(self, here: int) -> tuple[tuple[int, int], ...]:
        hexes = self._hexes
        awkward = [(there, self.crossing(here, there)[0]) for there in hexes.awkward[here]]
        return (*hexes.plain[here], *awkward)

    def __missing__(self, here: int) -> tuple[tuple[int, int], ...]:
        sides = self._hexes.plain[here]
        for there in self._hexes.awkward[here]:
            cost, restricted = self.crossing(here, there)
            sides += () if restricted else ((there, cost),)
        self[here] = sides
        return sides


_roads = lru_cache(maxsize=8)(Roads)


def roads(state: State, side: Side) -> Roads:
    lost = state.blown_bridges
    # 24.6
    if "pontoon" in state.used:
        lost |= {state.hexes.pontoon}
    return _roads(state.hexes, state.ground(side), lost, state.flooded)


def forced_march_limit(state: State, force: Force) -> int:
    """7.2.1, 7.2.2a and 22.1: that of its slowest counter."""
    lead = state.counter(force[0])
    if lead.nation == "France" and state.turn == 1 and state.phase == "movement":
        return 0
    return min([FORCED_MARCH.get(state.counter(unit).type, 0) for unit in force])


class Mover:
    """A Force about to move, with all that bears on its next steps."""

    def __init__(self, state: State, force: Force) -> None:
        self.state = state
        self.force = force
        self.lead = force[0]
        self.counter = state.counter(self.lead)
        self.start = state.cell[self.lead]
        self.side = self.counter.side
        self.flags = frontier(state, self.side)
        self.roads = roads(state, self.side)
        self.spent = state.spent.get(self.lead, 0)
        self.most = state.allowance + forced_march_limit(state, force)
        self.limits = list(restrictions.limits(state, force))
        self._fences = [limit for limit in self.limits if not limit.ends_only]
        self._area = area_of(state, self.lead)
        self._bars: dict[int, Event | None] = {}

    def _bar(self, there: int) -> Event | None:
        for fence in self._fences:
            if not fence.allows(there):
                return fence.reason
        flag = self.flags.get(there)
        if not flag:
            return None
        state = self.state
        counter = self.counter
        if flag & BLOCKED:
            return _BLOCKED
        if there not in self._area:
            return _OUT_OF_AREA
        if not flag & IN_ZONE:
            return None
        if any(["loc" in state.counter(unit).special for unit in self.force]):
            return _REAR_GUARDS
        if not counter.combat:
            return None if there in state.hexes_with(self.side, GUARDED) else _NO_ESCORT
        if state.status[self.lead] >= DEMORALIZED:
            return _DEMORALIZED
        early = state.turn <= POOR_CAVALRY_UNTIL and state.phase == "counter-movement"
        if early and counter.type == CAVALRY:
            infantry = state.hexes_with(enemy_of(self.side), INFANTRY_FORMATION)
            return (
                _POOR_DOCTRINE
                if spread(self.state.hexes.only(there), state.hexes.open_sides) & infantry
                else None
            )
        return None

    def bar(self, there: int) -> Event | None:
        """Why it may not enter a hex at any cost."""
        if there not in self._bars:
            self._bars[there] = self._bar(there)
        return self._bars[there]

    def end_bar(self, there: int) -> Event | None:
        for limit in self.limits:
            if not limit.allows(there):
                return limit.reason
        return None

    def toll(self, here: int, there: int) -> int:
        """7.1.6 and 12.1.3: what the enemy adds to a step."""
        leaving = self.flags.get(here, 0) & IN_ZONE
        flag = self.flags.get(there, 0)
        toll = ENEMY_FORTRESS if flag & FORTIFIED else 0
        if not flag & IN_ZONE:
            return toll + (LEAVE_ZONE if leaving else 0)
        if not leaving:
            return toll + ENTER_ZONE
        state = self.state
        others = [unit for unit in state.stack(there, self.side) if unit not in self.force]
        held = any([state.counter(unit).formation for unit in others])
        friends = held or state.fortress(there, self.side) is not None
        return toll + (ZONE_TO_FRIENDS if friends else ZONE_TO_ZONE)

    def _sides(self, here: int) -> tuple[tuple[int, int], ...]:
        if self.counter.type == DEPOT:
            return self._rails(here)
        began_here = self.lead not in self.state.trails and here in self.state.cells_of(self.lead)
        return self.roads.from_the_start(here) if began_here else self.roads[here]

    def _rails(self, here: int) -> tuple[tuple[int, int], ...]:
        """15.6.3"""
        hexes = self.state.hexes
        lines, sides, allowed = self._railway
        onward = spread(hexes.only(here) & lines, sides) & allowed
        return tuple([(there, 1) for there in hexes.adjacent[here] if there in onward])

    @cached_property
    def _railway(self) -> tuple[CellSet, Sides, CellSet]:
        state = self.state
        lines = railways.operational(state, self.side, state.army[self.lead])
        return lines, railways.working_sides(state, self.side), lines & depot_area(state, self.lead)

    def steps(self, here: int) -> list[tuple[int, int]]:
        """Each hex that it may enter from one, and the whole cost."""
        sides = self._sides(here)
        flags = self.flags
        if not self._fences and here not in flags and flags.keys().isdisjoint(dict(sides)):
            return list(sides)
        return [(to, cost + self.toll(here, to)) for to, cost in sides if not self.bar(to)]

    def step(self, here: int, there: int) -> int | None:
        """None if it cannot be taken."""
        for neighbour, cost in self._sides(here):
            if neighbour == there and not self.bar(there):
                return cost + self.toll(here, there)
        return None

    def reach(self) -> Reach[int]:
        """Every hex that it can pass through, with the points that it would then have spent."""
        flags = self.flags
        most = self.most
        fenced = bool(self._fences)
        best = {self.start: self.spent}
        previous: dict[int, int] = {}
        beyond = most + 1
        ordinary = self.counter.type != DEPOT
        roads = self.roads
        levels: list[list[int]] = [[] for _ in range(beyond)]
        if self.spent < most:
            levels[self.spent].append(self.start)
        for spent in range(self.spent, most - 1 if ordinary else most):
            for here in levels[spent]:
                if best[here] < spent:
                    continue
                wary = fenced or here in flags
                sides = roads[here] if ordinary and spent > self.spent else self._sides(here)
                for there, step in sides:
                    total = spent + step
                    if total >= best.get(there, beyond):
                        continue
                    if wary or there in flags:
                        if self.bar(there):
                            continue
                        total += self.toll(here, there)
                        if total >= best.get(there, beyond):
                            continue
                    best[there] = total
                    previous[there] = here
                    levels[total].append(there)
        return Reach(best, previous)
