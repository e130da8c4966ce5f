"""Rivers and railways."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely.ops import nearest_points

from histwar.geo.places import locate
from histwar.geo.projection import shape_to_degrees, to_km
from histwar.resources import read_rows, split_list
from tools.data.output import Row
from tools.data.theatre import sources
from tools.data.theatre.gazetteer import INPUTS
from tools.data.theatre.tracing import Linework, trace


def rivers(natural_earth: Path) -> Iterator[Row]:
    named = sources.natural_earth(natural_earth, "rivers_lake_centerlines").geometry
    lineworks = [Linework(lines, longest_detour=2.6) for lines in (sources.wdbii_rivers(), named)]
    rows = read_rows(INPUTS / "rivers.csv")
    courses = {}
    surveyed = {}
    for row in rows:
        towns = to_km([locate(place) for place in split_list(row["places"])])
        pieces = max(
            (trace(towns, linework) for linework in lineworks),
            key=lambda pieces: sum(followed for _, followed in pieces),
        )
        courses[row["name"]] = np.vstack([towns[:1], *(piece[1:] for piece, _ in pieces)])
        surveyed[row["name"]] = np.mean([followed for _, followed in pieces]) >= 0.5
    for row in rows:
        course = shapely.LineString(courses[row["name"]])
        if row["joins"]:
            end = shapely.Point(course.coords[-1])
            mouth, _ = nearest_points(shapely.LineString(courses[row["joins"]]), end)
            course = shapely.LineString([*course.coords[:-1], mouth.coords[0]])
        yield {
            "name": row["name"],
            "size": int(row["size"]),
            "provenance": "sourced" if surveyed[row["name"]] else "reconstructed",
            "geometry": shape_to_degrees(course),
        }


def railways(natural_earth: Path) -> Iterator[Row]:
    # Only 1914 routes are listed, so high-speed lines and the Channel Tunnel are never followed.
    linework = Linework(sources.natural_earth(natural_earth, "railroads").geometry, 1.35)
    built = set()
    for row in read_rows(INPUTS / "railways.csv"):
        stations = split_list(row["places"])
        pieces = trace(to_km([locate(station) for station in stations]), linework)
        for (start, end), (piece, followed) in zip(pairwise(stations), pieces, strict=True):
            if frozenset((start, end)) not in built:
                built.add(frozenset((start, end)))
                line = shapely.LineString(piece)
                yield {
                    "start": start,
                    "end": end,
                    "tracks": int(row["tracks"]),
                    "length_km": round(line.length, 1),
                    "course": "sourced" if followed else "reconstructed",
                    "provenance": "reconstructed",
                    "geometry": shape_to_degrees(line),
                }
