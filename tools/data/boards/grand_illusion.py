"""Grand Illusion: 107 hexes, numbered down each column from the north-west."""

import numpy as np

from tools.data.boards.lattice import COLUMN_STEP
from tools.data.boards.layout import Fields, Layout, warped_hexes

FIRST_HEXES = (1, 7, 14, 23, 32, 42, 52, 62, 71, 81, 91, 100, 105, 108)
HEXES_DOWN = (3, 2.5, 0, -0.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 6.5, 8)


def terrain(cell: str, found: Fields) -> Fields:
    if found["forest"] > 0.55 and found["metres"] > 350:
        return {"terrain": "+2"}
    broken = found["forest"] > 0.22 or found["marsh"] > 0.04 or found["relief"] > 300
    return {"terrain": "+1" if broken else "no modifier"}


def side_terrain(found: Fields) -> Fields:
    slow = found["river_size"] >= 3 or found["forest"] > 0.7
    return {"river_class": "river" if found["river"] else "", "terrain": "slow" if slow else ""}


def layout() -> Layout:
    centres = {
        str(number): np.array([column * COLUMN_STEP, -(down + number - FIRST_HEXES[column])])
        for column, down in enumerate(HEXES_DOWN)
        for number in range(FIRST_HEXES[column], FIRST_HEXES[column + 1])
    }
    cells, fit = warped_hexes("grand-illusion", centres)
    return Layout(cells, terrain, side_terrain, fit=fit)
