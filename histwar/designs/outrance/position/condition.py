"""Chapter 6 and 9.10: effectiveness, and strength reductions."""

from collections.abc import Sequence
from dataclasses import dataclass

from histwar.designs.outrance.components.counters import FORTRESS
from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position.forces import force_level, survivors
from histwar.designs.outrance.state import (
    ELIMINATED,
    INEFFECTIVE,
    REMOVED,
    WORST_STATUS,
    Force,
    State,
)
from histwar.engine.decisions import Action
from histwar.engine.dice import Dice
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt
from histwar.sides import Side

STATUS_WORDS = (
    "fresh",
    "effectiveness −1",
    "effectiveness −2",
    "effectiveness −3",
    "combat ineffective",
    "demoralized",
    "twice demoralized",
)


def attack(state: State, unit: int) -> int:
    counter = state.counter(unit)
    return counter.attack[0 if counter.type == FORTRESS else state.losses[unit]]


def defence(state: State, unit: int) -> int:
    counter = state.counter(unit)
    return counter.defence[0 if counter.type == FORTRESS else state.losses[unit]]


def has_a_weaker_side(state: State, unit: int) -> bool:
    return state.losses[unit] + 1 < len(state.counter(unit).attack)


def can_be_reduced(state: State, unit: int) -> bool:
    """On the map, for a formation. The Belgians have no replacements to fall back on (24.2)."""
    return has_a_weaker_side(state, unit) or state.counter(unit).nation == "Belgium"


def eliminate(state: State, unit: int, rule: str, why: str, umpire: Umpire) -> None:
    umpire.say(rule, f"{state.name(unit)} {why}.")
    state.put(unit, ELIMINATED)


def turn_over(state: State, unit: int) -> int:
    """A fort or a Belgian brigade becomes the counter on its back."""
    back = state.components.number[state.counter(unit).back]
    state.put(back, *state.cells_of(unit))
    state.army[back] = state.army[unit]
    state.corps.pop(unit, None)
    state.put(unit, REMOVED)
    return back


def reduce(state: State, unit: int, umpire: Umpire) -> None:
    counter = state.counter(unit)
    if has_a_weaker_side(state, unit):
        state.losses[unit] += 1
        now = f"{attack(state, unit)}-{defence(state, unit)}"
        umpire.confide(
            counter.side,
            "9.10.2",
            f"{counter.name} is reduced to {now}.",
            f"{counter.name} is reduced.",
        )
    elif counter.formation and counter.back:
        turn_over(state, unit)
        umpire.say("24.2.1", f"{counter.name} shrinks to a regiment.")
    else:
        eliminate(state, unit, "9.10.2", "is eliminated", umpire)


def casualties(state: State, forces: Sequence[Force]) -> list[int]:
    """9.10.2: the counters that may take a strength reduction, the strongest first."""
    forces = [alive for force in forces if (alive := survivors(state, force))]
    led = [force for force in forces if state.counter(force[0]).formation]
    found = (
        [force[0] for force in led if can_be_reduced(state, force[0])]
        or [unit for force in led for unit in force[1:] if has_a_weaker_side(state, unit)]
        or [unit for force in forces if force not in led for unit in force]
    )
    return sorted(dict.fromkeys(found), key=lambda unit: -defence(state, unit))


def draw_on_replacements(state: State, unit: int, umpire: Umpire) -> None:
    """9.10.4"""
    counter = state.counter(unit)
    state.replacements[counter.nation] = state.replacements.get(counter.nation, 0) - 1
    umpire.say("9.10.4", f"{counter.name} can be reduced no more, so a replacement is lost.")


@dataclass(frozen=True, slots=True)
class Losses(Choice):
    """9.10.2: which counter takes a strength reduction."""

    forces: tuple[Force, ...]

    def side(self, state: State) -> Side:
        return state.side_of(self.forces[0][0])

    def actions(self, state: State) -> list[Action]:
        return state.components.unit_actions("reduce", casualties(state, self.forces)) or [STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            reduce(state, state.components.unit_in(action), umpire)
        elif alive := survivors(state, [unit for force in self.forces for unit in force]):
            draw_on_replacements(state, alive[0], umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Choose who takes a strength reduction."
        first = casualties(state, self.forces)[0]
        target = state.battles[-1].target if state.battles else state.cell[first]
        return Prompt(
            "9.10.2",
            text,
            target=state.hexes.ids[target],
            shared=bool(state.battles),
            routine="losses",
        )

    def label(self, state: State, action: Action) -> str:
        return f"Reduce {subject(state, action)}"

    def objection(self, state: State, action: Action) -> Event:
        return Event("9.10.2", "Formations that fought take the losses before assets do.")


def reduce_force(state: State, force: Force, umpire: Umpire) -> None:
    found = casualties(state, [force])
    if len(found) > 1:
        state.push(Losses((force,)))
    elif found:
        reduce(state, found[0], umpire)
    elif alive := survivors(state, force):
        draw_on_replacements(state, alive[0], umpire)


def wear(state: State, force: Force, levels: int, rule: str, why: str, umpire: Umpire) -> None:
    """6.1.3 and 5.5.2: a level that cannot be taken becomes a strength reduction."""
    force = survivors(state, force)
    if not force:
        return
    lead = force[0]
    counter = state.counter(force[0])
    taken = min(levels, WORST_STATUS - state.status[lead]) if counter.formation else 0
    state.status[lead] += taken
    state.touch(lead)
    now = STATUS_WORDS[state.status[lead]]
    if state.status[lead] < INEFFECTIVE:
        now = f"at {now}"
    text = f"{counter.name} {why}, and is now {now}." if taken else f"{counter.name} {why}."
    if state.battles:
        umpire.say(rule, text)
    else:
        umpire.confide(counter.side, rule, text)
    for _ in range(levels - taken):
        reduce_force(state, force, umpire)


def roll_two(dice: Dice) -> int:
    return dice.roll() + dice.roll()


def failure(state: State, force: Force, roll: int) -> int:
    """6.2.1: by how much a modified roll fails a check. 0 is a pass."""
    return max(roll - force_level(state, force), 0)
