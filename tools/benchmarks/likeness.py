"""How like 1914 the computer's campaigns are: python -m tools.benchmarks.likeness

Each game is compared with the real day, set up on the same board, as its first turn of September
begins and as its first from 19 October does. A game that is over by then is taken as it ended.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from functools import cache, partial
from typing import NamedTuple

import pandas as pd

import histwar
from histwar.analysis import ground
from histwar.analysis.study_spec import study_spec
from histwar.engine.view import View
from histwar.players import campaigns
from histwar.players.computer import HISTORICAL, PLANNED
from histwar.sides import SIDES

SEPTEMBER, OCTOBER = date(1914, 9, 1), date(1914, 10, 19)
RUNS, LONG_RUNS, LONG = 20, 5, ("outrance",)
# The commanders were tuned on other seeds.
SEED = 1914


class Likeness(NamedTuple):
    september_ground: float
    october_ground: float
    # The length of the border between the two sides' cells, over the real one's.
    ragged: float
    over_early: bool
    paris_falls: bool
    german_wins: bool
    german_losses: float
    entente_losses: float


def _german(design: str, view: View) -> ground.Held:
    return histwar.board(design).cells.index.map(view.control.get).to_numpy() == "german"


def _border(design: str, view: View) -> int:
    sides = histwar.board(design).sides
    pairs = zip(sides["cell"], sides["neighbour"], strict=True)
    return sum({view.control.get(a), view.control.get(b)} == set(SIDES) for a, b in pairs)


@cache
def _real(design: str, day: date) -> View:
    return histwar.new_game(design, seed=1, start=day).view("both")


def likeness(design: str, player: str, seed: int, start: date | None = None) -> Likeness:
    config = study_spec(design, None, seed, (player, player), start).baseline
    game, outcome = campaigns.play_out(config, seed)
    calendar = game.position.calendar
    found = {}
    for day in (each for each in (SEPTEMBER, OCTOBER) if each <= calendar.last_day):
        turn = calendar.turn_on(day)
        turn += 1 if calendar.days_of(turn)[0] < day else 0
        turn = max(turn, game.first_turn)
        view = game.at_turn(turn).view("both")
        real = _real(design, max(calendar.days_of(turn)[0], start or date.min))
        found[day] = ground.overlap(design, _german(design, view), _german(design, real))
        if day == SEPTEMBER:
            ragged = _border(design, view) / _border(design, real)
            over_early = view.first_day < day
    return Likeness(
        september_ground=found[SEPTEMBER],
        october_ground=found.get(OCTOBER, float("nan")),
        ragged=ragged,
        over_early=over_early,
        paris_falls=outcome.paris_taken,
        german_wins=outcome.winner == "german",
        german_losses=outcome.german_losses,
        entente_losses=outcome.entente_losses,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--design", action="append", choices=histwar.DESIGNS)
    parser.add_argument("--player", action="append")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--start", type=date.fromisoformat, help="a day, in place of the opening")
    parser.add_argument("--runs", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for design in options.design or histwar.DESIGNS:
            runs = range(options.runs or (LONG_RUNS if design in LONG else RUNS))
            seeds = [campaigns.run_seed(options.seed, run) for run in runs]
            for player in options.player or (PLANNED, HISTORICAL):
                games = pd.DataFrame(
                    pool.map(partial(likeness, design, player, start=options.start), seeds)
                )
                figures = {
                    name: column.mean() if column.dtype == bool else column.median()
                    for name, column in games.items()
                }
                words = ", ".join(f"{name} {value:.2f}" for name, value in figures.items())
                print(f"{design}, {player}: {words}", flush=True)


if __name__ == "__main__":
    main()
