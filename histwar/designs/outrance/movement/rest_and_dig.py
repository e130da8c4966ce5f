"""7.5, 7.8 and 14.3: resting and digging, which are paid for in movement points."""

from dataclasses import replace
from typing import Literal

from histwar.designs.outrance.position import prepared_attacks
from histwar.designs.outrance.position.condition import STATUS_WORDS
from histwar.designs.outrance.position.fortresses import position_level
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import DEMORALIZED, State, Work
from histwar.engine.events import Event, Umpire
from histwar.sides import enemy_of

COSTS = {"recovery": 9, "digging": 13}
REST_IN_TRENCHES_FROM = 19
DIGGING_RANGE = 4
_REFUGES = {"France": "Paris", "Belgium": "Antwerp"}


def _is_screened(state: State, unit: int) -> bool:
    """Every hex between it and an enemy two hexes off is held by friends in a position."""
    hexes = state.hexes
    side = state.side_of(unit)
    enemy_side = hexes.around(state.presence(enemy_of(side)))
    return all(
        state.stack(cell, side) and position_level(state, cell, side)
        for own in state.cells_of(unit)
        for cell in hexes.adjacent[own]
        if cell in enemy_side
    )


def _is_dug_in(state: State, unit: int) -> bool:
    """Well enough to rest at any distance from the enemy."""
    needed = 2 if state.turn < REST_IN_TRENCHES_FROM else 1
    side = state.side_of(unit)
    return all(position_level(state, cell, side) >= needed for cell in state.cells_of(unit))


def recovery_bar(state: State, unit: int) -> Event | None:
    counter = state.counter(unit)
    cell = state.cell[unit]
    if not state.status[unit]:
        return Event("7.5", "It has nothing to recover.")
    if state.status[unit] >= DEMORALIZED:
        camp = state.components.camp_at.get(cell)
        at_home = camp is not None and camp.name == _REFUGES.get(counter.nation)
        if near_enemy(state, unit, 1 if at_home else 4):
            return Event("7.5.2", "A demoralized formation rests five hexes from the enemy.")
    elif near_enemy(state, unit):
        sheltered = _is_dug_in(state, unit) and state.new_trenches.isdisjoint(state.cells_of(unit))
        if not sheltered or state.allowance - state.spent.get(unit, 0) < COSTS["recovery"]:
            return Event(
                "7.5.1", "Beside the enemy, rest takes a strong position and a whole phase."
            )
    elif near_enemy(state, unit, 2) and not (_is_dug_in(state, unit) or _is_screened(state, unit)):
        return Event("7.5.1", "A formation rests three hexes from the enemy, or behind trenches.")
    if any(prepared_attacks.is_pinned(state, (unit,), c) for c in state.cells_of(unit)):
        return Event("7.3.3", "A prepared attack pins it.")
    return None


def digging_site(state: State, unit: int) -> int | None:
    """14.3"""
    counter = state.counter(unit)
    if not counter.infantry_formation or state.status[unit] >= DEMORALIZED:
        return None
    rights = state.trench_rights[counter.side]
    if not rights or not near_enemy(state, unit, DIGGING_RANGE):
        return None
    begun = [
        work.cell
        for other, work in state.work.items()
        if work.kind == "digging" and state.side_of(other) == counter.side
    ]
    bare = (c for c in state.cells_of(unit) if not position_level(state, c, counter.side))
    return next((cell for cell in bare if cell not in begun), None) if len(begun) < rights else None


def begin(
    state: State, unit: int, kind: Literal["recovery", "digging"], cell: int, umpire: Umpire
) -> None:
    state.work[unit] = Work(kind, cell, 0)
    doing = "rests" if kind == "recovery" else "begins to dig in"
    rule = "7.5" if kind == "recovery" else "14.3"
    umpire.confide(state.side_of(unit), rule, f"{state.name(unit)} {doing}.")
    carry_on(state, unit, umpire)


def pay(state: State, unit: int, owed: int) -> int:
    """7.2.2: what it can put towards a task. With nothing left over, it cannot force march."""
    spent = state.spent.get(unit, 0)
    paid = max(min(owed, state.allowance - spent), 0)
    state.spent[unit] = spent + paid
    if spent + paid >= state.allowance:
        state.acted.add(unit)
    return paid


def carry_on(state: State, unit: int, umpire: Umpire) -> None:
    """7.8.2"""
    work = state.work[unit]
    side = state.side_of(unit)
    name = state.name(unit)
    done = work.spent + pay(state, unit, COSTS[work.kind] - work.spent)
    if done < COSTS[work.kind]:
        state.work[unit] = replace(work, spent=done)
        return
    del state.work[unit]
    if work.kind == "digging":
        state.trenches[work.cell] = side
        state.new_trenches.add(work.cell)
        state.trench_rights[side] = max(state.trench_rights[side] - 1, 0)
        umpire.say("14.3", f"An improved position is finished in {state.place_name(work.cell)}.")
    else:
        state.status[unit] = max(state.status[unit] - 1, 0)
        state.touch(unit)
        umpire.confide(side, "7.5", f"{name} recovers: {STATUS_WORDS[state.status[unit]]}.")
