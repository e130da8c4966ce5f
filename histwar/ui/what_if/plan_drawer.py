"""Drawing a plan: an arrow and a stance for any army."""

from collections.abc import Callable
from dataclasses import replace

import ipywidgets

from histwar.designs import find_design
from histwar.engine.game import Game
from histwar.geo.projection import LonLat
from histwar.markup import Macros
from histwar.players import command
from histwar.players.census import Census
from histwar.players.orders import STANCES, ArmyOrder, full_name, side_of
from histwar.players.seat import Seat
from histwar.sides import SIDES
from histwar.staging.snapshot import Arrow
from histwar.ui.widgets.controls import button, menu_options, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

_HTML = Macros("what_if.html")


class PlanDrawer:
    """`changed` is called with all the orders after each edit. It calls `show` if it takes them."""

    def __init__(self, changed: Callable[[list[ArmyOrder]], None], feedback: Feedback) -> None:
        self._changed = changed
        self._orders: dict[str, ArmyOrder] = {}
        self._places: dict[str, LonLat] = {}
        self._showing = False
        self.army = ipywidgets.Dropdown(tooltip="The army to give an order to")
        self.stance = ipywidgets.Dropdown(
            options=[(each.capitalize(), each) for each in STANCES], tooltip="Its stance"
        )
        on_change(self.army, lambda _: self._refresh(), feedback)
        on_change(self.stance, lambda _: self._order(()), feedback)
        self._clear = button("Rub out", self._rub_out, feedback, "Take back this army's order")
        self._hint = styled(ipywidgets.HTML(), "hw-grow")
        self.widget = styled(
            row(self._hint, self._clear, self.army, self.stance), "hw-edits", "hw-plan"
        )

    @property
    def orders(self) -> list[ArmyOrder]:
        return list(self._orders.values())

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        routes = {
            army: [place for place in order.route if not isinstance(place, str)]
            for army, order in self._orders.items()
        }
        for army, route in routes.items():
            if army in self._places:
                route.insert(0, self._places[army])
        return tuple(
            Arrow(tuple(route), side_of(army), "plan")
            for army, route in routes.items()
            if len(route) > 1
        )

    @property
    def place(self) -> LonLat | None:
        """Where the chosen army is."""
        return self._places.get(self.army.value)

    def show(self, game: Game, orders: list[ArmyOrder]) -> None:
        self._orders = {order.army: order for order in orders}
        briefings = (command.commander(game, side).briefing() for side in SIDES)
        self._places = {id_: army.place for each in briefings for id_, army in each.armies.items()}
        census = Census(find_design(game.design).editor, game.position, Seat(game, "german").today)
        names = {
            army: full_name(army).removeprefix("The ")
            + ("" if army in self._places else " (if it comes)")
            for army in (*self._places, *census.every_army)
        }
        chosen = self.army.value
        self._showing = True
        self.army.options = [("Give an order to…", None), *menu_options(names)]
        # A value of None would leave the menu blank.
        self.army.index = [None, *names].index(chosen) if chosen in names else 0
        self._showing = False
        self._refresh()

    def _refresh(self) -> None:
        if self._showing:
            return
        order = self._orders.get(self.army.value)
        self._showing = True
        self.stance.value = order.stance if order else STANCES[0]
        self._showing = False
        self.stance.disabled = self.army.value is None
        self._clear.layout.display = None if order else "none"
        self._hint.value = _HTML.plan_hint(self.army.value, bool(order and order.route))

    def _order(self, further: tuple[LonLat, ...]) -> None:
        if self._showing or self.army.value is None:
            return
        stance = self.stance.value
        order = self._orders.get(self.army.value) or ArmyOrder(self.army.value, stance)
        route = [*order.route, *further]
        order = replace(order, stance=stance, route=route, main_effort=stance == "advance")
        self._changed(list((self._orders | {order.army: order}).values()))

    def lengthen(self, lon: float, lat: float) -> None:
        self._order(((round(lon, 2), round(lat, 2)),))

    def _rub_out(self) -> None:
        self._changed([order for order in self.orders if order.army != self.army.value])
