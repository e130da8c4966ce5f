"""2.3 to 2.7: the counters, and what is on their faces."""

from collections.abc import Mapping
from dataclasses import dataclass

from histwar.resources import split_list
from histwar.sides import Side

NATIONS = GERMANY, FRANCE, BRITAIN, BELGIUM = "Germany", "France", "Britain", "Belgium"
KINDS = INFANTRY, CAVALRY, HEADQUARTERS, ARTILLERY, FORT = (
    "infantry",
    "cavalry",
    "headquarters",
    "artillery",
    "fort",
)
CORPS = "corps"
DIVISION = "division"
BRIGADE = "brigade"
COLUMNS = (
    "id",
    "name",
    "label",
    "nation",
    "type",
    "size",
    "strength",
    "movement",
    "armour",
    "setup",
    "arrives",
    "special",
    "option",
    "formations",
    "provenance",
)
# The turn of a counter that waits for Paris to be in danger.
NEVER = 99
INFANTRY_LOAD = 256


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    kind: str
    size: str
    # Infantry or cavalry, and the room that it takes, in half corps.
    fights: bool
    bulk: int
    # Its bulk, and INFANTRY_LOAD times that for infantry, so that one sum checks both limits.
    load: int
    # Each has a value for every step, from the front of the counter down.
    strength: tuple[int, ...]
    movement: tuple[int, ...]
    armour: tuple[int, ...]
    # None is a variable reinforcement.
    setup: int | None
    # Its turn, and then its turn with Empires in Arms, if that differs.
    arrives: tuple[int, ...]
    special: frozenset[str]
    # An option that it is used with, or "not" and one that it is used without.
    option: str
    formations: tuple[str, ...]
    provenance: str
    infantry_corps: bool
    attacks: bool
    # Counters of one sort are under the same bars to movement.
    sort: str


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, split_list(text)))


def read_counter(row: Mapping[str, str]) -> Counter:
    if row["type"] not in KINDS or row["nation"] not in NATIONS:
        raise ValueError(f"the counter {row['id']!r:.40} is of no known type or nation")
    fights = row["type"] in (INFANTRY, CAVALRY)
    strength = _numbers(row["strength"])
    bulk = (2 if row["size"] == CORPS else 1) if fights else 0
    return Counter(
        id=row["id"],
        name=row["name"],
        label=row["label"],
        nation=row["nation"],
        side="german" if row["nation"] == GERMANY else "entente",
        kind=row["type"],
        size=row["size"],
        fights=fights,
        bulk=bulk,
        load=bulk + (bulk * INFANTRY_LOAD if row["type"] == INFANTRY else 0),
        strength=strength,
        movement=_numbers(row["movement"]),
        armour=_numbers(row["armour"]) or (0,) * len(strength),
        setup=None if row["setup"] == "?" else int(row["setup"]) - 1,
        arrives=(NEVER,) if row["arrives"] == "danger" else _numbers(row["arrives"]),
        special=frozenset(split_list(row["special"])),
        option=row["option"],
        formations=tuple(split_list(row["formations"])),
        provenance=row["provenance"],
        attacks=fights and "defence only" not in row["special"],
        infantry_corps=(row["type"], row["size"]) == (INFANTRY, CORPS),
        sort=f"{row['nation']} {fights} {row['setup'] == '54'} {'naval' in row['special']}",
    )
