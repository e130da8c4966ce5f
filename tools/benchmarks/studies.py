"""The computer players and studies: python -m tools.benchmarks.studies [PART ...]

strength  how often the general and the planned commander win, and with what standing
speed     a campaign between planned commanders, beside random games of Catanatron in the same run
verdict   the what-if page's usual study on two workers, in those same games of Catanatron
scaling   one worker against two, and ten times the runs, with the workers' memory
backtest  the distance from the historical players' front to the real one
"""

import argparse
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import date

import catanatron
import psutil

import histwar
from histwar.analysis import study
from histwar.analysis.study_spec import study_spec
from histwar.players.campaigns import RunConfig, play_out, run
from histwar.players.computer import GENERAL, PLANNED
from histwar.sides import SIDES, Side, enemy_of
from histwar.ui.what_if.form import USUAL_RUNS
from tools.data.standing import standing

# Games of each pairing, and timed campaigns.
GAMES, LONG_GAMES, TIMED, LONG_TIMED = 40, 4, 20, 2
LONG = ("outrance",)
USUAL_DESIGNS = {
    "verdict": [design for design in histwar.DESIGNS if design not in LONG],
    # The quickest game is the hardest test, as the workers' start counts for most.
    "scaling": ["germany-at-war"],
}
CATAN_GAMES = 10
QUESTION = "stronger-right-wing"
MARNE = date(1914, 9, 5)


def _duel(design: str, players: dict[Side, str], seed: int) -> tuple[str | None, float]:
    game = play_out(RunConfig(design, players), seed)[0]
    return game.winner, standing(game)


def strength(design: str) -> None:
    games = LONG_GAMES if design in LONG else GAMES
    known: dict[tuple[str, str], list[tuple[str | None, float]]] = {}
    with ProcessPoolExecutor() as pool:

        def report(side: Side, own: str, other: str) -> str:
            players = {side: own, enemy_of(side): other}
            if (key := (players["german"], players["entente"])) not in known:
                known[key] = list(
                    pool.map(_duel, [design] * games, [players] * games, range(games))
                )
            wins = sum(winner == side for winner, _ in known[key]) / games
            leads = [lead if side == "german" else -lead for _, lead in known[key]]
            error = statistics.stdev(leads) / games**0.5
            return f"{own} wins {wins:.0%}, standing {statistics.mean(leads):+.2f} ± {error:.2f}"

        for side in SIDES:
            both = "; ".join(report(side, own, PLANNED) for own in (GENERAL, PLANNED))
            print(f"{design}, {side}, {games} games against planned: {both}")


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def _catan(seed: int) -> None:
    catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed).play()


def speed(design: str) -> None:
    """The two take turns, so that a busy machine slows both."""
    config, ours, theirs = RunConfig(design, dict.fromkeys(SIDES, PLANNED)), [], []
    for seed in range(LONG_TIMED if design in LONG else TIMED):
        ours.append(_seconds(run, config, seed))
        theirs += [_seconds(_catan, 1 + seed * CATAN_GAMES + n) for n in range(CATAN_GAMES)]
    campaign, catan = statistics.mean(ours), statistics.mean(theirs)
    print(
        f"{design}: {campaign:.2f} s a campaign, or {campaign / catan:.1f} games of {catan:.3f} s"
    )


def verdict(design: str) -> None:
    """The workers' start is included."""
    before = [_seconds(_catan, seed) for seed in range(1, 10 * CATAN_GAMES)]
    found = study.begin(study_spec(design, QUESTION, 1, (PLANNED,) * 2), USUAL_RUNS, None)
    seconds = _seconds(found._play, 2) + _seconds(lambda: found.verdict)
    catan = statistics.mean(before + [_seconds(_catan, s) for s in range(1, 10 * CATAN_GAMES)])
    print(f"{design}: {USUAL_RUNS} pairs in {seconds:.0f} s, or {seconds / catan:.0f} games")


def _timed_study(design: str, runs: int, workers: int) -> tuple[float, float]:
    """Its seconds, the workers' start included, and the most megabytes that any worker used."""
    found, most, done = (
        study.begin(study_spec(design, None, 1, (PLANNED,) * 2), runs, None),
        [0],
        threading.Event(),
    )

    def watch() -> None:
        while not done.wait(1):
            sizes = (p.as_dict(["memory_info"])["memory_info"] for p in psutil.Process().children())
            most.extend(size.rss for size in sizes if size)

    (watcher := threading.Thread(target=watch)).start()
    seconds = _seconds(found._play, workers)
    done.set()
    watcher.join()
    return seconds, max(most) / 1e6


def scaling(design: str) -> None:
    cases = ((100, 1), (100, 2), (40, 2), (400, 2))
    one, two, few, many = (_timed_study(design, *case) for case in cases)
    print(f"{design}: two workers give {one[0] / two[0]:.2f} times the runs of one")
    print(
        f"{design}: 400 runs take {many[0] / few[0]:.1f} times as long as 40, "
        f"with {many[1]:.0f} MB in a worker against {few[1]:.0f}"
    )


def backtest(design: str) -> None:
    table = histwar.backtest(design, LONG_GAMES if design in LONG else 20)
    table = table.set_index("date").drop(columns="provenance")
    for label, row in (("5 September", table.loc[MARNE]), ("all days", table.mean())):
        print(f"{design}, {label}:", ", ".join(f"{name} {row[name]:.2f}" for name in table))


PARTS = {part.__name__: part for part in (strength, speed, verdict, scaling, backtest)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all, if none is named")
    parser.add_argument("--design", action="append", choices=histwar.DESIGNS)
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)!r}")
    for name in options.parts or PARTS:
        for design in options.design or USUAL_DESIGNS.get(name, histwar.DESIGNS):
            PARTS[name](design)


if __name__ == "__main__":
    main()
