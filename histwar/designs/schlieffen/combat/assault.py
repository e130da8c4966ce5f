"""A declared attack, up to its roll: 11.2, 11.17 and 11.23."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from histwar.designs.schlieffen.combat import odds, plan_xvii, siege
from histwar.designs.schlieffen.combat.aftermath import Aftermath
from histwar.designs.schlieffen.combat.forecast import forecast
from histwar.designs.schlieffen.combat.losses import take_losses
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT
from histwar.designs.schlieffen.decisions import Choice, DefendersChoice, battle_of, battle_prompt
from histwar.designs.schlieffen.position.condition import strength
from histwar.designs.schlieffen.position.fog import open_to_all
from histwar.designs.schlieffen.state import Battle, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Forecast, Prompt

MOST_DEFENDING_CORPS = 2
ROLL = Action("roll")


def _may_sit_out(state: State, garrison: Sequence[int]) -> list[int]:
    """The corps and any fort, weakest first, if the hex has more than can defend."""
    units = state.of_kind(list(garrison), CORPS) + state.of_kind(list(garrison), FORT)
    if len(units) <= MOST_DEFENDING_CORPS:
        return []
    return sorted(units, key=lambda unit: (strength(state, unit), state.morale[unit], unit))


def _defenders(state: State, garrison: Sequence[int], out: Sequence[int]) -> tuple[int, ...]:
    return tuple(u for u in garrison if u not in out and state.counter(u).kind != DEPOT)


def line_up(state: State, target: int, attackers: tuple[int, ...], garrison: list[int]) -> Battle:
    behind = {unit for attacker in attackers for unit in state.stacks[state.cell[attacker]]}
    supports = tuple(state.of_kind(sorted(behind - set(attackers)), CORPS))
    defenders = _defenders(state, garrison, _may_sit_out(state, garrison)[:1])
    return Battle(
        target=target,
        attackers=attackers,
        supports=supports,
        garrison=tuple(garrison),
        defenders=defenders,
    )


def declare(state: State, target: int, attackers: tuple[int, ...], umpire: Umpire) -> None:
    garrison = list(state.stacks[target])
    if len(open_to_all(state, target)) < len(garrison):
        umpire.reveal()
    state.battle = line_up(state, target, attackers, garrison)
    state.acted.update(attackers, garrison)
    names = ", ".join(map(state.name, attackers))
    umpire.note_battle(target)
    umpire.say("11.6", f"{state.place_name(target)} is attacked by {names}.")
    umpire.say("11.2", f"It is held by {', '.join(map(state.name, garrison))}.")
    plan_xvii.count_plan_xvii(state, state.battle, umpire)
    if _may_sit_out(state, garrison):
        state.push(ChooseDefenders(), Assault())
    else:
        state.push(Assault())


@dataclass(slots=True)
class ChooseDefenders(DefendersChoice):
    def actions(self, state: State) -> list[Action]:
        return state.components.unit_actions(
            "sit-out", _may_sit_out(state, battle_of(state).garrison)
        )

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = battle_of(state)
        unit = state.components.unit_in(action)
        state.battle = replace(battle, defenders=_defenders(state, battle.garrison, [unit]))
        umpire.say("11.2", f"{state.name(unit)} stays out of the defence.")

    def prompt(self, state: State) -> Prompt:
        text = "Only two corps or forts can defend a hex. Choose the one that stays out."
        return replace(battle_prompt(state, "11.2", text), routine="defenders")

    def label(self, state: State, action: Action) -> str:
        return f"Keep {state.name(state.components.unit_in(action))} out"


@dataclass(slots=True)
class Assault(Choice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        markers = (siege.BOMBARD, siege.COUP_DE_MAIN)
        return [ROLL, *(m for m in markers if not siege.marker_bar(state, battle_of(state), m))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = battle_of(state)
        if action == ROLL:
            result = odds.fight(state, battle, umpire)
            state.push(*take_losses(state, result), Aftermath())
        else:
            state.battle = siege.with_marker(state, battle, action, umpire)
            siege.spend(state, action, umpire)
            state.push(self)

    def prompt(self, state: State) -> Prompt:
        markers = ", or first use a siege marker" if len(self.actions(state)) > 1 else ""
        return battle_prompt(state, "11.17", f"Roll for the attack{markers}.")

    def label(self, state: State, action: Action) -> str:
        if action == siege.BOMBARD:
            return f"Fire heavy artillery ({siege.guns_ready(state)} ready)"
        return "Roll the die" if action == ROLL else "Try the coup de main"

    def forecast(self, state: State, action: Action) -> Forecast:
        return forecast(state, battle_of(state), None if action == ROLL else action)

    def objection(self, state: State, action: Action) -> Event | None:
        if action in (siege.BOMBARD, siege.COUP_DE_MAIN):
            return Event("11.23", siege.marker_bar(state, battle_of(state), action))
        return Event("11.6", "This attack has to be finished before anything else is done.")
