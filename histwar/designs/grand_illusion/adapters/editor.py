"""Grand Illusion for what-if studies."""

from collections.abc import Mapping, Sequence

from histwar.designs.grand_illusion.campaign.command import Command
from histwar.designs.grand_illusion.campaign.replacements import EAST_FRONT_TURN
from histwar.designs.grand_illusion.components.counters import FORT
from histwar.designs.grand_illusion.position import control, stacking
from histwar.designs.grand_illusion.position.condition import take_off
from histwar.designs.grand_illusion.rules import RULES
from histwar.designs.grand_illusion.state import DEAD, REMOVED, REPAIR_TURN, UNUSED, State
from histwar.engine.adapters.editor import (
    NEVER,
    Listing,
    PositionEditor,
    UnsupportedChange,
    has_fallen,
    repeated,
)
from histwar.engine.events import Umpire
from histwar.engine.position import WAITING

# A disrupted counter counts for this much of a whole one.
DISRUPTED = 0.5


class GrandIllusionEditor(PositionEditor[State]):
    rules = RULES
    scenario_with_options = "what-if"

    def counters(self, state: State) -> Sequence[Listing]:
        return [
            Listing(
                id=c.id,
                name=c.name,
                side=c.side,
                nation=c.nation,
                formations=c.formations,
                strength=c.strength[0] if c.fights else 0,
                arrives=due,
            )
            for c, due in zip(state.components.counters, state.due, strict=True)
        ]

    def remaining(self, state: State, unit: int) -> float | None:
        if state.cell[unit] < 0:
            rebuilding = state.cell[unit] == WAITING and state.entry[unit] == "replacement"
            return 0 if state.cell[unit] == DEAD or rebuilding else None
        return DISRUPTED if state.steps[unit] == 1 else 1

    def is_quiet(self, state: State) -> bool:
        return isinstance(state.pending[-1], Command)

    def has_room(self, state: State, unit: int, cell: int) -> bool:
        side = state.counter(unit).side
        free = cell in state.ground(side) - state.enemy_in(side)
        fits = cell == state.cell[unit] or stacking.may_stop(state, side, cell, (unit,))
        return bool(free) and fits

    def put(self, state: State, unit: int, cell: int) -> None:
        state.steps[unit] = state.steps[unit] or len(state.counter(unit).strength)
        state.put(unit, cell)

    def delay(self, state: State, turns: Mapping[int, int]) -> State:
        for unit in (unit for unit in turns if state.cell[unit] != UNUSED):
            if turns[unit] == NEVER:
                take_off(state, unit, REMOVED)
            else:
                self.put(state, unit, WAITING)
                state.due[unit] = turns[unit]
                state.entry[unit] = "variable"
        return state

    def keep_in_the_west(self, state: State) -> bool:
        if state.scenario == "what-if":
            raise UnsupportedChange("Its scenario with options never sends corps to Russia.")
        owed = state.turn < EAST_FRONT_TURN and not state.sent_east
        state.sent_east = True
        return owed

    def lift_plan_xvii(self, state: State) -> None:
        state.plan_17 = False
        state.mandated["entente"] = 0

    def strengthen(self, state: State, fortress: str, times: int) -> State:
        forts = ((unit, state.counter(unit)) for unit in state.on_map("entente"))
        own = {unit: c for unit, c in forts if c.kind == FORT and fortress in c.formations}
        if not own:
            raise has_fallen(fortress)
        for unit in own:
            state.steps[unit] *= times
        columns = ("strength", "movement", "armour")
        rows = {u: {k: repeated(getattr(c, k), times) for k in columns} for u, c in own.items()}
        return self.with_rows(state, "units", rows)

    def pace_railways(self, state: State, speed: float) -> State:
        """8.4.3 has one repair, of the line beyond Mézières."""
        if state.rail_repaired:
            raise UnsupportedChange("Its one railway repair is finished before this game begins.")
        state.repair_turn = max(round(REPAIR_TURN / speed), 1)
        return state

    def resume(self, state: State, umpire: Umpire) -> None:
        control.settle(state, umpire)


EDITOR = GrandIllusionEditor()
