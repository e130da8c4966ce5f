"""7.0 to 7.2 and 7.8: a turn's impulses, and the phases before and after them."""

from dataclasses import dataclass
from typing import NamedTuple

from histwar.designs.germany_at_war.campaign import victory
from histwar.designs.germany_at_war.campaign.reinforcements import Draw, Restore, pool_of
from histwar.designs.germany_at_war.combat.attacks import Combat
from histwar.designs.germany_at_war.components.blocks import STRATEGIC_VALUE
from histwar.designs.germany_at_war.components.calendar import CALENDAR
from histwar.designs.germany_at_war.decisions import Choice, seats
from histwar.designs.germany_at_war.movement.impetus import Impetus
from histwar.designs.germany_at_war.movement.leaders import Activation, Deactivation, able_leaders
from histwar.designs.germany_at_war.movement.phase import Movement
from histwar.designs.germany_at_war.state import POOL, Segment, State
from histwar.designs.germany_at_war.supply import attrition
from histwar.designs.germany_at_war.supply.tracing import isolated
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.position import SIDE_NAMES, WAITING
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

PASS, TACTICAL, SURPRISE, STRATEGIC, REINFORCE = map(
    Action, ("pass", "tactical", "surprise", "strategic", "reinforce")
)


class _ActionWords(NamedTuple):
    rule: str
    label: str
    deed: str


# Each one's rule, its button, and its line in the log.
_WORDS = {
    PASS: _ActionWords(rule="7.8", label="Pass, and move one block", deed="passes"),
    TACTICAL: _ActionWords(
        rule="7.2", label="Tactical action: activate leaders", deed="takes a tactical action"
    ),
    SURPRISE: _ActionWords(
        rule="7.2.3",
        label="Tactical action with surprise (disc)",
        deed="spends the disc on surprise",
    ),
    STRATEGIC: _ActionWords(
        rule="7.1", label="Strategic action: move any blocks (disc)", deed="spends the disc to move"
    ),
    REINFORCE: _ActionWords(
        rule="7.1",
        label="Strategic action: reinforcements (disc)",
        deed="spends the disc to reinforce",
    ),
}


@dataclass(slots=True)
class Enter(Task[State]):
    side: Side
    segment: Segment

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        state.segment = self.segment
        if self.segment == "impulse":
            state.begin_impulse("pass", isolated(state, self.side))
            state.push(Impulse())
        elif self.segment == "activation":
            state.push(*map(Activation, seats(state)))
        elif self.segment == "movement":
            state.push(*map(Movement, seats(state)))
        elif self.segment == "combat":
            state.push(Combat())
        elif self.segment == "impetus":
            state.push(Impetus())
        elif self.segment == "reinforcement":
            state.push(Draw(), Restore(STRATEGIC_VALUE[self.side]))
        else:
            attrition.attrition(state, self.side, umpire)


@dataclass(slots=True)
class Impulse(Choice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        leaders = bool(able_leaders(state))
        disc = state.may_play_disc(state.side)
        actions = [PASS]
        if leaders:
            actions.append(TACTICAL)
        if leaders and disc and state.may_surprise:
            actions.append(SURPRISE)
        if disc:
            actions.append(STRATEGIC)
        if disc and bool(pool_of(state, state.side)):
            actions.append(REINFORCE)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        side = state.side
        rule, _, deed = _WORDS[action]
        umpire.say(rule, f"The {SIDE_NAMES[side]} side {deed}.")
        state.passes = state.passes + 1 if action == PASS else 0
        state.surprise = action == SURPRISE
        state.may_surprise = False
        if action not in (PASS, TACTICAL):
            state.play_disc("impulse")
        state.push(EndImpulse())
        fight = Enter(side, "movement"), Enter(side, "combat"), Enter(side, "impetus")
        if action == PASS:
            state.push(fight[0])
        elif action in (STRATEGIC, REINFORCE):
            state.action = "strategic"
            state.push(*fight if action == STRATEGIC else [Draw()])
        else:
            state.action = "tactical"
            state.push(Enter(side, "activation"), *fight, Deactivation())

    def prompt(self, state: State) -> Prompt:
        disc = "You have" if state.disc == state.side else "The enemy has"
        warning = "The enemy has passed. If you pass too, the month ends." if state.passes else ""
        return Prompt(
            "7.0", f"Choose this impulse's action. {disc} the initiative disc.", warning=warning
        )

    def label(self, state: State, action: Action) -> str:
        return _WORDS[action].label

    def objection(self, state: State, action: Action) -> Event | None:
        if action in (SURPRISE, STRATEGIC, REINFORCE) and not state.may_play_disc(state.side):
            return Event("3.3", "That needs the initiative disc, and the enemy has it.")
        if action == REINFORCE:
            return Event("6.0", "Your reinforcement pool is empty.")
        if action == SURPRISE and not state.may_surprise:
            return Event("7.2.3", "Surprise is only for the first impulse of the game.")
        if action in (TACTICAL, SURPRISE):
            return Event("7.2", "No leader of yours can be activated.")
        return Event("7.0", "First choose this impulse's action, and then the blocks for it.")


@dataclass(slots=True)
class EndImpulse(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.disc_lock = ""
        if state.passes < 2:
            state.push(Enter(enemy_of(state.side), "impulse"))
            return
        state.begin_impulse("pass", set())
        umpire.say("7.0", f"Both sides have passed, and turn {state.turn} ends.")
        state.push(Enter(enemy_of(state.disc), "final"), Enter(state.disc, "final"), EndTurn())


@dataclass(slots=True)
class EndTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        attrition.paris_holds(state, umpire)
        if state.turn == CALENDAR.last_turn:
            victory.score(state, umpire)
            return
        state.turn = state.turn + 1
        state.passes = 0
        fill_pools(state)
        umpire.say("7.10", f"Turn {state.turn} begins with reinforcements.")
        first = enemy_of(state.disc)
        second = state.disc
        state.push(
            Enter(first, "reinforcement"), Enter(second, "reinforcement"), Enter(second, "impulse")
        )


def fill_pools(state: State) -> None:
    """6.1."""
    for unit, block in enumerate(state.components.blocks):
        if state.cell[unit] == WAITING and block.arrives <= state.turn:
            state.put(unit, POOL)
