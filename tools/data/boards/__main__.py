"""Rebuilds the boards in data/designs: python -m tools.data.boards [DESIGN ...]"""

import json
import sys
from importlib import import_module
from pathlib import Path

import shapely

from histwar.designs import DESIGNS, find_design
from histwar.geo.projection import shape_to_degrees, to_km
from histwar.resources import read_rows
from tools.data.boards.layout import Fields, Layout
from tools.data.boards.survey import Pair, Survey
from tools.data.output import write_layer, write_rows


def apply_printed(folder: Path, cells: dict[str, Fields], sides: dict[Pair, Fields]) -> None:
    """What a rulebook says of a cell or a side overrides what was sampled."""
    for row in read_rows(folder / "printed_terrain.csv"):
        first, _, second = row["where"].partition("/")
        target = (sides.get((first, second)) or sides[second, first]) if second else cells[first]
        target[row["field"]] = type(target[row["field"]])(row["value"])
        target["printed"] = ";".join(filter(None, [target["printed"], row["field"]]))


def clue_report(folder: Path, survey: Survey, sides: dict[Pair, Fields]) -> Fields:
    clues = read_rows(folder / "clues.csv")
    beside = []
    astray = []
    for clue in clues:
        cell = survey.cell_at(shapely.Point(to_km((float(clue["lon"]), float(clue["lat"])))))
        if (cell, clue["cell"]) in sides or (clue["cell"], cell) in sides:
            beside.append(clue["place"])
        elif cell != clue["cell"]:
            astray.append(clue["place"])
    return {"clues": len(clues), "in_a_neighbour": beside, "further_off": astray}


def build(design: str) -> None:
    folder = find_design(design).folder
    layout: Layout = import_module(f"tools.data.boards.{design.replace('-', '_')}").layout()
    survey = Survey(layout.cells)
    marks = {"provenance": "reconstructed", "printed": ""}
    cells = {}
    sides = {}
    for cell, shape in layout.cells.items():
        found = survey.cell(cell)
        cells[cell] = {
            "id": cell,
            **layout.terrain(cell, found),
            **{key: found[key] for key in ("country", "towns", "forts")},
            "rail": found["tracks"] > 0,
            **marks,
            "geometry": shape_to_degrees(shape),
        }
    for pair, border in survey.borders().items():
        found = survey.side(pair, border, layout.borders_follow_rivers)
        sides[pair] = {
            "cell": pair[0],
            "neighbour": pair[1],
            "river": found["river"],
            **layout.side_terrain(found),
            "tracks": found["tracks"],
            **marks,
        }
    apply_printed(folder, cells, sides)
    write_layer(folder / "cells.geojson", cells.values())
    write_rows(folder / "sides.csv", list(sides.values()))
    report = {"cells": len(cells), **clue_report(folder, survey, sides), **layout.fit}
    text = json.dumps(report, ensure_ascii=False, indent=2)
    (folder / "fit.json").write_text(text + "\n", encoding="utf-8")
    print(design, json.dumps(report, ensure_ascii=False))


if __name__ == "__main__":
    for name in sys.argv[1:] or DESIGNS:
        build(name)
