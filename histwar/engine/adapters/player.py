"""Where a design meets the computer players.

A design's PlayerAdapter reports what one side can see as an Observation, in no design's terms. A
shared strategy answers with a Plan, and the adapter turns that into legal actions.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from math import inf
from typing import Any, Generic, Literal, NamedTuple, Protocol

from histwar.engine.adapters.ground import Ground
from histwar.engine.decisions import Action, S
from histwar.sides import Side

Stance = Literal["advance", "hold", "withdraw", "rest", "garrison"]


class Scale(NamedTuple):
    """What a design's rules make of marching and fighting."""

    # A corps' ordinary move, and its strength.
    stride_km: float
    corps: float
    # The ratio of strengths at which an attack is worth making, and at which it is merely possible.
    good_odds: float
    poor_odds: float
    # The furthest that an army is sent by one set of orders.
    bound_km: float
    # What it costs, in strides, to stand unsupplied, to stand exposed, and to share a cell.
    unsupplied_cost: float
    caution: float
    crowding: float
    # The width of front that a corps takes up when its army is massed.
    frontage_km: float = 14
    # How many times that width a massed army will stretch to keep in touch with a neighbour.
    stretch: float = 1.5
    # In strides: how far troops that are holding will go to strike at an enemy whom they can beat.
    sally: float = 0
    # The most strength that can attack one cell.
    heaviest_attack: float = inf
    # How many days' march an army loses to the order of play, when a turn ends at each skirmish.
    lag_days: int = 0


class Troops(NamedTuple):
    unit: int
    cell: int
    strength: float
    army: str
    # Its ids in the history.
    formations: tuple[str, ...]
    # The counter's own id.
    name: str
    nation: str
    cavalry: bool = False
    worn: bool = False
    # Whether the rules say which army it belongs to, however far from that army it is.
    tied: bool = False
    # Troops of one corps stand side by side.
    corps: int = -1


@dataclass(frozen=True)
class Observation:
    side: Side
    ground: Ground
    scale: Scale
    # The days that the next orders are for.
    first_day: date
    last_day: date
    troops: Sequence[Troops]
    # By cell: what an attack would meet, and what could march out. Hidden counters are guessed.
    defence: Mapping[int, float]
    threat: Mapping[int, float]
    held: Container[int]
    # What each cell is worth to whoever holds it. An ordinary victory place is 1.
    prizes: Mapping[int, float]
    # Whether a unit would be in supply in a cell.
    in_supply: Callable[[int, int], object]
    # Cells that the rules oblige this side to attack.
    duties: Container[int] = field(default=())
    # Cells that this side loses the game with, each with the strength of its forts.
    vital: Mapping[int, float] = field(default_factory=dict)
    # The enemy's standing forts.
    forts: Sequence[int] = ()
    # Those of them that close the only railway, and so have to be taken.
    gates: Container[int] = ()


class Order(NamedTuple):
    goal: int
    stance: Stance
    why: str
    army: str = ""
    # Whether time matters enough for a forced march.
    hurry: bool = False
    # How much its march counts for, where not everyone can be moved.
    effort: float = 1
    # Whether it has a long way to go behind its own lines, and should take a train if it can.
    journey: bool = False
    # The cells on its army's route, as far as these orders go.
    road: Container[int] = ()


class Approach(NamedTuple):
    """A way for a unit to join an attack, and the cell that it would then stand in."""

    unit: int
    cell: int
    strength: float


class Assault(NamedTuple):
    target: int
    approaches: tuple[Approach, ...]
    value: float


class Plan(Protocol):
    orders: Mapping[int, Order]

    def worth(self, unit: int, cell: int) -> float:
        """Of standing there, in strides. Only differences mean anything."""

    def best(
        self, unit: int, costs: Mapping[int, float], risk: Callable[[int], float] | None = None
    ) -> int:
        """Of some cells, each with a cost in strides. `risk` is a further cost, slow to find."""

    def progress(self, unit: int, cell: int) -> float:
        """In strides, how much nearer to its goal a cell is than the one that a unit is in."""

    def may_turn_aside(self, unit: int, target: int, march: float) -> bool:
        """Whether a unit should give up so much progress to join an attack."""

    def note_move(self, unit: int, cell: int) -> None: ...

    def eagerness(self, target: int, units: Iterable[int], odds: float) -> float:
        """Above zero if the attack should be made."""

    def assaults(
        self,
        ways: Mapping[int, Sequence[Approach]],
        room: Callable[[int], int],
        support: Mapping[int, float] | None = None,
    ) -> list[Assault]:
        """The attacks to prepare, the best first. `ways` and any `support` are by target."""


class Advice(NamedTuple):
    action: Action
    why: str


ROUTINE = "It is the usual answer."
DONE = "Nothing more is worth doing."
SERVICE = "It should keep within reach of the troops that it serves."
GOOD_ODDS = "The odds make the attack worth its cost."
OBLIGED = "The rules demand this attack."
FOLLOW_UP = "The ground is on its way."
SAVE_TROOPS = "The troops are worth more than the ground."

Legal = Sequence[Action]
Handlers = Mapping[type, Callable[[S, Any, Legal], Advice | None]]


class PlayerAdapter(ABC, Generic[S]):
    """It may read its own side's counters and what both sides can see, and nothing else."""

    def __init__(self, side: Side, make_plan: Callable[[Observation], Plan]) -> None:
        self.side = side
        self._make_plan = make_plan
        # If it is not None, orders go only to these armies and formations.
        self.armies: Container[str] | None = None
        self._kept: tuple[Hashable, Plan] | None = None
        self._handlers = self.handlers()

    @abstractmethod
    def handlers(self) -> Handlers[S]:
        """By kind of decision. Any other, and any that gets None, has the plain answer."""

    @abstractmethod
    def phase(self, state: S) -> Hashable | None:
        """Names the phase, if the decision is a choice of whom to order. Otherwise None."""

    @abstractmethod
    def observation(self, state: S) -> Observation: ...

    @abstractmethod
    def roll_call(self, state: S) -> Iterable[tuple[str, tuple[str, ...]]]:
        """Each of its counters' army, if the design has armies, and its ids in the history."""

    def plan_for(self, moment: Hashable, observation: Callable[[], Observation]) -> Plan:
        """It is kept until the moment changes."""
        if self._kept is None or self._kept[0] != moment:
            self._kept = moment, self._make_plan(observation())
        return self._kept[1]

    def forget_plan(self) -> None:
        self._kept = None

    def commands(self, *names: str) -> bool:
        return self.armies is None or any([name in self.armies for name in names])

    def advise(self, state: S, legal: Legal) -> Advice:
        handler = self._handlers.get(type(state.pending[-1]))
        advice = handler and handler(state, state.pending[-1], legal)
        return advice if advice and advice.action in legal else Advice(legal[0], ROUTINE)


def of_kind(legal: Legal, *kinds: str) -> list[Action]:
    return [action for action in legal if action.kind in kinds]


def strain(distances: Sequence[float], served: Iterable[int], reach: float) -> float:
    """How badly a headquarters or a depot is placed, at these distances from each cell."""
    return sum([max(distances[cell] - reach, 0) + 0.15 * distances[cell] for cell in served])
