"""1.2: four turns of a month, as far as the history goes."""

from datetime import date, timedelta

FIRST_DAY, LAST_DAY = date(1914, 8, 2), date(1914, 11, 22)
# Ours: a fresh leader can be activated three times in a month.
ACTIVATION_DAYS = 10


def turn_on(day: date) -> int:
    return day.month - FIRST_DAY.month + 1


def days_of(turn: int) -> tuple[date, date]:
    first, following = (date(1914, FIRST_DAY.month + turn + n, 1) for n in (-1, 0))
    return max(first, FIRST_DAY), min(following - timedelta(days=1), LAST_DAY)
