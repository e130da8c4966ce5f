"""A battle's exact chances, from running each column's fire on every roll."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

from histwar.designs.grand_illusion.combat import fire
from histwar.designs.grand_illusion.components.battle_record import COLUMNS, Battle
from histwar.designs.grand_illusion.state import State
from histwar.engine.dice import Dice, enumerate_outcomes
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.view import Chance, Forecast

# Steps lost by the attackers and by the defenders.
Losses = tuple[int, int]


def ready(state: State, battle: Battle) -> Battle:
    modifier = sum([each.points for each in fire.attack_modifiers(state, battle)])
    battle = battle.copy()
    battle.attack_modifier = modifier
    battle.fort_helps = fire.fort_helps(state, battle)
    return battle


def conditions(state: State, battle: Battle) -> list[Event]:
    lines = [
        Event(m.rule, f"{m.text}: {m.points:+} on the attackers' dice.")
        for m in fire.attack_modifiers(state, battle)
    ]
    if fire.fort_helps(state, battle):
        lines.append(Event("9.3.2", "The fort: -1 on the dice of the troops who defend it."))
    if battle.elan:
        terrain = state.map.terrain[battle.hex]
        lines.append(
            Event(
                "9.3.5",
                f"Élan: {-terrain} on the defenders' dice, and the attackers take a hit at least.",
            )
        )
    return lines


def _column(state: State, battle: Battle, index: int, dice: Dice) -> Losses:
    column = fire.Column(state, battle, index, Umpire(dice))
    column.front_line()
    column.reserves()
    lost = [
        (state.counter(u).side == battle.attacker, state.steps[u] - n)
        for u, n in column.steps.items()
    ]
    return sum(n for attacking, n in lost if attacking), sum(
        n for attacking, n in lost if not attacking
    )


def _verdict(attackers: int, defenders: int) -> str:
    if attackers == defenders:
        return "Both sides lose alike"
    gap = counted(abs(attackers - defenders), "step")
    return f"{'Attackers' if attackers > defenders else 'Defenders'} lose {gap} more"


def forecast(state: State, battle: Battle, caveat: str = "") -> Forecast:
    battle = ready(state, battle)
    chances = {(0, 0): Fraction(1)}
    for index in range(COLUMNS):
        added: dict[Losses, Fraction] = defaultdict(Fraction)
        for chance, (own, theirs) in enumerate_outcomes(partial(_column, state, battle, index)):
            for (attackers, defenders), so_far in chances.items():
                added[attackers + own, defenders + theirs] += so_far * chance
        chances = added
    final: dict[Losses, Fraction] = defaultdict(Fraction)
    for (attackers, defenders), chance in chances.items():
        final[max(attackers, int(battle.elan)), defenders] += chance
    outcomes = tuple(
        Chance(final[r], _verdict(*r), *r) for r in sorted(final, key=lambda r: (r[0] - r[1], r))
    )
    ours, others = (float(sum(r[side] * chance for r, chance in final.items())) for side in (0, 1))
    average = f"On average the attackers lose {ours:.1f} steps, and the defenders {others:.1f}."
    return Forecast(
        (*conditions(state, battle), Event("9.3.3", average)), outcomes, caveat, "reconstructed"
    )
