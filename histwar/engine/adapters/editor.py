"""What a study needs of a design: to measure a position, and to alter one. It sees everything."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple

from histwar.engine.adapters.ground import PARIS, Ground, ground_of
from histwar.engine.events import Umpire
from histwar.engine.position import WAITING, P
from histwar.engine.rules import Json, Rules
from histwar.sides import Side

# A turn that no game reaches.
NEVER = 98


class UnsupportedChange(Exception):
    """A design has no way to make a change. The message says why, as a sentence."""


class Listing(NamedTuple):
    """A counter, in no design's terms."""

    id: str
    name: str
    side: Side
    nation: str
    # Its ids in the history. A fort has the name of its fortress.
    formations: tuple[str, ...]
    # At full strength. It is 0 for all but infantry and cavalry.
    strength: int
    arrives: int


class PositionEditor(ABC, Generic[P]):
    """A change that returns a position may have made a new one, with changed tables."""

    rules: Rules[P]
    # The only scenario that takes the design's options, if there is one.
    scenario_with_options: str | None = None
    # Options that change who sits at the table, and not the war.
    table_options: tuple[str, ...] = ()

    def ground(self, state: P) -> Ground:
        return ground_of(state.components.graph, self.rules.box.folder)

    def paris(self, state: P) -> frozenset[int]:
        """The cells that the Germans take Paris by holding any of."""
        return frozenset([self.ground(state).nearest(PARIS)])

    @abstractmethod
    def counters(self, state: P) -> Sequence[Listing]: ...

    @abstractmethod
    def remaining(self, state: P, unit: int) -> float | None:
        """The share of its strength that is left. None if it is not in the war, or not yet."""

    def fortress_stands(self, state: P, fortress: str) -> bool:
        return any([state.cell[unit] >= 0 for unit in self._works(state.components, fortress)])

    @staticmethod
    @lru_cache(maxsize=64)
    def _works(components: Any, fortress: str) -> list[int]:
        pieces = enumerate(components.pieces)
        return [unit for unit, piece in pieces if fortress in piece.formations]

    @abstractmethod
    def is_quiet(self, state: P) -> bool:
        """Whether nothing is in hand or half done, so that counters can be changed."""

    @abstractmethod
    def has_room(self, state: P, unit: int, cell: int) -> bool:
        """Whether a cell is its side's, free of the enemy, and could take a counter."""

    @abstractmethod
    def put(self, state: P, unit: int, cell: int) -> None:
        """One that was off the map comes at full strength."""

    @abstractmethod
    def delay(self, state: P, turns: Mapping[int, int]) -> P:
        """Each counter leaves the map, if it is on it, and enters on its turn, or NEVER."""

    def reassign(self, state: P, units: Sequence[int], army: str) -> P:
        """For a design in which it matters whose orders a counter takes."""
        return state

    def open_country(self, state: P, country: str) -> P:
        """Undoes whatever defends a country besides its counters."""
        return state

    @abstractmethod
    def keep_in_the_west(self, state: P) -> bool:
        """Lifts the rule that sends corps to Russia, and says whether it was still to come."""

    @abstractmethod
    def lift_plan_xvii(self, state: P) -> None: ...

    @abstractmethod
    def strengthen(self, state: P, fortress: str, times: int) -> P:
        """It takes that many times as much to destroy."""

    @abstractmethod
    def pace_railways(self, state: P, speed: float) -> P:
        """German railways are brought into use that many times as fast."""

    @abstractmethod
    def resume(self, state: P, umpire: Umpire) -> None:
        """Puts right whatever follows from the changes."""

    def with_copies(self, state: P, copies: Mapping[int, Mapping[str, str]]) -> P:
        """With a new counter like each of some others, but for some values, which include its id.

        They are last in the list, and wait off the map. Any that name one another still do.
        """
        tables = state.components.tables
        units = tables["units"]
        ids = {units[unit]["id"]: values["id"] for unit, values in copies.items()}
        rows = [
            {name: ids.get(value, value) for name, value in units[unit].items()}
            | {**values, "provenance": "user"}
            for unit, values in copies.items()
        ]
        data = self.rules.encode(state)
        self.add_waiting(data, ids)
        return self.rules.decode(data, {**tables, "units": [*units, *rows]})

    def add_waiting(self, data: Json, ids: Mapping[str, str]) -> None:
        """Adds counters to a position's data. `ids` has each one's id by that of its model."""
        box = self.rules.serializer.box_names[WAITING]
        models = {row["id"]: row for row in data["units"]}
        data["units"] += [
            models[old] | {"id": new, "cell": None, "box": box} for old, new in ids.items()
        ]

    def with_rows(self, state: P, table: str, changes: Mapping[int, Mapping[str, object]]) -> P:
        """With new values in some rows of a table, which are then marked as the user's."""
        tables = state.components.tables
        rows = [
            {**row, **{k: str(v) for k, v in changes[at].items()}, "provenance": "user"}
            if at in changes
            else row
            for at, row in enumerate(tables[table])
        ]
        return self.rules.decode(self.rules.encode(state), {**tables, table: rows})


def repeated(values: Iterable[int], times: int) -> str:
    """A list in a table, with each item that many times over."""
    return ";".join(str(value) for value in values for _ in range(times))


def has_fallen(fortress: str) -> UnsupportedChange:
    return UnsupportedChange(f"{fortress} has fallen before this game begins.")
