"""1914 Offensive à outrance for what-if studies."""

from collections.abc import Mapping, Sequence

from histwar.designs.outrance.campaign import attachment
from histwar.designs.outrance.components.counters import DEPOT, FORTRESS
from histwar.designs.outrance.movement.phase import Movement
from histwar.designs.outrance.position import army_areas, condition, stacking
from histwar.designs.outrance.rules import RULES
from histwar.designs.outrance.serialization import BOXES
from histwar.designs.outrance.state import ELIMINATED, NOT_IN_SCENARIO, ON_THE_WAY, REMOVED, State
from histwar.designs.outrance.supply import depots
from histwar.engine.adapters.editor import (
    NEVER,
    Listing,
    PositionEditor,
    UnsupportedChange,
    has_fallen,
)
from histwar.engine.events import Umpire
from histwar.engine.position import WAITING
from histwar.engine.rules import Json
from histwar.sides import SIDES, enemy_of


class OutranceEditor(PositionEditor[State]):
    rules = RULES

    def counters(self, state: State) -> Sequence[Listing]:
        return [
            Listing(
                id=c.id,
                name=c.name,
                side=c.side,
                nation=c.nation,
                formations=c.formations,
                strength=c.defence[0] if c.combat else 0,
                arrives=c.arrives,
            )
            for c in state.components.counters
        ]

    def remaining(self, state: State, unit: int) -> float | None:
        if state.cell[unit] < 0 and state.cell[unit] != ON_THE_WAY:
            return 0 if state.cell[unit] == ELIMINATED else None
        return condition.defence(state, unit) / (state.counter(unit).defence[0] or 1)

    def is_quiet(self, state: State) -> bool:
        return isinstance(state.pending[-1], Movement) and state.phase == "movement"

    def has_room(self, state: State, unit: int, cell: int) -> bool:
        side = state.side_of(unit)
        free = cell in state.ground(side) - state.presence(enemy_of(side))
        return bool(free) and stacking.has_room(state, cell, [unit])

    def put(self, state: State, unit: int, cell: int) -> None:
        if state.cell[unit] < 0:
            state.losses[unit] = state.status[unit] = 0
        for book in (state.due, state.journeys, state.spent, state.trails):
            book.pop(unit, None)
        state.put(unit, cell)
        if cell >= 0 and state.army[unit] not in state.armies:
            attachment.attach_by_area(state, [unit])

    def delay(self, state: State, turns: Mapping[int, int]) -> State:
        late = {}
        for unit, turn in turns.items():
            counter = state.counter(unit)
            due = state.cell[unit] >= WAITING
            state.corps = {u: corps for u, corps in state.corps.items() if unit not in (u, corps)}
            state.inactive.discard(unit)
            if turn == NEVER and state.cell[unit] != NOT_IN_SCENARIO:
                self.put(state, unit, REMOVED)
            elif due:
                self.put(state, unit, WAITING)
                late[unit] = {"arrives": turn}
            if counter.type == DEPOT and due:
                state.armies.discard(counter.army)
                state.plans.discard(counter.army)
        depots.close_idle_secondaries(state)
        return self.with_rows(state, "units", late) if late else state

    def add_waiting(self, data: Json, ids: Mapping[str, str]) -> None:
        order = [unit for unit, _ in data["places"]]
        data["places"] += [[new, BOXES[WAITING]] for new in ids.values()]
        data["losses"] += [0] * len(ids)
        data["status"] += [0] * len(ids)
        data["army"] += [data["army"][order.index(old)] for old in ids]
        data["corps"] += [[ids[u], ids[c]] for u, c in data["corps"] if u in ids and c in ids]

    def reassign(self, state: State, units: Sequence[int], army: str) -> State:
        if army not in state.armies:
            raise UnsupportedChange("That army is not in this scenario.")
        for unit in units:
            if state.corps.get(unit) not in units:
                state.corps.pop(unit, None)
            attachment.join_army(state, unit, army)
        return state

    def open_country(self, state: State, country: str) -> State:
        """Its bridges and tunnels are left standing, as if they had been rebuilt already."""
        cells = state.components.graph.cells
        spared = {}
        for at, each in enumerate(state.components.structures):
            if all(cells[end]["country"] == country for end in each.ends):
                state.demolished.discard(each.name)
                state.doomed.discard(each.name)
                spared[at] = {"repaired": state.turn}
        return self.with_rows(state, "structures", spared)

    def keep_in_the_west(self, state: State) -> bool:
        owed = "sent east" not in state.happened and not state.scenario.formations
        state.happened.add("sent east")
        return owed

    def lift_plan_xvii(self, state: State) -> None:
        state.plans = {a for a in state.plans if state.components.armies[a].nation != "France"}

    def strengthen(self, state: State, fortress: str, times: int) -> State:
        walls = (unit for unit in state.components.of_type[FORTRESS] if state.cell[unit] >= 0)
        own = [unit for unit in walls if fortress in state.counter(unit).formations]
        if not own:
            raise has_fallen(fortress)
        return self.with_rows(
            state, "units", {u: {"steps": state.counter(u).steps * times} for u in own}
        )

    def pace_railways(self, state: State, speed: float) -> State:
        """It changes the time from each demolition to its repair."""
        turns = {
            at: {
                "repaired": max(
                    each.blown + round((each.repaired - each.blown) / speed), state.turn + 1
                )
            }
            for at, each in enumerate(state.components.structures)
            if each.repaired > state.turn
        }
        return self.with_rows(state, "structures", turns)

    def resume(self, state: State, umpire: Umpire) -> None:
        for side in SIDES:
            army_areas.draw(state, side)


EDITOR = OutranceEditor()
