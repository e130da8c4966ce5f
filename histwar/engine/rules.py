"""What the engine asks of a design that can be played."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic

from histwar.engine.box import GameBox
from histwar.engine.calendar import Calendar
from histwar.engine.catalogue import Tables
from histwar.engine.saving.serializer import P, Serializer
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.sides import Side

Json = dict[str, Any]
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


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[P]):
    """The parts of a design, gathered in its rules.py."""

    calendar: Calendar
    box: GameBox[Any]
    serializer: Serializer[P]
    # Titles by id. The first is the default.
    scenarios: Mapping[str, str]
    options: Mapping[str, Option]
    # The rule that says when the game is over.
    victory_rule: str
    # How to win, and what a beginner most needs to know, in a short paragraph.
    summary: str
    # Each makes a first position from the components: that of a scenario, or the legal one that
    # is nearest to a day of history.
    from_scenario: Callable[[Any, str, Options], P]
    from_history: Callable[[Any, Situation, Options], P]
    view: Callable[[P, Viewer], View]
    # Whether the sides have secrets from each other in this game.
    hides: Callable[[P], bool]
    supply_lines: Callable[[P, Side, Cuts], Iterable[Trace]]
    # Yields whatever is impossible about a position.
    invariants: Callable[[P], Iterable[str]]
    routines: Mapping[str, Routine] = field(default_factory=dict)
    # Tables that a user may amend, but that are worked out from the components and have no file.
    derived_tables: Mapping[str, Callable[[Any], list[dict[str, str]]]] = field(
        default_factory=dict
    )

    @property
    def first_day(self) -> date:
        return self.calendar.first_day

    @property
    def last_day(self) -> date:
        return self.calendar.last_day

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day

    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> P:
        """With no tables, it uses those that are shipped."""
        return self.from_scenario(self.box.with_tables(tables), scenario, options)

    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> P:
        return self.from_history(self.box.with_tables(tables), situation, options)

    def supply(self, state: P, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        """How each of a side's pieces would stand if supply were checked now."""
        return list(self.supply_lines(state, side, cuts))

    def faults(self, state: P) -> list[str]:
        return list(self.invariants(state))

    def encode(self, state: P) -> Json:
        return self.serializer.encode(state)

    def decode(self, data: Json, tables: Tables) -> P:
        """Raises ValueError if the data is no position."""
        return self.serializer.decode(data, self.box.with_tables(tables))
