"""Opens whatever histwar has saved."""

import os
from typing import Any

from histwar.engine.saving.save_file import GAME, STUDY, read_file
from histwar.public.games import Game
from histwar.staging.games import game_from


def load(path: str | os.PathLike[str]) -> Any:
    """The game that `game.save` wrote, or the study that `study.save` wrote."""
    found, content = read_file(path, GAME, STUDY)
    if found == GAME:
        return Game.of(game_from(path, content))
    # Only a study needs the tables and the geography, which are slow to load.
    from histwar.analysis.study import read_study
    from histwar.public.studies import Study

    return Study.of(read_study(path, content))
