"""Chapter 5: the sequence of play."""

from dataclasses import dataclass

from histwar.designs.schlieffen.campaign import reinforcements, victory
from histwar.designs.schlieffen.campaign.regroup import begin_regroup
from histwar.designs.schlieffen.combat.attacks import Combat
from histwar.designs.schlieffen.combat.probes import probers
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.movement.overstacking import CheckStacking
from histwar.designs.schlieffen.movement.phase import begin_movement
from histwar.designs.schlieffen.state import PhaseName, State
from histwar.designs.schlieffen.supply.phase import attrition, check_supply
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire
from histwar.engine.position import SIDE_NAMES
from histwar.sides import Side


@dataclass(slots=True)
class Phase(Task[State]):
    """Begins a phase, and lines up the next behind it."""

    side: Side
    name: PhaseName

    def run(self, state: State, umpire: Umpire) -> None:
        side = state.side = self.side
        state.phase = self.name
        state.acted = set()
        if self.name == "regroup":
            umpire.say("5.1", f"Turn {state.turn}: the {SIDE_NAMES[side]} player turn begins.")
            state.push(Phase(side, "movement"))
            if state.turn > 1:
                east = [reinforcements.SendEast()] if reinforcements.owed_to_the_east(state) else []
                state.push(*reinforcements.arrivals(state), begin_regroup(state, umpire), *east)
        elif self.name == "movement":
            state.push(begin_movement(state), CheckStacking(), Phase(side, "combat"))
        elif self.name == "combat":
            state.push(Combat(probers(state)), CheckStacking(), Phase(side, "administration"))
        else:
            check_supply(state, side, umpire)
            attrition(state, side, umpire)
            state.push(Phase("entente", "regroup") if side == "german" else EndOfTurn())


@dataclass(slots=True)
class EndOfTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        last = state.turn == CALENDAR.last_turn
        if ending := victory.on_points(state) if last else victory.sudden_death(state):
            state.end_game(*ending, umpire)
        else:
            state.turn += 1
            state.push(Phase("german", "regroup"))
