"""Keeps a study's files up to date while it is played."""

import secrets
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from histwar.errors import InputError

# A study is saved this often, or less often if saving would take over a twentieth of its time.
SAVE_SECONDS = 3
SAVE_SHARE = 20


class Checkpoints:
    """Once a file has been added, a failure to write it never stops the study."""

    def __init__(self, write: Callable[[Path], None]) -> None:
        self._write = write
        self._due = 0.0
        self.paths: list[Path] = []
        # Why a file is out of date. Empty if none is.
        self.failure = ""

    def add(self, path: Path) -> None:
        """Raises InputError if the study cannot be kept there."""
        self._write(path)
        # The working folder may change before the study goes on.
        if path.absolute() not in self.paths:
            self.paths.append(path.absolute())
        self._due = time.monotonic() + SAVE_SECONDS

    def save(self) -> None:
        began = time.monotonic()
        failures = []
        for path in self.paths:
            try:
                self._write(path)
            except InputError as error:
                failures.append(str(error))
        self.failure = " ".join(failures)
        ended = time.monotonic()
        self._due = ended + max(SAVE_SECONDS, SAVE_SHARE * (ended - began))

    def save_if_due(self) -> None:
        if time.monotonic() > self._due:
            self.save()

    def rescue(self) -> str:
        """After a failure, saves the study wherever it can. Says what has become of the runs."""
        name = f"histwar-study-{secrets.token_hex(4)}.json"
        for folder in (self.paths[-1].parent, Path(tempfile.gettempdir())):
            try:
                self._write(folder / name)
            except InputError:
                continue
            return f"{self.failure} The study is saved as {folder / name} instead."
        return f"{self.failure} The study could not be saved anywhere else either."
