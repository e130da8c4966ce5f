"""What happened in a battle."""

from collections.abc import Callable

import ipywidgets

from histwar.history.battles import Battle
from histwar.render.panels.battles import account
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback


class BattleAccount:
    def __init__(
        self,
        names: list[str],
        choose: Callable[[str], None],
        try_odds: Callable[[], None],
        feedback: Feedback,
    ) -> None:
        self._choice = ipywidgets.Dropdown(options=names, tooltip="Choose a battle")
        on_change(self._choice, choose, feedback)
        self._text = styled(ipywidgets.HTML(), "hw-scroll", "hw-battle")
        odds = styled(button("Try the odds ›", try_odds, feedback), "hw-primary")
        self.widget = ipywidgets.VBox([row(self._choice, odds), self._text])

    def show(self, battle: Battle) -> None:
        self._choice.value = battle.name
        self._text.value = account(battle)
