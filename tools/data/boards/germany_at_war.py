"""Germany at War: 93 areas grown from towns until they meet, and Great Britain."""

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from histwar.geo.places import locate
from histwar.geo.projection import shape_to_km, to_km
from histwar.geo.theatre import layer
from histwar.resources import DATA, read_rows, split_list
from tools.data.boards.layout import Cells, Fields, Layout, ground_km

EXTENT = (-0.05, 47.4, 8.95, 51.62)
COUNTRIES = ("France", "Germany", "Belgium", "Luxembourg")
FRAGMENT_KM = 4.0
# Growing across a river costs this much, so that areas tend to stop on its bank.
CROSSING_KM = {2: 18, 3: 45, 4: 60}
# A town on a river takes both banks this far out.
BRIDGEHEAD_KM = 3.5
# In the example of 7.4, infantry from Germany crosses Arlon to engage at Sedan, on four points.
NOT_ROUGH = ("33",)
# The heights of the Grand Couronné, which held for three weeks, are too narrow to be sampled.
NANCY = "72"
GRAND_COURONNE = 3


def _fragments(land: shapely.Geometry, cuts: list[shapely.Geometry]) -> list[shapely.Polygon]:
    """Small irregular pieces of the land, none of which straddles a cut."""
    west, south, east, north = land.bounds
    grid = np.mgrid[west:east:FRAGMENT_KM, south:north:FRAGMENT_KM].reshape(2, -1).T
    grid += np.random.default_rng(1914).uniform(-0.3, 0.3, grid.shape) * FRAGMENT_KM
    mosaic = shapely.voronoi_polygons(shapely.MultiPoint(grid), only_edges=True)
    linework = shapely.union_all([mosaic, land.boundary, *cuts], grid_size=0.02)
    pieces = shapely.get_parts(shapely.polygonize([linework]))
    return list(pieces[shapely.contains(land, shapely.point_on_surface(pieces))])


def _grow(areas: list[dict[str, str]]) -> Cells:
    extent = shape_to_km(shapely.box(*EXTENT).segmentize(0.5))
    countries = [ground_km(name) for name in COUNTRIES]
    land = max(shapely.get_parts(ground_km(*COUNTRIES) & extent), key=lambda part: part.area)
    shapely.prepare(land)
    rivers = layer("rivers")
    rivers = rivers[rivers["size"] > 1]
    courses = [shape_to_km(course) for course in rivers.geometry]
    pieces = np.array(_fragments(land, [*(c.boundary for c in countries), *courses]))
    points = shapely.point_on_surface(pieces)
    tree = shapely.STRtree(pieces)
    country = np.argmin([shapely.distance(shape, points) for shape in countries], axis=0)

    first, second = tree.query(pieces, "intersects")
    borders = shapely.intersection(pieces[first], pieces[second])
    touching = (shapely.length(borders) > 0) & (first != second)
    first = first[touching]
    second = second[touching]
    middles = shapely.centroid(borders[touching])
    cost = shapely.distance(points[first], points[second]) + 0.01
    cost += np.where(country[first] != country[second], 1000, 0)
    for course, size in zip(courses, rivers["size"], strict=True):
        cost += CROSSING_KM[size] * shapely.dwithin(course, middles, 0.1)

    area_of = {}
    bridgeheads = {}
    for area in areas:
        towns = to_km([locate(place) for place in split_list(area["places"])])
        home = country[tree.nearest(shapely.Point(towns[0]))]
        middle = shapely.Point(towns.mean(axis=0))
        for town in shapely.points(towns):
            near = [p for p in tree.query(town, "dwithin", BRIDGEHEAD_KM) if country[p] == home]
            bridgeheads.update(dict.fromkeys(near, area["area"]))
            # An area grows from the bank that faces its other towns.
            area_of[near[np.argmin(shapely.distance(points[near], middle))]] = area["area"]
    graph = coo_array((cost, (first, second)), shape=(len(pieces), len(pieces))).tocsr()
    *_, nearest = dijkstra(graph, indices=list(area_of), min_only=True, return_predecessors=True)
    owner = np.array([area_of[piece] for piece in nearest])
    owner[list(bridgeheads)] = list(bridgeheads.values())
    shapes = [shapely.coverage_union_all(pieces[owner == area["area"]]) for area in areas]
    smoothed = shapely.coverage_simplify(shapes, 2.5, simplify_boundary=False)
    return {area["area"]: shape for area, shape in zip(areas, smoothed, strict=True)}


def side_terrain(found: Fields) -> Fields:
    if found["river_size"] >= 3 or found["river"] == "Marne":
        river_class = "major"
    else:
        river_class = "minor" if found["river"] else ""
    return {"river_class": river_class, "terrain": ""}


def layout() -> Layout:
    rows = read_rows(DATA / "designs" / "germany-at-war" / "areas.csv")
    areas = {row["area"]: row for row in rows}
    cells = _grow([row for row in rows if row["places"]])
    cells["GB"] = max(shapely.get_parts(ground_km("United Kingdom")), key=lambda part: part.area)

    def terrain(cell: str, found: Fields) -> Fields:
        if found["forest"] > 0.45 and found["metres"] > 300:
            colour = "red"
            bonus = 3 if found["relief"] > 500 else 2
        elif found["forest"] > 0.25 or found["metres"] > 330:
            colour = "yellow"
            bonus = 2 if found["forest"] > 0.35 else 1
        else:
            colour = "green"
            bonus = int(bool(found["forts"]) or found["relief"] > 110)
        area = areas[cell]
        if cell in NOT_ROUGH:
            colour = "yellow"
            bonus = 2
        if cell == NANCY:
            bonus = GRAND_COURONNE
        return {
            "name": area["name"],
            "terrain": colour,
            "terrain_bonus": bonus,
            "fortresses": split_list(area["fortresses"]),
            "victory_area": area["victory"] == "yes",
        }

    return Layout(cells, terrain, side_terrain, borders_follow_rivers=True)
