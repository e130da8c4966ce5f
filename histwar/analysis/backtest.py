"""How near the historical players, under one design's rules, keep to the real front."""

from concurrent.futures import Executor
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from histwar.analysis.study import Study, what_if
from histwar.designs import find_design
from histwar.errors import InputError
from histwar.geo.board import shared_board
from histwar.geo.projection import shape_to_km
from histwar.history.front import front_on
from histwar.players.computer import HISTORICAL
from histwar.staging.situation import cell_holders

SAMPLE_KM = 5
SECTOR_KM = 100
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


def _along(line: shapely.Geometry) -> NDArray[np.object_]:
    parts = shapely.get_parts(
        shapely.line_merge(
            shapely.multilinestrings(
                [part for part in shapely.get_parts(line) if part.geom_type == "LineString"]
            )
        )
    )
    spots = [part.interpolate(np.arange(SAMPLE_KM / 2, part.length, SAMPLE_KM)) for part in parts]
    return np.concatenate(spots) if spots else np.array([], dtype=object)


@cache
def _real_front(design: str, day: date) -> tuple[shapely.Geometry, NDArray[np.object_]]:
    """As much of it as lies on the board."""
    line = shapely.union_all(list(front_on(day).drawn.values())) & _board_outline(design)
    return line, _along(line)


@cache
def _board_outline(design: str) -> shapely.Geometry:
    return shape_to_km(shared_board(design).cells.union_all()).buffer(0.1)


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
    return float(_invadable_km2(design)[invaded(design, german)].sum())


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


class FrontError(NamedTuple):
    # The mean distance from each front to the other, taken both ways and averaged.
    mean_km: float
    # The mean distance from the real front's worst sector.
    worst_sector_km: float


def front_error(design: str, german: Held, day: date) -> FrontError:
    front = main_front(design, german)
    (real, real_spots) = _real_front(design, day)
    if front.is_empty:
        return FrontError(float("nan"), float("nan"))
    from_real = shapely.distance(real_spots, front)
    sectors = np.array_split(from_real, max(round(len(from_real) * SAMPLE_KM / SECTOR_KM), 1))
    return FrontError(
        mean_km=float(shapely.distance(_along(front), real).mean() + from_real.mean()) / 2,
        worst_sector_km=float(max(sector.mean() for sector in sectors)),
    )


def backtest(
    design: str, runs: int = 20, seed: int = 1, executor: Executor | None = None
) -> pd.DataFrame:
    """A row per date: the median errors of the front, and that of a front that never moves."""
    return front_errors(what_if(design, None, runs, seed, HISTORICAL, HISTORICAL, executor))


def front_errors(study: Study) -> pd.DataFrame:
    if not study._paired:
        raise InputError("The backtest was stopped before any run had finished.")
    design = study.design
    held = np.stack([study._held("baseline", run) for run in study._paired])
    rows = []
    opening = study._spec.opening().view("both").control
    still = shared_board(design).cells.index.map(opening.get).to_numpy() == "german"
    for at, day in enumerate(study._days):
        grounds, runs = np.unique(held[:, at], axis=0, return_inverse=True)
        measures = [(*front_error(design, g, day), ground_share(design, g, day)) for g in grounds]
        mean, worst, share = np.nanmedian(np.array(measures)[runs.ravel()], axis=0)
        rows.append(
            {
                "date": day,
                "front_error_km": round(mean, 1),
                "static_front_error_km": round(front_error(design, still, day).mean_km, 1),
                "worst_sector_error_km": round(worst, 1),
                "invaded_ground_share": round(share, 2),
            }
        )
    return pd.DataFrame(rows).assign(provenance="reconstructed")
