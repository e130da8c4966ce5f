"""1.2 and the turn track: ten turns of four days."""

from datetime import date

from histwar.engine.calendar import Calendar

DAYS_PER_TURN = 4
# 4.4 dates turn 7 from 26 August, and 4.6 ends turn 10 on 10 September.
CALENDAR = Calendar(date(1914, 8, 2), [DAYS_PER_TURN] * 10)
BRITISH_LAND = 3
DEADLINE = 7
FINAL_EFFORT_FROM = 9
