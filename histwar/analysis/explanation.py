"""When a study's two arms parted, what differed first, and what followed.

It reports an order in time. That is evidence of a cause, and no proof.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import median_low
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from histwar.analysis.daily import DAILY, ArmDays, Daily, Values, quantity
from histwar.engine.events import counted
from histwar.history.days import day_name
from histwar.players.chronicle import Happening
from histwar.players.orders import full_name

# Ten measures on a hundred days are many chances to be fooled, so each test is strict.
DAILY_P = 0.002
EVENT_P = 0.002
LASTING_DAYS = 3
LEAST_PAIRS = 4
MOST_FOLLOWERS = 3
MOST_EVENTS = 2
# An event differs if it comes this much sooner or later, or in this much more of the games.
EVENT_DAYS = 3
EVENT_SHARE = 0.25
# An army is somewhere else once its middle is this far away.
ELSEWHERE_KM = 40
_VERBS = {"falls": "falls", "taken": "is taken by the Germans", "withdraw": "first falls back"}


class Parting(NamedTuple):
    """A measure in which the arms differ by more than noise, for some days on end."""

    name: str
    # As places in the list of days.
    first: int
    widest: int
    lasts_to_the_end: bool

    @property
    def measure(self) -> Daily:
        return DAILY[self.name]


def _noise(gaps: Values) -> Values:
    """How large a mean over the runs must be to be more than chance."""
    runs = len(gaps)
    return stats.t.isf(DAILY_P / 2, runs - 1) * gaps.std(axis=0, ddof=1) / runs**0.5


def _first_lasting(apart: NDArray[np.bool_]) -> int | None:
    days = (int(day) for day in np.flatnonzero(apart))
    return next((day for day in days if apart[day : day + LASTING_DAYS].all()), None)


def partings(baseline: Values, changed: Values) -> list[Parting]:
    """The earliest first, and of those that begin together the largest."""
    if len(baseline) < LEAST_PAIRS:
        return []
    gaps = np.nan_to_num(changed - baseline)
    mean = np.abs(gaps.mean(axis=0))
    size = mean / [each.noteworthy for each in DAILY.values()]
    apart = (size >= 1) & (mean > _noise(gaps))
    found = []
    for column, name in enumerate(DAILY):
        days = apart[:, column]
        first = _first_lasting(days)
        if first is not None and days.sum() >= min(LASTING_DAYS, len(days)):
            widest = int((size[:, column] * days).argmax())
            parting = Parting(name, first, widest, bool(days[-1]))
            found.append((parting.first, -size[parting.first, column], parting))
    return [parting for *_, parting in sorted(found)]


def _against(parting: Parting, day: int, baseline: Values, changed: Values) -> str:
    column = list(DAILY).index(parting.name)
    after, before = (arm[:, day, column].mean() for arm in (changed, baseline))
    unit = parting.measure.unit
    return f"{quantity(after, unit)} with the change, against {quantity(before, unit)} without"


def _followers(found: list[Parting]) -> list[Parting]:
    """One of each kind, so that four wings do not crowd out the march on Paris."""
    chosen: dict[str, Parting] = {}
    for parting in found:
        matter = parting.measure.matter
        chosen.setdefault(parting.name if matter == "marching" else matter, parting)
    later = list(chosen.values())[1:]
    # What a reader came for is never the one left out.
    kept = sorted(later, key=lambda each: each.measure.matter != "marching")[:MOST_FOLLOWERS]
    return [each for each in later if each in kept]


def _first_days(runs: Sequence[list[Happening]], key: tuple[str, str]) -> list[date]:
    """`date.max` for a game in which it never happens."""
    return [
        next((each.day for each in run if (each.kind, each.subject) == key), date.max)
        for run in runs
    ]


def _how_often(days: list[date]) -> tuple[float, date]:
    seen = [day for day in days if day != date.max]
    return len(seen) / len(days), median_low(seen) if seen else date.max


def _event(key: tuple[str, str], before: list[date], after: list[date]) -> tuple[date, str] | None:
    kind, subject = key
    sooner = sum(new < old for old, new in zip(before, after, strict=True))
    differing = sum(new != old for old, new in zip(before, after, strict=True))
    if not differing or stats.binomtest(sooner, differing).pvalue > EVENT_P:
        return None
    (was, old_day), (now, new_day) = _how_often(before), _how_often(after)
    name = {"falls": f"The fortress of {subject}", "taken": subject}.get(kind) or full_name(subject)
    event = f"{name} {_VERBS[kind]}"
    if abs(now - was) >= EVENT_SHARE:
        words = (
            f"{event.replace('first ', '')} in {now:.0%} of the changed games, against {was:.0%}."
        )
    elif min(was, now) >= 0.5 and abs(new_day - old_day) >= timedelta(EVENT_DAYS):
        words = f"{event} about {day_name(new_day)} with the change, against {day_name(old_day)}."
    else:
        return None
    return min(old_day, new_day), words


def _events(
    baseline: Sequence[list[Happening]], changed: Sequence[list[Happening]]
) -> list[tuple[date, str]]:
    keys = {(each.kind, each.subject) for run in (*baseline, *changed) for each in run}
    # An army that the change takes out of the war does not fall back, and that is no news.
    armies = [{each.subject for run in arm for each in run} for arm in (baseline, changed)]
    found = {
        key: event
        for key in sorted(keys)
        if key[0] in _VERBS and (key[0] != "withdraw" or key[1] in armies[0] & armies[1])
        if (event := _event(key, _first_days(baseline, key), _first_days(changed, key)))
    }
    ranked = sorted(found, key=lambda key: (key[1] != "Paris", key[0] == "withdraw", found[key]))
    return [found[key] for key in ranked[:MOST_EVENTS]]


def _army_elsewhere(
    baseline: ArmDays, changed: ArmDays, runs: Sequence[int]
) -> tuple[int, str] | None:
    """The first day on which an army stands clearly apart from its twin, and how."""
    before, after = baseline.places(runs), changed.places(runs)
    found = []
    for army in before.keys() & after.keys():
        gaps = np.nan_to_num(after[army] - before[army])
        shift = gaps.mean(axis=0)
        km = np.linalg.norm(shift, axis=1)
        # Each run's share of the mean shift, so that the test is along one line.
        along = (gaps * shift).sum(axis=2) / np.maximum(km, 1)
        day = _first_lasting((km >= ELSEWHERE_KM) & (km > _noise(along)))
        if day is not None:
            found.append((day, -float(km[day]), army))
    if not found:
        return None
    day, less_km, army = min(found)
    return day, f"{full_name(army)} stands {-less_km:.0f} km from where it would have been"


def _ending(found: list[Parting], days: Sequence[date]) -> Iterator[str]:
    if ground := next((each for each in found if each.name == "invaded_km2"), None):
        end = day_name(days[-1])
        if ground.lasts_to_the_end:
            yield f"The difference in ground is still there when the games end, on {end}."
        else:
            yield f"By {end}, when the games end, the difference in ground is no longer clear."
    else:
        yield "The ground that the Germans hold never clearly differs."


def explanation(baseline: ArmDays, changed: ArmDays, runs: Sequence[int]) -> list[str]:
    pairs = counted(len(runs), "pair of games", "pairs of games")
    if len(runs) < LEAST_PAIRS:
        return [f"It takes more than {pairs} to say when the two sets of games part."]
    days = baseline.days
    before, after = baseline.values(runs), changed.values(runs)
    found = partings(before, after)
    later = _events(baseline.happenings(runs), changed.happenings(runs))
    elsewhere = _army_elsewhere(baseline, changed, runs)
    if elsewhere and (not found or elsewhere[0] < found[0].first):
        parted, cause = elsewhere
        opening = f"What differs first is an army's place. {cause}."
        following = [*found[:1], *_followers(found)]
    elif found:
        parted = found[0].first
        gap = _against(found[0], parted, before, after)
        opening = f"What differs first is {found[0].measure.words}: {gap}."
        following = _followers(found)
    else:
        never = f"In {pairs}, no measure of the campaign clearly parts on any day."
        return [never, *(words for _, words in sorted(later))]
    when = f"on {day_name(days[parted])}" if parted else "from the first day"
    for each in following:
        words = (
            f"From {day_name(days[each.first])} {each.measure.words} differs, and most on "
            f"{day_name(days[each.widest])}: {_against(each, each.widest, before, after)}."
        )
        later.append((days[each.first], words))
    parting = f"The two sets of games part {when}."
    return [parting, opening, *(words for _, words in sorted(later)), *_ending(found, days)]


def description(arm: ArmDays, runs: Sequence[int]) -> list[str]:
    """For a study with nothing changed."""
    means = dict(zip(DAILY, arm.values(runs).mean(axis=0).T, strict=True))
    ground, paris = means["invaded_km2"], means["km_to_paris"]
    found = [
        f"On average the invasion is at its greatest on {day_name(arm.days[ground.argmax()])}, "
        f"with {quantity(ground.max(), 'km2')}, and ends with {quantity(ground[-1], 'km2')}."
    ]
    if not np.isnan(paris).any():
        found.append(
            f"The Germans are nearest to Paris on {day_name(arm.days[paris.argmin()])}, "
            f"at {quantity(paris.min(), 'km')}."
        )
    return found
