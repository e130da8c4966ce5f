"""The three computer players, for either side of any design."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace

from histwar.engine.adapters.player import Advice, Observation, Plan, Troops
from histwar.errors import unknown
from histwar.players.directives import Directive, overrule, reassigned
from histwar.players.garrisons import post_garrisons
from histwar.players.general import general_orders
from histwar.players.historical import army_of, historical_orders
from histwar.players.seat import Seat
from histwar.players.tactics import Tactics
from histwar.players.weights import Weights, weights_of

RANDOM = "random"
HISTORICAL = "historical"
GENERAL = "general"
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
    """It knows the game only through its seat. The same game gives the same choices."""

    def __init__(
        self,
        name: str,
        seat: Seat,
        directives: Sequence[Directive] = (),
        weights: Weights | None = None,
    ) -> None:
        self.name = check_player(name)
        self._seat = seat
        self._directives = directives
        usual = weights_of(seat.design, seat.side) if name == GENERAL else OBEDIENT
        self._weights = weights or usual
        self._chance = seat.chance()
        self._executor = seat.executor(self._plan)

    def _plan(self, observation: Observation) -> Plan:
        if self._directives:
            troops = [reassigned(observation, t, self._directives) for t in observation.troops]
            observation = replace(observation, troops=troops)
        if self.name == GENERAL:
            orders = general_orders(observation, self._weights)
        else:
            orders = historical_orders(observation)
        for directive in self._directives:
            overrule(observation, orders, directive)
        post_garrisons(observation, orders)
        # By the date, so that both games of a pair meet the same noise.
        noise = self._seat.chance(str(observation.last_day))
        return Tactics(observation, orders, self._weights, noise)

    def _roll_call(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Where a design has no armies, a counter is with the one that it really was."""
        for army, formations in self._executor.roll_call():
            if army:
                yield army, ()
            else:
                troops = Troops(unit=0, cell=0, strength=0, army="", formations=formations, body=0)
                yield army_of(troops, self._seat.today), formations

    def armies(self) -> list[str]:
        return sorted({army for army, _ in self._roll_call() if army})

    def command_only(self, armies: Collection[str]) -> None:
        own = [formations for army, formations in self._roll_call() if army in armies]
        self._executor.command_only({*armies, *(each[0] for each in own if each)})

    def phase(self) -> Hashable | None:
        """Names the phase, if the decision is a choice of whom to order. Otherwise None."""
        return self._executor.phase()

    def advise(self) -> Advice:
        if self.name == RANDOM:
            return Advice(
                self._chance.choice(self._seat.legal_actions()), "It was drawn at random."
            )
        return self._executor.advise()
