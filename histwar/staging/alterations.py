"""Makes a question's changes to a position of any design, through the design's editor."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from typing import Any

from histwar.engine.adapters.editor import NEVER, PositionEditor, UnsupportedChange
from histwar.engine.events import Umpire
from histwar.engine.position import BoardPosition
from histwar.staging.questions import Change

EDIT = "edit"


def extra_corps(change: Change) -> list[str]:
    return [f"{change['id']}{number}" for number in range(1, change["count"] + 1)]


class Alteration:
    """`state` is the position as it has been changed so far. It has to begin as a quiet one."""

    def __init__(self, editor: PositionEditor[Any], state: BoardPosition[Any]) -> None:
        self._editor = editor
        self.state = state
        self._counters = editor.counters(state)

    def make(self, change: Change) -> None:
        """Raises UnsupportedChange. Options and orders are not changes to a position."""
        kinds: dict[str, Callable[[Change], None]] = {
            "keep in the west": self._keep_in_the_west,
            "transfer": self._transfer,
            "raise corps": self._raise_corps,
            "send away": self._send_away,
            "delay": self._delay,
            "stand aside": self._stand_aside,
            "strengthen": self._strengthen,
            "lift plan xvii": lambda _: self._editor.lift_plan_xvii(self.state),
            "pace railways": self._pace_railways,
            EDIT: self._edit,
        }
        if change["kind"] in kinds:
            kinds[change["kind"]](change)

    def finish(self, umpire: Umpire) -> BoardPosition[Any]:
        self._editor.resume(self.state, umpire)
        return self.state

    def _named(self, formations: Iterable[str]) -> list[int]:
        """A counter goes by the first of its formations."""
        wanted = set(formations)
        return [u for u, c in enumerate(self._counters) if wanted.intersection(c.formations[:1])]

    def _put_near(self, unit: int, cell: int) -> None:
        editor = self._editor
        distances = self._editor.ground(self.state).km_from(cell)
        for near in sorted(range(len(distances)), key=distances.__getitem__):
            if editor.has_room(self.state, unit, near):
                editor.put(self.state, unit, near)
                return

    def _join(self, units: Sequence[int], moving: Iterable[int], change: Change) -> None:
        cells = [self.state.cell[unit] for unit in self._named(change["beside"])]
        if max(cells, default=-1) < 0:
            raise UnsupportedChange("The army that they would join is not on the map.")
        for unit in moving:
            self._put_near(unit, next(cell for cell in cells if cell >= 0))
        self.state = self._editor.reassign(self.state, units, change["army"])

    def _keep_in_the_west(self, change: Change) -> None:
        try:
            if self._editor.keep_in_the_west(self.state):
                return
        except UnsupportedChange:
            # In such a design they stay anyway, which is all that a larger question asks.
            if change.get("if_sent"):
                return
            raise
        named = self._named(change["formations"])
        if not (gone := [u for u in named if self._editor.remaining(self.state, u) is None]):
            raise UnsupportedChange("Other corps have already been sent in their place.")
        self._join(gone, gone, change)

    def _transfer(self, change: Change) -> None:
        units = self._named(name for corps in change["corps"][: change["count"]] for name in corps)
        moving = [unit for unit in units if self.state.cell[unit] >= 0]
        if all(self._editor.remaining(self.state, unit) == 0 for unit in units):
            raise UnsupportedChange("Those corps have been destroyed.")
        self._join(units, moving, change)

    def _raise_corps(self, change: Change) -> None:
        """Each is a copy of a real corps, and is known in the history by its `extra_corps` id."""
        models = self._named(change["like"])
        if not models:
            raise UnsupportedChange("The corps that they would be modelled on is not in this game.")
        raised: list[int] = []
        for number, corps in enumerate(extra_corps(change), 1):
            copies = {
                unit: {
                    "id": f"{corps}-{part}",
                    "name": f"{change['name']} {number}"
                    + (f", part {part}" if len(models) > 1 else ""),
                    "label": f"{change['name'].split()[1][0]}{number}",
                    "formations": corps,
                }
                for part, unit in enumerate(models, 1)
            }
            first = len(self.state.cell)
            self.state = self._editor.with_copies(self.state, copies)
            raised += range(first, len(self.state.cell))
        self._counters = self._editor.counters(self.state)
        self._join(raised, raised, change)

    def _send_away(self, change: Change) -> None:
        units = self._named(name for corps in change["corps"][: change["count"]] for name in corps)
        if all(self._editor.remaining(self.state, unit) == 0 for unit in units):
            raise UnsupportedChange("Those corps have been destroyed.")
        self.state = self._editor.delay(self.state, dict.fromkeys(units, NEVER))

    def _of_nation(self, nation: str) -> list[int]:
        return [unit for unit, counter in enumerate(self._counters) if counter.nation == nation]

    def _turn_after(self, turn: int, days: int) -> int:
        """The turn that begins nearest to that many days later."""
        editor = self._editor
        last = self.state.last_turn
        if (
            turn > last
            or (day := editor.rules.calendar.days_of(turn)[0] + timedelta(days))
            > editor.rules.calendar.days_of(last)[1]
        ):
            return NEVER
        return min(
            range(turn, last + 1),
            key=lambda each: abs(editor.rules.calendar.days_of(each)[0] - day),
        )

    def _delay(self, change: Change) -> None:
        due = {
            unit: max(self._counters[unit].arrives, 1) for unit in self._of_nation(change["nation"])
        }
        first = min(due.values())
        if self._turn_after(first, change["days"]) == first:
            raise UnsupportedChange("Its turns are too long to show so short a delay.")
        if self._turn_after(first, change["days"]) <= self.state.turn:
            raise UnsupportedChange("Even so late, they would have come before this game begins.")
        turns = {unit: self._turn_after(turn, change["days"]) for unit, turn in due.items()}
        self.state = self._editor.delay(self.state, turns)

    def _stand_aside(self, change: Change) -> None:
        self.state = self._editor.delay(
            self.state, dict.fromkeys(self._of_nation(change["nation"]), NEVER)
        )
        self.state = self._editor.open_country(self.state, change["nation"])

    def _strengthen(self, change: Change) -> None:
        self.state = self._editor.strengthen(self.state, change["fortress"], change["times"])

    def _pace_railways(self, change: Change) -> None:
        speed = change.get("faster", 1) / change.get("slower", 1)
        self.state = self._editor.pace_railways(self.state, speed)

    def _edit(self, change: Change) -> None:
        """A set-up that is dealt at random may have filled the cell, so the next will do."""
        components = self.state.components
        unit = components.number[change["counter"]]
        if change["cell"] is None:
            self.state = self._editor.delay(self.state, {unit: NEVER})
        else:
            self._put_near(unit, components.graph.number[change["cell"]])
