"""2.2: the map, and the hexes that the rules list. A hex's index is its printed number less one."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from histwar.designs.grand_illusion.components.counters import BELGIUM, BRITAIN, FRANCE, GERMANY
from histwar.engine.graph import Graph
from histwar.engine.masks import NO_CELLS, CellSet, members
from histwar.engine.rules import Cuts


def numbered(*printed: int) -> CellSet:
    return CellSet(number - 1 for number in printed)


PARIS, GHENT, MONS, ANTWERP, MAUBEUGE, MEZIERES = (n - 1 for n in (19, 43, 44, 52, 54, 56))
BRUGES, BRUSSELS, NAMUR, LIEGE, AACHEN, METZ, TRIER = (n - 1 for n in (42, 62, 64, 72, 81, 86, 94))
ALL = numbered(*range(1, 108))
SOURCES = {
    FRANCE: numbered(1, 4, 13, 61, 80, 89),
    BRITAIN: numbered(1, 4, 14),
    BELGIUM: numbered(1, 14),
    GERMANY: numbered(91, 94, 100, 105, 107),
}
IN_BELGIUM = numbered(
    23, 32, 33, 42, 43, 44, 52, 53, 54, 55, 62, 63, 64, 65, 71, 72, 73, 74, 75, 81
)
SCHLIEFFEN_PLAN = numbered(1, 7, 8, 14, 15, 16, 23, 24, 32, 33, 42, 43)
PARIS_IN_DANGER = numbered(9, 10, 18, 20, 28, 29)
VOSGES = numbered(102, 103)
PORTS = numbered(1, 7, 14, 23, 32)
PLAN_17 = numbered(85, 86, 95, 96, 100, 103, 105, 107)
GERMAN_PRIZES = numbered(8, 14, 16, 23, 26, 34, 36, 38, 48, 52, 58, 76, 87, 98, 104)
WORTH_DOUBLE = numbered(76, 86, 87, 105)
# These three are read off our own map.
COAST = PORTS | numbered(15, 16, 42)
IN_GERMANY = numbered(*range(81, 87), *range(91, 97), *range(100, 104), 105, 106, 107)
FRONTIER = numbered(34, 45, 66, 76, 77, 87, 97, 98, 99, 104)


class Hexes:
    """With `holland`, the side between 42 and 52 is open (14.3.6)."""

    def __init__(self, graph: Graph, gaps: Cuts, holland: bool) -> None:
        self.graph = graph
        ids = graph.ids

        def sides_where(test: str, values: Sequence[str]) -> list[CellSet]:
            return [
                CellSet(n for n, s in sides.items() if s[test] in values) for sides in graph.sides
            ]

        self.touching = [CellSet(sides) for sides in graph.sides]
        passable = ("", "slow", "impassable") if holland else ("", "slow")
        self.beside = sides_where("terrain", passable)
        self.slow = sides_where("terrain", ("slow", "impassable"))
        self.tracks = [
            CellSet(
                n
                for n, s in sides.items()
                if int(s["tracks"]) and frozenset((ids[here], ids[n])) not in gaps
            )
            & self.beside[here]
            for here, sides in enumerate(graph.sides)
        ]
        self.terrain = [
            int(c["terrain"]) if c["terrain"].startswith("+") else 0 for c in graph.cells
        ]
        self.france = CellSet(n for n, cell in enumerate(graph.cells) if cell["country"] == FRANCE)
        self.near_paris = spread_over(self.touching, PARIS_IN_DANGER)
        self.supply_from = lru_cache(maxsize=2048)(self._supply_from)

    def around(self, cells: CellSet) -> CellSet:
        return spread_over(self.beside, cells)

    def by_rail(
        self, starts: CellSet, usable: CellSet, ends: CellSet = NO_CELLS, most_hexes: int = 107
    ) -> CellSet:
        """The rail net from some hexes. It runs into `ends`, and no further."""
        # This and `spread_over` are hot loops, so they work on the sets' bits.
        net = frontier = starts.bits & usable.bits
        tracks = self.tracks
        for _ in range(most_hexes):
            reached = 0
            for cell in members(frontier & ~ends.bits):
                reached |= tracks[cell].bits
            frontier = reached & usable.bits & ~net
            if not frontier:
                break
            net |= frontier
        return CellSet.from_bits(net)

    def _supply_from(
        self, sources: CellSet, usable: CellSet, ends: CellSet, lorries: CellSet
    ) -> CellSet:
        """The hexes on or beside a net, and those beside any of them that are in `lorries`."""
        near = self.around(self.by_rail(sources, usable, ends))
        return near | self.around(near & lorries)


def spread_over(links: Sequence[CellSet], cells: CellSet) -> CellSet:
    found = cells.bits
    for cell in members(found):
        found |= links[cell].bits
    return CellSet.from_bits(found)


def name_of(cell: Mapping[str, Sequence[str]]) -> str:
    return f"{cell['id']} ({cell['towns'][0]})" if cell["towns"] else f"hex {cell['id']}"
