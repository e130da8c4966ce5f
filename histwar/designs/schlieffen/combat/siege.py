"""11.23: the coup de main and the heavy artillery."""

from dataclasses import replace

from histwar.designs.schlieffen.components.counters import FORT
from histwar.designs.schlieffen.state import Battle, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire, counted

BOMBARD = Action("bombard")
COUP_DE_MAIN = Action("coup-de-main")
KEPT_ON = 1


def guns_ready(state: State) -> int:
    return sum(turn <= state.turn for turn in state.artillery)


def marker_bar(state: State, battle: Battle, marker: Action) -> str:
    """Why a marker cannot be used, or "" if it can."""
    if state.side != "german":
        return "Only the Germans have these markers."
    if battle.target not in state.components.hexes.cities or not state.of_kind(
        battle.garrison, FORT
    ):
        return "A marker can only help against a city with a fort in it."
    if any(state.supply[unit] != "supplied" for unit in battle.attackers):
        return "A marker can only help an attack that is in supply."
    if marker == COUP_DE_MAIN:
        return "" if state.coup_de_main else "The coup de main has been used."
    if battle.bombarded:
        return "An attack can have only one heavy artillery marker."
    return "" if guns_ready(state) else "No heavy artillery is ready this turn."


def with_marker(state: State, battle: Battle, marker: Action, umpire: Umpire) -> Battle:
    die = umpire.roll()
    columns = state.components.artillery[die]
    name = "The heavy artillery" if marker == BOMBARD else "The coup de main"
    effect = f"{counted(columns, 'column')} right" if columns else "no effect"
    umpire.say("11.23", f"{name} rolls {die}: {effect}.")
    bombarded = battle.bombarded or marker == BOMBARD
    return replace(battle, siege_shift=battle.siege_shift + columns, bombarded=bombarded)


def spend(state: State, marker: Action, umpire: Umpire) -> None:
    if marker == COUP_DE_MAIN:
        state.coup_de_main = False
        return
    kept = state.turn == 1 or umpire.at_most(KEPT_ON)
    state.artillery = (*sorted(state.artillery)[1:], *([state.turn + 1] if kept else []))
    umpire.say("11.23", "Those guns can fire again next turn." if kept else "Those guns are spent.")
