"""The exact odds of a battle, against the frequencies from playing it out as a game."""

from collections import Counter
from datetime import date

import pytest

from histwar.analysis.odds import chances, combat_rules
from histwar.designs import find_design
from histwar.designs.germany_at_war.adapters import battle_model as blocks
from histwar.designs.germany_at_war.combat.showdown import Showdown
from histwar.designs.grand_illusion.adapters import battle_model as illusion
from histwar.designs.grand_illusion.combat.fighting import OpenFire
from histwar.designs.schlieffen.adapters import battle_model as schlieffen
from histwar.engine.adapters.battle_model import Engagement
from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.history.battles import find_battle
from tests.designs.outrance.small_positions import Position

GAMES = 1200
CHARLEROI, MONS = (find_battle(name).engagement for name in ("Charleroi", "Mons"))


def played(design, opening, seed, prefers=(), until=None):
    game = Game(design, find_design(design).rules, opening.copy(), SeededDice(seed))
    while (actions := game.legal_actions()) and actions[0].kind != until:
        game.apply(next((a for a in actions if a.kind in prefers), actions[0]))
    return game._state


def agree(design, engagement, results):
    """Every outcome is as frequent as it should be, within four standard errors."""
    exact = Counter()
    for (ours, theirs, taken), chance in chances(combat_rules(design), engagement).items():
        exact[round(ours, 4), round(theirs, 4), taken] += float(chance)
    seen = Counter((round(ours, 4), round(theirs, 4), taken) for ours, theirs, taken in results)
    count = seen.total()
    assert seen.keys() <= exact.keys()
    for outcome, chance in exact.items():
        error = (chance * (1 - chance) / count) ** 0.5
        assert seen[outcome] / count == pytest.approx(chance, abs=4 * error + 1 / count), outcome


def steps_lost(before, after, side):
    units = before.components.units_of[side]
    return 1 - sum(after.steps[u] for u in units) / sum(before.steps[u] for u in units)


@pytest.mark.parametrize("fight", [CHARLEROI, MONS])
def test_in_schlieffens_war(fight):
    before = schlieffen.declared_attack(fight)
    ends = (played("schlieffen", before, seed, ["retreat"]) for seed in range(GAMES))
    target = before.battle.target
    results = (
        (steps_lost(before, s, "german"), steps_lost(before, s, "entente"), target not in s.stacks)
        for s in ends
    )
    agree("schlieffen", fight, results)


@pytest.mark.parametrize("fight", [CHARLEROI, MONS])
def test_in_grand_illusion(fight):
    (before := illusion.set_battle(fight).copy()).push(OpenFire())
    ends = (played("grand-illusion", before, seed) for seed in range(GAMES))
    results = (
        (
            steps_lost(before, s, "german"),
            steps_lost(before, s, "entente"),
            not s.fighters("entente", before.battle.hex),
        )
        for s in ends
    )
    agree("grand-illusion", fight, results)


@pytest.mark.parametrize("men", [60_000, 150_000, 200_000])
def test_in_germany_at_war(men):
    fight = Engagement(date(1914, 9, 1), "german", men, 100_000)
    (before := blocks.declared_battle(fight).copy()).push(Showdown())

    def result(state):
        ours, theirs = (before.stack(side, before.battle.area) for side in ("german", "entente"))
        lost = [
            1 - sum(state.steps[u] for u in us) / sum(before.steps[u] for u in us)
            for us in (ours, theirs)
        ]
        return *lost, not state.stack("entente", before.battle.area)

    agree("germany-at-war", fight, [result(played("germany-at-war", before, s)) for s in range(20)])


def test_in_offensive_a_outrance():
    """With the game's own counters, two French divisions of 13 against a German one."""
    attackers, defender = {"fr-1": "29.50", "fr-2": "29.50"}, "de-5"
    position = Position(
        {**attackers, defender: "30.50"}, "attack", prepared=dict.fromkeys(attackers, "30.50")
    )
    before, number = position.state, position.state.components.number

    def lost(state, names):
        shares = [state.losses[number[n]] * 2 / 15 + state.status[number[n]] / 8 for n in names]
        return sum(shares) / len(shares)

    ends = (played("outrance", before, seed, until="pause") for seed in range(GAMES))
    results = (
        (
            lost(s, attackers),
            lost(s, [defender]),
            s.cell[number[defender]] != before.cell[number[defender]],
        )
        for s in ends
    )
    agree(
        "outrance", Engagement(date(1914, 9, 6), "entente", 36_000, 18_000, prepared=True), results
    )
