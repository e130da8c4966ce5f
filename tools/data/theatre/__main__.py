"""Rebuilds data/theatre: python -m tools.data.theatre NATURAL_EARTH_FOLDER"""

import argparse
from pathlib import Path

import shapely

from histwar.resources import DATA
from tools.data.output import write_layer
from tools.data.theatre import areas, gazetteer, lines, points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("natural_earth", type=Path, help="a folder that holds the 1:10m shapefiles")
    natural_earth = parser.parse_args().natural_earth

    gazetteer.build()
    countries = list(areas.countries(natural_earth))
    land = shapely.union_all([country["geometry"] for country in countries])
    layers = {
        "countries": countries,
        "relief": areas.relief(land),
        "forests": areas.forests(land),
        "marshes": areas.marshes(),
        "rivers": lines.rivers(natural_earth),
        "railways": lines.railways(natural_earth),
        "towns": points.towns(countries),
        "forts": points.forts(),
        "regions": points.regions(),
    }
    for name, rows in layers.items():
        write_layer(DATA / "theatre" / f"{name}.geojson", rows)


if __name__ == "__main__":
    main()
