"""A commander who sends each army where the real one went, and attacks when that did."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from math import dist
from typing import NamedTuple

from histwar.geo.places import LonLat
from histwar.players.briefing import Briefing
from histwar.players.order_of_battle import army_on, first_army
from histwar.players.orders import ArmyOrder, point_of
from histwar.resources import DATA, read_rows

OBJECTIVES = DATA / "history" / "objectives.csv"
# An army that moves less than this during its orders is standing still, and one that moves
# further than FAST_KM a day is its side's main effort.
STILL_KM = 12
FAST_KM = 12
# An army that is late follows the real one's road of so many days, but not a journey by train.
TRAIL_DAYS = 13
TRAIN_KM = 60
REASONS = {
    "advance": "The real army was attacking this way on these days.",
    "hold": "The real army stood here on these days.",
    "withdraw": "The real army fell back this way on these days.",
}


class RealDay(NamedTuple):
    place: LonLat
    attacking: bool
    retreating: bool


@cache
def _real_days() -> dict[str, dict[date, RealDay]]:
    found: dict[str, dict[date, RealDay]] = defaultdict(dict)
    for row in read_rows(OBJECTIVES):
        found[row["army"]][date.fromisoformat(row["date"])] = RealDay(
            place=(float(row["lon"]), float(row["lat"])),
            attacking=row["stance"] == "advance",
            retreating=row["stance"] == "withdraw",
        )
    return dict(found)


def _real_day(army: str, day: date) -> RealDay:
    """Or the nearest day on which the army was in the field."""
    days = _real_days()[army]
    return days.get(day) or days[min(days, key=lambda other: abs(other - day))]


def real_stances(day: date) -> dict[str, str]:
    """By army. Those that were standing still are left out."""
    found = {army: days[day] for army, days in _real_days().items() if day in days}
    moving = {army: each for army, each in found.items() if each.attacking or each.retreating}
    return {army: "withdraw" if each.retreating else "advance" for army, each in moving.items()}


def _real_armies(briefing: Briefing) -> dict[str, list[str]]:
    """The counters of each army."""
    found = defaultdict(list)
    for army in briefing.armies.values():
        for each in army.formations:
            real = army_on(each.history, briefing.last_day) or first_army(each.history)
            found[real or army.id].append(each.id)
    return found


def _trail(army: str, last_day: date) -> list[RealDay]:
    """The real army's days, from the start of the march that it was last on."""
    days = [_real_day(army, last_day)]
    for back in range(1, TRAIL_DAYS):
        earlier = _real_day(army, last_day - timedelta(back))
        by_train = dist(point_of(earlier.place), point_of(days[0].place)) > TRAIN_KM
        if by_train or earlier.retreating:
            break
        days.insert(0, earlier)
    return days


def _order(briefing: Briefing, army: str, counters: list[str]) -> ArmyOrder:
    length = (briefing.last_day - briefing.first_day).days + 1
    days = [_real_day(army, briefing.first_day + timedelta(day)) for day in range(length)]
    # To keep to their dates, the invader and anyone who is about to fall back must look ahead.
    lag = timedelta(briefing.lag_days)
    day = briefing.last_day
    invading = briefing.side == "german" and _real_day(army, day + lag).attacking
    invading = invading and not days[-1].retreating
    leaving = briefing.side == "entente" and _real_day(army, day + lag / 2).retreating
    if invading or leaving:
        day += lag
    trail = _trail(army, day)
    end = trail[-1]
    moved = dist(point_of(days[0].place), point_of(end.place))
    # An army that is behind its timetable has to fight for ground that the real one already held.
    late = any(each.attacking for each in trail) and not briefing.holds(point_of(end.place))
    if (end.retreating or leaving) and moved > STILL_KM:
        stance = "withdraw"
    elif invading or late or any(each.attacking for each in days):
        stance = "advance"
    else:
        stance = "hold"
    route = [each.place for each in trail[::-2][::-1]] if stance == "advance" else [end.place]
    return ArmyOrder(
        army,
        stance,
        list(dict.fromkeys(route)),
        why=REASONS[stance],
        by=day if moved > FAST_KM * length else None,
        main_effort=stance == "advance" and moved > FAST_KM * length,
        joined_by=counters,
    )


def historical_orders(briefing: Briefing) -> Iterator[ArmyOrder]:
    for army, counters in _real_armies(briefing).items():
        if army in _real_days():
            yield _order(briefing, army, counters)
