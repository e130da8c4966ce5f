"""What happened in a battle."""

from collections.abc import Callable
from html import escape

import ipywidgets

from histwar.history.battles import Battle
from histwar.history.days import span_name
from histwar.sides import enemy_of
from histwar.ui.widgets.controls import badge, button, facts, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

_OUTCOMES = {"german": "German success", "entente": "Entente success", "undecided": "Undecided"}


def _force(battle: Battle, role: str, forces: str, men: int, losses: tuple[int, int]) -> str:
    def mark(field: str) -> str:
        return badge("sourced") if field in battle.sourced_fields else ""

    return (
        f"{escape(forces)}<br>About {men:,} men {mark('strengths')}<br>"
        f"Lost {losses[0]:,} to {losses[1]:,} {mark(f'{role}_losses')}"
    )


def account(battle: Battle) -> str:
    fight = battle.engagement
    attackers = _force(
        battle, "attacker", battle.attacker_forces, fight.attacker_men, battle.attacker_losses
    )
    defenders = _force(
        battle, "defender", battle.defender_forces, fight.defender_men, battle.defender_losses
    )
    dates = badge("sourced") if "dates" in battle.sourced_fields else ""
    return (
        f'<div class="hw-kicker">{span_name(battle.start, battle.end)} {dates}</div>'
        f"<h3>{escape(battle.name)}</h3><p>{escape(battle.account)}</p>"
        + facts(
            [
                (f"{fight.attacker.capitalize()} attack", attackers),
                (f"{enemy_of(fight.attacker).capitalize()} defence", defenders),
                ("Outcome", _OUTCOMES[battle.outcome]),
            ]
        )
        + '<p class="hw-note">Losses are killed, wounded and captured. Figures not marked as '
        f"sourced are {badge('reconstructed')}.</p>"
    )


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
        self._choice.value, self._text.value = battle.name, account(battle)
