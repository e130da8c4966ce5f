"""The page on which a side hands armies to the computer."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from histwar.engine.position import SIDE_NAMES
from histwar.history.armies import army_titles
from histwar.markup import Macros
from histwar.session.session import Session
from histwar.sides import Side
from histwar.ui.widgets.controls import button, discard, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("play/panels.html")


def _title(army: str) -> str:
    """A design may have a command that the history does not."""
    return army_titles().get(army) or army.partition("-")[2].capitalize()


class DelegationPanel:
    def __init__(
        self,
        session: Session,
        perform: Callable[[Callable[[], None]], None],
        changed: Callable[[], None],
        feedback: Feedback,
    ) -> None:
        self._session = session
        self._changed = changed
        self._feedback = feedback
        self._heading = ipywidgets.HTML()
        self._ticks = ipywidgets.VBox()
        self._now = button("Let it move them now", lambda: perform(session.delegate), feedback)
        body = styled(ipywidgets.VBox([self._heading, self._ticks]), "hw-scroll")
        self.widget = ipywidgets.VBox([body, row(styled(self._now, "hw-primary"))])

    def _hand_over(self, side: Side, army: str, given: bool) -> None:
        self._session.hand_over(side, army, given)
        self._now.disabled = not self._session.computer_seats.can_take_over
        self._changed()

    def show(self, side: Side) -> None:
        computer_seats = self._session.computer_seats
        ticks = []
        for army in computer_seats.armies_of(side):
            given = army in computer_seats.armies[side]
            ticks.append(ipywidgets.Checkbox(given, description=_title(army), indent=False))
            on_change(ticks[-1], partial(self._hand_over, side, army), self._feedback)
        old = self._ticks.children
        self._ticks.children = ticks
        discard(old)
        self._now.disabled = not computer_seats.can_take_over
        self._heading.value = _HTML.delegation(SIDE_NAMES[side])
