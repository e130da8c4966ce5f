"""Counts the runs in which the Germans hold each cell, day by day."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


class ControlTally:
    """Only the cells that change hands are counted, as most of a board never does."""

    def __init__(self, cells: Sequence[str], days: int) -> None:
        self._columns = {cell: column for column, cell in enumerate(cells)}
        self._gained = [Counter[str]() for _ in range(days)]
        self._lost = [Counter[str]() for _ in range(days)]

    def add(self, control: Sequence[str]) -> None:
        """`control` is an Outcome's."""
        # Runs end together, but one that was played on to a quiet moment may begin on another day.
        late_by = len(self._gained) - len(control)
        held: set[str] = set()
        for own_day, changes in enumerate(control):
            day = max(own_day + late_by, 0) if own_day else 0
            changed = set(changes.split())
            self._gained[day].update(changed - held)
            self._lost[day].update(changed & held)
            held ^= changed

    def counts(self) -> NDArray[np.int_]:
        """A row per day, and a column per cell."""
        steps = np.zeros((len(self._gained), len(self._columns)), dtype=int)
        for day, (gained, lost) in enumerate(zip(self._gained, self._lost, strict=True)):
            for cell in gained.keys() | lost.keys():
                steps[day, self._columns[cell]] = gained[cell] - lost[cell]
        return steps.cumsum(axis=0)
