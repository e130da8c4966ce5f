"""4.4: the attacks that Plan XVII demands of the French."""

from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.counters import FRANCE
from histwar.designs.schlieffen.state import Battle, State
from histwar.engine.events import Umpire, counted

PLAN_XVII_ATTACKS = 7


def count_plan_xvii(state: State, battle: Battle, umpire: Umpire) -> None:
    all_french = all(state.counter(unit).nation == FRANCE for unit in battle.attackers)
    if all_french and battle.target in state.components.hexes.germany and plan_xvii_owed(state):
        state.plan_xvii_attacks += 1
        made = f"{state.plan_xvii_attacks} of the {PLAN_XVII_ATTACKS}"
        umpire.say("4.4", f"That is {made} attacks that Plan XVII demands.")


def plan_xvii_owed(state: State) -> int:
    return PLAN_XVII_ATTACKS - state.plan_xvii_attacks


def plan_xvii_reminder(state: State) -> str:
    if state.side != "entente" or not plan_xvii_owed(state):
        return ""
    attacks = counted(plan_xvii_owed(state), "more French attack")
    deadline = calendar.DEADLINE
    return f"Plan XVII needs {attacks} into Germany by turn {deadline}, or you lose (rule 4.4)."
