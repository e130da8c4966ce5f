"""Rebuilds Schlieffen's War's counters from the order of battle.

python -m tools.data.schlieffen_counters
"""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import BOX, FOLDER
from histwar.designs.schlieffen.components.counters import halved
from histwar.geo.board import shared_board
from histwar.geo.places import locate
from histwar.history.armies import NATIONALITIES
from histwar.history.days import days_between, history_rows
from histwar.history.order_of_battle import Formation, establishment, formations, lineups
from histwar.resources import DATA, read_rows, split_list
from histwar.staging.situation import situation
from tools.data.output import write_rows

Row = dict[str, Any]

DESIGN = "schlieffen"
# 2.3 prints 4-4 for X Corps, and 2.7 prints 4 for Verdun.
CORPS = "de-X"
CORPS_FACTOR = 4
CORPS_MOVEMENT = 4
FORT = "Verdun"
FORT_FACTOR = 4
# A corps' worth per man, in fifths. Belgians count as second line, as they do in the battles.
SKILL = {"active": 5, "reserve": 4, "second line": 3, "newly raised": 3}
CAVALRY_MOVEMENT = 6
# The range at which a headquarters gives supply (8.3) is taken for its command radius too.
HEADQUARTERS_FACTOR = 2
# First Army's railhead went from Landen to Chauny, ten hexes of track, in three and a half turns.
DEPOT_MOVEMENT = 3
ARMIES = (
    *(f"de-{n}" for n in ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")),
    *(f"fr-{n}" for n in ("1st", "2nd", "3rd", "4th", "5th", "6th")),
    "gb-bef",
    "be-army",
)
ARRIVALS = {"gb-bef": calendar.BRITISH_LAND, "fr-6th": calendar.DEADLINE}
# Where a reinforcement is suggested: the British used Boulogne, and Sixth Army formed at Amiens.
ENTRIES = {"gb-bef": "Boulogne", "fr-6th": "Amiens"}
# To lose Metz is to lose the game, so it starts with the corps that was its garrison in peace.
GARRISONS = {"de-XVI": "Metz"}
# Its works were few, but each was a group of armoured forts, and the newest on the map.
FIRST_CLASS = ("Metz",)


def worth(divisions: Sequence[Formation]) -> int:
    return sum(
        establishment(each) * SKILL["second line" if each.nation == "Belgium" else each.grade]
        for each in divisions
    )


def combat_factor(divisions: Sequence[Formation]) -> int:
    commands = (c for army in lineups(CALENDAR.first_day).values() for c in army)
    yardstick = next(c.divisions for c in commands if c.formation.id == CORPS)
    return max(1, round(CORPS_FACTOR * worth(divisions) / worth(yardstick)))


def _hex_for(army: str, nation: str, names: Sequence[str], day: date, rail: bool) -> str:
    if army in ENTRIES:
        return _hex_of(ENTRIES[army])
    near = situation(DESIGN, day).cells_near
    graph = BOX.graph
    cells = next(near[name] for name in (*names, army) if name in near)
    found = (graph.cells[graph.number[cell]] for cell in cells if cell in graph.number)
    return next(c["id"] for c in found if c["country"] == nation and (c["rail"] or not rail))


def _hex_of(town: str) -> str:
    return next(cell["id"] for cell in BOX.graph.cells if town in cell["towns"])


def _row(id_: str, name: str, label: str, nation: str, kind: str, army: str, **rest: Any) -> Row:
    adjective = NATIONALITIES[nation]
    return {
        "id": id_,
        "name": name if adjective in name or kind == "fort" else f"{adjective} {name}",
        "label": label,
        "nation": nation,
        "type": kind,
        "army": army,
        "combat": ";".join(map(str, rest["combat"])),
        "movement": rest["movement"],
        "setup": rest["setup"],
        "arrives": ARRIVALS.get(army, 1),
        "formations": ";".join(rest["formations"]),
        "provenance": "reconstructed",
        "printed": rest.get("printed", "arrives" if army in ARRIVALS else ""),
    }


def _groupings() -> dict[str, Row]:
    """Each corps as it first took the field, except where groupings.csv says otherwise."""
    found: dict[str, Row] = {}
    for day in days_between(last=CALENDAR.last_day):
        for army, commands in lineups(day).items():
            for command in (c for c in commands if c.formation.echelon == "corps"):
                corps = command.formation
                row = {"name": corps.name, "label": corps.label, "army": army}
                found.setdefault(corps.id, {**row, "divisions": command.divisions})
    for row in read_rows(FOLDER / "groupings.csv"):
        divisions = [formations()[name] for name in split_list(row["divisions"])]
        found[row["id"]] = {**row, "divisions": divisions}
    return found


def _army_rows(army: Row, groupings: dict[str, Row]) -> Iterator[Row]:
    id_ = army["id"]
    nation = army["nation"]
    name = army["name"].replace("British Expeditionary Force", "British Army")
    rear = {"setup": _hex_for(id_, nation, (), CALENDAR.first_day, rail=True), "formations": [id_]}
    headquarters = {"combat": [HEADQUARTERS_FACTOR], "movement": CORPS_MOVEMENT, **rear}
    yield _row(
        f"{id_}-hq", f"{name} HQ", army["label"], nation, "headquarters", id_, **headquarters
    )
    if nation == "Germany":
        depot = {"combat": [0], "movement": DEPOT_MOVEMENT, **rear}
        yield _row(f"{id_}-depot", f"{name} depot", army["label"], nation, "depot", id_, **depot)
    for corps, group in groupings.items():
        if group["army"] == id_:
            divisions = group["divisions"]
            factor = combat_factor(divisions)
            arm = divisions[0].arm
            names = [corps] if corps in formations() else []
            names += [each.id for each in divisions]
            setup = _hex_for(id_, nation, names, CALENDAR.first_day, rail=False)
            if corps in GARRISONS:
                setup = _hex_of(GARRISONS[corps])
            yield _row(
                id_=corps,
                name=group["name"],
                label=group["label"],
                nation=nation,
                kind=arm,
                army=id_,
                combat=[factor, halved(factor)],
                movement=CAVALRY_MOVEMENT if arm == "cavalry" else CORPS_MOVEMENT,
                setup=setup,
                formations=names,
                **({"printed": "army;combat;movement"} if corps == CORPS else {}),
            )


def _fort_rows() -> Iterator[Row]:
    rings = [r for r in read_rows(DATA / "theatre" / "inputs" / "forts.csv") if r["kind"] == "ring"]
    yardstick = next(int(ring["works"]) for ring in rings if ring["name"] == FORT)
    for ring in rings:
        name = ring["name"]
        factor = min(max(round(FORT_FACTOR * int(ring["works"]) / yardstick), 1), FORT_FACTOR)
        if name in FIRST_CLASS:
            factor = FORT_FACTOR
        # Each step takes a point. Only the strongest have Verdun's second counter.
        steps = 4 if factor == FORT_FACTOR else 2
        yield _row(
            id_=f"fort-{name.lower()}",
            name=f"{name} fort",
            label=name[:3],
            nation=ring["country"],
            kind="fort",
            army="",
            combat=[max(factor - lost, 1) for lost in range(steps)],
            movement=0,
            setup=shared_board(DESIGN).cell_at(*locate(ring["place"])),
            formations=[name],
            printed="combat" if name == FORT else "",
        )


def rows() -> list[Row]:
    armies = {army["id"]: army for army in history_rows("armies")}
    groupings = _groupings()
    return [*(row for army in ARMIES for row in _army_rows(armies[army], groupings)), *_fort_rows()]


if __name__ == "__main__":
    write_rows(FOLDER / "units.csv", rows())
