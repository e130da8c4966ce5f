"""Tunes a general's temper by playing: python -m tools.data.tune_generals DESIGN SIDE

An evolution strategy tries tempers near the present one, against the other side's planned
commander, and moves towards those that end with the best standing.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np

import histwar
from histwar.players.computer import GENERAL, PLANNED, Computer
from histwar.players.seat import Seat
from histwar.players.weights import Weights, weights_file, weights_of
from histwar.sides import SIDES, Side, enemy_of
from tools.data.output import write_rows
from tools.data.standing import standing

SPREAD, WIDEST = 0.5, 2.0
# The benchmarks use seeds from 0, which tuning must not have seen.
FIRST_SEED = 1_000_000


def play(
    design: str, scenario: str | None, side: Side, weights: Weights, against: list[str], seed: int
) -> float:
    game, enemy = histwar.new_game(design, seed=seed, scenario=scenario), enemy_of(side)
    players = {
        side: Computer(GENERAL, Seat(game, side), weights=weights),
        enemy: Computer(against[seed % len(against)], Seat(game, enemy)),
    }
    while game.to_move:
        game.apply(players[game.to_move].advise().action)
    return standing(game) * (1 if side == "german" else -1)


def tune(options: Any) -> Weights:
    chance = np.random.default_rng(options.seed)
    centre, ranks = np.log(weights_of(options.design, options.side)), np.arange(options.trials // 3)
    shares = np.log(len(ranks) + 0.5) - np.log(ranks + 1)
    with ProcessPoolExecutor() as pool:
        for generation in range(options.generations):
            steps = chance.normal(0, SPREAD * 0.93**generation, (options.trials // 2, len(centre)))
            trials = np.clip(centre + np.vstack([steps, -steps]), -WIDEST, WIDEST)
            first = FIRST_SEED * (1 + options.seed) + generation * options.games
            games = [
                pool.submit(
                    play,
                    options.design,
                    options.scenario,
                    options.side,
                    weights,
                    options.against,
                    seed,
                )
                for weights in (Weights(*np.exp(trial).tolist()) for trial in trials)
                for seed in range(first, first + options.games)
            ]
            scores = np.reshape([game.result() for game in games], (len(trials), -1)).mean(axis=1)
            centre = np.average(trials[np.argsort(-scores)[ranks]], axis=0, weights=shares)
            print(f"Generation {generation}: mean {scores.mean():.2f}, best {scores.max():.2f}")
    return Weights(*np.exp(centre).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", choices=histwar.DESIGNS)
    parser.add_argument("side", choices=SIDES)
    parser.add_argument("--scenario")
    parser.add_argument("--against", nargs="+", default=[PLANNED], help="in turn")
    for name, usual in {"generations": 8, "trials": 24, "games": 2, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    candidates = {side: weights_of(options.design, side) for side in SIDES} | {
        options.side: tune(options)
    }
    rows = [
        {
            "side": side,
            **{k: f"{v:.2f}" for k, v in weights._asdict().items()},
            "provenance": "reconstructed",
        }
        for side, weights in candidates.items()
    ]
    write_rows(weights_file(options.design), rows)


if __name__ == "__main__":
    main()
