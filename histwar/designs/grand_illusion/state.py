"""A position, as plain data."""

from typing import Any, Literal

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import Attack, Battle
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.components.counters import FORT, INFANTRY, Counter
from histwar.designs.grand_illusion.components.hexes import Hexes
from histwar.engine.position import BoardPosition
from histwar.sides import SIDES, Side, enemy_of

DEAD, REMOVED, UNUSED = -2, -3, -4
MOST_CAPS, REPAIR_TURN = 10, 5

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


class State(BoardPosition[Components]):
    """The lists have an item for each counter. A counter with one step left is on its back."""

    def __init__(
        self, components: Components, scenario: Scenario, options: tuple[str, ...]
    ) -> None:
        super().__init__(components)
        self.scenario, self.options = scenario, options
        self.map: Hexes = components.maps["invade_holland" in options]
        self.phase: Phase = "set-up"
        self.steps = [len(counter.strength) for counter in components.counters]
        self.due = [c.arrives[-("empires_in_arms" in options)] for c in components.counters]
        self.entry: list[Entry] = [""] * len(components.counters)
        self.stacks: dict[tuple[Side, int], tuple[int, ...]] = {}
        self.loads: dict[tuple[Side, int], int] = {}
        # The hexes where each side has each sort of counter. `put` keeps them.
        self.combat, self.infantry, self.forts, self.staff = (
            dict.fromkeys(SIDES, 0) for _ in range(4)
        )
        self.german_ground = hexes.IN_GERMANY | hexes.numbered(72, 73)
        self.cavalry_ground = self.besieged = 0
        # Schlieffen Plan hexes that are open, and hexes where the British have done something once.
        self.opened = self.screened = self.beachhead = 0
        self.trenches = {hexes.METZ: 1}
        # Who blocks each hexside, by the hex that he left and the hex that he entered.
        self.blocked: dict[tuple[int, int], Side] = {}
        self.caps: dict[Side, int] = {"german": 6, "entente": 4}
        self.mandated: dict[Side, int] = {"german": 0, "entente": 1}
        self.points: dict[Side, int] = {"german": 0, "entente": 3}
        # The turn of each side's general withdrawal, or 0.
        self.withdrew: dict[Side, int] = dict.fromkeys(SIDES, 0)
        self.chits: dict[int, int] = {}
        self.initiative: Side = "entente"
        self.activations = self.passes = 0
        self.recovering = self.initiative_lost = False
        # The restricted hexes that the Entente has activated on turn 1.
        self.northern: tuple[int, ...] = ()
        self.danger_turn = self.french_corps_lost = self.british_hits = 0
        self.free_train = self.paris_scored = self.trench_war = self.sent_east = False
        self.rail_repaired = self.emergency_over = self.bottled = self.antwerp_attacked = False
        # Only a what-if changes these.
        self.plan_17, self.repair_turn = True, REPAIR_TURN
        self.moved: set[int] = set()
        self.strained: set[int] = set()
        # Those in the hex of a counterattack who had no part in the attack.
        self.bystanders: tuple[int, ...] = ()
        self.attacks: tuple[Attack, ...] = ()
        self.battle: Battle | None = None
        # Not part of the position: answers that the rules have kept, to save time.
        self.fed: dict[str, tuple[tuple[int, ...], int]] = {}
        self.open_hexes: dict[tuple[int, str], int] = {}
        self.choices: Any = None
        self.listed: tuple[object, dict[int, tuple[int, ...]]] = (None, {})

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

    def ground(self, side: Side) -> int:
        return self.german_ground if side == "german" else hexes.ALL ^ self.german_ground

    def holder(self, cell: int) -> Side:
        return "german" if self.german_ground >> cell & 1 else "entente"

    def holding(self, side: Side) -> int:
        """8.3.2: the hexes with its combat units or unbesieged forts."""
        return self.combat[side] | (self.forts[side] & ~self.besieged)

    def enemy_in(self, side: Side) -> int:
        other = enemy_of(side)
        return self.combat[other] | self.forts[other]

    def put(self, unit: int, cell: int) -> None:
        """In a hex or a box. Control is the caller's to settle."""
        self.put_all((unit,), cell)

    def put_all(self, units: tuple[int, ...], cell: int) -> None:
        """They are of one side, and all in one place."""
        side, old = self.components.counters[units[0]].side, self.cell[units[0]]
        if old >= 0:
            self._restack(side, old, tuple([u for u in self.stacks[side, old] if u not in units]))
        for unit in units:
            self.cell[unit] = cell
        if cell >= 0:
            self._restack(side, cell, self.stacks.get((side, cell), ()) + units)

    def _restack(self, side: Side, cell: int, stack: tuple[int, ...]) -> None:
        bit, counters = 1 << cell, self.components.counters
        combat = infantry = forts = staff = load = 0
        for unit in stack:
            counter = counters[unit]
            if counter.fights:
                combat, load = bit, load + counter.load
                infantry = bit if counter.kind == INFANTRY else infantry
            elif counter.kind == FORT:
                forts = bit
            else:
                staff = bit
        rest, self.loads[side, cell] = ~bit, load
        self.combat[side] = self.combat[side] & rest | combat
        self.infantry[side] = self.infantry[side] & rest | infantry
        self.forts[side] = self.forts[side] & rest | forts
        self.staff[side] = self.staff[side] & rest | staff
        if stack:
            self.stacks[side, cell] = stack
        else:
            del self.stacks[side, cell]
