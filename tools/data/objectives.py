"""Writes where each real army and formation went, for the players: python -m tools.data.objectives

The players run where the geography is not loaded, so they read the history from these two tables.
"""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import shapely

from histwar.geo.projection import lon_lat, to_km
from histwar.history.armies import Army, armies_on
from histwar.history.battles import battles_on
from histwar.history.days import FIRST_DAY, days_between
from histwar.players.historical import OBJECTIVES, PLACES_IN_LINE
from tools.data.output import Row, write_rows

POINTS = 4
# An army was attacking if it gained this much in two days, or its side attacked this near to it.
ADVANCE_KM = 8
BATTLE_KM = 20


def _is_attacking(army: Army, day: date) -> bool:
    before = {each.id: each for each in armies_on(max(day - timedelta(2), FIRST_DAY))}.get(army.id)
    if (
        before
        and (before.position.point - army.position.point) @ army.position.rearward > ADVANCE_KM
    ):
        return True
    return any(
        battle.engagement.attacker == army.side
        and army.sector.line.dwithin(shapely.Point(to_km(battle.place)), BATTLE_KM)
        for battle in battles_on(day)
    )


def objectives() -> Iterator[Row]:
    for day in days_between():
        for army in armies_on(day):
            spots = (lon_lat(army.sector.position(s).point) for s in np.linspace(0, 1, POINTS))
            line = ";".join(f"{lon:.2f} {lat:.2f}" for lon, lat in spots)
            attacking = int(_is_attacking(army, day))
            yield {"date": str(day), "army": army.id, "attacking": str(attacking), "line": line}


def places_in_line() -> Iterator[Row]:
    last: dict[str, tuple[str, str]] = {}
    for day in days_between():
        for army in armies_on(day):
            total = sum(len(command.divisions) for command in army.commands)
            done = 0
            for command in army.commands:
                spots = {command.formation.id: done + len(command.divisions) / 2}
                spots |= {each.id: done + at + 0.5 for at, each in enumerate(command.divisions)}
                done += len(command.divisions)
                for name, spot in spots.items():
                    place = (army.id, f"{spot / total:.2f}")
                    if last.get(name) != place:
                        last[name] = place
                        yield {
                            "formation": name,
                            "from": str(day),
                            "army": army.id,
                            "share": place[1],
                        }


if __name__ == "__main__":
    write_rows(OBJECTIVES, list(objectives()))
    write_rows(PLACES_IN_LINE, list(places_in_line()))
