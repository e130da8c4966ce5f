"""Errors that name their cause and what would have been valid."""

import warnings
from collections.abc import Callable, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that the user gave cannot be used."""


class InputWarning(UserWarning):
    """Something that the user gave can be used, but perhaps not as they meant it."""


# Takes a sentence that the user should see. A page shows it, and elsewhere it is a warning.
Tell = Callable[[str], None]


def warn(note: str) -> None:
    warnings.warn(note, InputWarning, stacklevel=2)


class IllegalAction(InputError):
    """An action that the rules forbid. `rule` is the number of the rule, and `reason` says why."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule, self.reason = rule, reason

    def __str__(self) -> str:
        return f"{self.reason} (Rule {self.rule}.)"


def unknown(kind: str, given: object, valid: Iterable[object]) -> InputError:
    choices = [str(choice) for choice in valid]
    close = get_close_matches(str(given)[:200], choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(f"Unknown {kind} {given!r:.200}.{hint} Choose from: {', '.join(choices)}.")


def check_port(port: int | None) -> None:
    if port is not None and not 1 <= port <= 65535:
        raise InputError(f"A port is a number from 1 to 65535, not {port}.")
