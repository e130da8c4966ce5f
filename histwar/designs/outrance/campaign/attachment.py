"""Chapter 5: moving corps and formations between armies."""

from dataclasses import dataclass

from histwar.designs.outrance.components.counters import (
    BELGIANS,
    DEPOT,
    DETACHMENT,
    DIVISION,
    FORT,
    GDT,
    PARIS,
    TRAIN,
)
from histwar.designs.outrance.decisions import END, STOP, Choice, UnitChoice, subject
from histwar.designs.outrance.position import army_areas
from histwar.designs.outrance.position.fortresses import is_invested
from histwar.designs.outrance.state import AT_SEA, ELIMINATED, IN_RESERVE, ON_THE_WAY, State
from histwar.designs.outrance.supply import depots
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import NO_CELLS
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt

# In quarters of a division, as on the sample marker of 2.8.
CORPS_LIMIT = 14
MOST_DETACHMENTS = 3
CAVALRY_TIED_UNTIL = 9
# A command can pass to an army whose area is this near, or to a corps whose train is.
ARMY_RANGE = 2
CORPS_RANGE = 7
# 22.2.4 gives no figure. This is further than infantry can march in a turn.
FAR_BEHIND = 10
JOIN_ARMY = "army"
JOIN_CORPS = "corps"
DETACH = "detach"
RELOCATE = "relocate"
DISBAND = "disband"


def members(state: State, train: int) -> list[int]:
    return sorted(unit for unit, corps in state.corps.items() if corps == train)


def join_army(state: State, unit: int, army: str) -> None:
    for each in (unit, *members(state, unit)):
        state.army[each] = army


def _is_frozen(state: State, army: str) -> bool:
    """22.3.1 and 26.6.2a"""
    sixth = army == "de-6th" and (army in state.plans or "Sixth Army idle" in state.happened)
    return sixth or army == GDT


def may_serve(state: State, unit: int, army: str) -> bool:
    """5.2.5, 5.4 and 25.1"""
    counter = state.counter(unit)
    if "fixed army" in counter.special:
        return army == counter.army
    if counter.armies and state.turn <= CAVALRY_TIED_UNTIL and army not in counter.armies:
        return False
    if counter.nation == state.components.armies[army].nation:
        return True
    if army != BELGIANS or "may join Belgians" in counter.special:
        return army == BELGIANS
    lent = (u for u in state.on_map("entente") if state.army[u] == BELGIANS)
    french = [u for u in lent if state.counter(u).nation == "France"]
    free = all(state.counter(u).size < DIVISION for u in french)
    return counter.nation == "France" and counter.formation and counter.size == DIVISION and free


def is_in_the_field(state: State, unit: int) -> bool:
    return state.cell[unit] >= 0 or state.cell[unit] in (ON_THE_WAY, AT_SEA)


def _has_a_box(state: State, unit: int, army: str) -> bool:
    """5.1.3: only corps are limited."""
    if state.counter(unit).type != TRAIN:
        return True
    others = (u for u in state.components.of_type[TRAIN] if u != unit and state.army[u] == army)
    taken = sum(is_in_the_field(state, train) for train in others)
    return taken < state.components.armies[army].corps_boxes


def army_with_room(state: State, unit: int, wanted: str, cell: int) -> str:
    """The army that is wanted, or if that is full, the one with room that is nearest to a hex."""
    if _has_a_box(state, unit, wanted):
        return wanted
    posts = sorted(
        state.posts[state.side_of(unit)], key=lambda post: state.hexes.distance(cell, post.cell)
    )
    armies = (post.army for post in posts if post.army != GDT and post.army in state.armies)
    roomy = (a for a in armies if may_serve(state, unit, a) and _has_a_box(state, unit, a))
    return next(roomy, wanted)


def corps_has_room(state: State, train: int, unit: int) -> bool:
    """5.2.3. The territorial group has a display of its own (22.3.1)."""
    living = (u for u in members(state, train) if state.cell[u] != ELIMINATED)
    size = sum(state.counter(u).size for u in (unit, *living))
    return size <= CORPS_LIMIT or state.army[train] == GDT


def _is_out_of_the_line(state: State, unit: int) -> bool:
    """22.2.4: a formation that is far behind the front, or shut up in a camp."""
    if not state.counter(unit).formation:
        return False
    cell = state.cell[unit]
    camp = state.components.camp_at.get(cell)
    if camp and camp.side == "entente" and is_invested(state, camp):
        return True
    front = state.german_ground | state.presence("german")
    return front.isdisjoint(state.hexes.disc(cell, FAR_BEHIND))


