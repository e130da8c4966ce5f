"""3.2, 12.1 and chapter 14: victory points, and how the game is won."""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import BRITAIN, GERMANY
from histwar.designs.grand_illusion.components.hexes import ANTWERP, PARIS
from histwar.designs.grand_illusion.position.restrictions import antwerp_is_screened
from histwar.designs.grand_illusion.position.victory_points import (
    FOR_PARIS,
    award,
    draw_chit,
    return_chit,
)
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply
from histwar.engine.events import Umpire

LEAST_TO_WIN = 6


def count_german_prizes(state: State, umpire: Umpire) -> None:
    for cell in hexes.GERMAN_PRIZES & state.german_ground & in_supply(state, GERMANY):
        if cell not in state.chits:
            draw_chit(state, "german", cell, umpire)


def _score(state: State) -> str:
    return f"{state.points['german']} German points against {state.points['entente']}"


def paris_check(state: State, umpire: Umpire) -> None:
    if state.paris_scored or state.holder(PARIS) != "german":
        return
    state.paris_scored = True
    count_german_prizes(state, umpire)
    award(state, "german", FOR_PARIS, "11.1", "for Paris", umpire)
    if 2 * state.points["entente"] < state.points["german"]:
        state.end_game("german", "11.1", f"they hold Paris, with {_score(state)}", umpire)
        return
    for cell in [cell for cell in hexes.GERMAN_PRIZES if cell in state.chits]:
        return_chit(state, cell, "as the war goes on", umpire)


def short_game_bonuses(state: State, umpire: Umpire) -> None:
    forts = hexes.numbered(54, 64)
    bonuses = [
        (5, state.french_corps_lost >= 7, 3, "for seven French corps destroyed"),
        (5, state.british_hits >= 6, 3, "for six hits on the British"),
        (
            7,
            forts <= state.german_ground - state.forts["entente"],
            3,
            "for Namur and Maubeuge",
        ),
        (
            7,
            state.holder(ANTWERP) == "entente" and antwerp_is_screened(state),
            2,
            "for screening Antwerp",
        ),
    ]
    for turn, earned, points, why in bonuses:
        if turn == state.turn and earned:
            award(state, "german", points, "14.2.2", why, umpire)


def final_count(state: State, umpire: Umpire) -> None:
    count_german_prizes(state, umpire)
    won = state.points["german"] >= max(LEAST_TO_WIN, 2 * state.points["entente"])
    state.end_game("german" if won else "entente", "14.1.3", _score(state), umpire)


def british_go_it_alone(state: State, umpire: Umpire) -> None:
    """12.1: at the end of the action phase."""
    coast = hexes.SCHLIEFFEN_PLAN & (state.combat["entente"] | state.support["entente"])
    units = (state.counter(unit) for cell in coast for unit in state.stack("entente", cell))
    if state.turn <= 5 and state.scenario != "what-if" and any(c.nation == BRITAIN for c in units):
        award(state, "entente", -1, "12.1", "as the British make for the coast", umpire)
