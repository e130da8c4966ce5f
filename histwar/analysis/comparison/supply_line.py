"""The same supply line: who suffers, how soon and how badly, if the armies stand still."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from histwar.designs import DESIGNS, find_design
from histwar.engine.adapters.experiments import Fitness
from histwar.engine.dice import SeededDice
from histwar.engine.events import Umpire
from histwar.engine.game import settle
from histwar.engine.rules import Cuts
from histwar.history.armies import army_titles
from histwar.history.railways import Link
from histwar.sides import SIDES
from histwar.staging.games import chosen_options, outside_span, rules_of
from histwar.staging.situation import situation
from histwar.staging.staged_supply import cut_sides, staged_position

MAUBEUGE = "Maubeuge"
DAYS = 30
# For a design whose attrition is rolled for.
REPEATS = 40
# By the days that have passed, each counter's fitness.
Course = dict[int, dict[int, Fitness]]


class Hardship(NamedTuple):
    """`summary` has a row per design. `course` has its sufferers' strength, day by day."""

    summary: pd.DataFrame
    course: pd.DataFrame


def _with_maubeuge_held(design: str, day: date) -> Any:
    real = situation(design, day)
    rules = rules_of(design)
    if MAUBEUGE not in real.fallen:
        return staged_position(design, day)
    held = replace(real, fallen=real.fallen - {MAUBEUGE}, besieged=real.besieged | {MAUBEUGE})
    settle(state := rules.position_on(held, chosen_options(rules)), Umpire(SeededDice(0)))
    return state


@lru_cache(maxsize=8)
def _courses(design: str, opening: Any, cuts: Cuts) -> list[Course]:
    found = find_design(design)
    (first, last) = rules_of(design).calendar.days_of(opening.turn)
    length = (last - first).days + 1
    courses = []
    for seed in range(REPEATS):
        state = opening.copy()
        dice = SeededDice(seed)
        course = {0: found.experiments.fitness(state, cuts)}
        for days in range(length, max(DAYS, length) + 1, length):
            found.experiments.run_supply_phase(state, cuts, Umpire(dice))
            course[days] = found.experiments.fitness(state, cuts)
        courses.append(course)
        if not dice.rolled:
            break
    return courses


def _sufferers(real: Course, changed: Course) -> list[int]:
    """Those that go short at a time when they otherwise would not."""

    def is_worse(unit: int, days: int) -> bool:
        short = unit in changed[days] and changed[days][unit].short_of_supply
        return short and unit in real[days] and not real[days][unit].short_of_supply

    return [unit for unit in real[0] if any(is_worse(unit, days) for days in real)]


def _longest_detour_km(design: str, real: Any, changed: Any, cuts: Cuts) -> int:
    """Of the lines that still get through."""
    rules = rules_of(design)
    lengths = []
    for state, broken in ((real, frozenset[frozenset[str]]()), (changed, cuts)):
        traces = (trace for side in SIDES for trace in rules.supply(state.copy(), side, broken))
        lengths.append({trace.piece: len(trace.rail) for trace in traces if trace.rail})
    longer = (cells - lengths[0].get(piece, cells) for piece, cells in lengths[1].items())
    return round(max([0, *longer]) * find_design(design).editor.ground(real).cell_km)


def _compare(
    design: str, day: date, cut: frozenset[Link], hold: bool
) -> tuple[dict[str, Any], list[Any]]:
    rule, effect = find_design(design).experiments.without_supply
    row: dict[str, Any] = {"counters": 0, "armies": [], "rule": rule, "effect": effect}
    if why := outside_span(design, day):
        return row | {"counters": None, "effect": why}, []
    opening = staged_position(design, day)
    cuts = cut_sides(design, cut)
    other = _with_maubeuge_held(design, day) if hold else opening
    real = _courses(design, opening, frozenset())
    changed = _courses(design, other, cuts)
    row["detour_km"] = _longest_detour_km(design, opening, other, cuts)
    if not (units := _sufferers(real[0], changed[0])):
        return row, []
    counters = find_design(design).editor.counters(opening)
    army_of = situation(design, day).army_of

    def left(courses: list[Course], days: int) -> float:
        shares = [[c[days][u].vigour if u in c[days] else 0 for u in units] for c in courses]
        return float(
            np.average(np.mean(shares, axis=0), weights=[counters[u].strength for u in units])
        )

    course = [(design, days, left(real, days), left(changed, days)) for days in real[0]]
    armies = {army_of.get(name) for unit in units for name in counters[unit].formations[:1]}
    return row | {
        "counters": len(units),
        "armies": [title for army, title in army_titles().items() if army in armies],
        "weaker_after_days": next((days for _, days, was, now in course if now < was - 0.01), None),
        "strength_left": course[-1][3],
        "strength_otherwise": course[-1][2],
    }, course


def hardship(
    day: date, cut: frozenset[Link], hold_maubeuge: bool, step: Callable[[], None] = lambda: None
) -> Hardship:
    rows = {}
    courses = []
    for design in DESIGNS:
        rows[design], course = _compare(design, day, cut, hold_maubeuge)
        courses += course
        step()
    figures = ["detour_km", "weaker_after_days", "strength_left", "strength_otherwise"]
    summary = pd.DataFrame.from_dict(rows, orient="index").reindex(
        columns=["counters", "armies", *figures, "effect", "rule"]
    )
    summary = summary.astype(dict.fromkeys(("counters", *figures[:2]), "Int64")).rename_axis(
        "design"
    )
    by_day = pd.DataFrame(courses, columns=["design", "days", "otherwise", "strength"])
    return Hardship(*(table.assign(provenance="reconstructed") for table in (summary, by_day)))
