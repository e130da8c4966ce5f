"""A study's summary in words, as text and as HTML."""

from html import escape

import pandas as pd

from histwar.analysis.statistics import MEASURES, amount

CAUTION = "These are results of a game model and its computer players. They are not history."
ARM_TITLES = {"baseline": "Unchanged", "changed": "What if"}


def _estimate(summary: pd.DataFrame, name: str, arm: str) -> tuple[str, str]:
    columns = (arm, f"{arm}_low", f"{arm}_high")
    value, low, high = (amount(summary.at[name, each], MEASURES[name].unit) for each in columns)
    return value, f"{low.rstrip('% km')} to {high}"


def _cells(summary: pd.DataFrame) -> dict[str, list[tuple[str, str]]]:
    """By measure, each arm's estimate and its interval."""
    arms = [arm for arm in ARM_TITLES if arm in summary]
    return {name: [_estimate(summary, name, arm) for arm in arms] for name in MEASURES}


def as_text(title: str, heading: str, summary: pd.DataFrame, verdict: str) -> str:
    arms = "".join(f"{words:<26}" for arm, words in ARM_TITLES.items() if arm in summary)
    rows = [
        f"{MEASURES[name].title:<18}"
        + "".join(f"{f'{value} ({limits})':<26}" for value, limits in cells)
        for name, cells in _cells(summary).items()
    ]
    lines = [title, heading, "", f"{'(95% intervals)':<18}{arms}", *rows, "", verdict, CAUTION]
    return "\n".join(line.rstrip() for line in lines)


def table_html(summary: pd.DataFrame) -> str:
    arms = "".join(f"<th>{words}</th>" for arm, words in ARM_TITLES.items() if arm in summary)
    clear = summary.get("more_than_noise", {})
    rows = "".join(
        f'<tr class="{"hw-short" if clear.get(name) else ""}"><td>{MEASURES[name].title}</td>'
        + "".join(f"<td><b>{value}</b> <small>{limits}</small></td>" for value, limits in cells)
        + "</tr>"
        for name, cells in _cells(summary).items()
    )
    head = f"<tr><th>With 95% intervals</th>{arms}</tr>"
    return f'<table class="hw-table hw-measures">{head}{rows}</table>'


def as_html(title: str, heading: str, summary: pd.DataFrame, verdict: str) -> str:
    return (
        f"<b>{escape(title)}</b><br>{escape(heading)}{table_html(summary)}"
        f"<p>{escape(verdict)}</p><p><i>{CAUTION}</i></p>"
    )
