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
from histwar.sides import Side, enemy_of

RAILWAY_RANGE, FORTRESS_RANGE, ISOLATION_RANGE = 5, 5, 15
PORT_SUPPLY_FROM = 22


class Line(NamedTuple):
    """The supply units that a line passes, from the rear, and those that must be extended."""

    via: tuple[int, ...]
    stretched: tuple[int, ...]


class Network:
    """One side's supply as the counters stand now. It is not kept up to date."""

    def __init__(self, state: State, side: Side, cuts: frozenset[Pair] = frozenset()) -> None:
        self.state, self.side, self.cuts, self.hexes = state, side, cuts, state.hexes
        own, threatened = state.mask(side, OCCUPIED), enemy_zone(state, side)
        free = self.hexes.everywhere & ~state.presence(enemy_of(side))
        self._open = free & (~threatened | own | zone(state, side))
        # Hexes that the zone of a single hex keeps open, which does not help that hex (15.3.1).
        backed = spread_twice(state.mask(side, GUARDED), self.hexes.open_sides)
        self._frail = threatened & ~own & ~backed
        self._usable = state.rails[side] & free & (~threatened | own)
        self._rail_sides = railways.working_sides(state, side, cuts)
        lost = [
            (one, other)
            for one, other in state.blown_bridges
            if self.hexes.river(one, other) == "grand"
        ]
        self._sides = without(self.hexes.supply_sides, self.hexes.sides(lost))
        self._waves: dict[tuple[int, ...], tuple[list[int], int]] = {}
        self._feeds: dict[int, list[Line]] = {}

    def trunk(self, army: str) -> int:
        """What an army can reach from its base through hexes of double track."""
        base = railways.base(self.state, self.side, army) & self._usable
        double = self._usable & self.hexes.with_double_track
        return railways.cached_flood(base, self._rail_sides, double)

    @cached_property
    def _branch_lines(self) -> set[int]:
        """15.0: a hex of single track serves one army. Depots have the first claim."""
        state, hexes = self.state, self.hexes
        claims, served = dict[str, int](), set[int]()
        for unit in state.components.supply_units:
            cell, army = state.cell[unit], state.army[unit]
            if cell < 0 or state.side_of(unit) != self.side or not self._usable & hexes.bit[cell]:
                continue
            taken = sum(mask for other, mask in claims.items() if other != army)
            start, through = hexes.bit[cell] & ~taken, self._usable & ~taken
            if path := hexes.route(start, self.trunk(army), self._rail_sides, through):
                served.add(unit)
                claims[army] = claims.get(army, 0) | hexes.mask(path) & ~hexes.with_double_track
        return served

    def has_communications(self, unit: int) -> bool:
        state, bit = self.state, self.hexes.bit[self.state.cell[unit]]
        if self.trunk(state.army[unit]) & bit or self._in_the_british_port(unit):
            return True
        return bool(self._usable & bit) and unit in self._branch_lines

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
        in_port = (u for u in trains if self.hexes.ports & self.hexes.bit[state.cell[u]])
        return unit == next(in_port, None)

    def depot_sites(self, army: str) -> int:
        """Hexes with a line of communications, if no other army wants the same single track."""
        base = railways.base(self.state, self.side, army) & self._usable
        return railways.cached_flood(base, self._rail_sides, self._usable)

    def railway_to(self, unit: int) -> list[int]:
        """From the base, keeping to double track where it can."""
        hexes, army, sides = self.hexes, self.state.army[unit], self._rail_sides
        trunk, base = self.trunk(army), railways.base(self.state, self.side, army)
        branch = hexes.route(hexes.bit[self.state.cell[unit]], trunk, sides, self._usable)
        main = hexes.route(hexes.bit[branch[-1]], base, sides, trunk) if branch else []
        return [*branch, *main[1:]][::-1]

    def distance(self, unit: int, sources: int, limit: int) -> int | None:
        """Hexes along the shortest supply path to a counter, if that is within the limit."""
        hexes, cells = self.hexes, self.state.cells_of(unit)
        if cells not in self._waves:
            start = hexes.mask(cells)
            projects = start & self.state.mask(self.side, GUARDED)
            own_zone = spread(projects, hexes.open_sides)
            self._waves[cells] = [start], self._open & ~start & ~(own_zone & self._frail)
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

    def road(self, unit: int, sources: int, limit: int) -> list[int]:
        """From the nearest source to the counter."""
        steps = self.distance(unit, sources, limit)
        if steps is None:
            return []
        found = self._waves[self.state.cells_of(unit)][0]
        end = self.hexes.first(found[steps] & sources)
        return self.hexes.way_back(found[:steps], end, self.hexes.land_sides)[::-1]

    def _reaches(self, source: int, unit: int) -> Iterator[tuple[int, ...]]:
        """If it is in range, whether the source has to be extended for that."""
        state = self.state
        normal, extended = state.counter(source).range
        here, there = state.cell[source], state.cell[unit]
        if self.hexes.distance(here, there) <= extended + (unit in state.second):
            steps = self.distance(unit, self.hexes.bit[here], extended)
            if steps is not None:
                yield (source,) if steps > normal else ()

    @cached_property
    def _by_army(self) -> dict[str, list[int]]:
        state, found = self.state, dict[str, list[int]]()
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

    def feeds(self, train: int) -> list[Line]:
        """15.1.2: how a corps train is itself supplied."""
        if train not in self._feeds:
            on_the_railway = self.has_communications(train)
            self._feeds[train] = [Line((), ())] if on_the_railway else self._from_depots(train)
        return self._feeds[train]

    def lines(self, unit: int) -> list[Line]:
        """Every line from a depot or a corps train (15.2), the least stretched first."""
        state, counter = self.state, self.state.counter(unit)
        if counter.asset or counter.type == CAVALRY:
            near = self._by_army.get(state.army[unit], ())
            trains = [each for each in near if state.counter(each).type == TRAIN]
        else:
            own = state.corps.get(unit)
            trains = [each for each in self._by_army.get(state.army[unit], ()) if each == own]
        found = self._from_depots(unit)
        for train in trains:
            for far in self._reaches(train, unit):
                found += [Line((*via, train), (*rear, *far)) for via, rear in self.feeds(train)]
        return sorted(found, key=lambda line: len(line.stretched))

    def railway(self, unit: int) -> int:
        belgian = self.state.army[unit] == BELGIANS
        return self._railways[belgian]

    @cached_property
    def _railways(self) -> tuple[int, int]:
        armies = ("", BELGIANS if self.side == "entente" else "")
        ordinary, belgian = (
            railways.operational(self.state, self.side, a, self.cuts) for a in armies
        )
        return ordinary, belgian

    def magazine(self, unit: int) -> str:
        """9.4.3: a port or a fortified camp gives ammunition to whatever stands in it."""
        state, hexes = self.state, self.hexes
        for cell in state.cells_of(unit):
            camp = state.components.camp_at.get(cell)
            if camp and camp.side == self.side and any(state.cell[f] >= 0 for f in camp.fortresses):
                return camp.name
            if self.side == "entente" and hexes.ports & hexes.bit[cell]:
                return "the port"
        return ""

    def local_stores(self, unit: int) -> str:
        """15.1.4 to 15.1.6 and 23.2: provisions that need no railway."""
        state, hexes, counter = self.state, self.hexes, self.state.counter(unit)
        place, camps = self.magazine(unit), state.components.camps
        if place and (place not in camps or camps[place].magazine):
            return place
        if counter.nation == "France" and hexes.paris & hexes.bit[state.cell[unit]]:
            return "Paris"
        if (camp := camps.get(counter.home)) and camp.magazine:
            standing = hexes.mask(state.cell[f] for f in camp.fortresses if state.cell[f] >= 0)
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
        state, hexes, army = self.state, self.hexes, self.state.army[unit]
        trains = (u for u in self._by_army.get(army, ()) if state.counter(u).type == TRAIN)
        supplied = [*self.depots(army), *(train for train in trains if self.feeds(train))]
        sources = self.railway(unit) | hexes.mask(state.cell[each] for each in supplied)
        for camp in state.components.camps.values():
            if camp.side == self.side and camp.magazine:
                sources |= hexes.mask(state.cell[f] for f in camp.fortresses if state.cell[f] >= 0)
        if self.side == "entente":
            sources |= (hexes.ports | hexes.paris) & state.ground("entente")
        outward = waves(hexes.mask(state.cells_of(unit)), hexes.land_sides, self._open)
        return not any(
            w & sources for _, w in zip(range(ISOLATION_RANGE + 1), outward, strict=False)
        )
