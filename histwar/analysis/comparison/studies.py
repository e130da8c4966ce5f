"""One what-if question through every design, and every design's backtest."""

from collections.abc import Mapping

import pandas as pd

from histwar.analysis import study
from histwar.analysis.statistics import MEASURES
from histwar.analysis.study import Study
from histwar.analysis.study_spec import study_spec
from histwar.designs import find_design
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
