"""Plays one course of a decision point by a design's full rules."""

from collections.abc import Collection
from datetime import date
from functools import cache
from math import dist
from typing import Any, NamedTuple

from histwar.designs import find_design
from histwar.engine.adapters.ground import point_at
from histwar.geo.places import LonLat, locate
from histwar.history.campaign import campaign
from histwar.players import campaigns
from histwar.players.census import Census, Remaining
from histwar.players.chronicle import Scene
from histwar.players.computer import PLANNED, Computer
from histwar.players.orders import ArmyOrder, side_of
from histwar.players.recorder import Recorder, play_recorded
from histwar.players.seat import Seat
from histwar.sides import SIDES, enemy_of
from histwar.staging.games import new_game, outside_span, playable_designs, rules_of
from histwar.teaching.plans import Course, DecisionPoint

# A turn that runs on much past a decision's last day would tell of other things.
MOST_DAYS_OVER = 7
# The enemy who is this near to a course's places or armies at the start is the one concerned.
FACING_KM = 70
# A smaller army is no neighbour to lean on.
LEAST_CORPS = 1.5


class Result(NamedTuple):
    """It is about the armies that any of the decision's courses gives orders to."""

    # For each of the stakes, whether the Germans hold it at the end.
    german_held: list[bool]
    # The shares of their strength that they, and the enemy who faced them, lose.
    own_losses: float
    enemy_losses: float
    # At the end: the share that is out of supply, and how far the loneliest is from a friend.
    unsupplied: float
    gap_km: float
    # Where each ends, if it still has troops.
    places: dict[str, LonLat]


class Played(NamedTuple):
    result: Result
    # As a study's run has them, from the decision's day.
    control: tuple[str, ...]
    chronicle: str


def last_day_played(design: str, decision: DecisionPoint) -> date:
    calendar = rules_of(design).calendar
    return calendar.days_of(calendar.turn_on(decision.until))[1]


def designs_for(decision: DecisionPoint) -> list[str]:
    """Those that cover its days, in turns that are short enough to show it."""
    return [
        design
        for design in playable_designs()
        if not any(outside_span(design, day) for day in (decision.day, decision.until))
        and (last_day_played(design, decision) - decision.until).days <= MOST_DAYS_OVER
    ]


@cache
def start_of(design: str, day: date) -> campaigns.RunConfig:
    game = new_game(design, seed=0, start=day)
    players = dict.fromkeys(SIDES, PLANNED)
    return campaigns.RunConfig(
        design, players, position=game.to_dict(), tables=game.tables, command=game.command
    )


def is_fine_enough(design: str, decision: DecisionPoint) -> bool:
    """Whether its board starts with each place at stake in the hands that really held it."""
    state = campaigns.opening(start_of(design, decision.day), 0).position
    really = [campaign().holder(*locate(place), decision.day) for place in decision.stakes]
    held = _german_held(design, state, decision)
    return all(
        holder == "contested" or german == (holder == "german")
        for holder, german in zip(really, held, strict=True)
    )


def _german_held(design: str, state: Any, decision: DecisionPoint) -> list[bool]:
    held = set(state.german_cells())
    ground = find_design(design).editor.ground(state)
    return [ground.nearest(point_at(*locate(place))) in held for place in decision.stakes]


def orders_of(course: Course, until: date) -> list[ArmyOrder]:
    return [
        ArmyOrder(
            army,
            course.stance,
            course.route_of(army),
            why=f"{course.title}.",
            by=until if course.route else None,
            main_effort=course.stance == "advance",
        )
        for army in course.armies
    ]


def _facing(census: Census, cells: list[int], decision: DecisionPoint, scene: Scene) -> list[int]:
    places = [locate(place) for course in decision.courses for place in course.route]
    places += [scene.armies[army].place for army in decision.armies if army in scene.armies]
    points = [point_at(*place) for place in places]
    return [
        unit
        for unit in census.of_side(census.troops, enemy_of(decision.side))
        if cells[unit] >= 0
        and any([dist(census.points[cells[unit]], point) < FACING_KM for point in points])
    ]


def _lost(census: Census, units: Collection[int], before: Remaining, after: Remaining) -> float:
    """One that has left the war, as for Russia, has lost nothing."""
    return census.share(units, {u: max(before[u] - after.get(u, before[u]), 0) for u in units})


def _gap_km(decision: DecisionPoint, scene: Scene) -> float:
    own = {
        army: point_at(*mark.place)
        for army, mark in scene.armies.items()
        if side_of(army) == decision.side and (mark.corps >= LEAST_CORPS or army in decision.armies)
    }
    gaps = [
        min(dist(own[army], point) for other, point in own.items() if other != army)
        for army in decision.armies
        if army in own
    ]
    return round(max(gaps, default=0))


def play_course(design: str, decision: DecisionPoint, course: int, run: int) -> Played:
    """The computer's commanders move everyone else, on both sides."""
    game = campaigns.opening(start_of(design, decision.day), campaigns.run_seed(1, run))
    orders = orders_of(decision.courses[course], decision.until)
    computers = {side: Computer(PLANNED, Seat(game, side), orders) for side in SIDES}
    recorder = Recorder(game, computers, decision.day)
    census = recorder.census
    state = game.position
    before = census.remaining(state)
    members = census.members(state, {})
    own = [unit for army in decision.armies for unit in members.get(army, ())]
    enemy = _facing(census, state.cell, decision, recorder.chronicle.scenes[0])

    play_recorded(game, computers, recorder, decision.until)

    after = census.remaining(state)
    end = recorder.chronicle.scenes[-1]
    result = Result(
        german_held=_german_held(design, state, decision),
        own_losses=_lost(census, own, before, after),
        enemy_losses=_lost(census, enemy, before, after),
        unsupplied=census.share(own, dict.fromkeys(census.unsupplied(state, decision.side), 1)),
        gap_km=_gap_km(decision, end),
        places={army: end.armies[army].place for army in decision.armies if army in end.armies},
    )
    control = recorder.control(last_day_played(design, decision))
    return Played(result, control, recorder.chronicle.packed())
