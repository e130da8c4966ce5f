"""14.3.6: the British landing, and the German Ninth Army's march through Holland."""

from histwar.designs.grand_illusion.combat.fortunes import Conclude, Landfall
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import Battle
from histwar.designs.grand_illusion.components.counters import BRITAIN, DIVISION, INFANTRY
from histwar.designs.grand_illusion.decisions import names
from histwar.designs.grand_illusion.movement.phase import step
from histwar.designs.grand_illusion.position import control, stacking
from histwar.designs.grand_illusion.state import MOST_CAPS, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import WAITING

LANDING_FROM = 10
MOST_LANDING = 4
INVASION_TURN = 2
_FROM_HOLLAND = hexes.numbered(42, 52, 62, 71)


def _landing_force(state: State) -> tuple[int, ...]:
    held_back = [
        unit
        for unit, counter in enumerate(state.components.counters)
        if (counter.nation, counter.kind, counter.size) == (BRITAIN, INFANTRY, DIVISION)
        and state.cell[unit] == WAITING
        and state.due[unit] <= state.turn
    ]
    return tuple(sorted(held_back, key=lambda unit: -state.strength(unit))[:MOST_LANDING])


def _ninth_army(state: State) -> tuple[int, ...]:
    army = tuple(state.components.marked("ninth army"))
    return army if all(state.cell[unit] == WAITING for unit in army) else ()


def offers(state: State) -> list[Action]:
    side = state.side
    cells = NO_CELLS
    kind = ""
    force: tuple[int, ...] = ()
    if side == "entente" and "rule_britannia" in state.options:
        if state.turn >= LANDING_FROM and not state.beachhead:
            force = _landing_force(state)
            cells = hexes.COAST
            kind = "land"
    elif side == "german" and "invade_holland" in state.options and state.turn == INVASION_TURN:
        force = _ninth_army(state)
        cells = _FROM_HOLLAND
        kind = "invade"
    room = [cell for cell in cells if force and stacking.has_room(state, side, cell, force)]
    return state.components.cell_actions(kind, room) if room else []


def land(state: State, cell: int, umpire: Umpire) -> None:
    force = _landing_force(state)
    state.put_all(force, cell)
    state.beachhead = CellSet.of(cell)
    umpire.say(
        "14.3.6",
        f"A British landing puts {names(state, force)} ashore at {state.place_name(cell)}.",
    )
    if cell in state.combat["german"]:
        state.battle = Battle(cell, "entente", force)
        state.push(Landfall(), Conclude())
    control.settle(state, umpire)


def invade(state: State, cell: int, umpire: Umpire) -> None:
    state.caps["german"] = min(state.caps["german"] + 1, MOST_CAPS)
    umpire.say("14.3.6", "The Ninth Army comes through Holland, and brings a CAP with it.")
    step(state, _ninth_army(state), None, cell, 1, umpire)
