"""Builds the inset of Europe: python -m tools.data.europe

The coast is Natural Earth's 1:110m land, which is in the public domain and comes with pyogrio. The
two empires' frontiers of 1914 are our own rough outlines.
"""

from pathlib import Path

import geopandas as gpd
import pyogrio
import shapely

from histwar.render.europe import EUROPE, WINDOW

LAND = Path(pyogrio.__file__).parent / "tests" / "fixtures" / "naturalearth_lowres"
# Where an outline runs out to sea, the coast cuts it off.
OUTLINES = {
    "Germany": (
        "7 53.8, 7.1 53.2, 6.8 52.2, 6 51.8, 6.2 51.2, 6 50.6, 6.4 49.8, 5.9 49.4, 6.1 49, "
        "7.1 48.5, 7 47.5, 8.6 47.6, 10.2 47.4, 13 47.6, 12.9 48.2, 13.8 48.7, 12.2 50.2, "
        "14.4 51, 16.3 50.6, 18.2 49.9, 19.2 50.1, 18.1 51.1, 17.7 52.2, 18.7 53, 20.5 53.2, "
        "22.8 53.8, 22.8 55, 21.1 55.9, 18 55.1, 13 54.8, 10.2 54.7, 9.7 55.4, 8.2 55.3, 7 53.8"
    ),
    "Austria-Hungary": (
        "9.6 47.5, 10.2 47.4, 13 47.6, 12.9 48.2, 13.8 48.7, 12.2 50.2, 14.4 51, 16.3 50.6, "
        "18.2 49.9, 19.2 50.1, 21.8 50.7, 24 50.5, 26.2 49.6, 26.3 48.2, 25.3 47.2, 26.4 45.8, "
        "24.3 45.5, 22.4 44.7, 19.3 44.9, 19.4 43.5, 18.6 42.3, 13.3 45, 13.5 46.5, 12.4 46.7, "
        "10.8 45.7, 10.4 46.7, 9.6 47.5"
    ),
}


def main() -> None:
    countries = gpd.read_file(LAND / "naturalearth_lowres.shp")
    land = countries.make_valid().union_all() & shapely.box(*WINDOW)
    shapes = {"land": land}
    shapes |= {
        name: shapely.from_wkt(f"POLYGON(({ring}))") & land for name, ring in OUTLINES.items()
    }
    provenance = ["sourced", *["reconstructed"] * len(OUTLINES)]
    wound = shapely.orient_polygons(list(shapes.values()))
    table = gpd.GeoDataFrame(
        {"name": list(shapes), "provenance": provenance}, geometry=wound, crs=4326
    )
    table.to_file(EUROPE, COORDINATE_PRECISION=2)


if __name__ == "__main__":
    main()
