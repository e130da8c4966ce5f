"""A position, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import Components
from histwar.designs.schlieffen.components.counters import Counter
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import FOR_EACH_UNIT, Cell, Converted, Unit
from histwar.sides import Side

# Where a counter is when it has left the map.
ELIMINATED = -2
REMOVED = -3
WITHDRAWN = -4
FATIGUED = -1
NORMAL = 0
ELAN = 1
_MORALE_NAMES = {FATIGUED: "fatigued", NORMAL: "normal", ELAN: "elan"}
_MORALE_NUMBERS = {name: number for number, name in _MORALE_NAMES.items()}

Morale = Annotated[
    int,
    Converted(
        Literal["fatigued", "normal", "elan"], store=_MORALE_NAMES.get, restore=_MORALE_NUMBERS.get
    ),
]
Supply = Literal["supplied", "fortress", "out"]
PhaseName = Literal["set-up", "regroup", "movement", "combat", "administration"]


@dataclass(frozen=True)
class Battle:
    target: Cell
    attackers: tuple[Unit, ...]
    # Corps that are stacked with the attackers and take no part.
    supports: tuple[Unit, ...]
    # Everything in the target hex, and those of them that fight.
    garrison: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    # Columns won by the markers of 11.23.
    siege_shift: int = 0
    bombarded: bool = False


@dataclass(eq=False, repr=False)
class State(BoardPosition[Components]):
    """The lists have an item for each counter, in the order of `components.counters`."""

    calendar = CALENDAR

    fog: bool
    phase: PhaseName = "set-up"
    steps: list[int] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    morale: list[Morale] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    supply: list[Supply] = field(default_factory=list, metadata=FOR_EACH_UNIT)
    german_ground: set[Cell] = field(default_factory=set)
    # Counters that have moved, attacked or been attacked in this phase.
    acted: set[Unit] = field(default_factory=set)
    battle: Battle | None = None
    paris_endangered: bool = False
    plan_xvii_attacks: int = 0
    sent_east: int = 0
    # The turn from which each heavy artillery marker can be used.
    artillery: tuple[int, ...] = (1, 1, 1)
    coup_de_main: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        counters = self.components.counters
        self.steps = [counter.steps for counter in counters]
        self.morale = [NORMAL] * len(counters)
        self.supply = ["supplied"] * len(counters)
        self.german_ground = set(self.components.hexes.germany)
        # From the bottom of each stack to its top.
        self.stacks: dict[int, tuple[int, ...]] = {}
        # What each side's counters bar, worked out by zones.py and dropped when one of them moves.
        self.presence: dict[Side, Any] = {}

    def german_cells(self) -> Iterable[int]:
        return self.german_ground

    def counter(self, unit: int) -> Counter:
        return self.components.counters[unit]

    def of_kind(self, units: tuple[int, ...] | list[int], kind: str) -> list[int]:
        """Those of the units that are of one kind, and still on the map."""
        counters = self.components.counters
        cell = self.cell
        return [unit for unit in units if counters[unit].kind == kind and cell[unit] >= 0]

    def holder(self, cell: int) -> Side:
        return "german" if cell in self.german_ground else "entente"

    def put(self, unit: int, cell: int) -> None:
        """On top of a hex's stack, or in one of the boxes off the map."""
        stacks = self.stacks
        old = self.cell[unit]
        if old >= 0:
            stack = stacks.pop(old)
            if len(stack) > 1:
                at = stack.index(unit)
                stacks[old] = stack[:at] + stack[at + 1 :]
        self.cell[unit] = cell
        if cell >= 0:
            stacks[cell] = (*stacks.get(cell, ()), unit)
        self.presence.pop(self.components.counters[unit].side, None)
