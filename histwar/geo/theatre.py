"""The ground of 1914, as GeoDataFrames."""

from collections.abc import Sequence
from functools import cache

import geopandas as gpd
import numpy as np
import shapely

from histwar.geo.layers import read_layer
from histwar.geo.projection import Coords, to_km
from histwar.markup import Macros
from histwar.resources import DATA

_HTML = Macros("notebook.html")


@cache
def layer(name: str) -> gpd.GeoDataFrame:
    """The shared copy, which must not be changed."""
    return read_layer(DATA / "theatre" / f"{name}.geojson")


@cache
def country_shape(*names: str) -> shapely.Geometry:
    countries = layer("countries")
    shape = shapely.union_all(countries.geometry[countries["name"].isin(names)].values)
    shapely.prepare(shape)
    return shape


def country_at(lon: float, lat: float) -> str | None:
    names = layer("countries")["name"]
    return next((n for n in names if shapely.intersects_xy(country_shape(n), lon, lat)), None)


class Theatre:
    """Each layer is the caller's own copy, in EPSG:4326, with a `provenance` column."""

    def __init__(self) -> None:
        self.countries: gpd.GeoDataFrame = layer("countries").copy()
        self.relief: gpd.GeoDataFrame = layer("relief").copy()
        self.forests: gpd.GeoDataFrame = layer("forests").copy()
        self.marshes: gpd.GeoDataFrame = layer("marshes").copy()
        self.rivers: gpd.GeoDataFrame = layer("rivers").copy()
        self.railways: gpd.GeoDataFrame = layer("railways").copy()
        self.forts: gpd.GeoDataFrame = layer("forts").copy()
        self.towns: gpd.GeoDataFrame = layer("towns").copy()

    def _repr_html_(self) -> str:
        return _HTML.theatre(vars(self))


def theatre() -> Theatre:
    """The frontiers, relief, rivers, railways, forts and towns of July 1914."""
    return Theatre()


@cache
def _towns_km(rank: int) -> tuple[list[str], Coords]:
    towns = layer("towns")
    towns = towns[towns["rank"] <= rank]
    return list(towns["name"]), to_km(shapely.get_coordinates(towns.geometry))


def nearest_town(place: Sequence[float], rank: int = 4) -> str:
    """Of those of a rank or greater. A capital's is 1."""
    names, points = _towns_km(rank)
    return names[np.linalg.norm(points - to_km(place), axis=1).argmin()]
