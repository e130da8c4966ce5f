"""The page on which a side answers routine questions once for all."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from histwar.engine.position import SIDE_NAMES
from histwar.markup import Macros
from histwar.session.session import Session
from histwar.sides import Side
from histwar.ui.widgets.controls import menu_options, on_change, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("play/panels.html")

ASK = "Ask me"


class StandingPanel:
    def __init__(
        self, session: Session, perform: Callable[[Callable[[], None]], None], feedback: Feedback
    ) -> None:
        self._session = session
        self._perform = perform
        self._side: Side | None = None
        self._heading = ipywidgets.HTML()
        self.menus = {
            name: ipywidgets.Dropdown(
                description=routine.title,
                options=menu_options({"": ASK, **routine.answers}),
            )
            for name, routine in session.routines.items()
        }
        for name, menu in self.menus.items():
            on_change(menu, partial(self._chosen, name), feedback)
        body = ipywidgets.VBox([self._heading, *self.menus.values()])
        self.widget = ipywidgets.VBox([styled(body, "hw-scroll", "hw-standing")])

    def _chosen(self, name: str, kind: str) -> None:
        if self._side:
            self._perform(partial(self._session.set_standing, self._side, name, kind))

    def show(self, side: Side) -> None:
        # The menus change here without anyone having chosen.
        self._side = None
        for name, menu in self.menus.items():
            menu.value = self._session.standing[side][name]
        self._side = side
        self._heading.value = _HTML.standing(SIDE_NAMES[side])
