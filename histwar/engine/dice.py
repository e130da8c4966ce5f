"""The only source of chance for rules: seeded, scripted, or enumerated exactly."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from hashlib import blake2b
from numbers import Real
from typing import TypeVar

from histwar.errors import InputError

T = TypeVar("T")

FACES = 6


class Dice(ABC):
    @abstractmethod
    def roll(self) -> int:
        """One six-sided die."""

    def roll_against(self, limit: int) -> int:
        """A die of which it matters only whether it is over a limit.

        Saying so lets the enumerator branch twice and not six times.
        """
        return self.roll()

    def at_most(self, limit: int) -> bool:
        return self.roll_against(limit) <= limit

    def draw(self, count: int) -> int:
        """A fair pick from 0 to count - 1. It may roll again and again, so do not enumerate it."""
        while True:
            value = 0
            span = 1
            while span < count:
                value = value * FACES + self.roll() - 1
                span = span * FACES
            if value < span - span % count:
                return value % count


class SeededDice(Dice):
    """Each roll is a hash of the seed and its own number, so the state is those two integers."""

    def __init__(self, seed: int | None = None, rolled: int = 0) -> None:
        # 53 bits pass unchanged through any program that reads JSON.
        self.seed = secrets.randbits(53) if seed is None else seed
        self.rolled = rolled

    def roll(self) -> int:
        self.rolled += 1
        digest = blake2b(b"%d:%d" % (self.seed, self.rolled), digest_size=8).digest()
        return int.from_bytes(digest) % FACES + 1


class OutOfRolls(InputError):
    """A rule asked for more dice than the script holds."""


class ScriptedDice(Dice):
    def __init__(self, rolls: Iterable[int]) -> None:
        if not isinstance(rolls, Iterable):
            raise InputError(f"Give the dice as a list, such as [4, 2], not {rolls!r}.")
        self.unused = list(rolls)
        for roll in self.unused:
            if not isinstance(roll, Real) or roll not in range(1, FACES + 1):
                raise InputError(f"A die shows 1 to {FACES}, not {roll!r:.40}.")

    def roll(self) -> int:
        if not self.unused:
            raise OutOfRolls("The rules need another die, and the given rolls have run out.")
        return int(self.unused.pop(0))


class _Fork(Exception):
    """The answers that a rule could be given next: a face for each, and how many faces give it."""

    def __init__(self, answers: list[tuple[int, int]]) -> None:
        self.answers = answers


class _ForkingDice(ScriptedDice):
    def roll(self) -> int:
        if not self.unused:
            raise _Fork([(face, 1) for face in range(1, FACES + 1)])
        return super().roll()

    def roll_against(self, limit: int) -> int:
        if not self.unused:
            low = min(max(limit, 0), FACES)
            raise _Fork([(1, low), (FACES, FACES - low)])
        return super().roll()


def enumerate_outcomes(rule: Callable[[Dice], T]) -> Iterator[tuple[Fraction, T]]:
    """Run `rule` on every sequence of rolls that it can ask for, each with its exact chance."""
    pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while pending:
        rolls, ways = pending.pop()
        try:
            outcome = rule(_ForkingDice(rolls))
        except _Fork as fork:
            pending += [((*rolls, face), ways * n) for face, n in reversed(fork.answers) if n]
        else:
            yield Fraction(ways, FACES ** len(rolls)), outcome
