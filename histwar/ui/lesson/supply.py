"""The supply page of a lesson."""

from collections.abc import Callable

import ipywidgets
from markupsafe import Markup

from histwar.history.railways import Link, network
from histwar.markup import Macros
from histwar.render.panels.supply import supply_page
from histwar.staging.history_snapshot import MapOptions
from histwar.ui.widgets.controls import button, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("lesson/supply.html")


class SupplyPanel:
    def __init__(
        self, toggle: Callable[[Link], None], repair: Callable[[], None], feedback: Feedback
    ) -> None:
        self._toggle = toggle
        self._repair = button("Repair all cuts", repair, feedback)
        self._text = styled(ipywidgets.HTML(), "hw-scroll", "hw-supply")
        railways = sorted((railway.name, link) for link, railway in network().items())
        self.railway = ipywidgets.Dropdown(
            options=[("Choose a railway…", None), *railways], tooltip="A railway to cut or mend"
        )
        cut = button("Cut or mend", self._cut, feedback)
        self.widget = ipywidgets.VBox(
            [self._text, styled(row(self.railway, cut, self._repair), "hw-pair")]
        )

    def _cut(self) -> None:
        if self.railway.value:
            self._toggle(self.railway.value)

    def show(self, map_options: MapOptions) -> None:
        self._repair.disabled = not map_options.cut
        hint = Markup() if map_options.cut else _HTML.no_cuts()
        self._text.value = hint + supply_page(map_options)
