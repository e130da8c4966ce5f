"""The game that users get: the engine's, with orders for armies and tables of them."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from histwar.engine import game as engine
from histwar.errors import InputError, unknown
from histwar.players import command
from histwar.players.command import Orders
from histwar.players.computer import PLANNED, check_player
from histwar.players.orders import ArmyOrder
from histwar.sides import SIDES, Side
from histwar.staging import games

if TYPE_CHECKING:
    import geopandas as gpd

Arguments = ParamSpec("Arguments")


class Game(engine.Game):
    """Made by `histwar.new_game` or `histwar.load`."""

    @classmethod
    def of(cls, plain: engine.Game) -> "Game":
        """It takes the other's place."""
        game = object.__new__(cls)
        vars(game).update(vars(plain))
        return game

    @property
    def orders(self) -> list[ArmyOrder]:
        """Those that you have given, and that still stand."""
        return command.standing_orders(self)

    def play_turn(
        self, orders: Orders = None, *, german: str = PLANNED, entente: str = PLANNED
    ) -> None:
        """Has the computer play both sides to the end of the game turn.

        `orders` stand until they are changed. An army that has none follows its own commander.
        """
        given = command.checked_orders(orders)
        players: dict[Side, str] = {"german": german, "entente": entente}
        for name in players.values():
            check_player(name)
        if self.over:
            raise InputError("The game is over.")
        command.check_armies(self, given, players)
        command.give(self, given)
        command.play_turn(self, players)

    def cancel_order(self, army: str) -> None:
        """The army follows its own commander again."""
        ordered = [order.army for order in self.orders]
        if not isinstance(army, str) or army not in ordered:
            raise InputError(
                f"You have given {army!r:.40} no order. "
                f"Those with orders are: {', '.join(ordered) or 'none'}."
            )
        command.give(self, (), cancelled=[army])

    def armies(self, side: Side) -> "gpd.GeoDataFrame":
        """A row per army of a side, with its strength in corps and the order that it has now."""
        if not isinstance(side, str) or side not in SIDES:
            raise unknown("side", side, SIDES)
        # Only a table needs GeoPandas, which is slow to load.
        from histwar.analysis.game_tables import armies_table

        return armies_table(self, side)


def _commanded(make: Callable[Arguments, engine.Game]) -> Callable[Arguments, Game]:
    @wraps(make)
    def made(*arguments: Arguments.args, **named: Arguments.kwargs) -> Game:
        return Game.of(make(*arguments, **named))

    return made


new_game = _commanded(games.new_game)
