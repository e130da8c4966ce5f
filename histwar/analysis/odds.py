"""Exact odds, from running a design's own combat code over every roll."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

import pandas as pd

from histwar.analysis.arguments import one_name
from histwar.designs import DESIGNS, find_design
from histwar.engine.adapters.battle_model import CombatRules, Engagement, Result
from histwar.errors import InputError
from histwar.history.battles import find_battle


def designs_with_combat() -> list[str]:
    return [design for design in DESIGNS if find_design(design).has("adapters.battle_model")]


def combat_rules(design: str) -> CombatRules:
    rules = find_design(design)
    if rules.combat is None:
        raise InputError(
            f"histwar has no combat rules for {rules.title}. "
            f"Choose from: {', '.join(designs_with_combat())}."
        )
    return rules.combat


@lru_cache(maxsize=1024)
def chances(rules: CombatRules, engagement: Engagement) -> Mapping[Result, Fraction]:
    found: dict[Result, Fraction] = defaultdict(Fraction)
    for chance, result in rules.results(engagement):
        found[result] += chance
    return dict(sorted(found.items()))


def odds(rules: CombatRules, engagement: Engagement) -> pd.DataFrame:
    found = chances(rules, engagement)
    return pd.DataFrame(
        [(float(chance), *outcome, "reconstructed") for outcome, chance in found.items()],
        columns=[
            "probability",
            "attacker_loss",
            "defender_loss",
            "defender_retreats",
            "provenance",
        ],
    )


def battle_odds(design: str, battle: str) -> pd.DataFrame:
    """A row per outcome of one combat in a battle named in campaign().battles."""
    return odds(combat_rules(one_name("design", design)), find_battle(battle).engagement)
