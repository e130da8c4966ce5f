"""8.2 to 8.6 and 8.9: tracing supply."""

from collections.abc import Iterator
from dataclasses import dataclass

from histwar.designs.schlieffen.components.counters import (
    BELGIUM,
    BRITAIN,
    DEPOT,
    FORT,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
)
from histwar.designs.schlieffen.components.hexes import (
    BRITISH_FORTRESSES,
    FURTHER_THAN_ANY_HEX,
    Railways,
)
from histwar.designs.schlieffen.position.zones import barred_to_lines, enemy
from histwar.designs.schlieffen.state import State, Supply
from histwar.engine.paths import Edges, Reach, spread
from histwar.sides import Side

RANGE = 2
RULES = {FRANCE: "8.3", BRITAIN: "8.4", BELGIUM: "8.5", GERMANY: "8.6"}


@dataclass(frozen=True)
class SupplyLink:
    """The hexes that one link of a supply line reaches. A link with no parent is a railway."""

    source: str
    reach: Reach[int]
    parent: "SupplyLink | None" = None

    def line_to(self, cell: int) -> tuple[list[int], list[int]]:
        """The hexes from the map's edge by rail, and then those from the railway on."""
        leg = self.reach.path_to(cell)
        if self.parent is None:
            return leg, [cell]
        rail, road = self.parent.line_to(leg[0])
        return rail, road + leg[1:]


def by_rail(state: State, side: Side, sources: frozenset[int], railways: Railways) -> Reach[int]:
    foe = enemy(state, side)
    barred = barred_to_lines(state, side)
    key = (sources, barred, railways)
    if key not in foe.rail_lines:
        foe.rail_lines[key] = spread(sorted(sources), railways.tracks, FURTHER_THAN_ANY_HEX, barred)
    return foe.rail_lines[key]


def german_railways(state: State, railways: Railways) -> Reach[int]:
    sources = sources_of(state, GERMANY) - barred_to_lines(state, "german")
    return by_rail(state, "german", sources, railways)


def sources_of(state: State, nation: str) -> frozenset[int]:
    """8.2: the hexes from which a nation's supply comes, less any that the enemy stands in."""
    hexes = state.components.hexes
    if nation == GERMANY:
        return (hexes.east_edge & hexes.with_rail) - enemy(state, "german").occupied
    sources = hexes.west_and_south_edges & hexes.with_rail
    if nation == BRITAIN:
        sources |= hexes.ports - state.german_ground
    elif nation == BELGIUM:
        sources |= hexes.belgium
    return sources - enemy(state, "entente").occupied


class Network:
    """Everything that supplies one side's counters, as the map stands."""

    def __init__(self, state: State, side: Side, railways: Railways | None = None) -> None:
        self._state = state
        self._hexes = state.components.hexes
        self._railways = railways or self._hexes.railways
        self._barred = barred_to_lines(state, side)
        # The links of counters that have lines of their own, and those open to a whole nation.
        self._own: dict[int, SupplyLink] = {}
        self._shared = self._german_links() if side == "german" else self._entente_links()

    def _around(
        self, source: str, cells: list[int], parent: SupplyLink, half_steps: Edges = ()
    ) -> SupplyLink:
        edges, budget = (half_steps, 2 * RANGE) if half_steps else (self._hexes.steps, RANGE)
        return SupplyLink(source, spread(cells, edges, budget, self._barred), parent)

    def _headquarters(
        self, nation: str, line: SupplyLink, half_steps: Edges = ()
    ) -> Iterator[SupplyLink]:
        state = self._state
        for headquarters in state.components.headquarters_of.get(nation, ()):
            cell = state.cell[headquarters]
            if cell in line.reach.cost:
                self._own[headquarters] = line
                yield self._around(state.name(headquarters), [cell], line, half_steps)

    def _entente_links(self) -> dict[str, list[SupplyLink]]:
        state = self._state
        railways = self._railways
        inland = SupplyLink(
            "the railway", by_rail(state, "entente", sources_of(state, FRANCE), railways)
        )
        british = list(self._headquarters(BRITAIN, inland))
        if not british:
            from_ports = by_rail(state, "entente", sources_of(state, BRITAIN), railways)
            british = list(self._headquarters(BRITAIN, SupplyLink("a port", from_ports)))
        return {
            FRANCE: list(self._headquarters(FRANCE, inland, railways.french_half_steps)),
            BRITAIN: [*british, *self._headquarters(FRANCE, inland)],
            BELGIUM: list(self._headquarters(BELGIUM, inland)),
        }

    def _german_links(self) -> dict[str, list[SupplyLink]]:
        state = self._state
        hexes = self._hexes
        rail = SupplyLink("the railway", german_railways(state, self._railways))
        at_home = sorted(hexes.germany & rail.reach.cost.keys())
        home_rail = self._around("a railway in Germany", at_home, rail)
        for unit in state.of_kind(state.components.units_of["german"], DEPOT):
            if state.cell[unit] in rail.reach.cost:
                self._own[unit] = rail
        unfriendly = self._barred | (hexes.all - state.german_ground)
        links = []
        for headquarters in state.of_kind(state.components.units_of["german"], HEADQUARTERS):
            lines = [home_rail]
            depot = state.components.army_unit(state.counter(headquarters).army, DEPOT)
            if depot is not None and depot in self._own:
                steps = self._railways.half_steps
                reach = spread([state.cell[depot]], steps, 2 * RANGE, unfriendly)
                lines.insert(0, SupplyLink(state.name(depot), reach, rail))
            if line := _nearest(lines, state.cell[headquarters]):
                self._own[headquarters] = line
                links.append(
                    self._around(state.name(headquarters), [state.cell[headquarters]], line)
                )
        cities = [cell for cell in at_home if cell in hexes.cities]
        return {GERMANY: [*links, self._around("a German city", cities, rail)]}

    def has_own_line(self, unit: int) -> bool:
        """Whether a headquarters or depot can pass supply on."""
        return unit in self._own

    def reached(self, nation: str) -> set[int]:
        """The hexes in which a nation's corps would be in supply."""
        return {cell for link in self._shared.get(nation, ()) for cell in link.reach.cost}

    def _links(self, unit: int) -> list[SupplyLink]:
        counter = self._state.counter(unit)
        cell = self._state.cell[unit]
        if unit in self._own:
            return [self._own[unit]]
        links = () if counter.kind == DEPOT else self._shared[counter.nation]
        return [link for link in links if cell in link.reach.cost]

    def link(self, unit: int) -> SupplyLink | None:
        return _nearest(self._links(unit), self._state.cell[unit])

    def needs_no_line(self, unit: int) -> bool:
        counter = self._state.counter(unit)
        cell = self._state.cell[unit]
        return counter.kind == FORT or (counter.nation == BELGIUM and cell in self._hexes.belgium)

    def status(self, unit: int) -> Supply:
        if self.needs_no_line(unit) or self._links(unit):
            return "supplied"
        return "fortress" if fortress_supplies(self._state, unit) else "out"


def _nearest(links: list[SupplyLink], cell: int) -> SupplyLink | None:
    reaching = [link for link in links if cell in link.reach.cost]
    return min(reaching, key=lambda link: link.reach.cost[cell]) if reaching else None


def fortress_supplies(state: State, unit: int) -> bool:
    """8.9, as 8.3 and 8.4 narrow it for the French and the British."""
    hexes = state.components.hexes
    cell = state.cell[unit]
    nation = state.counter(unit).nation
    if cell not in hexes.fortresses:
        return False
    if nation == BRITAIN:
        return hexes.town[cell] in BRITISH_FORTRESSES
    return nation != FRANCE or cell in hexes.france
