"""14.1.2 and 14.1.3: victory points, as hexes change hands."""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.hexes import PARIS
from histwar.designs.grand_illusion.state import State
from histwar.engine.events import Umpire, counted
from histwar.engine.position import SIDE_NAMES
from histwar.sides import Side

FOR_PARIS = 10


def award(state: State, side: Side, points: int, rule: str, why: str, umpire: Umpire) -> None:
    state.points[side] += points
    change = f"{'gains' if points > 0 else 'loses'} {counted(abs(points), 'victory point')}"
    umpire.say(rule, f"The {SIDE_NAMES[side]} side {change} {why}, and has {state.points[side]}.")


def _worth(state: State, cell: int) -> int:
    return state.chits[cell] * (2 if cell in hexes.WORTH_DOUBLE else 1)


def draw_chit(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    cup = list(state.components.cups[side])
    prizes = hexes.GERMAN_PRIZES if side == "german" else hexes.PLAN_17
    for held in prizes:
        if held in state.chits:
            cup.remove(state.chits[held])
    state.chits[cell] = cup[umpire.draw(len(cup))]
    award(state, side, _worth(state, cell), "14.1.2", f"for {state.place_name(cell)}", umpire)


def return_chit(state: State, cell: int, why: str, umpire: Umpire) -> None:
    award(state, "german", -_worth(state, cell), "14.1.3", why, umpire)
    del state.chits[cell]


def hex_taken(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    if cell == PARIS and state.paris_scored:
        points = FOR_PARIS if side == "german" else -FOR_PARIS
        award(state, "german", points, "14.1.3", "with Paris", umpire)
    if side == "german":
        return
    if cell == hexes.TRIER:
        state.end_game("entente", "14.1.3", "it has taken Trier", umpire)
    elif cell in hexes.PLAN_17 and cell not in state.chits:
        draw_chit(state, side, cell, umpire)
    elif cell in hexes.GERMAN_PRIZES and cell in state.chits:
        return_chit(state, cell, f"with {state.place_name(cell)}", umpire)
