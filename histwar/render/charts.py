"""The comparison's charts. Each design keeps its colour and its marker in all of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.dates import DateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from histwar.analysis.statistics import MEASURES
from histwar.designs import DESIGNS, find_design
from histwar.engine.events import counted
from histwar.history.battles import Battle
from histwar.render import palette

# Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = dict(zip(DESIGNS, ("#0072b2", "#d55e00", "#009e73", "#b0569a", "#e69f00"), strict=False))
MARKERS = dict(zip(DESIGNS, "os^Dv", strict=False))
NAMES = {design: find_design(design).short_title for design in DESIGNS}
FOOTNOTE = "Computed by each game's rules, on histwar's reconstructed boards and counters."
BINS = np.linspace(0, 1, 21)


def _figure(
    columns: int, size: tuple[float, float], left: float, **layout: Any
) -> tuple[Figure, Any]:
    figure = Figure(size, facecolor="white")
    margins = {"left": left, "right": 0.975, "top": 1 - 0.4 / size[1], "bottom": 0.7 / size[1]}
    axes = figure.subplots(1, columns, squeeze=False, gridspec_kw={**margins, **layout})[0]
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    figure.text(0.99, 0.01, FOOTNOTE, ha="right", va="bottom", size=8.5, color=palette.FAINT_INK)
    return figure, axes


def _rows(axes: Sequence[Any], names: Sequence[str]) -> None:
    for each in axes:
        each.set_ylim(len(names) - 0.5, -0.6)
        each.set_yticks(
            range(len(names)) if each is axes[0] else [], names if each is axes[0] else []
        )


def _style(design: str) -> dict[str, Any]:
    return {"color": COLOURS[design], "marker": MARKERS[design], "label": NAMES[design], "lw": 2.2}


def _real_row(axes: Sequence[Any], battle: Battle) -> None:
    fight = battle.engagement
    row = len(DESIGNS)
    sides = (
        (battle.attacker_losses, fight.attacker_men),
        (battle.defender_losses, fight.defender_men),
    )
    for each, (losses, men) in zip(axes, sides, strict=False):
        low, high = (min(lost / men, 1) for lost in losses)
        each.plot(
            [low, high], [row, row], color=palette.INK, lw=7, solid_capstyle="round", clip_on=False
        )
        each.text(
            min(high + 0.04, 0.6),
            row - 0.25 if high > 0.56 else row,
            f"{low:.0%}" if f"{low:.0%}" == f"{high:.0%}" else f"{low:.0%} to {high:.0%}",
            va="center",
        )
    words = {fight.attacker: "Taken", "undecided": "Undecided"}.get(battle.outcome, "Held")
    axes[2].text(0.02, row, words, va="center", weight="bold")


def battle(table: pd.DataFrame, real: Battle | None) -> Figure:
    """Losses are drawn in steps of five points, and the figure beside each is its mean."""
    figure, axes = _figure(3, (9.6, 3.9), 0.18, wspace=0.16, width_ratios=(3, 3, 2))
    _rows(axes, [*NAMES.values(), "What happened"] if real else list(NAMES.values()))
    titles = {"attacker_loss": "Attackers' share lost", "defender_loss": "Defenders' share lost"}
    found = dict(iter(table.groupby(["design", "measure"])))
    for row, design in enumerate(DESIGNS):
        for each, measure in zip(axes, titles, strict=False):
            values = found[design, measure]["value"]
            chances = found[design, measure]["probability"]
            heights = np.histogram(values, BINS, weights=chances)[0]
            each.stairs(
                row + 0.4 - 0.85 * heights,
                BINS,
                baseline=row + 0.4,
                fill=True,
                color=COLOURS[design],
            )
            each.axhline(row + 0.4, color="#bbb", lw=0.6)
            each.text(
                0.94, row - 0.2, f"mean {values @ chances:.0%}", ha="right", va="center", size=10
            )
        ground = found[design, "ground_taken"]
        taken = float(ground["value"] @ ground["probability"])
        axes[2].barh(row, taken, 0.6, color=COLOURS[design])
        inside = taken > 0.7
        axes[2].text(
            taken + (-0.02 if inside else 0.02),
            row,
            f"{taken:.0%}",
            va="center",
            ha="right" if inside else "left",
            color="white" if inside else palette.INK,
            weight="bold",
        )
    for each, title in zip(axes, (*titles.values(), "Chance of the ground"), strict=True):
        each.set_title(title, weight="bold", size=12)
        each.set_xlim(0, 1)
        each.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
    if real:
        _real_row(axes, real)
    return figure


def odds_curves(by_ratio: pd.DataFrame, by_obstacle: pd.DataFrame) -> Figure:
    figure, (curves, bars) = _figure(2, (9.6, 5.6), 0.07, wspace=0.08)
    width = 0.8 / len(DESIGNS)
    for at, design in enumerate(DESIGNS):
        curves.plot(by_ratio.index, by_ratio[design], clip_on=False, **_style(design))
        spots = np.arange(len(by_obstacle)) + (at + 0.5) * width - 0.4
        drawn = bars.bar(spots, by_obstacle[design], width, color=COLOURS[design])
        bars.bar_label(drawn, [f"{100 * chance:.0f}" for chance in by_obstacle[design]], size=9)
    curves.set_xticks(range(1, 6), [f"{ratio}:1" for ratio in range(1, 6)])
    bars.set_xticks(range(len(by_obstacle)), by_obstacle.index)
    bars.set_yticks([])
    curves.yaxis.set_major_formatter(PercentFormatter(1))
    curves.legend(frameon=False, loc="best")
    titles = "Chance of the ground, by force ratio", "At 2:1, against each obstacle"
    for each, title in zip((curves, bars), titles, strict=True):
        each.set_title(title, weight="bold", size=12)
        each.set_ylim(0, 1.05)
    return figure


def hardship(course: pd.DataFrame) -> Figure:
    figure, (axes,) = _figure(1, (6.4, 3.3), 0.11, bottom=0.24)
    for design, own in course.groupby("design", sort=False):
        axes.plot(own["days"], own["strength"], clip_on=False, **_style(str(design)))
        axes.plot(own["days"], own["otherwise"], color=COLOURS[str(design)], ls=":", lw=1.6)
    if course.empty:
        axes.text(15, 0.5, "Nobody suffers in any design", ha="center")
    else:
        axes.legend(frameon=False, fontsize=9.5, loc="best")
    axes.set(xlim=(0, 31), ylim=(0, 1.05), xlabel="Days, standing still")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title("The sufferers' strength (dotted: with no change)", weight="bold", size=12)
    return figure


def march(table: pd.DataFrame) -> Figure:
    figure, (axes,) = _figure(1, (6.4, 2.9), 0.27)
    _rows([axes], [NAMES.get(name, "Kluck's IV Corps") for name in table.index])
    colours = [COLOURS.get(name, palette.INK) for name in table.index]
    words = [
        f"{km} km{'+' if edge else ''}"
        for km, edge in zip(table["km"], table["to_the_edge"], strict=True)
    ]
    axes.bar_label(axes.barh(range(len(table)), table["km"], 0.6, color=colours), words, padding=3)
    axes.set_xlim(0, 1.2 * table["km"].max())
    axes.set_title("How far in twelve days", weight="bold", size=12)
    return figure


def differences(table: pd.DataFrame) -> Figure:
    """A filled marker is more than noise."""
    shown = [name for name in MEASURES if name != "entente_win"]
    figure, axes = _figure(len(shown), (9.6, 3.6), 0.18, wspace=0.2, bottom=0.27)
    runs = table.groupby("design")["runs"].first().dropna()
    games = {design: counted(int(count), "run") for design, count in runs.items()}
    _rows(axes, [f"{name}\n{games.get(design, 'cannot say')}" for design, name in NAMES.items()])
    for each, name in zip(axes, shown, strict=True):
        scale, unit = (1, "km") if MEASURES[name].unit == "km" else (100, "points")
        each.axvline(0, color="#999", lw=1)
        for row in table[(table["measure"] == name) & (table["runs"] > 0)].itertuples():
            at = DESIGNS.index(row.design)
            colour = COLOURS[row.design]
            each.plot(
                [scale * row.difference_low, scale * row.difference_high],
                [at, at],
                color=colour,
                lw=2,
            )
            face = colour if row.more_than_noise else "white"
            each.plot(scale * row.difference, at, MARKERS[row.design], color=colour, mfc=face, ms=9)
        # With few games an interval runs past what is possible.
        reach = min(max(*np.abs(each.get_xlim()), 5), 300 if unit == "km" else 108)
        each.set(xlim=(-reach, reach), xlabel=f"Change, {unit}")
        each.locator_params("x", nbins=3)
        each.set_title(MEASURES[name].title, weight="bold", size=11)
    return figure


def backtests(table: pd.DataFrame) -> Figure:
    figure, (axes,) = _figure(1, (7.2, 5.4), 0.09)
    for design, own in table.groupby("design", sort=False):
        axes.plot(own["date"], own["front_error_km"], markevery=7, **_style(str(design)))
        axes.plot(
            own["date"], own["static_front_error_km"], color=COLOURS[str(design)], ls=":", lw=1.3
        )
    axes.xaxis.set_major_formatter(DateFormatter("%d %b"))
    axes.set(ylabel="km", ylim=(0, None))
    axes.legend(frameon=False, ncols=2, loc="lower right", fontsize=9.5)
    axes.set_title(
        "Distance from the real front (dotted: a front that never moves)", weight="bold", size=12
    )
    return figure
