"""A counter's strength, morale and steps: 2.6 to 2.9, 8.7, 8.9 and 9.6."""

from collections.abc import Iterable

from histwar.designs.schlieffen.components.counters import BELGIUM, CORPS, FORT, Counter, halved
from histwar.designs.schlieffen.state import ELAN, ELIMINATED, FATIGUED, NORMAL, REMOVED, State
from histwar.engine.events import Umpire


def strength(state: State, unit: int, attacking: bool = False) -> int:
    factor = state.components.counters[unit].factors[-state.steps[unit]]
    supply = state.supply[unit]
    return halved(factor) if supply == "out" or (attacking and supply == "fortress") else factor


def allowance(state: State, unit: int) -> int:
    points = state.components.counters[unit].movement
    if state.morale[unit] == FATIGUED:
        points = halved(points)
    return points if state.supply[unit] == "supplied" else halved(points)


def shift_morale(
    state: State, units: Iterable[int], levels: int, rule: str, umpire: Umpire
) -> None:
    """One side's counters, up or down a level. Only corps have morale, and it stops at each end."""
    morale = state.morale
    counters = state.components.counters
    changed: dict[int, list[Counter]] = {}
    for unit in units:
        counter = counters[unit]
        level = morale[unit] + levels
        if counter.kind == CORPS and FATIGUED <= level <= ELAN:
            morale[unit] = level
            changed.setdefault(level, []).append(counter)
    for level, corps in changed.items():
        who = ", ".join([c.name for c in corps]) if len(corps) <= 3 else f"{len(corps)} corps"
        singular, plural = _CHANGES[level, levels]
        umpire.confide(corps[0].side, rule, f"{who} {plural if len(corps) > 1 else singular}.")


_CHANGES = {
    (ELAN, 1): ("gains élan", "gain élan"),
    (NORMAL, 1): ("is no longer fatigued", "are no longer fatigued"),
    (NORMAL, -1): ("loses its élan", "lose their élan"),
    (FATIGUED, -1): ("is fatigued", "are fatigued"),
}


def lose_step(state: State, unit: int, rule: str, umpire: Umpire, why: str = "") -> None:
    counter = state.counter(unit)
    if state.steps[unit] == 1:
        eliminate(state, unit, rule, umpire, why)
        return
    state.steps[unit] -= 1
    text = f"{counter.name} loses a step{why}."
    if state.battle:
        umpire.say(rule, text)
    else:
        umpire.confide(counter.side, rule, text)


def eliminate(state: State, unit: int, rule: str, umpire: Umpire, why: str = "") -> None:
    """2.8, 8.8 and 9.5 say which counters can come back."""
    counter = state.counter(unit)
    starved = counter.kind == CORPS and state.supply[unit] == "out"
    for_good = starved or counter.kind == FORT or counter.nation == BELGIUM
    take_off(state, unit, REMOVED if for_good else ELIMINATED)
    fate = "It cannot return" if for_good else "It may return later"
    umpire.say(rule, f"{counter.name} is eliminated{why}. {fate}.")


def take_off(state: State, unit: int, box: int) -> None:
    state.put(unit, box)
    state.steps[unit] = 0
    state.morale[unit] = NORMAL
    state.supply[unit] = "supplied"
