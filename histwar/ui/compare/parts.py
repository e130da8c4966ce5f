"""What the comparison's panels are all built from."""

from collections.abc import Iterable
from typing import Protocol

import ipywidgets
from markupsafe import Markup

from histwar.markup import Macros
from histwar.render.charts import COLOURS, NAMES
from histwar.ui.widgets.controls import styled

_HTML = Macros("compare/parts.html")

ALL_GAMES = ", ".join(NAMES.values())


class Panel(Protocol):
    # From the top down. The last takes the rest of the page.
    rows: list[ipywidgets.Widget]


def beside(
    sheet: Iterable[ipywidgets.Widget], side: Iterable[ipywidgets.Widget], wide: bool = False
) -> ipywidgets.Widget:
    page = styled(ipywidgets.Box([ipywidgets.VBox(list(side))]), "hw-page")
    right = styled(ipywidgets.VBox([page]), "hw-side")
    if wide:
        right.add_class("hw-half")
    left = styled(ipywidgets.VBox(list(sheet)), "hw-sheet")
    return styled(ipywidgets.HBox([left, right]), "hw-main", "hw-compare")


def scrolling() -> ipywidgets.HTML:
    return styled(ipywidgets.HTML(), "hw-scroll")


def named(design: str) -> Markup:
    return _HTML.design(NAMES[design], COLOURS[design])
