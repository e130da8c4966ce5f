"""What a design's builder hands on, and the steps that the warped hex boards share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from histwar.geo.projection import Coords, shape_to_km, to_km
from histwar.geo.theatre import country_shape, layer
from histwar.resources import DATA, read_rows
from tools.data.boards import lattice

Cells = dict[str, shapely.Geometry]
Fields = dict[str, Any]

MAINLAND = ("France", "Germany", "Belgium", "Luxembourg", "Netherlands", "Switzerland")
# Hints are places that a rulebook implies but does not name outright. They pull gently.
HINT_WEIGHT = 0.1


@dataclass
class Layout:
    """Cells in kilometres, and how the design words what is found in them."""

    cells: Cells
    terrain: Callable[[str, Fields], Fields]
    side_terrain: Callable[[Fields], Fields]
    borders_follow_rivers: bool = False
    fit: Fields = field(default_factory=dict)


def ground_km(*countries: str) -> shapely.Geometry:
    shape = shape_to_km(country_shape(*countries).segmentize(0.1))
    shapely.prepare(shape)
    return shape


def solid_block(cells: Cells, keep: Callable[[shapely.Geometry], bool]) -> Cells:
    """The kept cells that form one block, and any that the block encloses."""
    kept = shapely.coverage_union_all([shape for shape in cells.values() if keep(shape)])
    block = shapely.Polygon(max(shapely.get_parts(kept), key=lambda part: part.area).exterior)
    shapely.prepare(block)
    return {name: shape for name, shape in cells.items() if block.contains(shape.centroid)}


def warped_hexes(
    design: str,
    centres: dict[str, Coords],
    keep: Callable[[shapely.Geometry], bool] = lambda shape: True,
) -> tuple[Cells, Fields]:
    folder = DATA / "designs" / design
    named = read_rows(folder / "clues.csv")
    rows = named + read_rows(folder / "hints.csv")
    listed = np.arange(len(rows)) < len(named)
    clues = lattice.Clues(
        ground=to_km([(float(row["lon"]), float(row["lat"])) for row in rows]),
        centres=np.array([centres[row["cell"]] for row in rows]),
        allowance=np.full(len(rows), lattice.INSIDE),
        weight=np.where(listed, 1.0, HINT_WEIGHT),
    )
    # Fortresses always get their printed hex. Chief cities do too, unless that stretches the board.
    forts = layer("forts")
    towns = layer("towns")
    fortresses = set(forts["name"][forts["kind"] == "ring"])
    fits = [
        lattice.stiffest_fit(clues, listed, np.array([row["place"] in landmarks for row in rows]))
        for landmarks in (fortresses | set(towns["name"][towns["rank"] == 1]), fortresses)
    ]
    strict, loose = (lattice.worst_stretch(clues.centres, lattice.fit(*fit)) for fit in fits)
    clues, stiffness = fits[0] if strict < loose + 0.05 else fits[1]
    warp = lattice.fit(clues, stiffness)
    cells = solid_block(lattice.hexagons(centres, warp), keep)
    return cells, {
        "worst_stretch": lattice.worst_stretch(np.array([centres[cell] for cell in cells]), warp),
        "leave_one_out": lattice.leave_one_out(clues, stiffness, listed),
    }
