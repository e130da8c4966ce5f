"""One side's place at a game, which is all that a computer player is given."""

from collections.abc import Callable, Container, Hashable, Iterable
from datetime import date
from random import Random

from histwar.designs import find_design
from histwar.engine.adapters.player import Advice, Observation, Plan
from histwar.engine.decisions import Action
from histwar.engine.events import Event
from histwar.engine.game import Game
from histwar.engine.view import View
from histwar.sides import Side


class Seat:
    """Nothing that it gives holds the position, the other side's secrets or the dice's seed."""

    def __init__(self, game: Game, side: Side) -> None:
        self.design = game.design
        self.side = side
        self.__game = game

    def legal_actions(self) -> list[Action]:
        """None while the other side decides, as its choices could give its counters away."""
        return self.__game.legal_actions() if self.__game.to_move == self.side else []

    def view(self) -> View:
        return self.__game.view(self.side)

    def log(self) -> list[Event]:
        return self.__game.log(self.side)

    @property
    def today(self) -> date:
        """The first day of this turn."""
        position = self.__game.position
        return position.calendar.days_of(position.turn)[0]

    @property
    def is_dated(self) -> bool:
        """Whether the game began from a day of history, and not from a scenario."""
        return bool((self.__game.command or {}).get("began"))

    @property
    def first_day(self) -> date:
        """The day of history that the game began from, or else the first of its first turn."""
        if began := (self.__game.command or {}).get("began"):
            return date.fromisoformat(began)
        return self.__game.position.calendar.days_of(self.__game.first_turn)[0]

    def chance(self, topic: str = "") -> Random:
        """A player's own random numbers. The same game and topic give the same ones."""
        return Random(f"{self.__game.seed} {self.side} {topic}".strip())

    def executor(self, make_plan: Callable[[Observation], Plan]) -> "PlanExecutor":
        return PlanExecutor(self.__game, self.side, make_plan)


class PlanExecutor:
    """Turns a player's plans into legal actions, through the design's adapter.

    The adapter is part of the design and reads its position, as the design's view does. The
    player is shown only the Observation that it makes.
    """

    def __init__(self, game: Game, side: Side, make_plan: Callable[[Observation], Plan]) -> None:
        self.__game = game
        self.__adapter = find_design(game.design).player_adapter(side, make_plan)

    def advise(self) -> Advice:
        game = self.__game
        if game.to_move != self.__adapter.side:
            raise ValueError("A player is asked only when its own side decides.")
        return self.__adapter.advise(game.position, game.legal_actions())

    def phase(self) -> Hashable | None:
        """Names the phase, if the decision is a choice of whom to order. Otherwise None."""
        return None if self.__game.over else self.__adapter.phase(self.__game.position)

    def observation(self) -> Observation:
        return self.__adapter.observation(self.__game.position)

    def roll_call(self) -> Iterable[tuple[str, tuple[str, ...]]]:
        """Each of the side's counters' army, if the design has armies, and its formations."""
        return list(self.__adapter.roll_call(self.__game.position))

    def command_only(self, names: Container[str]) -> None:
        self.__adapter.armies = names
