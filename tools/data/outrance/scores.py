"""What the real armies would have scored, by the game's own rules, on the staged days."""

from collections.abc import Iterator, Sequence
from datetime import date

from histwar.designs.outrance.campaign import victory
from histwar.designs.outrance.components import calendar, places
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import Components
from histwar.designs.outrance.setup import from_history
from histwar.designs.outrance.state import State
from tools.data.outrance.counters import Row, days


def _staged(components: Components, day: date, scenario: str = "campaign") -> State:
    return from_history.position_on(components, scenario, CALENDAR.turn_on(day), days()[day])


def real_scores(components: Components) -> Iterator[Row]:
    """27.2 to 27.5. Abandoned plans are taken to cost both sides alike."""
    mulhouse = False
    for turn in range(1, CALENDAR.last_turn + 1):
        state = _staged(components, CALENDAR.days_of(turn)[1])
        points = 0
        if turn <= victory.FRONTIER_PRIZES_UNTIL:
            if not mulhouse and victory.holds(state, "entente", *places.MULHOUSE):
                mulhouse = True
                points = -victory.MULHOUSE_POINTS
            if turn == victory.FRONTIER_PRIZES_UNTIL:
                points += victory.LORRAINE_POINTS * victory.lorraine_towns(state)
        number, rest = divmod(turn, calendar.TURNS_BETWEEN_INTER_PHASES)
        if not rest and number >= victory.SCORING_FROM:
            points += victory.furthest_advance(state) + victory.gaps_in_the_line(state, "entente")
            points -= victory.gaps_in_the_line(state, "german")
        if points:
            yield {"turn": turn, "points": points, "provenance": "reconstructed"}


def par(components: Components, scenario: Row, scores: Sequence[Row]) -> int:
    state = _staged(components, date.fromisoformat(scenario["judged_on"]))
    state.scenario_id = scenario["id"]
    span = range(int(scenario["first_turn"]), int(scenario["last_turn"]) + 1)
    earned = sum(
        row["points"] for row in scores if row["turn"] in span and not scenario["formations"]
    )
    return (
        earned
        + victory.objective_points(state, "german")
        - victory.objective_points(state, "entente")
    )
