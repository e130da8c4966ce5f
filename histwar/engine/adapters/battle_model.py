"""A battle in terms that every design can read, and what a design makes of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import partial

from histwar.engine.dice import Dice, enumerate_outcomes
from histwar.engine.events import Event
from histwar.errors import InputError, unknown
from histwar.sides import SIDES, Side

GROUNDS = ("clear", "wooded", "marsh", "foothills", "mountain")
RIVERS = ("none", "minor", "major", "great", "grand")
WORKS = ("none", "trenches", "fortress")
SKILLS = (3, 4, 5)
MOST_ODDS = 10_000


@dataclass(frozen=True)
class Engagement:
    day: date
    attacker: Side
    attacker_men: int
    defender_men: int
    ground: str = "clear"
    river: str = "none"
    works: str = "none"
    # 3 is raw or elderly troops, 4 reservists, 5 regulars.
    attacker_skill: int = 5
    defender_skill: int = 5
    # Whose troops most of the defenders are. Some designs treat the British apart.
    defender_nation: str = ""
    uphill: bool = False
    flanked: bool = False
    prepared: bool = False
    attacker_intense: bool = False
    defender_intense: bool = False

    def __post_init__(self) -> None:
        if min(self.attacker_men, self.defender_men) <= 0:
            raise InputError("Each side needs a strength above zero.")
        if max(self.attacker_men, self.defender_men) > MOST_ODDS * min(
            self.attacker_men, self.defender_men
        ):
            raise InputError(f"One side can be at most {MOST_ODDS:,} times the other.")
        for kind, valid in (
            ("attacker", SIDES),
            ("attacker_skill", SKILLS),
            ("defender_skill", SKILLS),
            ("ground", GROUNDS),
            ("river", RIVERS),
            ("works", WORKS),
        ):
            if getattr(self, kind) not in valid:
                raise unknown(kind, getattr(self, kind), valid)


@dataclass(frozen=True)
class Outcome:
    """Losses are shares of each force, from 0 to 1."""

    attacker_loss: float
    defender_loss: float
    defender_retreats: bool
    steps: tuple[Event, ...]
    provenance: str


# The attackers' loss, the defenders', and whether the defenders retreat.
Result = tuple[float, float, bool]


class CombatRules(ABC):
    # The Engagement's switches that this design reads.
    switches: tuple[str, ...]
    # How far to trust a result. A word in braces is a provenance mark.
    caveat: str
    # How its own kind of loss becomes a share of the force.
    shares: str

    @abstractmethod
    def explain(self, engagement: Engagement) -> list[Event]:
        """The calculation up to the roll."""

    @abstractmethod
    def fight(self, engagement: Engagement, dice: Dice) -> Outcome: ...

    @abstractmethod
    def days_a_combat(self, engagement: Engagement) -> int:
        """How often the same troops could attack."""

    def results(self, engagement: Engagement) -> Iterator[tuple[Fraction, Result]]:
        """Of `fight`, on every roll."""
        for chance, outcome in enumerate_outcomes(partial(self.fight, engagement)):
            yield chance, (outcome.attacker_loss, outcome.defender_loss, outcome.defender_retreats)
