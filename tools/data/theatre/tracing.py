"""Draws a line through a list of towns, along surveyed linework wherever some joins them."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely
from scipy.interpolate import Akima1DInterpolator
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from histwar.geo.projection import Coords, shape_to_km

STEP_KM = 0.6
SNAP_KM = 4.0


def _distances_along(points: Coords) -> Coords:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])


class Linework:
    def __init__(self, lines: Iterable[shapely.Geometry], longest_detour: float) -> None:
        dense = shapely.segmentize([shape_to_km(line) for line in lines], STEP_KM)
        self._points = np.unique(shapely.get_coordinates(dense), axis=0)
        self._tree = KDTree(self._points)
        self._graph = self._tree.sparse_distance_matrix(self._tree, 1.4 * STEP_KM).tocsr()
        self._longest_detour = longest_detour

    def follow(self, start: Coords, end: Coords) -> Coords | None:
        """The surveyed way between two towns, pulled so that it ends exactly on both."""
        gaps, (first, last) = self._tree.query([start, end])
        if max(gaps) > SNAP_KM or first == last:
            return None
        limit = self._longest_detour * float(np.hypot(*(end - start)))
        cost, previous = dijkstra(self._graph, indices=first, limit=limit, return_predecessors=True)
        if np.isinf(cost[last]):
            return None
        nodes = [last]
        while nodes[-1] != first:
            nodes.append(previous[nodes[-1]])
        path = self._points[nodes[::-1]]
        along = _distances_along(path)
        share = (along / along[-1])[:, None]
        path = path + (1 - share) * (start - path[0]) + share * (end - path[-1])
        return shapely.get_coordinates(shapely.LineString(path).simplify(0.25))


def trace(towns: Coords, linework: Linework) -> list[tuple[Coords, bool]]:
    """A smooth piece between each pair of towns, and whether it follows the linework."""
    followed = [linework.follow(start, end) for start, end in pairwise(towns)]
    knots = [towns[0]]
    ends = [0]
    for path, town in zip(followed, towns[1:], strict=True):
        if path is not None:
            knots.extend(path[1:-1])
        knots.append(town)
        ends.append(len(knots) - 1)
    along = _distances_along(np.array(knots))
    curve = Akima1DInterpolator(along, np.array(knots), method="makima")
    pieces = []
    for (start, end), path in zip(pairwise(along[ends]), followed, strict=True):
        line = shapely.LineString(curve(np.linspace(start, end, int((end - start) * 2) + 2)))
        pieces.append((shapely.get_coordinates(line.simplify(0.08)), path is not None))
    return pieces
