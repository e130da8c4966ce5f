"""9.2.2 to 9.2.6: the decisions that set the battle board."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.combat import line_up
from histwar.designs.grand_illusion.combat.line_up import added, placed
from histwar.designs.grand_illusion.components.battle_record import (
    ATTACK,
    COLUMNS,
    DEFENCE,
    DEFENCE_RESERVE,
    FURTHER,
    Battle,
    is_reserve,
)
from histwar.designs.grand_illusion.components.counters import CAVALRY
from histwar.designs.grand_illusion.decisions import (
    SidesChoice,
    battle_of,
    names,
    piece_name,
    prompt_at,
)
from histwar.designs.grand_illusion.position.condition import hit, lose_step
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.dice import ScriptedDice
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

AS_SUGGESTED = Action("place-all")
DONE = Action("done")
STAY = Action("stand")
WITHDRAW = Action("withdraw")
SPACES = [Action(f"space-{space}") for space in range(FURTHER)]
CAUGHT_ON = 2


def _space_label(space: int) -> str:
    return f"{'In reserve behind' if is_reserve(space) else 'In'} space {space % COLUMNS + 1}"


@dataclass(slots=True)
class Place(SidesChoice):
    """A counter, or a pair, is taken in hand and then given its space."""

    hand: tuple[Unit, ...]

    def _attacking(self, state: State) -> bool:
        return self.who == battle_of(state).attacker

    def actions(self, state: State) -> list[Action]:
        # Taking a counter in hand changes nothing on the board, so the same choices stand.
        if not self.hand or state.choices is None:
            state.choices = line_up.Choices(state, battle_of(state), self._attacking(state))
        choices = state.choices
        if len(self.hand) == 2:
            return [SPACES[space] for space in choices.paired[self.hand[0]]]
        if self.hand:
            unit = self.hand[0]
            pairs = line_up.partners(state, unit, choices.waiting) if unit in choices.paired else []
            spaces = [SPACES[space] for space in choices.alone.get(unit, ())]
            return [*spaces, *state.components.unit_actions("pair", pairs)]
        units = [
            unit for unit in choices.waiting if unit in choices.alone or unit in choices.paired
        ]
        if not units:
            return [DONE]
        if choices.obliged and len(units) == 1 and len(choices.alone[units[0]]) == 1:
            return [state.components.selections[units[0]]]
        picks = [state.components.selections[unit] for unit in units]
        actions = [AS_SUGGESTED]
        if not choices.obliged:
            actions.append(DONE)
        return [*actions, *picks]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == AS_SUGGESTED:
            state.battle = line_up.as_suggested(state, battle_of(state), self._attacking(state))
        elif action.piece:
            state.push(Place(self.who, (*self.hand, state.components.unit_in(action))))
        elif action != DONE:
            state.battle = added(battle_of(state), SPACES.index(action), self.hand)
            state.push(Place(self.who, ()))

    def prompt(self, state: State) -> Prompt:
        rule = "9.2.3" if self._attacking(state) else "9.2.2"
        if self.hand:
            text = f"Choose a space for {names(state, self.hand)}."
        elif self._attacking(state):
            text = "Place attackers opposite the defenders. Any left over can fire from reserve."
        else:
            text = (
                "Place your defenders on the battle board. A space holds a corps or two divisions."
            )
        return prompt_at(state, battle_of(state).hex, rule, text)

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            strength = state.strength(state.components.unit_in(action))
            return (
                f"{'Pair with' if self.hand else 'Place'} {piece_name(state, action)} ({strength})"
            )
        if action in SPACES:
            return _space_label(SPACES.index(action))
        return "Place them sensibly" if action == AS_SUGGESTED else "Place no more"

    def objection(self, state: State, action: Action) -> Event:
        if self._attacking(state):
            return Event(
                "9.2.3",
                "Corps go before divisions, cavalry and the disrupted, and first opposite "
                "undisrupted defenders. Cavalry never faces a fort.",
            )
        return Event(
            "9.2.2", "Corps or pairs go first, then divisions, cavalry, the disrupted, forts."
        )


@dataclass(slots=True)
class Unopposed(SidesChoice):
    """9.2.5: defenders with nobody opposite go into reserve, or leave the board."""

    column: int

    def actions(self, state: State) -> list[Action]:
        battle = battle_of(state)
        stack = battle.board[DEFENCE + self.column]
        spaces = line_up.reserve_spaces(state, battle, stack, attacking=False)
        return [*(SPACES[space] for space in spaces), DONE]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = battle_of(state)
        space = DEFENCE + self.column
        if action != DONE:
            battle = added(battle, SPACES.index(action), battle.board[space])
        state.battle = placed(battle, space, ())

    def prompt(self, state: State) -> Prompt:
        battle = battle_of(state)
        idle = names(state, battle.board[DEFENCE + self.column])
        text = f"Nobody faces {idle}. From reserve it gets a free shot."
        return prompt_at(state, battle.hex, "9.2.5", text)

    def label(self, state: State, action: Action) -> str:
        return "Keep it out" if action == DONE else _space_label(SPACES.index(action))


@dataclass(slots=True)
class Screen(SidesChoice):
    """9.2.6: defending cavalry may ride off before the fire."""

    column: int

    def actions(self, state: State) -> list[Action]:
        return [STAY, WITHDRAW]

    def _ridden_down(self, state: State) -> bool:
        return state.counter(battle_of(state).board[ATTACK + self.column][0]).kind == CAVALRY

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STAY:
            return
        battle = battle_of(state)
        front = DEFENCE + self.column
        reserve = DEFENCE_RESERVE + self.column
        for unit in battle.board[front]:
            umpire.say("9.2.6", f"{state.name(unit)} withdraws from the battle.")
            if self._ridden_down(state):
                lose_step(state, unit, "9.2.6", umpire, " by the pursuit")
            elif umpire.at_most(CAUGHT_ON):
                hit(state, unit, "9.2.6", umpire)
        state.battle = placed(placed(battle, front, battle.board[reserve]), reserve, ())

    def prompt(self, state: State) -> Prompt:
        battle = battle_of(state)
        price = (
            "It would be disrupted"
            if self._ridden_down(state)
            else "It would take a hit on a 1 or 2"
        )
        text = f"{names(state, battle.board[DEFENCE + self.column])} may withdraw. {price}."
        return prompt_at(state, battle.hex, "9.2.6", text)

    def label(self, state: State, action: Action) -> str:
        return "Stand and fight" if action == STAY else "Withdraw"


@dataclass(slots=True)
class CloseRanks(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        board = battle.board
        side = enemy_of(battle.attacker)
        held = [column for column in range(COLUMNS) if board[DEFENCE + column]]
        riders = [
            column
            for column in held
            if board[ATTACK + column]
            and state.counter(board[DEFENCE + column][0]).kind == CAVALRY
            and state.steps[board[DEFENCE + column][0]] == 2
        ]
        free = [Unopposed(side, column) for column in held if not board[ATTACK + column]]
        state.push(*free, *(Screen(side, column) for column in riders))


def sensible_board(state: State, battle: Battle) -> Battle:
    """The board if both sides take every suggestion."""
    trial = state.copy()
    trial.battle = line_up.as_suggested(
        state, line_up.as_suggested(state, battle, attacking=False), attacking=True
    )
    for column in range(COLUMNS):
        board = battle_of(trial).board
        if board[DEFENCE + column] and not board[ATTACK + column]:
            choice = Unopposed(enemy_of(battle.attacker), column)
            choice.resolve(trial, choice.actions(trial)[0], Umpire(ScriptedDice([])))
    return battle_of(trial)
