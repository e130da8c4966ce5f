"""Same battle: one battle's four distributions, and what numbers and obstacles are worth."""

from datetime import date
from functools import partial

import ipywidgets
import pandas as pd
from markupsafe import Markup

from histwar.analysis.comparison import battles as compared
from histwar.analysis.comparison.tables import MOST_DAYS
from histwar.analysis.labels import Label
from histwar.analysis.odds import combat_rules
from histwar.designs import DESIGNS
from histwar.engine.adapters.battle_model import Engagement
from histwar.engine.events import counted
from histwar.history.battles import Battle, battles
from histwar.history.days import day_name
from histwar.markup import Macros, common
from histwar.render import charts
from histwar.render.panels.battles import account
from histwar.sides import SIDES
from histwar.ui.compare.parts import ALL_GAMES, beside, named
from histwar.ui.widgets.battle_builder import BattleBuilder, in_words
from histwar.ui.widgets.chart_panel import ChartPanel
from histwar.ui.widgets.controls import (
    button,
    menu_options,
    on_change,
    row,
    styled,
)
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.number_field import NumberField

_HTML = Macros("compare/panels.html")

OWN = {f"own-{side}": Engagement(date(1914, 9, 1), side, 100_000, 50_000) for side in SIDES}
OPENING = "Mons"
DISTRIBUTIONS = "distributions"
CURVES = "curves"
CHARTS = {DISTRIBUTIONS: "This battle", CURVES: "Numbers and obstacles"}
METHOD = (
    "A battle of several days is one combat for each time that a game would let the same troops "
    "attack, until the ground falls. Each combat is fought at the first one's odds, and takes its "
    "share of what is left. A game's losses include disorder, and the real ones are casualties."
)


KEYS = {
    DISTRIBUTIONS: "A loss is a share of the force. The chart gives the chance of each loss, in "
    "steps of five points.",
    CURVES: "Each figure is the chance that one combat takes the ground. The ratio or the obstacle "
    "takes the place of the battle's own.",
}


def _working(design: str, engagement: Engagement, days: int) -> Markup:
    rules = combat_rules(design)
    combats = compared.combats_in(design, engagement, days)
    how_many = "1 combat"
    if combats > 1:
        how_many = (
            f"Up to {combats} combats, {counted(rules.days_a_combat(engagement), 'day')} apart"
        )
    return _HTML.battle_working(named(design), how_many, list(rules.explain(engagement)), rules)


class BattlePanel:
    def __init__(self, feedback: Feedback) -> None:
        titles = {name: name for name in battles()}
        for key, fight in OWN.items():
            titles[key] = f"Your own: {fight.attacker.capitalize()} attack"
        self.choice = ipywidgets.Dropdown(
            options=menu_options(titles), value=OPENING, tooltip="A battle"
        )
        self.builder = BattleBuilder(battles()[OPENING].engagement, self.refresh, feedback)
        self.days = NumberField("Days", 1, 1, MOST_DAYS, 1, feedback)
        self.chart = styled(ipywidgets.ToggleButtons(options=menu_options(CHARTS)), "hw-boards")
        on_change(self.choice, lambda _: self._reset(), feedback)
        for control in (self.days, self.chart):
            on_change(control, lambda _: self.refresh(), feedback)
        self.chart_panel = ChartPanel("Same battle", feedback)
        self._account = ipywidgets.HTML()
        self._workings = styled(ipywidgets.HTML(), "hw-scroll", "hw-workings")
        controls = [*self.builder.rows[:2], self.days, *self.builder.rows[2:], self._account]
        side = [
            row(self.choice, button("Reset", self._reset, feedback)),
            styled(ipywidgets.VBox(controls), "hw-scroll", "hw-odds"),
        ]
        sheet = [
            row(self.chart, styled(self.chart_panel.saving, "hw-grow")),
            self.chart_panel.picture,
            self._workings,
        ]
        self.rows = [beside(sheet, side)]
        self._reset()

    def _reset(self) -> None:
        real = battles().get(self.choice.value)
        self.builder.load(real.engagement if real else OWN[self.choice.value])
        self._account.value = (account(real) if real else Markup()) + common.note(METHOD)
        days = compared.days_of(real) if real else 1
        if self.days.value == days:
            self.refresh()
        self.days.value = days

    def _unchanged(self) -> Battle | None:
        """The real battle, unless anything in it has been changed."""
        real = battles().get(self.choice.value)
        if real and real.engagement == self.builder.engagement:
            return real if compared.days_of(real) == self.days.value else None
        return None

    def _label(self) -> Label:
        fight = self.builder.engagement
        title = self.choice.label
        if self.choice.value not in OWN:
            title += ", as it was fought" if self._unchanged() else ", changed"
        length = "one combat" if self.chart.value == CURVES else counted(self.days.value, "day")
        return Label(
            title=f"Same battle. {title}",
            game=ALL_GAMES,
            dates=f"From {day_name(fight.day)} 1914, for {length}",
            question=in_words(fight),
            key=KEYS[self.chart.value],
        )

    def refresh(self) -> None:
        fight = self.builder.engagement
        days = self.days.value
        if self.chart.value == CURVES:
            tables = compared.by_force_ratio(fight), compared.by_obstacle(fight)
            table = pd.concat(tables).rename_axis("ratio or obstacle")
            self.chart_panel.show(
                table,
                self._label(),
                partial(charts.odds_curves, *tables),
                "The chance of the ground in one combat",
            )
            self._workings.layout.display = "none"
            return
        table = compared.distributions(fight, days)
        real = self._unchanged()
        odds = (
            f"{charts.NAMES[d]} {compared.chance_of_ground(d, fight, days):.0%}" for d in DESIGNS
        )
        self.chart_panel.show(
            table,
            self._label(),
            partial(charts.battle, table, real),
            f"The ground falls: {', '.join(odds)}",
        )
        self._workings.value = Markup().join(_working(d, fight, days) for d in DESIGNS)
        self._workings.layout.display = None
