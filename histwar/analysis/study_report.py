"""A study's summary in words, as text and as HTML."""

from typing import NamedTuple

import pandas as pd
from markupsafe import Markup

from histwar.analysis.statistics import MEASURES, amount
from histwar.markup import Macros

_HTML = Macros("study.html")

CAUTION = "These are results of a game model and its computer players. They are not history."
ARM_TITLES = {"baseline": "Unchanged", "changed": "What if"}


class Estimate(NamedTuple):
    value: str
    interval: str


class MeasureRow(NamedTuple):
    title: str
    # One for each arm.
    estimates: list[Estimate]
    more_than_noise: bool


def _arms(summary: pd.DataFrame) -> list[str]:
    return [arm for arm in ARM_TITLES if arm in summary]


def _estimate(summary: pd.DataFrame, name: str, arm: str) -> Estimate:
    columns = (arm, f"{arm}_low", f"{arm}_high")
    value, low, high = (amount(summary.at[name, each], MEASURES[name].unit) for each in columns)
    return Estimate(value, f"{low.rstrip('% km')} to {high}")


def _rows(summary: pd.DataFrame) -> list[MeasureRow]:
    clear = summary.get("more_than_noise", {})
    return [
        MeasureRow(
            title=measure.title,
            estimates=[_estimate(summary, name, arm) for arm in _arms(summary)],
            more_than_noise=bool(clear.get(name)),
        )
        for name, measure in MEASURES.items()
    ]


def as_text(title: str, heading: str, summary: pd.DataFrame, verdict: str) -> str:
    arms = "".join(f"{ARM_TITLES[arm]:<26}" for arm in _arms(summary))
    rows = [
        row.title.ljust(18)
        + "".join(f"{each.value} ({each.interval})".ljust(26) for each in row.estimates)
        for row in _rows(summary)
    ]
    lines = [title, heading, "", f"{'(95% intervals)':<18}{arms}", *rows, "", verdict, CAUTION]
    return "\n".join(line.rstrip() for line in lines)


def table_html(summary: pd.DataFrame) -> Markup:
    return _HTML.measures([ARM_TITLES[arm] for arm in _arms(summary)], _rows(summary))


def as_html(title: str, heading: str, summary: pd.DataFrame, verdict: str) -> Markup:
    return _HTML.report(title, heading, table_html(summary), verdict, CAUTION)
