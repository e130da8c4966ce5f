"""What a Force can do in a movement phase besides marching: one class for each order."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from histwar.designs.outrance.combat import siege
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.components.counters import FORT, SIEGE_GUNS, SIEGE_TRAIN
from histwar.designs.outrance.movement import by_rail, by_sea, rest_and_dig, substitution
from histwar.designs.outrance.position.condition import eliminate, turn_over
from histwar.designs.outrance.state import State
from histwar.engine.events import Umpire


class ForceOrder(ABC):
    """`words` go on its button, with the name of the counter that it is about in the braces."""

    words: str

    @abstractmethod
    def about(self, state: State, unit: int) -> Sequence[int]:
        """The counters that it can be given about, when `unit` is in hand."""

    @abstractmethod
    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None: ...


def _has_points(state: State, unit: int) -> bool:
    return state.spent.get(unit, 0) < state.allowance


class Rest(ForceOrder):
    words = "Rest, to recover a level (9 points)"

    def about(self, state: State, unit: int) -> Sequence[int]:
        able = state.status[unit] and _has_points(state, unit)
        return [unit] if able and not rest_and_dig.recovery_bar(state, unit) else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        rest_and_dig.begin(state, unit, "recovery", state.cell[unit], umpire)


class Dig(ForceOrder):
    words = "Dig an improved position (13 points)"

    def about(self, state: State, unit: int) -> Sequence[int]:
        able = _has_points(state, unit) and rest_and_dig.digging_site(state, unit) is not None
        return [unit] if able else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        rest_and_dig.begin(
            state, unit, "digging", rest_and_dig.digging_site(state, unit) or 0, umpire
        )


class TakeTrain(ForceOrder):
    words = "Take the train"

    def about(self, state: State, unit: int) -> Sequence[int]:
        purses = by_rail.purses(state, unit)
        able = purses and _has_points(state, unit) and by_rail.can_entrain(state, unit, purses[0])
        return [unit] if able else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        state.push(by_rail.Entrain(unit))


class TakeSpecialTrain(ForceOrder):
    """18.6.4, 23.3.2 and 24.5, while there are ordinary rail points too."""

    words = "Take the train, on a special rail point"

    def about(self, state: State, unit: int) -> Sequence[int]:
        special = by_rail.purses(state, unit)[1:]
        able = special and _has_points(state, unit) and by_rail.can_entrain(state, unit, special[0])
        return [unit] if able else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        state.push(by_rail.Entrain(unit, special=True))


class TakeShip(ForceOrder):
    words = "Take ship"

    def about(self, state: State, unit: int) -> Sequence[int]:
        return [unit] if by_sea.can_embark(state, unit) else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        state.push(by_sea.Embark(unit), Contact())


class Deploy(ForceOrder):
    words = "Deploy {}"

    def about(self, state: State, unit: int) -> Sequence[int]:
        return [unit] if siege.can_deploy(state, unit) else siege.markers_to_deploy(state, unit)

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        if other != unit:
            siege.order_up(state, unit, other, umpire)
            return
        state.flipped.add(unit)
        state.acted.add(unit)
        umpire.confide("german", "13.2.1", f"{state.name(unit)} deploys.")


class Stow(ForceOrder):
    words = "Dismantle it"

    def about(self, state: State, unit: int) -> Sequence[int]:
        return [unit]

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        siege.stow(state, unit, umpire)


class Abandon(ForceOrder):
    """8.5.4"""

    words = "Abandon the fort"

    def about(self, state: State, unit: int) -> Sequence[int]:
        return [unit]

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        if state.counter(unit).back:
            umpire.say("8.5.4", f"{state.name(unit)} is given up, and its troops may march.")
            turn_over(state, unit)
        else:
            eliminate(state, unit, "8.5.4", "is given up", umpire)
        state.push(Contact())


class Combine(ForceOrder):
    words = "Combine as {}"

    def about(self, state: State, unit: int) -> Sequence[int]:
        whole = state.components.whole_of.get(unit)
        if whole is None or "voluntary" not in state.counter(whole).special:
            return []
        rested = state.spent.get(unit, 0) <= state.allowance
        return [whole] if rested and substitution.meeting_place(state, whole) else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        substitution.substitute(state, other, substitution.meeting_place(state, other), umpire)
        state.push(Contact())


class Split(ForceOrder):
    words = "Split into its brigades"

    def about(self, state: State, unit: int) -> Sequence[int]:
        rested = state.spent.get(unit, 0) <= state.allowance
        return [unit] if rested and "reversible" in state.counter(unit).special else []

    def give(self, state: State, unit: int, other: int, umpire: Umpire) -> None:
        substitution.split(state, unit, umpire)


ORDERS: dict[str, ForceOrder] = {
    "rest": Rest(),
    "dig": Dig(),
    "entrain": TakeTrain(),
    "special train": TakeSpecialTrain(),
    "embark": TakeShip(),
    "deploy": Deploy(),
    "stow": Stow(),
    "abandon": Abandon(),
    "combine": Combine(),
    "split": Split(),
}
_TRAINS = ("entrain", "special train")


def is_emplaced(state: State, unit: int) -> bool:
    """It can be given orders, but cannot march."""
    counter = state.counter(unit)
    deploying = counter.type == SIEGE_TRAIN and unit in state.flipped
    return deploying or counter.type == FORT or "marker" in counter.special


def kinds_for(state: State, unit: int) -> tuple[str, ...]:
    counter = state.counter(unit)
    if counter.type == FORT:
        return ("abandon",)
    if "marker" in counter.special:
        return ("stow",)
    if counter.type in (SIEGE_GUNS, SIEGE_TRAIN):
        return ("deploy",) if is_emplaced(state, unit) else ("deploy", *_TRAINS)
    if counter.combat:
        return "rest", "dig", *_TRAINS, "embark", "combine", "split"
    return (*_TRAINS, "embark")
