"""The calendar. It is reconstructed from the dates that the rulebook's turns imply."""

from datetime import date

from histwar.engine.calendar import Calendar

CALENDAR = Calendar(date(1914, 8, 14), [3, 3, 2, 2, 2, 2, 2, 3, 3, 2, 2, 2] + [3] * 10 + [4] * 8)
TURNS_BETWEEN_INTER_PHASES = 3


def inter_phases_before(turn: int) -> int:
    return (turn - 1) // TURNS_BETWEEN_INTER_PHASES
