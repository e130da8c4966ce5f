"""Charts of a sweep, a ranking and a search for the least change."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from histwar.analysis.rankings import Ranking
from histwar.analysis.statistics import MEASURES
from histwar.analysis.sweeps import Sweep
from histwar.render.charts import COLOURS, MARKERS, NAMES

SWEPT = ("paris_taken", "german_win", "closest_to_paris_km", "german_losses")


def _plain(axes: Any) -> None:
    axes.spines[["top", "right"]].set_visible(False)


def sweep(found: Sweep) -> Figure:
    figure = Figure((9.6, 6.2), facecolor="white", layout="constrained")
    table = found.table
    for axes, name in zip(figure.subplots(2, 2).flat, SWEPT, strict=True):
        mean, low, high = found.baseline.loc[name]
        axes.axhline(mean, color="#0072b2", ls="--", label="Unchanged")
        axes.axhspan(low, high, color="#0072b2", alpha=0.12, lw=0)
        errors = np.abs(
            table[[f"{name}_low", f"{name}_high"]].to_numpy().T - table[name].to_numpy()
        )
        axes.errorbar(
            table.index,
            table[name],
            errors,
            color="#d55e00",
            marker="o",
            capsize=4,
            label="What if",
        )
        axes.set_title(MEASURES[name].title, weight="bold", size=12, loc="left")
        axes.set(xticks=table.index, xlabel=found.degree.words.capitalize())
        axes.set_ylim(0, 1.03 if MEASURES[name].unit == "chance" else None)
        if MEASURES[name].unit == "km":
            axes.set_ylabel("km")
        else:
            axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _plain(axes)
    figure.axes[0].legend(frameon=False)
    return figure


def _rows(titles: list[str], letters: int) -> tuple[Figure, Any]:
    figure = Figure(
        (9.6, max(0.36 * len(titles) + 1.2, 4)), facecolor="white", layout="constrained"
    )
    axes = figure.subplots()
    names = [textwrap.shorten(title, letters, placeholder="…") for title in titles]
    axes.set_yticks(range(len(names)), names, size=10.5)
    axes.set_ylim(len(names) - 0.4, -0.6)
    _plain(axes)
    return figure, axes


def ranking(found: Ranking) -> Figure:
    """A filled marker is a clear effect."""
    table = found.table.dropna(subset="swing")
    figure, axes = _rows(list(table["title"]), 62)
    rows = found.by_design.dropna(subset="swing")
    for number, design in enumerate(found.designs):
        own = rows[rows["design"] == design]
        spots = table.index.get_indexer(own["question"]) + 0.17 * (
            number - (len(found.designs) - 1) / 2
        )
        colour = COLOURS[design]
        axes.hlines(spots, own["swing_low"], own["swing_high"], color=colour, lw=1.6)
        faces = np.where(own["effect"] == "clear", colour, "white")
        style = {"marker": MARKERS[design], "edgecolors": colour, "label": NAMES[design]}
        axes.scatter(own["swing"], spots, 55, faces, zorder=3, **style)
    axes.axvline(0, color="#999", lw=1)
    axes.set_xlabel("Swing: left helps the Entente, and right the Germans")
    if len(found.designs) > 1:
        axes.legend(frameon=False, loc="lower right", fontsize=10)
    return figure


def tried(table: pd.DataFrame) -> Figure:
    """`table` is a LeastChange's."""
    figure, axes = _rows(list(table.index), 70)
    spots = range(len(table))
    axes.barh(spots, table["paris_taken"], 0.6, color="#d55e00")
    axes.hlines(spots, table["paris_taken_low"], table["paris_taken_high"], color="#222", lw=1.2)
    axes.axvline(0.5, color="#999", ls="--")
    axes.set(xlim=(0, 1), xlabel="Games in which Paris falls")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
