"""Chapter 13 and 14.3.6: the set-up, and the changes that the players may make to it."""

from dataclasses import dataclass
from typing import NamedTuple

from histwar.designs.grand_illusion.combat.attacks import Declare
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.components.counters import (
    BELGIUM,
    BRITAIN,
    CAVALRY,
    CORPS,
    FORT,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
    INFANTRY,
    Counter,
)
from histwar.designs.grand_illusion.components.options import STRATEGIES
from histwar.designs.grand_illusion.decisions import END, SidesChoice, cell_name, piece_name
from histwar.designs.grand_illusion.movement.phase import join_attack
from histwar.designs.grand_illusion.position import control, stacking, victory_points
from histwar.designs.grand_illusion.sequence import BeginTurn
from histwar.designs.grand_illusion.state import UNUSED, Scenario, State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import CellSet
from histwar.engine.position import WAITING
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

HOLD = Action("hold")


class _Quota(NamedTuple):
    most: dict[str, int]
    text: str


# How many of each sort a nation may move, and what it is told.
_QUOTAS: dict[str, _Quota] = {
    BRITAIN: _Quota(
        most={INFANTRY: 2}, text="Up to two British divisions may start at Maubeuge, in hex 54."
    ),
    FRANCE: _Quota(
        most={CORPS: 5, CAVALRY: 2, HEADQUARTERS: 1},
        text="Move up to five corps, two cavalry divisions and a headquarters, within France.",
    ),
    GERMANY: _Quota(
        most={CORPS: 8, CAVALRY: 3, HEADQUARTERS: 1},
        text="Move up to eight corps, three cavalry divisions and a headquarters, "
        "on German ground.",
    ),
    BELGIUM: _Quota(
        most=dict.fromkeys((CORPS, INFANTRY, CAVALRY, HEADQUARTERS), 9),
        text="Set the Belgians up anywhere in Belgium that the Germans do not control.",
    ),
}


def _sort(counter: Counter) -> str:
    return CORPS if counter.infantry_corps else counter.kind


def _rule(nation: str) -> str:
    return "13.1.1" if nation == BRITAIN else "14.3.6"


@dataclass(slots=True)
class Redeploy(SidesChoice):
    nation: str

    def actions(self, state: State) -> list[Action]:
        own = [unit for unit in state.on_map(self.who) if state.counter(unit).nation == self.nation]
        used = [_sort(state.counter(unit)) for unit in own if unit in state.moved]
        room = {sort for sort, most in _QUOTAS[self.nation].most.items() if used.count(sort) < most}
        units = [
            unit for unit in own if unit not in state.moved and _sort(state.counter(unit)) in room
        ]
        return [END, *state.components.unit_actions("select", units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            unit = state.components.unit_in(action)
            state.moved.add(unit)
            state.push(Post(self.who, unit), self)

    def prompt(self, state: State) -> Prompt:
        return Prompt(_rule(self.nation), _QUOTAS[self.nation].text)

    def label(self, state: State, action: Action) -> str:
        return "Keep the rest as they are" if action == END else f"Move {piece_name(state, action)}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(_rule(self.nation), _QUOTAS[self.nation].text)


@dataclass(slots=True)
class Post(SidesChoice):
    skippable = False

    unit: Unit

    def actions(self, state: State) -> list[Action]:
        counter = state.counter(self.unit)
        areas = {
            BRITAIN: CellSet.of(hexes.MAUBEUGE),
            FRANCE: state.map.france,
            BELGIUM: hexes.IN_BELGIUM,
        }
        cells = (areas.get(counter.nation, hexes.ALL) & state.ground(self.who)) - CellSet.of(
            state.cell[self.unit]
        )
        room = [c for c in cells if stacking.may_stop(state, self.who, c, (self.unit,))]
        return [HOLD, *state.components.cell_actions("place", room)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != HOLD:
            state.put(self.unit, state.components.cell_in(action))
            if state.counter(self.unit).nation == BRITAIN:
                state.set_up_in_maubeuge += (self.unit,)
            text = f"{state.name(self.unit)} starts in {cell_name(state, action)}."
            umpire.say(_rule(state.counter(self.unit).nation), text)
            control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        counter = state.counter(self.unit)
        return Prompt(
            _rule(counter.nation), f"Choose where {counter.name} starts.", holding=counter.id
        )

    def label(self, state: State, action: Action) -> str:
        return "Leave it" if action == HOLD else f"Start in {cell_name(state, action)}"

    def against_cell(self, state: State, cell: int) -> Event:
        nation = state.counter(self.unit).nation
        return Event(_rule(nation), f"{_QUOTAS[nation].text} The hex needs room.")


@dataclass(slots=True)
class PayForOptions(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for side, price, title in map(STRATEGIES.__getitem__, state.options):
            victory_points.award(state, side, -price, "14.3.6", f"for its option ({title})", umpire)


@dataclass(slots=True)
class StormLiege(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        # It comes before the first turn's CAPS, so neither side has any to spend in it.
        state.side = "german"
        state.caps = {"german": 0, "entente": 0}
        join_attack(state, hexes.LIEGE, state.mobile("german", hexes.LIEGE), declared=False)
        state.push(Declare())


def open_the_box(components: Components, scenario: Scenario, options: tuple[str, ...]) -> State:
    """The forts in their hexes, and the counters that these options do not use set aside."""
    state = State(components, scenario, options)
    for unit, counter in enumerate(components.counters):
        needs = counter.option.removeprefix("not ")
        if needs and (needs in options) != (needs == counter.option):
            state.put(unit, UNUSED)
        elif counter.kind == FORT and counter.setup is not None:
            state.put(unit, counter.setup)
    return state


def set_up(components: Components, scenario: Scenario, options: tuple[str, ...]) -> State:
    state = open_the_box(components, scenario, options)
    ready = "belgian_preparedness" in options
    for unit, counter in enumerate(components.counters):
        if state.cell[unit] == WAITING and state.due[unit] == 1 and counter.setup is not None:
            state.put(unit, counter.setup)
    if ready:
        state.german_ground -= CellSet.of(hexes.LIEGE)
    state.side = "entente"
    steps: list[object] = [PayForOptions(), Redeploy("entente", BRITAIN)]
    if "french_free_set_up" in options:
        steps.append(Redeploy("entente", FRANCE))
    if ready:
        steps.append(Redeploy("entente", BELGIUM))
    if "german_free_set_up" in options:
        steps.append(Redeploy("german", GERMANY))
    if ready:
        steps.append(StormLiege())
    state.push(*steps, BeginTurn())
    return state
