"""Schlieffen's War: `RRCC`, rows running east to west and counted westward. It is not warped."""

import numpy as np

from histwar.designs.schlieffen.components.hexes import EASTERN_PARIS
from histwar.geo.places import locate
from histwar.geo.projection import to_km
from histwar.resources import DATA, read_rows
from tools.data.boards import lattice
from tools.data.boards.layout import Fields, Layout, ground_km, solid_block

HEX_KM = 26
ROWS = range(6, 28)
COLUMNS = range(1, 23)
ANTWERP_ROW = 8
ANTWERP_COLUMN = 12
# From Antwerp to the centre of its hex: it brings the Ruhr into 0804.
NUDGE_KM = np.array([0.0, 11.0])
# At this scale, counting every stream would put a river on most hexsides.
LESSER_RIVERS = ("Aube", "Dyle", "Lys", "Meurthe", "Nete", "Ourcq", "Yser")


def side_terrain(found: Fields) -> Fields:
    counts = found["river_size"] > 1 or found["river"] in LESSER_RIVERS
    return {"river_class": "river" if counts else "", "terrain": ""}


def layout() -> Layout:
    # The lattice has columns of flat-topped hexes, so this board's rows are its columns.
    centres = {
        f"{row:02}{column:02}": np.array([row * lattice.COLUMN_STEP, column - row % 2 / 2])
        for row in ROWS
        for column in COLUMNS
    }
    anchor = centres[f"{ANTWERP_ROW:02}{ANTWERP_COLUMN:02}"]
    steps = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])
    ground = to_km(locate("Antwerp")) + NUDGE_KM - HEX_KM * steps[:, ::-1]
    hexes = lattice.hexagons(centres, lattice.Warp(ground, anchor + steps))
    # 3.2: the Netherlands and Switzerland have no hexes.
    at_war = ground_km("France", "Germany", "Belgium", "Luxembourg")
    neutral = ground_km("Netherlands", "Switzerland")
    cells = solid_block(
        hexes,
        lambda shape: (shape & at_war).area > max((shape & neutral).area, 0.08 * shape.area),
    )
    cities = {
        row["town"]: row["heavy_fortress"] == "yes"
        for row in read_rows(DATA / "designs" / "schlieffen" / "cities.csv")
    }

    def terrain(cell: str, found: Fields) -> Fields:
        here = [town for town in found["towns"] if town in cities]
        if here or cell == EASTERN_PARIS:
            kind = "city"
        elif found["marsh"] > 0.13:
            kind = "marsh"
        elif found["metres"] > 400 or found["relief"] > 280:
            kind = "rough"
        else:
            kind = "forest" if found["forest"] > 0.35 else "clear"
        fortress = cell == EASTERN_PARIS or any(cities[town] for town in here)
        return {"terrain": kind, "heavy_fortress": fortress}

    return Layout(cells, terrain, side_terrain)
