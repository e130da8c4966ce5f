"""A study's tables and maps, for a spreadsheet or for QGIS."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import pyogrio
from numpy.typing import NDArray
from pyogrio.errors import DataSourceError

from histwar.analysis.study_report import CAUTION
from histwar.errors import InputError
from histwar.files import replacing
from histwar.geo.board import shared_board
from histwar.history.campaign import campaign
from histwar.material.writing import as_text


def write_csv(path: str | os.PathLike[str], runs: pd.DataFrame) -> None:
    with replacing(path) as partial:
        # The mark tells Excel that it is UTF-8.
        runs.map(as_text).to_csv(partial, index=False, encoding="utf-8-sig")


def write_geopackage(
    path: str | os.PathLike[str],
    design: str,
    days: Sequence[date],
    shares: Mapping[Any, NDArray[np.float64]],
    tables: Mapping[str, pd.DataFrame],
) -> None:
    """`shares` has, for each arm, a row per day and a column per cell."""
    cells, layers = shared_board(design).cells, dict(tables)
    for arm, held in shares.items():
        by_day = pd.DataFrame(held.T.round(3), cells.index, [str(day) for day in days])
        layers[f"german_held_{arm}"] = gpd.GeoDataFrame(
            by_day, geometry=cells.geometry
        ).reset_index()
    layers["real_front"] = pd.concat([campaign().front(day).assign(date=str(day)) for day in days])
    with replacing(path, ".gpkg") as partial:
        try:
            for name, layer in layers.items():
                about = {"DESCRIPTION": "Reconstructed." if name == "real_front" else CAUTION}
                pyogrio.write_dataframe(layer, partial, name, driver="GPKG", layer_options=about)
        except DataSourceError as error:
            raise InputError(f"Cannot save to {path}: its folder is missing or locked.") from error
