"""What is kept of a battle, from its declaration to its last shot."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from histwar.engine.saving.codec import Cell, Unit
from histwar.sides import Side

Fortune = Literal[
    "no effect",
    "routed",
    "cautious attacker",
    "skirmish",
    "german staff",
    "entente staff",
    "offensive to the limit",
    "defender advantage",
    "counterattack",
    "attacker surprise",
]
# The board's rows, from the defender's side of the table. A space's number is row × 4 + column.
DEFENCE_RESERVE = 0
DEFENCE = 4
ATTACK = 8
ATTACK_RESERVE = 12
COLUMNS = 4
# A reserve space can hold several stacks. All but its first are kept in further rows, from here on.
FURTHER = 16
Stack = tuple[Unit, ...]
EMPTY_BOARD: tuple[Stack, ...] = ((),) * FURTHER


def is_reserve(space: int) -> bool:
    return not DEFENCE <= space < ATTACK_RESERVE


@dataclass(frozen=True, slots=True)
class Attack:
    """A battle that has been, or may be, declared."""

    hex: Cell
    units: tuple[Unit, ...]
    declared: bool


@dataclass(frozen=True, slots=True)
class Note:
    space: int
    text: str


class Modifier(NamedTuple):
    points: int
    rule: str
    text: str


@dataclass
class Battle:
    """Only a fresh copy is ever changed, as copies of a position share it."""

    hex: Cell
    # A counterattack swaps the two sides.
    attacker: Side
    attackers: tuple[Unit, ...]
    mandated: bool = False
    elan: bool = False
    fortune: Fortune = "no effect"
    counterattack: bool = False
    surprise_landing: bool = False
    board: tuple[Stack, ...] = EMPTY_BOARD
    # Fixed when the fire begins: what each side adds to its dice, and whether a fort helps.
    attack_modifier: int = 0
    fort_helps: bool = False
    # How many of the four front lines, and then the four reserves, have fired.
    fired: int = 0
    attacker_hit: bool = False
    notes: tuple[Note, ...] = ()

    def stacks_in(self, space: int) -> list[Stack]:
        stacks = [self.board[space]] if self.board[space] else []
        if is_reserve(space):
            for stack in self.board[FURTHER + space % COLUMNS :: COLUMNS]:
                if stack and (stack[0] in self.attackers) == (space >= ATTACK):
                    stacks.append(stack)
        return stacks

    def copy(self) -> "Battle":
        """Several times quicker than dataclasses.replace."""
        twin = object.__new__(Battle)
        twin.__dict__ = vars(self).copy()
        return twin
