"""3.1.2 and 9.2: who may fight together, and who must be withheld."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from histwar.designs.outrance.components.combat_table import RIVER_PENALTY
from histwar.designs.outrance.components.counters import BELGIANS, FORT, SIEGE_TRAIN
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.components.places import IGES
from histwar.designs.outrance.position import condition
from histwar.designs.outrance.position.forces import ASSETS_IN_A_FORCE, asset_count, forces_in, size
from histwar.designs.outrance.state import INEFFECTIVE, MOVEMENT_POINTS, Fighter, State
from histwar.engine.events import Event
from histwar.sides import Side

# In quarters of a division. The chart's 2½ is taken for a misprint of the rule's 2¼.
COMBAT_LIMIT = 9
STEEP_LIMIT = 5
MOST_CORPS = 2
WETLANDS_PENALTY = 2


def can_cross(state: State, here: int, target: int) -> bool:
    """9.2.3"""
    flooded = state.flooded and pair(here, target) in state.hexes.inundation
    return target in state.hexes.neighbours[here] and not flooded


def river_between(state: State, here: int, target: int) -> str:
    hexes = state.hexes
    return "" if (hexes.ids[here], hexes.ids[target]) == IGES else hexes.river(here, target)


def hexside_penalty(state: State, here: int, target: int) -> int:
    """9.3.2"""
    wet = state.hexes.side_terrain(here, target) == "wetlands"
    return RIVER_PENALTY[river_between(state, here, target) or "none"] + (
        WETLANDS_PENALTY if wet else 0
    )


def takes_part(state: State, unit: int) -> bool:
    """Whether a counter is of a kind that fights at all. Deployed guns only bombard (13.2)."""
    counter = state.counter(unit)
    if counter.guns_only:
        return counter.type != SIEGE_TRAIN and unit not in state.flipped
    return (counter.combat or counter.type == FORT) and not state.aboard(unit)


def _stacking_fault(state: State, units: Sequence[int], steep: bool) -> Event | None:
    guns = [unit for unit in units if state.counter(unit).guns_only]
    if steep and (guns or size(state, units) > STEEP_LIMIT):
        return Event("3.1.2", "In steep mountains a hex fights with 1¼ divisions, and no guns.")
    if size(state, units) > COMBAT_LIMIT:
        return Event("3.1.2", "No more than 2¼ divisions fight from one hex.")
    if len(guns) > 1 or asset_count(state, units) > ASSETS_IN_A_FORCE:
        return Event("3.1.2", "A hex fights with two assets at most, and only one may be guns.")
    if guns and not any([state.counter(unit).combat for unit in units]):
        return Event("8.8.1", "Guns fight only beside troops from their own hex.")
    return None


def _command_fault(state: State, groups: Iterable[Sequence[int]]) -> Event | None:
    """9.2.2. An asset takes the army of the formation that it is with, if its nation allows."""
    armies: set[str] = set()
    corps: set[object] = set()
    for place, units in enumerate(groups):
        mobile = [unit for unit in units if state.counter(unit).type != FORT]
        formations = [unit for unit in mobile if state.counter(unit).formation]
        for unit in mobile:
            counter = state.counter(unit)
            if counter.formation or not formations:
                armies.add(state.army[unit])
                corps.add(state.corps.get(unit, (place,)))
            elif counter.nation != state.counter(formations[0]).nation:
                lent = state.army[formations[0]] == BELGIANS
                if not (lent and "may join Belgians" in counter.special):
                    armies.add(state.army[unit])
    if len(armies) > 1:
        return Event("9.2.2", "Troops of different armies cannot fight together.")
    if len(corps) > MOST_CORPS:
        return Event("9.2.2", "No more than two corps can fight together.")
    return None


def _is_steep(state: State, *cells: int) -> bool:
    return any([state.hexes.terrain[cell] == "steep mountain" for cell in cells])


def by_hex(state: State, units: Iterable[int], target: int) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for unit in units:
        for cell in state.cells_of(unit):
            if can_cross(state, cell, target):
                found.setdefault(cell, []).append(unit)
    return found


def _attacking_elsewhere(state: State, cell: int, target: int) -> list[int]:
    return [
        unit
        for other in state.hexes.adjacent[cell]
        if other != target and other in state.attacks
        for unit in by_hex(state, state.attacks[other], other).get(cell, ())
    ]


def attack_fault(state: State, units: Sequence[int], target: int) -> Event | None:
    groups = by_hex(state, units, target)
    for cell, group in groups.items():
        if fault := _stacking_fault(state, group, _is_steep(state, cell, target)):
            return fault
        # The limit is for the whole phase, however many hexes are attacked.
        others = _attacking_elsewhere(state, cell, target)
        if others and (fault := _stacking_fault(state, group + others, _is_steep(state, cell))):
            return fault
    # A formation that attacks from both its hexes is still one formation.
    once = [[u for u in group if _first_hex(state, u, groups) == c] for c, group in groups.items()]
    return _command_fault(state, once) if len(units) > 1 else None


def _first_hex(state: State, unit: int, groups: dict[int, list[int]]) -> int:
    return state.cell[unit] if state.cell[unit] in groups else state.second[unit]


def attackers(state: State, units: Iterable[int], target: int) -> tuple[Fighter, ...]:
    groups = by_hex(state, units, target).items()
    return tuple(
        Fighter(force, cell) for cell, group in groups for force in forces_in(state, group)
    )


def _defence_fault(state: State, units: Sequence[int], cell: int) -> Event | None:
    return _stacking_fault(state, units, _is_steep(state, cell)) or _command_fault(state, [units])


def defences(state: State, cell: int, side: Side) -> list[tuple[int, ...]]:
    """9.2.5: every set of counters that may defend a hex, the strongest first."""
    gone = () if state.phase in MOVEMENT_POINTS else state.retreated
    able = [
        unit for unit in state.stack(cell, side) if takes_part(state, unit) and unit not in gone
    ]
    spent = [unit for unit in able if state.status[unit] >= INEFFECTIVE]
    if len(spent) in (0, len(able)) and not _defence_fault(state, able, cell):
        return [tuple(able)]
    steady = [unit for unit in able if unit not in spent and not state.counter(unit).guns_only]
    required = [unit for unit in able if unit not in spent or not steady]
    forts = tuple(unit for unit in able if state.counter(unit).type == FORT)
    # Past this many, the weakest could not be among the few that fight.
    mobile = sorted(set(able) - set(forts), key=lambda u: (-condition.defence(state, u), u))[:8]
    found = []
    for count in range(len(mobile), -1, -1):
        for some in combinations(mobile, count):
            units = tuple(sorted((*some, *forts)))
            if _defence_fault(state, units, cell) or (steady and set(units).isdisjoint(steady)):
                continue
            left_out = (unit for unit in required if unit not in units and unit in mobile)
            if all(_defence_fault(state, (*units, unit), cell) for unit in left_out):
                found.append(units)
    found.sort(key=lambda units: -sum(condition.defence(state, unit) for unit in units))
    return found or [forts]


def defenders(state: State, units: Iterable[int], cell: int) -> tuple[Fighter, ...]:
    return tuple(Fighter(force, cell) for force in forces_in(state, units))
