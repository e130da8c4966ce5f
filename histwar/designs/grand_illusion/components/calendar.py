"""1.2: fifteen turns of six days."""

from datetime import date, timedelta

# The rulebook gives no dates. These put the corps sent east on turn 3, the British 7th Division on
# turn 10, and the last great attack at Ypres on the last day.
FIRST_DAY, LAST_DAY = date(1914, 8, 14), date(1914, 11, 11)
DAYS_PER_TURN = 6
LAST_TURN = {"campaign": 15, "short": 7, "what-if": 15}
PLAN_17_ENDS = 4
# From this turn the coast is open to both sides (8.4.7, 8.4.8 and 12.5.2).
COAST_OPENS = 7


def turn_on(day: date) -> int:
    return (day - FIRST_DAY).days // DAYS_PER_TURN + 1


def days_of(turn: int) -> tuple[date, date]:
    first = FIRST_DAY + timedelta(days=(turn - 1) * DAYS_PER_TURN)
    return first, first + timedelta(days=DAYS_PER_TURN - 1)
