"""A game's past as a save holds it: runs of actions, each with the position that it began from.

A chapter is packed once, and unpacked or played again only when it is asked for. So saving and
loading take hardly longer late in a game than early.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from histwar.engine.decisions import Action, Position
from histwar.engine.events import Entry
from histwar.errors import InputError

if TYPE_CHECKING:
    from histwar.engine.game import Game

CHAPTER_ACTIONS = 512
# A whole campaign from a file of format 1 is one chapter, of about 4 MB.
MOST_CHAPTER_BYTES = 100_000_000


class Move(NamedTuple):
    """An action that was taken, with the dice that were given for it, if any were."""

    action: Action
    rolls: tuple[int, ...] | None


@dataclass(eq=False)
class Chapter:
    packed: str
    # How many actions and log entries the game had by its end.
    actions: int
    logged: int
    # The game at its end, once it has been played again. None if it now plays differently.
    replayed: "Game | None" = None
    tried: bool = False

    @cached_property
    def moves(self) -> list[Move]:
        return moves_from(unpack(self.packed).get("actions"))

    @cached_property
    def log(self) -> list[Entry]:
        return log_from(unpack(self.packed).get("log"))

    def stored(self) -> dict[str, Any]:
        return {"actions": self.actions, "logged": self.logged, "packed": self.packed}


@dataclass(eq=False)
class Checkpoint:
    """A position that undo and replay can start from."""

    actions: int
    state: Position
    rolled: int
    logged: int
    undo_limit: int
    # The chapter that ends here, once it has been packed.
    chapter: Chapter | None = None


def pack(content: dict[str, Any]) -> str:
    return b64encode(zlib.compress(json.dumps(content, separators=(",", ":")).encode())).decode()


def unpack(packed: str) -> dict[str, Any]:
    try:
        text = zlib.decompressobj().decompress(b64decode(packed), MOST_CHAPTER_BYTES)
        return dict(json.loads(text))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise InputError("A chapter of the saved game's history is unreadable.") from None


def _rows(rows: Any, name: str) -> list[list[Any]]:
    if not isinstance(rows, list) or not all(type(row) is list and len(row) == 4 for row in rows):
        raise InputError(f"The saved game's {name} is unreadable.")
    return rows


def rows_of(moves: Iterable[Move]) -> list[list[Any]]:
    return [[*action, rolls] for action, rolls in moves]


def moves_from(rows: Any) -> list[Move]:
    return [
        Move(Action(kind, piece, cell), None if rolls is None else tuple(rolls))
        for kind, piece, cell, rolls in _rows(rows, "list of actions")
    ]


def log_from(rows: Any) -> list[Entry]:
    log = [Entry(*row) for row in _rows(rows, "log")]
    if not all(type(words) is str for e in log for words in (e.rule, e.text, e.cover)):
        raise InputError("The saved game's log is unreadable.")
    return log
