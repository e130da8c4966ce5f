"""What every design's positions and decisions are built on."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from histwar.engine.calendar import Calendar
from histwar.engine.catalogue import Catalogue
from histwar.engine.decisions import Action, Decision
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import NOT_STORED, Converted
from histwar.engine.view import Heading, Prompt, Viewer
from histwar.sides import Side

# Where a piece is until it enters play. A design numbers its other boxes from -2 down.
WAITING = -1
SIDE_NAMES: dict[Side, str] = {"german": "German", "entente": "Entente"}
_HEADLINES = {"german": "The Germans win", "entente": "The Entente wins", "draw": "It is a draw"}

_NO_VERDICT = Event("", "")
_CONTAINERS = frozenset((list, dict, set))

K = TypeVar("K", bound=Catalogue)


Verdict = Annotated[Event, Converted(tuple[str, ...], store=tuple, restore=Event._make)]


@dataclass(eq=False, repr=False)
class BoardPosition(Generic[K]):
    """A design's State adds its own fields, and a save holds each by its name and annotation.

    What is set in `__post_init__` and is no field follows from the fields, and is not saved. A
    copy shares whatever is inside its lists, sets and dicts, so that must never change.
    """

    calendar: ClassVar[Calendar]

    components: K = field(metadata=NOT_STORED)
    _: KW_ONLY
    turn: int = 1
    # Whose turn it is.
    side: Side = "german"
    winner: str | None = None
    verdict: Verdict = _NO_VERDICT

    def __post_init__(self) -> None:
        # Each counter's cell, or its box off the map.
        self.cell = [WAITING] * len(self.components.pieces)
        self.pending: list[Any] = []

    @property
    def last_turn(self) -> int:
        return self.calendar.last_turn

    def german_cells(self) -> Iterable[int]:
        raise NotImplementedError

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if type(value) in _CONTAINERS else value
            for name, value in vars(self).items()
        }
        return twin

    def name(self, unit: int) -> str:
        return self.components.pieces[unit].name

    def place_name(self, cell: int) -> str:
        return self.components.cell_names[cell]

    def on_map(self, side: Side) -> list[int]:
        cell = self.cell
        return [unit for unit in self.components.units_of[side] if cell[unit] >= 0]

    def push(self, *items: Any) -> None:
        """They are done in the order given, before anything that is already pending.

        A game that has just been won takes no more.
        """
        if self.winner is None:
            self.pending += items[::-1]

    @property
    def to_move(self) -> Side | None:
        return self.pending[-1].side(self) if self.pending else None

    def prompt_for(self, viewer: Viewer, rule: str) -> Prompt:
        """`rule` is the one that has the sides take turns, for a viewer who has to wait."""
        if (side := self.to_move) is None:
            return Prompt(self.verdict.rule, self.verdict.text)
        prompt = self.pending[-1].prompt(self)
        if viewer in (side, "both") or prompt.shared:
            return prompt
        return Prompt(rule, f"The {SIDE_NAMES[side]} player is deciding.")

    def heading(self, viewer: Viewer, phase: str, rule: str) -> Heading:
        """The fields that every design's View begins with. `rule` is as for `prompt_for`."""
        first_day, last_day = self.calendar.days_of(self.turn)
        return Heading(
            turn=f"Turn {self.turn} of {self.last_turn}",
            first_day=first_day,
            last_day=last_day,
            phase=phase if self.pending else "Game over",
            to_move=self.to_move,
            prompt=self.prompt_for(viewer, rule),
        )

    def ending_faults(self) -> Iterator[str]:
        if bool(self.pending) == (self.winner is not None):
            yield "it is neither won nor waiting for a decision"
        if self.winner is not None and self.winner not in _HEADLINES:
            yield "its winner is unknown"

    def end_game(self, winner: str, rule: str, reason: str, umpire: Umpire) -> None:
        if self.winner is None:
            self.winner = winner
            self.verdict = Event(rule, f"{_HEADLINES[winner]}: {reason}.")
            self.pending.clear()
            umpire.say(rule, self.verdict.text)


P = TypeVar("P", bound=BoardPosition[Any])


class BoardChoice(Decision[P]):
    """A decision of the side whose turn it is, which can answer for any piece or cell."""

    __slots__ = ()

    # What to say of a cell or a piece that does not exist, and of an enemy's piece.
    no_such_cell: ClassVar[Event]
    no_such_piece: ClassVar[Event]
    not_yours: ClassVar[Event]

    def side(self, state: P) -> Side:
        return state.side

    def objection(self, state: P, action: Action) -> Event | None:
        components = state.components
        if action.cell is not None and action.cell not in components.graph.number:
            return self.no_such_cell
        if action.piece is None:
            return (
                None
                if action.cell is None
                else self.against_cell(state, components.cell_in(action))
            )
        if action.piece not in components.number:
            return self.no_such_piece
        if components.pieces[unit := components.unit_in(action)].side != self.side(state):
            return self.not_yours
        if state.cell[unit] < 0:
            return Event(self.no_such_piece.rule, f"{state.name(unit)} is not on the map.")
        return self.against_unit(state, unit)

    def against_unit(self, state: P, unit: int) -> Event | None:
        return None

    def against_cell(self, state: P, cell: int) -> Event | None:
        return None