def _armies_for(state: State, unit: int) -> list[int]:
    """Each by its depot. An army with no troops yet can take them from anywhere."""
    components = state.components
    own = state.army[unit]
    near = state.hexes.disc(state.cell[unit], ARMY_RANGE)
    found = []
    for army, depot in components.depot_of.items():
        if army == own or army not in state.armies or components.armies[army].side != state.side:
            continue
        if army == PARIS:
            in_reach = bool(near & state.hexes.paris) or _is_out_of_the_line(state, unit)
        else:
            in_reach = bool(near & state.areas.get(army, state.hexes.everywhere))
        if not in_reach or _is_frozen(state, army):
            continue
        if _has_a_box(state, unit, army) and all(
            [may_serve(state, u, army) for u in (unit, *members(state, unit))]
        ):
            found.append(depot)
    return found


def _corps_for(state: State, unit: int) -> list[int]:
    counter = state.counter(unit)
    hexes = state.hexes
    cell = state.cell[unit]
    if not counter.infantry_formation:
        return []
    return [
        train
        for train in state.components.of_type[TRAIN]
        if state.army[train] == state.army[unit]
        and state.cell[train] >= 0
        and train != state.corps.get(unit)
        and hexes.distance(cell, state.cell[train]) <= CORPS_RANGE
        and corps_has_room(state, train, unit)
    ]


def _is_with_its_own_corps(state: State, unit: int) -> bool:
    counter = state.counter(unit)
    return (
        "tied" in counter.special
        and state.corps.get(unit) == state.components.number[counter.corps]
    )


def options(state: State, unit: int) -> list[Action]:
    components = state.components
    counter = state.counter(unit)
    army = state.army[unit]
    if counter.type == DEPOT:
        return _depot_options(state, unit)
    if army == GDT or state.aboard(unit):
        return []
    # 5.2.2a
    if _is_with_its_own_corps(state, unit) and state.detachments[state.side] >= MOST_DETACHMENTS:
        return []
    found = components.unit_actions(JOIN_CORPS, _corps_for(state, unit))
    if unit in state.corps:
        found.append(Action(DETACH))
    if not _is_frozen(state, army):
        found += components.unit_actions(JOIN_ARMY, _armies_for(state, unit))
    return found


def _depot_options(state: State, depot: int) -> list[Action]:
    """15.6.4 and 17.2.2"""
    army = state.army[depot]
    if depot != state.components.depot_of.get(army) or "fixed" in state.counter(depot).special:
        return []
    last = state.dates.get(f"{state.side} relocation", -depots.RELOCATION_TURNS)
    found = [Action(RELOCATE)] if state.turn >= last + depots.RELOCATION_TURNS else []
    if army == DETACHMENT:
        troops = (u for u in state.on_map("entente") if state.army[u] == army and u != depot)
        if all(_goes_by_area(state, u) for u in troops):
            found.append(Action(DISBAND))
    return found


def _goes_by_area(state: State, unit: int) -> bool:
    return state.counter(unit).asset or state.counter(unit).type == FORT


def attach_by_area(state: State, units: list[int]) -> None:
    """5.5: assets, and whatever has been left with no army, join the army that they stand with."""
    for unit in units:
        counter = state.counter(unit)
        cell = state.cell[unit]
        if counter.type == DEPOT:
            continue
        army = army_areas.army_at(state, counter.nation, cell)
        if "may join Belgians" in counter.special and cell in state.areas.get(BELGIANS, NO_CELLS):
            army = BELGIANS
        with_formation = (u for u in state.stacks[cell] if state.counter(u).formation)
        if _goes_by_area(state, unit):
            host = next(with_formation, None)
            if host is not None:
                army = state.army[host] if may_serve(state, unit, state.army[host]) else army
        orphan = state.army[unit] not in state.armies
        if army and (orphan or (army != GDT and may_serve(state, unit, army))):
            join_army(state, unit, army_with_room(state, unit, army, cell))


def dissolve(state: State, army: str) -> None:
    state.armies.discard(army)
    side = state.components.armies[army].side
    for depot in state.components.of_type[DEPOT]:
        if state.army[depot] == army and state.cell[depot] != IN_RESERVE:
            state.put(depot, IN_RESERVE)
            state.due.pop(depot, None)
    army_areas.draw(state, side)
    stranded = [u for u in state.on_map(side) if state.army[u] == army and u not in state.corps]
    attach_by_area(state, stranded)


