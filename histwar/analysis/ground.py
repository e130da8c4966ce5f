"""The front and the invaded ground, from which of a board's cells the Germans hold."""

from datetime import date
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from histwar.designs import find_design
from histwar.geo.board import shared_board
from histwar.geo.projection import shape_to_km
from histwar.staging.situation import cell_holders

INVADED = ("France", "Belgium", "Luxembourg")
Held = NDArray[np.bool_]


@cache
def _sides(design: str) -> tuple[NDArray[np.int_], NDArray[np.object_]]:
    """The pairs of neighbouring cells that are in play, and the line between each pair."""
    board = shared_board(design)
    rules = find_design(design).rules
    assert rules is not None, "only a design that can be played has a study"
    options = {name: option.default for name, option in rules.options.items()}
    in_play = rules.set_up(next(iter(rules.scenarios)), options).components.graph.ids
    sides = board.sides[board.sides["cell"].isin(in_play) & board.sides["neighbour"].isin(in_play)]
    pairs = np.stack([board.cells.index.get_indexer(sides[end]) for end in ("cell", "neighbour")])
    return pairs, np.array([shape_to_km(line) for line in sides.geometry], dtype=object)


def _largest_part(pairs: NDArray[np.int_], cells: Held) -> Held:
    inside = pairs[:, cells[pairs[0]] & cells[pairs[1]]]
    links = coo_array((np.ones(inside.shape[1]), tuple(inside)), shape=(len(cells),) * 2)
    parts = connected_components(links, directed=False)[1]
    return cells & (parts == np.bincount(parts[cells], minlength=1).argmax())


def main_front(design: str, german: Held) -> shapely.Geometry:
    """Between each side's largest stretch of ground. Pockets and raids do not count."""
    pairs, lines = _sides(design)
    entente = _largest_part(pairs, ~_largest_part(pairs, german))
    return shapely.union_all(lines[entente[pairs[0]] != entente[pairs[1]]])


@cache
def _invadable_km2(design: str) -> NDArray[np.float64]:
    cells = shared_board(design).cells
    areas = np.array([shape_to_km(shape).area for shape in cells.geometry])
    return np.where(cells["country"].isin(INVADED), areas, 0)


def invaded(design: str, german: Held) -> Held:
    """Every cell outside the Entente's main stretch of ground, so pockets count as lost."""
    pairs, _ = _sides(design)
    in_play = np.isin(np.arange(len(german)), pairs)
    return in_play & ~_largest_part(pairs, ~german & in_play)


def invaded_km2(design: str, german: Held) -> float:
    """Of France, Belgium and Luxembourg."""
    return float(invaded_km2_by_day(design, german[np.newaxis])[0])


def invaded_km2_by_day(design: str, german: Held) -> NDArray[np.float64]:
    """`german` has a row per day. The days are searched as one graph, which is far quicker."""
    pairs, _ = _sides(design)
    changed = np.r_[True, (german[1:] != german[:-1]).any(axis=1)]
    in_play = np.isin(np.arange(german.shape[1]), pairs)
    free = ~german[changed] & in_play
    days, links = np.nonzero(free[:, pairs[0]] & free[:, pairs[1]])
    ends = pairs[:, links] + days * free.shape[1]
    graph = coo_array((np.ones(len(links), np.int8), tuple(ends)), shape=(free.size,) * 2)
    parts = connected_components(graph, directed=False)[1].reshape(free.shape)
    sizes = np.bincount(parts.ravel(), weights=free.ravel())[parts]
    main = free & (sizes == sizes.max(axis=1, keepdims=True))
    return ((in_play & ~main) @ _invadable_km2(design))[changed.cumsum() - 1]


@cache
def really_held(design: str, day: date) -> Held:
    return np.array(cell_holders(design, day)) == "german"


def ground_share(design: str, german: Held, day: date) -> float:
    return overlap(design, german, really_held(design, day))


def overlap(design: str, german: Held, other: Held) -> float:
    """Of the ground that is invaded on either of two maps, the share that is on both."""
    ours, real = invaded(design, german), invaded(design, other)
    areas = _invadable_km2(design)
    either = areas[ours | real].sum()
    return float(areas[ours & real].sum() / either) if either else 1.0
