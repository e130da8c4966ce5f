"""3.5 and 3.6: the map, and the terrain effects chart."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.grid import Grid, Sides, flood
from histwar.engine.graph import Fields, Graph
from histwar.engine.masks import CellSet

HEX_COST = {"clear": 2, "wooded": 2, "moor": 3, "foothills": 3, "mountain": 4, "steep mountain": 4}
SIDE_COST = {"forest": 3, "deep forest": 4, "wetlands": 3}
RIVER_COST = {"": 0, "minor": 1, "major": 2, "great": 3, "grand": 3}
BRIDGE_COST = 1
INUNDATION_COST = 3
ELEVATIONS = ("lowland", "upland", "highland", "foothills", "mountain", "steep mountain")
MOUNTAINOUS = frozenset(ELEVATIONS[3:])
FORESTED = ("forest", "deep forest")
IMPASSABLE = ("sea", "ridge")

Pair = tuple[int, int]


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


class Hexes(Grid):
    def __init__(self, graph: Graph, swiss_border: Iterable[str]) -> None:
        self.ids = graph.ids
        self.number = graph.number
        self._sides = graph.sides
        self._pairs = [(a, b) for a, sides in enumerate(graph.sides) for b in sides if a < b]
        super().__init__(graph.ids, self._pairs)
        cells = graph.cells
        self.terrain: list[str] = [cell["terrain"] for cell in cells]
        self.elevation = [ELEVATIONS.index(cell["elevation"]) for cell in cells]
        self.country: list[str] = [cell["country"] for cell in cells]
        self.names = [f"{c['id']} ({c['towns'][0]})" if c["towns"] else c["id"] for c in cells]
        self.adjacent = [tuple(sorted(sides)) for sides in graph.sides]
        # Those that can be walked to.
        self.neighbours = [
            tuple(b for b in self.adjacent[a] if self.side_terrain(a, b) not in IMPASSABLE)
            for a in range(len(cells))
        ]
        self.swiss_border = self.named(*swiss_border)
        self.germany, self.france, self.belgium = map(self._of, ("Germany", "France", "Belgium"))
        self.paris = self.named(*(h for each in places.PARIS_DISTRICTS.values() for h in each))
        self.pontoon = self.pair_named(places.ANTWERP_WEST, places.ANTWERP)
        self.inundation = frozenset(self.pair_named(*ends) for ends in places.INUNDATION)
        self.land_sides = self._where(lambda side: side["terrain"] != "sea")
        self.open_sides = self._where(lambda side: side["terrain"] not in IMPASSABLE)
        self.rail_pairs = [(a, b) for a, b in self._pairs if self.tracks(a, b)]
        self.railways = self.sides(self.rail_pairs)
        self.double_track = self._where(lambda side: int(side["tracks"]) > 1)
        self.with_rail = self.set_of(cell for ends in self.rail_pairs for cell in ends)
        doubles = (ends for ends in self.rail_pairs if self.tracks(*ends) > 1)
        self.with_double_track = self.set_of(cell for ends in doubles for cell in ends)
        self.ports = self.named(*places.PORTS)
        self._sort_sides()
        self._find_edges()

    def _of(self, country: str) -> CellSet:
        return self.set_of(cell for cell, name in enumerate(self.country) if name == country)

    def _where(self, holds: Callable[[Fields], bool]) -> Sides:
        return self.sides((a, b) for a, b in self._pairs if holds(self._sides[a][b]))

    def named(self, *names: str) -> CellSet:
        return self.set_of(self.number[name] for name in names)

    def pair_named(self, one: str, other: str) -> Pair:
        return pair(self.number[one], self.number[other])

    def side_terrain(self, one: int, other: int) -> str:
        return self._sides[one][other]["terrain"]

    def tracks(self, one: int, other: int) -> int:
        return int(self._sides[one][other]["tracks"])

    def river(self, one: int, other: int) -> str:
        """3.5.5: the Seine does not count inside Paris."""
        side = self._sides[one][other]
        if side["river"] == "Seine" and one in self.paris and other in self.paris:
            return ""
        return side["river_class"]

    def has_bridge(self, one: int, other: int) -> bool:
        """3.5.4"""
        river = self.river(one, other)
        if river == "grand":
            return bool(self.tracks(one, other)) or pair(one, other) == self.pontoon
        return river in ("major", "great")

    def ground_cost(self, one: int, other: int) -> int:
        """7.1.3: only the hexside counts, at the cheaper of the two terrains that meet there."""
        cost = min(HEX_COST[self.terrain[one]], HEX_COST[self.terrain[other]])
        return max(cost, SIDE_COST.get(self.side_terrain(one, other), 0))

    def _sort_sides(self) -> None:
        """Most sides always cost the same. The rest depend on bridges and on the flood."""
        self.plain: list[tuple[tuple[int, int], ...]] = []
        self.awkward: list[tuple[int, ...]] = []
        self.bridges: list[tuple[int, ...]] = []
        for a, neighbours in enumerate(self.neighbours):
            rivers = {b: self.river(a, b) for b in neighbours}
            awkward = tuple(
                b for b in neighbours if RIVER_COST[rivers[b]] > 1 or pair(a, b) in self.inundation
            )
            plain = (b for b in neighbours if b not in awkward)
            self.plain.append(
                tuple((b, self.ground_cost(a, b) + RIVER_COST[rivers[b]]) for b in plain)
            )
            self.awkward.append(awkward)
            self.bridges.append(tuple(b for b in awkward if self.has_bridge(a, b)))
        # 15.3.2: a supply line ends once it has crossed one of the others.
        self.supply_sides = self.sides(
            (a, b)
            for a, b in self._pairs
            if b in self.neighbours[a] and (self.river(a, b) != "grand" or self.has_bridge(a, b))
        )

    def _find_edges(self) -> None:
        outer = [cell for cell, others in enumerate(self.adjacent) if len(others) < 6]
        shore = (c for c in outer if self.column[c] <= 42 and self.row[c] <= 21)
        self.coast = self.set_of(shore) | self.ports | self.named(places.NIEUPORT)
        rim = self.set_of(outer) - self.coast
        north = self.set_of(c for c in outer if self.row[c] <= 28 and self.column[c] > 42)
        east = self.set_of(c for c in outer if self.column[c] == max(self.column))
        self.dutch_border = north - east
        self.map_edge = {
            "german": east,
            "entente": (rim & self.france) - self.swiss_border | self.named(*places.SOUTHERN_EXITS),
        }

    def line_through(self, *names: str) -> CellSet:
        return self.set_of(
            cell
            for one, other in pairwise(names)
            for cell in self.between(self.number[one], self.number[other])
        )

    def railway_through(self, sides: Sides, *names: str) -> list[int]:
        legs = (self.route(self.named(a), self.named(b), sides) for a, b in pairwise(names))
        return list(dict.fromkeys(cell for leg in legs for cell in leg))

    def _banks(self, start: str, within: CellSet, *rivers: str) -> CellSet:
        dry = self._where(lambda side: side["river"] not in rivers and side["terrain"] != "sea")
        return flood(self.named(start), dry, within)

    def _first_rows(self, river: str) -> dict[int, int]:
        """In each column, the row of the northernmost hex that has the river on its south side."""
        found: dict[int, int] = {}
        for one, other in reversed(self._pairs):
            if self._sides[one][other]["river"] == river and self.column[one] == self.column[other]:
                found[self.column[one]] = self.row[one]
        return found

    def _west_of(self, column: int) -> CellSet:
        return self.set_of(cell for cell, its in enumerate(self.column) if its <= column)

    @cached_property
    def allied_troop_lines(self) -> Sides:
        """7.7.2: double track, and one single line."""
        extra = self.railway_through(self.railways, *places.ABANCOURT_TO_ABBEVILLE)
        return self.double_track.plus(self.sides(pairwise(extra)))

    @cached_property
    def northern_network(self) -> tuple[CellSet, CellSet]:
        """18.3: its areas east and west of the Somme."""
        seine, oise, somme = map(self._first_rows, ("Seine", "Oise", "Somme"))
        confluence = self.column[self.number[places.SEINE_AND_OISE]]
        source = 40
        border = {c: (seine if c <= confluence else oise).get(c, 0) for c in range(source + 1)}
        cells = [c for c in self.france if self.row[c] <= border.get(self.column[c], 0)]
        north = self.set_of(cells)
        west = self.set_of(
            c for c in cells if self.column[c] <= 31 and self.row[c] > somme.get(self.column[c], 0)
        )
        coast_line = self.railway_through(self.double_track, *places.ABBEVILLE_TO_SAINT_OMER)
        return north - west - self.set_of(coast_line), west

    @cached_property
    def beyond_the_scheldt(self) -> CellSet:
        """26.5.2"""
        return self._banks(places.OSTEND, self.belgium & self._west_of(51), "Scheldt")

    @cached_property
    def beyond_the_dender(self) -> CellSet:
        """18.6.4"""
        line = self.line_through(*places.DENDER_LINE)
        within = (self.belgium & self._west_of(48)) - line
        return flood(self.named(places.OSTEND), self.all_sides, within)

    @cached_property
    def brussels_to_liege(self) -> CellSet:
        return self.set_of(self.railway_through(self.double_track, *places.BRUSSELS_TO_LIEGE))

    @cached_property
    def behind_ridges(self) -> CellSet:
        ridges = (ends for ends in self._pairs if self.side_terrain(*ends) == "ridge")
        return self.set_of(cell for ends in ridges for cell in ends)

    def within(self, reach: tuple[int, tuple[str, ...]]) -> CellSet:
        radius, names = reach
        return self.around(self.named(*names), radius)
