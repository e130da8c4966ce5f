"""A game's high command: the orders that a user has given, and the commanders who do the rest."""

from collections.abc import Iterable, Mapping
from typing import Any

from histwar.designs import find_design
from histwar.engine.game import Game
from histwar.errors import InputError
from histwar.players import memory
from histwar.players.computer import PLANNED, PLAYERS, Computer
from histwar.players.directives import as_change, order_in
from histwar.players.order_of_battle import first_army
from histwar.players.orders import ArmyOrder, full_name, side_of
from histwar.players.seat import Seat
from histwar.sides import SIDES, Side

Orders = ArmyOrder | Iterable[ArmyOrder] | None


def checked_orders(orders: Orders) -> list[ArmyOrder]:
    if orders is None or isinstance(orders, ArmyOrder):
        return [orders] if orders else []
    given: list[Any] = list(orders) if isinstance(orders, Iterable) else [orders]
    if isinstance(orders, str | Mapping) or not all(isinstance(o, ArmyOrder) for o in given):
        raise InputError(f"orders is a list of histwar.ArmyOrder, not {orders!r:.60}.")
    armies = [order.army for order in given]
    for army in armies:
        if armies.count(army) > 1:
            raise InputError(f"{army} has been given two orders. An army follows one at a time.")
    return given


def check_armies(game: Game, orders: Iterable[ArmyOrder]) -> None:
    """Raises InputError for an order that nobody in this game could ever carry out."""
    design = find_design(game.design)
    state = game.position
    counters = [each for each in design.editor.counters(state) if each.strength]
    for order in orders:
        side = side_of(order.army)
        own = [each for each in counters if each.side == side]
        names = {name for each in own for name in (each.id, *each.formations[:1])}
        for name in order.joined_by:
            if name not in names:
                raise InputError(
                    f"{full_name(order.army)} cannot be joined by {name!r:.40}. "
                    f"Choose from: {', '.join(each.id for each in own)}."
                )
        reports = commander(game, side).briefing().armies
        present = {each.id for army in reports.values() for each in army.formations}
        armies = set(reports)
        armies.update(first_army(each.formations) for each in own if each.id not in present)
        if order.army not in armies and not order.joined_by:
            raise InputError(
                f"{order.army} has no troops in this game of {design.title}. Form it with "
                f"joined_by, or choose from: {', '.join(sorted(armies - {''}))}."
            )


def standing_orders(game: Game) -> list[ArmyOrder]:
    try:
        orders = [order_in(each) for each in (game.command or {}).get("orders", ())]
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(f"The game's standing orders cannot be read: {error}") from error
    today = Seat(game, "german").today
    return [order for order in orders if order.until is None or order.until >= today]


def give(game: Game, orders: Iterable[ArmyOrder], cancelled: Iterable[str] = ()) -> None:
    """Each takes the place of any that its army had."""
    standing = {order.army: order for order in (*standing_orders(game), *orders)}
    for army in cancelled:
        standing.pop(army, None)
    game.command = {**(game.command or {}), "orders": list(map(as_change, standing.values()))}


def last_player(game: Game, side: Side) -> str:
    kept = (game.command or {}).get(side)
    name = kept.get("player") if isinstance(kept, dict) else None
    return name if isinstance(name, str) and name in PLAYERS else PLANNED


def commander(game: Game, side: Side, name: str = PLANNED) -> Computer:
    """With the game's standing orders, and a copy of what he remembered when he last played."""
    kept = (game.command or {}).get(side) or {}
    # A game that has been taken back has a past that he should not know.
    valid = isinstance(kept, dict) and kept.get("player") == name
    valid = valid and type(kept.get("actions")) is int and kept["actions"] <= game.action_count
    try:
        remembered = memory.recalled(kept.get("memory") if valid else None)
    except ValueError as error:
        raise InputError(f"The game is damaged: {error}.") from error
    return Computer(name, Seat(game, side), standing_orders(game), memory=remembered)


def play_turn(game: Game, players: Mapping[Side, str]) -> None:
    """To the end of the game turn."""
    computers = {side: commander(game, side, players[side]) for side in SIDES}
    turn = game.position.turn
    try:
        while game.to_move and game.position.turn == turn:
            game.apply(computers[game.to_move].advise().action)
    finally:
        game.command = {**(game.command or {})}
        for side, computer in computers.items():
            game.command[side] = {
                "player": computer.name,
                "actions": game.action_count,
                "memory": memory.stored(computer.memory),
            }
