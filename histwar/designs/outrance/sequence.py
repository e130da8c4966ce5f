"""Chapter 4: the sequence of play."""

from collections.abc import Callable
from dataclasses import dataclass

from histwar.designs.outrance.campaign import allies, attachment, germans, plans, victory
from histwar.designs.outrance.campaign.inter_phase import InterPhase
from histwar.designs.outrance.campaign.reinforcements import Arrivals
from histwar.designs.outrance.campaign.supply_orders import SupplyOrders
from histwar.designs.outrance.combat import barrage
from histwar.designs.outrance.combat.attacks import BeginAttacks
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components import calendar
from histwar.designs.outrance.movement import reaction
from histwar.designs.outrance.movement.phase import BeginMovement
from histwar.designs.outrance.position import control, entry_effects, fortresses, railways
from histwar.designs.outrance.state import State
from histwar.designs.outrance.supply.phase import CheckDepots, CheckSupply, Shortage, reset
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire
from histwar.engine.masks import NO_CELLS
from histwar.engine.position import SIDE_NAMES
from histwar.sides import SIDES, Side, enemy_of


def _preliminary(state: State, umpire: Umpire) -> None:
    entry_effects.repair_bridges(state)
    state.push(Arrivals(), JointPreliminary())
    if state.phasing == "entente":
        railways.demolish(state, umpire)
        allies.preliminaries(state, umpire)
    else:
        railways.widen_bottlenecks(state)
        germans.preliminaries(state, umpire)


@dataclass(frozen=True, slots=True)
class JointPreliminary(Task[State]):
    """4.2.1a"""

    def run(self, state: State, umpire: Umpire) -> None:
        armies = state.components.armies
        state.inactive = {u for u in state.inactive if armies[state.army[u]].active > state.turn}
        plans.preliminaries(state, umpire)
        commands = (plans.HighCommand(side) for side in (state.phasing, enemy_of(state.phasing)))
        state.push(*fortresses.repairs(state), *commands, Contact())


def _attachment(state: State, umpire: Umpire) -> None:
    # In a small scenario, attachments stay as they are.
    changes = () if state.scenario.formations else (attachment.BeginAttachment(),)
    state.push(attachment.DrawAreas(), *changes)


def _supply(state: State, umpire: Umpire) -> None:
    reset(state)
    orders = () if state.scenario.formations else (SupplyOrders(),)
    state.push(*orders, CheckDepots(), CheckSupply(), Contact(), Shortage())


def _finishing(state: State, umpire: Umpire) -> None:
    sides = state.phasing, enemy_of(state.phasing)
    steps = (step(side) for side in sides for step in (reaction.PatrolsRetire, reaction.Retirement))
    state.push(*steps, EndOfPlayerTurn())


@dataclass(frozen=True, slots=True)
class EndOfPlayerTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        fortresses.check_surrenders(state, umpire)
        plans.note_achievements(state, umpire)
        state.push(*barrage.review(state), *victory.frontier_prizes(state, umpire))


_PHASES: dict[str, Callable[[State, Umpire], None]] = {
    "preliminary": _preliminary,
    "attachment": _attachment,
    "supply": _supply,
    "railway engineering": lambda state, umpire: railways.engineer(state, state.side, umpire),
    "movement": lambda state, _: state.push(BeginMovement()),
    "counter-movement": lambda state, _: state.push(BeginMovement()),
    "attack": lambda state, _: state.push(BeginAttacks()),
    "counter-attack": lambda state, _: state.push(BeginAttacks()),
    "finishing": _finishing,
}
_FIELD_PHASES = ("movement", "counter-movement", "attack", "counter-attack")


def close_phase(state: State) -> None:
    if state.phase in (*_FIELD_PHASES, "finishing"):
        if state.swept[state.side] or state.phase == "movement":
            control.advance_the_front(state, state.side)
        fortresses.clear_empty_trenches(state)
        railways.note_the_advance(state)
        allies.note_threats(state)
    passing = (state.acted, state.spent, state.trails, state.stations, state.new_trenches)
    for each in (*passing, state.stayed, state.attacked, state.retreated):
        each.clear()
    state.swept = dict.fromkeys(SIDES, NO_CELLS)
    state.used = set()


@dataclass(frozen=True, slots=True)
class Phase(Task[State]):
    phasing: Side
    name: str

    def run(self, state: State, umpire: Umpire) -> None:
        close_phase(state)
        state.phasing = self.phasing
        state.phase = self.name
        state.side = enemy_of(self.phasing) if self.name.startswith("counter") else self.phasing
        if self.name == "preliminary":
            umpire.say("4.1", f"Turn {state.turn}: the {SIDE_NAMES[state.side]} player turn.")
        names = list(_PHASES)
        if self.name != names[-1]:
            state.push(Phase(self.phasing, names[names.index(self.name) + 1]))
        else:
            state.push(Phase("german", names[0]) if self.phasing == "entente" else EndOfTurn())
        _PHASES[self.name](state, umpire)


@dataclass(frozen=True, slots=True)
class EndOfTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        close_phase(state)
        allies.check_antwerp(state, umpire)
        number, rest = divmod(state.turn, calendar.TURNS_BETWEEN_INTER_PHASES)
        if not rest:
            victory.score_inter_phase(state, number, umpire)
        if state.turn == state.scenario.last_turn:
            victory.final_count(state, umpire)
        else:
            if not rest:
                state.push(InterPhase(), NextTurn())
            else:
                state.push(NextTurn())


@dataclass(frozen=True, slots=True)
class NextTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.turn += 1
        state.push(Phase("entente", "preliminary"))
