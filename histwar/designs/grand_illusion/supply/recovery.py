"""9.8.3 and 11.4: recovering from disruption."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.decisions import SidesChoice, names, piece_name, prompt_at
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import is_supplied
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Prompt
from histwar.sides import Side

FATIGUE_FROM = 12


def disrupted(state: State, side: Side, cell: int) -> list[int]:
    """Those in supply, the strongest first."""
    units = [u for u in state.fighters(side, cell) if state.steps[u] == 1 and is_supplied(state, u)]
    if state.phase == "administration":
        # 11.4: a railway that opens after the supply check comes too late for those who failed it.
        units = [unit for unit in units if unit not in state.starved]
    return sorted(units, key=lambda unit: -state.counter(unit).strength[0])


def restful_hexes(state: State, side: Side) -> list[int]:
    steps = state.steps
    cell = state.cell
    counters = state.components.counters
    found = []
    noisy = state.enemy_in(side)
    for unit in [unit for unit in state.components.units_of[side] if steps[unit] == 1]:
        quiet = cell[unit] >= 0 and cell[unit] not in noisy and cell[unit] not in found
        if quiet and counters[unit].fights and is_supplied(state, unit):
            found.append(cell[unit])
    return found


def recover(
    state: State, side: Side, cell: int, most: int | None, rule: str, umpire: Umpire
) -> None:
    """`most` is None in a hex where all could recover, until fatigue halves them (14.1.1)."""
    units = disrupted(state, side, cell)
    if most is None:
        most = (len(units) + 1) // 2 if state.turn >= FATIGUE_FROM else len(units)
    if most < len(units):
        if most:
            state.push(Rally(side, cell, most, rule))
    elif units:
        _rally(state, units, rule, umpire)


def _rally(state: State, units: list[int], rule: str, umpire: Umpire) -> None:
    for unit in units:
        state.steps[unit] = 2
    place = state.place_name(state.cell[units[0]])
    umpire.say(rule, f"{names(state, units)} recover{'s' if len(units) == 1 else ''} in {place}.")


@dataclass(slots=True)
class Rally(SidesChoice):
    hex: Cell
    left: int
    rule: str

    def actions(self, state: State) -> list[Action]:
        return state.components.unit_actions("rally", disrupted(state, self.who, self.hex))

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        _rally(state, [state.components.unit_in(action)], self.rule, umpire)
        recover(state, self.who, self.hex, self.left - 1, self.rule, umpire)

    def prompt(self, state: State) -> Prompt:
        text = f"Choose who recovers in {state.place_name(self.hex)}. Only {self.left} more can."
        return prompt_at(state, self.hex, self.rule, text)

    def label(self, state: State, action: Action) -> str:
        return f"Rally {piece_name(state, action)}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(self.rule, "Only a disrupted unit in that hex, and in supply, can recover.")
