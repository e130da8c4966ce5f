"""7.5.1.1 and 7.5.1.2: getting away before the showdown."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.components.blocks import CAVALRY, INFANTRY, STATIC
from histwar.designs.germany_at_war.decisions import BlockChoice, Choice, battle_of, battle_prompt
from histwar.designs.germany_at_war.position import control, fog
from histwar.designs.germany_at_war.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import CellSet
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

STAND = Action("stand")
HOLD = Action("hold")
GENERAL_RETREAT = Action("general-retreat")


def _refuges(state: State) -> CellSet:
    side = enemy_of(state.side)
    beside = state.components.areas.beside[battle_of(state).area]
    return (beside & state.safe(side) & state.present[side]) - state.full[side]


def _defenders(state: State) -> tuple[int, ...]:
    return state.stack(enemy_of(state.side), battle_of(state).area)


def _pursued(state: State) -> bool:
    return any(state.block(unit).kind == CAVALRY for unit in battle_of(state).attackers)


def chance_to_retreat(state: State) -> list["Stand"]:
    """It is asked on what both sides can see, so that the asking gives nothing away."""
    may = not _pursued(state) or state.may_play_disc(enemy_of(state.side))
    return (
        [Stand(general=False, decided=())] if may and _defenders(state) and _refuges(state) else []
    )


@dataclass(slots=True)
class Stand(Choice):
    skippable = False

    general: bool
    decided: tuple[Unit, ...]

    def side(self, state: State) -> Side:
        return enemy_of(state.side)

    def _bar(self, state: State, unit: int) -> Event | None:
        block = state.block(unit)
        if unit not in _defenders(state) or unit in self.decided:
            return Event(
                "7.5.1.2", "Only blocks in this battle can retreat, and each chooses once."
            )
        if block.special == STATIC:
            return Event("4.2.2", "The Paris garrison never retreats.")
        if not self.general and (block.kind == INFANTRY or _pursued(state)):
            return Event("7.5.1.1", "Only cavalry and leaders slip away, and not from cavalry.")
        return None

    def actions(self, state: State) -> list[Action]:
        units = [unit for unit in sorted(_defenders(state)) if not self._bar(state, unit)]
        disc = [GENERAL_RETREAT] if state.may_play_disc(self.side(state)) else []
        return [STAND, *disc, *state.components.unit_actions("select", units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == GENERAL_RETREAT:
            state.play_disc("battle")
            umpire.say("7.5.1.2", "The initiative disc is spent on a general retreat.")
            state.push(Stand(general=True, decided=()))
        elif action != STAND:
            state.push(Withdraw(state.components.unit_in(action), self.general, self.decided))

    def prompt(self, state: State) -> Prompt:
        area = battle_of(state).area
        if self.general:
            rule = "7.5.1.2"
            offer = "Choose each block that retreats"
        elif _pursued(state):
            rule = "7.5.1.2"
            offer = "They have cavalry, so only the disc can get you away"
        else:
            rule = "7.5.1.1"
            offer = "They have no cavalry, so cavalry and leaders may retreat"
        text = f"{state.place_name(area)} is attacked. {offer}. The rest stand and fight."
        return battle_prompt(state, area, rule, text)

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            return f"Retreat {state.name(state.components.unit_in(action))}"
        return "Stand and fight" if action == STAND else "Spend the disc on a general retreat"

    def objection(self, state: State, action: Action) -> Event | None:
        if action == GENERAL_RETREAT:
            return Event(
                "7.5.1.2", "A general retreat needs a disc that you held before this battle."
            )
        return Choice.objection(self, state, action)

    def against_unit(self, state: State, unit: int) -> Event | None:
        return self._bar(state, unit)


@dataclass(slots=True)
class Withdraw(BlockChoice):
    general: bool
    decided: tuple[Unit, ...]

    def side(self, state: State) -> Side:
        return enemy_of(state.side)

    def actions(self, state: State) -> list[Action]:
        return [HOLD, *state.components.cell_actions("retreat", _refuges(state))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != HOLD:
            area = state.components.cell_in(action)
            rule = "7.5.1.2" if self.general else "7.5.1.1"
            fog.tell(state, self.unit, rule, f"retreats to {state.place_name(area)}", umpire)
            control.go(state, self.unit, [area], umpire)
        if _defenders(state) and _refuges(state):
            state.push(Stand(self.general, (*self.decided, self.unit)))

    def prompt(self, state: State) -> Prompt:
        return self.held(state, "7.5.1.2", f"Choose where {state.name(self.unit)} retreats to.")

    def label(self, state: State, action: Action) -> str:
        if action == HOLD:
            return "Let it stay"
        return f"Retreat to {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event:
        text = (
            "A retreat goes to a neighbouring, uncontested area that has a friend in it, and room."
        )
        return Event("7.5.1.2", text)
