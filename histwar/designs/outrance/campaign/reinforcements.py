"""16.1, 16.5 and 17.1: what comes and goes in the preliminary phase."""

from dataclasses import dataclass

from histwar.designs.outrance.campaign import attachment
from histwar.designs.outrance.combat import siege
from histwar.designs.outrance.components.counters import DEPOT, DETACHMENT, GDT, TRAIN
from histwar.designs.outrance.decisions import Choice, PickHex, UnitChoice
from histwar.designs.outrance.movement.by_rail import ArriveByRail
from histwar.designs.outrance.position import army_areas, stacking
from histwar.designs.outrance.position.forces import TERRITORIALS_JOIN
from histwar.designs.outrance.position.railways import operational
from histwar.designs.outrance.position.zones import safe_ground
from histwar.designs.outrance.state import (
    ELIMINATED,
    IN_ENGLAND,
    IN_RESERVE,
    NOT_IN_SCENARIO,
    ON_THE_WAY,
    REMOVED,
    State,
)
from histwar.designs.outrance.supply.depots import PlaceDepot, sites
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import NO_CELLS
from histwar.engine.position import WAITING
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

RETURN_DISTANCE = 4
TRUCKS_UNTIL = 11


def withdraw(state: State, unit: int, rule: str, why: str, umpire: Umpire) -> None:
    if state.cell[unit] in (ELIMINATED, REMOVED, NOT_IN_SCENARIO):
        return
    if state.cell[unit] not in (WAITING, IN_RESERVE):
        umpire.confide(state.side_of(unit), rule, f"{state.name(unit)} {why}.")
    state.put(unit, REMOVED)
    state.due.pop(unit, None)
    state.corps = {u: corps for u, corps in state.corps.items() if unit not in (u, corps)}


def _entry(state: State, unit: int) -> int:
    return state.hexes.number[state.counter(unit).entry]


def _enlist(state: State, unit: int) -> None:
    counter = state.counter(unit)
    if counter.army not in state.armies:
        state.army[unit] = (
            army_areas.army_at(state, counter.nation, _entry(state, unit)) or counter.army
        )
    if counter.type == TRAIN:
        _enlist_corps(state, unit)
        return
    train = state.components.number.get(counter.corps)
    if train is None or not attachment.is_in_the_field(state, train):
        return
    # 5.2.2: one that bears its corps' number follows it to any army.
    follows = "tied" in counter.special or state.army[train] == state.army[unit]
    if follows and attachment.corps_has_room(state, train, unit):
        state.army[unit] = state.army[train]
        state.corps[unit] = train


def _enlist_corps(state: State, train: int) -> None:
    """5.1.3 and 5.2.2: it needs a box, and takes in its own formations that came before it."""
    army = attachment.army_with_room(state, train, state.army[train], _entry(state, train))
    attachment.join_army(state, train, army)
    for unit in state.on_map(state.side_of(train)):
        own = state.counter(unit).corps == state.counter(train).id and state.army[unit] == army
        if own and unit not in state.corps and attachment.corps_has_room(state, train, unit):
            state.corps[unit] = train


@dataclass(frozen=True, slots=True)
class Arrive(Task[State]):
    unit: Unit

    def run(self, state: State, umpire: Umpire) -> None:
        unit = self.unit
        counter = state.counter(self.unit)
        hexes = state.hexes
        if counter.entry == "England":
            state.put(unit, IN_ENGLAND)
            umpire.confide(counter.side, "23.3.1", f"{counter.name} is ready to sail from England.")
            return
        _enlist(state, unit)
        if "by rail" in counter.special:
            state.push(ArriveByRail(unit, _entry(state, unit)))
            return
        safe = hexes.by_distance(_entry(state, unit), safe_ground(state, counter.side))
        cell = next((c for c in safe if stacking.has_room(state, c, [unit])), None)
        if cell is not None:
            state.put(unit, cell)
            umpire.confide(
                counter.side, "16.1", f"{counter.name} arrives in {state.place_name(cell)}."
            )


