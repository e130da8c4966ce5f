"""Turns a day of history into a legal position. docs/schlieffen.md says how."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from histwar.designs.schlieffen.combat.plan_xvii import PLAN_XVII_ATTACKS
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import Components
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT, HEADQUARTERS
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import take_off
from histwar.designs.schlieffen.sequence import Phase
from histwar.designs.schlieffen.setup.scenarios import open_the_box
from histwar.designs.schlieffen.state import NORMAL, REMOVED, WITHDRAWN, State
from histwar.designs.schlieffen.supply.phase import check_supply
from histwar.designs.schlieffen.supply.tracing import RANGE, Network
from histwar.engine.dice import ScriptedDice
from histwar.engine.events import Umpire
from histwar.engine.situation import Situation
from histwar.sides import SIDES

# From the march into Alsace to the defeats at Morhange and Sarrebourg.
FRENCH_OFFENSIVE = (date(1914, 8, 7), date(1914, 8, 20))
# A headquarters is sought among this many of the hexes nearest to its army.
_HEADQUARTERS_CHOICES = 12


def _set_control(state: State, situation: Situation) -> None:
    hexes = state.components.hexes
    for cell, name in enumerate(hexes.ids):
        holder = situation.holders[name]
        if cell in hexes.cities:
            holder = situation.town_holders.get(hexes.town[cell], holder)
        # 3.3: what is neutral or disputed stays with its first owner.
        if holder == "german":
            state.german_ground.add(cell)
        elif holder == "entente" and cell not in hexes.cities & hexes.germany:
            state.german_ground.discard(cell)
    for fort in state.of_kind(list(range(len(state.cell))), FORT):
        counter = state.counter(fort)
        cell = state.cell[fort]
        if not situation.fallen.isdisjoint(counter.formations):
            take_off(state, fort, REMOVED)
            state.artillery = state.artillery[1:]
        elif state.holder(cell) != counter.side:
            state.german_ground ^= {cell}


def _open_cells(state: State, unit: int, wanted: Iterable[str]) -> Iterator[int]:
    hexes = state.components.hexes
    counter = state.counter(unit)
    for cell in (hexes.number[name] for name in wanted if name in hexes.number):
        if (
            state.holder(cell) == counter.side
            and cell not in stacking.closed_to(state, unit)
            and stacking.has_room(state, cell, unit)
            and (counter.kind == CORPS or cell in hexes.with_rail)
        ):
            yield cell


def _in_play(state: State, situation: Situation, unit: int) -> bool:
    """A reinforcement keeps to its turn, unless history has it in the field by then."""
    counter = state.counter(unit)
    if counter.arrives == 1 or counter.arrives < state.turn:
        return True
    return counter.arrives == state.turn and counter.army in situation.cells_near


def _wanted(state: State, situation: Situation, unit: int) -> Sequence[str]:
    """Where it was. One that is on the trains, or not yet formed, goes with its army."""
    counter = state.counter(unit)
    armies = [situation.army_of[f] for f in counter.formations if f in situation.army_of]
    known = (*counter.formations, *armies, counter.army)
    return next(situation.cells_near[each] for each in known if each in situation.cells_near)


def _post_headquarters(
    state: State, headquarters: int, wanted: Sequence[str], in_supply: set[int]
) -> None:
    """Of the hexes near its army, the one that supplies most corps with no headquarters yet."""
    hexes = state.components.hexes
    counter = state.counter(headquarters)
    corps = state.of_kind(state.components.units_of[counter.side], CORPS)

    guarded = {state.cell[unit] for unit in corps}

    def served(cell: int) -> set[int]:
        return {
            unit
            for unit in corps
            if state.counter(unit).nation == counter.nation
            and hexes.distance(cell, state.cell[unit]) <= RANGE
        }

    def rank(cell: int) -> tuple[bool, int, int]:
        # One that is alone beside the enemy would be lost to the first attack.
        exposed = any(state.holder(other) != counter.side for other in hexes.neighbours[cell])
        safe = cell in guarded or not exposed
        in_range = len(served(cell) - in_supply)
        state.put(headquarters, cell)
        return (
            safe,
            in_range if Network(state, counter.side).has_own_line(headquarters) else 0,
            in_range,
        )

    near = list(_open_cells(state, headquarters, wanted[:_HEADQUARTERS_CHOICES]))
    state.put(
        headquarters,
        max(near, key=rank) if near else next(_open_cells(state, headquarters, wanted)),
    )
    in_supply |= served(state.cell[headquarters])


def _post_depot(state: State, depot: int, wanted: Sequence[str]) -> None:
    """At the real railhead, or as near to it as the game's trains can run."""
    cells = list(_open_cells(state, depot, wanted))
    for cell in [*cells, cells[0]]:
        state.put(depot, cell)
        if Network(state, "german").has_own_line(depot):
            return


def _deploy(state: State, situation: Situation) -> None:
    units = [unit for unit in range(len(state.cell)) if _in_play(state, situation, unit)]
    of_kind = {
        kind: [unit for unit in units if state.counter(unit).kind == kind]
        for kind in (CORPS, HEADQUARTERS, DEPOT)
    }
    besieged = state.components.hexes.holding(*situation.besieged)
    for unit in of_kind[CORPS]:
        if state.counter(unit).id in situation.withdrawn:
            take_off(state, unit, WITHDRAWN)
            state.sent_east += 1
        else:
            cells = _open_cells(state, unit, _wanted(state, situation, unit))
            state.put(unit, next(cell for cell in cells if cell not in besieged))
    for unit in of_kind[DEPOT]:
        _post_depot(state, unit, situation.cells_near_railhead[state.counter(unit).army])
    in_supply: set[int] = set()
    for unit in of_kind[HEADQUARTERS]:
        wanted = _wanted(state, situation, unit)
        outside = [
            name for name in wanted if state.components.hexes.number.get(name) not in besieged
        ]
        _post_headquarters(state, unit, outside, in_supply)


def position_on(components: Components, fog: bool, situation: Situation) -> State:
    state = open_the_box(components, fog)
    day = situation.day
    state.turn = CALENDAR.turn_on(day)
    if state.turn > 1:
        state.morale = [NORMAL] * len(state.morale)
        state.coup_de_main = False
    _set_control(state, situation)
    _deploy(state, situation)
    first, last = FRENCH_OFFENSIVE
    share = min(max((day - first).days + 1, 0) / ((last - first).days + 1), 1)
    state.plan_xvii_attacks = int(PLAN_XVII_ATTACKS * share)
    state.paris_endangered = not state.german_ground.isdisjoint(components.hexes.paris_perimeter)
    for side in SIDES:
        check_supply(state, side, Umpire(ScriptedDice([])))
    state.push(Phase("german", "regroup"))
    return state
