"""Chapter 20: the preparatory bombardment."""

from dataclasses import dataclass, replace

from histwar.designs.outrance.combat import odds, resolution, siege
from histwar.designs.outrance.combat.ammunition import update
from histwar.designs.outrance.components.counters import SIEGE_TRAIN
from histwar.designs.outrance.components.hexes import MOUNTAINOUS
from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position import line_up
from histwar.designs.outrance.position.condition import Losses
from histwar.designs.outrance.state import REMOVED, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

LAST_START = 22
MOST_TURNS = 5
LEAST_MORTARS = 4
UPHILL = 2
ESCARPMENT = 1
HEAVY_GUN_ROLLS = 6
# For each modified roll, and 4, 5 and more mortars: columns, strength reductions and strain.
_TABLE = (
    ((6, 1, 3), (7, 1, 3), (7, 1, 3)),
    ((5, 1, 3), (6, 1, 3), (7, 1, 3)),
    ((4, 1, 3), (5, 1, 3), (6, 1, 3)),
    ((3, 1, 3), (4, 1, 3), (5, 1, 3)),
    ((3, 1, 2), (3, 1, 2), (3, 1, 3)),
    ((2, 0, 1), (2, 1, 2), (2, 1, 2)),
    ((1, 0, 1), (1, 0, 1), (1, 1, 1)),
    ((1, 0, 1), (1, 0, 1), (1, 0, 1)),
)


def effect(roll: int, mortars: int, heavy: bool) -> tuple[int, int, int]:
    """20.5"""
    columns, reductions, strain = _TABLE[min(roll, len(_TABLE)) - 1][
        min(mortars - LEAST_MORTARS, 2)
    ]
    return columns, reductions, strain + (1 if heavy and roll <= HEAVY_GUN_ROLLS else 0)


def could_begin(state: State) -> list[int]:
    """20.1"""
    if state.side != "german" or state.turn > LAST_START or state.shells["barrage"] <= 0:
        return []
    return [
        train
        for train in state.components.of_type[SIEGE_TRAIN]
        if state.cell[train] >= 0
        and train not in state.barrages
        and train not in state.journeys
        and siege.is_by_a_railway(state, train)
    ]


def begin(state: State, train: int, umpire: Umpire) -> None:
    state.flipped.add(train)
    state.barrages[train] = state.turn + 1
    text = f"{state.name(train)} gathers shells, for a great bombardment from next turn."
    umpire.confide("german", "20.1", text)


def _mortars(state: State, cell: int) -> list[int]:
    guns = (unit for unit in state.stacks[cell] if siege.is_loaded(state, unit))
    return [gun for gun in guns if state.counter(gun).rating == "21"]


@dataclass(frozen=True, slots=True)
class Barrage(Choice):
    def _train(self, state: State) -> int | None:
        """20.2 and 20.3"""
        target = state.battles[-1].target
        if (state.side, state.phase) != ("german", "attack"):
            return None
        for train, ready in state.barrages.items():
            cell = state.cell[train]
            if ready > state.turn or cell < 0 or not line_up.can_cross(state, cell, target):
                continue
            stormers = (u for u in state.stacks[cell] if state.prepared.get(u) == target)
            if (
                any(state.counter(unit).infantry_division for unit in stormers)
                and sum(state.counter(gun).guns for gun in _mortars(state, cell)) >= LEAST_MORTARS
                and state.hexes.terrain[target] not in MOUNTAINOUS
                and state.hexes.river(cell, target) not in resolution.RIVER_SHIFT
            ):
                return train
        return None

    def actions(self, state: State) -> list[Action]:
        train = self._train(state)
        if train is None:
            return [STOP]
        guns = (u for u in state.stacks[state.cell[train]] if siege.is_loaded(state, u))
        heavy = [gun for gun in guns if state.counter(gun).rating != "21"]
        return [Action("barrage"), *state.components.unit_actions("barrage", heavy), STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        train = None if action == STOP else self._train(state)
        if train is None:
            return
        battle = state.battles[-1]
        cell = state.cell[train]
        mortars = _mortars(state, cell)
        for gun in (
            *mortars,
            *[state.components.unit_in(action) for _ in range(bool(action.piece))],
        ):
            siege.use_shell(state, gun)
        modifier = UPHILL if odds.is_higher(state, battle.target, cell) else 0
        if state.hexes.side_terrain(cell, battle.target) == "escarpment":
            modifier += ESCARPMENT
        die = umpire.roll()
        count = sum(state.counter(gun).guns for gun in mortars)
        columns, reductions, strain = effect(die + modifier, count, bool(action.piece))
        if battle.fortress is not None:
            columns = 0
        update(state, replace(battle, bombardment=columns, defender_strain=strain))
        umpire.say(
            "20.5",
            f"The bombardment rolls {die}: {columns} columns right, {reductions} strength "
            f"reduction, and {strain:+d} on the defenders' check.",
        )
        state.push(*[Losses(tuple(each.force for each in battle.defenders))] * reductions)

    def prompt(self, state: State) -> Prompt:
        target = state.hexes.ids[state.battles[-1].target]
        return Prompt(
            "20.4",
            "The siege train can prepare this attack.",
            target=target,
            shared=True,
            rolls=True,
        )

    def label(self, state: State, action: Action) -> str:
        if action == STOP:
            return "Attack without it"
        return f"Bombard, with {subject(state, action)}" if action.piece else "Bombard"


@dataclass(frozen=True, slots=True)
class KeepFiring(Choice):
    """20.1 and 20.6"""

    train: Unit

    def actions(self, state: State) -> list[Action]:
        more = state.shells["barrage"] > 0 and state.cell[self.train] >= 0
        actions = []
        if more:
            actions.append(Action("go on"))
        return [*actions, STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STOP:
            del state.barrages[self.train]
            for unit in (self.train, *siege.markers_of(state, self.train)):
                state.put(unit, REMOVED)
                state.due.pop(unit, None)
            umpire.confide("german", "20.1", f"{state.name(self.train)} has fired its last.")

    def prompt(self, state: State) -> Prompt:
        left = state.shells["barrage"]
        text = f"Keep up the bombardment by {state.name(self.train)}? Turns of shells left: {left}."
        return Prompt("20.6", text)

    def label(self, state: State, action: Action) -> str:
        return "End it, and remove the siege train" if action == STOP else "Keep it up"


def review(state: State) -> list[KeepFiring]:
    firing = [train for train, ready in state.barrages.items() if ready <= state.turn]
    if state.phasing != "german" or not firing:
        return []
    state.shells["barrage"] -= 1
    return [KeepFiring(train) for train in firing]
