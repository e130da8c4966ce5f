"""What the engine asks of a design that can be played."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic

from histwar.engine.decisions import S
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.sides import Side

Json = dict[str, Any]
Tables = Mapping[str, Sequence[Mapping[str, str]]]
Options = Mapping[str, bool]
# Pairs of neighbouring cells between which no train runs.
Cuts = frozenset[frozenset[str]]


@dataclass(frozen=True)
class Option:
    title: str
    default: bool


@dataclass(frozen=True)
class Routine:
    """A question that is asked so often that a player may answer it once for all."""

    title: str
    # Words for each kind of action that answers it. The first legal action of that kind is taken.
    answers: Mapping[str, str]
    # The answer that stands until the player changes it. With none, the player is asked.
    usual: str = ""


class Rules(ABC, Generic[S]):
    first_day: date
    last_day: date
    # Titles by id. The first is the default.
    scenarios: Mapping[str, str]
    options: Mapping[str, Option]
    # Each table's columns.
    tables: Mapping[str, Sequence[str]]
    # The rule that says when the game is over.
    victory_rule: str
    # How to win, and what a beginner most needs to know, in a short paragraph.
    summary: str
    routines: Mapping[str, Routine] = {}

    def derived_table(self, name: str) -> list[dict[str, str]]:
        """One that a user may amend, but that is worked out and has no file."""
        raise KeyError(name)

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day

    @abstractmethod
    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> S:
        """With no tables, it uses those that are shipped."""

    @abstractmethod
    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> S:
        """A legal position that is as near to a day of history as the rules allow."""

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> View: ...

    @abstractmethod
    def hides(self, state: S) -> bool:
        """Whether the sides have secrets from each other in this game."""

    @abstractmethod
    def supply(self, state: S, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        """How each of a side's pieces would stand if supply were checked now."""

    @abstractmethod
    def faults(self, state: S) -> list[str]:
        """Whatever is impossible about a position."""

    @abstractmethod
    def tables_of(self, state: S) -> Tables:
        """The tables that this game is played with. They travel in its saves."""

    @abstractmethod
    def encode(self, state: S) -> Json: ...

    @abstractmethod
    def decode(self, data: Json, tables: Tables) -> S:
        """Raises ValueError if the data is no position."""
