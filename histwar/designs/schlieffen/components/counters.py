"""Chapter 2: the counters, and what is on their faces."""

from collections.abc import Mapping
from dataclasses import dataclass

from histwar.resources import split_list
from histwar.sides import Side

GERMANY = "Germany"
FRANCE = "France"
BRITAIN = "Britain"
BELGIUM = "Belgium"
CORPS = "corps"
HEADQUARTERS = "headquarters"
DEPOT = "depot"
FORT = "fort"
_KINDS = {
    "infantry": CORPS,
    "cavalry": CORPS,
    "headquarters": HEADQUARTERS,
    "depot": DEPOT,
    "fort": FORT,
}
COLUMNS = (
    "id",
    "name",
    "label",
    "nation",
    "type",
    "army",
    "combat",
    "movement",
    "setup",
    "arrives",
    "formations",
    "provenance",
)


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    symbol: str
    kind: str
    army: str
    # The combat factor at full strength, and after each step loss that it can survive.
    factors: tuple[int, ...]
    movement: int
    # A fort's or headquarters' own hex. For the others it is only a suggestion.
    setup: str
    arrives: int
    # Its ids in the history, the one that best gives its place first.
    formations: tuple[str, ...]
    provenance: str

    @property
    def steps(self) -> int:
        return len(self.factors)


def read_counter(row: Mapping[str, str]) -> Counter:
    if row["type"] not in _KINDS or row["nation"] not in (GERMANY, FRANCE, BRITAIN, BELGIUM):
        raise ValueError(f"the counter {row['id']!r:.40} is of no known type or nation")
    return Counter(
        id=row["id"],
        name=row["name"],
        label=row["label"],
        nation=row["nation"],
        side="german" if row["nation"] == GERMANY else "entente",
        symbol=row["type"],
        kind=_KINDS[row["type"]],
        army=row["army"],
        factors=tuple(int(factor) for factor in row["combat"].split(";")),
        movement=int(row["movement"]),
        setup=row["setup"],
        arrives=int(row["arrives"]),
        formations=tuple(split_list(row["formations"])),
        provenance=row["provenance"],
    )


def halved(value: int) -> int:
    """The game always rounds a half up."""
    return (value + 1) // 2
