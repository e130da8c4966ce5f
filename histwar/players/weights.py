"""How a general weighs things, for each side of each design.

tools/data/tune_generals.py sets them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from histwar.designs import find_design
from histwar.resources import read_rows
from histwar.sides import Side


class Weights(NamedTuple):
    """Each is a multiple of the usual."""

    # The strength set against an enemy stack, the urgency of that, and the strength of a screen.
    guard: float = 1
    wariness: float = 1
    screening: float = 1
    # The pull of an objective, the strength sent to one, and how much its defenders put him off.
    ambition: float = 1
    mass: float = 1
    respect: float = 1
    # How much it puts him off that an objective is deep, or that troops are far from a task.
    patience: float = 1
    economy: float = 1
    # The odds that he attacks at, those at which he gives ground, and how far he strays to attack.
    odds: float = 1
    stubbornness: float = 1
    pugnacity: float = 1
    # What it costs to stand exposed, unsupplied or crowded, and the lure of an undefended prize.
    caution: float = 1
    unsupplied_cost: float = 1
    crowding: float = 1
    greed: float = 1
    # How much he shuns a place that has enemy ground all round it.
    cohesion: float = 1


def weights_file(design: str) -> Path:
    return find_design(design).folder / "generals.csv"


@cache
def weights_of(design: str, side: Side) -> Weights:
    rows = read_rows(weights_file(design)) if weights_file(design).exists() else []
    own = (row for row in rows if row["side"] == side)
    return next(
        (Weights(*(float(row.get(name, 1)) for name in Weights._fields)) for row in own), Weights()
    )
