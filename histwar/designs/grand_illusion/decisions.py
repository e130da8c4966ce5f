"""What this game's decisions have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from histwar.designs.grand_illusion.components.battle_record import Battle
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, counted
from histwar.engine.position import BoardChoice
from histwar.engine.view import Prompt
from histwar.sides import Side

END = Action("end-phase")


class Choice(BoardChoice[State]):
    __slots__ = ()

    no_such_cell = Event("2.2", "That is no hex of this map.")
    no_such_piece = Event("2.3", "There is no such counter.")
    not_yours = Event("8.1", "That counter belongs to the other side.")


@dataclass(slots=True)
class SidesChoice(Choice):
    """A decision that may fall to either side, whoever's segment it is."""

    who: Side

    def side(self, state: State) -> Side:
        return self.who


def battle_of(state: State) -> Battle:
    assert state.battle is not None, "only a declared battle leads here"
    return state.battle


def prompt_at(state: State, cell: int, rule: str, text: str) -> Prompt:
    return Prompt(
        rule, text, target=state.components.graph.ids[cell], shared=state.battle is not None
    )


def names(state: State, units: Sequence[int]) -> str:
    return (
        " and ".join(map(state.name, units)) if len(units) < 3 else counted(len(units), "counter")
    )


def piece_name(state: State, action: Action) -> str:
    return state.name(state.components.unit_in(action))


def cell_name(state: State, action: Action) -> str:
    return state.place_name(state.components.cell_in(action))
