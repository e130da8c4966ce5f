"""The arrows that a lesson's moment asks for, as a teacher writes them."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache

from histwar.geo.places import locate
from histwar.resources import DATA
from histwar.sides import Side
from histwar.staging.snapshot import Arrow

EUROPE = "europe"
NO_ARMIES = "no armies"
MARCHES: dict[str, Side] = {"german marches": "german", "entente marches": "entente"}
STEP = " > "
_SIDE_WORDS: dict[Side, str] = {
    "german": "german|moltke|schlieffen|kluck|b[uü]e?low|hausen|rupprecht|falkenhayn",
    "entente": r"french|british|bef\b|belgian|entente|allie[ds]|xvii"
    "|joffre|foch|lanrezac|maunoury|gallieni|castelnau|haig",
}


@cache
def plans() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "lessons" / "arrows.toml").read_text(encoding="utf-8"))


def names() -> list[str]:
    return [*plans(), *MARCHES, EUROPE, NO_ARMIES]


def _side_named_first(label: str) -> Side | None:
    found = {side: re.search(rf"(?i)\b({words})", label) for side, words in _SIDE_WORDS.items()}
    starts = {side: match.start() for side, match in found.items() if match}
    return min(starts, key=starts.__getitem__, default=None)


def _arrow(item: str) -> Arrow:
    """Its label gives its colour, and makes it hollow if it speaks of a plan."""
    label, _, places = item.rpartition(": ")
    side = _side_named_first(label)
    kind = "plan" if re.search(r"(?i)\bplan", label) else "march"
    return Arrow(tuple(map(locate, places.split(STEP))), side, kind, label)


def drawn(items: Iterable[str]) -> Iterator[Arrow]:
    """All but the real marches, which depend on the day. Of a named plan, one arrow is labelled."""
    for item in items:
        if item in plans():
            first, *others = map(_arrow, plans()[item])
            yield first
            yield from (Arrow(each.places, each.side, each.kind) for each in others)
        elif STEP in item:
            yield _arrow(item)
