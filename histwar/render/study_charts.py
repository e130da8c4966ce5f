"""A study's days as charts."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
from matplotlib.dates import AutoDateLocator, DateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from histwar.analysis.daily import DAILY, Daily, mean_and_margin, real_days
from histwar.analysis.study import Study
from histwar.analysis.study_report import ARM_TITLES
from histwar.render import palette
from histwar.render.charts import COLOURS, MARKERS, NAMES

# They differ in dashes too, for print.
_ARMS = {"baseline": ("#0072b2", "--"), "changed": ("#d55e00", "-")}
_UNITS = {"km2": "thousand km²", "km": "km", "corps": "corps", "share": "of strength"}
_GROUND = ("invaded_km2", "km_to_paris")
OF_SIDE = {
    "german": (
        *_GROUND,
        "german_right_wing",
        "german_left_wing",
        "german_unsupplied",
        "german_losses",
    ),
    "entente": (
        *_GROUND,
        "entente_left_wing",
        "entente_right_wing",
        "entente_unsupplied",
        "entente_losses",
    ),
}
COMPARED = (*_GROUND, "german_right_wing", "german_unsupplied", "german_losses", "entente_losses")


def _panels(names: Sequence[str], columns: int, prefix: str = "") -> tuple[Figure, list[Any]]:
    rows = -(-len(names) // columns)
    height = 2.75 * rows + 0.5
    figure = Figure((9.6, height), facecolor="white")
    margins = {"left": 0.06, "right": 0.985, "top": 1 - 0.95 / height, "bottom": 0.35 / height}
    grid = figure.subplots(
        rows, columns, squeeze=False, gridspec_kw={**margins, "hspace": 0.45, "wspace": 0.24}
    )
    for axes, name in zip(grid.flat, names, strict=False):
        _label(axes, DAILY[name], prefix)
    return figure, list(grid.flat)


def _label(axes: Any, measure: Daily, prefix: str) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(f"{measure.title}\n", weight="bold", size=12, loc="left", pad=2)
    axes.text(0, 1.03, prefix + _UNITS[measure.unit], transform=axes.transAxes, size=10)
    axes.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=4))
    axes.xaxis.set_major_formatter(DateFormatter("%d %b"))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], min_n_ticks=3))
    axes.tick_params(labelsize=10)
    if measure.unit == "share":
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    elif measure.unit == "km2":
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value / 1000:g}"))


def _band(axes: Any, days: Sequence[date], mean: Any, margin: Any, **style: Any) -> None:
    axes.plot(days, mean, lw=2, **style)
    axes.fill_between(days, mean - margin, mean + margin, color=style["color"], alpha=0.18, lw=0)


def _key(figure: Figure, axes: Any) -> None:
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="upper center", ncols=4, frameon=False, borderaxespad=0.1)


def daily(study: Study, names: Sequence[str] = OF_SIDE["german"], columns: int = 3) -> Figure:
    """Each arm's mean with its 95% interval, beside the real campaign where that is known."""
    figure, panels = _panels(names, columns)
    runs = study._paired
    days = study._arm("baseline").days
    real = real_days(study.design, days)
    arms = {arm: mean_and_margin(study._arm(arm).values(runs)) for arm in study._spec.arms}
    for axes, name in zip(panels, names, strict=False):
        column = list(DAILY).index(name)
        for arm, (mean, margin) in arms.items():
            colour, dashes = _ARMS[arm]
            style = {"color": colour, "ls": dashes, "label": ARM_TITLES[arm]}
            _band(axes, days, mean[:, column], margin[:, column], **style)
        if np.isnan(arms["baseline"][0][:, column]).all():
            axes.text(0.5, 0.6, "Not kept in this study", transform=axes.transAxes, ha="center")
        axes.plot(days, real[name], color=palette.INK, lw=1.6, ls=":", label="What really happened")
        axes.set_ylim(0, max(axes.get_ylim()[1], 2.5 * DAILY[name].noteworthy))
    _key(figure, panels[0])
    return figure


def daily_differences(studies: Mapping[str, Study]) -> Figure:
    """By design, the changed games' mean less the unchanged games', on the same axes."""
    figure, panels = _panels(COMPARED, 3, "change, ")
    for design, study in studies.items():
        if not (runs := study._paired):
            continue
        baseline, changed = study._arm("baseline"), study._arm("changed")
        mean, margin = mean_and_margin(changed.values(runs) - baseline.values(runs))
        style = {"color": COLOURS[design], "marker": MARKERS[design], "label": NAMES[design]}
        for axes, name in zip(panels, COMPARED, strict=True):
            column = list(DAILY).index(name)
            _band(axes, baseline.days, mean[:, column], margin[:, column], markevery=14, **style)
    for axes, name in zip(panels, COMPARED, strict=True):
        axes.axhline(0, color="#999", lw=1)
        reach = max(*np.abs(axes.get_ylim()), 2 * DAILY[name].noteworthy)
        # With few games an interval runs past what is possible.
        reach = min(reach, 1) if DAILY[name].unit == "share" else reach
        axes.set_ylim(-reach, reach)
    _key(figure, panels[0])
    return figure
