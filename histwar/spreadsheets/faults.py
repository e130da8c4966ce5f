"""What is wrong with a user's file, by row and column."""

from collections.abc import Iterator
from contextlib import contextmanager

from histwar.errors import InputError

MOST_SHOWN = 40


class Unreadable(Exception):
    """One value cannot be used. The message finishes a sentence that begins with the value."""


def quoted(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


class Faults:
    """Gathers them all, so that a file can be put right in one go."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._found = list[str]()

    def add(self, where: str, cause: str) -> None:
        self._found.append(f"{where}: {cause}" if where else cause)
        if len(self._found) >= MOST_SHOWN:
            self._found.append("The rest of the file has not been checked.")
            self.raise_any()

    @contextmanager
    def at(self, where: str, value: object) -> Iterator[None]:
        try:
            yield
        except Unreadable as cause:
            self.add(where, f"{'an empty cell' if value == '' else quoted(value)} {cause}.")

    def raise_any(self) -> None:
        if self._found:
            raise InputError("\n".join([f"{self._name} cannot be used.", *self._found]))
