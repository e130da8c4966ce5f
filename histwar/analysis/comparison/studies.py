"""One what-if question through every design, and every design's backtest."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from histwar.analysis import study
from histwar.analysis.explanation import LEAST_PAIRS, partings
from histwar.analysis.statistics import MEASURES
from histwar.analysis.study import Study
from histwar.analysis.study_spec import study_spec
from histwar.designs import find_design
from histwar.history.days import day_name
from histwar.players.computer import HISTORICAL
from histwar.staging import questions
from histwar.staging.games import playable_designs
from histwar.staging.questions import Asking

# A study that has yet to be played, or why a design cannot express the question.
Studies = Mapping[str, Study | str]


def begin(question: Asking, runs: int, seed: int, player: str) -> Studies:
    """The quickest designs come first."""
    found: dict[str, Study | str] = {}
    asked = questions.asked(question)
    for design in playable_designs():
        spec = study_spec(design, asked, seed, (player, player))
        obstacles = (spec.obstacle(*each) for each in asked.items())
        found[design] = next(filter(None, obstacles), None) or study.begin(spec, runs, None)
    return found


def begin_backtests(runs: int, seed: int) -> Studies:
    return begin(None, runs, seed, HISTORICAL)


def differences(studies: Studies) -> pd.DataFrame:
    """Each study's summary, or a row with why there is none."""
    parts = {
        design: pd.DataFrame({"why_not": [each]}, [""])
        if isinstance(each, str)
        else each.summary.assign(runs=len(each.runs), finished=each.finished)
        for design, each in studies.items()
    }
    table = pd.concat(parts, names=["design", "measure"]).reset_index()
    columns = dict.fromkeys(
        [
            *table,
            "difference",
            "difference_low",
            "difference_high",
            "more_than_noise",
            "runs",
            "finished",
            "why_not",
        ]
    )
    return table.reindex(columns=list(columns)).assign(provenance="reconstructed")


def _names(designs: "pd.Series[str]") -> str:
    *others, last = (find_design(design).short_title for design in designs)
    return f"{', '.join(others)} and {last}" if others else last


def agreement(table: pd.DataFrame) -> list[str]:
    """A sentence for each measure that the change clearly moves in any design.

    It speaks only for the games that have been played, and says so while there are more to come.
    """
    asked = table[table["why_not"].isna()].drop_duplicates("design")
    if asked.empty:
        return ["No design can express this question."]
    begun = asked["design"][asked["runs"] > 0]
    if begun.empty:
        return ["No pair of games has finished yet."]
    sentences = _findings(table) or [f"The difference is within the noise in {_names(begun)}."]
    unfinished = asked["design"][asked["finished"].eq(False)]
    if unfinished.empty:
        return sentences
    so_far = [f"So far, {sentence[0].lower()}{sentence[1:]}" for sentence in sentences]
    return [*so_far, f"There are games still to play in {_names(unfinished)}."]


def _findings(table: pd.DataFrame) -> list[str]:
    sentences = []
    for name, measure in MEASURES.items():
        played = table[(table["measure"] == name) & (table["runs"] > 0)]
        clear = played[played["more_than_noise"].eq(True)]
        up, down = (clear[clear["difference"] * sign > 0]["design"] for sign in (1, -1))
        ways = [
            f"{way} in {_names(found)}" for way, found in (("up", up), ("down", down)) if len(found)
        ]
        rest = played["design"][~played["design"].isin(clear["design"])]
        if ways:
            verdict = (
                "they disagree"
                if len(ways) > 1
                else "they agree"
                if len(clear) == len(played) > 1
                else "only some show it"
            )
            unclear = f" It is within the noise in {_names(rest)}." if len(rest) else ""
            sentences.append(f"On {measure.words}, {verdict}: {', but '.join(ways)}.{unclear}")
    return sentences


class FirstDifference(NamedTuple):
    design: str
    words: str
    # Of the mechanics table.
    topic: str


def _first_difference(design: str, found: Study) -> FirstDifference | None:
    runs = found._paired
    baseline, changed = found._arm("baseline"), found._arm("changed")
    parted = partings(baseline.values(runs), changed.values(runs))
    # That the change itself changes an army's strength is the same in every design.
    parted = [each for each in parted if each.measure.matter != "strength"]
    if not parted:
        return None
    measure = parted[0].measure
    words = (
        f"In {find_design(design).short_title} it shows first in {measure.matter}: "
        f"{measure.words} differs from {day_name(baseline.days[parted[0].first])}."
    )
    return FirstDifference(design, words, measure.topic)


def first_differences(studies: Studies) -> list[FirstDifference]:
    """Empty unless the designs disagree, on how the change ends or on how it first shows."""
    played = {
        design: each
        for design, each in studies.items()
        if isinstance(each, Study) and len(each._paired) >= LEAST_PAIRS
    }
    firsts = {design: _first_difference(design, each) for design, each in played.items()}
    accounts = set()
    for design, each in played.items():
        clear = each.summary.query("more_than_noise")["difference"]
        first = firsts[design]
        accounts.add((tuple((clear > 0).items()), first.topic if first else None))
    if len(accounts) < 2:
        return []
    return [
        first
        or FirstDifference(
            design, f"In {find_design(design).short_title} it never clearly shows.", "Chance"
        )
        for design, first in firsts.items()
    ]
