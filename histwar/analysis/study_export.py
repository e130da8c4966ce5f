"""A study's tables and maps, for a spreadsheet or for QGIS."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
import pyogrio
from numpy.typing import NDArray
from pyogrio.errors import DataSourceError

from histwar.analysis import study_file
from histwar.analysis.labels import Label
from histwar.analysis.study_report import CAUTION
from histwar.engine.saving.save_file import format_of
from histwar.errors import InputError
from histwar.files import replacing
from histwar.geo.board import shared_board
from histwar.history.campaign import campaign
from histwar.spreadsheets.writing import as_text

HELD_KEY = "For each date, the share of runs in which the cell is German-held."


def destination(given: object) -> Path:
    """An export cannot be opened again, so it never takes the place of what can."""
    path = study_file.destination(given)
    if kind := format_of(path):
        raise InputError(f"{path.name} is a saved {kind.noun}. Export to another file.")
    return path


def _as_cell(value: object) -> object:
    return as_text("; ".join(value) if isinstance(value, list) else value)


def write_csv(path: str | os.PathLike[str], table: pd.DataFrame, label: Label) -> None:
    cells = label.on(table).astype(object).map(_as_cell, na_action="ignore")
    with replacing(destination(path)) as partial:
        # The mark tells Excel that it is UTF-8.
        cells.to_csv(partial, index=False, encoding="utf-8-sig")


def write_geopackage(
    path: str | os.PathLike[str],
    design: str,
    days: Sequence[date],
    shares: Mapping[Any, NDArray[np.float64]],
    tables: Mapping[str, pd.DataFrame],
    label: Label,
) -> None:
    """`shares` has, for each arm, a row per day and a column per cell."""
    cells = shared_board(design).cells
    layers = dict(tables)
    subject = f"{label.title}. {label.game}. {label.dates}. {label.question}"
    descriptions = dict.fromkeys([*tables, "about"], f"{subject} {CAUTION}")
    layers["about"] = pd.DataFrame([asdict(label)])
    for arm, held in shares.items():
        by_day = pd.DataFrame(held.T.round(3), cells.index, [str(day) for day in days])
        layers[f"german_held_{arm}"] = gpd.GeoDataFrame(
            by_day, geometry=cells.geometry
        ).reset_index()
        descriptions[f"german_held_{arm}"] = f"{subject} {HELD_KEY} {CAUTION}"
    descriptions["real_front"] = "The real front on each date. Reconstructed."
    layers["real_front"] = pd.concat([campaign().front(day).assign(date=str(day)) for day in days])
    with replacing(destination(path), ".gpkg") as partial:
        try:
            for name, layer in layers.items():
                about = {"DESCRIPTION": descriptions[name]}
                pyogrio.write_dataframe(layer, partial, name, driver="GPKG", layer_options=about)
        except DataSourceError as error:
            raise InputError(f"Cannot save to {path}: its folder is missing or locked.") from error
