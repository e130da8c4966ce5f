"""Checks of the plain values that studies and the comparison are given."""

from numbers import Integral

import numpy as np

from histwar.errors import InputError

MOST_RUNS = 100_000


def whole_number(name: str, given: object, least: int | None = None) -> int:
    if not isinstance(given, Integral) or isinstance(given, bool):
        raise InputError(f"{name} is a whole number, not {given!r:.40}.")
    if least is not None and not least <= int(given) <= MOST_RUNS:
        raise InputError(f"{name} is a number from {least} to {MOST_RUNS:,}, not {given}.")
    return int(given)


def one_name(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise InputError(f"{name} is one name, as text, not {given!r:.40}.")
    return str(given)


def true_or_false(name: str, given: object) -> bool:
    if not isinstance(given, Integral | np.bool_ | None):
        raise InputError(f"{name} is True or False, not {given!r:.40}.")
    return bool(given)
