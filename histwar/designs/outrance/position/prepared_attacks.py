"""7.3: prepared attacks, and the enemy Forces that they pin."""

from collections.abc import Sequence
from math import ceil

from histwar.designs.outrance.components.counters import INFANTRY
from histwar.designs.outrance.components.hexes import RIVER_COST
from histwar.designs.outrance.position import condition, line_up
from histwar.designs.outrance.position.forces import ASSETS_IN_A_FORCE, size
from histwar.designs.outrance.position.fortresses import is_invested
from histwar.designs.outrance.state import INEFFECTIVE, Force, State
from histwar.engine.events import Event, Umpire

LEAST_COST = 4
SORTIES_FROM = 10
SORTIE_RAIL_POINTS = 4


def cost(state: State, here: int, target: int) -> int:
    hexes = state.hexes
    return max(hexes.ground_cost(here, target) + RIVER_COST[hexes.river(here, target)], LEAST_COST)


def marked(state: State, force: Force) -> list[int]:
    """Only infantry prepares. Guns and riders that march with it may still join the attack."""
    return [unit for unit in force if state.counter(unit).type == INFANTRY]


def bar(state: State, force: Force) -> Event | None:
    lead = force[0]
    here = state.cell[force[0]]
    if state.phase != "movement" or state.counter(lead).type != INFANTRY:
        return Event("7.3", "Only infantry prepares an attack, and only in its movement phase.")
    if state.status[lead] >= INEFFECTIVE or lead in state.second:
        return Event("7.3.2", "An ineffective or two-hex formation cannot prepare an attack.")
    camp = state.components.camp_at.get(here)
    if camp and camp.side == state.side and is_invested(state, camp):
        return Event("12.3.2", "No attack can be prepared from an invested camp.")
    if state.army[lead] == "de-6th" and "Sixth Army idle" in state.happened:
        return Event("26.6.2", "Sixth Army prepares no attack until its plan begins.")
    already = [unit for unit in state.stacks[here] if unit in state.prepared]
    if size(state, [*already, *marked(state, force)]) > line_up.COMBAT_LIMIT:
        return Event("7.3", "No more than two and a quarter divisions in a hex can prepare.")
    return None


def targets(state: State, force: Force, points: int) -> list[int]:
    here = state.cell[force[0]]
    if points < LEAST_COST or bar(state, force):
        return []
    strength = sum([condition.attack(state, unit) for unit in marked(state, force)])
    return [
        there
        for there in state.hexes.neighbours[here]
        if cost(state, here, there) <= points
        and not state.stack(there, state.side)
        and line_up.can_cross(state, here, there)
        and strength > line_up.hexside_penalty(state, here, there)
    ]


def place(state: State, force: Force, target: int, umpire: Umpire) -> None:
    lead = force[0]
    hexes = state.hexes
    here = state.cell[lead]
    state.spent[lead] = state.spent.get(lead, 0) + cost(state, here, target)
    state.prepared |= dict.fromkeys(marked(state, force), target)
    where = f"an attack from {state.place_name(here)} on {state.place_name(target)}"
    umpire.confide(
        state.side, "7.3", f"{state.name(lead)} prepares {where}.", f"The enemy prepares {where}."
    )
    # 18.6.4
    if state.counter(lead).nation == "Belgium" and state.turn >= SORTIES_FROM:
        sheltered = state.components.camps["Antwerp"].hexes | hexes.beyond_the_dender
        if here in hexes.belgium - sheltered:
            state.happened.add("Belgian sortie")


def _force_count(state: State, units: Sequence[int]) -> int:
    formations = sum([state.counter(unit).formation for unit in units])
    assets = sum([state.counter(unit).asset for unit in units])
    return formations + ceil(max(assets - ASSETS_IN_A_FORCE * formations, 0) / ASSETS_IN_A_FORCE)


def is_pinned(state: State, force: Force, cell: int) -> bool:
    """7.3.3: each prepared Force holds one of the Forces that began in the hex."""
    if state.phase != "counter-movement" or not state.has_stood_in(force[0], cell):
        return False
    pinning = [unit for unit, target in state.prepared.items() if target == cell]
    if not pinning or state.counter(force[0]).supply:
        return False
    origins = {state.cell[unit] for unit in pinning}
    held = sum(_force_count(state, [u for u in pinning if state.cell[u] == o]) for o in origins)
    began = [unit for unit in state.stacks[cell] if state.has_stood_in(unit, cell)]
    staying = [unit for unit in began if unit not in force]
    return _force_count(state, began) <= held or _force_count(state, staying) < held
