"""Orders from a what-if question, which overrule a player's strategy for some armies."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from math import dist

from histwar.engine.adapters.ground import point_at
from histwar.engine.adapters.player import Observation, Order, Stance, Troops
from histwar.players.historical import army_of, historical_order
from histwar.staging.questions import Change


@dataclass(frozen=True)
class Directive:
    why: str
    # The last day of a march or a defence, or the first on which formations join their army.
    day: date
    armies: tuple[str, ...] = ()
    # Longitudes and latitudes to march through. With none, the armies stand on the defensive.
    route: tuple[tuple[float, float], ...] = ()
    # These formations have left their real army for the first of `armies`.
    joining: frozenset[str] = field(default=frozenset())
    stance: Stance = "attack"


def directives_in(changes: Iterable[Change]) -> list[Directive]:
    found = []
    for change in changes:
        if change["kind"] == "orders":
            route = tuple((lon, lat) for lon, lat in change.get("route", ()))
            until = date.fromisoformat(change["until"])
            found.append(Directive(change["why"], until, tuple(change["armies"]), route))
        elif "army" in change:
            moved = (
                change["corps"][: change["count"]] if "corps" in change else [change["formations"]]
            )
            names = frozenset(name for corps in moved for name in corps)
            # Corps that are kept in the west stay with their own armies for as long as they did.
            since = date.fromisoformat(change.get("from", "1914-08-01"))
            found.append(Directive("", since, (change["army"],), joining=names))
    return found


def reassigned(observation: Observation, troops: Troops, directives: Iterable[Directive]) -> Troops:
    for directive in directives:
        if observation.last_day >= directive.day and directive.joining.intersection(
            troops.formations[:1]
        ):
            return troops._replace(army=directive.armies[0], formations=())
    return troops


def _next_on_route(observation: Observation, troops: Troops, directive: Directive) -> int:
    """The place after the nearest one."""
    points = [point_at(*place) for place in directive.route]
    here = observation.ground.points[troops.cell]
    nearest = min(range(len(points)), key=lambda at: dist(here, points[at]))
    return observation.ground.nearest(points[min(nearest + 1, len(points) - 1)])


def overrule(observation: Observation, orders: dict[int, Order], directive: Directive) -> None:
    if observation.first_day > directive.day or directive.joining:
        return
    for each in observation.troops:
        order = orders[each.unit]
        if army_of(each, observation.first_day) not in directive.armies or order.stance == "rest":
            continue
        if directive.route:
            goal = _next_on_route(observation, each, directive)
            orders[each.unit] = Order(goal, directive.stance, directive.why)
        elif order.stance == "attack":
            real = historical_order(observation, each).goal
            goal = next(
                (cell for cell in (order.goal, real) if cell in observation.held), each.cell
            )
            orders[each.unit] = Order(goal, "hold", directive.why)
