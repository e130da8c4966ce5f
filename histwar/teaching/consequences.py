"""The likely results of a decision: each course is played out by the engines, on paired seeds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from histwar.designs import find_design
from histwar.engine.adapters.ground import point_at
from histwar.geo.places import LonLat, locate
from histwar.players import campaigns
from histwar.players.computer import PLANNED, Computer
from histwar.players.orders import ArmyOrder
from histwar.players.seat import Seat
from histwar.sides import SIDES, Side
from histwar.staging.games import new_game, outside_span, playable_designs, rules_of
from histwar.teaching.plans import DecisionPoint

RUNS = 8
# A turn that runs on much past a decision's last day would tell of other things.
MOST_DAYS_OVER = 7


@dataclass(frozen=True)
class Result:
    # For each of the stakes, whether the Germans hold it at the end.
    german_held: tuple[bool, ...]
    # The share of each side's whole army that is lost on the way.
    losses: dict[Side, float]
    # Where each army that was given the order ends, if it still has troops.
    places: dict[str, LonLat]


@cache
def _config(design: str, decision: DecisionPoint) -> campaigns.RunConfig:
    game = new_game(design, seed=0, start=decision.day)
    tables, players = game.tables, dict.fromkeys(SIDES, PLANNED)
    return campaigns.RunConfig(
        design, players, position=game.to_dict(), tables=tables, command=game.command
    )


def designs_for(decision: DecisionPoint) -> list[str]:
    """Those that cover its days, in turns that are short enough to show it."""

    def suits(design: str) -> bool:
        calendar = rules_of(design).calendar
        _, end = calendar.days_of(calendar.turn_on(decision.until))
        return (end - decision.until).days <= MOST_DAYS_OVER

    days = decision.day, decision.until
    return [
        d for d in playable_designs() if not any(outside_span(d, day) for day in days) and suits(d)
    ]


@cache
def play_course(design: str, decision: DecisionPoint, course: int, run: int) -> Result:
    """The computer's commanders move everyone else, on both sides."""
    chosen, seed = decision.courses[course], campaigns.run_seed(1, run)
    orders = [
        ArmyOrder(
            army,
            chosen.stance,
            chosen.route_of(army),
            why=chosen.title,
            by=decision.until if chosen.route else None,
            main_effort=chosen.stance == "advance",
        )
        for army in chosen.armies
    ]
    game = campaigns.opening(_config(design, decision), seed)
    editor = find_design(design).editor
    state: Any = game.position
    before = {side: campaigns.losses(editor, state, side) for side in SIDES}
    players = {side: Computer(PLANNED, Seat(game, side), orders) for side in SIDES}
    while game.to_move and state.calendar.days_of(state.turn)[0] <= decision.until:
        game.apply(players[game.to_move].advise().action)
    armies = players[decision.side].briefing().armies
    held, ground = set(state.german_cells()), editor.ground(state)
    return Result(
        tuple(ground.nearest(point_at(*locate(place))) in held for place in decision.stakes),
        {side: max(0, campaigns.losses(editor, state, side) - before[side]) for side in SIDES},
        {army: armies[army].place for army in chosen.armies if army in armies},
    )
