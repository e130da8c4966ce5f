"""One order of battle, down to divisions, for any day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import pairwise

from histwar.history.days import days_between, history_rows, timelines
from histwar.resources import split_list


@dataclass(frozen=True)
class Formation:
    id: str
    name: str
    label: str
    nation: str
    echelon: str
    arm: str
    grade: str


@dataclass(frozen=True)
class Command:
    """A corps, or a division that answers straight to an army."""

    formation: Formation
    divisions: tuple[Formation, ...]

    @property
    def men(self) -> int:
        return sum(map(establishment, self.divisions))


@dataclass(frozen=True)
class Movement:
    day: date
    formation: Formation
    kind: str
    from_army: str | None
    to_army: str | None
    note: str


@cache
def formations() -> dict[str, Formation]:
    return {row["id"]: Formation(**row) for row in history_rows("formations")}


@cache
def establishment(division: Formation) -> int:
    """Men at full strength. Losses are not deducted."""
    fields = ("nation", "arm", "grade", "echelon")
    return next(
        int(row["men"])
        for row in history_rows("establishments")
        if all(row[field] == getattr(division, field) for field in fields)
    )


def is_in_the_field(army: str, day: date) -> bool:
    sector = timelines("sectors", "army")[army].on(day)
    return sector is not None and sector["posture"] != "ended"


@cache
def lineups(day: date) -> dict[str, tuple[Command, ...]]:
    """Each army's commands, in their order along the front from the sea to Switzerland."""
    listed = {}
    for army, timeline in timelines("lineups", "army").items():
        row = timeline.on(day)
        if row and is_in_the_field(army, day):
            listed[army] = split_list(row["formations"])
    # A division that an army lists by itself is detached from its corps for that time.
    detached = {name for names in listed.values() for name in names}
    members: dict[str, list[Formation]] = {}
    for division, timeline in timelines("attachments", "division").items():
        row = timeline.on(day)
        if row and division not in detached:
            members.setdefault(row["corps"], []).append(formations()[division])

    def command(formation: Formation) -> Command:
        if formation.echelon == "corps":
            return Command(formation, tuple(members.get(formation.id, ())))
        return Command(formation, (formation,))

    return {
        army: tuple(command(formations()[name]) for name in names) for army, names in listed.items()
    }


@cache
def army_of_each(day: date) -> dict[Formation, str]:
    return {
        formation: army
        for army, commands in lineups(day).items()
        for command in commands
        for formation in (command.formation, *command.divisions)
    }


def movements() -> Iterator[Movement]:
    """Every arrival, transfer and withdrawal, found by comparing each day with the last."""
    reasons = {row["formation"]: row["reason"] for row in history_rows("departures")}
    armies = {day: army_of_each(day) for day in days_between()}
    last_seen = {formation: day for day, found in armies.items() for formation in found}
    last_army = dict(next(iter(armies.values())))
    for yesterday, day in pairwise(armies):
        for formation in formations().values():
            before, now = armies[yesterday].get(formation), armies[day].get(formation)
            if now and now != before:
                kind = "transfer" if formation in last_army else "arrival"
                yield Movement(day, formation, kind, last_army.get(formation), now, "")
                last_army[formation] = now
            elif before and not now and last_seen[formation] < day:
                note = reasons[formation.id]
                yield Movement(day, formation, "withdrawal", before, None, note)
            elif before and not now:
                yield Movement(day, formation, "in transit", before, None, "")
