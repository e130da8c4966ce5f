"""The real campaign by a study's daily measures: python -m tools.data.daily_measures"""

from collections import Counter
from datetime import date
from math import dist

import pandas as pd

import histwar
from histwar.analysis.daily import REAL_DAYS
from histwar.analysis.ground import invaded_km2, really_held
from histwar.engine.adapters.ground import PARIS, point_at
from histwar.history.days import FIRST_DAY, LAST_DAY, days_between
from histwar.players.census import STANDARD_CORPS
from histwar.players.chronicle import is_in_lorraine

WINGS = {
    ("german", False): "german_right_wing",
    ("german", True): "german_left_wing",
    ("entente", False): "entente_left_wing",
    ("entente", True): "entente_right_wing",
}


def measures_on(day: date) -> dict[str, float]:
    """A wing's strength is its divisions' men at full strength, as their losses are not known."""
    divisions = histwar.campaign().order_of_battle(day)
    corps = divisions.loc[divisions["id"].isin(STANDARD_CORPS), "men"].sum()
    points = [point_at(spot.x, spot.y) for spot in divisions.geometry]
    men = Counter[str]()
    for side, count, point in zip(divisions["side"], divisions["men"], points, strict=True):
        men[WINGS[side, is_in_lorraine(point)]] += count
    germans = [p for p, side in zip(points, divisions["side"], strict=True) if side == "german"]
    return {
        "km_to_paris": round(min(dist(point, PARIS) for point in germans)),
        **{wing: round(men[wing] / corps, 1) for wing in WINGS.values()},
        **{
            f"invaded_km2 {design}": round(invaded_km2(design, really_held(design, day)))
            for design in histwar.DESIGNS
        },
    }


def main() -> None:
    table = pd.DataFrame.from_dict(
        {day: measures_on(day) for day in days_between(FIRST_DAY, LAST_DAY)}, orient="index"
    )
    table.assign(provenance="reconstructed").to_csv(REAL_DAYS, index_label="date")


if __name__ == "__main__":
    main()
