"""Chapter 27: victory points, and who wins."""

from collections.abc import Iterator
from dataclasses import dataclass

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.catalogue import Components
from histwar.designs.outrance.components.counters import FORT, FORTRESS
from histwar.designs.outrance.components.grid import flood, waves
from histwar.designs.outrance.decisions import STOP, Choice
from histwar.designs.outrance.state import (
    ELIMINATED,
    INEFFECTIVE,
    INFANTRY_FORMATION,
    NOT_IN_SCENARIO,
    State,
)
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire, counted
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import SIDE_NAMES
from histwar.engine.view import Prompt
from histwar.sides import SIDES, Side, enemy_of

FRONTIER_PRIZES_UNTIL = 6
MULHOUSE_POINTS = 10
LORRAINE_POINTS = 5
OBJECTIVE_POINTS = 3
CITY_POINTS = 15
MARINE_PENALTY = 3
SCORING_FROM = 2
MARINES_FROM = 8
LAST_ADVANCE_COLUMN = 44
GERMAN_LINE_ROW = 42


def award(state: State, side: Side, points: int, rule: str, why: str, umpire: Umpire) -> None:
    if points:
        state.points += points if side == "german" else -points
        how = f"{'gains' if points > 0 else 'loses'} {counted(abs(points), 'victory point')}"
        umpire.say(rule, f"The {SIDE_NAMES[side]} side {how} for {why}.")


def holds(state: State, side: Side, *names: str) -> bool:
    return not state.hexes.named(*names) - state.ground(side)


def lorraine_towns(state: State) -> int:
    return sum(holds(state, "german", town) for town in places.LORRAINE_TOWNS)


def frontier_prizes(state: State, umpire: Umpire) -> list["ClaimLorraine"]:
    """27.2 and 27.3"""
    if state.turn > FRONTIER_PRIZES_UNTIL or state.scenario.formations:
        return []
    if "Mulhouse" not in state.happened and holds(state, "entente", *places.MULHOUSE):
        state.happened.add("Mulhouse")
        award(state, "entente", MULHOUSE_POINTS, "27.2", "taking Mulhouse", umpire)
    return (
        [ClaimLorraine()] if "Lorraine" not in state.happened and lorraine_towns(state) > 0 else []
    )


