"""What this game's decisions have in common."""

from dataclasses import dataclass

from histwar.designs.schlieffen.state import Battle, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event
from histwar.engine.position import BoardChoice
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

END_PHASE = Action("end-phase")


class Choice(BoardChoice[State]):
    __slots__ = ()

    no_such_cell = Event("3.2", "That is neutral ground, or no hex of this map.")
    no_such_piece = Event("2.2", "There is no such counter.")
    not_yours = Event("5.0", "That counter belongs to the other side.")


class DefendersChoice(Choice):
    __slots__ = ()

    def side(self, state: State) -> Side:
        return enemy_of(state.side)


@dataclass(slots=True)
class UnitChoice(Choice):
    """What to do with a counter that has been picked up. It is asked even if nothing can be."""

    skippable = False

    unit: Unit


def battle_of(state: State) -> Battle:
    assert state.battle is not None, "only a declared attack leads here"
    return state.battle


def battle_prompt(state: State, rule: str, text: str) -> Prompt:
    battle = battle_of(state)
    ids = state.components.hexes.ids
    cells = {state.cell[unit] for unit in battle.attackers} - {battle.target}
    origins = tuple(ids[cell] for cell in sorted(cells) if cell >= 0)
    return Prompt(rule, text, target=ids[battle.target], origins=origins, shared=True)
