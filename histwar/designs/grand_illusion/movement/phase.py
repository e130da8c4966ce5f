"""8.2 and 8.4 to 8.6: moving the counters of an activated hex, in groups and hex by hex."""

from dataclasses import dataclass
from typing import Literal

from histwar.designs.grand_illusion.combat.delay import Delay, brushes_aside
from histwar.designs.grand_illusion.components.battle_record import Attack
from histwar.designs.grand_illusion.components.counters import BELGIUM, FORT, HEADQUARTERS
from histwar.designs.grand_illusion.decisions import (
    END,
    Choice,
    cell_name,
    names,
    piece_name,
    prompt_at,
)
from histwar.designs.grand_illusion.movement import reachability
from histwar.designs.grand_illusion.movement.reachability import Group
from histwar.designs.grand_illusion.position import closed_hexes, control, stacking
from histwar.designs.grand_illusion.position.condition import flip_headquarters
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

HALT = Action("halt")
ATTACK_HERE = Action("attack-here")
TURN_BACK = Action("turn-back")


def unmoved(state: State, cell: int) -> Group:
    counters = state.components.counters
    moved = state.moved
    units = [
        u for u in state.stack(state.side, cell) if u not in moved and counters[u].kind != FORT
    ]
    if state.phase == "general withdrawal":
        return tuple(unit for unit in units if state.counter(unit).nation != BELGIUM)
    return tuple(units)


def join_attack(state: State, cell: int, units: Group, declared: bool) -> None:
    fighters = tuple([unit for unit in units if state.components.counters[unit].fights])
    others = tuple([attack for attack in state.attacks if attack.hex != cell])
    for attack in state.attacks:
        if attack.hex == cell:
            fighters = attack.units + fighters
            declared = declared or attack.declared
    if fighters:
        state.attacks = (*others, Attack(cell, fighters, declared))


def _note_strain(state: State, movers: Group, spent: int) -> None:
    """8.4.1: a headquarters that carries the disrupted, or gives a third point, will be slowed."""
    counters = state.components.counters
    for headquarters in movers:
        if counters[headquarters].kind == HEADQUARTERS and any(
            counters[unit].fights
            and counters[unit].nation == counters[headquarters].nation
            and (state.steps[unit] == 1 or spent > max(counters[unit].movement[0], 2))
            for unit in movers
        ):
            state.strained.add(headquarters)


def step(
    state: State, movers: Group, here: int | None, cell: int, spent: int, umpire: Umpire
) -> None:
    """`here` is None for a group that comes from off the map."""
    side = state.side
    enemy = enemy_of(state.side)
    opposed = state.holds(enemy, cell)
    delayed = opposed and brushes_aside(state, movers, cell)
    must_attack = opposed and not state.holds(side, cell)
    crowded = not stacking.may_stop(state, side, cell, movers)
    jam = state.of_kind(side, cell, HEADQUARTERS) if cell in state.support[side] else []
    if opposed and here is not None and state.holder(here) == side:
        state.blocked[here, cell] = side
    closed_hexes.note_entry(state, side, cell)
    state.put_all(movers, cell)
    state.moved.update(movers)
    verb = "moves" if len(movers) == 1 else "move"
    umpire.say("8.4", f"{names(state, movers)} {verb} to {state.place_name(cell)}.")
    if cell in state.support[side]:
        _note_strain(state, movers, spent)
    if jam and len(state.of_kind(side, cell, HEADQUARTERS)) > len(jam):
        flip_headquarters(state, state.stack(side, cell), "8.4.1", "a traffic jam", umpire)
    if opposed and not delayed:
        join_attack(state, cell, movers, must_attack)
    else:
        state.push(MoveDecision(movers, cell, spent, here if crowded else None))
        if delayed:
            state.push(Delay(enemy, cell))
    control.settle(state, umpire)


@dataclass(slots=True)
class NextGroup(Task[State]):
    # None for an army that has come from off the map.
    hex: Cell | None

    def run(self, state: State, umpire: Umpire) -> None:
        state.open_hexes = {}
        if state.strained:
            flip_headquarters(state, sorted(state.strained), "8.4.1", "the march", umpire)
            state.strained = set()
        if self.hex is not None:
            group = unmoved(state, self.hex)
            if group:
                state.push(Muster(self.hex, group, ""))


def _listed(
    state: State, decision: "Muster | MoveDecision", group: Group, spent: int, passing: bool = True
) -> dict[int, Group]:
    """A decision is listed and then resolved in the same position, so its steps are found once."""
    listed_for, steps = state.listed
    if listed_for is not decision:
        steps = reachability.steps_from(state, group, decision.hex, spent, passing)
        state.listed = decision, steps
    return steps


def _short_name(state: State, unit: int) -> str:
    counter = state.counter(unit)
    return f"HQ {counter.label}" if counter.kind == HEADQUARTERS else counter.label


def _caution(state: State, group: Group, movers: Group, cell: int) -> tuple[str, ...]:
    opposed = state.holding(enemy_of(state.side)) - state.holding(state.side)
    battle = cell in opposed and not brushes_aside(state, movers, cell)
    cautions = []
    if battle:
        cautions.append("must attack")
    if len(movers) < len(group):
        cautions.append("some are left behind")
    return tuple(cautions)


