"""A position, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal

from histwar.designs.germany_at_war.components.blocks import POWERS, Block, Face
from histwar.designs.germany_at_war.components.calendar import CALENDAR
from histwar.designs.germany_at_war.components.catalogue import Components
from histwar.engine.masks import NO_CELLS, CellSet, StoredCells
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import FOR_EACH_UNIT, Cell, Converted, Unit
from histwar.sides import SIDES, Side, enemy_of

POOL = -2
DEAD = -3

Segment = Literal[
    "set-up", "reinforcement", "impulse", "activation", "movement", "combat", "impetus", "final"
]
ActionType = Literal["pass", "tactical", "strategic"]
Boost = Literal["", "pontoons", "pioneers", "foch"]
# A disc that has just changed hands cannot be played until this is over.
Lock = Literal["", "battle", "impulse"]


@dataclass(frozen=True)
class Battle:
    area: Cell
    attackers: tuple[Unit, ...]
    boost: Boost = ""


@dataclass(frozen=True)
class _Garrison:
    area: Cell
    discs: tuple[str, ...]


# By area, the Power of each disc, in the order built.
Garrisons = Annotated[
    dict[int, tuple[str, ...]],
    Converted(
        list[_Garrison],
        store=lambda garrisons: [_Garrison(area, garrisons[area]) for area in sorted(garrisons)],
        restore=lambda rows: {row.area: row.discs for row in rows},
    ),
]
Valour = Annotated[
    dict[str, int],
    Converted(
        list[int],
        store=lambda valour: [valour[power] for power in POWERS],
        restore=lambda points: dict(zip(POWERS, points, strict=True)),
    ),
]


@dataclass(eq=False, repr=False)
class State(BoardPosition[Components]):
    """The lists have an item for each block, in the order of `components.blocks`."""

    calendar = CALENDAR

    options: tuple[str, ...]
    segment: Segment = "set-up"
    steps: list[int] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    garrisons: Garrisons = field(default_factory=dict)
    german_ground: StoredCells = NO_CELLS
    valour: Valour = field(default_factory=lambda: dict.fromkeys(POWERS, 0))
    disc: Side = "german"
    disc_lock: Lock = ""
    may_surprise: bool = True
    passes: int = 0
    battle: Battle | None = None

    # What both sides know: each block's steps when it was last face up, and each nation and kind
    # of which some block has been turned unseen.
    face_up: set[Unit] = field(default_factory=set)
    last_seen: list[int] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    turned_unseen: set[str] = field(default_factory=set)

    # These last for one impulse.
    action: ActionType = "pass"
    isolated: set[Unit] = field(default_factory=set)
    surprise: bool = False
    active: tuple[Unit, ...] = ()
    moved: set[Unit] = field(default_factory=set)
    # The newly contested areas, and where each block that engaged in one came from.
    engaged: tuple[Cell, ...] = ()
    came_from: dict[Unit, Cell] = field(default_factory=dict, metadata=FOR_EACH_UNIT)
    fought: tuple[Cell, ...] = ()
    # Cavalry that has earned an impetus move.
    riders: tuple[Unit, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.steps = [len(block.faces) for block in self.components.blocks]
        self.last_seen = self.steps.copy()
        self.german_ground = self.components.areas.german_at_start
        self.stacks: dict[tuple[Side, int], tuple[int, ...]] = {}
        # The areas where each side has a block or a garrison, and where it has no more room.
        self.present: dict[Side, CellSet] = dict.fromkeys(SIDES, NO_CELLS)
        self.full: dict[Side, CellSet] = dict.fromkeys(SIDES, NO_CELLS)

    def german_cells(self) -> Iterable[int]:
        return tuple(self.german_ground)

    def begin_impulse(self, action: ActionType, isolated: set[int]) -> None:
        self.action = action
        self.isolated = isolated
        self.surprise = False
        self.active = self.riders = ()
        self.engaged = self.fought = ()
        self.moved = set()
        self.came_from = {}

    def block(self, unit: int) -> Block:
        return self.components.blocks[unit]

    def face(self, unit: int) -> Face:
        return self.components.blocks[unit].faces[-self.steps[unit]]

    def stack(self, side: Side, area: int) -> tuple[int, ...]:
        return self.stacks.get((side, area), ())

    def holder(self, area: int) -> Side:
        return "german" if area in self.german_ground else "entente"

    def discs(self, side: Side, area: int) -> tuple[str, ...]:
        return self.garrisons.get(area, ()) if self.holder(area) == side else ()

    def safe(self, side: Side) -> CellSet:
        """The areas that are friendly and uncontested."""
        # On the bits, since every move asks this several times.
        german = self.german_ground.bits
        ground = german if side == "german" else self.components.areas.all.bits ^ german
        return CellSet.from_bits(ground & ~self.present[enemy_of(side)].bits)

    @property
    def contested(self) -> CellSet:
        return self.present["german"] & self.present["entente"]

    def is_contested(self, area: int) -> bool:
        return area in self.present["german"] and area in self.present["entente"]

    def may_play_disc(self, side: Side) -> bool:
        return self.disc == side and not self.disc_lock

    def play_disc(self, lock: Lock) -> None:
        self.disc = enemy_of(self.disc)
        self.disc_lock = lock

    def put(self, unit: int, area: int) -> None:
        """In an area or a box. Control is the caller's to settle."""
        side = self.components.blocks[unit].side
        old = self.cell[unit]
        if old >= 0:
            stack = self.stacks.pop((side, old))
            if old in self.full[side]:
                self.full[side] -= CellSet.of(old)
            if len(stack) > 1:
                at = stack.index(unit)
                self.stacks[side, old] = stack[:at] + stack[at + 1 :]
            elif not self.discs(side, old):
                self.present[side] -= CellSet.of(old)
        self.cell[unit] = area
        if area >= 0:
            stack = self.stacks[side, area] = (*self.stacks.get((side, area), ()), unit)
            if len(stack) == 1:
                self.present[side] |= CellSet.of(area)
            if len(stack) >= self.components.areas.stacking[area]:
                self.full[side] |= CellSet.of(area)

    def set_garrison(self, area: int, discs: tuple[str, ...]) -> None:
        side = self.holder(area)
        self.garrisons[area] = discs
        self.present[side] |= CellSet.of(area)
        if not discs:
            del self.garrisons[area]
            if not self.stack(side, area):
                self.present[side] -= CellSet.of(area)
