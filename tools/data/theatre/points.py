"""Towns, forts and the names of regions."""

from collections.abc import Iterator

import shapely

from histwar.geo.places import locate, plain_name
from histwar.resources import DATA, read_rows
from tools.data.output import Row
from tools.data.theatre.gazetteer import INPUTS


def towns(countries: list[Row]) -> Iterator[Row]:
    places = read_rows(DATA / "theatre" / "places.csv")
    provenance = {row["name"]: row["provenance"] for row in places}
    for row in read_rows(INPUTS / "town_ranks.csv"):
        point = shapely.Point(locate(row["name"]))
        yield {
            "name": plain_name(row["name"]),
            "rank": int(row["rank"]),
            "country": min(countries, key=lambda c: c["geometry"].distance(point))["name"],
            "provenance": provenance[row["name"]],
            "geometry": point,
        }


def forts() -> Iterator[Row]:
    for row in read_rows(INPUTS / "forts.csv"):
        yield {
            "name": row["name"],
            "country": row["country"],
            "kind": row["kind"],
            "radius_km": float(row["radius_km"]),
            "works": int(row["works"]),
            "provenance": "reconstructed",
            "geometry": shapely.Point(locate(row["place"])),
        }


def regions() -> Iterator[Row]:
    for row in read_rows(INPUTS / "outlines.csv"):
        if row["layer"] in ("country", "sea", "region"):
            yield {
                "name": row["name"],
                "kind": row["layer"],
                "provenance": "reconstructed",
                "geometry": shapely.Point(locate(row["places"])),
            }
