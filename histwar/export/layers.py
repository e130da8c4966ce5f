"""A board, a day or both, as GeoJSON or a GeoPackage."""

import json
import tempfile
from datetime import date
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio
import shapely

from histwar.geo.board import shared_board
from histwar.history.campaign import campaign
from histwar.staging.control import held_ground
from histwar.staging.games import outside_span
from histwar.staging.supply import supply


def _plain(layer: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """With one geometry, and no value that a GIS has no type for."""

    def value(given: object) -> object:
        if isinstance(given, list | tuple):
            return ";".join(map(str, given))
        return given.isoformat()[:10] if isinstance(given, date) else given

    shapes = layer.select_dtypes("geometry").columns
    fields = pd.DataFrame(layer.drop(columns=shapes)).map(value)
    # RFC 7946 has outer rings run anticlockwise, and holes clockwise.
    wound = shapely.orient_polygons(layer.geometry.to_numpy())
    found = gpd.GeoDataFrame(fields, geometry=wound, crs="EPSG:4326")
    return found.reset_index(drop=layer.index.name in (None, *fields))


def layers_of(day: date | None, design: str | None) -> dict[str, gpd.GeoDataFrame]:
    found: dict[str, gpd.GeoDataFrame] = {}
    if design:
        found |= {"cells": shared_board(design).cells, "sides": shared_board(design).sides}
    if day:
        history = campaign()
        held = held_ground(design, day)
        battles = history.battles
        columns = {"holder": list(held), "provenance": "reconstructed"}
        begun, ended = (pd.to_datetime(battles[end]).dt.date for end in ("start", "end"))
        found |= {
            "control": gpd.GeoDataFrame(columns, geometry=list(held.values()), crs="EPSG:4326"),
            "front": history.front(day),
            "armies": history.armies(day),
            "divisions": history.order_of_battle(day),
            "battles": battles[(begun <= day) & (day <= ended)],
        }
        if design and not outside_span(design, day):
            found["supply"] = supply(design, day)
    return {name: _plain(layer) for name, layer in found.items() if len(layer)}


def geojson(layers: dict[str, gpd.GeoDataFrame]) -> bytes:
    """One collection, in which each feature names its `layer`."""
    features = [
        feature
        for name, layer in layers.items()
        for feature in json.loads(layer.assign(layer=name).to_json(drop_id=True))["features"]
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def geopackage(layers: dict[str, gpd.GeoDataFrame]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "layers.gpkg"
        for name, layer in layers.items():
            pyogrio.write_dataframe(layer, path, name, driver="GPKG")
        return path.read_bytes()


WRITERS = {".geojson": geojson, ".gpkg": geopackage}
