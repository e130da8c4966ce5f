"""7.3.2, 7.4 and 8.3: moving, sailing, going by rail, or building garrisons instead."""

from dataclasses import dataclass, replace

from histwar.designs.germany_at_war.combat.attacks import battles_allowed
from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN, MINOR
from histwar.designs.germany_at_war.components.blocks import LEADER, STATIC, STRATEGIC_VALUE
from histwar.designs.germany_at_war.decisions import (
    END,
    BlockChoice,
    Choice,
    Seat,
    in_seat,
    others_block,
)
from histwar.designs.germany_at_war.movement.reachability import refusal, routes_of
from histwar.designs.germany_at_war.position import control, fog, garrisons
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.command import commanded
from histwar.designs.germany_at_war.supply.tracing import ISOLATED
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

HALT = Action("halt")
GARRISON = Action("garrison")
_ON_FOOT = ("move", "detour")
_DEEDS = {
    "move": ("7.4", "moves"),
    "detour": ("7.4", "goes round"),
    "sail": ("2.5", "sails"),
    "rail": ("8.3", "goes by rail"),
}


def _moves_left(state: State) -> int:
    """In a pass or a strategic action."""
    return (1 if state.action == "pass" else STRATEGIC_VALUE[state.side]) - len(state.moved)


def _movers(state: State) -> list[int]:
    if state.action == "tactical":
        units = commanded(state)
    else:
        units = set(state.on_map(state.side) if _moves_left(state) else ())
    return sorted(units - state.moved - state.isolated)


def _allowance(state: State, unit: int) -> int:
    """7.4.1 and 7.4.2."""
    block = state.components.blocks[unit]
    boosted = state.action == "tactical" and block.kind != LEADER and block.special != STATIC
    return block.movement + (1 if boosted else 0)


