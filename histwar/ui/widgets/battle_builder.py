"""The controls that change a battle: its forces, ground, river, works and the rest."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

import ipywidgets

from histwar.engine.adapters.battle_model import GROUNDS, MOST_ODDS, RIVERS, WORKS, Engagement
from histwar.ui.widgets.controls import on_change, row
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.number_field import NumberField

FEWEST_MEN = 500
MOST_MEN = FEWEST_MEN * MOST_ODDS


class Switch(NamedTuple):
    label: str
    tooltip: str


_SWITCHES = {
    "prepared": Switch("Prepared", "The attackers took time to get ready"),
    "flanked": Switch("Outflanked", "The defenders are nearly surrounded"),
    "uphill": Switch("Uphill", "The defenders hold the higher ground"),
    "attacker_intense": Switch("Intense attack", "The attackers accept losses to gain ground"),
    "defender_intense": Switch("Intense defence", "The defenders accept losses to hold on"),
}


def in_words(fight: Engagement) -> str:
    """All that the controls can change."""
    conditions = [
        f"Ground: {fight.ground}",
        f"River: {fight.river}",
        f"Works: {fight.works}",
        *(switch.label for name, switch in _SWITCHES.items() if getattr(fight, name)),
    ]
    return (
        f"{fight.attacker_men:,} {fight.attacker.capitalize()} troops attack "
        f"{fight.defender_men:,}. {'. '.join(conditions)}."
    )


class BattleBuilder:
    def __init__(self, fight: Engagement, changed: Callable[[], None], feedback: Feedback) -> None:
        def men(name: str) -> NumberField:
            return NumberField(name, FEWEST_MEN, FEWEST_MEN, MOST_MEN, 1, feedback)

        self.inputs: dict[str, ipywidgets.ValueWidget] = {
            "attacker_men": men("Attackers"),
            "defender_men": men("Defenders"),
            "ground": ipywidgets.Dropdown(
                options=[(g.capitalize(), g) for g in GROUNDS], tooltip="The ground"
            ),
            "river": ipywidgets.Dropdown(
                options=[(f"{'No' if r == 'none' else r.capitalize()} river", r) for r in RIVERS],
                tooltip="A river to cross",
            ),
            "works": ipywidgets.Dropdown(
                options=[("In the open" if w == "none" else w.capitalize(), w) for w in WORKS],
                tooltip="The defenders' works",
            ),
            **{
                name: ipywidgets.ToggleButton(description=switch.label, tooltip=switch.tooltip)
                for name, switch in _SWITCHES.items()
            },
        }
        controls = list(self.inputs.values())
        self.rows = [*controls[:2], row(*controls[2:5]), row(*controls[5:8]), row(*controls[8:])]
        self.load(fight)
        for control in controls:
            on_change(control, lambda _: None if self._loading else changed(), feedback)

    @property
    def engagement(self) -> Engagement:
        return replace(self._fight, **{name: each.value for name, each in self.inputs.items()})

    def load(self, fight: Engagement) -> None:
        """It does not count as a change."""
        self._fight = fight
        self._loading = True
        most = min(3 * max(fight.attacker_men, fight.defender_men), MOST_MEN)
        step = 5000 if fight.attacker_men % 5000 == fight.defender_men % 5000 == 0 else 500
        for name, control in self.inputs.items():
            control.value = getattr(fight, name)
            if isinstance(control, NumberField):
                control.drag_within(step, most, step)
        self._loading = False

    def offer(self, switches: Container[str]) -> None:
        for name in _SWITCHES:
            self.inputs[name].layout.display = None if name in switches else "none"
