"""What this game's decisions have in common, and 1.5: who takes them in a game for three."""

from dataclasses import dataclass
from typing import Literal

from histwar.designs.germany_at_war.components.blocks import FRANCE
from histwar.designs.germany_at_war.state import Battle, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event
from histwar.engine.position import BoardChoice
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

END = Action("end-phase")

# "" is a whole side.
Seat = Literal["", "French", "British and Belgian"]


class Choice(BoardChoice[State]):
    __slots__ = ()

    no_such_cell = Event("2.6.2", "That is Holland, or no area of this map.")
    no_such_piece = Event("4.0", "Only a block can be given orders.")
    not_yours = Event("3.2", "That block belongs to the other side.")


@dataclass(slots=True)
class BlockChoice(Choice):
    """What to do with a block that has been picked up. It is asked even if nothing can be."""

    skippable = False

    unit: Unit

    def held(self, state: State, rule: str, text: str) -> Prompt:
        block = state.block(self.unit)
        return Prompt(rule, text, holding=block.id, player=seat_of(state, self.unit))

    def against_unit(self, state: State, unit: int) -> Event | None:
        return Event("7.4", f"Finish with {state.name(self.unit)} first.")


def seats(state: State) -> tuple[Seat, ...]:
    split = state.side == "entente" and "three_players" in state.options
    return ("French", "British and Belgian") if split else ("",)


def seat_of(state: State, unit: int) -> Seat:
    block = state.components.blocks[unit]
    if block.side == "german" or "three_players" not in state.options:
        return ""
    return "French" if block.nation == FRANCE else "British and Belgian"


def in_seat(state: State, seat: Seat, units: list[int]) -> list[int]:
    return [unit for unit in units if seat_of(state, unit) == seat] if seat else units


def others_block(state: State, seat: Seat, unit: int) -> Event | None:
    owner = seat_of(state, unit)
    return None if owner == seat else Event("1.5", f"That block is the {owner} player's.")


def battle_of(state: State) -> Battle:
    assert state.battle is not None, "only a declared battle leads here"
    return state.battle


def battle_prompt(state: State, area: int, rule: str, text: str, shared: bool = False) -> Prompt:
    ids = state.components.areas.ids
    stack = state.stack(state.side, area)
    origins = sorted({state.came_from[unit] for unit in stack if unit in state.came_from})
    return Prompt(
        rule=rule,
        text=text,
        holding=None,
        target=ids[area],
        origins=tuple(ids[a] for a in origins),
        shared=shared,
    )
