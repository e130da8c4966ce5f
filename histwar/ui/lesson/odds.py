"""Change a battle, see its exact odds on a design's combat table, and roll."""

import ipywidgets

from histwar.analysis.odds import combat_rules, designs_with_combat
from histwar.designs import find_design
from histwar.engine.adapters.battle_model import CombatRules, Engagement
from histwar.engine.dice import SeededDice
from histwar.history.battles import Battle
from histwar.markup import Macros
from histwar.render.panels.battles import odds_of
from histwar.ui.widgets.battle_builder import BattleBuilder
from histwar.ui.widgets.controls import (
    button,
    on_change,
    row,
    styled,
)
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("lesson/odds.html")


class OddsPanel:
    def __init__(self, battle: Battle, feedback: Feedback) -> None:
        self._dice = SeededDice()
        self._battle = battle
        self._board = designs_with_combat()[0]
        self._builder = BattleBuilder(battle.engagement, self._update, feedback)
        self.inputs = self._builder.inputs
        titles = [(find_design(each).short_title, each) for each in designs_with_combat()]
        self.game = ipywidgets.Dropdown(options=titles, tooltip="Whose rules it is fought by")
        on_change(self.game, lambda _: self._update(), feedback)
        self._title = ipywidgets.HTML()
        self._chances = ipywidgets.HTML()
        self._rolled = ipywidgets.HTML()
        self._working = ipywidgets.HTML()
        self._fight = styled(button("Roll the dice", self._roll, feedback), "hw-primary")
        body = [
            row(styled(self._title, "hw-grow"), self.game),
            *self._builder.rows,
            self._chances,
            row(
                self._fight,
                button("Reset", self._reset, feedback, "Back to 1914"),
            ),
            self._rolled,
            self._working,
        ]
        self.widget = ipywidgets.VBox([styled(ipywidgets.VBox(body), "hw-scroll", "hw-odds")])
        self._reset()

    @property
    def engagement(self) -> Engagement:
        return self._builder.engagement

    @property
    def _rules(self) -> CombatRules:
        return combat_rules(self.game.value)

    def show(self, battle: Battle, design: str | None) -> None:
        """The class's changes are kept until another battle is chosen."""
        with_combat = designs_with_combat()
        board = design if design in with_combat else with_combat[0]
        if board != self._board:
            self.game.value = self._board = board
        if battle != self._battle:
            self._battle = battle
            self._reset()

    def _reset(self) -> None:
        self._builder.load(self._battle.engagement)
        self._title.value = _HTML.title(self._battle)
        self._update()

    def _update(self) -> None:
        self._builder.offer(self._rules.switches)
        found = odds_of(self.game.value, self.engagement)
        self._chances.value = found.chances
        self._rolled.value = ""
        self._fight.description = "Roll the dice" if found.has_dice else "Fight it out"
        self._working.value = found.working

    def _roll(self) -> None:
        outcome = self._rules.fight(self.engagement, self._dice)
        self._rolled.value = _HTML.roll(outcome)
