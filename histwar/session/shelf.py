"""The folders of saved games and studies, beside the notebook."""

import re
import secrets
from datetime import datetime
from pathlib import Path

from histwar.engine.game import Game
from histwar.errors import InputError

FOLDER = Path("saved-games")
STUDIES = Path("studies")
LONGEST_NAME = 60
# What some common file system refuses in a name.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def saved(folder: Path) -> list[Path]:
    """The newest first."""
    files = (path for path in folder.glob("*.json") if path.is_file())
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def path_for(name: str, folder: Path = FOLDER) -> Path:
    name = name.strip().removesuffix(".json")
    if not name or len(name) > LONGEST_NAME:
        raise InputError(f"Give it a name of 1 to {LONGEST_NAME} letters.")
    if found := _FORBIDDEN.search(name):
        raise InputError(f"A file cannot be named with {found.group()!r}. Choose another name.")
    return folder / f"{name}.json"


def new_autosave(folder: Path = FOLDER, title: str = "Autosave") -> Path:
    """Each sitting has its own, so that starting a game never overwrites another."""
    words = re.sub(r"\W+", " ", title)[:36].strip()
    return path_for(f"{words} {datetime.now():%Y-%m-%d %H.%M} {secrets.token_hex(2)}", folder)


def make(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder.resolve()}: {error.strerror}.") from error


def put(game: Game, path: Path) -> None:
    make(FOLDER)
    game.save(path)
