"""Schlieffen's War for what-if studies."""

from collections.abc import Mapping, Sequence

from histwar.designs.schlieffen.campaign import reinforcements
from histwar.designs.schlieffen.combat import plan_xvii
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT
from histwar.designs.schlieffen.movement.phase import Movement, begin_movement
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import take_off
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.rules import RULES
from histwar.designs.schlieffen.state import WITHDRAWN, State
from histwar.designs.schlieffen.supply.phase import check_supply
from histwar.engine.adapters.editor import NEVER, Listing, PositionEditor, has_fallen, repeated
from histwar.engine.events import Umpire
from histwar.engine.position import WAITING
from histwar.sides import SIDES


class SchlieffenEditor(PositionEditor[State]):
    rules = RULES

    def paris(self, state: State) -> frozenset[int]:
        return state.components.hexes.paris

    def counters(self, state: State) -> Sequence[Listing]:
        return [
            Listing(
                id=c.id,
                name=c.name,
                side=c.side,
                nation=c.nation,
                formations=c.formations,
                strength=c.factors[0] if c.kind == CORPS else 0,
                arrives=c.arrives,
            )
            for c in state.components.counters
        ]

    def remaining(self, state: State, unit: int) -> float | None:
        away = state.cell[unit] in (WAITING, WITHDRAWN)
        return None if away else state.steps[unit] / state.counter(unit).steps

    def is_quiet(self, state: State) -> bool:
        return isinstance(state.pending[-1], Movement) and not state.acted

    def has_room(self, state: State, unit: int, cell: int) -> bool:
        side = state.counter(unit).side
        closed = enemy(state, side).occupied | stacking.closed_to(state, unit)
        free = state.holder(cell) == side and cell not in closed
        return free and (cell == state.cell[unit] or stacking.has_room(state, cell, unit))

    def put(self, state: State, unit: int, cell: int) -> None:
        state.steps[unit] = state.steps[unit] or state.counter(unit).steps
        state.put(unit, cell)

    def delay(self, state: State, turns: Mapping[int, int]) -> State:
        for unit, turn in turns.items():
            if turn == NEVER:
                take_off(state, unit, WITHDRAWN)
            else:
                self.put(state, unit, WAITING)
        late = {unit: {"arrives": turn} for unit, turn in turns.items() if turn != NEVER}
        return self.with_rows(state, "units", late) if late else state

    def keep_in_the_west(self, state: State) -> bool:
        owed = not state.sent_east
        state.sent_east = reinforcements.CORPS_SENT_EAST
        return owed

    def lift_plan_xvii(self, state: State) -> None:
        state.plan_xvii_attacks = plan_xvii.PLAN_XVII_ATTACKS

    def strengthen(self, state: State, fortress: str, times: int) -> State:
        forts = state.of_kind(state.components.units_of["entente"], FORT)
        own = [unit for unit in forts if fortress in state.counter(unit).formations]
        if not own:
            raise has_fallen(fortress)
        for unit in own:
            state.steps[unit] *= times
        stronger = {u: {"combat": repeated(state.counter(u).factors, times)} for u in own}
        return self.with_rows(state, "units", stronger)

    def pace_railways(self, state: State, speed: float) -> State:
        """The depots are the railheads."""
        depots = ((u, c) for u, c in enumerate(state.components.counters) if c.kind == DEPOT)
        paces = {unit: {"movement": max(int(c.movement * speed + 0.5), 1)} for unit, c in depots}
        return self.with_rows(state, "units", paces)

    def resume(self, state: State, umpire: Umpire) -> None:
        state.pending[-1] = begin_movement(state)
        for side in SIDES:
            check_supply(state, side, umpire)


EDITOR = SchlieffenEditor()
