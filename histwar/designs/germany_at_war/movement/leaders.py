"""7.3 and 7.7: activating leaders, and what it costs them."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.components.blocks import LEADER, STRATEGIC_VALUE
from histwar.designs.germany_at_war.decisions import (
    END,
    BlockChoice,
    Choice,
    Seat,
    in_seat,
    others_block,
    seats,
)
from histwar.designs.germany_at_war.movement.reachability import refusal, routes_of
from histwar.designs.germany_at_war.position import condition, control, fog
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.command import tactical_range
from histwar.designs.germany_at_war.supply.tracing import ISOLATED
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

COST_OF_REVEALING = 1


def _points(state: State, leader: int) -> int:
    return state.block(leader).movement - COST_OF_REVEALING


def _posts(state: State, leader: int, points: int) -> list[int]:
    """The other areas where he could be revealed."""
    closed = state.full[state.side] | state.present[enemy_of(state.side)]
    return closed.outside(routes_of(state, leader, points).ends)


def able_leaders(state: State) -> list[int]:
    cell = state.cell
    contested = state.contested
    return [
        leader
        for leader in state.components.leaders_of[state.side]
        if cell[leader] >= 0
        and leader not in state.isolated
        and leader not in state.active
        and (cell[leader] not in contested or _posts(state, leader, _points(state, leader)))
    ]


@dataclass(slots=True)
class Activation(Choice):
    seat: Seat

    def _owes_a_leader(self, state: State, able: list[int]) -> bool:
        """7.2: one at least, though the French may leave that to their allies."""
        if state.active:
            return False
        return self.seat == seats(state)[-1] or len(in_seat(state, self.seat, able)) == len(able)

    def actions(self, state: State) -> list[Action]:
        if len(state.active) >= STRATEGIC_VALUE[state.side]:
            return [END]
        able = able_leaders(state)
        picks = [state.components.selections[leader] for leader in in_seat(state, self.seat, able)]
        return picks if self._owes_a_leader(state, able) else [END, *picks]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            leader = state.components.unit_in(action)
            state.push(Ride(leader, _points(state, leader)), self)

    def prompt(self, state: State) -> Prompt:
        more = STRATEGIC_VALUE[state.side] - len(state.active)
        text = (
            f"Choose a leader to activate, up to {more}{' more' if state.active else ''}. "
            "Each moves "
            "his army and allows one battle, and then loses a step."
        )
        return Prompt("7.3", text, player=self.seat)

    def label(self, state: State, action: Action) -> str:
        if action == END:
            return "End activation"
        return f"Activate {state.name(state.components.unit_in(action))}"

    def objection(self, state: State, action: Action) -> Event | None:
        if action == END:
            return Event("7.2", "A tactical action needs at least one activated leader.")
        return Choice.objection(self, state, action)

    def against_unit(self, state: State, unit: int) -> Event | None:
        if state.block(unit).kind != LEADER:
            return Event("7.3", "Leaders are activated first. The other blocks move afterwards.")
        if unit in state.isolated:
            return ISOLATED
        if unit in state.active:
            return Event("7.3.1.2", f"{state.name(unit)} is already activated.")
        if unit not in able_leaders(state):
            return Event("7.3.1.2", "He is engaged, and has no friendly area to disengage into.")
        return others_block(state, self.seat, unit)


@dataclass(slots=True)
class Ride(BlockChoice):
    """A leader moves first, step by step if he likes, and is then revealed."""

    left: int

    def actions(self, state: State) -> list[Action]:
        moves = state.components.on_cells("move")
        here = state.cell[self.unit]
        rides = [moves[area] for area in _posts(state, self.unit, self.left)]
        if state.is_contested(here):
            return rides
        return [Action("activate", state.block(self.unit).id), *rides]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        leader = self.unit
        if action.cell is None:
            state.active += (leader,)
            state.moved.add(leader)
            state.face_up.add(leader)
            place = state.place_name(state.cell[leader])
            umpire.say("7.3.1.2", f"{state.name(leader)} is activated in {place}.")
            return
        area = state.components.cell_in(action)
        routes = routes_of(state, leader, self.left)
        journey = f"from {state.place_name(state.cell[leader])} to {state.place_name(area)}"
        fog.tell(state, leader, "7.3.1.2", f"moves {journey}", umpire)
        control.go(state, leader, routes.free.path_to(area)[1:], umpire)
        state.push(Ride(leader, self.left - int(routes.free.cost[area])))

    def prompt(self, state: State) -> Prompt:
        reach = counted(tactical_range(state, self.unit), "area")
        worn_out = (
            " He is down to his heart, and will be eliminated."
            if state.steps[self.unit] == 1
            else ""
        )
        text = (
            f"Choose where {state.name(self.unit)} takes command. His orders reach {reach}, and "
            f"his stars help any battle next to him.{worn_out}"
        )
        return self.held(state, "7.3.1.2", text)

    def label(self, state: State, action: Action) -> str:
        if action.cell is None:
            return "Activate him here"
        return f"Move to {state.place_name(state.components.cell_in(action))}"

    def against_cell(self, state: State, cell: int) -> Event | None:
        if cell in state.present[enemy_of(state.side)]:
            return Event("7.3.1.2", "A leader cannot be revealed in an area with the enemy in it.")
        return refusal(state, self.unit, cell, self.left)


@dataclass(slots=True)
class Deactivation(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for leader in state.active:
            if state.winner is None:
                condition.reduce(state, leader, "7.7", umpire, " by the strain of command")
        fog.conceal(state, state.active)
        state.active = ()
