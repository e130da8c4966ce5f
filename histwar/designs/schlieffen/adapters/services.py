"""Where the headquarters and the depots go, for the computer players.

They move before the corps, to where they will serve them best, and the corps keep within reach.
"""

from collections import defaultdict
from itertools import pairwise

from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT, FRANCE, GERMANY
from histwar.designs.schlieffen.movement.phase import reach
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import allowance
from histwar.designs.schlieffen.position.restrictions import immobility
from histwar.designs.schlieffen.position.zones import barred_to_lines, enemy
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import RANGE, by_rail, german_railways, sources_of
from histwar.engine.adapters.player import Plan
from histwar.engine.paths import spread
from histwar.sides import Side

# In hexes: how far from a headquarters a corps of another army can be and still be its concern.
CONCERN = 6
# How much such a corps counts, and one that is supplied already.
SECOND_CALL = 0.25
# What it costs a depot, in hexes of railway, to be cut off.
NO_LINE = 40
# The hexes that a counter is to stop in, one after another.
Road = list[int]


class Services:
    def __init__(self, state: State, side: Side, plan: Plan) -> None:
        self._state = state
        self._side = side
        self._plan = plan
        self._hexes = state.components.hexes
        self._foe = enemy(state, side)
        self._in_danger = self._hexes.within(self._foe.zone, 1)
        self._headquarters = [
            unit
            for units in state.components.headquarters_of.values()
            for unit in units
            if state.cell[unit] >= 0 and state.counter(unit).side == side
        ]
        # By nation, the hexes that the headquarters which have moved can supply.
        self._covered: dict[str, set[int]] = defaultdict(set)
        self._corps = [unit for unit in plan.orders if state.cell[unit] >= 0]
        self._own = self._share_out()
        self._wishes = {corps: self._wish(corps) for corps in self._corps}

    def _share_out(self) -> dict[int, list[int]]:
        """A corps looks to its own army's headquarters, or else to the nearest."""
        state = self._state
        found = defaultdict(list)
        for corps in self._corps:
            far = self._hexes.distances_from(state.cell[corps])
            army = self._plan.orders[corps].army
            nation = state.counter(corps).nation
            costs = {
                unit: far[state.cell[unit]] - (4 if state.counter(unit).army == army else 0)
                for unit in self._headquarters
                if state.counter(unit).nation == nation
            }
            if costs:
                found[min(costs, key=costs.__getitem__)].append(corps)
        return found

    def _wish(self, corps: int) -> int:
        """Where a corps would go if supply were no object."""
        cells = reach(self._state, corps, allowance(self._state, corps)).cost
        return min(cells, key=self._hexes.distances_from(self._plan.orders[corps].goal).__getitem__)

    def _aim_of(self, army: str) -> int | None:
        """The middle one of an army's goals."""
        orders = self._plan.orders
        goals = [orders[unit].goal for unit in self._corps if orders[unit].army == army]
        distances = self._hexes.distances_from
        return min(goals, key=lambda one: sum([distances(one)[g] for g in goals]), default=None)

    def _open(self, unit: int) -> list[int]:
        state = self._state
        here = state.cell[unit]
        if immobility(state, unit):
            return [here]
        cells = reach(state, unit, allowance(state, unit)).cost
        return [c for c in cells if c == here or stacking.has_room(state, c, unit)]

    def _risk(self, cell: int) -> float:
        if cell not in self._in_danger:
            return 0
        risk = 4 if cell in self._foe.zone else 1
        guarded = self._state.of_kind(self._state.stacks.get(cell, ()), CORPS)
        return risk * (0.2 if guarded else 1)

    def _railhead(self, depot: int) -> int:
        """It goes up the railway that leads nearest to its army's goal."""
        state = self._state
        hexes = self._hexes
        aim = self._aim_of(state.counter(depot).army)
        if aim is None:
            return state.cell[depot]
        forts = {c for c in self._foe.occupied if state.of_kind(state.stacks[c], FORT)}
        ends = sorted(hexes.with_rail.intersection(hexes.within([aim], 1)) - forts)
        by_track = spread(ends, hexes.railways.tracks, 30, forts).cost
        direct = hexes.distances_from(aim)
        connected = german_railways(state, hexes.railways).cost

        def cost(cell: int) -> float:
            way = (by_track.get(cell, direct[cell] + 4) + direct[cell]) / 2
            return max(way, 2) + 0.4 * self._risk(cell) + (0 if cell in connected else NO_LINE)

        return min(self._open(depot), key=cost)

    def _depot_of(self, headquarters: int) -> int | None:
        depot = self._state.components.army_unit(self._state.counter(headquarters).army, DEPOT)
        return depot if depot is not None and self._state.cell[depot] >= 0 else None

    def _roads(self, unit: int, railhead: int | None) -> dict[int, Road]:
        """To each hex in which a headquarters would have a line of its own."""
        state = self._state
        hexes = self._hexes
        cells = self._open(unit)
        if state.counter(unit).nation != GERMANY:
            lines = by_rail(state, "entente", sources_of(state, FRANCE), hexes.railways).cost
            return {cell: [cell] for cell in cells if cell in lines}
        rail = german_railways(state, hexes.railways).cost.keys()
        barred = barred_to_lines(state, "german")
        at_home = spread(sorted(hexes.germany & rail), hexes.steps, RANGE, barred).cost
        roads = {cell: [cell] for cell in cells if cell in at_home}
        if railhead in rail:
            line = spread([railhead], hexes.railways.half_steps, 2 * RANGE, barred)
            for cell in (c for c in cells if c in line.cost and c not in roads):
                if road := self._road_taking(unit, line.path_to(cell)):
                    roads[cell] = road
        return roads

    def _road_taking(self, unit: int, line: list[int]) -> Road:
        """8.6: a line runs through friendly hexes, so a headquarters walks any that are not."""
        state = self._state
        hostile = [at for at, cell in enumerate(line[1:], 1) if cell not in state.german_ground]
        if not hostile:
            return line[-1:]
        road = line[hostile[0] :]
        points = allowance(state, unit)
        spent = reach(state, unit, points).cost.get(road[0], points + 1)
        for cell, following in pairwise(road):
            spent += dict(self._hexes.marches[cell]).get(following, points)
        return road if spent <= points and self._foe.zone.isdisjoint(road[:-1]) else []

    def _claims(self, headquarters: int) -> list[tuple[list[int], float]]:
        """For each corps that it might serve, the distances from its next hex, and its call."""
        state = self._state
        nation = state.counter(headquarters).nation
        far = self._hexes.distances_from(state.cell[headquarters])
        claims = []
        for corps, wish in self._wishes.items():
            own = corps in self._own[headquarters]
            covered = wish in self._covered[nation]
            stranger = far[wish] > CONCERN or state.counter(corps).nation != nation
            if own or not (covered or stranger):
                call = self._plan.orders[corps].effort * (1 if own and not covered else SECOND_CALL)
                claims.append((self._hexes.distances_from(wish), call))
        return claims

    def road_for(self, unit: int) -> Road:
        state = self._state
        hexes = self._hexes
        if state.counter(unit).kind == DEPOT:
            return [self._railhead(unit)]
        depot = self._depot_of(unit)
        railhead = None if depot is None else state.cell[depot]
        roads = self._roads(unit, railhead)
        claims = self._claims(unit)
        aim = self._aim_of(state.counter(unit).army)
        onward = hexes.distances_from(state.cell[unit] if aim is None else aim)

        def cost(cell: int) -> float:
            strain = 0.3 * max(onward[cell], 1) + self._risk(cell)
            if railhead is not None and railhead not in hexes.germany:
                strain += max(hexes.distances_from(railhead)[cell] - RANGE - 1, 0)
            for far, call in claims:
                beyond = max(far[cell] - RANGE, 0)
                strain += call * (min(beyond, 3) if cell in roads else 3) + 0.1 * call * beyond
            return strain + (0 if cell in roads else 0.5)

        best = min(self._open(unit), key=cost)
        if best in roads:
            self._covered[state.counter(unit).nation].update(hexes.within([best], RANGE))
        return roads.get(best, [best])
