"""Reads a date as people and spreadsheets write it."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from histwar.spreadsheets.faults import Unreadable

YEAR = 1914
_EXCEL_EPOCH = date(1899, 12, 30)
_LANGUAGES = ("en", "fr", "de", "nl", "es", "it")
_TIMES_OF_DAY = ("dawn", "morning", "afternoon", "dusk", "evening", "night")
# Nobody who puts the month first writes it with dots.
_FORMATS = (
    "%Y%m%d",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d. %m. %Y",
    "%d.%m.%Y %H:%M",
    "%d.%m.%Y %H:%M:%S",
    "%d.%m.",
    "%d.%m",
)
# The parser takes seconds over a paragraph.
_MOST_LETTERS = 80


@lru_cache(maxsize=1000)
def readings(text: str, year: int = YEAR, needs: tuple[str, ...] = ("day", "month")) -> set[date]:
    """What it means to those who put the day first, and to those who put the month first."""
    # Loaded here, as it is slow to start and most tables have no dates.
    import dateparser

    settings: Any = {
        "PARSERS": ["custom-formats", "absolute-time"],
        "PREFER_DAY_OF_MONTH": "first",
        "RELATIVE_BASE": datetime(year, 12, 31),
        "REQUIRE_PARTS": list(needs),
        "SKIP_TOKENS": ["t", "den", *_TIMES_OF_DAY],
    }
    if len(text) > _MOST_LETTERS:
        return set()
    found = [
        dateparser.parse(
            text, list(_FORMATS), list(_LANGUAGES), settings=settings | {"DATE_ORDER": order}
        )
        for order in ("DMY", "MDY")
    ]
    return {moment.date() for moment in found if moment}


def _days_in(cell: str | date | time | timedelta) -> set[date]:
    if isinstance(cell, date):
        return {date(cell.year, cell.month, cell.day)}
    # A spreadsheet keeps a date as a count of days, and shows that once its format is lost.
    if count := re.fullmatch(r"(\d{4,5})([.,]0+)?", str(cell)):
        return {_EXCEL_EPOCH + timedelta(int(count[1]))}
    return readings(str(cell))


def day_from(cell: str | date | time | timedelta, first: date, last: date) -> date:
    # The year 14 is taken for 2014, by spreadsheets and by the parser.
    days = {day.replace(year=YEAR) if day.year == 2014 else day for day in _days_in(cell)}
    within = sorted(day for day in days if first <= day <= last)
    if len(within) > 1:
        raise Unreadable(f"could be {within[0]} or {within[1]}. Write one of those")
    if not within:
        cause = f"is not from {first} to {last}" if days else "is not a date"
        if isinstance(cell, date) and cell.year > 2014:
            cause += ". A spreadsheet gives the present year to a date that is typed without one"
        raise Unreadable(f"{cause}. Write it as in 1914-09-05")
    return within[0]
