"""Rebuilds Grand Illusion's counters: python -m tools.data.illusion_counters"""

from collections.abc import Iterator, Sequence
from typing import Any

from histwar.designs.grand_illusion.components.catalogue import FOLDER
from histwar.designs.grand_illusion.components.counters import COLUMNS
from histwar.history.armies import NATIONALITIES
from histwar.history.order_of_battle import Formation, formations
from histwar.resources import read_rows, split_list
from tools.data.blocks import first_commands
from tools.data.output import write_rows
from tools.data.schlieffen_counters import worth

Row = dict[str, Any]

NATIONS = {"de": "Germany", "fr": "France", "gb": "Britain", "be": "Belgium"}
# The battle in hex 26 prints 5 for XIII Corps, and the developer's notes 4 for a French corps.
YARDSTICKS = {"Germany": ("de-XIII", 5)}
ENTENTE_YARDSTICK = ("fr-XII", 4)
MOVEMENT = {"infantry": "2;1", "cavalry": "4;1", "artillery": "1;1"}
# 8.4.1 speaks of headquarters that give 3 or 4. The right wing had most of the transport (8.4.3).
FAST_HEADQUARTERS = "4;2"
HEADQUARTERS = "3;2"
BOMBARDMENT = 4


def strength(divisions: Sequence[Formation], special: Sequence[str]) -> int:
    first = divisions[0]
    name, printed = YARDSTICKS.get(first.nation, ENTENTE_YARDSTICK)
    scaled = round(printed * worth(divisions) / worth(first_commands()[name].divisions))
    # 12.2 rates the BEF above other divisions, and 14.3.6 rearms the Belgians.
    regulars = first.nation == "Britain" and first.grade == "active"
    bonus = 1 if regulars or "prepared" in special else 0
    return max(scaled, 1) + bonus


def _counter(group: Row) -> Row:
    id_ = group["id"]
    special = split_list(group["special"])
    nation = NATIONS[id_[:2]]
    real = formations().get(id_)
    name = group["name"] or formations()[id_].name
    row = {
        **dict.fromkeys(COLUMNS, ""),
        **{key: group[key] for key in ("id", "type", "setup", "arrives", "option")},
        "name": name if NATIONALITIES[nation] in name else f"{NATIONALITIES[nation]} {name}",
        "label": group["label"] or formations()[id_].label,
        "nation": nation,
        "special": ";".join(each for each in special if each not in ("unmapped", "prepared")),
        "provenance": "reconstructed",
        "printed": "strength" if group["printed_strength"] else "",
    }
    if group["type"] == "headquarters":
        speed = FAST_HEADQUARTERS if "right wing" in special else HEADQUARTERS
        return {**row, "strength": "0;0", "movement": speed, "formations": id_.removesuffix("-hq")}
    if group["type"] == "artillery":
        return {**row, "strength": f"{BOMBARDMENT};0", "movement": MOVEMENT["artillery"]}
    divisions = [formations()[each] for each in split_list(group["divisions"])]
    if not divisions:
        corps = formations()[id_].echelon == "corps"
        divisions = list(first_commands()[id_].divisions) if corps else [formations()[id_]]
    full = int(group["printed_strength"] or strength(divisions, special))
    own = [id_] if real else []
    names = dict.fromkeys([*own, *(each.id for each in divisions)])
    return {
        **row,
        "type": divisions[0].arm,
        "size": group["size"] or formations()[id_].echelon,
        "strength": f"{full};{(full + 1) // 2}",
        "movement": MOVEMENT[divisions[0].arm],
        # A counter with no formation of its own only borrows another's strength.
        "formations": "" if "unmapped" in special else ";".join(names),
    }


def _fort(fort: Row) -> Row:
    rearmed = "-ready" if fort["name"] == "Antwerp" and fort["large_garrison"] == "yes" else ""
    return {
        **dict.fromkeys(COLUMNS, ""),
        **{key: fort[key] for key in ("nation", "strength", "option", "provenance")},
        "id": f"fort-{fort['name'].lower().replace(' ', '-')}{rearmed}",
        "name": f"{fort['name']} fort",
        "label": fort["name"][:3],
        "type": "fort",
        "movement": "0",
        "armour": fort["armour"] if fort["armour"] != "0" else "",
        "setup": fort["hex"],
        "arrives": "1",
        "special": "large garrison" if fort["large_garrison"] == "yes" else "",
        "formations": fort["name"],
        "printed": "setup;special;strength" if fort["provenance"] == "printed" else "setup;special",
    }


def rows() -> Iterator[Row]:
    yield from map(_counter, read_rows(FOLDER / "groupings.csv"))
    yield from map(_fort, read_rows(FOLDER / "forts.csv"))


if __name__ == "__main__":
    write_rows(FOLDER / "units.csv", list(rows()))