@dataclass(slots=True)
class Muster(Choice):
    """Everyone who has not moved is in hand at first. A group is made by taking away or adding."""

    hex: Cell
    group: tuple[Unit, ...]
    making: Literal["", "leave-out", "join"]

    def _may_attack(self, state: State) -> bool:
        if state.phase != "action" or not state.has_enemy(state.side, self.hex):
            return False
        return any(state.counter(unit).fights for unit in self.group)

    def actions(self, state: State) -> list[Action]:
        components = state.components
        group = self.group
        moves = components.on_cells("move")
        actions = [END, *[moves[cell] for cell in _listed(state, self, group, 0)]]
        if self._may_attack(state):
            actions.append(ATTACK_HERE)
        if self.making == "join":
            actions += components.unit_actions(
                "join", [u for u in unmoved(state, self.hex) if u not in group]
            )
        elif len(group) > 1:
            actions += components.unit_actions("leave-out", group)
            if not self.making and len(group) > 2:
                actions += components.unit_actions("only", group)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            unit = state.components.unit_in(action)
            if action.kind == "leave-out":
                state.push(
                    Muster(self.hex, tuple([u for u in self.group if u != unit]), "leave-out")
                )
            else:
                state.push(
                    Muster(self.hex, (*(self.group if action.kind == "join" else ()), unit), "join")
                )
        elif action == END:
            state.moved.update(unmoved(state, self.hex))
        elif action == ATTACK_HERE:
            join_attack(state, self.hex, self.group, declared=True)
            state.moved.update(self.group)
            state.push(NextGroup(self.hex))
        else:
            cell = state.components.cell_in(action)
            movers = _listed(state, self, self.group, 0)[cell]
            state.push(NextGroup(self.hex))
            step(state, movers, self.hex, cell, reachability.cost(state, self.hex, cell), umpire)

    def prompt(self, state: State) -> Prompt:
        labels = ", ".join(_short_name(state, unit) for unit in self.group)
        attack = ", or attack here" if self._may_attack(state) else ""
        text = f"In hand: {labels}. Choose the first hex of their move{attack}. You can split them."
        return prompt_at(state, self.hex, "8.4", text)

    def caution(self, state: State, action: Action) -> tuple[str, ...]:
        if not action.cell:
            return ()
        cell = state.components.cell_in(action)
        return _caution(state, self.group, _listed(state, self, self.group, 0)[cell], cell)

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            verb = {"only": "Only", "join": "Add", "leave-out": "Without"}[action.kind]
            return f"{verb} {_short_name(state, state.components.unit_in(action))}"
        if action.cell:
            return f"Move to {cell_name(state, action)}"
        return "Move no more from this hex" if action == END else "Attack here with these"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("8.2", "Only counters that began in the activated hex move, and each once.")

    def against_cell(self, state: State, cell: int) -> Event:
        return reachability.refusal(state, self.group, self.hex, 0, cell)


@dataclass(slots=True)
class MoveDecision(Choice):
    stored_as = "March"
    group: tuple[Unit, ...]
    hex: Cell
    spent: int
    # The last hex, if the group may not stop in this one.
    passing_from: Cell | None

    def _marchers(self, state: State) -> Group:
        return tuple([unit for unit in self.group if state.cell[unit] == self.hex])

    def _steps(self, state: State) -> dict[int, Group]:
        at_rest = self.passing_from is None
        listed_for, steps = state.listed
        if at_rest and listed_for is self:
            return steps
        group = self._marchers(state)
        steps = _listed(state, self, group, self.spent, at_rest)
        if at_rest:
            return steps
        return {cell: movers for cell, movers in steps.items() if movers == group}

    def actions(self, state: State) -> list[Action]:
        moves = state.components.on_cells("move")
        onward = [moves[cell] for cell in self._steps(state)]
        if self.passing_from is not None:
            return onward or [TURN_BACK]
        if onward and len(self.group) > 1 and len(group := self._marchers(state)) > 1:
            onward += state.components.unit_actions("drop", group)
        return [HALT, *onward]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.cell:
            cell = state.components.cell_in(action)
            spent = self.spent + reachability.cost(state, self.hex, cell)
            step(state, self._steps(state)[cell], self.hex, cell, spent, umpire)
        elif action.piece:
            unit = state.components.unit_in(action)
            rest = tuple([u for u in self.group if u != unit])
            state.push(MoveDecision(rest, self.hex, self.spent, self.passing_from))
        elif self.passing_from is not None and (group := self._marchers(state)):
            state.put_all(group, self.passing_from)
            umpire.say("8.4.6", "They can neither stay nor go on, and turn back.")
            control.settle(state, umpire)
        elif state.phase == "action" and state.has_enemy(state.side, self.hex):
            join_attack(state, self.hex, self._marchers(state), declared=False)

    def prompt(self, state: State) -> Prompt:
        choice = "or halt" if self.passing_from is None else "as they cannot stop here"
        text = f"Choose the next hex for {names(state, self._marchers(state))}, {choice}."
        return prompt_at(state, self.hex, "8.4", text)

    def caution(self, state: State, action: Action) -> tuple[str, ...]:
        if not action.cell:
            return ()
        cell = state.components.cell_in(action)
        return _caution(state, self._marchers(state), self._steps(state)[cell], cell)

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            return f"Drop off {piece_name(state, action)}"
        return f"Move to {cell_name(state, action)}" if action.cell else "Halt here"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("8.4", "A moving group can drop counters off, but picks none up.")

    def against_cell(self, state: State, cell: int) -> Event:
        return reachability.refusal(state, self._marchers(state), self.hex, self.spent, cell)
