"""The designs' rule tables."""

import pandas as pd

from histwar.designs import DESIGNS, find_design
from histwar.errors import InputError
from histwar.spreadsheets.layouts import layout


def table(design: str, name: str) -> pd.DataFrame:
    """A rule table, a row per entry, each with its provenance."""
    rules = find_design(design)
    if not isinstance(name, str) or name not in rules.tables:
        valid = ", ".join(f"{each} {t}" for each in DESIGNS for t in find_design(each).tables)
        raise InputError(f"{rules.title} has no table {name!r}. The tables are: {valid}.")
    # As numbers, hexes would lose their noughts.
    hexes = {c: str for c, kind in layout(design, name).kinds.items() if "cell" in kind.split()}
    return pd.read_csv(rules.folder / f"{name}.csv", keep_default_na=False, dtype=hexes)
