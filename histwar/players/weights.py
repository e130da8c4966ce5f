"""How a commander weighs things. The general has his own weights for each side of each design.

tools/data/tune_generals.py sets them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from histwar.designs import find_design
from histwar.players.commanders.doctrine import Temper
from histwar.resources import read_rows
from histwar.sides import Side

DAYS_OF_HASTE = 5


class Weights(NamedTuple):
    """Each is a multiple of the usual."""

    # The odds that he attacks at, and how far he strays to attack.
    odds: float = 1
    pugnacity: float = 1
    # What it costs to stand exposed, unsupplied or crowded, and the lure of an undefended prize.
    caution: float = 1
    unsupplied_cost: float = 1
    crowding: float = 1
    greed: float = 1
    # How much he shuns a place that has enemy ground all round it.
    cohesion: float = 1
    # The odds at which he gives ground, and at which he attacks, and how far he outruns his plan.
    stubbornness: float = 1
    boldness: float = 1
    haste: float = 1
    # How long he keeps to a plan that is going badly.
    faith: float = 1
    # One more than the corps that he will spare to take victory places that lie open.
    raiding: float = 1

    @property
    def raids(self) -> int:
        return max(round(self.raiding - 1), 0)

    def temper(self) -> Temper:
        usual = Temper()
        return usual._replace(
            give_way=usual.give_way * self.stubbornness,
            rally=usual.rally * self.stubbornness,
            press_on=usual.press_on * self.boldness,
            strike=usual.strike * self.boldness,
            faith=usual.faith * self.faith,
            haste=DAYS_OF_HASTE * (self.haste - 1),
        )


def weights_file(design: str) -> Path:
    return find_design(design).folder / "generals.csv"


@cache
def weights_of(design: str, side: Side) -> Weights:
    rows = read_rows(weights_file(design)) if weights_file(design).exists() else []
    own = (row for row in rows if row["side"] == side)
    return next(
        (Weights(*(float(row.get(name, 1)) for name in Weights._fields)) for row in own), Weights()
    )
