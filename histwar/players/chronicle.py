"""What a game looked like day by day, kept so that it can be watched without its rules."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from histwar.engine.adapters.ground import Point, point_at
from histwar.engine.saving.chapters import pack, unpack
from histwar.errors import InputError
from histwar.geo.places import LonLat

# Days are stored by their number from this one.
DAY_ZERO = date(1914, 8, 2)
# Lorraine and Alsace are east of Verdun, and south of Thionville.
_LORRAINE = point_at(5.55, 49.25)


class ArmyMark(NamedTuple):
    lon: float
    lat: float
    corps: float

    @property
    def place(self) -> LonLat:
        return self.lon, self.lat


class Figures(NamedTuple):
    """Wings are in corps. Losses and want of supply are shares of a side's strength."""

    km_to_paris: float
    german_right_wing: float
    german_left_wing: float
    entente_left_wing: float
    entente_right_wing: float
    german_unsupplied: float
    entente_unsupplied: float
    german_losses: float
    entente_losses: float


class Scene(NamedTuple):
    """It stands from its day until the next scene's."""

    day: date
    figures: Figures
    armies: dict[str, ArmyMark]
    # The ids of the cells that were attacked since the scene before.
    battles: list[str]


class Happening(NamedTuple):
    day: date
    # A fortress falls, a town is taken or retaken, or an army is given a new stance.
    kind: Literal["falls", "taken", "retaken", "advance", "hold", "withdraw", "rest"]
    # A place's name, or an army's id.
    subject: str
    text: str


def is_in_lorraine(point: Point) -> bool:
    return point[0] > _LORRAINE[0] and point[1] < _LORRAINE[1]


@dataclass(frozen=True)
class Chronicle:
    # In order. The first is the position that the game began from.
    scenes: list[Scene]
    happenings: list[Happening]

    def scene_on(self, day: date) -> Scene:
        return next((each for each in reversed(self.scenes) if each.day <= day), self.scenes[0])

    def packed(self) -> str:
        return pack(
            {
                "scenes": [[(day - DAY_ZERO).days, *rest] for day, *rest in self.scenes],
                "happenings": [[(day - DAY_ZERO).days, *rest] for day, *rest in self.happenings],
            }
        )

    @classmethod
    def unpacked(cls, packed: str) -> "Chronicle":
        try:
            content = unpack(packed)
            scenes = [
                Scene(
                    DAY_ZERO + timedelta(day),
                    Figures(*figures),
                    {army: ArmyMark(*mark) for army, mark in armies.items()},
                    battles,
                )
                for day, figures, armies, battles in content["scenes"]
            ]
            happenings = [
                Happening(DAY_ZERO + timedelta(day), *rest) for day, *rest in content["happenings"]
            ]
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InputError("A game's record of its days is unreadable.") from None
        return cls(scenes, happenings)
