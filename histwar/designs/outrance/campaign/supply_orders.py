"""The orders that open the supply phase: the secondary depot (15.7), and a bombardment (20.1)."""

from dataclasses import dataclass

from histwar.designs.outrance.combat import barrage
from histwar.designs.outrance.decisions import END, Choice, subject
from histwar.designs.outrance.state import IN_RESERVE, State
from histwar.designs.outrance.supply import depots
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.view import Prompt

OPEN = "open"
CLOSE = "close"
HAND_OVER = "hand over"
BOMBARD = "bombard"


def _secondary(state: State) -> int:
    return next(
        unit for unit in state.components.marked("secondary") if state.side_of(unit) == state.side
    )


def _formations(state: State, army: str) -> list[int]:
    units = state.on_map(state.side)
    return [unit for unit in units if state.army[unit] == army and state.counter(unit).formation]


@dataclass(frozen=True, slots=True)
class SupplyOrders(Choice):
    def actions(self, state: State) -> list[Action]:
        components = state.components
        spare = _secondary(state)
        found = [END]
        if spare not in state.acted and state.cell[spare] >= 0:
            primary = components.depot_of[state.army[spare]]
            movable = state.cell[primary] >= 0 and depots.depot_area(state, primary)
            fits = movable and state.cell[spare] in movable
            found += [Action(CLOSE), Action(HAND_OVER)] if fits else [Action(CLOSE)]
        elif spare not in state.acted and state.cell[spare] == IN_RESERVE:
            served = (
                depot
                for army, depot in components.depot_of.items()
                if army in state.armies
                and state.side_of(depot) == state.side
                and "fixed" not in state.counter(depot).special
                and _formations(state, army)
            )
            found += components.unit_actions(OPEN, served)
        return found + components.unit_actions(BOMBARD, barrage.could_begin(state))

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        spare = _secondary(state)
        if action != END:
            state.push(self)
        if action.kind == BOMBARD:
            barrage.begin(state, state.components.unit_in(action), umpire)
        elif action.kind == OPEN:
            state.acted.add(spare)
            state.army[spare] = army = state.army[state.components.unit_in(action)]
            state.push(depots.PlaceDepot(spare, state.cell[_formations(state, army)[0]], "15.7"))
        elif action != END:
            if action.kind == HAND_OVER:
                state.put(state.components.depot_of[state.army[spare]], state.cell[spare])
            state.put(spare, IN_RESERVE)
            umpire.confide(state.side, "15.7", "The secondary depot closes.")

    def prompt(self, state: State) -> Prompt:
        return Prompt("4.2.3", "Any orders before supply is checked?", routine="staff")

    def label(self, state: State, action: Action) -> str:
        if action.kind == OPEN:
            army = state.components.armies[state.army[state.components.unit_in(action)]]
            return f"Secondary depot for {army.name}"
        return {
            CLOSE: "Close the secondary depot",
            HAND_OVER: "Close it, and move its army's depot there",
            BOMBARD: f"Ready a bombardment with {subject(state, action)}",
        }.get(action.kind, "Check supply")
