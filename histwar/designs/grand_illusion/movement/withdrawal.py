"""8.7: general withdrawal."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.combat import trenches
from histwar.designs.grand_illusion.decisions import END, Choice, SidesChoice, cell_name
from histwar.designs.grand_illusion.movement.phase import NextGroup, unmoved
from histwar.designs.grand_illusion.position import victory_points
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.position import SIDE_NAMES
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

WITHDRAW = Action("general-withdrawal")
STAND = Action("stand")
EARLIEST: dict[Side, int] = {"entente": 3, "german": 4}
# It costs one more on the earliest turn.
_PRICE: dict[Side, int] = {"entente": 2, "german": 3}


def may_withdraw(state: State, side: Side) -> bool:
    if state.withdrew[side] or state.turn < EARLIEST[side]:
        return False
    return side == "entente" or 0 < state.withdrew["entente"] < state.turn


def is_overdue(state: State) -> bool:
    """8.4.9: the last chance that the Entente had has gone."""
    obliged = state.scenario != "what-if" and 0 < state.danger_turn < state.turn
    return obliged and may_withdraw(state, "entente")


def price(state: State, side: Side) -> int:
    return _PRICE[side] + (1 if state.turn == EARLIEST[side] else 0)


def offer(state: State, side: Side) -> str:
    return f"General withdrawal ({counted(price(state, side), 'victory point')})"


def withdraw(state: State, side: Side, umpire: Umpire) -> None:
    state.side = side
    state.phase = "general withdrawal"
    state.moved = set()
    state.withdrew[side] = state.turn
    state.passes = 0
    umpire.say("8.7.1", f"The {SIDE_NAMES[side]} side declares its general withdrawal.")
    victory_points.award(state, side, -price(state, side), "8.7.1", "for withdrawing", umpire)
    if side == "entente":
        state.mandated[side] = 0
    steps: list[object] = [FallBack()]
    if side == "german":
        steps.append(DigIn())
    state.push(*steps, HandOver(enemy_of(side)))


@dataclass(slots=True)
class HandOver(Task[State]):
    side: Side

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        state.phase = "action"


@dataclass(slots=True)
class MayWithdraw(SidesChoice):
    """At the start of the enemy's segment."""

    def actions(self, state: State) -> list[Action]:
        return [STAND, WITHDRAW]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == WITHDRAW:
            withdraw(state, self.who, umpire)

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "8.7.1", "The enemy is about to act. You may first order your one general withdrawal."
        )

    def label(self, state: State, action: Action) -> str:
        return "Not now" if action == STAND else offer(state, self.who)


@dataclass(slots=True)
class FallBack(Choice):
    def actions(self, state: State) -> list[Action]:
        held = tuple(state.combat[state.side] | state.support[state.side])
        return [
            END,
            *state.components.cell_actions("select", [c for c in held if unmoved(state, c)]),
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            state.push(NextGroup(state.components.cell_in(action)), self)

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "8.7.2",
            "Choose each hex that withdraws. It costs no CAPS, and each counter moves once.",
        )

    def label(self, state: State, action: Action) -> str:
        return (
            "End the withdrawal" if action == END else f"Withdraw from {cell_name(state, action)}"
        )

    def against_cell(self, state: State, cell: int) -> Event:
        return Event("8.7.2", "Nobody there can still withdraw. The Belgians take no part.")


@dataclass(slots=True)
class DigIn(Choice):
    def actions(self, state: State) -> list[Action]:
        sites = (
            trenches.trench_sites(state, "german", facing_the_enemy=False)
            if state.caps["german"]
            else []
        )
        return [END, *state.components.cell_actions("entrench", sites)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            trenches.entrench(state, state.components.cell_in(action), umpire)
            state.push(self)

    def prompt(self, state: State) -> Prompt:
        caps = counted(state.caps["german"], "CAP")
        return Prompt(
            "8.7.3", f"For a CAP each, entrench any hexes with your infantry. You have {caps}."
        )

    def label(self, state: State, action: Action) -> str:
        return "Dig no more" if action == END else f"Entrench {cell_name(state, action)}"

    def against_cell(self, state: State, cell: int) -> Event:
        return Event("8.7.3", "A trench needs your supplied infantry, in a hex that has none yet.")
