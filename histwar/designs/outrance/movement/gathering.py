"""16.4: the divisions of a cavalry corps have to come together."""

from dataclasses import dataclass

from histwar.designs.outrance.movement import substitution
from histwar.designs.outrance.movement.execute import Walk
from histwar.designs.outrance.movement.move_decision import is_ready
from histwar.designs.outrance.movement.reachability import Mover
from histwar.designs.outrance.position import stacking
from histwar.designs.outrance.position.restrictions import rallying_point
from histwar.designs.outrance.state import State
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire


def _way_to(state: State, unit: int, point: int) -> tuple[int, ...]:
    """As near as it can get with no forced march, clear of the enemy. Empty if no nearer."""
    mover = Mover(state, (unit,))
    mover.most = state.allowance
    reach = mover.reach()
    safe = (
        cell
        for cell in reach.cost
        if (cell == point or cell not in mover.flags) and stacking.has_room(state, cell, [unit])
    )
    end = min([mover.start, *safe], key=lambda cell: state.hexes.distance(cell, point))
    return () if end == mover.start else tuple(reach.path_to(end))


@dataclass(frozen=True, slots=True)
class Gather(Task[State]):
    """A division that its owner has not moved rides towards the others unasked."""

    def run(self, state: State, umpire: Umpire) -> None:
        for unit, whole in state.components.whole_of.items():
            if state.side_of(unit) != state.side or not is_ready(state, unit):
                continue
            point = rallying_point(state, unit)
            if point is None or unit in state.second or substitution.meeting_place(state, whole):
                continue
            if path := _way_to(state, unit, point):
                state.acted.add(unit)
                text = f"{state.name(unit)} rides to join {state.name(whole)}."
                umpire.confide(state.side, "16.4", text)
                state.push(Walk((unit,), path), self)
                return
