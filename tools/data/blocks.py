"""Rebuilds Germany at War's blocks from the order of battle: python -m tools.data.blocks"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from histwar.designs.germany_at_war.components.catalogue import FOLDER
from histwar.history.armies import NATIONALITIES
from histwar.history.days import days_between, history_rows
from histwar.history.order_of_battle import Command, Formation, formations, lineups
from histwar.resources import read_rows, split_list
from tools.data.output import write_rows
from tools.data.schlieffen_counters import worth

Row = dict[str, Any]

# By nation and arm or grade, a formation of the kind that an example shows, and its strength there.
YARDSTICKS = {
    ("Germany", "infantry"): ("de-X", 5),
    ("Germany", "reserve"): ("de-IIIR", 4),
    ("Germany", "cavalry"): ("de-cav2", 4),
    ("Belgium", "infantry"): ("be-3", 3),
    ("France", "infantry"): ("fr-XII", 4),
    ("France", "cavalry"): ("fr-9c", 2),
}
WEAKEST = 2
FACES = 4
# The dots' colours from full strength down. A block's last step is always black.
DOTS = {"elite": "rwb", "active": "wwb", "reserve": "wbb"}
# The example of 7.5 has white dots at Namur, and black ones at Liège.
AT_NAMUR = "be-4"
MOVEMENT = {"infantry": 3, "cavalry": 5, "leader": 5}
LEADER_FACES = "4b;3b;2b;1r"
FOCH_ARRIVES = 2
FOCHS_ARMIES = "fr-9th;fr-8th;fr-10th"


@cache
def first_commands() -> dict[str, Command]:
    """Each corps as it first took the field."""
    days = (lineups(day) for day in reversed(list(days_between())))
    commands = (command for armies in days for army in armies.values() for command in army)
    return {command.formation.id: command for command in commands}


def strength(divisions: Sequence[Formation]) -> int:
    nation = divisions[0].nation
    arm = divisions[0].arm
    sorts = ((nation, divisions[0].grade), (nation, arm), ("France", arm))
    name, printed = next(YARDSTICKS[sort] for sort in sorts if sort in YARDSTICKS)
    scaled = round(printed * worth(divisions) / worth(first_commands()[name].divisions))
    return min(max(scaled, WEAKEST), 5 if nation == "Germany" else 4)


def faces(block: str, divisions: Sequence[Formation]) -> str:
    first = divisions[0]
    full = strength(divisions)
    riders = first.nation == "Germany" and first.arm == "cavalry"
    grade = "elite" if riders or first.nation == "Britain" or block == "de-guard" else first.grade
    if first.nation == "Belgium":
        grade = "reserve" if block == AT_NAMUR else ""
    steps = min(full, FACES)
    colours = DOTS.get(grade, "bbb")[: steps - 1] + "b"
    blue = 2 if first.nation == "Britain" and first.arm == "infantry" else 0
    return ";".join(
        f"{full - lost}{colours[lost]}{'+' if lost < blue else ''}" for lost in range(steps)
    )


def _row(army: Row, nation: str, kind: str, **fields: Any) -> Row:
    printed = filter(None, [army["printed"], "movement", "special" if fields["special"] else ""])
    return {
        **{name: fields[name] for name in ("id", "name", "label")},
        "nation": nation,
        "type": kind,
        "army": army["army"],
        "colour": army["colour"],
        "faces": fields["faces"],
        "movement": 0 if fields["special"] == "static" else MOVEMENT[kind],
        **{name: fields[name] for name in ("arrives", "special", "formations")},
        "provenance": "reconstructed",
        "printed": ";".join(printed),
    }


def _leader(army: Row, nation: str) -> Row:
    real = next((row for row in history_rows("armies") if row["id"] == army["army"]), None)
    return _row(
        army,
        nation,
        "leader",
        id=f"{army['army']}-leader" if real else "fr-foch",
        name=f"{army['leader']} ({real['name']})" if real else army["leader"],
        label=real["label"] if real else "Foch",
        faces=LEADER_FACES,
        arrives=1 if real else FOCH_ARRIVES,
        special="" if real else "foch",
        formations=army["army"] if real else FOCHS_ARMIES,
    )


def _block(army: Row, group: Row) -> Row:
    block = group["id"]
    real = formations().get(group["id"])
    divisions = [formations()[name] for name in split_list(group["divisions"])]
    divisions = divisions or list(first_commands()[block].divisions)
    nation = divisions[0].nation
    name = group["name"] or formations()[block].name
    names = [block] if real else []
    names += [division.id for division in divisions]
    return _row(
        army,
        nation,
        divisions[0].arm,
        id=block,
        name=name if NATIONALITIES[nation] in name else f"{NATIONALITIES[nation]} {name}",
        label=group["label"] or formations()[block].label,
        faces=faces(block, divisions),
        arrives=group["arrives"],
        special=group["special"],
        formations=";".join(dict.fromkeys(names)),
    )


def rows() -> Iterator[Row]:
    groups = read_rows(FOLDER / "groupings.csv")
    for army in read_rows(FOLDER / "armies.csv"):
        blocks = [_block(army, group) for group in groups if group["army"] == army["army"]]
        if army["leader"]:
            yield _leader(army, blocks[0]["nation"])
        yield from blocks


if __name__ == "__main__":
    write_rows(FOLDER / "units.csv", list(rows()))
