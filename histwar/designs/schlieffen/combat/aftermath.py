"""What winning or failing does to the attackers: the end of 11.20, and 11.22."""

from dataclasses import dataclass

from histwar.designs.schlieffen.components.counters import CORPS
from histwar.designs.schlieffen.decisions import Choice, battle_of, battle_prompt
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import lose_step, shift_morale
from histwar.designs.schlieffen.position.control import enter
from histwar.designs.schlieffen.state import FATIGUED, State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt

STAY = Action("stay")


@dataclass(slots=True)
class Aftermath(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        corps = state.of_kind(battle.attackers, CORPS)
        place = state.place_name(battle.target)
        if battle.target not in state.stacks:
            umpire.say("11.20", f"The attack succeeds: {place} is cleared.")
            shift_morale(state, corps, 1, "11.20", umpire)
            state.push(Advance())
            return
        umpire.say("11.20", f"The attack fails: {place} holds.")
        for unit in corps:
            if state.morale[unit] == FATIGUED:
                lose_step(state, unit, "11.20", umpire, " for failing when already fatigued")
            else:
                shift_morale(state, [unit], -1, "11.20", umpire)
        state.battle = None


@dataclass(slots=True)
class Advance(Choice):
    def actions(self, state: State) -> list[Action]:
        battle = battle_of(state)
        units = [
            unit
            for unit in battle.attackers
            if 0 <= state.cell[unit] != battle.target
            and stacking.has_room(state, battle.target, unit)
        ]
        return [STAY, *state.components.unit_actions("advance", units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STAY:
            state.battle = None
            return
        unit = state.components.unit_in(action)
        target = battle_of(state).target
        umpire.say("11.22", f"{state.name(unit)} advances into {state.place_name(target)}.")
        enter(state, unit, [target], umpire)
        state.push(self)

    def prompt(self, state: State) -> Prompt:
        place = state.place_name(battle_of(state).target)
        return battle_prompt(state, "11.22", f"Choose who advances into {place}, if anyone.")

    def label(self, state: State, action: Action) -> str:
        if action != STAY:
            return f"Advance {state.name(state.components.unit_in(action))}"
        return "Advance no more" if battle_of(state).target in state.stacks else "Do not advance"

    def against_unit(self, state: State, unit: int) -> Event | None:
        battle = battle_of(state)
        if unit not in battle.attackers or state.cell[unit] == battle.target:
            return Event("11.22", "Only counters that attacked may advance, and by one hex.")
        if stacking.has_room(state, battle.target, unit):
            return None
        return stacking.no_room(state, battle.target)
