"""Chapter 25: the corps sent east, and the end of Army Group Belgium."""

from dataclasses import dataclass

from histwar.designs.outrance.campaign import attachment
from histwar.designs.outrance.campaign.allies import SURRENDER
from histwar.designs.outrance.campaign.reinforcements import Arrive, withdraw
from histwar.designs.outrance.components.counters import BELGIEN, BRIGADE, CAVALRY, TRAIN
from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.movement import substitution
from histwar.designs.outrance.state import DEMORALIZED, ELIMINATED, IN_RESERVE, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt

EAST_TURN = 6
CORPS_SENT = 2
RELEASE_TURNS = 3
BELGIEN_ENDS = 25
SPARE_LORRAINE = "spare_lorraine"
SENT_EAST = ("de-guard-r", "de-XI", "de-8c")


def _is_fit(state: State, unit: int) -> bool:
    """25.2.1"""
    healthy = state.cell[unit] >= 0 and state.status[unit] < DEMORALIZED
    return healthy and "Bavarian" not in state.counter(unit).special


def _divisions(state: State, train: int) -> list[int]:
    members = attachment.members(state, train)
    return [u for u in members if state.counter(u).infantry_division and _is_fit(state, u)][:2]


@dataclass(frozen=True, slots=True)
class SendEast(Choice):
    cavalry: bool

    def _able(self, state: State) -> list[int]:
        if self.cavalry:
            riders = (u for u in state.components.of_type[CAVALRY] if state.side_of(u) == "german")
            able = [u for u in riders if state.counter(u).size == BRIGADE and _is_fit(state, u)]
        else:
            spared = ("de-6th", "de-7th") if SPARE_LORRAINE in state.options else ()
            able = [
                train
                for train in state.components.of_type[TRAIN]
                if "first line" in state.counter(train).special
                and _is_fit(state, train)
                and state.army[train] not in spared
                and len(_divisions(state, train)) == 2
            ]
        return sorted(able, key=lambda unit: state.counter(unit).id not in SENT_EAST)

    def actions(self, state: State) -> list[Action]:
        return [state.components.selections[unit] for unit in self._able(state)] or [STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            unit = state.components.unit_in(action)
            for each in (*_divisions(state, unit), unit):
                withdraw(state, each, "25.2", "leaves for the Eastern Front", umpire)

    def prompt(self, state: State) -> Prompt:
        what = "a cavalry division" if self.cavalry else "the train of a first-line corps"
        return Prompt("25.2", f"Two corps and a cavalry division go to Russia. Click {what}.")

    def label(self, state: State, action: Action) -> str:
        return f"Send {subject(state, action).removesuffix(' train')}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(
            "25.2.1", "It must be of the first line, and neither Bavarian nor demoralized."
        )


@dataclass(frozen=True, slots=True)
class GarrisonAntwerp(Choice):
    """25.4.1"""

    def actions(self, state: State) -> list[Action]:
        brigades = (u for u in state.components.marked("landwehr") if state.cell[u] >= 0)
        return state.components.unit_actions(
            "leave", [u for u in brigades if state.army[u] == BELGIEN]
        ) or [STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            withdraw(
                state, state.components.unit_in(action), "25.4.1", "stays to hold Antwerp", umpire
            )

    def prompt(self, state: State) -> Prompt:
        return Prompt("25.4.1", "Choose a Landwehr brigade to stay behind and hold Antwerp.")

    def label(self, state: State, action: Action) -> str:
        return f"Leave {subject(state, action)}"


def _release_the_besiegers(state: State, umpire: Umpire) -> list[object]:
    steps: list[object] = [GarrisonAntwerp()]
    for unit in state.components.marked("after Antwerp"):
        parts = state.components.parts_of(unit)
        if state.cell[unit] != IN_RESERVE:
            continue
        if parts and state.cell[parts[0]] >= 0:
            substitution.substitute(state, unit, list(state.cells_of(parts[0])), umpire)
        elif not parts or (state.cell[parts[0]] == ELIMINATED and state.counter(parts[0]).asset):
            # 16.2.2
            lost = sum(len(state.counter(part).attack) for part in parts)
            state.losses[unit] = min(lost, len(state.counter(unit).attack) - 1)
            steps.append(Arrive(unit))
    for unit in state.components.marked("Belgien"):
        withdraw(state, unit, "25.4.1", "stays to hold Belgium", umpire)
    return steps


def preliminaries(state: State, umpire: Umpire) -> None:
    if state.scenario.formations:
        return
    if state.turn == EAST_TURN and "sent east" not in state.happened:
        state.happened.add("sent east")
        state.push(*[SendEast(cavalry=False)] * CORPS_SENT, SendEast(cavalry=True))
    if state.turn - RELEASE_TURNS == state.dates.get(SURRENDER):
        state.push(*_release_the_besiegers(state, umpire))
    if state.turn >= BELGIEN_ENDS and BELGIEN in state.armies:
        attachment.dissolve(state, BELGIEN)
