"""How often the Germans hold each cell, as bands of colour."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from histwar.geo.projection import shape_to_degrees
from histwar.history.front import front_on
from histwar.markup import Macros
from histwar.render import game_symbols, legend, svg
from histwar.staging.control import dissolve
from histwar.staging.snapshot import Shade, Snapshot

_HTML = Macros("legend.html")

Shares = NDArray[np.float64]


class Band(NamedTuple):
    colour: str
    words: str
    holds: Callable[[Shares], NDArray[np.bool_]]


# Only a cell whose value is nought is left clear.
HELD = (
    Band("#fdd49e", "Under 25%", lambda share: (share > 0) & (share < 0.25)),
    Band("#fc9f59", "From 25%", lambda share: (share >= 0.25) & (share < 0.5)),
    Band("#e8602c", "From 50%", lambda share: (share >= 0.5) & (share < 0.75)),
    Band("#b8300c", "From 75%", lambda share: (share >= 0.75) & (share < 1)),
    Band("#7a2a12", "Always", lambda share: share == 1),
)
DIFFERENCE = (
    Band("#08306b", "Over 30 points less", lambda change: change < -0.3),
    Band("#2171d5", "Up to 30 less", lambda change: (change >= -0.3) & (change < -0.1)),
    Band("#8cc4f5", "Up to 10 less", lambda change: (change >= -0.1) & (change < 0)),
    Band("#fdb863", "Up to 10 more", lambda change: (change > 0) & (change <= 0.1)),
    Band("#e8501c", "Up to 30 more", lambda change: (change > 0.1) & (change <= 0.3)),
    Band("#7a1a08", "Over 30 more", lambda change: change > 0.3),
)
OPACITY = 0.5


def banded(values: Shares, bands: tuple[Band, ...]) -> dict[str, NDArray[np.bool_]]:
    """The cells of each colour."""
    # In floating point, 0.3 - 0.2 is less than 0.2 - 0.1.
    exact = values.round(9)
    return {band.colour: band.holds(exact) for band in bands}


def shaded(design: str, values: Shares, bands: tuple[Band, ...], day: date) -> Snapshot:
    """With the real front of that day."""
    shades = (
        Shade(dissolve(design, cells), colour, OPACITY)
        for colour, cells in banded(values, bands).items()
        if cells.any()
    )
    real = map(shape_to_degrees, front_on(day).drawn.values())
    return Snapshot(shades=tuple(shades), benchmark=tuple(real))


def key_entries(bands: tuple[Band, ...]) -> list[legend.Entry]:
    patches = [(svg.fill(legend.PATCH, band.colour, OPACITY), band.words) for band in bands]
    return [*patches, (game_symbols.benchmark(legend.LINE), "The real front")]


def key(bands: tuple[Band, ...]) -> Markup:
    return _HTML.german_held(legend.key_items(key_entries(bands)))
