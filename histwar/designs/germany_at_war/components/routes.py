"""7.4, 7.4.3 and 7.4.4: where some movement points can take a block."""

from collections import defaultdict
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from histwar.designs.germany_at_war.components.areas import Areas
from histwar.engine.masks import CellSet, members
from histwar.engine.paths import Reach, spread

# Whether the block is at home in the mountains, and whether pontoons bridge the rivers.
Gait = tuple[bool, bool]


class Routes(NamedTuple):
    # The areas free of the enemy that it can get to.
    free: Reach[int]
    # The enemy's areas that it can engage, each with the area that it would go in from: by the
    # shortest way, and by any longer one that has less of a river to cross.
    approaches: dict[int, int]
    detours: dict[int, int]
    ends: tuple[int, ...]


class Router:
    """Only the enemy within a block's reach matters to it, so most routes are met again."""

    def __init__(self, areas: Areas) -> None:
        self._areas = areas
        self._region = lru_cache(maxsize=None)(self._find_region)
        self._routes = lru_cache(maxsize=8192)(self._find_routes)

    def routes(self, here: int, points: int, gait: Gait, enemy: CellSet, exits: CellSet) -> Routes:
        """`exits` is the areas that it could disengage into."""
        # The cache is asked for every block that might move, and bits are the quickest keys.
        near = enemy.bits & self._region(here, points, gait).bits
        return self._routes(here, points, gait, near, exits.bits)

    def _find_region(self, here: int, points: int, gait: Gait) -> CellSet:
        return CellSet(spread([here], self._areas.marches[gait], points).cost)

    def _find_routes(self, here: int, points: int, gait: Gait, enemy: int, exits: int) -> Routes:
        edges = self._areas.marches[gait]
        held = set(members(enemy))
        if here in held:
            edges = list(edges)
            edges[here] = [
                (there, cost + 1) for there, cost in edges[here] if there in members(exits)
            ]
        free = spread([here], edges, points, held)
        ways: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
        for area, spent in free.cost.items():
            if self._areas.beside[area].bits & enemy and area not in held:
                for there, cost in edges[area]:
                    if there in held and there != here and spent + cost < points:
                        ways[there].append((spent + cost, self._areas.rivers[area][there], area))
        approaches = {}
        detours = {}
        for there, found in ways.items():
            found.sort()
            _, river, approaches[there] = found[0]
            if river:
                _, least_river, driest = min(found, key=itemgetter(1))
                if least_river < river:
                    detours[there] = driest
        return Routes(free, approaches, detours, (*free.cost, *approaches)[1:])
