"""9.3.3 and 9.8: hits, disruption and elimination."""

from collections.abc import Iterable

from histwar.designs.grand_illusion.components.counters import (
    BRITAIN,
    CORPS,
    FORT,
    FRANCE,
    HEADQUARTERS,
)
from histwar.designs.grand_illusion.state import DEAD, REMOVED, State
from histwar.engine.events import Umpire


def eliminate(state: State, unit: int, rule: str, umpire: Umpire, why: str = "") -> None:
    counter = state.counter(unit)
    if counter.nation == FRANCE and counter.size == CORPS:
        state.french_corps_lost += 1
    take_off(state, unit, DEAD if counter.fights else REMOVED)
    umpire.say(rule, f"{counter.name} is eliminated{why}.")


def take_off(state: State, unit: int, box: int) -> None:
    state.put(unit, box)
    state.steps[unit] = 0


def lose_step(state: State, unit: int, rule: str, umpire: Umpire, why: str = "") -> None:
    if state.steps[unit] == 1:
        eliminate(state, unit, rule, umpire, why)
        return
    state.steps[unit] -= 1
    counter = state.counter(unit)
    umpire.say(
        rule, f"{counter.name} is {'reduced' if counter.kind == FORT else 'disrupted'}{why}."
    )


def hit(state: State, unit: int, rule: str, umpire: Umpire) -> None:
    if state.counter(unit).nation == BRITAIN:
        state.british_hits += 1
    lose_step(state, unit, rule, umpire)


def flip_headquarters(
    state: State, units: Iterable[int], rule: str, why: str, umpire: Umpire
) -> None:
    for unit in units:
        if state.steps[unit] == 2 and state.components.counters[unit].kind == HEADQUARTERS:
            state.steps[unit] = 1
            umpire.say(rule, f"{state.name(unit)} is slowed by {why}.")
