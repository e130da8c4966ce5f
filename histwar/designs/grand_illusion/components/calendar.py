"""1.2: fifteen turns of six days."""

from datetime import date

from histwar.engine.calendar import Calendar

DAYS_PER_TURN = 6
# The rulebook gives no dates. These put the corps sent east on turn 3, the British 7th Division on
# turn 10, and the last great attack at Ypres on the last day.
CALENDAR = Calendar(date(1914, 8, 14), [DAYS_PER_TURN] * 15)
LAST_TURN = {"campaign": 15, "short": 7, "what-if": 15}
PLAN_17_ENDS = 4
# From this turn the coast is open to both sides (8.4.7, 8.4.8 and 12.5.2).
COAST_OPENS = 7
