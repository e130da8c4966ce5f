"""A battle's exact chances, from running the combat rules on every roll."""

from collections import defaultdict
from fractions import Fraction

from histwar.designs.schlieffen.combat import odds, siege
from histwar.designs.schlieffen.combat.odds import Result
from histwar.designs.schlieffen.state import Battle, State
from histwar.engine.decisions import Action
from histwar.engine.dice import Dice, enumerate_outcomes
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Chance, Forecast


def forecast(
    state: State, battle: Battle, marker: Action | None = None, caveat: str = ""
) -> Forecast:
    def fought(dice: Dice) -> Result:
        umpire = Umpire(dice)
        helped = siege.with_marker(state, battle, marker, umpire) if marker else battle
        return odds.fight(state, helped, umpire)

    chances: dict[Result, Fraction] = defaultdict(Fraction)
    for chance, result in enumerate_outcomes(fought):
        chances[result] += chance
    column, steps = odds.reckon(state, battle)
    if len(steps) > 1:
        steps.append(Event("11.17", f"That makes it {odds.odds_name(column)}."))
    if marker:
        steps.append(Event("11.23", "The marker's own roll may move it up to two columns right."))
    if odds.is_concentric(state, battle):
        steps.append(Event("11.15", "A concentric attack's roll may move it up to three right."))
    if odds.faces_the_british(state, battle):
        steps.append(Event("11.19", "Against the British, the attackers lose one more step."))
    outcomes = tuple(
        Chance(chances[r], f"Attackers lose {r.attacker}, defenders {r.defender}", *r)
        for r in sorted(chances, key=lambda r: (r.attacker - r.defender, r.attacker))
    )
    return Forecast(tuple(steps), outcomes, caveat, "reconstructed")
