"""A position, as plain data."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import Attack, Battle
from histwar.designs.grand_illusion.components.calendar import CALENDAR, LAST_TURN
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.components.counters import FORT, INFANTRY, Counter
from histwar.designs.grand_illusion.components.hexes import Hexes
from histwar.engine.masks import NO_CELLS, CellSet, StoredCells
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import FOR_EACH_UNIT, Cell, Converted, Unit
from histwar.sides import SIDES, Side, enemy_of

DEAD = -2
REMOVED = -3
UNUSED = -4
MOST_CAPS = 10
REPAIR_TURN = 5

Scenario = Literal["campaign", "short", "what-if"]
Phase = Literal[
    "set-up",
    "reinforcement",
    "action",
    "general withdrawal",
    "strategic movement",
    "administration",
]
# Where a waiting counter comes in, if not as its face says.
Entry = Literal["", "variable", "source", "replacement"]


@dataclass(frozen=True)
class _Pair:
    german: int
    entente: int


@dataclass(frozen=True)
class _Marker:
    hex: Cell
    value: int


@dataclass(frozen=True)
class _Blocked:
    start: Cell
    end: Cell
    side: Side


BySide = Annotated[
    dict[Side, int], Converted(_Pair, store=lambda counts: _Pair(**counts), restore=asdict)
]
ByHex = Annotated[
    dict[int, int],
    Converted(
        list[_Marker],
        store=lambda markers: [_Marker(cell, markers[cell]) for cell in sorted(markers)],
        restore=lambda rows: {row.hex: row.value for row in rows},
    ),
]
# Who blocks each hexside, by the hex that he left and the hex that he entered.
BlockedSides = Annotated[
    dict[tuple[int, int], Side],
    Converted(
        list[_Blocked],
        store=lambda sides: [
            _Blocked(start, end, sides[start, end]) for start, end in sorted(sides)
        ],
        restore=lambda rows: {(row.start, row.end): row.side for row in rows},
    ),
]


@dataclass(eq=False, repr=False)
class State(BoardPosition[Components]):
    """The lists have an item for each counter. A counter with one step left is on its back."""

    calendar = CALENDAR

    scenario: Scenario
    options: tuple[str, ...]
    phase: Phase = "set-up"
    steps: list[int] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    due: list[int] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    entry: list[Entry] = field(default_factory=list, metadata=FOR_EACH_UNIT)

    german_ground: StoredCells = hexes.IN_GERMANY | hexes.numbered(72, 73)
    cavalry_ground: StoredCells = NO_CELLS
    besieged: StoredCells = NO_CELLS
    # Schlieffen Plan hexes that are open, and hexes where the British have done something once.
    opened: StoredCells = NO_CELLS
    screened: StoredCells = NO_CELLS
    beachhead: StoredCells = NO_CELLS
    # The hexes whose mandated battle has scored its point.
    plan_17_fought: StoredCells = NO_CELLS
    # The British who were set up in Maubeuge, and so may return to it.
    set_up_in_maubeuge: tuple[Unit, ...] = ()
    trenches: ByHex = field(default_factory=lambda: {hexes.METZ: 1})
    chits: ByHex = field(default_factory=dict)
    blocked: BlockedSides = field(default_factory=dict)

    caps: BySide = field(default_factory=lambda: {"german": 6, "entente": 4})
    mandated: BySide = field(default_factory=lambda: {"german": 0, "entente": 1})
    points: BySide = field(default_factory=lambda: {"german": 0, "entente": 3})
    # The turn of each side's general withdrawal, or 0.
    withdrew: BySide = field(default_factory=lambda: {"german": 0, "entente": 0})
    initiative: Side = "entente"
    activations: int = 0
    passes: int = 0
    recovering: bool = False
    initiative_lost: bool = False
    # The restricted hexes that the Entente has activated on turn 1.
    northern: tuple[Cell, ...] = ()

    danger_turn: int = 0
    french_corps_lost: int = 0
    british_hits: int = 0
    free_train: bool = False
    paris_scored: bool = False
    trench_war: bool = False
    sent_east: bool = False
    rail_repaired: bool = False
    emergency_over: bool = False
    bottled: bool = False
    antwerp_attacked: bool = False
    # Only a what-if changes these.
    plan_17: bool = True
    repair_turn: int = REPAIR_TURN

    moved: set[Unit] = field(default_factory=set)
    strained: set[Unit] = field(default_factory=set)
    # Those found out of supply in this administrative phase.
    starved: tuple[Unit, ...] = ()
    # Those in the hex of a counterattack who had no part in the attack.
    bystanders: tuple[Unit, ...] = ()
    attacks: tuple[Attack, ...] = ()
    battle: Battle | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        counters = self.components.counters
        self.map: Hexes = self.components.maps["invade_holland" in self.options]
        self.steps = [len(counter.strength) for counter in counters]
        other_turns = "empires_in_arms" in self.options
        self.due = [each.arrives[-1] if other_turns else each.arrives[0] for each in counters]
        self.entry = [""] * len(counters)
        self.stacks: dict[tuple[Side, int], tuple[int, ...]] = {}
        self.loads: dict[tuple[Side, int], int] = {}
        # The hexes where each side has each sort of counter. `put` keeps them.
        self.combat = dict.fromkeys(SIDES, NO_CELLS)
        self.infantry = dict.fromkeys(SIDES, NO_CELLS)
        self.forts = dict.fromkeys(SIDES, NO_CELLS)
        # Headquarters and artillery.
        self.support = dict.fromkeys(SIDES, NO_CELLS)
        # Answers that the rules have kept, to save time.
        self.supply_cache: dict[str, tuple[tuple[int, ...], CellSet]] = {}
        self.open_hexes: dict[tuple[int, str], int] = {}
        self.choices: Any = None
        self.listed: tuple[object, dict[int, tuple[int, ...]]] = (None, {})

    @property
    def last_turn(self) -> int:
        return LAST_TURN[self.scenario]

    def german_cells(self) -> Iterable[int]:
        return tuple(self.german_ground)

    def counter(self, unit: int) -> Counter:
        return self.components.counters[unit]

    def stack(self, side: Side, cell: int) -> tuple[int, ...]:
        return self.stacks.get((side, cell), ())

    def fighters(self, side: Side, cell: int) -> list[int]:
        counters = self.components.counters
        return [unit for unit in self.stacks.get((side, cell), ()) if counters[unit].fights]

    def of_kind(self, side: Side, cell: int, kind: str) -> list[int]:
        counters = self.components.counters
        return [unit for unit in self.stacks.get((side, cell), ()) if counters[unit].kind == kind]

    def mobile(self, side: Side, cell: int) -> tuple[int, ...]:
        counters = self.components.counters
        return tuple([u for u in self.stacks.get((side, cell), ()) if counters[u].kind != FORT])

    def strength(self, unit: int) -> int:
        return self.components.counters[unit].strength[-self.steps[unit]]

    def ground(self, side: Side) -> CellSet:
        return self.german_ground if side == "german" else hexes.ALL ^ self.german_ground

    def holder(self, cell: int) -> Side:
        return "german" if cell in self.german_ground else "entente"

    def holding(self, side: Side) -> CellSet:
        """8.3.2: the hexes with its combat units or unbesieged forts."""
        free_forts = self.forts[side].bits & ~self.besieged.bits
        return CellSet.from_bits(self.combat[side].bits | free_forts)

    # These two are asked at every step of a move, and making the sets would take longer.
    def holds(self, side: Side, cell: int) -> bool:
        bits = self.combat[side].bits | (self.forts[side].bits & ~self.besieged.bits)
        return bits >> cell & 1 == 1

    def has_enemy(self, side: Side, cell: int) -> bool:
        other = enemy_of(side)
        return (self.combat[other].bits | self.forts[other].bits) >> cell & 1 == 1

    def enemy_in(self, side: Side) -> CellSet:
        other = enemy_of(side)
        return self.combat[other] | self.forts[other]

    def put(self, unit: int, cell: int) -> None:
        """In a hex or a box. Control is the caller's to settle."""
        self.put_all((unit,), cell)

    def put_all(self, units: tuple[int, ...], cell: int) -> None:
        """They are of one side, and all in one place."""
        side = self.components.counters[units[0]].side
        old = self.cell[units[0]]
        if old >= 0:
            self._restack(side, old, tuple([u for u in self.stacks[side, old] if u not in units]))
        for unit in units:
            self.cell[unit] = cell
        if cell >= 0:
            self._restack(side, cell, self.stacks.get((side, cell), ()) + units)

    def _restack(self, side: Side, cell: int, stack: tuple[int, ...]) -> None:
        counters = self.components.counters
        combat = infantry = forts = support = False
        load = 0
        for unit in stack:
            counter = counters[unit]
            if counter.fights:
                combat = True
                load += counter.load
                if counter.kind == INFANTRY:
                    infantry = True
            elif counter.kind == FORT:
                forts = True
            else:
                support = True
        self.loads[side, cell] = load
        # Every step of a move comes here twice, so this looks at the bits.
        bit = 1 << cell
        if combat != (self.combat[side].bits & bit != 0):
            self.combat[side] ^= CellSet.of(cell)
        if infantry != (self.infantry[side].bits & bit != 0):
            self.infantry[side] ^= CellSet.of(cell)
        if forts != (self.forts[side].bits & bit != 0):
            self.forts[side] ^= CellSet.of(cell)
        if support != (self.support[side].bits & bit != 0):
            self.support[side] ^= CellSet.of(cell)
        if stack:
            self.stacks[side, cell] = stack
        else:
            del self.stacks[side, cell]
