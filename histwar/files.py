"""Checks the path that a user gave, and writes a file whole or not at all."""

import errno
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from histwar.errors import InputError

# Seconds before each new try at a rename, about two in all.
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1.0)


def _path(given: Any, kind: str) -> Path:
    try:
        path = Path(given).expanduser()
        usable = b"\0" not in os.fsencode(path)
    # In turn: not a path, letters that no name can hold, and a ~name that is nobody's.
    except (TypeError, ValueError, RuntimeError):
        usable = False
    if not usable:
        raise InputError(f"Give the name of a {kind}, not {given!r:.200}.")
    return path


def checked_path(given: object) -> Path:
    path = _path(given, "file")
    if path.name in ("", ".."):
        raise InputError(f"Give the name of a file, not {given!r}.")
    try:
        path.stat()
    except OSError as error:
        # A file that is merely missing may be about to be written.
        if error.errno in (errno.ENAMETOOLONG, errno.ELOOP):
            raise InputError(f"Cannot use {path!s:.200}: {error.strerror}.") from error
    return path


def checked_folder(given: object) -> Path:
    return Path(os.path.realpath(_path(given, "folder")))


def _rename(partial: Path, path: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment, and a rename is refused."""
    for pause in _PAUSES:
        try:
            partial.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    partial.replace(path)


@contextmanager
def replacing(given: str | os.PathLike[str], suffix: str = ".part") -> Iterator[Path]:
    """A file to write, which takes the given name only once it is whole."""
    path = checked_path(given)
    partial = path.with_name(f".{secrets.token_hex(8)}{suffix}")
    try:
        try:
            yield partial
            _rename(partial, path)
        finally:
            # What could not be renamed may not be removable either, and that is the lesser fault.
            with suppress(OSError):
                partial.unlink()
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror or error}.") from error
