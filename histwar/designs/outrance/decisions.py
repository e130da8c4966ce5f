"""What this game's decisions share."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from histwar.designs.outrance.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.position import BoardChoice
from histwar.engine.rules import Routine
from histwar.engine.saving.codec import Unit
from histwar.sides import Side

END = Action("end")
STOP = Action("stop")
SUGGESTED = Action("suggested")
HEX = "hex"

ROUTINES: Mapping[str, Routine] = {
    "ammunition": Routine(
        "Ammunition that is short", {"ammunition": "Issue it", "save": "Save it"}, "ammunition"
    ),
    "attack": Routine("Our attacks", {"steady": "Not intense", "intense": "Intense"}),
    "defence": Routine("Our defence", {"steady": "Not intense", "intense": "Intense"}),
    "order": Routine("The order of our attacks", {"next": "As they were ordered"}),
    "withholding": Routine("Who defends a crowded hex", {"defend": "The strongest"}, "defend"),
    "assets": Routine("Whom assets fight with", {"keep": "The steadiest formation"}, "keep"),
    "support": Routine(
        "Guns between two battles",
        {"suggested": "Against the stronger attack", "support": "At the first chance"},
        "suggested",
    ),
    "sieges": Routine("Fortresses to bombard", {"name all": "All in reach"}),
    "losses": Routine("Who takes a loss", {"reduce": "The strongest"}, "reduce"),
    "retreat": Routine("Retreats", {"retreat": "By the safest hex"}),
    "flight": Routine("Routs and fleeing trains", {"suggested": "To the rear"}, "suggested"),
    "advance": Routine("After a victory", {"advance all": "Advance", "stop": "Stay"}),
    "reaction": Routine("Cavalry that the enemy nears", {"stop": "Stands", "react": "Gives way"}),
    "retirement": Routine("Cavalry beside the enemy", {"end": "Stays"}),
    "naval support": Routine("Naval guns", {"call": "At the first chance"}, "call"),
    "placing": Routine("Arrivals and depots", {"suggested": "Where suggested"}, "suggested"),
    "stretching": Routine("Troops out of normal range", {"extend": "Feed them"}, "extend"),
    "upkeep": Routine(
        "Repairs, shortages, replacements", {"suggested": "As suggested"}, "suggested"
    ),
    "staff": Routine("Attachments and depot orders", {"end": "Change nothing"}),
    "plans": Routine("Plans, bases and the flood", {"end": "Change nothing"}),
}


class Choice(BoardChoice[State]):
    """A decision of the side that is active in this phase."""

    __slots__ = ()

    no_such_cell = Event("3.5", "That hex is not in play.")
    no_such_piece = Event("2.1", "There is no such counter.")
    not_yours = Event("4.2", "That counter is the enemy's.")


@dataclass(frozen=True, slots=True)
class UnitChoice(Choice):
    """A decision about one counter, which its owner takes."""

    unit: Unit

    def side(self, state: State) -> Side:
        return state.side_of(self.unit)


@dataclass(frozen=True, slots=True)
class PickHex(UnitChoice):
    """Where a counter goes."""

    @abstractmethod
    def cells(self, state: State) -> Sequence[int]:
        """The first is the one to suggest. There may be none."""

    @abstractmethod
    def take(self, state: State, cell: int, umpire: Umpire) -> None: ...

    def nowhere(self, state: State, umpire: Umpire) -> None:
        """What happens if there is no hex to pick."""

    def actions(self, state: State) -> list[Action]:
        cells = self.cells(state)
        return [SUGGESTED, *state.components.cell_actions(HEX, cells if len(cells) > 1 else ())]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.cell:
            self.take(state, state.components.cell_in(action), umpire)
        elif cells := self.cells(state):
            self.take(state, cells[0], umpire)
        else:
            self.nowhere(state, umpire)

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            return state.place_name(state.components.cell_in(action))
        return f"As suggested: {state.place_name(self.cells(state)[0])}"


def ids(state: State, cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(state.hexes.ids[cell] for cell in cells)


def subject(state: State, action: Action) -> str:
    """The name of the counter or hex that an action is about, if any."""
    if action.piece:
        return state.name(state.components.unit_in(action))
    return state.place_name(state.components.cell_in(action)) if action.cell else ""
