"""Chapter 2: the map."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from histwar.designs.germany_at_war.components.blocks import BRITAIN, GERMANY, POWERS
from histwar.engine.graph import Graph
from histwar.engine.masks import CellSet, members
from histwar.engine.paths import Edges

GREEN = "green"
RED = "red"
GREAT_BRITAIN = "Great Britain"
STACKING = {GREEN: 4, "yellow": 2, RED: 2, GREAT_BRITAIN: 6}
NO_RIVER, MINOR, MAJOR = range(3)
_RIVERS = {"": NO_RIVER, "minor": MINOR, "major": MAJOR}


class Areas:
    def __init__(self, graph: Graph, places: Sequence[Mapping[str, str]]) -> None:
        self.ids = graph.ids
        self.number = graph.number
        cells = graph.cells
        self.all = CellSet(range(len(cells)))
        self.names = [f"{cell['name']} ({cell['id']})" for cell in cells]
        self.terrain: list[str] = [cell["terrain"] for cell in cells]
        self.bonus: list[int] = [cell["terrain_bonus"] for cell in cells]
        self.stacking = [STACKING[terrain] for terrain in self.terrain]
        self.rivers = [{n: _RIVERS[s["river_class"]] for n, s in ss.items()} for ss in graph.sides]
        self.beside = [CellSet(sides) for sides in graph.sides]
        self.steps: Edges = [[(there, 1) for there in sides] for sides in graph.sides]
        self.victory = CellSet(a for a, cell in enumerate(cells) if cell["victory_area"])
        self.country = [BRITAIN if c["terrain"] == GREAT_BRITAIN else c["country"] for c in cells]
        self.home = {
            nation: CellSet(a for a, country in enumerate(self.country) if country == nation)
            for nation in (*POWERS, "Luxembourg")
        }
        self.german_at_start = self.home[GERMANY] | self.home["Luxembourg"]
        self._read_places(places)
        self.marches = {
            (mountain, bridged): self._edges(mountain, bridged)
            for mountain in (False, True)
            for bridged in (False, True)
        }
        self.joined = lru_cache(maxsize=4096)(self._joined)

    def _read_places(self, places: Sequence[Mapping[str, str]]) -> None:
        def areas_with(kind: str) -> list[int]:
            return [self.number[place["area"]] for place in places if place["kind"] == kind]

        self.fortresses = Counter(areas_with("fortress"))
        self.capitals = {self.country[area]: area for area in areas_with("capital")}
        self.cities = CellSet([*areas_with("major city"), *self.capitals.values()])
        self.landings = CellSet(areas_with("landing"))
        # What taking an area is worth (7.5.1.17), and how many reinforcements it can take (6.0).
        self.worth = dict.fromkeys(self.cities, 1) | self.fortresses
        self.bases = {nation: CellSet(self.worth) & self.home[nation] for nation in POWERS}
        self.sources = {**self.bases, BRITAIN: self.home[BRITAIN] | self.landings}

    def _edges(self, mountain: bool, bridged: bool) -> Edges:
        """2.3, 4.2.2 and 7.4.4."""
        ground = [2 if terrain == RED and not mountain else 1 for terrain in self.terrain]
        return [
            [
                (there, ground[there] + (1 if river == MAJOR and not bridged else 0))
                for there, river in r.items()
            ]
            for r in self.rivers
        ]

    def around(self, areas: CellSet) -> CellSet:
        """Those areas, and all that touch them."""
        return CellSet.from_bits(self._around(areas.bits))

    # These two are hot loops, so they work on the sets' bits.
    def _around(self, bits: int) -> int:
        beside = self.beside
        for area in members(bits):
            bits |= beside[area].bits
        return bits

    def _joined(self, starts: CellSet, passable: CellSet, most_steps: int = 99) -> CellSet:
        """Every area from which a path leads through passable areas to one of `starts`."""
        found = frontier = starts.bits
        for _ in range(most_steps):
            if not frontier:
                break
            reached = self._around(frontier) & ~found
            found |= reached
            frontier = reached & passable.bits
        return CellSet.from_bits(found)
