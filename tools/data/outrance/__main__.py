import json
from collections import Counter
from dataclasses import asdict
from datetime import date

from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import BOX, FOLDER, TABLES, Components, hexes_of
from histwar.designs.outrance.components.counters import GDT
from histwar.designs.outrance.setup.opening import OPENINGS
from histwar.history.order_of_battle import formations
from histwar.resources import read_rows
from tools.data.output import write_rows
from tools.data.outrance import scores
from tools.data.outrance.counters import Row, army_on, counters, days
from tools.data.outrance.structures import structures

FEWEST_CORPS_BOXES = 3


def with_corps_boxes(armies: list[Row]) -> list[Row]:
    """Each army has room for as many corps as it ever really had."""
    most: Counter[str] = Counter()
    for day, opening in days().items():
        corps = (name for name in opening.army_of if formations()[name].echelon == "corps")
        present = (
            c
            for c in corps
            if formations()[c].arm == "infantry" and c not in opening.withdrawn.split()
        )
        most |= Counter(army_on(opening.army_of[name], CALENDAR.turn_on(day)) for name in present)
    return [
        row | {"corps_boxes": 1 if row["id"] == GDT else max(most[row["id"]], FEWEST_CORPS_BOXES)}
        for row in armies
    ]


def main() -> None:
    write_rows(FOLDER / "armies.csv", with_corps_boxes(read_rows(FOLDER / "armies.csv")))
    write_rows(FOLDER / "units.csv", counters())
    write_rows(FOLDER / "structures.csv", list(structures()))
    scenarios = read_rows(FOLDER / "scenarios.csv")
    first_days = sorted({date.fromisoformat(row["opens_on"]) for row in scenarios})
    openings = {day: asdict(days()[day]) for day in first_days}
    lines = ",\n".join(f'"{t}": {json.dumps(o, ensure_ascii=False)}' for t, o in openings.items())
    OPENINGS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    tables = {name: read_rows(FOLDER / f"{name}.csv") for name in TABLES if name != "real_scores"}
    components = Components(BOX.graph, hexes_of(BOX.graph), tables)
    real = list(scores.real_scores(components))
    write_rows(FOLDER / "real_scores.csv", real)
    write_rows(
        FOLDER / "scenarios.csv", [s | {"par": scores.par(components, s, real)} for s in scenarios]
    )


if __name__ == "__main__":
    main()
