from dataclasses import replace
from datetime import date

import pytest

from histwar import InputError
from histwar.designs.outrance.adapters.battle_model import TypicalHex, typical_attack
from histwar.engine.adapters.battle_model import Engagement

AUGUST = Engagement(date(1914, 8, 22), "entente", 60000, 20000)


def test_the_smaller_force_becomes_one_division():
    attack = typical_attack(AUGUST)
    assert (attack.forces, attack.defence) == ((13, 13, 13), 15)
    attack = typical_attack(replace(AUGUST, attacker_men=10000))
    assert (attack.forces, attack.defence) == ((13,), 30)


def test_21_1_hinders_the_allies_in_the_first_five_turns_except_in_a_fortress():
    assert typical_attack(AUGUST).reroll_on == 1
    assert typical_attack(replace(AUGUST, attacker="german")).reroll_on == 6
    assert typical_attack(replace(AUGUST, attacker="german", works="fortress")).reroll_on is None
    assert typical_attack(replace(AUGUST, day=date(1914, 8, 26))).reroll_on is None


def test_9_5_1_a_smaller_force_cannot_flank_and_the_working_says_so():
    outnumbered = replace(AUGUST, attacker_men=10000, flanked=True)
    assert not typical_attack(outnumbered).flanked
    assert "9.5.1" in [step.rule for step in TypicalHex().explain(outnumbered)]


@pytest.mark.parametrize(
    ("change", "message"), [({"defender_men": 0}, "above zero"), ({"ground": "sand"}, "wooded")]
)
def test_an_impossible_battle_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        replace(AUGUST, **change)
