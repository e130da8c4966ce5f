"""What the rules say as they work, and the umpire through whom they say it and roll dice."""

from typing import NamedTuple

from histwar.engine.dice import Dice
from histwar.sides import Side


class Event(NamedTuple):
    """One plain sentence, and the number of the rule behind it."""

    rule: str
    text: str


class Entry(NamedTuple):
    """An event in the log. If it is a side's secret, the others read `cover`, or else nothing."""

    rule: str
    text: str
    secret_of: Side | None = None
    cover: str = ""


class Clash(NamedTuple):
    """A battle, and how long the log was when it began."""

    logged: int
    cell: int


# A named tuple's own constructor is written in Python, and play makes thousands of entries.
_entry = tuple.__new__


class Umpire(Dice):
    """Hands the rules their dice, takes down their events, and notices what cannot be undone."""

    def __init__(self, dice: Dice, log: list[Entry] | None = None) -> None:
        self.dice = dice
        self.log = [] if log is None else log
        self.irreversible = False
        self.clashes: list[Clash] = []

    def roll(self) -> int:
        self.irreversible = True
        return self.dice.roll()

    def roll_against(self, limit: int) -> int:
        self.irreversible = True
        return self.dice.roll_against(limit)

    def reveal(self) -> None:
        """The deciding side has learnt something that was hidden from it."""
        self.irreversible = True

    def say(self, rule: str, text: str) -> None:
        self.log.append(_entry(Entry, (rule, text, None, "")))

    def note_battle(self, cell: int) -> None:
        """So that it can be drawn afterwards."""
        self.clashes.append(Clash(len(self.log), cell))

    def confide(self, side: Side, rule: str, text: str, cover: str = "") -> None:
        self.log.append(_entry(Entry, (rule, text, side, cover)))


def counted(count: int, word: str, plural: str = "") -> str:
    return f"{count} {word if count == 1 else plural or word + 's'}"
