"""How near the historical players, under one design's rules, keep to the real front."""

from concurrent.futures import Executor
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray

from histwar.analysis.ground import Held, ground_share, main_front
from histwar.analysis.study import Study, begin
from histwar.analysis.study_spec import study_spec
from histwar.errors import InputError
from histwar.geo.board import shared_board
from histwar.geo.projection import shape_to_km
from histwar.history.front import front_on
from histwar.players.computer import HISTORICAL

SAMPLE_KM = 5
SECTOR_KM = 100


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


def historical_study(design: str, runs: int, seed: int, executor: Executor | None) -> Study:
    spec = study_spec(design, None, seed, (HISTORICAL, HISTORICAL))
    return begin(spec, runs, None).resume(executor)


def backtest(
    design: str, runs: int = 20, seed: int = 1, executor: Executor | None = None
) -> pd.DataFrame:
    """A row per date: the median errors of the front, and that of a front that never moves."""
    return front_errors(historical_study(design, runs, seed, executor))


def front_errors(study: Study) -> pd.DataFrame:
    if not study._paired:
        raise InputError("The backtest was stopped before any run had finished.")
    design = study.design
    held = np.stack([study._arm("baseline").film(run).held for run in study._paired])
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
