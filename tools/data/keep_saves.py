"""Keeps a saved game at every kind of pending step, for later releases to be tested on.

Run it once for each released format: `python -m tools.data.keep_saves DESIGN`.
"""

import argparse
import random
import tarfile
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import histwar
from histwar.designs import DESIGNS
from histwar.engine.game import Game
from histwar.engine.saving.save_file import GAME
from histwar.engine.saving.serializer import stored_name
from histwar.history.days import days_between
from histwar.players.computer import Computer
from histwar.players.seat import Seat
from histwar.sides import SIDES
from histwar.staging.games import rules_of

FOLDER = Path(__file__).parents[2] / "tests" / "engine" / "saves"
# Short games make small files.
MOST_ACTIONS = 4000


def _start(design: str, rng: random.Random) -> Game:
    rules = rules_of(design)
    while True:
        scenario, day = rng.choice(list(rules.scenarios)), None
        if rng.random() < 0.5:
            day = rng.choice(list(days_between(rules.first_day, rules.last_day)))
        options = {name: rng.random() < 0.3 for name in rules.options if rng.random() < 0.5}
        try:
            return histwar.new_game(
                design,
                seed=rng.randrange(1000),
                scenario=None if day else scenario,
                start=day,
                options=options,
            )
        except histwar.InputError:
            continue


def _moments(design: str, number: int) -> Iterator[Game]:
    """Random moves reach odd corners, and the computer's reach sieges and long campaigns."""
    rng = random.Random(number)
    game = _start(design, rng)
    players = {side: Computer("general", Seat(game, side)) for side in SIDES}
    by_computer = number % 3 == 2
    while game.to_move and len(game.actions) < MOST_ACTIONS:
        yield game
        if by_computer:
            game.apply(players[game.to_move].advise().action)
        else:
            game.apply(rng.choice(game.legal_actions()))
    yield game


def _steps_in(game: Game) -> set[str]:
    """The decision that is asked, and what waits beneath it."""
    if game.over:
        return {"over"}
    *beneath, asked = (stored_name(type(step)) for step in game.position.pending)
    return {asked, *(f"above-{name}" for name in beneath)}


def keep(design: str, games: int) -> None:
    kinds = rules_of(design).serializer.steps.values()
    missing = {stored_name(kind) for kind in kinds if kind.decides}
    seen: set[str] = set()
    path = FOLDER / f"format-{GAME.version}-{design}.tar.xz"
    with tarfile.open(path, "w:xz") as archive, tempfile.TemporaryDirectory() as scratch:
        for number in count():
            if number == games or not (missing - seen or number < 20):
                break
            for game in _moments(design, number):
                if new := _steps_in(game) - seen:
                    seen |= new
                    game.save(saved := Path(scratch) / "game.json")
                    member = tarfile.TarInfo(f"{min(new)}.json")
                    member.size = saved.stat().st_size
                    with saved.open("rb") as content:
                        archive.addfile(member, content)
    print(f"Wrote {path.name}. Decisions never met: {', '.join(sorted(missing - seen)) or 'none'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", choices=DESIGNS)
    parser.add_argument("--games", type=int, default=300, help="the most games to search")
    options = parser.parse_args()
    keep(options.design, options.games)