@dataclass(slots=True)
class Movement(Choice):
    skippable = False

    seat: Seat
    # Those that were picked up and left where they were, which uses none of the action's moves.
    stayed: tuple[Unit, ...] = ()

    def actions(self, state: State) -> list[Action]:
        units = in_seat(state, self.seat, _movers(state))
        if self.stayed:
            units = [unit for unit in units if unit not in self.stayed]
        return [END, *map(state.components.selections.__getitem__, units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            unit = state.components.unit_in(action)
            state.moved.add(unit)
            state.push(MoveDecision(unit, _allowance(state, unit), set_out=False), self)

    def prompt(self, state: State) -> Prompt:
        starts = counted(battles_allowed(state) - len(state.engaged), "more battle")
        if not _movers(state):
            rule = "7.4"
            text = "No other block can move. End movement."
        elif state.action == "pass":
            rule = "7.8"
            text = "You may move one block, without engaging, as you pass."
        elif state.action == "strategic":
            rule = "7.1"
            blocks = counted(_moves_left(state), "more block")
            text = f"Choose a block to move. You may move {blocks}, and start {starts}."
        else:
            rule = "7.4"
            text = f"Choose a block in its leader's range. You may start {starts}."
        return Prompt(rule, text, player=self.seat)

    def label(self, state: State, action: Action) -> str:
        return (
            "End movement"
            if action == END
            else f"Move {state.name(state.components.unit_in(action))}"
        )

    def against_unit(self, state: State, unit: int) -> Event | None:
        if unit in state.isolated:
            return ISOLATED
        if unit in state.moved or unit in self.stayed:
            return Event("7.4", f"{state.name(unit)} has had its move in this impulse.")
        if unit in _movers(state):
            return others_block(state, self.seat, unit)
        if state.action == "tactical":
            return Event(
                "7.3.1.5", f"{state.name(unit)} is in range of no activated leader of its own."
            )
        return Event("7.4", "This action has moved all the blocks that it can.")


@dataclass(slots=True)
class MoveDecision(BlockChoice):
    """A block may go step by step, so that its owner can choose which areas it takes."""

    stored_as = "March"
    left: int
    set_out: bool
    built: bool = False

    def _closed(self, state: State) -> CellSet:
        enemy = state.present[enemy_of(state.side)]
        if state.action == "pass":
            return state.full[state.side] | enemy
        if len(state.engaged) >= battles_allowed(state):
            return state.full[state.side] | (enemy - state.contested)
        return state.full[state.side]

    def _room(self, state: State) -> CellSet:
        return state.safe(state.side) - state.full[state.side] - CellSet.of(state.cell[self.unit])

    def _transport(self, state: State, on_foot: tuple[int, ...]) -> list[Action]:
        components = state.components
        here = state.cell[self.unit]
        if components.areas.terrain[here] == GREAT_BRITAIN:
            return components.cell_actions("sail", components.areas.landings & self._room(state))
        if "rail_movement" not in state.options or not self.left:
            return []
        safe = state.safe(state.side)
        if here not in safe:
            return []
        by_rail = components.areas.joined(CellSet.of(here), safe) & self._room(state)
        return components.cell_actions("rail", set(by_rail).difference(on_foot))

    def actions(self, state: State) -> list[Action]:
        moves = state.components.on_cells("move")
        closed = self._closed(state)
        _, _, detours, ends = routes_of(state, self.unit, self.left)
        actions = [HALT, *[moves[area] for area in closed.outside(ends)]]
        if detours:
            actions += state.components.cell_actions("detour", closed.outside(detours))
        if not self.set_out:
            if state.action != "tactical":
                actions += self._transport(state, ends)
            if not garrisons.build_bar(state, self.unit):
                actions.append(GARRISON)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        unit = self.unit
        if action == GARRISON:
            garrisons.build(state, unit, umpire)
            if not garrisons.build_bar(state, unit):
                state.push(MoveDecision(unit, 0, set_out=False, built=True))
        elif action == HALT:
            if not self.set_out and not self.built:
                state.moved.discard(unit)
                movement = state.pending.pop()
                state.push(replace(movement, stayed=(*movement.stayed, unit)))
        else:
            area = state.components.cell_in(action)
            rule, verb = _DEEDS[action.kind]
            journey = f"from {state.place_name(state.cell[unit])} to {state.place_name(area)}"
            fog.tell(state, unit, rule, f"{verb} {journey}", umpire)
            if action.kind in _ON_FOOT:
                self._march(state, action, umpire)
            else:
                control.go(state, unit, [area], umpire)

    def _approach(self, state: State, action: Action) -> int | None:
        """The area that a move engages from, if it engages."""
        routes = routes_of(state, self.unit, self.left)
        ways = routes.detours if action.kind == "detour" else routes.approaches
        return ways.get(state.components.cell_in(action))

    def _march(self, state: State, action: Action, umpire: Umpire) -> None:
        area = state.components.cell_in(action)
        free = routes_of(state, self.unit, self.left).free
        if area in free.cost:
            control.go(state, self.unit, free.path_to(area)[1:], umpire)
            if left := self.left - int(free.cost[area]):
                state.push(MoveDecision(self.unit, left, set_out=True))
            return
        approach = self._approach(state, action)
        assert approach is not None, "an area that is not free is the enemy's"
        if not state.is_contested(area):
            state.engaged += (area,)
        if area in state.engaged:
            state.came_from[self.unit] = approach
        control.go(state, self.unit, [*free.path_to(approach)[1:], area], umpire)

    def prompt(self, state: State) -> Prompt:
        name = state.name(self.unit)
        points = counted(self.left, "movement point")
        if self.left:
            return self.held(state, "7.4", f"Choose an area for {name}. It has {points}.")
        return self.held(
            state, "4.1", f"{name} stays here. Each step it gives up makes a garrison."
        )

    def caution(self, state: State, action: Action) -> tuple[str, ...]:
        approach = self._approach(state, action) if action.kind in _ON_FOOT else None
        if approach is None:
            return ()
        area = state.components.cell_in(action)
        if state.is_contested(area) and area not in state.engaged:
            return ("engages",)
        river = state.components.areas.rivers[approach][area] - (1 if state.surprise else 0)
        if river < MINOR:
            return ("must attack",)
        return (
            "must attack",
            f"at {'half' if river == MINOR else 'quarter'} strength, over a river",
        )

    def label(self, state: State, action: Action) -> str:
        if action.cell is None:
            stop = "Halt here" if self.set_out else "Stay here"
            return stop if action == HALT else "Build a garrison, for a step"
        if action.kind == "detour":
            way = self._approach(state, action)
            if way is not None:
                target = state.place_name(state.components.cell_in(action))
                by = state.place_name(way)
                return f"Engage {target} from {by}"
        verb = {"move": "Move", "sail": "Sail", "rail": "Go by rail"}[action.kind]
        return f"{verb} to {state.place_name(state.components.cell_in(action))}"

    def objection(self, state: State, action: Action) -> Event | None:
        if action == GARRISON:
            bar = garrisons.build_bar(state, self.unit)
            return Event("4.1", bar or "A garrison is built instead of moving.")
        return Choice.objection(self, state, action)

    def against_cell(self, state: State, cell: int) -> Event | None:
        if found := refusal(state, self.unit, cell, self.left):
            return found
        if cell not in self._closed(state):
            return None
        if state.action == "pass":
            return Event("7.8", "A block cannot engage the enemy in a pass.")
        battles = counted(battles_allowed(state), "battle")
        return Event("7.5", f"This action allows {battles}, and no more areas can be engaged.")
