"""Chapter 2: the counters, and the armies that they belong to."""

from collections.abc import Mapping
from dataclasses import dataclass

from histwar.resources import split_list
from histwar.sides import Side

COLUMNS = (
    "id",
    "name",
    "label",
    "nation",
    "type",
    "size",
    "attack",
    "defence",
    "proficiency",
    "artillery",
    "effectiveness",
    "later_effectiveness",
    "range",
    "ammunition",
    "rating",
    "guns",
    "steps",
    "abandonment",
    "army",
    "corps",
    "armies",
    "home",
    "parts",
    "back",
    "parent",
    "special",
    "arrives",
    "formed",
    "leaves",
    "entry",
    "formations",
    "provenance",
    "printed",
)
ARMY_COLUMNS = (
    "id",
    "name",
    "label",
    "nation",
    "corps_boxes",
    "arrives",
    "active",
    "objectives",
    "primary",
    "mandated_attacks",
    "trucks",
)
INFANTRY = "infantry"
CAVALRY = "cavalry"
FORT = "fort"
FORTRESS = "fortress"
ARTILLERY = "artillery"
SIEGE_GUNS = "siege artillery"
SIEGE_TRAIN = "siege train"
DEPOT = "depot"
TRAIN = "train"
TYPES = (INFANTRY, CAVALRY, FORT, FORTRESS, ARTILLERY, SIEGE_GUNS, SIEGE_TRAIN, DEPOT, TRAIN)
# 1.1: sizes are counted in quarters of a division.
DIVISION = 4
BRIGADE = 2
NATIONALITY = {"Germany": "German", "France": "French", "Britain": "British", "Belgium": "Belgian"}
# Armies that have rules of their own.
GDT = "fr-territorials"
PARIS = "fr-paris"
DETACHMENT = "fr-detachment"
ALSACE = "fr-alsace"
BEF = "gb-bef"
BELGIANS = "be-army"
BELGIEN = "de-antwerp"


def side_of(nation: str) -> Side:
    if nation not in NATIONALITY:
        raise ValueError(f"its tables name an unknown nation, {nation!r:.40}")
    return "german" if nation == "Germany" else "entente"


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    type: str
    size: int
    # At full strength, and after each strength reduction that it can take on the map.
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    proficiency: int
    artillery: int
    effectiveness: int
    # After 22.3.4 or 22.4.
    later_effectiveness: int
    # A supply unit's normal and extended range, or a garrison's range.
    range: tuple[int, ...]
    ammunition: int
    # A fortress's class, or a gun's calibre.
    rating: str
    guns: int
    steps: int
    abandonment: int
    army: str
    corps: str
    # The only armies that it may join before turn 10 (25.1).
    armies: tuple[str, ...]
    home: str
    # What it is substituted for, what it turns into, and a marker's siege train.
    parts: tuple[str, ...]
    back: str
    parent: str
    special: frozenset[str]
    arrives: int
    # From this turn, a day of history is staged with it in place of its parts.
    formed: int
    leaves: int
    entry: str
    formations: tuple[str, ...]
    provenance: str
    formation: bool
    combat: bool
    guns_only: bool
    supply: bool
    asset: bool

    @property
    def infantry_formation(self) -> bool:
        return self.formation and self.type == INFANTRY

    @property
    def infantry_division(self) -> bool:
        return self.type == INFANTRY and self.size == DIVISION


def read_counter(row: Mapping[str, str]) -> Counter:
    def number(column: str) -> int:
        return int(row[column] or 0)

    def numbers(column: str) -> tuple[int, ...]:
        return tuple(map(int, split_list(row[column])))

    kind = row["type"]
    special = frozenset(split_list(row["special"]))
    if kind not in TYPES or not 0 < len(numbers("attack")) == len(numbers("defence")):
        raise ValueError(f"the counter {row['id']!r:.40} has no known type or no strengths")
    guns_only = kind in (ARTILLERY, SIEGE_GUNS, SIEGE_TRAIN)
    formation = "formation" in special
    return Counter(
        id=row["id"],
        name=row["name"],
        label=row["label"],
        nation=row["nation"],
        side=side_of(row["nation"]),
        type=kind,
        size=number("size"),
        attack=numbers("attack"),
        defence=numbers("defence"),
        proficiency=number("proficiency"),
        artillery=number("artillery"),
        effectiveness=number("effectiveness"),
        later_effectiveness=number("later_effectiveness") or number("effectiveness"),
        range=numbers("range"),
        ammunition=number("ammunition"),
        rating=row["rating"],
        guns=number("guns"),
        steps=number("steps"),
        abandonment=number("abandonment"),
        army=row["army"],
        corps=row["corps"],
        armies=tuple(split_list(row["armies"])),
        home=row["home"],
        parts=tuple(split_list(row["parts"])),
        back=row["back"],
        parent=row["parent"],
        special=special,
        arrives=number("arrives"),
        formed=number("formed"),
        leaves=number("leaves"),
        entry=row["entry"],
        formations=tuple(split_list(row["formations"])),
        provenance=row["provenance"],
        formation=formation,
        combat=kind in (INFANTRY, CAVALRY),
        guns_only=guns_only,
        supply=kind in (DEPOT, TRAIN),
        # A fort is an asset too, but no limit on assets counts it.
        asset=guns_only or (kind in (INFANTRY, CAVALRY) and not formation),
    )


@dataclass(frozen=True)
class Army:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    corps_boxes: int
    arrives: int
    active: int
    # Its strategic plan (26.0). The objectives include the primary ones.
    objectives: tuple[str, ...]
    primary: tuple[str, ...]
    mandated_attacks: int
    trucks: int


def read_army(row: Mapping[str, str]) -> Army:
    primary = tuple(split_list(row["primary"]))
    return Army(
        id=row["id"],
        name=f"{NATIONALITY[row['nation']]} {row['name']}",
        label=row["label"],
        nation=row["nation"],
        side=side_of(row["nation"]),
        corps_boxes=int(row["corps_boxes"]),
        arrives=int(row["arrives"]),
        active=int(row["active"]),
        objectives=(*split_list(row["objectives"]), *primary),
        primary=primary,
        mandated_attacks=int(row["mandated_attacks"]),
        trucks=int(row["trucks"]),
    )
