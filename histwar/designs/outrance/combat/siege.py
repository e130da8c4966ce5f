"""Chapter 13: siege artillery, and the bombardment of fortresses."""

from collections.abc import Sequence
from dataclasses import dataclass

from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import SIEGE_GUNS, SIEGE_TRAIN
from histwar.designs.outrance.decisions import END, STOP, Choice, UnitChoice, subject
from histwar.designs.outrance.position import railways
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.fortresses import destroy, is_invested
from histwar.designs.outrance.state import (
    ELIMINATED,
    IN_RESERVE,
    OCCUPIED,
    ON_THE_WAY,
    REMOVED,
    Due,
    State,
)
from histwar.engine.decisions import Action
from histwar.engine.dice import Dice
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Prompt

SHELLS = {"42": 7, "30.5": 25}
# For each calibre and class, the result of each face of the die. "+" is a second roll, and "*" a
# step more for the double battery.
_TABLE = {
    ("21", "C"): "1 1 1 1 0 0",
    ("21", "B"): "1 1 + 0 0 0",
    ("21", "A"): "+ 0 0 0 0 0",
    ("30.5", "C"): "1* 1 1 1 0* 0",
    ("30.5", "B"): "1 1 1 0* 0 0",
    ("30.5", "A"): "1 1 0* 0 0 0",
    ("42", "C"): "2 2 1 1 1 1",
    ("42", "B"): "2 2 1 1 1 1",
    ("42", "A"): "2 1 1 1 1 0",
}
NAME = "name"
NAME_ALL = Action("name all")
FIRE = "fire"
WITH_PIONEERS = "fire with pioneers"


def steps_lost(
    calibre: str, rating: str, double: bool, modifier: int, dice: Dice
) -> tuple[int, int]:
    """13.1.3: the die, and the steps that it takes."""
    die = dice.roll()
    result = _TABLE[calibre, rating].split()[max(die + modifier, 1) - 1]
    if result == "+":
        return die, int(dice.at_most(3))
    return die, int(result[0]) + (1 if double and result.endswith("*") else 0)


def can_deploy(state: State, gun: int) -> bool:
    """13.2.1"""
    counter = state.counter(gun)
    if counter.type != SIEGE_GUNS or gun in state.flipped or state.spent.get(gun):
        return False
    return state.phase == "movement" or "slow" not in counter.special


def is_by_a_railway(state: State, unit: int) -> bool:
    return bool(state.hexes.disc(state.cell[unit], 1) & railways.operational(state, "german"))


def markers_of(state: State, train: int) -> list[int]:
    return [
        u
        for u in state.components.marked("marker")
        if state.counter(u).parent == state.counter(train).id
    ]


def markers_to_deploy(state: State, train: int) -> list[int]:
    """13.3.3"""
    if state.counter(train).type != SIEGE_TRAIN or state.phase != "movement":
        return []
    if state.spent.get(train) or not is_by_a_railway(state, train):
        return []
    return [marker for marker in markers_of(state, train) if state.cell[marker] == IN_RESERVE]


def order_up(state: State, train: int, marker: int, umpire: Umpire) -> None:
    state.flipped.add(train)
    state.put(marker, ON_THE_WAY)
    state.due[marker] = Due(state.turn + 1)
    umpire.confide("german", "13.3.3", f"{state.name(marker)} will be ready next turn.")


def emplace(state: State, marker: int, umpire: Umpire) -> None:
    train = state.components.number[state.counter(marker).parent]
    state.put(marker, state.cell[train] if state.cell[train] >= 0 else REMOVED)
    if state.cell[marker] >= 0:
        state.flipped.add(marker)
        umpire.confide("german", "13.3.3", f"{state.name(marker)} is ready to fire.")
    if train not in state.barrages:
        state.flipped.discard(train)


def stow(state: State, marker: int, umpire: Umpire) -> None:
    state.put(marker, REMOVED if "once" in state.counter(marker).special else IN_RESERVE)
    umpire.confide("german", "13.3.3", f"{state.name(marker)} is dismantled.")


def is_loaded(state: State, gun: int) -> bool:
    """13.4"""
    counter = state.counter(gun)
    ready = counter.type == SIEGE_GUNS and gun in state.flipped and gun not in state.acted
    return ready and state.shells.get(counter.rating, 1) > 0


def use_shell(state: State, gun: int) -> None:
    state.acted.add(gun)
    calibre = state.counter(gun).rating
    if calibre in state.shells:
        state.shells[calibre] -= 1


def _is_coordinated(state: State, target: int) -> bool:
    """13.1.1"""
    hexes = state.hexes
    camp = state.components.camp_at.get(target)
    near = hexes.around(camp.hexes if camp else hexes.only(target))
    cells = (state.cell[train] for train in state.components.of_type[SIEGE_TRAIN])
    return any(cell >= 0 and cell in near for cell in cells)


def targets(state: State, gun: int, named: Sequence[int] | None = None) -> list[int]:
    here = state.cell[gun]
    found = []
    for cell in (here, *state.hexes.adjacent[here]):
        if state.fortress(cell, "entente") is None or (named is not None and cell not in named):
            continue
        # 13.2.2
        alone = cell == here and "slow" not in state.counter(gun).special
        if _is_coordinated(state, cell) or (alone and f"shelled {cell}" not in state.used):
            found.append(cell)
    return found


def _loaded(state: State) -> list[int]:
    guns = state.components.of_type[SIEGE_GUNS] if state.side == "german" else ()
    return [gun for gun in guns if is_loaded(state, gun)]


def _in_reach(state: State) -> list[int]:
    return sorted({cell for gun in _loaded(state) for cell in targets(state, gun)})


