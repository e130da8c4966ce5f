"""9.7: digging in."""

from histwar.designs.grand_illusion.components.counters import INFANTRY
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import is_supplied
from histwar.engine.events import Umpire
from histwar.engine.masks import CellSet
from histwar.sides import Side, enemy_of


def has_supplied_infantry(state: State, side: Side, cell: int) -> bool:
    return any(is_supplied(state, unit) for unit in state.of_kind(side, cell, INFANTRY))


def trench_sites(state: State, side: Side, facing_the_enemy: bool = True) -> list[int]:
    if not (state.withdrew["german"] if side == "german" else state.trench_war):
        return []
    if facing_the_enemy and not state.infantry["german"] & state.infantry["entente"]:
        return []
    sides = (side, enemy_of(side)) if facing_the_enemy else (side,)
    cells = (state.infantry[sides[0]] & state.infantry[sides[-1]]) - CellSet(state.trenches)
    return [c for c in cells if all(has_supplied_infantry(state, s, c) for s in sides)]


def entrench(state: State, cell: int, umpire: Umpire) -> None:
    state.caps[state.side] -= 1
    state.trenches[cell] = 1
    state.trench_war = True
    umpire.say("9.7", f"{state.place_name(cell)} is entrenched.")
