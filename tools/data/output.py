"""Writes data files so that a rebuild gives small, readable diffs."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import shapely
from shapely.geometry import mapping

Row = Mapping[str, Any]

# About ten metres.
DECIMALS = 4


def write_layer(path: Path, rows: Iterable[Row]) -> None:
    """A GeoJSON feature per line. Each row holds its shape, in degrees, as `geometry`."""
    lines = []
    for row in rows:
        shape = shapely.transform(row["geometry"], lambda coords: coords.round(DECIMALS))
        # RFC 7946 has outer rings run anticlockwise, and holes clockwise.
        shape = shapely.orient_polygons(shape)
        properties = {key: value for key, value in row.items() if key != "geometry"}
        feature = {"type": "Feature", "properties": properties, "geometry": mapping(shape)}
        lines.append(json.dumps(feature, ensure_ascii=False, separators=(",", ":")))
    body = ",\n".join(lines)
    path.write_text(f'{{"type":"FeatureCollection","features":[\n{body}\n]}}\n', encoding="utf-8")


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
