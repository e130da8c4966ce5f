"""What one side can see of a position, in no design's terms. Cells and pieces go by their ids."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple, TypedDict

from histwar.engine.events import Event
from histwar.sides import Side

# "both" sees everything. "neither" sees what an onlooker may.
Viewer = Literal["german", "entente", "both", "neither"]
VIEWERS: tuple[Viewer, ...] = ("german", "entente", "both", "neither")


class Pips(NamedTuple):
    """A block's strength, as it is shown on its upper edge."""

    number: int
    # "dot", "star" or "heart", and "black", "white" or "red".
    shape: str
    colour: str


class Back(NamedTuple):
    """All that can be seen of a hidden piece."""

    side: Side
    nation: str


@dataclass(frozen=True)
class Piece:
    id: str
    name: str
    label: str
    side: Side
    nation: str
    # "infantry", "cavalry", "headquarters", "leader", "depot", "artillery" or "fort".
    symbol: str
    # None is off the board, and then `status` says where.
    cell: str | None
    # The numbers on its face, and what they mean.
    factors: str
    explanation: str
    # Any of "reduced", "eager", "tired", "unsupplied", "entrenched", "active" and "face up".
    # `status` has the design's own words.
    marks: tuple[str, ...]
    status: tuple[str, ...]
    provenance: str
    pips: Pips | None = None
    # The colour of its army, as CSS names it.
    band: str = ""
    # A second cell, if it stands in two.
    also: str | None = None
    # The corps or other body that it takes orders with, by name.
    group: str = ""


class Condition(NamedTuple):
    """Something that may be true of a piece: its words, and its mark on the map, if it has one."""

    holds: object
    words: str
    mark: str = ""


def marks_of(conditions: Iterable[Condition]) -> tuple[str, ...]:
    return tuple(each.mark for each in conditions if each.holds and each.mark)


def words_of(conditions: Iterable[Condition]) -> tuple[str, ...]:
    return tuple(each.words for each in conditions if each.holds and each.words)


@dataclass(frozen=True)
class Prompt:
    rule: str
    text: str
    # A piece that has been picked up. The first legal action puts it down.
    holding: str | None = None
    # A cell under attack, and the cells that the attack comes from.
    target: str | None = None
    origins: tuple[str, ...] = ()
    # Both sides may watch this decision being made.
    shared: bool = False
    warning: str = ""
    # Who decides, if a side is split between players.
    player: str = ""
    # If a standing answer may settle this, the id of the question in the rules' `routines`.
    routine: str = ""
    # The pieces that can be selected now would be picked up to march.
    marching: bool = False
    # The piece in hand has more to decide than where to go, so it should not be put down unasked.
    lingers: bool = False
    # Its answer rolls dice, though it has no odds to show.
    rolls: bool = False


@dataclass(frozen=True)
class Space:
    pieces: tuple[Piece, ...]
    # What has happened in it, such as a roll and a hit.
    notes: tuple[str, ...]
    # The kind of action that would put what is in hand here.
    action: str


@dataclass(frozen=True)
class BattleBoard:
    """A battle that is laid out off the map: named rows of spaces, facing each other."""

    rows: Mapping[str, tuple[Space, ...]]
    notes: tuple[Event, ...]


class Heading(TypedDict):
    turn: str
    first_day: date
    last_day: date
    phase: str
    to_move: Side | None
    prompt: Prompt


@dataclass(frozen=True)
class View:
    turn: str
    first_day: date
    last_day: date
    phase: str
    to_move: Side | None
    prompt: Prompt
    # Within a cell, from the bottom of the stack to the top.
    pieces: tuple[Piece, ...]
    # The other pieces in each cell, which this viewer may not examine.
    hidden: Mapping[str, tuple[Back, ...]]
    control: Mapping[str, Side]
    # The score and other running totals, by name.
    tracks: Mapping[str, str]
    # Groups of cells that the rules single out, by name.
    zones: Mapping[str, tuple[str, ...]]
    # Whether the pieces are standing blocks, and not flat counters.
    blocks: bool
    # The marks and symbols that this design's pieces can have, each with its word for the key.
    key: Mapping[str, str]
    board: BattleBoard | None = None
    # Pairs of cells: attacks that are planned, railways that carry no trains, and the blown
    # bridges and tunnels that stop them.
    arrows: tuple[tuple[str, str], ...] = ()
    idle_railways: tuple[tuple[str, str], ...] = ()
    demolitions: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Chance:
    probability: Fraction
    text: str
    # In the design's own unit, such as steps.
    attacker_loss: int
    defender_loss: int


@dataclass(frozen=True)
class Forecast:
    steps: tuple[Event, ...]
    outcomes: tuple[Chance, ...]
    # What the chances take for granted, such as that hidden counters are not there.
    caveat: str
    provenance: str
    title: str = "Exact odds"


@dataclass(frozen=True)
class Trace:
    """A piece's supply line: cells from its source by rail, and then on to the piece."""

    piece: str
    supplied: bool
    rule: str
    text: str
    rail: tuple[str, ...] = ()
    road: tuple[str, ...] = ()
    # It is supplied, but so far out that it pays for it.
    strained: bool = False
