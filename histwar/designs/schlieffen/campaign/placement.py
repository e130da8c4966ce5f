"""Putting counters on the map one by one, as both the set-up and the reinforcements do."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import partial

from histwar.designs.schlieffen.decisions import Choice
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

AS_SUGGESTED = Action("place-all")


@dataclass(slots=True)
class Placement(Choice):
    units: tuple[Unit, ...]

    @abstractmethod
    def area(self, state: State, unit: int) -> tuple[frozenset[int], Event]:
        """Where a counter may go, stacking apart, and the rule that says so."""

    def _places(self, state: State, unit: int) -> list[int]:
        cells, _ = self.area(state, unit)
        return [cell for cell in sorted(cells) if stacking.has_room(state, cell, unit)]

    def _put(self, state: State, unit: int, cell: int, umpire: Umpire) -> None:
        state.put(unit, cell)
        text = f"{state.name(unit)} is placed in {state.place_name(cell)}."
        _, reason = self.area(state, unit)
        umpire.confide(state.side, reason.rule, text)

    def place_as_suggested(self, state: State, umpire: Umpire) -> None:
        """A counter with nowhere to go stays off the map."""
        hexes = state.components.hexes
        for unit in self.units:
            from_wanted = partial(hexes.distance, hexes.number[state.counter(unit).setup])
            for cell in sorted(sorted(self.area(state, unit)[0]), key=from_wanted):
                if stacking.has_room(state, cell, unit):
                    self._put(state, unit, cell, umpire)
                    break

    def actions(self, state: State) -> list[Action]:
        return [
            AS_SUGGESTED,
            *state.components.cell_actions("place", self._places(state, self.units[0])),
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == AS_SUGGESTED:
            self.place_as_suggested(state, umpire)
            return
        self._put(state, self.units[0], state.components.cell_in(action), umpire)
        if self.units[1:]:
            state.push(replace(self, units=self.units[1:]))

    def prompt(self, state: State) -> Prompt:
        _, reason = self.area(state, self.units[0])
        return Prompt(reason.rule, f"Choose a hex for {state.name(self.units[0])}. {reason.text}")

    def label(self, state: State, action: Action) -> str:
        if action == AS_SUGGESTED:
            return f"Place this army's {len(self.units)} remaining as suggested"
        return f"Place it in {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event | None:
        cells, rule = self.area(state, self.units[0])
        if cell not in cells:
            return rule
        return None if cell in self._places(state, self.units[0]) else stacking.no_room(state, cell)


def by_army(state: State, units: list[int]) -> list[tuple[int, ...]]:
    armies = dict.fromkeys(state.counter(unit).army for unit in units)
    return [tuple(unit for unit in units if state.counter(unit).army == army) for army in armies]
