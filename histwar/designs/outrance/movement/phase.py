"""4.2.5 and 4.2.6: the two movement phases."""

from dataclasses import dataclass

from histwar.designs.outrance.combat import siege
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import FORT, FORTRESS
from histwar.designs.outrance.decisions import END, Choice, subject
from histwar.designs.outrance.movement import by_rail, by_sea, rest_and_dig, substitution
from histwar.designs.outrance.movement.execute import finish
from histwar.designs.outrance.movement.gathering import Gather
from histwar.designs.outrance.movement.move_decision import TakeUp, is_ready
from histwar.designs.outrance.position import stacking
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.state import IN_ENGLAND, State
from histwar.engine.decisions import SELECT, Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt

ABANDONING_RANGE = 4


@dataclass(frozen=True, slots=True)
class BeginMovement(Task[State]):
    """What counters are bound to spend their points on first."""

    def run(self, state: State, umpire: Umpire) -> None:
        def own(unit: int) -> bool:
            return state.side_of(unit) == state.side

        for unit in list(filter(own, state.debt)):
            state.spent[unit] = state.debt.pop(unit)
        for unit in list(filter(own, state.work)):
            rest_and_dig.carry_on(state, unit, umpire)
        for unit in list(filter(own, state.journeys)):
            by_rail.travel(state, unit, umpire)
        landing = (state.side, state.phase) == ("entente", "movement")
        diversions = by_sea.debark(state, umpire) if landing else []
        state.push(*diversions, Contact(), Movement(), Gather(), EndMovement())


def _bar(state: State, unit: int) -> Event | None:
    counter = state.counter(unit)
    if counter.type == FORTRESS or "fixed" in counter.special:
        return Event("7.1", "It never moves.")
    if counter.type == FORT and not near_enemy(state, unit, ABANDONING_RANGE):
        return Event("8.5.4", "A fort can be given up only with the enemy within four hexes.")
    if unit in state.barrages and not siege.markers_to_deploy(state, unit):
        return Event("20.1", "It stays where it is until its bombardment is over.")
    if unit in state.inactive:
        return Event("1.1", "Its army has not begun operations yet.")
    if unit in state.work or unit in state.journeys:
        return Event("7.8.2", "It has to finish what it has begun.")
    return None if is_ready(state, unit) else Event("7.1.2", "It has moved in this phase.")


@dataclass(frozen=True, slots=True)
class Movement(Choice):
    def actions(self, state: State) -> list[Action]:
        components = state.components
        cell = state.cell
        acted = state.acted
        inactive = state.inactive
        selections = components.selections
        plain, special = components.movers[state.side]
        found = [END]
        found += [
            selections[u] for u in plain if u not in acted and cell[u] >= 0 and u not in inactive
        ]
        for unit in special:
            if unit not in acted and cell[unit] >= 0 and not _bar(state, unit):
                found.append(selections[unit])
            elif cell[unit] == IN_ENGLAND and unit not in acted and by_sea.can_embark(state, unit):
                found += components.unit_actions("embark", [unit])
        return found

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            unit = state.components.unit_in(action)
            state.push(TakeUp((unit,)) if action.kind == SELECT else by_sea.Embark(unit), self)

    def prompt(self, state: State) -> Prompt:
        if state.phase == "movement":
            rule = "4.2.5"
            text = "Click a counter to move it, with 9 movement points."
        else:
            rule = "4.2.6"
            text = "Answer the enemy's moves. Each counter has 5 movement points."
        crowded = ", ".join(map(state.place_name, stacking.overstacked(state)))
        warning = crowded and f"Overstacked: {crowded}. If it stays so, counters will be lost."
        return Prompt(rule, text, warning=warning, marching=True)

    def label(self, state: State, action: Action) -> str:
        if not action.piece:
            return f"End {state.phase}"
        return f"{'Move' if action.kind == SELECT else 'Ship over'} {subject(state, action)}"

    def against_unit(self, state: State, unit: int) -> Event | None:
        return _bar(state, unit)


@dataclass(frozen=True, slots=True)
class EndMovement(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.push(FormCorps(), stacking.ThinOut(), Contact())
        # 8.2.4a: cavalry pays for its reactions even if it stands still.
        for unit in list(state.spent):
            finish(state, (unit,), umpire)


@dataclass(frozen=True, slots=True)
class FormCorps(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        substitution.form_cavalry_corps(state, umpire)
