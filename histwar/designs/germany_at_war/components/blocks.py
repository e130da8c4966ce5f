"""Chapter 4: the blocks, and what is on their stickers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from histwar.resources import split_list
from histwar.sides import Side

# In the order that breaks a tie between allies (2.11.1).
POWERS = GERMANY, FRANCE, BRITAIN, BELGIUM = "Germany", "France", "Britain", "Belgium"
KINDS = LEADER, INFANTRY, CAVALRY = "leader", "infantry", "cavalry"
STATIC = "static"
MOUNTAIN = "mountain"
FOCH = "foch"
RESERVE = "fr-reserve"
ADJECTIVES = {GERMANY: "German", FRANCE: "French", BRITAIN: "British", BELGIUM: "Belgian"}
# 1.6.
STRATEGIC_VALUE: dict[Side, int] = {"german": 7, "entente": 5}
COLUMNS = (
    "id",
    "name",
    "label",
    "nation",
    "type",
    "army",
    "colour",
    "faces",
    "movement",
    "arrives",
    "special",
    "formations",
    "provenance",
)
_HITS = {"b": 1, "w": 2, "r": 3}
_EDGES = 4


class Face(NamedTuple):
    strength: int
    # How many hits turn the block to its next face (7.5.1.13).
    hits: int
    blue_dot: bool


@dataclass(frozen=True, slots=True)
class Block:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    kind: str
    army: str
    colour: str
    # From full strength down. A leader's last is his heart.
    faces: tuple[Face, ...]
    movement: int
    arrives: int
    special: str
    formations: tuple[str, ...]
    provenance: str


def side_of(nation: str) -> Side:
    return "german" if nation == GERMANY else "entente"


def read_block(row: Mapping[str, str]) -> Block:
    """A face is written as its strength, the letter of its colour, and + for a blue dot."""
    faces = [re.fullmatch(r"(\d+)([bwr])(\+?)", face) for face in row["faces"].split(";")]
    if row["type"] not in KINDS or row["nation"] not in POWERS:
        raise ValueError(f"the block {row['id']!r:.40} is of no known type or nation")
    if not all(faces) or len(faces) > _EDGES:
        raise ValueError(f"the block {row['id']!r:.40} cannot have faces {row['faces']!r:.40}")
    return Block(
        **{name: row[name] for name in ("id", "name", "label", "nation", "army", "colour")},
        side=side_of(row["nation"]),
        kind=row["type"],
        faces=tuple(Face(int(f[1]), _HITS[f[2]], bool(f[3])) for f in faces if f),
        movement=int(row["movement"]),
        arrives=int(row["arrives"]),
        special=row["special"],
        formations=tuple(split_list(row["formations"])),
        provenance=row["provenance"],
    )
