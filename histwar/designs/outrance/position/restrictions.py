"""What ties a counter down: garrisons (8.6), lines of communication (8.7), sieges and plans."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import CAVALRY, DEPOT, GDT
from histwar.designs.outrance.components.grid import flood
from histwar.designs.outrance.position.fortresses import is_invested
from histwar.designs.outrance.state import IN_RESERVE, INEFFECTIVE, Force, State
from histwar.engine.events import Event
from histwar.engine.masks import CellSet
from histwar.sides import enemy_of

DEPOT_LEASH = 6
SAMSON_LEASH = 9
CORDON_UNTIL = 5


class Limit(NamedTuple):
    """Whether it may be in a hex. If `ends_only`, it may pass where it may not stop."""

    allows: Callable[[int], bool]
    ends_only: bool
    reason: Event


def garrison_area(state: State, unit: int) -> CellSet:
    counter = state.counter(unit)
    hexes = state.hexes
    if not counter.home:
        return hexes.everywhere
    camp = state.components.camps.get(counter.home)
    town = hexes.named(counter.entry)
    home = hexes.named(*places.PARIS_DISTRICTS.get(counter.home, ())) or town
    home = camp.hexes if camp else home
    # 8.6.4
    if not home & state.ground(counter.side):
        return hexes.everywhere
    if not counter.range:
        return home
    usual = hexes.around(home, counter.range[0])
    threatened = usual & state.presence(enemy_of(counter.side))
    return usual if threatened else hexes.around(usual, counter.range[0])


def _inside(state: State, area: CellSet, rule: str, text: str) -> Limit:
    return Limit(lambda cell: cell in area, ends_only=False, reason=Event(rule, text))


def _nearer(state: State, unit: int, goals: list[int], slack: int, reason: Event) -> Limit:
    """It must end nearer to one of the goals than it began, or within `slack` of one."""
    hexes = state.hexes
    start = state.trails.get(unit, (state.cell[unit],))[0]
    reaches = [(goal, max(hexes.distance(start, goal) - 1, slack)) for goal in goals]

    def allows(cell: int) -> bool:
        return any(hexes.distance(cell, goal) <= far for goal, far in reaches)

    return Limit(allows, ends_only=True, reason=reason)


def _garrison(state: State, unit: int) -> Iterator[Limit]:
    area = garrison_area(state, unit)
    home = state.hexes.number[state.counter(unit).entry]
    if state.cell[unit] in area:
        yield _inside(state, area, "8.6", "A garrison keeps to its town.")
    else:
        yield _nearer(state, unit, [home], 0, Event("8.6.3", "A garrison has to go back."))


def _rear_guards(state: State, unit: int) -> Iterator[Limit]:
    counter = state.counter(unit)
    hexes = state.hexes
    if counter.nation == "Belgium":
        yield _inside(state, hexes.belgium, "8.7.1", "These Belgians cannot leave Belgium.")
    if "Samson" in counter.special:
        text = "Samson stays within nine hexes of Dunkirk."
        yield _nearer(
            state, unit, [hexes.number[places.DUNKIRK]], SAMSON_LEASH, Event("23.2", text)
        )
    elif depots := [
        state.cell[depot]
        for depot in state.components.of_type[DEPOT]
        if state.cell[depot] >= 0 and state.counter(depot).nation == counter.nation
    ]:
        start = state.trails.get(unit, (state.cell[unit],))[0]
        reason = Event("8.7.1", "Guards of the rear keep within six hexes of a depot.")
        if hexes.nearest(start, depots) <= DEPOT_LEASH:
            yield Limit(
                lambda cell: hexes.nearest(cell, depots) <= DEPOT_LEASH,
                ends_only=True,
                reason=reason,
            )
        else:
            yield _nearer(state, unit, depots, DEPOT_LEASH, reason)


def is_bound_by_plan(state: State, unit: int) -> bool:
    """26.2 and 26.5.3"""
    counter = state.counter(unit)
    return (
        state.army[unit] in state.plans
        and counter.infantry_formation
        and (state.status[unit] < INEFFECTIVE or counter.nation == "Belgium")
        and "free of the plan" not in counter.special
    )


def _screens(state: State, moving: Force = ()) -> tuple[CellSet, CellSet]:
    """The territorials' zones that join up with the Channel, and the zones that reach an army."""
    hexes = state.hexes
    territorials = []
    armies = []
    for unit in state.on_map("entente"):
        counter = state.components.counters[unit]
        if counter.combat and unit not in moving and not state.aboard(unit):
            if state.army[unit] == GDT:
                territorials.append(state.cell[unit])
            elif counter.nation != "Belgium" and counter.formation:
                armies.append(state.cell[unit])
    own = hexes.around(hexes.set_of(territorials))
    others = hexes.around(hexes.set_of(armies))
    return flood(own & hexes.coast, hexes.all_sides, own), flood(others, hexes.all_sides, own)


