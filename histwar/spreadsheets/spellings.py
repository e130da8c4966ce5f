"""The ways in which people write words and places."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from histwar.resources import DATA, read_rows
from histwar.spreadsheets.faults import Unreadable

_LISTED = 14


@lru_cache(maxsize=50_000)
def folded(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(letter for letter in plain if letter.isalnum())


def not_among(text: str, noun: str, valid: Iterable[str]) -> Unreadable:
    names = [name for name in valid if name]
    if len(names) <= _LISTED:
        return Unreadable(f"is not one of: {', '.join(names)}")
    close = get_close_matches(text[:60], names, n=1)
    hint = f". The nearest is {close[0]!r}" if close else ""
    return Unreadable(f"is no {noun} that histwar knows{hint}")


@cache
def _other_names() -> dict[str, str]:
    rows = read_rows(DATA / "theatre" / "spellings.csv")
    return {folded(other): folded(row["name"]) for row in rows for other in row["also"].split(";")}


def place_key(name: str) -> str:
    key = folded(re.sub(r"(?i)\bst(e?)\b", r"saint\1", name))
    return _other_names().get(key, key)
