"""What a commander is told before he gives his orders. Strengths are in corps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import dist
from typing import NamedTuple

from histwar.engine.adapters.ground import Point, lon_lat_at
from histwar.geo.places import LonLat
from histwar.players.orders import ArmyOrder
from histwar.sides import Side


class Formation(NamedTuple):
    """One of the side's own counters."""

    id: str
    point: Point
    strength: float
    # Its ids in the history.
    history: tuple[str, ...]
    cavalry: bool
    # Whether the rules keep it with one army.
    tied: bool


class Contact(NamedTuple):
    """Enemy troops, as far as they can be seen."""

    point: Point
    strength: float


@dataclass(frozen=True)
class ArmyReport:
    id: str
    # The middle of its main body.
    point: Point
    formations: Sequence[Formation]
    # The shares of its strength that are in supply, and that are worn out.
    in_supply: float
    worn: float
    # An order from above, which the commander cannot change.
    standing_order: ArmyOrder | None = None

    @property
    def strength(self) -> float:
        return sum([each.strength for each in self.formations])

    @property
    def place(self) -> LonLat:
        return lon_lat_at(self.point)


@dataclass(frozen=True)
class Briefing:
    side: Side
    # The days that the orders are for, and the furthest that an army can go in them.
    first_day: date
    last_day: date
    march_km: float
    armies: Mapping[str, ArmyReport]
    enemy: Sequence[Contact]
    holds: Callable[[Point], bool]
    # The places that the game scores, each with its worth. An ordinary one is worth 1.
    prizes: Sequence[tuple[Point, float]] = ()
    # Whether the rules still require the side to attack.
    owes_attacks: bool = False
    # How many days ahead an order has to aim, if an army that meets the enemy is to keep to a date.
    lag_days: int = 0
    # Troops that are this near to each other are in touch.
    contact_km: float = 30

    def enemy_near(self, point: Point, km: float) -> float:
        return strength_near(self.enemy, point, km)

    def own_near(self, point: Point, km: float) -> float:
        return sum([strength_near(army.formations, point, km) for army in self.armies.values()])


def strength_near(
    troops: Sequence[Contact] | Sequence[Formation], point: Point, km: float
) -> float:
    """Troops count in full to half of a distance, and then less and less."""
    total = 0.0
    for each in troops:
        if (away := dist(each.point, point)) < km:
            total += each.strength * min(2 - 2 * away / km, 1)
    return total
