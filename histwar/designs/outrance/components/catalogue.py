"""What comes in the box: the map, the counters and the tables. Nothing here changes in play."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from histwar.designs.outrance.components import combat_table, counters, places
from histwar.designs.outrance.components.counters import DEPOT, FORT, FORTRESS, SIEGE_TRAIN, TRAIN
from histwar.designs.outrance.components.hexes import Hexes, Pair
from histwar.engine.box import GameBox
from histwar.engine.catalogue import Catalogue, Tables
from histwar.engine.graph import Graph, read_cells, read_sides
from histwar.engine.masks import CellSet
from histwar.resources import DATA, split_list
from histwar.sides import SIDES, Side

FOLDER = DATA / "designs" / "outrance"
TABLES = {
    "units": counters.COLUMNS,
    "armies": counters.ARMY_COLUMNS,
    "crt": combat_table.TABLE_COLUMNS,
    "structures": ("name", "cell", "neighbour", "kind", "repaired", "blown"),
    "inter_phases": (
        "number",
        "french_rail_points",
        "german_rail_points",
        "french_replacements",
        "french_limit",
        "british_replacements",
        "german_replacements",
        "german_limit",
        "german_armies",
        "improved_positions",
        "ammunition_shortages",
    ),
    "real_scores": ("turn", "points"),
    "scenarios": (
        "id",
        "title",
        "first_turn",
        "last_turn",
        "formations",
        "objectives",
        "opens_on",
        "par",
        "margin",
    ),
}
_NEUTRALS = ("Netherlands", "Switzerland")


@dataclass(frozen=True)
class Structure:
    """A railway bridge or tunnel that can be blown (18.4). A turn of 0 is never."""

    name: str
    ends: Pair
    # "orange", "yellow", "red" or "last moment".
    kind: str
    repaired: int
    # The turn on which the real armies came near enough.
    blown: int


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    first_turn: int
    last_turn: int
    # The day of history that it is set up from.
    opens_on: str
    # A small scenario has only these armies and formations, and its own objectives.
    formations: tuple[str, ...]
    objectives: tuple[str, ...]
    # The German lead that the real battle earned, and by how much a side must better it to win.
    par: int
    margin: int


def read_scenario(row: Mapping[str, str]) -> Scenario:
    first, last, par, margin = (int(row[c]) for c in ("first_turn", "last_turn", "par", "margin"))
    formations, objectives = (tuple(split_list(row[c])) for c in ("formations", "objectives"))
    day = row["opens_on"]
    return Scenario(
        id=row["id"],
        title=row["title"],
        first_turn=first,
        last_turn=last,
        opens_on=day,
        formations=formations,
        objectives=objectives,
        par=par,
        margin=margin,
    )


@dataclass(frozen=True)
class Camp:
    name: str
    side: Side
    fortresses: tuple[int, ...]
    hexes: CellSet
    # Whether they are of the Fortress2 kind.
    magazine: bool


class Components(Catalogue):
    def __init__(self, graph: Graph, hexes: Hexes, tables: Tables) -> None:
        self.tables = tables
        self.hexes = hexes
        self.counters = tuple(map(counters.read_counter, tables["units"]))
        super().__init__(self.counters, graph, hexes.names)
        self.armies = {row["id"]: counters.read_army(row) for row in tables["armies"]}
        self.crt = combat_table.read_table(tables["crt"])
        self.scenarios = {row["id"]: read_scenario(row) for row in tables["scenarios"]}
        self.inter_phases = {int(row["number"]): row for row in tables["inter_phases"]}
        self.structures = tuple(
            Structure(
                name=row["name"],
                ends=hexes.pair_named(row["cell"], row["neighbour"]),
                kind=row["kind"],
                repaired=int(row["repaired"] or 0),
                blown=int(row["blown"] or 0),
            )
            for row in tables["structures"]
        )
        self.of_type = {
            kind: tuple(u for u, counter in enumerate(self.counters) if counter.type == kind)
            for kind in counters.TYPES
        }
        self.fortress_at = {hexes.number[self.counters[u].entry]: u for u in self.of_type[FORTRESS]}
        depots = {self.counters[unit].id: unit for unit in self.of_type[DEPOT]}
        self.depot_of = {a: depots[f"{a}-depot"] for a in self.armies if f"{a}-depot" in depots}
        self.supply_units = (*self.of_type[DEPOT], *self.of_type[TRAIN])
        self.wholes = tuple(u for u, counter in enumerate(self.counters) if counter.parts)
        self.whole_of = {part: whole for whole in self.wholes for part in self.parts_of(whole)}
        self._find_camps()
        self.movers = {side: self._movers(side) for side in SIDES}

    def _movers(self, side: Side) -> tuple[list[int], list[int]]:
        """Those that can always be picked up, and those that it takes a closer look to tell."""
        plain: list[int] = []
        special: list[int] = []
        for unit in self.units_of[side]:
            counter = self.counters[unit]
            if counter.type != FORTRESS and "fixed" not in counter.special:
                unusual = counter.type in (FORT, SIEGE_TRAIN) or "naval" in counter.special
                (special if unusual else plain).append(unit)
        return plain, special

    def _find_camps(self) -> None:
        hexes = self.hexes
        members: dict[str, list[int]] = {}
        for unit in self.of_type[FORTRESS]:
            if home := self.counters[unit].home:
                members.setdefault(home, []).append(unit)
        self.camps = {
            name: Camp(
                name=name,
                side=self.counters[units[0]].side,
                fortresses=tuple(units),
                hexes=hexes.named(*(self.counters[u].entry for u in units))
                | hexes.named(*places.CAMP_INTERIORS.get(name, ())),
                magazine="magazine" in self.counters[units[0]].special,
            )
            for name, units in members.items()
        }
        self.camp_at = {c: camp for camp in self.camps.values() for c in camp.hexes}
        # 14.5: a camp's fortresses stand in the printed positions.
        self.printed_positions = frozenset(
            cell for cell, unit in self.fortress_at.items() if self.counters[unit].home
        )

    def parts_of(self, whole: int) -> list[int]:
        return [self.number[part] for part in self.counters[whole].parts]

    def marked(self, special: str) -> list[int]:
        return [unit for unit, counter in enumerate(self.counters) if special in counter.special]


def _playable_board(folder: Path) -> Graph:
    """No hex of the Netherlands or of Switzerland."""
    cells = [cell for cell in read_cells(folder) if cell["country"] not in _NEUTRALS]
    return Graph(cells, read_sides(folder))


@cache
def _swiss_border() -> set[str]:
    swiss = {cell["id"] for cell in read_cells(FOLDER) if cell["country"] == "Switzerland"}
    ends = ({side["cell"], side["neighbour"]} for side in read_sides(FOLDER))
    return {cell for both in ends if both & swiss for cell in both - swiss}


@lru_cache(maxsize=8)
def hexes_of(graph: Graph) -> Hexes:
    return Hexes(graph, _swiss_border())


def _components(graph: Graph, tables: Tables) -> Components:
    return Components(graph, hexes_of(graph), tables)


BOX = GameBox(FOLDER, TABLES, _components, _playable_board)
