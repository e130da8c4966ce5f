"""1.2 and the turn track: ten turns of four days."""

from datetime import date, timedelta

# 4.4 dates turn 7 from 26 August, and 4.6 ends turn 10 on 10 September.
FIRST_DAY = date(1914, 8, 2)
LAST_DAY = date(1914, 9, 10)
DAYS_PER_TURN = 4
LAST_TURN = 10

BRITISH_LAND = 3
DEADLINE = 7
FINAL_EFFORT_FROM = 9


def turn_on(day: date) -> int:
    return (day - FIRST_DAY).days // DAYS_PER_TURN + 1


def days_of(turn: int) -> tuple[date, date]:
    first = FIRST_DAY + timedelta(days=(turn - 1) * DAYS_PER_TURN)
    return first, first + timedelta(days=DAYS_PER_TURN - 1)
