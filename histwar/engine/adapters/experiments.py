"""Small experiments that each design runs by its own rules, so that the designs can be compared."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple

from histwar.engine.decisions import S
from histwar.engine.events import Umpire
from histwar.engine.rules import Cuts


class Fitness(NamedTuple):
    # The share of its full attack that a counter could make now.
    vigour: float
    short_of_supply: bool


class MarchTrial(NamedTuple):
    cells: Iterable[int]
    # How the days became moves, and the rules that say so.
    method: str
    rule: str


class Experiments(ABC, Generic[S]):
    # What want of supply does in this design, and the rules that say so.
    without_supply: tuple[str, str]

    @abstractmethod
    def run_supply_phase(self, state: S, cuts: Cuts, umpire: Umpire) -> None:
        """A turn in which nobody marches or fights, and both sides check their supply."""

    @abstractmethod
    def fitness(self, state: S, cuts: Cuts) -> dict[int, Fitness]:
        """Of each counter of infantry or cavalry on the map."""

    @abstractmethod
    def march(self, state: S, start: int, days: int, forced: bool) -> MarchTrial:
        """Where a German infantry corps could get, unopposed and supplied, from this turn on."""
