"""15.1 to 15.5: tracing supply."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from histwar.designs.outrance.components.counters import BEF, BELGIANS, CAVALRY, DEPOT, TRAIN
from histwar.designs.outrance.components.grid import spread, spread_twice, waves, without
from histwar.designs.outrance.components.hexes import Pair
from histwar.designs.outrance.position import railways
from histwar.designs.outrance.position.zones import enemy_zone, zone
from histwar.designs.outrance.state import GUARDED, OCCUPIED, State
from histwar.engine.masks import NO_CELLS, CellSet, union
from histwar.sides import Side, enemy_of

RAILWAY_RANGE = 5
FORTRESS_RANGE = 5
ISOLATION_RANGE = 15
PORT_SUPPLY_FROM = 22


class Line(NamedTuple):
    """The supply units that a line passes, from the rear, and those that must be extended."""

    via: tuple[int, ...]
    stretched: tuple[int, ...]


class Network:
    """One side's supply as the counters stand now. It is not kept up to date."""

    def __init__(self, state: State, side: Side, cuts: frozenset[Pair] = frozenset()) -> None:
        self.state = state
        self.side = side
        self.cuts = cuts
        self.hexes = state.hexes
        own = state.hexes_with(side, OCCUPIED)
        threatened = enemy_zone(state, side)
        free = self.hexes.everywhere - state.presence(enemy_of(side))
        self._open = free - (threatened - own - zone(state, side))
        # Hexes that the zone of a single hex keeps open, which does not help that hex (15.3.1).
        backed = spread_twice(state.hexes_with(side, GUARDED), self.hexes.open_sides)
        self._frail = threatened - own - backed
        self._usable = (state.rails[side] & free) - (threatened - own)
        self._rail_sides = railways.working_sides(state, side, cuts)
        lost = [
            (one, other)
            for one, other in state.blown_bridges
            if self.hexes.river(one, other) == "grand"
        ]
        self._sides = without(self.hexes.supply_sides, self.hexes.sides(lost))
        self._waves: dict[tuple[int, ...], tuple[list[CellSet], CellSet]] = {}
        self._train_lines: dict[int, list[Line]] = {}

    def trunk(self, army: str) -> CellSet:
        """What an army can reach from its base through hexes of double track."""
        base = railways.base(self.state, self.side, army) & self._usable
        double = self._usable & self.hexes.with_double_track
        return railways.cached_flood(base, self._rail_sides, double)

    @cached_property
    def _branch_lines(self) -> set[int]:
        """15.0: a hex of single track serves one army. Depots have the first claim."""
        state = self.state
        hexes = self.hexes
        claims: dict[str, CellSet] = {}
        served: set[int] = set()
        for unit in state.components.supply_units:
            cell = state.cell[unit]
            army = state.army[unit]
            if cell < 0 or state.side_of(unit) != self.side or cell not in self._usable:
                continue
            taken = union(cells for other, cells in claims.items() if other != army)
            start = hexes.only(cell) - taken
            through = self._usable - taken
            if path := hexes.route(start, self.trunk(army), self._rail_sides, through):
                served.add(unit)
                single_track = hexes.set_of(path) - hexes.with_double_track
                claims[army] = claims.get(army, NO_CELLS) | single_track
        return served

    def has_communications(self, unit: int) -> bool:
        state = self.state
        if state.cell[unit] in self.trunk(state.army[unit]) or self._in_the_british_port(unit):
            return True
        return state.cell[unit] in self._usable and unit in self._branch_lines

    def _in_the_british_port(self, unit: int) -> bool:
        """23.4"""
        state = self.state
        if state.turn < PORT_SUPPLY_FROM or state.army[unit] != BEF:
            return False
        trains = (
            u
            for u in state.components.of_type[TRAIN]
            if state.army[u] == BEF and state.cell[u] >= 0
        )
        in_port = (u for u in trains if state.cell[u] in self.hexes.ports)
        return unit == next(in_port, None)

    def depot_sites(self, army: str) -> CellSet:
        """Hexes with a line of communications, if no other army wants the same single track."""
        base = railways.base(self.state, self.side, army) & self._usable
        return railways.cached_flood(base, self._rail_sides, self._usable)

    def railway_to(self, unit: int) -> list[int]:
        """From the base, keeping to double track where it can."""
        hexes = self.hexes
        army = self.state.army[unit]
        sides = self._rail_sides
        trunk = self.trunk(army)
        base = railways.base(self.state, self.side, army)
        branch = hexes.route(hexes.only(self.state.cell[unit]), trunk, sides, self._usable)
        main = hexes.route(hexes.only(branch[-1]), base, sides, trunk) if branch else []
        return [*branch, *main[1:]][::-1]

    def distance(self, unit: int, sources: CellSet, limit: int) -> int | None:
        """Hexes along the shortest supply path to a counter, if that is within the limit."""
        hexes = self.hexes
        cells = self.state.cells_of(unit)
        if cells not in self._waves:
            start = hexes.set_of(cells)
            projects = start & self.state.hexes_with(self.side, GUARDED)
            own_zone = spread(projects, hexes.open_sides)
            self._waves[cells] = [start], self._open - start - (own_zone & self._frail)
        found, left = self._waves[cells]
        for steps in range(limit + 1):
            if steps == len(found):
                # 15.3.2: only the line's last step may cross a ridge or an unbridged grand river.
                found.append(
                    spread(found[-1], self._sides if steps > 1 else hexes.land_sides) & left
                )
                left ^= found[-1]
                self._waves[cells] = found, left
            if found[steps] & sources:
                return steps
        return None

    def road(self, unit: int, sources: CellSet, limit: int) -> list[int]:
        """From the nearest source to the counter."""
        steps = self.distance(unit, sources, limit)
        if steps is None:
            return []
        found = self._waves[self.state.cells_of(unit)][0]
        end = (found[steps] & sources).first()
        return self.hexes.way_back(found[:steps], end, self.hexes.land_sides)[::-1]

    def _reaches(self, source: int, unit: int) -> Iterator[tuple[int, ...]]:
        """If it is in range, whether the source has to be extended for that."""
        state = self.state
        normal, extended = state.counter(source).range
        here = state.cell[source]
        there = state.cell[unit]
        if self.hexes.distance(here, there) <= extended + (1 if unit in state.second else 0):
            steps = self.distance(unit, self.hexes.only(here), extended)
            if steps is not None:
                yield (source,) if steps > normal else ()

    @cached_property
    def _by_army(self) -> dict[str, list[int]]:
        state = self.state
        found: dict[str, list[int]] = {}
        for unit in state.components.supply_units:
            if state.cell[unit] >= 0 and not state.aboard(unit):
                found.setdefault(state.army[unit], []).append(unit)
        return found

    def depots(self, army: str) -> list[int]:
        """Those that can give supply. The one in Paris serves only the city (22.2.3)."""
        counters = self.state.components.counters
        return [
            unit
            for unit in self._by_army.get(army, ())
            if counters[unit].type == DEPOT
            and "fixed" not in counters[unit].special
            and self.has_communications(unit)
        ]

    def _from_depots(self, unit: int) -> list[Line]:
        depots = self.depots(self.state.army[unit])
        return [Line((depot,), far) for depot in depots for far in self._reaches(depot, unit)]

    def train_lines(self, train: int) -> list[Line]:
        """15.1.2: how a corps train is itself supplied."""
        if train not in self._train_lines:
            on_the_railway = self.has_communications(train)
            self._train_lines[train] = (
                [Line((), ())] if on_the_railway else self._from_depots(train)
            )
        return self._train_lines[train]

    def lines(self, unit: int) -> list[Line]:
        """Every line from a depot or a corps train (15.2), the least stretched first."""
        state = self.state
        counter = self.state.counter(unit)
        if counter.asset or counter.type == CAVALRY:
            near = self._by_army.get(state.army[unit], ())
            trains = [each for each in near if state.counter(each).type == TRAIN]
        else:
            own = state.corps.get(unit)
            trains = [each for each in self._by_army.get(state.army[unit], ()) if each == own]
        found = self._from_depots(unit)
        for train in trains:
            for far in self._reaches(train, unit):
                found += [
                    Line((*via, train), (*rear, *far)) for via, rear in self.train_lines(train)
                ]
        return sorted(found, key=lambda line: len(line.stretched))

    def railway(self, unit: int) -> CellSet:
        ordinary, belgian = self._railways
        return belgian if self.state.army[unit] == BELGIANS else ordinary

    @cached_property
    def _railways(self) -> tuple[CellSet, CellSet]:
        armies = ("", BELGIANS if self.side == "entente" else "")
        ordinary, belgian = (
            railways.operational(self.state, self.side, a, self.cuts) for a in armies
        )
        return ordinary, belgian

    def magazine(self, unit: int) -> str:
        """9.4.3: a port or a fortified camp gives ammunition to whatever stands in it."""
        state = self.state
        hexes = self.hexes
        for cell in state.cells_of(unit):
            camp = state.components.camp_at.get(cell)
            if camp and camp.side == self.side and any(state.cell[f] >= 0 for f in camp.fortresses):
                return camp.name
            if self.side == "entente" and cell in hexes.ports:
                return "the port"
        return ""

    def local_stores(self, unit: int) -> str:
        """15.1.4 to 15.1.6 and 23.2: provisions that need no railway."""
        state = self.state
        hexes = self.hexes
        counter = self.state.counter(unit)
        place = self.magazine(unit)
        camps = state.components.camps
        if place and (place not in camps or camps[place].magazine):
            return place
        if counter.nation == "France" and state.cell[unit] in hexes.paris:
            return "Paris"
        camp = camps.get(counter.home)
        if camp and camp.magazine:
            standing = hexes.set_of(state.cell[f] for f in camp.fortresses if state.cell[f] >= 0)
            if self.distance(unit, standing, FORTRESS_RANGE) is not None:
                return camp.name
        if "Samson" in counter.special:
            any_length = len(hexes.ids) // 20
            if self.distance(unit, hexes.ports & hexes.france, any_length) is not None:
                return "the port"
        return ""

    def needs_no_wagons(self, unit: int) -> bool:
        if self.state.aboard(unit) or self.local_stores(unit):
            return True
        return self.distance(unit, self.railway(unit), RAILWAY_RANGE) is not None

    def is_isolated(self, unit: int) -> bool:
        """15.5: here its own zone of control counts too."""
        state = self.state
        hexes = self.hexes
        army = self.state.army[unit]
        trains = (u for u in self._by_army.get(army, ()) if state.counter(u).type == TRAIN)
        supplied = [*self.depots(army), *(train for train in trains if self.train_lines(train))]
        sources = self.railway(unit) | hexes.set_of(state.cell[each] for each in supplied)
        for camp in state.components.camps.values():
            if camp.side == self.side and camp.magazine:
                sources |= hexes.set_of(
                    state.cell[f] for f in camp.fortresses if state.cell[f] >= 0
                )
        if self.side == "entente":
            sources |= (hexes.ports | hexes.paris) & state.ground("entente")
        outward = waves(hexes.set_of(state.cells_of(unit)), hexes.land_sides, self._open)
        return not any(
            w & sources for _, w in zip(range(ISOLATION_RANGE + 1), outward, strict=False)
        )
