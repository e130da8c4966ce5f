"""What a save keeps of a sitting at the screen. These fields are part of the save format."""

from dataclasses import dataclass

from histwar.engine.rules import Json
from histwar.engine.saving.codec import Codec
from histwar.session.computer_seats import Errand
from histwar.session.marches import CorpsMarch
from histwar.sides import Side

_CODEC = Codec()


@dataclass(frozen=True)
class GivenOrder:
    """What Undo goes back to: the game and the marches before one click's actions."""

    side: Side
    began: int
    marches: list[CorpsMarch]


@dataclass(frozen=True)
class SessionRecord:
    seating: str
    delegated: dict[Side, set[str]]
    standing: dict[Side, dict[str, str]]
    marches: list[CorpsMarch]
    # The rest holds only while the game has this many actions, as a program may play it on.
    action_count: int
    # The pieces that have still to march in this phase.
    marching: list[str]
    errand: Errand | None
    orders: list[GivenOrder]


def encode(record: SessionRecord) -> Json:
    return _CODEC.encode(record, SessionRecord)


def decode(data: Json) -> SessionRecord:
    """Raises ValueError if the data is no record."""
    return _CODEC.decode(data, SessionRecord, "its session")
