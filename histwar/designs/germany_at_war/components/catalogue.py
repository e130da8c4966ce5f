"""What comes in the box: the map, the blocks and the set-up. Nothing here changes in play."""

from typing import NamedTuple

from histwar.designs.germany_at_war.components import blocks
from histwar.designs.germany_at_war.components.areas import Areas
from histwar.designs.germany_at_war.components.routes import Router
from histwar.engine.box import GameBox
from histwar.engine.catalogue import Catalogue, Tables
from histwar.engine.graph import Graph
from histwar.resources import DATA
from histwar.sides import SIDES

FOLDER = DATA / "designs" / "germany-at-war"
TABLES = {
    "units": blocks.COLUMNS,
    "setup": ("area", "army", "type", "blocks", "provenance"),
    "places": ("name", "area", "kind", "garrisons", "provenance"),
}


class Icon(NamedTuple):
    """A place on the map for one block of an army and a kind."""

    area: int
    army: str
    kind: str


class Components(Catalogue):
    def __init__(self, graph: Graph, tables: Tables) -> None:
        self.tables = tables
        self.areas = Areas(graph, tables["places"])
        self.blocks = tuple(map(blocks.read_block, tables["units"]))
        super().__init__(self.blocks, graph, self.areas.names)
        self.router = Router(self.areas)
        self.icons = tuple(
            Icon(graph.number[row["area"]], row["army"], row["type"])
            for row in tables["setup"]
            for _ in range(int(row["blocks"]))
        )
        self.leaders_of = {
            side: tuple(u for u in self.units_of[side] if self.blocks[u].kind == blocks.LEADER)
            for side in SIDES
        }
        self.command_of = {
            leader: tuple(u for u in self.units_of[side] if self._obeys(u, leader))
            for side in SIDES
            for leader in self.leaders_of[side]
        }

    def _obeys(self, unit: int, leader: int) -> bool:
        """1.5, 4.2.1, 7.3.1 and 7.3.1.6."""
        block = self.blocks[unit]
        chief = self.blocks[leader]
        if block.nation != chief.nation or unit == leader:
            return False
        own = block.army in (chief.army, blocks.RESERVE) and block.kind != blocks.LEADER
        return own or chief.special == blocks.FOCH


BOX = GameBox(FOLDER, TABLES, Components)