@dataclass(frozen=True, slots=True)
class ClaimLorraine(Choice):
    def side(self, state: State) -> Side:
        return "german"

    def actions(self, state: State) -> list[Action]:
        last_chance = (state.turn, state.phasing) == (FRONTIER_PRIZES_UNTIL, "german")
        more_to_take = lorraine_towns(state) < len(places.LORRAINE_TOWNS)
        actions = [Action("claim")]
        if more_to_take and not last_chance:
            actions.append(STOP)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != STOP:
            state.happened.add("Lorraine")
            points = LORRAINE_POINTS * lorraine_towns(state)
            award(state, "german", points, "27.3", "the towns of Lorraine", umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Lunéville, Baccarat and Saint-Dié can be scored once, before turn 7."
        return Prompt("27.3", text, shared=True)

    def label(self, state: State, action: Action) -> str:
        points = LORRAINE_POINTS * lorraine_towns(state)
        return "Wait for more" if action == STOP else f"Take {points} points now"


def furthest_advance(state: State) -> int:
    """27.4"""
    hexes = state.hexes
    infantry = (u for u in state.on_map("german") if state.counter(u).infantry_formation)
    cells = (cell for unit in infantry for cell in state.cells_of(unit))
    west = (cell for cell in cells if hexes.column[cell] <= LAST_ADVANCE_COLUMN)
    return max((hexes.row[cell] - hexes.column[cell] for cell in west), default=0)


def _rear(state: State, side: Side) -> CellSet:
    """The hexes that lie two or more behind a side's infantry, as seen from the enemy's ground."""
    hexes = state.hexes
    infantry = state.hexes_with(side, INFANTRY_FORMATION)
    rear = screened = screens = NO_CELLS
    for wave in waves(state.ground(enemy_of(side)) - infantry, hexes.all_sides):
        rear |= hexes.around(screened) & wave
        screened = hexes.around(screened | screens) & wave
        screens = infantry & wave
    return rear


def _front(state: State, side: Side, goal: CellSet) -> CellSet:
    """Where a side's front line can run. It bends back to its goal if it has to."""
    hexes = state.hexes
    front = (state.ground(side) | state.presence(side)) - _rear(state, side)
    joined = flood(hexes.swiss_border & front, hexes.all_sides, front)
    if not joined:
        return hexes.everywhere
    return joined | hexes.set_of(hexes.route(joined, goal, hexes.all_sides))


def gaps_in_the_line(state: State, side: Side) -> int:
    """27.5: the fewest empty hexes along the front, from Switzerland to where it must reach."""
    hexes = state.hexes

    def holds_a_hex(unit: int) -> bool:
        counter = state.counter(unit)
        walls = counter.type == FORTRESS and unit not in state.flipped
        troops = counter.combat and "loc" not in counter.special and not state.aboard(unit)
        return troops or walls or counter.type == FORT

    held = (
        cell for unit in state.on_map(side) if holds_a_hex(unit) for cell in state.cells_of(unit)
    )
    manned = hexes.set_of(held) | hexes.behind_ridges
    if side == "german":
        goal = hexes.set_of(cell for cell, row in enumerate(hexes.row) if row == GERMAN_LINE_ROW)
    else:
        goal = hexes.named(places.VERDUN)
    front = _front(state, side, goal)
    border = hexes.swiss_border & front
    manned &= front
    gaps = 0
    reached = flood(border & manned, hexes.all_sides, manned)
    while not reached & goal:
        gaps += 1
        reached = flood((hexes.around(reached) & front) | border, hexes.all_sides, manned)
    return gaps


def score_inter_phase(state: State, number: int, umpire: Umpire) -> None:
    if number < SCORING_FROM or state.scenario.formations:
        return
    award(state, "german", furthest_advance(state), "27.4", "its furthest advance", umpire)
    for side in SIDES:
        award(state, side, -gaps_in_the_line(state, side), "27.5", "gaps in its line", umpire)
    marines = state.components.number["de-marine"]
    on_coast = state.cell[marines] >= 0 and state.hexes.coast & state.hexes.set_of(
        state.cells_of(marines)
    )
    if number >= MARINES_FROM and not on_coast:
        award(state, "german", -MARINE_PENALTY, "27.6", "having no marines on the coast", umpire)


def earned_by(components: Components, turn: int) -> int:
    """The lead that the real armies had when a turn began, for a campaign that starts there."""
    rows = components.tables["real_scores"]
    return sum(int(row["points"]) for row in rows if int(row["turn"]) < turn)


def objectives(state: State) -> Iterator[tuple[list[str], int]]:
    """27.8"""
    for hexes in state.scenario.objectives or places.OBJECTIVES:
        yield hexes.split(), OBJECTIVE_POINTS
    for hexes in () if state.scenario.objectives else places.SPECIAL_CITIES:
        yield hexes.split(), CITY_POINTS


def objective_points(state: State, side: Side) -> int:
    return sum(points for names, points in objectives(state) if holds(state, side, *names))


def _broken(state: State, side: Side) -> int:
    formations = (u for u in state.components.units_of[side] if state.counter(u).formation)
    present = (unit for unit in formations if state.cell[unit] != NOT_IN_SCENARIO)
    return sum(state.cell[u] == ELIMINATED or state.status[u] >= INEFFECTIVE for u in present)


def final_count(state: State, umpire: Umpire) -> None:
    scenario = state.scenario
    if holds(state, "german", places.PARIS):
        state.end_game("german", "27.7", "they hold Paris", umpire)
        return
    for side in SIDES:
        award(
            state, side, objective_points(state, side), "27.8", "the places that it holds", umpire
        )
        if scenario.formations:
            award(state, side, -_broken(state, side), "27.0", "its broken formations", umpire)
    better = state.points - scenario.par
    winner = "draw" if abs(better) <= scenario.margin else "german" if better > 0 else "entente"
    reason = f"the German lead is {state.points} points, against {scenario.par} for the real armies"
    state.end_game(winner, "27.0", reason, umpire)
