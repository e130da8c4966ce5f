"""Random play beside Catanatron, in one run: python -m tools.benchmarks.play

An action is: list the legal actions, choose one at random, and apply it, with its legality checked.
Setting a game up is not timed. The engines take turns, so that a busy machine slows both.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

import catanatron
import psutil

import histwar
from histwar.staging.games import playable_designs

# In a round, each engine makes this many slices of actions. A game goes on from slice to slice.
ROUNDS = 9
SLICES = 60
ACTIONS = 500
# Catanatron's own limit, for the games that random players never finish.
CATAN_TURNS = 1000


def histwar_game(design: str, seed: int) -> Iterator[None]:
    """It yields once when it is set up, and then after each action."""
    game = histwar.new_game(design, seed=seed)
    choose = random.Random(seed).choice
    yield
    while not game.over:
        game.apply(choose(game.legal_actions()))
        yield


def catanatron_game(seed: int) -> Iterator[None]:
    game = catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed)
    choose = random.Random(seed).choice
    yield
    while game.winning_color() is None and game.state.num_turns < CATAN_TURNS:
        game.execute(choose(game.state.playable_actions))
        yield


def slices(start_game: Callable[[int], Iterator[None]]) -> Iterator[float]:
    """The seconds that each slice takes."""
    seconds = 0.0
    left = ACTIONS
    for seed in count(1):
        game = start_game(seed)
        next(game)
        while True:
            start = time.perf_counter()
            left -= len(list(islice(game, left)))
            seconds += time.perf_counter() - start
            if left:
                break
            yield seconds
            seconds = 0.0
            left = ACTIONS


def main() -> None:
    engines = {"catanatron": slices(catanatron_game)}
    engines |= {design: slices(partial(histwar_game, design)) for design in playable_designs()}
    rates: dict[str, list[float]] = {name: [] for name in engines}
    memory = 0
    for _ in range(ROUNDS):
        seconds = dict.fromkeys(engines, 0.0)
        for _ in range(SLICES):
            for name, engine in engines.items():
                seconds[name] += next(engine)
            memory = max(memory, psutil.Process().memory_info().rss)
        for name, found in rates.items():
            found.append(SLICES * ACTIONS / seconds[name])
    print(f"Most memory, with a game of each in play: {memory / 1e6:.0f} MB")
    for name, found in rates.items():
        ratios = [rate / base for rate, base in zip(found, rates["catanatron"], strict=True)]
        print(
            f"{name}: {statistics.median(found):,.0f} actions a second, "
            f"{statistics.median(ratios):.2f} times Catanatron "
            f"(first round {ratios[0]:.2f}, all from {min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main()
