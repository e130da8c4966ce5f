"""Says what is in a saved game, for a list to choose from."""

import json
from functools import lru_cache
from pathlib import Path

from histwar.designs import find_design
from histwar.engine.position import SIDE_NAMES
from histwar.engine.saving.save_file import MOST_BYTES
from histwar.session.session import ONE_PLAYER, TWO_TEAMS

_PLAYED_BY = {
    TWO_TEAMS: "two teams",
    ONE_PLAYER: "both sides together",
    "german": "playing the Germans",
    "entente": "playing the Entente",
}


@lru_cache(maxsize=1024)
def _contents(path: Path, modified: int) -> str:
    """It only glances at the file, which is checked when it is opened."""
    with path.open("rb") as file:
        game = json.loads(file.read(MOST_BYTES))["game"]
    position = game["position"]
    session = game.get("session")
    parts = [find_design(game["design"]).short_title]
    if position["winner"]:
        parts.append("finished")
    else:
        parts.append(f"{SIDE_NAMES[position['side']]} turn {position['turn']:d}")
    if session:
        parts.append(_PLAYED_BY[session["seating"].split()[0]])
    return ", ".join(parts)


def saved_game_title(path: Path) -> str:
    try:
        return f"{_contents(path.resolve(), path.stat().st_mtime_ns)}: {path.stem}"
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return path.stem
