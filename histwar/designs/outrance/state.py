"""A position, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import Components, Scenario
from histwar.designs.outrance.components.counters import FORTRESS, Counter
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import Cell, Unit, stored_as
from histwar.sides import SIDES, Side

# Where a counter is when it is off the map.
ELIMINATED, REMOVED, IN_RESERVE, AT_SEA, IN_ENGLAND, ON_THE_WAY, NOT_IN_SCENARIO = range(-2, -9, -1)
# 6.1.4: a formation's status runs from 0, through -1 to -3, to these.
INEFFECTIVE = 4
DEMORALIZED = 5
WORST_STATUS = 6
MOVEMENT_POINTS = {"movement": 9, "counter-movement": 5}
PHASES = (
    "preliminary",
    "attachment",
    "supply",
    "railway engineering",
    "movement",
    "counter-movement",
    "attack",
    "counter-attack",
    "finishing",
    "inter-phase",
)

HexSet = Annotated[CellSet, "hexes"]
Force = tuple[Unit, ...]

# What a hex can hold of one side. The position keeps the set of hexes for each.
OCCUPIED, GUARDED, INFANTRY_FORMATION, SHAKEN, WALLS = range(5)
_FIRST_SET: dict[Side, int] = {"german": 0, "entente": 5}


@dataclass(frozen=True, slots=True)
class Work:
    """A task that is part done (7.8)."""

    kind: Literal["recovery", "digging"]
    cell: Cell
    spent: int


@dataclass(frozen=True, slots=True)
class Journey:
    leg: Literal["entraining", "travelling", "detraining"] = field(metadata=stored_as("stage"))
    destination: Cell
    spent: int = 0
    # 18.6.4: it passes Liège without using up the bottleneck.
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class Due:
    """When a counter that is off the map comes back, and where, if that is settled."""

    turn: int
    cell: Cell | None = None


@dataclass(frozen=True, slots=True)
class Post:
    army: str
    cell: Cell


@dataclass(frozen=True, slots=True)
class Fighter:
    """A Force in a battle. One that fights from two hexes is listed for each."""

    force: Force
    cell: Cell
    supplied: bool = field(default=True, metadata=stored_as("fed"))


@dataclass(frozen=True, slots=True)
class Battle:
    target: Cell
    attackers: tuple[Fighter, ...]
    defenders: tuple[Fighter, ...]
    withheld: tuple[Unit, ...] = ()
    fortress: Unit | None = None
    prepared: bool = False
    bombardment: int = 0
    naval_support: bool = False
    attacker_intense: bool = False
    defender_intense: bool = False
    # What the rolls have come to: hexes of retreat, and modifiers for the checks to come.
    retreat: int = 0
    black_retreat: bool = False
    attacker_strain: int = 0
    defender_strain: int = 0
    defenders_check: bool = True


def _zero_each() -> dict[Side, int]:
    return dict.fromkeys(SIDES, 0)


def _no_hexes_each() -> dict[Side, CellSet]:
    return dict.fromkeys(SIDES, NO_CELLS)


@dataclass(eq=False, repr=False)
class State(BoardPosition[Components]):
    calendar = CALENDAR

    scenario_id: str
    options: set[str] = field(default_factory=set)
    phase: str = "preliminary"
    # Whose player turn it is. `side` is the one that is active in this phase.
    phasing: Side = "entente"
    # The German lead in victory points.
    points: int = 0
    # Things that happen once, by name.
    happened: set[str] = field(default_factory=set)

    # An item for each counter. A fortress's losses are steps.
    losses: list[int] = field(default_factory=list)
    status: list[int] = field(default_factory=list)
    army: list[str] = field(default_factory=list)
    corps: dict[Unit, Unit] = field(default_factory=dict)
    second: dict[Unit, Cell] = field(default_factory=dict)
    # Supply units extended, fortresses ungarrisoned, guns deployed and siege trains deploying.
    flipped: set[Unit] = field(default_factory=set)
    inactive: set[Unit] = field(default_factory=set)
    work: dict[Unit, Work] = field(default_factory=dict)
    journeys: dict[Unit, Journey] = field(default_factory=dict)
    due: dict[Unit, Due] = field(default_factory=dict)
    prepared: dict[Unit, Cell] = field(default_factory=dict)
    # Movement points that cavalry has spent ahead of time (8.2.4).
    debt: dict[Unit, int] = field(default_factory=dict)
    tested_forts: set[Unit] = field(default_factory=set)

    german_ground: HexSet = NO_CELLS
    rails: dict[Side, HexSet] = field(default_factory=_no_hexes_each)
    blown_bridges: frozenset[tuple[Cell, ...]] = frozenset()
    flooded: bool = False
    # Railway structures by name: about to be blown, down, and once in German hands.
    doomed: set[str] = field(default_factory=set)
    demolished: set[str] = field(default_factory=set)
    captured: set[str] = field(default_factory=set)
    trenches: dict[Cell, Side] = field(default_factory=dict)
    ruined: set[Cell] = field(default_factory=set)

    armies: set[str] = field(default_factory=set)
    # The formations from which each side's army areas were last drawn.
    posts: dict[Side, tuple[Post, ...]] = field(default_factory=lambda: dict.fromkeys(SIDES, ()))
    areas_overlap: bool = False
    detachments: dict[Side, int] = field(default_factory=_zero_each)
    plans: set[str] = field(default_factory=set)
    mandated_attacks: dict[str, int] = field(default_factory=dict)

    # Rail points and bottlenecks are counted in halves.
    rail_points: dict[str, int] = field(default_factory=dict)
    bottlenecks: dict[Cell, int] = field(default_factory=dict)
    replacements: dict[str, int] = field(default_factory=dict)
    trench_rights: dict[Side, int] = field(default_factory=_zero_each)
    # Ammunition that each extended unit has given, and that each rationed army has left.
    issued: dict[Unit, int] = field(default_factory=dict)
    rations: dict[str, int] = field(default_factory=dict)
    trucks: dict[str, int] = field(default_factory=dict)
    shells: dict[str, int] = field(default_factory=dict)
    # The turn from which each siege train can fire a preparatory bombardment.
    barrages: dict[Unit, int] = field(default_factory=dict)
    # Where the British and Belgian bases are, and the turn on which a transfer ends.
    bases: dict[str, str] = field(default_factory=dict)
    transfers: dict[str, int] = field(default_factory=dict)
    # The turn on which something last happened, by name.
    dates: dict[str, int] = field(default_factory=dict)

    # These last for one phase.
    acted: set[Unit] = field(default_factory=set)
    spent: dict[Unit, int] = field(default_factory=dict)
    trails: dict[Unit, tuple[Cell, ...]] = field(default_factory=dict)
    # The hex that a counter began in and has never left, though half of it has moved (19.1.4).
    stayed: dict[Unit, Cell] = field(default_factory=dict)
    swept: dict[Side, HexSet] = field(default_factory=_no_hexes_each)
    stations: set[Cell] = field(default_factory=set)
    new_trenches: set[Cell] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    attacks: dict[Cell, tuple[Unit, ...]] = field(default_factory=dict)
    attacked: set[Cell] = field(default_factory=set)
    retreated: set[Unit] = field(default_factory=set)
    repulsed_in_retreat: set[Unit] = field(default_factory=set)
    # One, or two against a counter that stands in two hexes.
    battles: tuple[Battle, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        components = self.components
        self.hexes = components.hexes
        self.losses = [0] * len(components.counters)
        self.status = [0] * len(components.counters)
        self.army = [counter.army for counter in components.counters]
        # The rest follows from the above. Fortresses are in no stack, as an enemy may join them.
        self.stacks: dict[int, tuple[int, ...]] = {}
        self._hex_sets = [NO_CELLS] * 10
        self._signs: dict[int, int] = {}
        self.areas: dict[str, CellSet] = {}
        # Railways that an experiment has cut.
        self.cuts: frozenset[tuple[int, int]] = frozenset()
        # The last march's decision, and what it worked out, for when its answer comes.
        self.memo: Any = None

    @property
    def scenario(self) -> Scenario:
        return self.components.scenarios[self.scenario_id]

    @property
    def last_turn(self) -> int:
        return self.scenario.last_turn

    def german_cells(self) -> Iterable[int]:
        return self.german_ground

    @property
    def allowance(self) -> int:
        return MOVEMENT_POINTS[self.phase]

    def counter(self, unit: int) -> Counter:
        return self.components.counters[unit]

    def side_of(self, unit: int) -> Side:
        return self.components.counters[unit].side

    def hexes_with(self, side: Side, what: int) -> CellSet:
        return self._hex_sets[_FIRST_SET[side] + what]

    def presence(self, side: Side) -> CellSet:
        first = _FIRST_SET[side]
        return self._hex_sets[first + OCCUPIED] | self._hex_sets[first + WALLS]

    def ground(self, side: Side) -> CellSet:
        german = self.german_ground
        return german if side == "german" else self.hexes.everywhere ^ german

    def cells_of(self, unit: int) -> tuple[int, ...]:
        second = self.second.get(unit)
        return (self.cell[unit],) if second is None else (self.cell[unit], second)

    def has_stood_in(self, unit: int, cell: int) -> bool:
        """Of a hex that it is in: whether it has been there since the phase began."""
        return unit not in self.trails or self.stayed.get(unit) == cell

    def stack(self, cell: int, side: Side) -> tuple[int, ...]:
        units = self.stacks.get(cell, ())
        return units if units and self.components.counters[units[0]].side == side else ()

    def fortress(self, cell: int, side: Side) -> int | None:
        unit = self.components.fortress_at.get(cell)
        standing = unit is not None and self.cell[unit] >= 0 and self.side_of(unit) == side
        return unit if standing else None

    def aboard(self, unit: int) -> bool:
        return unit in self.journeys and self.journeys[unit].leg != "entraining"

    def signs(self, cell: int) -> int:
        """A bit for each set that a hex belongs in. Bits, because every move asks this twice."""
        counters = self.components.counters
        signs = 0
        for unit in self.stacks.get(cell, ()):
            counter = counters[unit]
            found = 1 << OCCUPIED
            if counter.combat and not self.aboard(unit):
                found |= 1 << GUARDED
                if counter.infantry_formation:
                    found |= 1 << INFANTRY_FORMATION
                if self.status[unit] >= DEMORALIZED:
                    found |= 1 << SHAKEN
            signs |= found << _FIRST_SET[counter.side]
        fortress = self.components.fortress_at.get(cell)
        if fortress is not None and self.cell[fortress] >= 0:
            garrison = 0 if fortress in self.flipped else 1 << OCCUPIED | 1 << GUARDED
            signs |= (garrison | 1 << WALLS) << _FIRST_SET[counters[fortress].side]
        return signs

    def _survey(self, cell: int) -> None:
        signs = self.signs(cell)
        if changed := signs ^ self._signs.pop(cell, 0):
            here = self.hexes.only(cell)
            while changed:
                lowest = changed & -changed
                self._hex_sets[lowest.bit_length() - 1] ^= here
                changed ^= lowest
        if signs:
            self._signs[cell] = signs

    def touch(self, unit: int) -> None:
        """After a change to a counter that bears on `hexes_with`."""
        if self.cell[unit] >= 0:
            for cell in self.cells_of(unit):
                self._survey(cell)

    def put(self, unit: int, cell: int, second: int | None = None) -> None:
        """In one hex or two, or in one of the boxes off the map."""
        stacks = self.stacks
        stacked = self.components.counters[unit].type != FORTRESS
        old = self.cells_of(unit) if self.cell[unit] >= 0 else ()
        new = () if cell < 0 else (cell,) if second is None else (cell, second)
        self.cell[unit] = cell
        self.second.pop(unit, None)
        if second is not None:
            self.second[unit] = second
        self.prepared.pop(unit, None)
        self.work.pop(unit, None)
        if cell < 0:
            self.journeys.pop(unit, None)
            self.debt.pop(unit, None)
            self.flipped.discard(unit)
        for each in old if stacked else ():
            if rest := tuple([other for other in stacks.pop(each) if other != unit]):
                stacks[each] = rest
        for each in new if stacked else ():
            stacks[each] = tuple(sorted((*stacks.get(each, ()), unit)))
        for each in old + new:
            self._survey(each)

    def names(self, units: tuple[int, ...] | list[int]) -> str:
        return ", ".join([self.components.counters[unit].name for unit in units])
