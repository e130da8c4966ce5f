"""Whether a study's unchanged games are so unlike 1914 that its reader should be told."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import mean, median

import numpy as np
import pandas as pd

from histwar.analysis.daily import DAILY, ArmDays, real_days
from histwar.history.days import day_name

# The eve of the Marne. A later game is judged this long after it begins.
HIGH_WATER = date(1914, 9, 5)
SETTLED = timedelta(7)
MOST_GAMES_JUDGED = 20
LEAST_GROUND = 0.5
MOST_PARIS = 0.35
MOST_ENDED_EARLY = 0.35
MOST_LOSS_RATIO = 3
MOST_VERDUN = 0.35
# About five days' march.
MOST_KM_AHEAD = 100
# Smaller losses than this are too small for their ratio to matter.
LEAST_LOSSES = 0.15


def _pace(arm: ArmDays, runs: Sequence[int]) -> Iterator[str]:
    """Until the Marne, as any game may turn out differently after it."""
    km = np.median(arm.values(runs)[:, :, list(DAILY).index("km_to_paris")], axis=0)
    ahead = (real_days(arm.design, arm.days)["km_to_paris"] - km).loc[:HIGH_WATER].dropna()
    if len(ahead) and ahead.abs().max() > MOST_KM_AHEAD:
        day = ahead.abs().idxmax()
        where = "nearer to" if ahead[day] > 0 else "further from"
        yield f"on {day_name(day)} the Germans are {abs(ahead[day]):.0f} km {where} Paris"


def _verdun(arm: ArmDays, runs: Sequence[int]) -> Iterator[str]:
    taken = [
        any((each.kind, each.subject) == ("taken", "Verdun") for each in run)
        for run in arm.happenings(runs)
    ]
    if mean(taken) > MOST_VERDUN:
        yield f"Verdun falls in {mean(taken):.0%}"


def warning(arm: ArmDays, runs: pd.DataFrame, last_turn: int) -> str:
    """`runs` is the baseline's table. It is empty if there is nothing to say."""
    if runs.empty:
        return ""
    day = min(max(HIGH_WATER, arm.days[0] + SETTLED), arm.days[-1])
    judged: Sequence[int] = runs.index[:MOST_GAMES_JUDGED].tolist()
    ground = median(arm.real_ground_share(run, day) for run in judged)
    paris = runs["paris_taken"].mean()
    early = (runs["last_turn"] < last_turn).mean()
    german, entente = runs["german_losses"].median(), runs["entente_losses"].median()
    faults = []
    if ground < LEAST_GROUND:
        faults.append(f"on {day_name(day)} only {ground:.0%} of the invaded ground is the real one")
    if paris > MOST_PARIS:
        faults.append(f"Paris falls in {paris:.0%}")
    faults += [*_pace(arm, judged), *_verdun(arm, runs.index.tolist())]
    if early > MOST_ENDED_EARLY:
        faults.append(f"{early:.0%} end early")
    if max(german, entente) > max(MOST_LOSS_RATIO * min(german, entente), LEAST_LOSSES):
        faults.append(
            f"the Germans lose {german:.0%} of their strength to the Entente's {entente:.0%}"
        )
    return (
        f"Beware: the unchanged games are unlike 1914, as {', and '.join(faults)}."
        if faults
        else ""
    )