def cordon_holds(state: State, without: Force = ()) -> bool:
    """22.3.2"""
    from_sea, from_army = _screens(state, without)
    return bool(from_sea & from_army)


def _cordon(state: State, force: Force) -> Iterator[Limit]:
    from_sea, from_army = _screens(state, force)
    if from_sea.isdisjoint(from_army) and cordon_holds(state):
        hexes = state.hexes
        ends = hexes.around(from_sea) | hexes.coast, hexes.around(from_army)
        text = "The territorials must keep an unbroken line of zones from the sea to the armies."
        yield Limit(
            lambda c: all(hexes.disc(c, 1) & e for e in ends),
            ends_only=True,
            reason=Event("22.3.2", text),
        )


def rallying_point(state: State, unit: int) -> int | None:
    """16.4: the hex that a cavalry division has to make for, while its corps waits to be formed."""
    whole = state.components.whole_of.get(unit)
    if whole is None or state.counter(whole).type != CAVALRY or state.phase != "movement":
        return None
    if state.cell[whole] != IN_RESERVE or state.counter(whole).arrives > state.turn:
        return None
    others = [p for p in state.components.parts_of(whole) if p != unit and state.cell[p] >= 0]
    if moved := [part for part in others if part in state.trails]:
        return state.cell[moved[0]]
    start = state.trails.get(unit, (state.cell[unit],))[0]
    cells = [state.cell[part] for part in others]
    furthest = max(cells, key=lambda cell: state.hexes.distance(start, cell), default=start)
    # If they are together already, the first to move leads the way.
    return furthest if state.hexes.distance(start, furthest) > 1 else None


def limits(state: State, force: Force) -> Iterator[Limit]:
    lead = force[0]
    hexes = state.hexes
    for unit in force:
        if state.counter(unit).home:
            yield from _garrison(state, unit)
        if "loc" in state.counter(unit).special:
            yield from _rear_guards(state, unit)
    camp = state.components.camp_at.get(state.cell[lead])
    if camp and camp.side == state.side_of(lead) and is_invested(state, camp):
        yield _inside(state, camp.hexes, "12.3.2", "Nothing can march out of an invested camp.")
    if is_bound_by_plan(state, lead):
        army = state.components.armies[state.army[lead]]
        towns = ", ".join(state.place_name(hexes.number[name]) for name in army.objectives)
        reason = Event("26.2.1", f"The plan has it end nearer to one of these: {towns}.")
        yield _nearer(state, lead, [hexes.number[name] for name in army.objectives], 0, reason)
    if state.army[lead] == GDT and state.turn <= CORDON_UNTIL and state.counter(lead).combat:
        yield from _cordon(state, force)
    if (point := rallying_point(state, lead)) is not None:
        reason = Event("16.4", f"It has to make for {state.place_name(point)}, to form its corps.")
        yield _nearer(state, lead, [point], 1, reason)


def open_to(state: State, unit: int, cells: Iterable[int]) -> Iterator[int]:
    """Those of the hexes in which a counter on the map may end a move."""
    found = list(limits(state, (unit,)))
    return (cell for cell in cells if all(limit.allows(cell) for limit in found))
