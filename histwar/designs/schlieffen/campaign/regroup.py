"""9.5: resting, rebuilding and bringing back."""

from dataclasses import dataclass

from histwar.designs.schlieffen.components.counters import (
    BRITAIN,
    CORPS,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
)
from histwar.designs.schlieffen.decisions import END_PHASE, Choice, UnitChoice
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import shift_morale
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import ELIMINATED, FATIGUED, State
from histwar.designs.schlieffen.supply.command import in_command
from histwar.designs.schlieffen.supply.tracing import by_rail, german_railways, sources_of
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

LEAVE = Action("leave")
_RETURNS = {
    GERMANY: "a German city with an open railway to the east edge",
    FRANCE: "a French city with an open railway to the west or south edge or to a port",
    BRITAIN: "Dunkirk, Calais or Boulogne, with the British headquarters there",
}


def regroup_bar(state: State, unit: int) -> str:
    """Why a counter on the map cannot regroup, or "" if it can."""
    if state.supply[unit] == "out":
        return "it is out of supply"
    if state.cell[unit] in enemy(state, state.side).zone:
        return "it is in an enemy zone of control"
    return "" if in_command(state, unit) else "it is out of command"


def begin_regroup(state: State, umpire: Umpire) -> "Regroup":
    """Fatigue comes off without asking, as there is never a reason to keep it."""
    corps = state.of_kind(state.components.units_of[state.side], CORPS)
    tired = {unit for unit in corps if state.morale[unit] == FATIGUED}
    reduced = {unit for unit in corps if state.steps[unit] < state.counter(unit).steps}
    able = [unit for unit in sorted(tired | reduced) if not regroup_bar(state, unit)]
    shift_morale(state, [unit for unit in able if unit in tired], 1, "9.5", umpire)
    lost = [
        unit for unit in state.components.units_of[state.side] if state.cell[unit] == ELIMINATED
    ]
    return Regroup(tuple(unit for unit in able if unit in reduced), tuple(lost))


def _make_whole(state: State, unit: int) -> str:
    counter = state.counter(unit)
    state.steps[unit] = counter.steps
    if counter.kind != CORPS:
        return ""
    state.morale[unit] = FATIGUED
    return ", fatigued"


def return_cells(state: State, unit: int) -> list[int]:
    hexes = state.components.hexes
    counter = state.counter(unit)
    foe = enemy(state, state.side)
    ports = hexes.ports - state.german_ground - foe.zone
    if counter.nation == GERMANY:
        connected = german_railways(state, hexes.railways).cost.keys()
        cells = hexes.cities & hexes.germany & state.german_ground & connected
    elif counter.nation == FRANCE:
        sources = (sources_of(state, FRANCE) - foe.zone) | ports
        connected = by_rail(state, "entente", sources, hexes.railways).cost.keys()
        cells = (hexes.cities & hexes.france & connected) - state.german_ground
    elif counter.kind == HEADQUARTERS:
        cells = ports
    else:
        cells = ports & {
            state.cell[headquarters] for headquarters in state.components.headquarters_of[BRITAIN]
        }
    return [cell for cell in sorted(cells - foe.zone) if stacking.has_room(state, cell, unit)]


@dataclass(slots=True)
class Regroup(Choice):
    """`reduced` is emptied once an eliminated counter is taken up, as those come last."""

    reduced: tuple[Unit, ...]
    eliminated: tuple[Unit, ...]

    def actions(self, state: State) -> list[Action]:
        rebuilds = state.components.unit_actions("rebuild", self.reduced)
        return [END_PHASE, *rebuilds, *state.components.unit_actions("bring-back", self.eliminated)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == END_PHASE:
            return
        unit = state.components.unit_in(action)
        if action.kind == "rebuild":
            text = f"{state.name(unit)} is back at full strength{_make_whole(state, unit)}."
            umpire.confide(state.side, "9.5", text)
            state.push(Regroup(tuple(u for u in self.reduced if u != unit), self.eliminated))
        else:
            state.push(Return(unit), Regroup((), tuple(u for u in self.eliminated if u != unit)))

    def prompt(self, state: State) -> Prompt:
        offers = []
        if self.reduced:
            offers.append("Rebuild reduced corps")
        if self.eliminated:
            offers.append("bring back eliminated counters")
        text = ", then ".join(offers).capitalize()
        return Prompt("9.5", f"{text}, or end the phase. A corps that is made whole is fatigued.")

    def label(self, state: State, action: Action) -> str:
        if action == END_PHASE:
            return "End regrouping"
        verb = "Rebuild" if action.kind == "rebuild" else "Bring back"
        return f"{verb} {state.name(state.components.unit_in(action))}"

    def against_unit(self, state: State, unit: int) -> Event:
        counter = state.counter(unit)
        if counter.kind != CORPS or state.steps[unit] == counter.steps:
            return Event("9.5", "Only a reduced corps can be rebuilt. Movement comes next.")
        if bar := regroup_bar(state, unit):
            return Event("9.5", f"{counter.name} cannot regroup: {bar}.")
        return Event("9.5", "Rebuilding comes before eliminated counters are brought back.")


@dataclass(slots=True)
class Return(UnitChoice):
    def actions(self, state: State) -> list[Action]:
        return [LEAVE, *state.components.cell_actions("place", return_cells(state, self.unit))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != LEAVE:
            cell = state.components.cell_in(action)
            name = state.name(self.unit)
            state.put(self.unit, cell)
            text = f"{name} returns in {state.place_name(cell)}{_make_whole(state, self.unit)}."
            umpire.confide(state.side, "9.5", text, f"{name} returns to play.")

    def _where(self, state: State) -> str:
        place = _RETURNS[state.counter(self.unit).nation]
        return f"It returns in {place}, with room for it and outside any enemy zone of control."

    def prompt(self, state: State) -> Prompt:
        counter = state.counter(self.unit)
        ask = "Choose a hex for" if return_cells(state, self.unit) else "No hex is open to"
        return Prompt("9.5", f"{ask} {counter.name}. {self._where(state)}", holding=counter.id)

    def label(self, state: State, action: Action) -> str:
        if action == LEAVE:
            return "Leave it out for now"
        return f"Return it in {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event:
        return Event("9.5", self._where(state))
