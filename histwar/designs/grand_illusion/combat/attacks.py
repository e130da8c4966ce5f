"""9.1: declaring battles, and taking them in turn."""

from dataclasses import dataclass, replace

from histwar.designs.grand_illusion.combat import forecast
from histwar.designs.grand_illusion.combat.bombardment import Bombard
from histwar.designs.grand_illusion.combat.fortunes import (
    GIVE_WAY,
    STAND,
    Allenby,
    Conclude,
    RollFortunes,
)
from histwar.designs.grand_illusion.combat.placing import sensible_board
from histwar.designs.grand_illusion.components import calendar, hexes
from histwar.designs.grand_illusion.components.battle_record import Attack, Battle
from histwar.designs.grand_illusion.components.counters import BELGIUM, FORT
from histwar.designs.grand_illusion.components.hexes import ANTWERP, BRUSSELS
from histwar.designs.grand_illusion.decisions import (
    END,
    Choice,
    SidesChoice,
    cell_name,
    names,
    prompt_at,
)
from histwar.designs.grand_illusion.position import control, stacking
from histwar.designs.grand_illusion.position.condition import flip_headquarters
from histwar.designs.grand_illusion.position.restrictions import note_activation, withdrawal_bar
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Forecast, Prompt
from histwar.sides import enemy_of

ATTACK = Action("attack")
MANDATED = Action("mandated-attack")
CORPS_FOR_MANDATE = 4
TARGETS_FOR_MANDATE = 2


def _standing(state: State, attack: Attack) -> tuple[int, ...]:
    """Its attackers, if there is still an enemy to attack."""
    if not state.has_enemy(state.side, attack.hex):
        return ()
    return tuple([unit for unit in attack.units if state.cell[unit] == attack.hex])


def _meets_mandate(state: State, battle: Battle) -> bool:
    """9.1.1: four infantry corps are sure of a place on the board, against two corps or forts."""
    enemies = map(state.counter, state.stack(enemy_of(battle.attacker), battle.hex))
    targets = sum(counter.infantry_corps or counter.kind == FORT for counter in enemies)
    able = [unit for unit in battle.attackers if state.counter(unit).attacks]
    corps = {unit for unit in able if state.counter(unit).infantry_corps}
    fresh = {unit for unit in able if state.steps[unit] == 2}
    # The disrupted go on last, and never into reserve, so each needs a defender to face.
    if targets < CORPS_FOR_MANDATE or not fresh <= corps:
        corps &= fresh
    return len(corps) >= CORPS_FOR_MANDATE and targets >= TARGETS_FOR_MANDATE


@dataclass(slots=True)
class Declare(Choice):
    """9.1.2: counters that have joined friends in a contested hex may attack."""

    def actions(self, state: State) -> list[Action]:
        optional = (attack.hex for attack in state.attacks if not attack.declared)
        return [END, *state.components.cell_actions("target", optional)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == END:
            state.attacks = tuple([attack for attack in state.attacks if attack.declared])
            if state.attacks:
                state.push(NextBattle())
            return
        cell = state.components.cell_in(action)
        state.attacks = tuple(
            replace(a, declared=True) if a.hex == cell else a for a in state.attacks
        )
        state.push(self)

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "9.1.2", "Those who joined friends facing the enemy may attack, by themselves."
        )

    def label(self, state: State, action: Action) -> str:
        return (
            "Declare no more"
            if action == END
            else f"Declare a battle in {cell_name(state, action)}"
        )


@dataclass(slots=True)
class NextBattle(Choice):
    def actions(self, state: State) -> list[Action]:
        cells = [a.hex for a in state.attacks if not state.initiative_lost and _standing(state, a)]
        return state.components.cell_actions("target", cells) or [END]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == END:
            state.attacks = ()
        else:
            state.push(Engage(state.components.cell_in(action)), self)

    def prompt(self, state: State) -> Prompt:
        return Prompt("9.1.3", "Choose which battle to fight next.")

    def label(self, state: State, action: Action) -> str:
        return f"Fight in {cell_name(state, action)}"


@dataclass(slots=True)
class Engage(Choice):
    skippable = False

    hex: Cell

    def _battle(self, state: State, action: Action) -> Battle:
        attack = next(attack for attack in state.attacks if attack.hex == self.hex)
        early = state.side == "entente" and state.turn <= calendar.PLAN_17_ENDS
        elan = action == MANDATED and early and self.hex in hexes.PLAN_17
        return Battle(
            hex=self.hex,
            attacker=state.side,
            attackers=_standing(state, attack),
            mandated=action == MANDATED,
            elan=elan,
        )

    def actions(self, state: State) -> list[Action]:
        if state.mandated[state.side] and _meets_mandate(state, self._battle(state, ATTACK)):
            return [MANDATED, ATTACK]
        return [ATTACK]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = state.battle = self._battle(state, action)
        state.attacks = tuple([attack for attack in state.attacks if attack.hex != self.hex])
        umpire.note_battle(self.hex)
        umpire.say(
            "9.1.3",
            f"{state.place_name(self.hex)} is attacked by {names(state, battle.attackers)}.",
        )
        first = state.side == "german" and state.turn == 1 and self.hex == BRUSSELS
        state.push(BelgianWithdrawal("entente") if first else Open(), Conclude())

    def prompt(self, state: State) -> Prompt:
        text = f"Begin the battle in {state.place_name(self.hex)}. The Fortunes of War come first."
        return replace(prompt_at(state, self.hex, "9.1.3", text), shared=True)

    def label(self, state: State, action: Action) -> str:
        return "Attack" if action == ATTACK else "Attack, as a mandated battle"

    def forecast(self, state: State, action: Action) -> Forecast:
        caveat = (
            "This takes sensible placing, no siege guns, and no effect from the Fortunes of War."
        )
        return forecast.forecast(state, sensible_board(state, self._battle(state, action)), caveat)

    def objection(self, state: State, action: Action) -> Event | None:
        if action != MANDATED:
            return None
        return Event(
            "9.1.1",
            "It counts only if one is owed, and four corps attack two corps or forts. "
            "A disrupted corps counts only if it is sure of a place in the front line.",
        )


@dataclass(slots=True)
class Open(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.push(Bombard(), Allenby("entente") if state.side == "german" else RollFortunes())


@dataclass(slots=True)
class BelgianWithdrawal(SidesChoice):
    def _belgians(self, state: State) -> tuple[int, ...]:
        return tuple(
            u for u in state.mobile(self.who, BRUSSELS) if state.counter(u).nation == BELGIUM
        )

    def actions(self, state: State) -> list[Action]:
        belgians = self._belgians(state)
        refuge = state.holder(ANTWERP) == self.who and stacking.has_room(
            state, self.who, ANTWERP, belgians
        )
        able = belgians and refuge and state.caps[self.who] and not withdrawal_bar(state)
        return [GIVE_WAY, STAND] if able else [STAND]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STAND:
            state.push(Open())
            return
        state.caps[self.who] -= 1
        note_activation(state, BRUSSELS)
        belgians = self._belgians(state)
        state.put_all(belgians, ANTWERP)
        state.bottled = state.scenario != "what-if"
        umpire.say("14.1.1", "The Belgians spend a CAP, and slip away into Antwerp.")
        flip_headquarters(state, belgians, "9.4.4", "the retreat", umpire)
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        return prompt_at(
            state,
            BRUSSELS,
            "14.1.1",
            "For a CAP, the Belgians can withdraw into Antwerp without a battle.",
        )

    def label(self, state: State, action: Action) -> str:
        return "Stand and fight" if action == STAND else "Withdraw into Antwerp"
