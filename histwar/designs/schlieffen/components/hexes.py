"""2.1: the map, and the hexes on it that the rules single out."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from histwar.designs.schlieffen.components.counters import BELGIUM, FRANCE, GERMANY
from histwar.engine.graph import Graph
from histwar.engine.paths import Edges, spread
from histwar.engine.rules import Cuts

PORTS = ("Dunkirk", "Calais", "Boulogne")
PARIS = "Paris"
# 4.2 gives Paris more than one hex. This is the neighbour that holds most of its ring of forts.
EASTERN_PARIS = "2017"
# The Ruhr is from the errata of 2.1. Hexes 1009 and 2603 would take the name of a neutral town.
HEX_NAMES = {"0804": "the Ruhr", "1009": "Hasselt", "2603": "", EASTERN_PARIS: PARIS}
PARIS_PERIMETER = 3
BELGIAN_RANGE = 2
FURTHER_THAN_ANY_HEX = 999

# By the change of row, and of column in half hexes, going round the hex.
_DIRECTIONS = {(0, 2): 0, (1, 1): 1, (1, -1): 2, (0, -2): 3, (-1, -1): 4, (-1, 1): 5}


def row_of(cell: str) -> int:
    return int(cell[:2])


def column_of(cell: str) -> int:
    return int(cell[2:])


def _place(cell: str) -> tuple[int, int]:
    """Its row, and how many half hexes west it lies. Odd rows sit half a hex east."""
    return row_of(cell), 2 * column_of(cell) - row_of(cell) % 2


def direction(start: str, end: str) -> int | None:
    """0 to 5 round a hex, or None if the two do not touch."""
    row, across = _place(start)
    to_row, to_across = _place(end)
    return _DIRECTIONS.get((to_row - row, to_across - across))


class Railways:
    """Supply paths count in half hexes, so a step costs 1 along a railway and 2 otherwise."""

    def __init__(self, hexes: "Hexes", cuts: Cuts) -> None:
        ids = hexes.ids
        tracks = [
            [
                there
                for there, side in sides.items()
                if int(side["tracks"]) and frozenset((ids[here], ids[there])) not in cuts
            ]
            for here, sides in enumerate(hexes.graph.sides)
        ]
        self.tracks: Edges = [[(there, 1) for there in ends] for ends in tracks]
        self.half_steps: Edges = [
            [(there, 1 if there in ends else 2) for there in beside]
            for beside, ends in zip(hexes.neighbours, tracks, strict=True)
        ]
        # These are walked from the headquarters outwards, so the hex left is the one paid for.
        self.french_half_steps: Edges = [
            steps if country == FRANCE else [(there, 2) for there, _ in steps]
            for steps, country in zip(self.half_steps, hexes.country, strict=True)
        ]


class Hexes:
    def __init__(self, graph: Graph, costs: Mapping[str, int], cities: Iterable[str]) -> None:
        self.graph = graph
        self.ids = graph.ids
        self.number = graph.number
        self.all = frozenset(range(len(graph.ids)))
        self._places = [_place(cell) for cell in graph.ids]
        self._distances: dict[int, list[int]] = {}
        self.neighbours = tuple(tuple(sides) for sides in graph.sides)
        self.steps: Edges = [[(there, 1) for there in beside] for beside in self.neighbours]
        self.terrain: list[str] = [cell["terrain"] for cell in graph.cells]
        self.country: list[str] = [cell["country"] for cell in graph.cells]
        self.cities = frozenset(cell for cell in self.all if self.terrain[cell] == "city")
        self.fortresses = frozenset(c for c in self.all if graph.cells[c]["heavy_fortress"])
        self.with_rail = frozenset(cell for cell in self.all if graph.cells[cell]["rail"])
        cities = frozenset(cities)
        self.town = [
            HEX_NAMES.get(
                cell["id"], min(cell["towns"], key=lambda town: town not in cities, default="")
            )
            for cell in graph.cells
        ]
        self.names = [
            f"{cell} ({town})" if town else cell
            for cell, town in zip(self.ids, self.town, strict=True)
        ]
        self.marches: Edges = [
            [(there, self._cost(here, there, costs)) for there in beside]
            for here, beside in enumerate(self.neighbours)
        ]
        self.railways = Railways(self, frozenset())
        self.countries = {
            country: frozenset(cell for cell in self.all if self.country[cell] == country)
            for country in (GERMANY, BELGIUM, FRANCE)
        }
        self.germany, self.belgium, self.france = self.countries.values()
        self.ports = self.holding(*PORTS)
        self.paris = self.holding(PARIS)

    def _cost(self, here: int, there: int, costs: Mapping[str, int]) -> int:
        """10.4 and 10.5."""
        bridged = here in self.cities or there in self.cities
        river = self.crosses_river(here, there) and not bridged
        return costs[self.terrain[there]] + (costs["river"] if river else 0)

    def crosses_river(self, here: int, there: int) -> bool:
        return bool(self.graph.sides[here][there]["river_class"])

    def holding(self, *towns: str) -> frozenset[int]:
        return frozenset(cell for cell in self.all if self.town[cell] in towns)

    def within(self, cells: Iterable[int], distance: int) -> frozenset[int]:
        return frozenset(spread(cells, self.steps, distance).cost)

    def distances_from(self, start: int) -> list[int]:
        """To each hex, as the crow flies."""
        if start not in self._distances:
            row, across = self._places[start]
            gaps = ((abs(r - row), abs(a - across)) for r, a in self._places)
            self._distances[start] = [max(rows, (rows + halves) // 2) for rows, halves in gaps]
        return self._distances[start]

    def distance(self, start: int, end: int) -> int:
        return self.distances_from(start)[end]

    def distance_to_any(self, start: int, ends: Iterable[int]) -> int:
        return min(map(self.distances_from(start).__getitem__, ends), default=0)

    @cached_property
    def victory_cities(self) -> frozenset[int]:
        return self.cities - self.germany - self.paris

    @cached_property
    def paris_perimeter(self) -> frozenset[int]:
        return self.within(self.paris, PARIS_PERIMETER)

    @cached_property
    def closed_to_belgians(self) -> frozenset[int]:
        """10.8."""
        return self.all - (self.within(self.belgium, BELGIAN_RANGE) - self.germany)

    @cached_property
    def east_edge(self) -> frozenset[int]:
        first = min(map(column_of, self.ids))
        return frozenset(cell for cell in self.germany if column_of(self.ids[cell]) == first)

    @cached_property
    def west_edge(self) -> frozenset[int]:
        last = max(map(column_of, self.ids))
        return frozenset(cell for cell in self.all if column_of(self.ids[cell]) == last)

    @cached_property
    def west_and_south_edges(self) -> frozenset[int]:
        last = max(map(row_of, self.ids))
        return self.west_edge | {cell for cell in self.france if row_of(self.ids[cell]) == last}


BRITISH_FORTRESSES = ("Liège", "Maubeuge")