@dataclass(frozen=True, slots=True)
class DrawAreas(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        depots.close_idle_secondaries(state)
        army_areas.draw(state, state.side)
        loose = [
            unit
            for unit in state.on_map(state.side)
            if unit not in state.journeys
            and unit not in state.corps
            and state.army[unit] != GDT
            and (
                _goes_by_area(state, unit)
                or (state.army[unit] and state.army[unit] not in state.armies)
            )
        ]
        attach_by_area(state, loose)


@dataclass(frozen=True, slots=True)
class BeginAttachment(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        commands = [
            unit
            for unit in state.on_map(state.side)
            if (state.counter(unit).formation or state.counter(unit).supply)
            and options(state, unit)
        ]
        state.push(Attachment(tuple(commands)), DrawAreas())


@dataclass(frozen=True, slots=True)
class Attachment(Choice):
    commands: tuple[Unit, ...]

    def actions(self, state: State) -> list[Action]:
        components = state.components
        depot = state.components.depot_of[DETACHMENT]
        found = [
            END,
            *[components.selections[unit] for unit in self.commands if unit not in state.acted],
        ]
        # 17.2
        idle = (
            state.side == "entente" and state.cell[depot] == IN_RESERVE and depot not in state.acted
        )
        early = state.turn < components.armies["fr-9th"].arrives
        return found + components.unit_actions("activate", [depot] if idle and early else [])

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if not action.piece:
            return
        unit = state.components.unit_in(action)
        state.acted.add(unit)
        if action.kind == "activate":
            state.armies.add(DETACHMENT)
            near = state.hexes.number[state.counter(unit).entry]
            state.push(depots.PlaceDepot(unit, near, "17.2"), BeginAttachment())
        else:
            state.push(Reattach(unit), self)

    def prompt(self, state: State) -> Prompt:
        text = (
            "To pass a corps to another army, click its train. Click a formation to change its "
            "corps or army, or a depot to relocate it."
        )
        return Prompt("5.1.2", text, routine="staff")

    def label(self, state: State, action: Action) -> str:
        if action.kind == "activate":
            return "Form the Army Detachment"
        return f"Reassign {subject(state, action)}" if action.piece else "End attachments"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("5.1.2", "It has been seen to, or there is no other command that it can join.")


@dataclass(frozen=True, slots=True)
class Reattach(UnitChoice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        return [STOP, *(options(state, self.unit) if state.cell[self.unit] >= 0 else ())]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        unit = self.unit
        kind = action.kind
        if kind == RELOCATE:
            state.push(depots.PlaceDepot(unit, state.cell[unit], "15.6.4"))
        elif kind == DISBAND:
            dissolve(state, DETACHMENT)
            umpire.confide(state.side, "17.2", "The Army Detachment is wound up.")
        elif action != STOP:
            words = self.label(state, action)
            if _is_with_its_own_corps(state, unit):
                state.detachments[state.side] += 1
            state.corps.pop(unit, None)
            if kind == JOIN_CORPS:
                state.corps[unit] = state.components.unit_in(action)
            elif kind == JOIN_ARMY:
                join_army(state, unit, state.army[state.components.unit_in(action)])
            umpire.confide(state.side, "5.1.2", f"Orders for {state.name(unit)}: {words}.")

    def prompt(self, state: State) -> Prompt:
        unit = self.unit
        army = state.components.armies[state.army[self.unit]]
        left = MOST_DETACHMENTS - state.detachments[state.side]
        warning = f"Only {left} more divisions may leave their own corps in this game."
        return Prompt(
            "5.1.2",
            f"{state.name(unit)} is with {army.name}.",
            holding=state.counter(unit).id,
            warning=warning if _is_with_its_own_corps(state, unit) else "",
        )

    def label(self, state: State, action: Action) -> str:
        if action.kind == JOIN_ARMY:
            return (
                f"Join {state.components.armies[state.army[state.components.unit_in(action)]].name}"
            )
        if action.kind == JOIN_CORPS:
            return f"Join {subject(state, action).removesuffix(' train')}"
        words = {
            DETACH: "Leave its corps",
            RELOCATE: "Relocate, in two turns",
            DISBAND: "Wind it up",
        }
        return words.get(action.kind, "Leave it as it is")
