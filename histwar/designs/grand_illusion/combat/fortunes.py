"""9.1.4: the Fortunes of War, and the rules that take the place of its roll."""

from dataclasses import dataclass, replace

from histwar.designs.grand_illusion.combat.fighting import set_board
from histwar.designs.grand_illusion.combat.retreat import Retreat, ways_back
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import Fortune
from histwar.designs.grand_illusion.components.counters import BRITAIN, CAVALRY, INFANTRY
from histwar.designs.grand_illusion.decisions import SidesChoice, battle_of, prompt_at
from histwar.designs.grand_illusion.position import control, victory_points
from histwar.designs.grand_illusion.state import MOST_CAPS, State
from histwar.designs.grand_illusion.supply.tracing import is_supplied
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Umpire
from histwar.engine.masks import CellSet
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

STAND, GIVE_WAY, COUNTERATTACK, SKIRMISH = map(
    Action, ("stand", "give-way", "counterattack", "skirmish")
)
_IGNORED_WITH_ELAN = ("cautious attacker", "skirmish", "defender advantage", "counterattack")
_MEANINGS: dict[Fortune, str] = {
    "no effect": "The battle goes ahead",
    "routed": "A rout: afterwards the side with fewer undisrupted units retreats",
    "cautious attacker": "The attacker is cautious: there is no battle, and his segment ends",
    "skirmish": "A skirmish: only one space a side fights",
    "german staff": "Good German staff work gains a CAP",
    "entente staff": "Good Entente staff work gains a CAP",
    "offensive to the limit": "An offensive to the limit: nobody is held back",
    "defender advantage": "The defender has the advantage",
    "counterattack": "The defenders counterattack, and the attacker's segment ends",
    "attacker surprise": "Surprise: the attackers' hits fall before the defenders fire",
}


def go_ahead(state: State, umpire: Umpire) -> None:
    """9.1.1: a mandated battle counts once it is sure to be fought."""
    battle = battle_of(state)
    if battle.mandated:
        state.mandated[state.side] -= 1
        umpire.say("9.1.1", "That is a mandated battle fought.")
        first = battle.elan and battle.hex not in state.plan_17_fought
        if first and all(is_supplied(state, unit) for unit in battle.attackers):
            state.plan_17_fought |= CellSet.of(battle.hex)
            victory_points.award(state, "entente", 1, "9.1.1", "for Plan 17", umpire)
    set_board(state)


def _counterattack(state: State, umpire: Umpire) -> None:
    battle = battle_of(state)
    side = enemy_of(state.side)
    state.initiative_lost = True
    state.bystanders = tuple(
        u for u in state.fighters(state.side, battle.hex) if u not in battle.attackers
    )
    attackers = tuple(state.fighters(side, battle.hex))
    state.battle = replace(battle, attacker=side, attackers=attackers, counterattack=True)
    go_ahead(state, umpire)


def _press_on(state: State, umpire: Umpire) -> None:
    side = state.side
    if state.mandated[side] < state.caps[side]:
        state.mandated[side] += 1
        umpire.say("9.1.1", "The high command demands one more battle this turn.")


@dataclass(slots=True)
class RollFortunes(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        roll = umpire.roll() + umpire.roll()
        fortune = state.components.fortunes[roll]
        if battle.elan and fortune in _IGNORED_WITH_ELAN:
            umpire.say("9.1.1", f"Fortunes of War, {roll}: {fortune}, which Plan 17 ignores.")
            fortune = "no effect"
        else:
            umpire.say("9.1.4", f"Fortunes of War, {roll}. {_MEANINGS[fortune]}.")
        battle = state.battle = battle.copy()
        battle.fortune = fortune
        if fortune in ("german staff", "entente staff"):
            side: Side = "german" if fortune == "german staff" else "entente"
            state.caps[side] = min(state.caps[side] + 1, MOST_CAPS)
        elif fortune == "offensive to the limit":
            _press_on(state, umpire)
        if fortune == "cautious attacker":
            state.initiative_lost = True
        elif fortune == "defender advantage":
            state.push(Advantage(enemy_of(state.side)))
        elif fortune == "counterattack":
            _counterattack(state, umpire)
        else:
            go_ahead(state, umpire)


@dataclass(slots=True)
class Advantage(SidesChoice):
    def actions(self, state: State) -> list[Action]:
        cell = battle_of(state).hex
        if not state.caps[self.who] or cell not in state.combat[self.who]:
            return [STAND]
        way_out = ways_back(state, self.who, cell, state.mobile(self.who, cell), forced=False)
        actions = [STAND]
        if way_out:
            actions.append(GIVE_WAY)
        if any(state.counter(unit).attacks for unit in state.fighters(self.who, cell)):
            actions.append(COUNTERATTACK)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STAND:
            go_ahead(state, umpire)
            return
        state.caps[self.who] -= 1
        if action == COUNTERATTACK:
            umpire.say("9.2.4", "The defenders spend a CAP to counterattack.")
            _counterattack(state, umpire)
        else:
            cell = battle_of(state).hex
            umpire.say("9.1.4", "The defenders spend a CAP to withdraw, and there is no battle.")
            state.push(
                Retreat(
                    who=self.who,
                    hex=cell,
                    units=state.mobile(self.who, cell),
                    forced=False,
                    spilt_from=None,
                )
            )

    def prompt(self, state: State) -> Prompt:
        text = "You have the advantage. For a CAP you may withdraw, or counterattack."
        return prompt_at(state, battle_of(state).hex, "9.1.4", text)

    def label(self, state: State, action: Action) -> str:
        return {STAND: "Stand and fight", GIVE_WAY: "Withdraw", COUNTERATTACK: "Counterattack"}[
            action
        ]


@dataclass(slots=True)
class Allenby(SidesChoice):
    """12.4."""

    def actions(self, state: State) -> list[Action]:
        cell = battle_of(state).hex
        british = (state.counter(u) for u in state.fighters(self.who, cell))
        arms = {counter.kind for counter in british if counter.nation == BRITAIN}
        screen = state.turn <= 2 and arms == {INFANTRY, CAVALRY} and cell not in state.screened
        return [STAND, SKIRMISH] if screen else [STAND]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if len(self.actions(state)) > 1:
            state.screened |= CellSet.of(battle_of(state).hex)
        if action == STAND:
            state.push(RollFortunes())
            return
        state.battle = replace(battle_of(state), fortune="skirmish")
        umpire.say("12.4", "The British cavalry screen turns the battle into a skirmish.")
        go_ahead(state, umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Your cavalry can make this a skirmish, in place of the Fortunes of War."
        return prompt_at(state, battle_of(state).hex, "12.4", text)

    def label(self, state: State, action: Action) -> str:
        return "Let them roll" if action == STAND else "Make it a skirmish"


@dataclass(slots=True)
class Landfall(Task[State]):
    """14.3.6: one die, in place of the Fortunes of War."""

    def run(self, state: State, umpire: Umpire) -> None:
        surprise = umpire.at_most(2)
        state.battle = replace(battle_of(state), surprise_landing=surprise, elan=not surprise)
        umpire.say("14.3.6", "The landing is a surprise." if surprise else "The Germans are ready.")
        set_board(state)


@dataclass(slots=True)
class Conclude(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        # The board is empty if the battle was never fought.
        if any(battle.board):
            control.lay_siege(state, battle.hex, umpire)
        if battle.hex == hexes.ANTWERP and state.side == "german":
            state.antwerp_attacked = True
        state.battle = None
        state.bystanders = ()
        control.settle(state, umpire)
