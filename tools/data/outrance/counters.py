"""The counters and their schedule, from the order of battle and a few small tables."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import Any

from histwar.designs.outrance.campaign import germans
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import FOLDER
from histwar.designs.outrance.components.counters import (
    BELGIANS,
    BRIGADE,
    COLUMNS,
    DETACHMENT,
    DIVISION,
    GDT,
    NATIONALITY,
    PARIS,
)
from histwar.designs.outrance.setup.opening import Opening, opening_of, stand_in
from histwar.history.days import days_between
from histwar.history.order_of_battle import Formation, establishment, formations
from histwar.resources import read_rows, split_list
from histwar.staging.situation import situation

Row = dict[str, Any]

NATIONS = {"de": "Germany", "fr": "France", "gb": "Britain", "be": "Belgium"}
# 11.2 and 15.3 print 13-15 for a French active division.
YARDSTICK_MEN = 16_000
YARDSTICK_ATTACK = 13
DEFENCE_BONUS = 2
POINTS_A_REDUCTION = 2
DEPOT_VALUES = {"range": "6;9", "ammunition": 8}
TRAIN_VALUES = {"range": "5;7", "ammunition": 4}
# The game has these as brigades, or only at Liège, before it begins.
LEFT_OUT = ("de-upper-rhine", "de-marine", "gb-naval")
HKK = {
    "de-3rd;de-4th": ("de-gc", "de-5c"),
    "de-1st;de-2nd;de-antwerp": ("de-2c", "de-4c", "de-9c"),
    "de-6th": ("de-bc", "de-7c", "de-8c"),
    "de-4th;de-5th": ("de-3c", "de-6c"),
}
# 18.6.3 has the new reserve corps come by rail on turn 23, and 22.3 the territorials' train on 11.
NEW_RESERVES_TURN = 23
GDT_TRAIN_TURN = 11
# Where the armies' guards of the rear begin.
_WITH_THE_DEPOT = "guards of the rear"


@cache
def days() -> dict[date, Opening]:
    span = days_between(CALENDAR.first_day, CALENDAR.last_day)
    return {day: opening_of(situation("outrance", day)) for day in span}


def first_seen(*names: str) -> tuple[date, Opening, str] | None:
    found = ((day, o, n) for day, o in days().items() for n in names if n in o.places)
    return next(found, None)


@cache
def _armies() -> dict[str, Row]:
    return {row["id"]: row for row in read_rows(FOLDER / "armies.csv")}


def army_on(real: str, turn: int) -> str:
    in_play = {name for name, row in _armies().items() if int(row["arrives"]) <= turn}
    return stand_in(real, in_play - ({GDT} if turn > 18 else set())) or real


def _faces(full: int, count: int, step: int) -> str:
    return ";".join(str(max(full - step * face, 1)) for face in range(count))


def _values(formation: Formation, printed: Row) -> Row:
    grades = read_rows(FOLDER / "grades.csv")
    same = [g for g in grades if (g["nation"], g["arm"]) == (formation.nation, formation.arm)]
    grade = next((g for g in same if g["grade"] == formation.grade), same[-1])
    men = establishment(formation) * float(grade["quality"])
    attack = int(printed.get("attack", round(YARDSTICK_ATTACK * men / YARDSTICK_MEN)))
    if "defence" in printed and "attack" not in printed:
        attack = int(printed["defence"]) - DEFENCE_BONUS
    large = (formation.arm, formation.echelon) == ("infantry", "division")
    # 9.10.3, and 24.2.1 for the Belgians' second counter.
    count = 6 if formation.nation == "Belgium" else 4 if large else 2
    step = POINTS_A_REDUCTION if large else 1
    reserve = (formation.nation, formation.grade) == ("France", "reserve")
    return {
        "type": formation.arm,
        "size": DIVISION if large else BRIGADE,
        "attack": _faces(attack, count, step),
        "defence": _faces(attack + (DEFENCE_BONUS if large else 1), count, step),
        **{key: grade[key] for key in ("proficiency", "artillery", "effectiveness")},
        "later_effectiveness": int(grade["effectiveness"]) + 1 if reserve else "",
        "special": ["formation", "reserve"] if reserve else ["formation"],
    }


def _schedule(row: Row) -> None:
    """It enters where and when the history first has it, and leaves when the history loses it."""
    sources = split_list(row["formations"])
    seen = first_seen(*sources)
    if not seen:
        return
    day, opening, source = seen
    turn = CALENDAR.turn_on(day)
    row["entry"] = row["entry"] or opening.places[source]
    row["army"] = row["army"] or army_on(opening.army_of.get(source, source), turn)
    if source == row["id"] and not row["corps"] and row["type"] == "infantry":
        row["corps"] = opening.corps_of.get(source, "")
    if row["arrives"] == "":
        row["arrives"] = turn
        from_afar = row["nation"] in ("France", "Germany") and not row["parts"]
        if (
            day > CALENDAR.first_day
            and from_afar
            and source == row["id"]
            and _comes_from_afar(source)
        ):
            newly_raised = formations()[source].grade == "newly raised"
            row["arrives"] = (
                min(turn, NEW_RESERVES_TURN) if newly_raised and turn < 26 else max(turn - 1, 2)
            )
            row["special"].append("by rail")
    gone = (d for d, o in days().items() if set(o.withdrawn.split()).issuperset(sources))
    sent_east = row["id"] in germans.SENT_EAST or row["corps"] in germans.SENT_EAST
    left = next(gone, None)
    if left and not sent_east and "naval" not in row["special"]:
        row["leaves"] = CALENDAR.turn_on(left)


def _comes_from_afar(name: str) -> bool:
    """A corps that is made of divisions already in the field is formed on the spot."""
    day, opening, _ = first_seen(name) or (None, None, None)
    members = [d for d, corps in opening.corps_of.items() if corps == name] if opening else []
    return all((first_seen(member) or (None,))[0] == day for member in members)


def _blank(id_: str, name: str, label: str) -> Row:
    nation = NATIONS[id_[:2]]
    owned = NATIONALITY[nation] in name or name.startswith(("Fort", "Troops", "Remnant", "Detach"))
    return dict.fromkeys(COLUMNS, "") | {
        "id": id_,
        "name": name if owned else f"{NATIONALITY[nation]} {name}",
        "label": label,
        "nation": nation,
        "special": [],
        "provenance": "reconstructed",
    }


def _pattern(name: str) -> Row:
    found = next(row for row in read_rows(FOLDER / "patterns.csv") if row["pattern"] == name)
    return {k: v for k, v in found.items() if k != "pattern"} | {
        "special": split_list(found["special"])
    }


def _division(formation: Formation, printed: Row) -> Row:
    row = _blank(formation.id, formation.name, formation.label) | _values(formation, printed)
    row["formations"] = formation.id
    row["armies"] = next((armies for armies, ids in HKK.items() if formation.id in ids), "")
    if "Bavarian" in formation.name:
        row["special"].append("Bavarian")
    if formation.id == "be-4":
        row["special"].append("free of the plan")
    if formation.id == "fr-marines":
        row["special"].append("may join Belgians")
    return row


def _train(corps: Formation) -> Row:
    row = _blank(corps.id, f"{corps.name} train", corps.label) | _pattern("depot") | TRAIN_VALUES
    first_line = corps.nation == "Germany" and (corps.grade == "active" or corps.id == "de-guard-r")
    special = ["first line"] if first_line else []
    if "Bavarian" in corps.name:
        special.append("Bavarian")
    row |= {"type": "train", "size": DIVISION, "formations": corps.id, "special": special}
    return row | ({"arrives": GDT_TRAIN_TURN, "leaves": 18} if corps.id == "fr-gt" else {})


def _depot(army: Row) -> Row:
    id_ = army["id"]
    row = _blank(f"{id_}-depot", f"{army['name']}'s depot", army["label"]) | _pattern("depot")
    real = "fr-9th" if id_ == DETACHMENT else id_
    railhead = next(o.railheads[real] for o in days().values() if real in o.railheads)
    row |= DEPOT_VALUES | {"army": id_, "arrives": army["arrives"], "entry": railhead}
    return row | ({"special": ["fixed"], "entry": places.PARIS} if id_ == PARIS else {})


def _extra(extra: Row, printed: Row) -> Row:
    if extra["pattern"]:
        row = _blank(extra["id"], extra["name"], extra["label"]) | _pattern(extra["pattern"])
    else:
        row = _division(formations()[extra["id"]], printed)
        row |= {key: extra[key] for key in ("label",) if extra[key]}
        row["name"] = (
            f"{NATIONALITY[row['nation']]} {extra['name']}" if extra["name"] else row["name"]
        )
    row |= DEPOT_VALUES if row["type"] == "depot" else {}
    row |= {"army": extra["army"], "entry": extra["entry"]}
    row |= dict(item.split("=") for item in extra["values"].split(" | ") if item)
    row["special"] += split_list(extra["special"])
    row["formations"] = row["formations"] or row["parts"]
    if extra["pattern"] == _WITH_THE_DEPOT and not row["entry"]:
        row["entry"] = days()[CALENDAR.first_day].railheads[row["army"]]
    if row["type"] == "depot" and not row["entry"]:
        row["entry"] = days()[CALENDAR.first_day].railheads[row["army"]]
    return row


def _rows(printed: dict[str, Row]) -> Iterator[Row]:
    extras = read_rows(FOLDER / "extra_counters.csv")
    replaced = {extra["id"] for extra in extras} | set(LEFT_OUT)
    for formation in formations().values():
        if formation.id in replaced or not first_seen(formation.id):
            continue
        if formation.echelon != "corps":
            yield _division(formation, printed.get(formation.id, {}))
        elif formation.arm == "infantry":
            yield _train(formation)
    yield from (_depot(army) for army in _armies().values() if army["id"] != GDT)
    yield from (_extra(extra, printed.get(extra["id"], {})) for extra in extras)


def _is_tied(row: Row) -> bool:
    """Regular and German divisions bear their corps' number. Others are only attached to one."""
    formation = formations().get(row["id"])
    regular = formation is not None and (formation.grade == "active" or row["nation"] == "Germany")
    return bool(row["corps"]) and regular


def counters() -> list[Row]:
    printed: dict[str, Row] = {}
    for value in read_rows(FOLDER / "printed_values.csv"):
        printed.setdefault(value["id"], {})[value["field"]] = value["value"]
    rows = {row["id"]: row for row in _rows(printed)}
    for row in rows.values():
        if row["type"] not in ("fort", "fortress"):
            _schedule(row)
        for part in (rows[each] for each in split_list(row["parts"]) if not row["entry"]):
            row["entry"] = part["entry"]
            row["formations"] = part["formations"]
        own = printed.get(row["id"], {})
        for field, value in own.items():
            if field not in ("attack", "defence"):
                row[field] = value
            elif split_list(row[field])[0] != value:
                raise ValueError(f"{row['id']} should have the printed {field} of {value}")
        if _is_tied(row):
            row["special"].append("tied")
        row["special"] = ";".join(dict.fromkeys(row["special"]))
        row["arrives"] = row["arrives"] or 1
        row["printed"] = ";".join(own)
        row["army"] = BELGIANS if row["nation"] == "Belgium" and row["army"] else row["army"]
    return list(rows.values())
