"""Carries a Force along its path, and settles its forced march at the end (7.2)."""

from dataclasses import dataclass
from itertools import pairwise

from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import CAVALRY, NATIONALITY
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.movement import reaction
from histwar.designs.outrance.movement.reachability import Mover, forced_march_limit
from histwar.designs.outrance.position.condition import (
    eliminate,
    failure,
    reduce_force,
    roll_two,
    wear,
)
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.forces import survivors
from histwar.designs.outrance.state import Force, State
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Cell

BAD_FAILURE = 5


def arrive(state: State, force: Force, path: list[int], umpire: Umpire, also: int | None) -> None:
    """Takes steps of which only the last can bring it alongside the enemy."""
    side = state.side_of(force[0])
    start = state.cell[force[0]]
    left = (start, *path)[-2]
    before = state.presence(side)
    if state.hexes.pontoon in [pair(*step) for step in pairwise((start, *path))]:
        state.used.add("pontoon")
    for unit in force:
        if state.counter(unit).guns_only:
            state.flipped.discard(unit)
    enter(state, force, path, umpire, also)
    entered = [cell for cell in (path[-1], also) if cell is not None and cell != start] or path
    reactions = {
        each.unit: each
        for cell in entered
        for each in reaction.triggered(state, force, left, cell, before)
    }
    if reactions:
        # Under limited intelligence, the mover learns that there is cavalry in the stack.
        umpire.reveal()
    state.push(*reactions.values(), Contact())


def tell_of_march(state: State, lead: int, start: int, end: int, umpire: Umpire) -> None:
    counter = state.counter(lead)
    way = f"from {state.place_name(start)} to {state.place_name(end)}"
    cover = f"A {NATIONALITY[counter.nation]} counter moves {way}."
    umpire.confide(counter.side, "7.1", f"{counter.name} moves {way}.", cover)


@dataclass(frozen=True, slots=True)
class Walk(Task[State]):
    """It pauses at each hex by the enemy, and gives up if what happens there bars the way."""

    force: Force
    # From the hex that it stands in.
    path: tuple[Cell, ...]

    def run(self, state: State, umpire: Umpire) -> None:
        force = survivors(state, self.force)
        if force != self.force or state.cell[force[0]] != self.path[0]:
            return
        mover = Mover(state, force)
        walked: list[int] = []
        spent = mover.spent
        for here, there in pairwise(self.path):
            cost = mover.step(here, there)
            if cost is None or spent + cost > mover.most:
                break
            spent += cost
            walked.append(there)
            if here in mover.flags or there in mover.flags:
                if rest := self.path[len(walked) + 1 :]:
                    state.push(Walk(force, (there, *rest)))
                break
        if walked:
            state.spent[force[0]] = spent
            tell_of_march(state, force[0], self.path[0], walked[-1], umpire)
            arrive(state, force, walked, umpire, None)


def finish(state: State, force: Force, umpire: Umpire) -> None:
    """7.2.3 and 8.2.4a"""
    state.acted.update(force)
    spent = state.spent.pop(force[0], 0)
    force = survivors(state, force) if spent > state.allowance else ()
    if not force:
        return
    lead = force[0]
    counter = state.counter(force[0])
    limit = forced_march_limit(state, force)
    extra = min(spent - state.allowance, limit)
    if owed := spent - state.allowance - extra:
        state.debt[lead] = owed
    if not extra:
        return
    roll = roll_two(umpire)
    failed = failure(state, force, roll + extra)
    outcome = f"fails by {failed}" if failed else "passes"
    text = f"{counter.name} checks for its forced march: {roll} + {extra}, and {outcome}."
    umpire.confide(counter.side, "7.2.3", text)
    if not failed:
        return
    for unit in force:
        state.prepared.pop(unit, None)
    badly = failed >= BAD_FAILURE
    if counter.type == CAVALRY and "loc" in counter.special:
        eliminate(state, lead, "8.7.3", "breaks down on a forced march", umpire)
    elif counter.formation:
        wear(
            state,
            force,
            2 if badly and counter.type == CAVALRY else 1,
            "7.2.3",
            "is worn",
            umpire,
        )
    if (badly and counter.type != CAVALRY) or not counter.formation:
        reduce_force(state, force, umpire)
    state.push(Contact())
