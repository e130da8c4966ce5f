"""9.5.4: heavy siege artillery."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import ARTILLERY, FORT
from histwar.designs.grand_illusion.decisions import Choice, battle_of, piece_name, prompt_at
from histwar.designs.grand_illusion.position.condition import lose_step
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

HOLD_FIRE = Action("hold")


def _guns(state: State) -> list[int]:
    guns = state.of_kind(state.side, battle_of(state).hex, ARTILLERY)
    return [unit for unit in guns if state.steps[unit] == 2]


def _forts(state: State) -> list[int]:
    return state.of_kind(enemy_of(state.side), battle_of(state).hex, FORT)


def armour(state: State, fort: int) -> int:
    modernised = "better_resources" in state.options and state.counter(fort).setup == hexes.METZ
    return state.counter(fort).armour[-state.steps[fort]] + (1 if modernised else 0)


def _target(state: State, first: int) -> int | None:
    """A fort is shelled until it falls, and then the next."""
    return first if state.cell[first] >= 0 else next(iter(_forts(state)), None)


def _bombard(state: State, guns: int, first: int, umpire: Umpire) -> None:
    while (fort := _target(state, first)) is not None:
        needs = state.strength(guns) - armour(state, fort)
        die = umpire.roll_against(needs)
        umpire.say("9.5.4", f"{state.name(guns)}, needing {needs} or less, roll {die}.")
        if die > needs:
            break
        lose_step(state, fort, "9.5.4", umpire)
    state.steps[guns] = 1


@dataclass(slots=True)
class Bombard(Choice):
    def actions(self, state: State) -> list[Action]:
        guns = _guns(state)
        forts = _forts(state)
        together = state.components.unit_actions("concentrate", forts) if len(guns) > 1 else []
        return [
            *together,
            *(state.components.unit_actions("bombard", forts) if guns else ()),
            HOLD_FIRE,
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == HOLD_FIRE:
            return
        first = state.components.unit_in(action)
        together = action.kind == "concentrate"
        for guns in _guns(state)[: (2 if together else 1)]:
            _bombard(state, guns, first, umpire)
        if together:
            fort = _target(state, first)
            if fort is not None:
                lose_step(state, fort, "9.5.4", umpire, " by the weight of two batteries")
        state.push(self)

    def prompt(self, state: State) -> Prompt:
        text = "Your siege guns can fire once a turn, and go on for as long as they hit."
        return prompt_at(state, battle_of(state).hex, "9.5.4", text)

    def label(self, state: State, action: Action) -> str:
        if action == HOLD_FIRE:
            return "Hold their fire"
        guns = "two batteries" if action.kind == "concentrate" else "one battery"
        return f"Shell {piece_name(state, action)} with {guns}"

    def objection(self, state: State, action: Action) -> Event:
        return Event("9.5.4", "Siege guns fire only at forts in the battle's hex, and once a turn.")