@dataclass(frozen=True, slots=True)
class NewArmy(UnitChoice):
    """17.1"""

    def actions(self, state: State) -> list[Action]:
        due_now = state.counter(self.unit).arrives == state.turn
        actions = [Action("suggested")]
        if due_now:
            actions.append(Action("delay"))
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.kind != "delay":
            state.armies.add(state.army[self.unit])
            state.push(PlaceDepot(self.unit, _entry(state, self.unit), "17.1"))

    def prompt(self, state: State) -> Prompt:
        army = state.components.armies[state.army[self.unit]]
        return Prompt("17.1", f"{army.name} can be formed now, or next turn.", routine="placing")

    def label(self, state: State, action: Action) -> str:
        return "Wait a turn" if action.kind == "delay" else "Form it now"


@dataclass(frozen=True, slots=True)
class Return(PickHex):
    """7.7.5"""

    def cells(self, state: State) -> list[int]:
        hexes = state.hexes
        side = self.side(state)
        army = state.army[self.unit]
        near = hexes.around(state.presence(enemy_of(side)), RETURN_DISTANCE - 1)
        found = operational(state, side, army) - near
        best = list(found & state.areas.get(army, NO_CELLS) & hexes.around(near))
        return list(dict.fromkeys([*best[len(best) // 2 :], *found]))

    def take(self, state: State, cell: int, umpire: Umpire) -> None:
        del state.due[self.unit]
        state.put(self.unit, cell)
        text = f"{state.name(self.unit)} is back, in {state.place_name(cell)}."
        umpire.confide(self.side(state), "7.7.5", text)

    def prompt(self, state: State) -> Prompt:
        text = f"{state.name(self.unit)} comes back. Click a hex on a working railway."
        return Prompt("7.7.5", text, routine="placing")

    def objection(self, state: State, action: Action) -> Event:
        return Event("7.7.5", "It needs a working railway, four hexes from the enemy.")


def _returns(state: State, umpire: Umpire) -> list[Choice]:
    steps: list[Choice] = []
    for unit, due in list(state.due.items()):
        counter = state.counter(unit)
        if counter.side != state.side or state.cell[unit] != ON_THE_WAY or due.turn > state.turn:
            continue
        if counter.type != DEPOT and not counter.parent:
            steps.append(Return(unit))
            continue
        del state.due[unit]
        if counter.parent:
            siege.emplace(state, unit, umpire)
        elif due.cell is not None and due.cell in sites(state, unit):
            state.put(unit, due.cell)
        else:
            steps.append(
                PlaceDepot(unit, _entry(state, unit) if due.cell is None else due.cell, "15.6.2")
            )
    return steps


def _ninth_army(state: State, umpire: Umpire) -> None:
    """17.2.3"""
    old = state.components.depot_of[DETACHMENT]
    new = state.components.depot_of["fr-9th"]
    if state.turn < state.counter(new).arrives or state.cell[old] in (REMOVED, NOT_IN_SCENARIO):
        return
    if DETACHMENT in state.armies:
        state.armies ^= {DETACHMENT, "fr-9th"}
        state.army = ["fr-9th" if army == DETACHMENT else army for army in state.army]
        state.put(new, state.cell[old] if state.cell[old] >= 0 else WAITING)
        umpire.confide("entente", "17.2.3", "The Army Detachment becomes Ninth Army.")
    state.put(old, REMOVED)
    state.due.pop(old, None)


def _territorials(state: State, umpire: Umpire) -> None:
    """22.3.4"""
    if state.turn >= TERRITORIALS_JOIN and GDT in state.armies:
        for train in state.components.of_type[TRAIN]:
            if state.army[train] == GDT:
                withdraw(state, train, "22.3.4", "is wound up", umpire)
        attachment.dissolve(state, GDT)


@dataclass(frozen=True, slots=True)
class Arrivals(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        own = state.components.units_of[state.side]
        for unit in own:
            if 0 < state.counter(unit).leaves <= state.turn:
                withdraw(state, unit, "16.5", "is withdrawn", umpire)
        if state.side == "entente":
            _ninth_army(state, umpire)
            _territorials(state, umpire)
        elif state.turn > TRUCKS_UNTIL:
            state.trucks.clear()
        waiting = [
            u for u in own if state.cell[u] == WAITING and state.counter(u).arrives <= state.turn
        ]
        # Depots first and then trains, so that each formation finds its army and its corps.
        waiting.sort(key=lambda u: (state.counter(u).type != DEPOT, state.counter(u).type != TRAIN))
        new = (NewArmy(u) if state.counter(u).type == DEPOT else Arrive(u) for u in waiting)
        state.push(*_returns(state, umpire), *new)
