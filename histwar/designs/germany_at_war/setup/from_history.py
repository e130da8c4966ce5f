"""Turns a day of history into a legal position. docs/germany-at-war.md says how."""

from collections.abc import Sequence
from datetime import date

from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN
from histwar.designs.germany_at_war.components.blocks import (
    BRITAIN,
    FRANCE,
    GERMANY,
    LEADER,
    STATIC,
    side_of,
)
from histwar.designs.germany_at_war.components.calendar import CALENDAR, MOBILISED
from histwar.designs.germany_at_war.components.catalogue import Components
from histwar.designs.germany_at_war.sequence import Enter, fill_pools
from histwar.designs.germany_at_war.setup.scenarios import man_fortresses
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.tracing import in_touch
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.situation import Situation

# The invasion of Belgium.
LAST_DAY_OF_SURPRISE = date(1914, 8, 4)


def _wear_leaders(state: State, day: date) -> None:
    """Late in a month, leaders have spent their share of its activations. Each has one left."""
    first, last = CALENDAR.days_of(state.turn)
    first = max(first, MOBILISED)
    gone = max((day - first).days, 0) / ((last - first).days + 1)
    for unit, block in enumerate(state.components.blocks):
        if block.kind == LEADER and state.cell[unit] >= 0:
            state.steps[unit] -= int(gone * (len(block.faces) - 1))
            state.last_seen[unit] = state.steps[unit]


def _stands(situation: Situation, fortress: str, country: str) -> bool:
    if fortress in situation.fallen:
        return False
    taken = situation.town_holders.get(fortress) == ("entente" if country == GERMANY else "german")
    return fortress in situation.besieged or not taken


def _set_control(state: State, situation: Situation) -> CellSet:
    """Returns the areas whose fortresses are besieged."""
    areas = state.components.areas
    lost = set()
    besieged = NO_CELLS
    held = {}
    for area, name in enumerate(areas.ids):
        town = state.components.graph.cells[area]["name"]
        held[area] = situation.town_holders.get(town, situation.holders[name])
    for place in (
        place for place in state.components.tables["places"] if place["kind"] == "fortress"
    ):
        area = areas.number[place["area"]]
        if _stands(situation, place["name"], areas.country[area]):
            held[area] = side_of(areas.country[area])
            if place["name"] in situation.besieged:
                besieged |= CellSet.of(area)
        else:
            lost.add(place["name"])
    for area, holder in held.items():
        # What is neutral or disputed stays with its first owner.
        if holder in ("german", "entente") and holder != state.holder(area):
            state.german_ground ^= CellSet.of(area)
    man_fortresses(state, frozenset(lost))
    return besieged


def _real_place(state: State, situation: Situation, unit: int) -> Sequence[str]:
    """The areas from the nearest outwards. One that is on the trains goes with its army."""
    block = state.block(unit)
    if not situation.withdrawn.isdisjoint(block.formations):
        return ()
    armies = [situation.army_of[each] for each in block.formations if each in situation.army_of]
    known = (*block.formations, *armies)
    return next((situation.cells_near[each] for each in known if each in situation.cells_near), ())


def _deploy(state: State, situation: Situation, unit: int, besieged: CellSet) -> None:
    areas = state.components.areas
    block = state.block(unit)
    near = [areas.number[name] for name in _real_place(state, situation, unit)]
    if block.special == STATIC:
        near = [areas.capitals[FRANCE]]
    elif block.nation == BRITAIN and not near:
        near = [areas.capitals[BRITAIN]]
    else:
        near = [area for area in near if areas.terrain[area] != GREAT_BRITAIN]
    # Areas are so large that a line which really ran can seem to be cut.
    connected = in_touch(state, block.nation)
    for area in sorted(near, key=lambda area: area not in connected):
        besieger = area == near[0] and area in besieged and block.kind != LEADER
        if (state.holder(area) == block.side or besieger) and area not in state.full[block.side]:
            state.put(unit, area)
            return


def position_on(components: Components, options: tuple[str, ...], situation: Situation) -> State:
    state = State(components, options)
    state.turn = CALENDAR.turn_on(situation.day)
    state.may_surprise = situation.day <= LAST_DAY_OF_SURPRISE
    besieged = _set_control(state, situation)
    due = [unit for unit, block in enumerate(components.blocks) if block.arrives <= state.turn]
    # The block that cannot move has first call on its room, and then each army's leader.
    due.sort(
        key=lambda u: (components.blocks[u].special != STATIC, components.blocks[u].kind != LEADER)
    )
    for unit in due:
        _deploy(state, situation, unit, besieged)
    _wear_leaders(state, situation.day)
    fill_pools(state)
    conquests = tuple(state.german_ground - components.areas.german_at_start)
    state.valour[GERMANY] = sum(components.areas.worth.get(area, 0) for area in conquests)
    state.push(Enter("german", "impulse"))
    return state
