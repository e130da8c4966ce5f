"""What a commander and his staff remember from one set of orders to the next."""

from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Literal

from histwar.engine.rules import Json
from histwar.engine.saving.codec import Codec, Converted
from histwar.sides import Side

Day = Annotated[date, Converted(str, store=date.isoformat, restore=date.fromisoformat)]
# A wing follows its plan, is in retreat, or stands and strikes where it can.
Phase = Literal["plan", "retreat", "stand"]

_CODEC = Codec()


@dataclass
class WingMemory:
    phase: Phase | None = None
    # The depth that each army is holding, so that it does not drift.
    held: dict[str, float] = field(default_factory=dict)
    last_retreat: Day = date.min


@dataclass
class Memory:
    # By counter: its army, and the one that the rules had it in when it was last seen.
    army_of: dict[str, str] = field(default_factory=dict)
    tied_to: dict[str, str] = field(default_factory=dict)
    # The counters that are guarding a place or watching a fort.
    detached: set[str] = field(default_factory=set)
    # By army, for one that was told to stay where it was: the longitude and latitude.
    anchors: dict[str, list[float]] = field(default_factory=dict)
    wings: dict[str, WingMemory] = field(default_factory=dict)
    # The armies that he has met.
    known: set[str] = field(default_factory=set)
    # By army: the road across the open flank that it is on, counted from the south.
    on_flank: dict[str, int] = field(default_factory=dict)
    # By army, for one with no part in the plan: the longitude and latitude where it stands.
    posts: dict[str, list[float]] = field(default_factory=dict)
    # By army, for one that keeps apart: how many of its places it has given up.
    given_up: dict[str, int] = field(default_factory=dict)
    # When the railways can next move a whole army, and the corps that they could move on a day.
    next_move: Day = date.min
    trains: float = 0.0
    trains_counted: Day | None = None


@dataclass
class OrdersAt:
    """All of a user's orders that stood after a number of actions, each as JSON."""

    actions: int
    orders: list[str]


@dataclass
class MemoryAt:
    actions: int
    side: Side
    player: str
    memory: Memory


@dataclass
class CommandRecord:
    """What `game.command` holds. The past is kept too, for undo and replay."""

    # The day of history that the game began from, if it did.
    began: Day | None = None
    orders: list[OrdersAt] = field(default_factory=list)
    memories: list[MemoryAt] = field(default_factory=list)


def stored(record: CommandRecord) -> Json:
    return dict(_CODEC.encode(record, CommandRecord))


def record_in(data: Json | None) -> CommandRecord:
    """Raises ValueError."""
    record: CommandRecord = _CODEC.decode(data or {}, CommandRecord, "its high command")
    return record
