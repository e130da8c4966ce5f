"""Watches a game as it is played, and gives each of its days a scene.

A game has turns and not days, so the changes of each turn are spread evenly over its days.
"""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple, cast

from histwar.designs import find_design
from histwar.engine.game import Game
from histwar.players.census import Census
from histwar.players.chronicle import Chronicle, Happening, Scene
from histwar.players.computer import RANDOM, Computer
from histwar.players.orders import ArmyOrder, full_name, point_of
from histwar.players.seat import Seat
from histwar.sides import SIDES, Side

FORTRESSES = ("Liège", "Namur", "Maubeuge", "Antwerp")
TOWNS = ("Brussels", "Lille", "Amiens", "Reims", "Verdun", "Nancy", "Calais", "Paris")
# Tracing every counter's supply is slow, so it is done no more often than this.
SUPPLY_EVERY = timedelta(4)
# The orders of an army that has never been this large are not news.
LEAST_CORPS = 1.5
ONE_DAY = timedelta(1)


class _Look(NamedTuple):
    state: Any
    army_of: Mapping[str, str]
    # Since the look before.
    battles: list[int]
    orders: list[ArmyOrder]


class Recorder:
    def __init__(
        self, game: Game, computers: Mapping[Side, Computer], first_day: date | None = None
    ) -> None:
        """`first_day` is that of `control`. It is usually the first of the game's present turn."""
        self._game = game
        self._computers = computers
        self._editor = find_design(game.design).editor
        state = game.position
        seat = Seat(game, "german")
        self.census = Census(self._editor, state, seat.first_day)
        self._paris = self._editor.paris(state)
        ground = self._editor.ground(state)
        self._towns = {town: ground.nearest(point_of(town)) for town in TOWNS}
        self._first_day = first_day or seat.today
        self._logged = game.log_length
        self._stances: dict[str, str] = {}
        self._large: set[str] = set()
        self._turn: int = state.turn
        self._looks: list[_Look] = []
        self._scenes: list[Scene] = []
        self._happenings: list[Happening] = []
        self._changes: dict[date, frozenset[int]] = {}
        self._unsupplied: dict[Side, float] = {}
        self._supply_due = date.min
        self._held = frozenset(state.german_cells())
        self._opening = self._held
        self._forts = self._standing_forts(state)
        self.paris_taken = bool(self._paris & self._held)
        self.closest_km = self.census.km_to_paris(state)
        # A game from a day of history starts on its evening.
        dated = seat.is_dated and seat.first_day >= seat.today
        self._shown_until = seat.first_day if dated else seat.today - ONE_DAY
        self._last = self._new_look()
        self._add_scene(self._shown_until, [self._last])

    def _new_look(self) -> _Look:
        game = self._game
        battles = game.battles_since(self._logged)
        self._logged = game.log_length
        army_of: dict[str, str] = {}
        orders = []
        for computer in self._computers.values():
            army_of |= computer.memory.army_of
            for army, order in computer.orders.items() if computer.name != RANDOM else ():
                if self._stances.get(army) != order.stance:
                    self._stances[army] = order.stance
                    orders.append(order)
        return _Look(game.position.copy(), army_of, battles, orders)

    def look(self) -> None:
        """To be called each time that the move passes to the other side, or a turn ends."""
        state = self._game.position
        ended = self._game.over or state.turn != self._turn
        if ended or state.cell != self._last.state.cell:
            self._last = self._new_look()
            self._looks.append(self._last)
            self.closest_km = min(self.closest_km, self.census.km_to_paris(state))
        self.paris_taken = self.paris_taken or not self._paris.isdisjoint(state.german_cells())
        if ended:
            self._spread_turn()
            self._turn = state.turn

    def _spread_turn(self) -> None:
        calendar = self._game.position.calendar
        first = min(self._shown_until + ONE_DAY, self.last_day)
        last = max(calendar.days_of(self._turn)[1], first)
        length = (last - first).days + 1
        looks = self._looks
        shown = 0
        for number in range(1, length + 1):
            due = round(number * len(looks) / length)
            if due > shown:
                self._add_scene(first + timedelta(number - 1), looks[shown:due])
                shown = due
        self._looks = []
        self._shown_until = last

    def _standing_forts(self, state: Any) -> list[str]:
        return [name for name in FORTRESSES if self._editor.fortress_stands(state, name)]

    def _add_scene(self, day: date, looks: list[_Look]) -> None:
        census = self.census
        state = looks[-1].state
        if day >= self._supply_due:
            self._unsupplied = {side: census.unsupplied_share(state, side) for side in SIDES}
            self._supply_due = day + SUPPLY_EVERY
        remaining = census.remaining(state)
        ids = state.components.graph.ids
        scene = Scene(
            day=day,
            figures=census.figures(state, remaining, self._unsupplied),
            armies=census.armies(state, remaining, looks[-1].army_of),
            battles=list(dict.fromkeys([ids[cell] for each in looks for cell in each.battles])),
        )
        self._scenes.append(scene)
        self._happenings += self._new_orders(scene, looks)
        self._happenings += self._places_lost(day, state)

    def _new_orders(self, scene: Scene, looks: list[_Look]) -> Iterator[Happening]:
        self._large |= {army for army, mark in scene.armies.items() if mark.corps >= LEAST_CORPS}
        for order in {order.army: order for each in looks for order in each.orders}.values():
            if order.army in self._large:
                text = order.why or f"{full_name(order.army)} is ordered to {order.words}."
                yield Happening(scene.day, cast(Any, order.stance), order.army, text)

    def _places_lost(self, day: date, state: Any) -> Iterator[Happening]:
        standing = [name for name in self._forts if self._editor.fortress_stands(state, name)]
        for name in self._forts:
            if name not in standing:
                yield Happening(day, "falls", name, f"The fortress of {name} falls.")
        self._forts = standing
        held = frozenset(state.german_cells())
        for town, cell in self._towns.items():
            if cell in held and cell not in self._held:
                yield Happening(day, "taken", town, f"The Germans take {town}.")
            elif cell in self._held and cell not in held:
                yield Happening(day, "retaken", town, f"The Entente retakes {town}.")
        self._changes[day] = self._changes.get(day, frozenset()) ^ held ^ self._held
        self._held = held

    @property
    def last_day(self) -> date:
        state = self._game.position
        return state.calendar.days_of(state.last_turn)[1]

    @property
    def chronicle(self) -> Chronicle:
        return Chronicle(self._scenes, self._happenings)

    def control(self, until: date | None = None) -> tuple[str, ...]:
        """For each day, the cells that changed hands, with spaces between.

        Before the first day the Germans hold none. An ended game stays as it ended.
        """
        ids = self._game.position.components.graph.ids
        count = ((until or self.last_day) - self._first_day).days + 1
        days = [
            self._changes.get(self._first_day + timedelta(n), frozenset()) for n in range(count)
        ]
        days[0] ^= self._opening
        return tuple([" ".join([ids[cell] for cell in sorted(cells)]) for cells in days])


def play_recorded(
    game: Game, computers: Mapping[Side, Computer], recorder: Recorder, until: date = date.max
) -> None:
    """To the end of the game, or of the turn that holds a day."""
    state: Any = game.position
    while (side := game.to_move) and state.calendar.days_of(state.turn)[0] <= until:
        turn = state.turn
        computer = computers[side]
        while game.to_move == side and state.turn == turn:
            game.apply(computer.advise().action)
        recorder.look()