@dataclass(frozen=True, slots=True)
class NameFortresses(Choice):
    """9.1: all are named before the first shot. With only one in reach, to fire is to name it."""

    named: tuple[Cell, ...] = ()

    def actions(self, state: State) -> list[Action]:
        cells = _in_reach(state)
        left = [cell for cell in cells if cell not in self.named]
        if len(cells) < 2 or not left:
            return [END]
        return [END, NAME_ALL, *state.components.cell_actions(NAME, left)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        cells = _in_reach(state)
        if action.cell:
            state.push(NameFortresses((*self.named, state.components.cell_in(action))))
        elif len(cells) < 2:
            state.push(Bombardments())
        elif named := tuple(cells) if action == NAME_ALL else self.named:
            umpire.say("9.1", f"To be bombarded: {', '.join(map(state.place_name, named))}.")
            state.push(Bombardments(named))

    def prompt(self, state: State) -> Prompt:
        text = "Click each fortress that is to be bombarded. All are named before the first shot."
        return Prompt("9.1", text, routine="sieges")

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            return f"Bombard {subject(state, action)}"
        if action == NAME_ALL:
            return "Bombard all in reach"
        return "Open fire" if self.named else "Bombard none"


@dataclass(frozen=True, slots=True)
class Bombardments(Choice):
    # None if there was no need to name them.
    named: tuple[Cell, ...] | None = None

    def actions(self, state: State) -> list[Action]:
        ready = (gun for gun in _loaded(state) if targets(state, gun, self.named))
        shots = [state.components.selections[gun] for gun in ready]
        waiting = {cell for cell in self.named or () if f"shelled {cell}" not in state.used}
        return shots if waiting.intersection(_in_reach(state)) else [END, *shots]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            state.push(Bombard(state.components.unit_in(action), self.named), self)

    def prompt(self, state: State) -> Prompt:
        if END not in self.actions(state):
            return Prompt("13.1", "Choose deployed guns to fire at a fortress that was named.")
        return Prompt(
            "13.1", "Choose deployed guns to fire at a fortress, or go on to the attacks."
        )

    def label(self, state: State, action: Action) -> str:
        return f"Fire {subject(state, action)}" if action.piece else "End the bombardments"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(
            "13.1.1", "Guns fire once deployed, with a siege train or from the fort's hex."
        )


@dataclass(frozen=True, slots=True)
class Bombard(UnitChoice):
    skippable = False

    named: tuple[Cell, ...] | None = None

    def actions(self, state: State) -> list[Action]:
        cells = targets(state, self.unit, self.named)
        stack = state.stacks[state.cell[self.unit]]
        helped = any("pioneers" in state.counter(u).special for u in stack)
        kinds = (FIRE, WITH_PIONEERS) if helped and "pioneers" not in state.used else (FIRE,)
        return [action for kind in kinds for action in state.components.cell_actions(kind, cells)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        gun = state.counter(self.unit)
        cell = state.components.cell_in(action)
        fortress = state.components.fortress_at[cell]
        helped = action.kind == WITH_PIONEERS
        walls = state.counter(fortress)
        camp = state.components.camp_at.get(cell)
        use_shell(state, self.unit)
        state.used.update([f"shelled {cell}", "pioneers"] if helped else [f"shelled {cell}"])
        for shot in range(gun.guns):
            double = "double battery" in gun.special
            modifier = -(helped and not shot)
            die, steps = steps_lost(gun.rating, walls.rating, double, modifier, umpire)
            state.losses[fortress] = min(state.losses[fortress] + steps, walls.steps)
            hit = f"{walls.name} loses {counted(steps, 'step')}" if steps else "no effect"
            umpire.say("13.1.3", f"{gun.name} rolls {die}: {hit}.")
            if state.losses[fortress] == walls.steps:
                invested = camp is not None and is_invested(state, camp)
                umpire.say("13.1.3", f"{walls.name} is destroyed.")
                destroy(state, fortress, ELIMINATED, umpire)
                if invested:
                    state.push(Breach(cell), Contact())
                else:
                    state.push(Contact())
                return

    def prompt(self, state: State) -> Prompt:
        text = f"Click the fortress that {state.name(self.unit)} fires at."
        return Prompt("13.1.2", text, shared=True, rolls=True)

    def label(self, state: State, action: Action) -> str:
        text = f"Fire at {subject(state, action)}"
        return text if action.kind == FIRE else f"{text}, with the pioneers"


@dataclass(frozen=True, slots=True)
class Breach(Choice):
    """12.3.4"""

    cell: Cell

    def _refuge(self, state: State) -> int | None:
        hexes = state.hexes
        camp = state.components.camp_at[self.cell]
        free = camp.hexes - state.hexes_with("german", OCCUPIED)
        return next((cell for cell in hexes.adjacent[self.cell] if cell in free), None)

    def _stormers(self, state: State) -> list[Unit]:
        if state.stack(self.cell, "entente") and self._refuge(state) is None:
            return []
        near = (u for c in state.hexes.neighbours[self.cell] for u in state.stack(c, "german"))
        return [unit for unit in dict.fromkeys(near) if state.counter(unit).combat]

    def actions(self, state: State) -> list[Action]:
        return [STOP, *state.components.unit_actions("advance", self._stormers(state))]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            refuge = self._refuge(state)
            unit = state.components.unit_in(action)
            for defender in state.stack(self.cell, "entente") if refuge is not None else ():
                state.put(defender, refuge or 0)
            enter(state, [unit], [self.cell], umpire)
            umpire.say("12.3.4", f"{state.name(unit)} enters the breach.")

    def prompt(self, state: State) -> Prompt:
        text = "One counter may advance into the breach."
        return Prompt("12.3.4", text, target=state.hexes.ids[self.cell], shared=True)

    def label(self, state: State, action: Action) -> str:
        return f"Advance {subject(state, action)}" if action.piece else "Stay"
