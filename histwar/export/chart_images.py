"""Turns a chart into an image, whatever the user's own matplotlib settings are."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.figure import Figure

from histwar.analysis.labels import Label

_STYLE: dict[Any, Any] = {
    "font.size": 11.5,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    # Words stay words in an SVG, which is quicker to draw and can be edited.
    "svg.fonttype": "none",
    # No style resets this, and it would move the dates on an axis.
    "timezone": "UTC",
}
DPI = 160
LETTERS_AN_INCH = 13


@contextmanager
def _own_style() -> Iterator[None]:
    """Settings are read both as a figure is built and as it is saved. The user's are put back."""
    with matplotlib.style.context("default"), matplotlib.rc_context(_STYLE):
        yield


def _add_heading(figure: Figure, label: Label) -> None:
    """Above the figure's own edge, so that the chart keeps its size."""
    title, *details = label.heading.splitlines()
    width = int(LETTERS_AN_INCH * figure.get_figwidth())
    lines = [textwrap.fill(paragraph, width) for paragraph in (*details, label.key)]
    below = figure.text(0.01, 1.01, "\n".join(lines), va="bottom", size=10, linespacing=1.4)
    figure.axes[0].annotate(
        title,
        (0, 1),
        xycoords=below,
        xytext=(0, 6),
        textcoords="offset points",
        va="bottom",
        size=15,
        weight="bold",
    )


def for_page(draw: Callable[[], Figure]) -> bytes:
    """An SVG with no heading, as the page says what it shows."""
    image = BytesIO()
    with _own_style():
        draw().savefig(image, format="svg", dpi=DPI)
    return image.getvalue()


def for_print(draw: Callable[[], Figure]) -> bytes:
    """A PNG with no heading."""
    image = BytesIO()
    with _own_style():
        draw().savefig(image, format="png", dpi=DPI)
    return image.getvalue()


def for_file(draw: Callable[[], Figure], kind: str, label: Label) -> bytes:
    image = BytesIO()
    with _own_style():
        figure = draw()
        _add_heading(figure, label)
        figure.savefig(image, format=kind, dpi=DPI, bbox_inches="tight")
    return image.getvalue()
