"""The days that each of a game's turns stands for."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import accumulate


class Calendar:
    def __init__(self, first_day: date, days_in_turns: Sequence[int]) -> None:
        offsets = accumulate(days_in_turns, initial=0)
        self._starts = [first_day + timedelta(days) for days in offsets]
        self.first_day = first_day
        self.last_day = self._starts[-1] - timedelta(1)
        self.last_turn = len(days_in_turns)

    def days_of(self, turn: int) -> tuple[date, date]:
        """Its first and its last."""
        return self._starts[turn - 1], self._starts[turn] - timedelta(1)

    def turn_on(self, day: date) -> int:
        """0 before the game begins, and one more than the last turn after it ends."""
        return bisect_right(self._starts, day)
