"""An attack's exact chances, from running the combat rules on every roll."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from histwar.designs.outrance.combat import odds, resolution
from histwar.designs.outrance.combat.resolution import Attack, Result
from histwar.designs.outrance.position import fog, line_up
from histwar.designs.outrance.state import Battle, State
from histwar.engine.dice import Dice, enumerate_outcomes
from histwar.engine.view import Chance, Forecast
from histwar.sides import enemy_of


def sizes(state: State, battle: Battle) -> tuple[float, float]:
    """1.1: forts and fortresses have a size only on the artillery table."""
    return odds.troops(state, battle.attackers), odds.troops(state, battle.defenders)


def fight(state: State, attack: Attack, both: tuple[float, float], dice: Dice) -> Result:
    """The table's result, with the losses that the two sides' sizes make of it."""
    result = resolution.resolve(attack, dice, state.components.crt)
    attackers, defenders = both
    return replace(
        result,
        attacker_reductions=resolution.small_magnitude(result.attacker_reductions, defenders, dice),
        defender_reductions=resolution.small_magnitude(result.defender_reductions, attackers, dice),
    )


def as_seen(state: State, units: tuple[int, ...], target: int) -> Battle:
    """An attack on what the attacker can see in a hex, before it has been made."""
    enemy = enemy_of(state.side_of(units[0]))
    if fog.FOG in state.options:
        seen = tuple(u for u in fog.open_to_all(state, target) if line_up.takes_part(state, u))
    else:
        seen = line_up.defences(state, target, enemy)[0]
    return Battle(
        target,
        line_up.attackers(state, units, target),
        line_up.defenders(state, seen, target),
        fortress=state.fortress(target, enemy),
        prepared=all_prepared(state, units, target),
    )


def all_prepared(state: State, units: tuple[int, ...], target: int) -> bool:
    return all([state.prepared.get(u) == target for u in units if state.counter(u).combat])


def _in_words(retreat: int, attacker: int, defender: int) -> str:
    if attacker and defender:
        losses = f"attack loses {attacker}, defence {defender}"
    elif attacker:
        losses = f"attack loses {attacker}"
    elif defender:
        losses = f"defence loses {defender}"
    else:
        losses = "no losses"
    return f"Driven back {retreat}: {losses}" if retreat else f"Held: {losses}"


def _best_for_the_attacker(outcome: tuple[int, int, int]) -> tuple[int, int, int]:
    retreat, attacker, defender = outcome
    return -retreat, attacker - defender, attacker


def forecast(state: State, battle: Battle, caveat: str = "") -> Forecast:
    attack = odds.attack_in(state, battle)
    both = sizes(state, battle)
    chances: dict[tuple[int, int, int], Fraction] = defaultdict(Fraction)
    for chance, got in enumerate_outcomes(lambda dice: fight(state, attack, both, dice)):
        chances[got.retreat_hexes, got.attacker_reductions, got.defender_reductions] += chance
    outcomes = tuple(
        Chance(
            chances[retreat, attacker, defender],
            _in_words(retreat, attacker, defender),
            attacker,
            defender,
        )
        for retreat, attacker, defender in sorted(chances, key=_best_for_the_attacker)
    )
    after = "Losses are strength reductions. The effectiveness checks can add to all this."
    steps = tuple(odds.working(state, battle))
    return Forecast(steps, outcomes, f"{caveat} {after}".strip(), "reconstructed")
