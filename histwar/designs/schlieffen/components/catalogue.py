"""What comes in the box: the map, the counters and the tables. Nothing here changes in play."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from histwar.designs.schlieffen.components import counters
from histwar.designs.schlieffen.components.hexes import Hexes
from histwar.engine.box import GameBox
from histwar.engine.catalogue import Catalogue, Tables
from histwar.engine.dice import FACES
from histwar.engine.graph import Graph, read_cells, read_sides
from histwar.engine.paths import Reach
from histwar.resources import DATA, read_rows

FOLDER = DATA / "designs" / "schlieffen"
TABLES = {
    "units": counters.COLUMNS,
    "crt": ("die", "odds", "attacker_loss", "defender_loss", "provenance"),
    "terrain": ("terrain", "effect", "value", "provenance"),
    "attrition": ("die", "steps_lost", "provenance"),
    "artillery": ("die", "columns", "provenance"),
}
ODDS = ("1:2", "1:1", "2:1", "3:1", "4:1", "5:1", "6:1", "7:1")
_DIE = range(1, FACES + 1)
# A step between these would cross Dutch Limburg, which is too narrow to have a hex of its own.
_ACROSS_THE_NETHERLANDS = {"0908", "0909"}


def _by_die(rows: Sequence[Mapping[str, str]], column: str) -> dict[int, int]:
    values = {int(row["die"]): int(row[column]) for row in rows}
    return {die: values[die] for die in _DIE}


class Components(Catalogue):
    def __init__(self, graph: Graph, tables: Tables) -> None:
        self.tables = tables
        self.counters = tuple(map(counters.read_counter, tables["units"]))
        effects = {
            effect: {
                r["terrain"]: int(r["value"]) for r in tables["terrain"] if r["effect"] == effect
            }
            for effect in ("movement", "defence")
        }
        self.defence_shifts = effects["defence"]
        self.hexes = _hexes(graph, tuple(effects["movement"].items()))
        super().__init__(self.counters, graph, self.hexes.names)
        results = {(row["odds"], int(row["die"])): row for row in tables["crt"]}
        self.crt = {(c, die): results[odds, die] for c, odds in enumerate(ODDS) for die in _DIE}
        self.attrition = _by_die(tables["attrition"], "steps_lost")
        self.artillery = _by_die(tables["artillery"], "columns")
        # Marches that no enemy gets in the way of are the same in every game.
        self.open_marches: dict[tuple[int, int, str], Reach[int]] = {}

    @cached_property
    def headquarters_of(self) -> dict[str, tuple[int, ...]]:
        all_headquarters = [
            u for u, c in enumerate(self.counters) if c.kind == counters.HEADQUARTERS
        ]
        return {
            counter.nation: tuple(
                u for u in all_headquarters if self.counters[u].nation == counter.nation
            )
            for counter in self.counters
        }

    def army_unit(self, army: str, kind: str) -> int | None:
        """An army's own headquarters or depot."""
        found = (u for u, c in enumerate(self.counters) if c.army == army and c.kind == kind)
        return next(found, None)


# A what-if changes the counters in every run, and the map stays the same.
@lru_cache(maxsize=32)
def _hexes(graph: Graph, costs: tuple[tuple[str, int], ...]) -> Hexes:
    return Hexes(graph, dict(costs), _cities())


@cache
def _cities() -> list[str]:
    return [row["town"] for row in read_rows(FOLDER / "cities.csv")]


def _playable_board(folder: Path) -> Graph:
    """3.2: no hex or hexside of a neutral country."""
    cells = [cell for cell in read_cells(folder) if cell["country"] != "Netherlands"]
    sides = [
        side
        for side in read_sides(folder)
        if {side["cell"], side["neighbour"]} != _ACROSS_THE_NETHERLANDS
    ]
    return Graph(cells, sides)


BOX = GameBox(FOLDER, TABLES, Components, _playable_board)
