"""The same battle in each design, from one combat to as many as its days allow."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

import pandas as pd

from histwar.analysis.odds import chances, combat_rules
from histwar.designs import DESIGNS
from histwar.engine.adapters.battle_model import Engagement
from histwar.history.battles import Battle, battles

RATIOS = (0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5)
OBSTACLES: dict[str, dict[str, Any]] = {
    "Open ground": {},
    "A river": {"river": "major"},
    "A fort": {"works": "fortress"},
    "Trenches": {"works": "trenches"},
}


class Prospect(NamedTuple):
    """Each loss is a share of the force, with its chance."""

    combats: int
    ground_taken: float
    attacker_loss: dict[float, float]
    defender_loss: dict[float, float]


def days_of(battle: Battle) -> int:
    return (battle.end - battle.start).days + 1


def combats_in(design: str, engagement: Engagement, days: int) -> int:
    return ceil(days / combat_rules(design).days_a_combat(engagement))


def _compounded(outcomes: list[tuple[float, bool, float]], combats: int) -> dict[float, float]:
    """Each combat takes its share of what is left, and the last is the one that wins the ground."""
    going = {0.0: 1.0}
    ended = defaultdict[float, float](float)
    for _ in range(combats):
        before = going
        going = defaultdict[float, float](float)
        for (lost, so_far), (loss, taken, chance) in (
            (a, b) for a in before.items() for b in outcomes
        ):
            chances = ended if taken else going
            chances[round(1 - (1 - lost) * (1 - loss), 3)] += so_far * chance
    for lost, chance in going.items():
        ended[lost] += chance
    return dict(sorted(ended.items()))


@lru_cache(maxsize=512)
def prospect(design: str, engagement: Engagement, days: int) -> Prospect:
    one = chances(combat_rules(design), engagement)
    combats = combats_in(design, engagement, days)

    def losses(side: int) -> dict[float, float]:
        merged: dict[tuple[float, bool], float] = defaultdict(float)
        for outcome, chance in one.items():
            merged[outcome[side], outcome[2]] += float(chance)
        return _compounded([(*outcome, chance) for outcome, chance in merged.items()], combats)

    return Prospect(combats, chance_of_ground(design, engagement, days), losses(0), losses(1))


def chance_of_ground(design: str, engagement: Engagement, days: int) -> float:
    held = sum(
        p for outcome, p in chances(combat_rules(design), engagement).items() if not outcome[2]
    )
    return float(1 - held ** combats_in(design, engagement, days))


def distributions(engagement: Engagement, days: int) -> pd.DataFrame:
    """A row per design, measure and value."""

    def rows(design: str) -> Iterator[tuple[str, int, str, float, float]]:
        found = prospect(design, engagement, days)
        ground = {0.0: 1 - found.ground_taken, 1.0: found.ground_taken}
        measures = {"attacker_loss": found.attacker_loss, "defender_loss": found.defender_loss}
        for measure, values in {**measures, "ground_taken": ground}.items():
            yield from ((design, found.combats, measure, *each) for each in values.items())

    columns = ["design", "combats", "measure", "value", "probability"]
    table = pd.DataFrame([row for design in DESIGNS for row in rows(design)], columns=columns)
    return table.assign(provenance="reconstructed")


def _by_design(
    cases: dict[object, Engagement], name: str, step: Callable[[], None]
) -> pd.DataFrame:
    rows = []
    for case, engagement in cases.items():
        rows.append([case, *(chance_of_ground(design, engagement, 1) for design in DESIGNS)])
        step()
    return (
        pd.DataFrame(rows, columns=[name, *DESIGNS])
        .set_index(name)
        .assign(provenance="reconstructed")
    )


def by_force_ratio(engagement: Engagement, step: Callable[[], None] = lambda: None) -> pd.DataFrame:
    """The chance that one combat takes the ground, with more or fewer attackers."""
    men = {ratio: max(round(ratio * engagement.defender_men), 1) for ratio in RATIOS}
    return _by_design(
        {r: replace(engagement, attacker_men=n) for r, n in men.items()}, "ratio", step
    )


def by_obstacle(engagement: Engagement, step: Callable[[], None] = lambda: None) -> pd.DataFrame:
    """The chance that one combat takes the ground, at two to one, with each obstacle alone."""
    bare = replace(engagement, attacker_men=2 * engagement.defender_men, river="none", works="none")
    cases: dict[object, Engagement] = {
        name: replace(bare, **change) for name, change in OBSTACLES.items()
    }
    return _by_design(cases, "obstacle", step)


def scorecard(step: Callable[[], None] = lambda: None) -> pd.DataFrame:
    """The chance that each design gives to what happened. An undecided battle is ground held."""
    rows = []
    for battle in battles().values():
        taken = battle.outcome == battle.engagement.attacker
        found = (chance_of_ground(design, battle.engagement, days_of(battle)) for design in DESIGNS)
        rows.append([battle.name, taken, *(chance if taken else 1 - chance for chance in found)])
        step()
    table = pd.DataFrame(rows, columns=["battle", "ground_taken", *DESIGNS]).set_index("battle")
    return table.assign(provenance="reconstructed")


def scores(card: pd.DataFrame) -> pd.DataFrame:
    """Beside a guess that knows only how often attacks succeeded. A lower Brier score is better."""
    rate = card["ground_taken"].mean()
    given = card[list(DESIGNS)].assign(
        guess=card["ground_taken"].map({True: rate, False: 1 - rate})
    )
    table = pd.DataFrame({"mean_probability": given.mean(), "brier": ((1 - given) ** 2).mean()})
    return table.rename_axis("design").assign(provenance="reconstructed")
