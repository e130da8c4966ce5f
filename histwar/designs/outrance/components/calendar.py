"""The calendar. It is reconstructed from the dates that the rulebook's turns imply."""

from bisect import bisect_right
from datetime import date, timedelta
from itertools import accumulate

FIRST_DAY = date(1914, 8, 14)
_DAYS = (3, 3, 2, 2, 2, 2, 2, 3, 3, 2, 2, 2, *[3] * 10, *[4] * 8)
_STARTS = [FIRST_DAY + timedelta(days) for days in accumulate(_DAYS, initial=0)]
LAST_TURN, LAST_DAY = len(_DAYS), _STARTS[-1] - timedelta(1)
TURNS_BETWEEN_INTER_PHASES = 3


def days_of(turn: int) -> tuple[date, date]:
    return _STARTS[turn - 1], _STARTS[turn] - timedelta(1)


def turn_on(day: date) -> int:
    """0 before the game begins, and 31 after it ends."""
    return bisect_right(_STARTS, day)


def inter_phases_before(turn: int) -> int:
    return (turn - 1) // TURNS_BETWEEN_INTER_PHASES
