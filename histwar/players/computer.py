"""The three computer players, for either side of any design."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from histwar.designs import find_design
from histwar.engine.adapters.player import Advice, Observation, Plan, Troops
from histwar.engine.game import Game
from histwar.errors import unknown
from histwar.players.directives import Directive, overrule, reassigned
from histwar.players.garrisons import post_garrisons
from histwar.players.general import general_orders
from histwar.players.historical import army_of, historical_orders
from histwar.players.tactics import Tactics
from histwar.players.weights import Weights, weights_of
from histwar.sides import Side

RANDOM, HISTORICAL, GENERAL = "random", "historical", "general"
PLAYERS = {
    GENERAL: "Play to win",
    HISTORICAL: "Follow history",
    RANDOM: "Move at random",
}
# One who follows the real orders gives little weight to what he meets on the way.
OBEDIENT = Weights(odds=0.7, pugnacity=0.25, caution=0.25, greed=0.25, cohesion=0.25)


def check_player(name: str) -> str:
    if name not in list(PLAYERS):
        raise unknown("player", name, PLAYERS)
    return name


class Computer:
    """The same seed gives the same choices. It is shown nothing that its side cannot see."""

    def __init__(
        self,
        name: str,
        design: str,
        side: Side,
        seed: int,
        directives: Sequence[Directive] = (),
        weights: Weights | None = None,
    ) -> None:
        self.name, self._directives = check_player(name), directives
        self._weights = weights or (weights_of(design, side) if name == GENERAL else OBEDIENT)
        self._seed, self._chance = f"{seed} {side}", Random(f"{seed} {side}")
        self._adapter = find_design(design).player_adapter(side, self._plan)

    def _plan(self, observation: Observation) -> Plan:
        if self._directives:
            troops = [
                reassigned(observation, each, self._directives) for each in observation.troops
            ]
            observation = replace(observation, troops=troops)
        orders = (
            general_orders(observation, self._weights)
            if self.name == GENERAL
            else historical_orders(observation)
        )
        for directive in self._directives:
            overrule(observation, orders, directive)
        post_garrisons(observation, orders)
        # By the date, so that both games of a pair meet the same whims.
        return Tactics(
            observation, orders, self._weights, Random(f"{self._seed} {observation.last_day}")
        )

    def _roll_call(self, game: Game) -> list[tuple[str, tuple[str, ...]]]:
        """Where a design has no armies, a counter is with the one that it really was."""
        state: Any = game.position
        day = find_design(game.design).editor.rules.calendar.days_of(state.turn)[0]
        return [
            (army, ()) if army else (army_of(Troops(0, 0, 0, "", formations, 0), day), formations)
            for army, formations in self._adapter.roll_call(state)
        ]

    def armies(self, game: Game) -> list[str]:
        return sorted({army for army, _ in self._roll_call(game) if army})

    def command_only(self, game: Game, armies: Collection[str]) -> None:
        own = (formations for army, formations in self._roll_call(game) if army in armies)
        self._adapter.armies = {*armies, *(name for formations in own for name in formations[:1])}

    def phase(self, game: Game) -> Hashable | None:
        """Names the phase, if the decision is a choice of whom to order. Otherwise None."""
        return None if game.over else self._adapter.phase(game.position)

    def advise(self, game: Game) -> Advice:
        if self.name == RANDOM:
            return Advice(self._chance.choice(game._legal), "It was drawn at random.")
        return self._adapter.advise(game.position, game._legal)
