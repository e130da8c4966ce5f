"""11.1: probing attacks."""

from dataclasses import dataclass

from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, HEADQUARTERS
from histwar.designs.schlieffen.decisions import UnitChoice
from histwar.designs.schlieffen.position.control import enter
from histwar.designs.schlieffen.position.restrictions import BELGIAN_LIMIT, immobility
from histwar.designs.schlieffen.position.stacking import closed_to
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import FATIGUED, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.position import SIDE_NAMES
from histwar.engine.view import Prompt

HOLD = Action("hold")


def probe_bar(state: State, unit: int) -> Event | None:
    if state.components.counters[unit].kind == DEPOT:
        return Event("11.7", "A depot cannot attack.")
    if state.morale[unit] == FATIGUED:
        return Event("11.1", f"{state.name(unit)} is fatigued, and cannot probe.")
    return immobility(state, unit)


def openings(state: State, unit: int) -> frozenset[int]:
    beside = enemy(state, state.side).beside
    return beside.intersection(state.components.hexes.neighbours[state.cell[unit]]) - closed_to(
        state, unit
    )


def probers(state: State) -> tuple[int, ...]:
    units = state.on_map(state.side)
    return tuple(unit for unit in units if openings(state, unit) and not probe_bar(state, unit))


def probe_cells(state: State, unit: int) -> list[int]:
    """11.7: a headquarters attacks only with a corps, so it can only follow one's probe."""
    cells = sorted(openings(state, unit))
    if state.components.counters[unit].kind != HEADQUARTERS:
        return cells
    probed = {state.cell[other] for other in state.of_kind(list(state.acted), CORPS)}
    return [cell for cell in cells if cell in probed]


@dataclass(slots=True)
class Probe(UnitChoice):
    def actions(self, state: State) -> list[Action]:
        return [HOLD, *state.components.cell_actions("probe", probe_cells(state, self.unit))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == HOLD:
            return
        cell = state.components.cell_in(action)
        side = state.side
        deed = f"probes into {state.place_name(cell)}."
        text = f"{state.name(self.unit)} {deed}"
        cover = f"One {SIDE_NAMES[side]} counter {deed}"
        umpire.confide(side, "11.1", text, cover)
        enter(state, self.unit, [cell], umpire)
        state.acted.add(self.unit)

    def prompt(self, state: State) -> Prompt:
        text = (
            f"Choose a hex for {state.name(self.unit)} to probe into. It cannot then attack. "
            "To attack, choose the enemy's hex instead."
        )
        return Prompt("11.1", text, holding=state.counter(self.unit).id)

    def label(self, state: State, action: Action) -> str:
        if action == HOLD:
            return "Do not probe"
        return f"Probe into {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event:
        if cell in closed_to(state, self.unit):
            return BELGIAN_LIMIT
        if cell in openings(state, self.unit):
            return Event("11.7", "A headquarters can only follow a corps that has probed.")
        return Event("11.1", "A probe goes one hex, into a hex beside the enemy and free of him.")
