"""A hex lattice, and the gentlest warp that lays it on the towns that a rulebook names."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.interpolate import RBFInterpolator
from scipy.spatial.distance import cdist

from histwar.geo.projection import Coords

# Lattice units: neighbouring hexes are one apart, and flat-topped.
COLUMN_STEP = np.sqrt(3) / 2
_SIXTHS = np.arange(6) * np.pi / 3
CORNERS = np.stack([np.cos(_SIXTHS), np.sin(_SIXTHS)], axis=1) / np.sqrt(3)
SIDE_NORMALS = np.stack([np.cos(_SIXTHS + np.pi / 6), np.sin(_SIXTHS + np.pi / 6)], axis=1)

# How far from its hex's centre a town may be, towards any side.
INSIDE = 0.44
IN_A_NEIGHBOUR = 0.9
SHARE_INSIDE = 0.9
PULL_TO_CENTRE = 0.003
STIFFNESSES = np.geomspace(1, 1e-6, 49)


@dataclass(frozen=True)
class Clues:
    ground: Coords
    centres: Coords
    allowance: Coords
    weight: Coords

    def without(self, index: int) -> "Clues":
        return Clues(*(np.delete(column, index, axis=0) for column in vars(self).values()))


class Warp:
    """A thin-plate spline from the ground to the lattice."""

    def __init__(self, ground: Coords, lattice: Coords) -> None:
        self.to_lattice = RBFInterpolator(ground, lattice, kernel="thin_plate_spline")
        self._rough_inverse = np.linalg.lstsq(_with_ones(lattice), ground, rcond=None)[0]

    def to_ground(self, lattice: Coords) -> Coords:
        ground = _with_ones(lattice) @ self._rough_inverse
        for _ in range(200):
            ground = ground + 0.5 * (lattice - self.to_lattice(ground)) @ self._rough_inverse[:2]
        if np.abs(self.to_lattice(ground) - lattice).max() > 1e-6:
            raise ValueError("The warp folds the board.")
        return ground


def _with_ones(points: Coords) -> Coords:
    return np.column_stack([points, np.ones(len(points))])


def _bending(ground: Coords) -> Coords:
    """The matrix that gives a spline's bending energy from its values at the clues."""
    points = (ground - ground.mean(axis=0)) / ground.std(axis=0).mean()
    distance = cdist(points, points)
    affine = _with_ones(points)
    kernel = distance**2 * np.log(np.maximum(distance, 1e-12))
    system = np.block([[kernel, affine], [affine.T, np.zeros((3, 3))]])
    return np.linalg.inv(system)[: len(points), : len(points)]


def _reach(offsets: Coords) -> Coords:
    return (offsets @ SIDE_NORMALS.T).max(axis=1)


def _offsets(clues: Clues, stiffness: float) -> Coords:
    """Where each town falls in its hex, trading bending against overstepping its allowance."""
    count = len(clues.ground)
    bending = stiffness * np.kron(_bending(clues.ground), np.eye(2))
    smooth = bending + np.diag(np.repeat(PULL_TO_CENTRE * clues.weight, 2))
    normals = np.kron(np.eye(count), SIDE_NORMALS)
    limits = np.repeat(clues.allowance, 6)
    weights = np.repeat(clues.weight, 6)
    offsets = np.zeros(2 * count)
    for _ in range(60):
        pushed = normals.T * np.where(normals @ offsets > limits, weights, 0)
        target = pushed @ limits - bending @ clues.centres.ravel()
        offsets += 0.5 * (np.linalg.solve(smooth + pushed @ normals, target) - offsets)
    return offsets.reshape(count, 2)


def fit(clues: Clues, stiffness: float) -> Warp:
    return Warp(clues.ground, clues.centres + _offsets(clues, stiffness))


def stiffest_fit(
    clues: Clues, listed: NDArray[np.bool_], essential: NDArray[np.bool_]
) -> tuple[Clues, float]:
    """Bend the least that puts nine listed towns in ten in their hex, and the rest next to it."""
    spare = int(listed.sum()) - int(np.ceil(SHARE_INSIDE * listed.sum()))
    for stiffness in STIFFNESSES:
        eased = replace(clues, allowance=clues.allowance.copy())
        for _ in range(spare):
            strain = _reach(_offsets(eased, stiffness))
            candidates = listed & ~essential & (eased.allowance == INSIDE)
            eased.allowance[np.argmax(np.where(candidates, strain, -1))] = IN_A_NEIGHBOUR
        overstep = _reach(_offsets(eased, stiffness)) - eased.allowance
        if overstep[listed].max() < 0.48 - INSIDE:
            return eased, float(stiffness)
    raise ValueError("No warp puts enough towns in their hexes.")


def leave_one_out(clues: Clues, stiffness: float, listed: NDArray[np.bool_]) -> dict[str, Any]:
    """How far each town is from its hex's centre when the fit is made without it."""
    errors = []
    hits = 0
    for index in np.flatnonzero(listed):
        warp = fit(clues.without(int(index)), stiffness)
        town = clues.ground[[index]]
        centre = clues.centres[[index]]
        errors.append(float(np.linalg.norm(warp.to_ground(centre) - town)))
        hits += int(_reach(warp.to_lattice(town) - centre)[0] < 0.5)
    median, high, worst = np.percentile(errors, [50, 90, 100]).round(1).tolist()
    return {"median_km": median, "p90_km": high, "worst_km": worst, "in_printed_cell": hits}


def hexagons(centres: dict[str, Coords], warp: Warp) -> dict[str, shapely.Polygon]:
    corners = np.array(list(centres.values()))[:, None, :] + CORNERS
    # Each corner is placed once, so that hexes which share it agree exactly.
    distinct, position = np.unique(corners.reshape(-1, 2).round(6), axis=0, return_inverse=True)
    ground = warp.to_ground(distinct)[position.ravel()].reshape(-1, 6, 2)
    return dict(zip(centres, shapely.polygons(ground), strict=True))


def worst_stretch(centres: Coords, warp: Warp) -> float:
    """The largest ratio of a hex's longest width to its shortest."""
    here = warp.to_ground(centres)
    slopes = np.stack([warp.to_ground(centres + step) - here for step in 0.1 * np.eye(2)], axis=1)
    widths = np.linalg.svd(slopes, compute_uv=False)
    return round(float((widths[:, 0] / widths[:, 1]).max()), 2)
