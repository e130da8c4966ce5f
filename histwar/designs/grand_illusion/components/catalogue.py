"""What comes in the box: the map, the counters and the tables. Nothing here changes in play."""

from typing import get_args

from histwar.designs.grand_illusion.components import counters
from histwar.designs.grand_illusion.components.battle_record import Fortune
from histwar.designs.grand_illusion.components.hexes import Hexes, name_of
from histwar.engine.box import GameBox
from histwar.engine.catalogue import Catalogue, Tables
from histwar.engine.dice import FACES
from histwar.engine.graph import Graph
from histwar.engine.rules import Cuts
from histwar.resources import DATA
from histwar.sides import SIDES

FOLDER = DATA / "designs" / "grand-illusion"
TABLES = {
    "units": counters.COLUMNS,
    "caps": ("commander", "die", "caps", "provenance"),
    "fortunes": ("roll", "result", "provenance"),
    "chits": ("side", "points", "chits", "provenance"),
    "rail_gaps": ("hex", "neighbour", "rule", "provenance"),
}
COMMANDERS = {"entente": ("Joffre", "Joffre II"), "german": ("Moltke", "Falkenhayn")}


class Components(Catalogue):
    def __init__(self, graph: Graph, tables: Tables, cuts: Cuts = frozenset()) -> None:
        self.tables = tables
        self.counters = tuple(map(counters.read_counter, tables["units"]))
        super().__init__(self.counters, graph, [name_of(cell) for cell in graph.cells])
        self.loads = [counter.load for counter in self.counters]
        all_headquarters = [
            u for u, each in enumerate(self.counters) if each.kind == counters.HEADQUARTERS
        ]
        self.headquarters_of = {
            nation: [unit for unit in all_headquarters if self.counters[unit].nation == nation]
            for nation in counters.NATIONS
        }
        gaps = cuts | {frozenset((row["hex"], row["neighbour"])) for row in tables["rail_gaps"]}
        self.maps = {holland: Hexes(graph, gaps, holland) for holland in (False, True)}
        caps = {(row["commander"], int(row["die"])): int(row["caps"]) for row in tables["caps"]}
        self.caps = {
            (name, die): caps[name, die]
            for names in COMMANDERS.values()
            for name in names
            for die in range(1, FACES + 1)
        }
        results: dict[str, Fortune] = {name: name for name in get_args(Fortune)}
        rows = {int(row["roll"]): row for row in tables["fortunes"]}
        self.fortunes = {roll: results[rows[roll]["result"]] for roll in range(2, 2 * FACES + 1)}
        self.cups = {
            side: tuple(
                int(row["points"])
                for row in tables["chits"]
                if row["side"] == side
                for _ in range(int(row["chits"]))
            )
            for side in SIDES
        }

    def marked(self, special: str) -> list[int]:
        return [unit for unit, counter in enumerate(self.counters) if special in counter.special]


BOX = GameBox(FOLDER, TABLES, Components)
