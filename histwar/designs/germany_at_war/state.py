"""A position, as plain data."""

from dataclasses import dataclass
from typing import Literal

from histwar.designs.germany_at_war.components.blocks import POWERS, Block, Face
from histwar.designs.germany_at_war.components.catalogue import Components
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import Cell, Unit
from histwar.sides import SIDES, Side, enemy_of

POOL, DEAD = -2, -3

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


class State(BoardPosition[Components]):
    """The lists have an item for each block, in the order of `kit.blocks`."""

    def __init__(self, components: Components, options: tuple[str, ...]) -> None:
        super().__init__(components)
        self.options = options
        self.segment: Segment = "set-up"
        self.steps = [len(block.faces) for block in components.blocks]
        self.stacks: dict[tuple[Side, int], tuple[int, ...]] = {}
        # The Power of each disc, in the order built.
        self.garrisons: dict[int, tuple[str, ...]] = {}
        self.german_ground = components.areas.german_at_start
        # The areas where each side has a block or a garrison, and where it has no more room.
        self.present: dict[Side, int] = dict.fromkeys(SIDES, 0)
        self.full: dict[Side, int] = dict.fromkeys(SIDES, 0)
        self.valour = dict.fromkeys(POWERS, 0)
        self.disc: Side = "german"
        self.disc_lock: Lock = ""
        self.may_surprise = True
        self.passes = 0
        # What both sides know: each block's steps when it was last face up, and each nation and
        # kind of which some block has been turned unseen.
        self.face_up: set[int] = set()
        self.last_seen = self.steps.copy()
        self.turned_unseen: set[str] = set()
        self.battle: Battle | None = None
        self.begin_impulse("pass", set())

    def begin_impulse(self, action: ActionType, isolated: set[int]) -> None:
        self.action, self.isolated, self.surprise = action, isolated, False
        self.active: tuple[int, ...] = ()
        self.moved: set[int] = set()
        # The newly contested areas, and where each block that engaged in one came from.
        self.engaged: tuple[int, ...] = ()
        self.came_from: dict[int, int] = {}
        self.fought: tuple[int, ...] = ()
        # Cavalry that has earned an impetus move.
        self.riders: tuple[int, ...] = ()

    def block(self, unit: int) -> Block:
        return self.components.blocks[unit]

    def face(self, unit: int) -> Face:
        return self.components.blocks[unit].faces[-self.steps[unit]]

    def stack(self, side: Side, area: int) -> tuple[int, ...]:
        return self.stacks.get((side, area), ())

    def holder(self, area: int) -> Side:
        return "german" if self.german_ground >> area & 1 else "entente"

    def discs(self, side: Side, area: int) -> tuple[str, ...]:
        return self.garrisons.get(area, ()) if self.holder(area) == side else ()

    def safe(self, side: Side) -> int:
        """The areas that are friendly and uncontested."""
        ground = (
            self.german_ground
            if side == "german"
            else self.components.areas.all ^ self.german_ground
        )
        return ground & ~self.present[enemy_of(side)]

    @property
    def contested(self) -> int:
        return self.present["german"] & self.present["entente"]

    def may_play_disc(self, side: Side) -> bool:
        return self.disc == side and not self.disc_lock

    def play_disc(self, lock: Lock) -> None:
        self.disc, self.disc_lock = enemy_of(self.disc), lock

    def put(self, unit: int, area: int) -> None:
        """In an area or a box. Control is the caller's to settle."""
        side, old = self.components.blocks[unit].side, self.cell[unit]
        if old >= 0:
            stack = self.stacks.pop((side, old))
            self.full[side] &= ~(1 << old)
            if len(stack) > 1:
                at = stack.index(unit)
                self.stacks[side, old] = stack[:at] + stack[at + 1 :]
            elif not self.discs(side, old):
                self.present[side] &= ~(1 << old)
        self.cell[unit] = area
        if area >= 0:
            stack = self.stacks[side, area] = (*self.stacks.get((side, area), ()), unit)
            self.present[side] |= 1 << area
            self.full[side] |= (len(stack) >= self.components.areas.stacking[area]) << area

    def set_garrison(self, area: int, discs: tuple[str, ...]) -> None:
        side = self.holder(area)
        self.garrisons[area] = discs
        self.present[side] |= 1 << area
        if not discs:
            del self.garrisons[area]
            self.present[side] ^= (not self.stack(side, area)) << area
