"""Reads one cell as a number, a word, a hex or odds, undoing what spreadsheets do to them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal

from histwar.spreadsheets.cells import Cell
from histwar.spreadsheets.dates import readings
from histwar.spreadsheets.faults import Unreadable
from histwar.spreadsheets.spellings import folded, not_among, place_key

AS_TEXT = "Format the column as text, and type it again"
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})([eE][-+]0?\d)?", re.ASCII)
_CLOCK = re.compile(r"(\d\d?):(\d\d?)(:00)?( ?am)?", re.I)
_TRUTHS = {
    "yes": ("y", "true", "1", "x", "ja", "oui", "wahr", "vrai"),
    "no": ("n", "false", "0", "", "nein", "non", "falsch", "faux"),
}
Pair = tuple[int, int]


def text_from(cell: Cell) -> str:
    if not isinstance(cell, str):
        kind = "date" if isinstance(cell, date) else "time"
        raise Unreadable(f"has been turned into a {kind}, and cannot be recovered. {AS_TEXT}")
    return cell


def decimal_in(cell: Cell) -> Decimal | None:
    text = re.sub(r"(?<=[-+]) +", "", re.sub("[−–]", "-", str(cell)))
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def number_from(cell: Cell, least: int, most: int, whole: bool = True) -> str:
    value = decimal_in(text_from(cell))
    if value is None or (whole and value % 1) or not least <= value <= most:
        kind = "whole number" if whole else "number"
        raise Unreadable(f"is not a {kind} from {least} to {most}")
    return f"{value.normalize():f}" if value % 1 else str(int(value))


def truth_from(cell: Cell) -> str:
    for truth, others in _TRUTHS.items():
        if str(cell).casefold() in (truth, *others):
            return truth
    raise Unreadable("is not yes or no")


class Words:
    """One of some names, in any case."""

    def __init__(self, valid: Iterable[str], noun: str, places: bool = False) -> None:
        self._valid = dict.fromkeys(valid)
        self._noun = noun
        self._key = place_key if places else self._plain
        self._by_key = defaultdict(list)
        for name in self._valid:
            self._by_key[self._key(name)].append(name)
            if places and "(" in name:
                self._by_key[self._key(name.partition("(")[0])].append(name)

    @staticmethod
    def _plain(text: str) -> str:
        """A spreadsheet takes the sign off +1."""
        number = decimal_in(text)
        return folded(text) or text if number is None else f"{number.normalize():f}"

    def find(self, text: str) -> list[str]:
        found = [text] if text in self._valid else self._by_key.get(self._key(text), [])
        return [name for name in found if name.casefold() == text.casefold()] or found

    def __call__(self, cell: Cell) -> str:
        text = text_from(cell)
        found = self.find(text)
        if len(found) > 1:
            raise Unreadable(f"could be {' or '.join(found)}")
        if not found:
            raise not_among(text, self._noun, self._valid)
        return found[0]


def _typed_as(cell: Cell) -> set[Pair]:
    """The pairs of numbers that a spreadsheet would have taken for this date or time."""
    if isinstance(cell, timedelta):
        return {divmod(round(cell.total_seconds() / 60), 60)}
    if isinstance(cell, time):
        return {(cell.hour, cell.minute)}
    if isinstance(cell, date):
        if cell.year <= 1900:
            return {(getattr(cell, "hour", 0), getattr(cell, "minute", 0))}
        by_year = {(cell.month, cell.year % 100)} if cell.day == 1 else set()
        return {(cell.day, cell.month), (cell.month, cell.day)} | by_year
    if clock := _CLOCK.fullmatch(re.sub(r"^(1899|1900)-\d\d-\d\d[ T]", "", cell)):
        return {(int(clock[1]), int(clock[2]))}
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", cell)]
    if numbers and re.search(r"[^\W\d]{3}", cell):
        # A month is named, as in 02-Jan or Sep-45. No hex or odds end in the 00 of this year.
        return {pair for day in readings(cell, 2000, ("month",)) for pair in _typed_as(day)}
    if re.fullmatch(r"\d{4}-\d\d-\d\d([ T]00:00.*)?", cell):
        return {(numbers[1], numbers[2]), (numbers[2], numbers[1])}
    if re.fullmatch(r"\d\d?[./-]\d\d?[./-]\d{2,4}( 0?0:00.*)?", cell):
        return {(numbers[0], numbers[1]), (numbers[1], numbers[0])}
    return set()


def _the_only(pairs: set[Pair], valid: dict[Pair, str]) -> str | None:
    found = sorted(valid[pair] for pair in pairs & valid.keys())
    if len(found) > 1:
        raise Unreadable(
            f"has been turned into a date, and could be {' or '.join(found)}. {AS_TEXT}"
        )
    return found[0] if found else None


class Odds:
    def __init__(self, valid: Iterable[str]) -> None:
        self._valid = {(int(a), int(b)): f"{a}:{b}" for a, b in (v.split(":") for v in valid)}

    def __call__(self, cell: Cell) -> str:
        pairs = _typed_as(cell)
        days = decimal_in(cell)
        if ratio := re.fullmatch(r"(\d\d?) *(?:[-–:/]|to) *(\d\d?)", str(cell), re.I):
            pairs = {(int(ratio[1]), int(ratio[2]))}
        elif days and abs(days * 1440 - round(days * 1440)) < 0.1:
            # A time that is shown as a number is a share of a day.
            pairs = {divmod(round(days * 1440), 60)}
        if found := _the_only(pairs, self._valid):
            return found
        raise Unreadable(f"is not one of: {', '.join(self._valid.values())}. {AS_TEXT}")


class Cells:
    """A printed id. As numbers, 0812 and 09.20 lose their noughts, but no two become the same."""

    def __init__(self, ids: Iterable[str], noun: str) -> None:
        self._ids = {cell.casefold(): cell for cell in ids}
        self._noun = noun
        self._numbers = {n: cell for cell in self._ids.values() if (n := decimal_in(cell))}
        halves = (cell.split(".") for cell in self._ids if "." in cell)
        self._pairs = {(int(a), int(b)): f"{a}.{b}" for a, b in halves}

    def __call__(self, cell: Cell) -> str:
        found = (
            self._ids.get(str(cell).casefold())
            or self._numbers.get(decimal_in(cell) or Decimal())
            or _the_only(_typed_as(cell), self._pairs)
        )
        if not found:
            text_from(cell)
            raise Unreadable(f"is no {self._noun} that is in play on this board")
        return found
