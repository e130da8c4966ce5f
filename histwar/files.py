"""Checks the path that a user gave, and writes a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from histwar.errors import InputError


def checked_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given) or not Path(given).name:
        raise InputError(f"Give the name of a file, not {given!r}.")
    return Path(given).expanduser()


@contextmanager
def replacing(given: str | os.PathLike[str], suffix: str = ".part") -> Iterator[Path]:
    """A file to write, which takes the given name only once it is whole."""
    path = checked_path(given)
    partial = path.with_name(f".{secrets.token_hex(8)}{suffix}")
    try:
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save to {path}: {error.strerror or error}.") from error
