"""A position, as plain data."""

from dataclasses import dataclass
from typing import Any, Literal

from histwar.designs.schlieffen.components.catalogue import Components
from histwar.designs.schlieffen.components.counters import Counter
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import Cell, Unit
from histwar.sides import Side

# Where a counter is when it has left the map.
ELIMINATED, REMOVED, WITHDRAWN = -2, -3, -4
FATIGUED, NORMAL, ELAN = -1, 0, 1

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


class State(BoardPosition[Components]):
    """The lists have an item for each counter, in the order of `kit.counters`."""

    def __init__(self, components: Components, fog: bool) -> None:
        super().__init__(components)
        self.fog = fog
        self.phase: PhaseName = "set-up"
        self.steps = [counter.steps for counter in components.counters]
        self.morale = [NORMAL] * len(components.counters)
        self.supply: list[Supply] = ["supplied"] * len(components.counters)
        # From the bottom of each stack to its top.
        self.stacks: dict[int, tuple[int, ...]] = {}
        self.german_ground = set(components.hexes.germany)
        # Counters that have moved, attacked or been attacked in this phase.
        self.acted: set[int] = set()
        self.battle: Battle | None = None
        self.paris_endangered = False
        self.plan_xvii_attacks = 0
        self.sent_east = 0
        # The turn from which each heavy artillery marker can be used.
        self.artillery: tuple[int, ...] = (1, 1, 1)
        self.coup_de_main = True
        # What each side's counters bar, worked out by zones.py and dropped when one of them moves.
        self.presence: dict[Side, Any] = {}

    def counter(self, unit: int) -> Counter:
        return self.components.counters[unit]

    def of_kind(self, units: tuple[int, ...] | list[int], kind: str) -> list[int]:
        """Those of the units that are of one kind, and still on the map."""
        counters, cell = self.components.counters, self.cell
        return [unit for unit in units if counters[unit].kind == kind and cell[unit] >= 0]

    def holder(self, cell: int) -> Side:
        return "german" if cell in self.german_ground else "entente"

    def put(self, unit: int, cell: int) -> None:
        """On top of a hex's stack, or in one of the boxes off the map."""
        stacks, old = self.stacks, self.cell[unit]
        if old >= 0:
            stack = stacks.pop(old)
            if len(stack) > 1:
                at = stack.index(unit)
                stacks[old] = stack[:at] + stack[at + 1 :]
        self.cell[unit] = cell
        if cell >= 0:
            stacks[cell] = (*stacks.get(cell, ()), unit)
        self.presence.pop(self.components.counters[unit].side, None)
