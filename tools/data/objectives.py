"""Writes where each real army and formation went, for the players: python -m tools.data.objectives

The players run where the geography is not loaded, so they read the history from these two tables.
"""

from collections.abc import Iterator
from datetime import date, timedelta

import shapely

from histwar.geo.projection import lon_lat, to_km
from histwar.history.armies import Army, armies_on
from histwar.history.battles import battles_on
from histwar.history.days import FIRST_DAY, days_between
from histwar.players.commanders.historical import OBJECTIVES
from histwar.players.order_of_battle import ARMIES_BY_DAY
from tools.data.output import Row, write_rows

# An army was attacking if it gained this much in two days, or its side attacked this near to it.
# It was withdrawing if it lost as much.
ADVANCE_KM = 8
BATTLE_KM = 20
# The main body of an army that was not attacking stood this far behind its front.
DEPTH_KM = 10


def _stance(army: Army, day: date) -> str:
    before = {each.id: each for each in armies_on(max(day - timedelta(2), FIRST_DAY))}.get(army.id)
    gain = (before.position.point - army.position.point) @ army.position.rearward if before else 0
    if gain < -ADVANCE_KM:
        return "withdraw"
    attacked = any(
        battle.engagement.attacker == army.side
        and army.sector.line.dwithin(shapely.Point(to_km(battle.place)), BATTLE_KM)
        for battle in battles_on(day)
    )
    return "advance" if gain > ADVANCE_KM or attacked else "hold"


def objectives() -> Iterator[Row]:
    for day in days_between():
        for army in armies_on(day):
            stance = _stance(army, day)
            middle = army.sector.position(0.5)
            depth = 0 if stance == "advance" else DEPTH_KM
            lon, lat = lon_lat(middle.point + depth * middle.rearward)
            yield {
                "date": str(day),
                "army": army.id,
                "stance": stance,
                "lon": f"{lon:.2f}",
                "lat": f"{lat:.2f}",
            }


def armies_by_day() -> Iterator[Row]:
    last: dict[str, str] = {}
    for day in days_between():
        for army in armies_on(day):
            for command in army.commands:
                for name in (command.formation.id, *(each.id for each in command.divisions)):
                    if last.get(name) != army.id:
                        last[name] = army.id
                        yield {"formation": name, "from": str(day), "army": army.id}


if __name__ == "__main__":
    write_rows(OBJECTIVES, list(objectives()))
    write_rows(ARMIES_BY_DAY, list(armies_by_day()))
