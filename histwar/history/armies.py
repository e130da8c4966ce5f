"""Every army on a day: who led it, where it stood, and where its supplies came from."""

from dataclasses import dataclass
from datetime import date
from functools import cache

import numpy as np
import shapely
from shapely.ops import substring

from histwar.engine.paths import Reach
from histwar.geo.places import locate
from histwar.geo.projection import Coords, to_km
from histwar.history.days import Row, history_rows, timelines
from histwar.history.front import Front, front_on
from histwar.history.order_of_battle import Command, is_in_the_field, lineups
from histwar.history.railways import reach_by_rail, working
from histwar.resources import split_list
from histwar.sides import Side

BEHIND_THE_LINE_KM = 6
# Trains were not unloaded within range of field guns.
RAILHEAD_SAFETY_KM = 10
ON_TRAINS = ("assembling", "moving")


@dataclass(frozen=True)
class ArmyPosition:
    point: Coords
    # A unit vector towards the army's rear.
    rearward: Coords


@dataclass(frozen=True)
class Sector:
    front: Front
    side: Side
    line: shapely.LineString
    in_line: bool

    def position(self, share: float) -> ArmyPosition:
        """Where troops stand, a share of the way along the sector."""
        along = share * self.line.length
        spots = np.clip([along - 12, along, along + 12], 0, self.line.length)
        before, here, after = shapely.get_coordinates(self.line.interpolate(spots))
        heading = (after - before) / np.linalg.norm(after - before)
        rearward = np.array([-heading[1], heading[0]]) * (1 if self.side == "german" else -1)
        point = here + BEHIND_THE_LINE_KM * self.in_line * rearward
        return ArmyPosition(self.front.on_own_ground(self.side, point), rearward)


@dataclass(frozen=True)
class Army:
    id: str
    name: str
    label: str
    nation: str
    side: Side
    commander: str
    known_as: str
    posture: str
    sector: Sector
    position: ArmyPosition
    headquarters: str
    base: str
    railhead: str
    railhead_provenance: str
    # A junction that its trains were sent through, though a shorter way may have been open.
    via: str
    commands: tuple[Command, ...]

    @property
    def men(self) -> int:
        return sum(command.men for command in self.commands)

    @property
    def title(self) -> str:
        return _title(self.nation, self.name)


NATIONALITIES = {
    "Germany": "German",
    "France": "French",
    "Britain": "British",
    "Belgium": "Belgian",
}


def _ends(row: Row) -> Coords:
    return to_km([locate(place) for place in split_list(row["places"])])


def _sector(army: str, side: Side, row: Row, day: date) -> Sector:
    """A sector's ends slide between dated rows. An army in line holds the front between them."""
    ends = _ends(row)
    front = front_on(day)
    if around := timelines("sectors", "army")[army].between(day):
        _, later, elapsed, gap = around
        if later["places"] and row["posture"] != "assembling":
            ends = ends + (_ends(later) - ends) * elapsed / gap
    if row["posture"] != "line":
        return Sector(front, side, shapely.LineString(ends), in_line=False)
    start, end = np.sort(shapely.line_locate_point(front.line, shapely.points(ends)))
    return Sector(front, side, substring(front.line, start, max(end, start + 1)), in_line=True)


def nearest_railhead(reach: Reach[str], point: Coords, front: Front) -> str:
    stations = list(reach.cost)
    spots = to_km([locate(station) for station in stations])
    exposed = shapely.dwithin(front.line, shapely.points(spots), RAILHEAD_SAFETY_KM)
    return stations[np.lexsort((np.linalg.norm(spots - point, axis=1), exposed))[0]]


def _army(row: Row, day: date) -> Army:
    def current(table: str) -> Row:
        timeline = timelines(table, "army").get(row["id"])
        return (timeline and timeline.on(day)) or {}

    side: Side = "german" if row["nation"] == "Germany" else "entente"
    sector_row = current("sectors")
    leader = current("commanders")
    sector = _sector(row["id"], side, sector_row, day)
    position = sector.position(0.5)
    base = current("bases")["place"]
    # An army that is still on its trains is fed wherever they stop.
    on_trains = sector_row["posture"] in ON_TRAINS
    known = {} if on_trains else current("railheads")
    railhead = known.get("place") or nearest_railhead(
        reach_by_rail(base, working(side, day)), position.point, sector.front
    )
    return Army(
        **row,
        side=side,
        commander=leader["commander"],
        known_as=leader["known_as"],
        posture=sector_row["posture"],
        sector=sector,
        position=position,
        headquarters=current("headquarters")["place"],
        base=base,
        railhead=railhead,
        railhead_provenance=known.get("provenance", "reconstructed"),
        via=known.get("via", ""),
        commands=lineups(day)[row["id"]],
    )


@cache
def armies_on(day: date) -> tuple[Army, ...]:
    return tuple(
        _army(row, day) for row in history_rows("armies") if is_in_the_field(row["id"], day)
    )


@cache
def army_titles() -> dict[str, str]:
    return {row["id"]: _title(row["nation"], row["name"]) for row in history_rows("armies")}


def _title(nation: str, name: str) -> str:
    adjective = NATIONALITIES[nation]
    return name if adjective in name or "'s " in name else f"{adjective} {name}"
