"""Turns a day of history into a legal position. docs/outrance.md says how."""

from functools import lru_cache

from histwar.designs.outrance.campaign import allies, attachment, germans, inter_phase, plans
from histwar.designs.outrance.campaign.reinforcements import TRUCKS_UNTIL
from histwar.designs.outrance.campaign.victory import holds
from histwar.designs.outrance.combat import siege
from histwar.designs.outrance.combat.barrage import MOST_TURNS
from histwar.designs.outrance.components import calendar
from histwar.designs.outrance.components.catalogue import Components
from histwar.designs.outrance.components.counters import (
    BEF,
    BELGIANS,
    BELGIEN,
    CAVALRY,
    DETACHMENT,
    FORTRESS,
    GDT,
)
from histwar.designs.outrance.position import army_areas, railways
from histwar.designs.outrance.position.forces import TERRITORIALS_JOIN
from histwar.designs.outrance.position.zones import near_enemy
from histwar.designs.outrance.sequence import Phase
from histwar.designs.outrance.setup.deployment import Deployment
from histwar.designs.outrance.setup.opening import Opening, shipped_openings
from histwar.designs.outrance.setup.roster import Roster
from histwar.designs.outrance.state import REMOVED, State
from histwar.engine.masks import NO_CELLS
from histwar.engine.rules import Options
from histwar.sides import SIDES

# The turns from which history had these happen, for a game that begins later.
_HAPPENED = {
    "Mulhouse": 4,
    "Lorraine": 7,
    "sent east": germans.EAST_TURN,
    "east threatened": 7,
    "east cleared": 7,
    "west threatened": 9,
    "west cleared": 9,
    "French bottlenecks": 9,
    "French reserves": 16,
    "pontoon destroyed": 23,
    "flood tried": 28,
}
_BASES = {
    BEF: {1: "Le Havre", 8: "Saint-Nazaire"},
    BELGIANS: {1: "Antwerp", 22: "Ostend", 24: "France"},
}
# The last turn on which these armies were still following their plans.
_PLANS_UNTIL = {"fr-1st": 3, "fr-2nd": 3, "fr-3rd": 4, "fr-4th": 4, BELGIANS: 3}
ANTWERP_FELL = 22
TRENCHES_FROM = 15


def _armies(state: State, opening: Opening) -> set[str]:
    turn = state.turn
    found = {
        army.id
        for army in state.components.armies.values()
        if army.arrives < turn
        or army.arrives == 1
        or (army.arrives == turn and army.id in opening.places)
    }
    ended = {
        DETACHMENT: "fr-9th" in found or "fr-9th" not in opening.places,
        GDT: turn > TERRITORIALS_JOIN,
        BELGIEN: turn > germans.BELGIEN_ENDS,
    }
    found -= {army for army, over in ended.items() if over}
    return found & set(state.scenario.formations or found)


def set_the_clock(state: State) -> None:
    turn = state.turn
    state.happened = {name for name, since in _HAPPENED.items() if since <= turn}
    state.flooded = "flood tried" in state.happened
    state.bases = {
        army: moves[max(t for t in moves if t <= turn)] for army, moves in _BASES.items()
    }
    state.shells = {**siege.SHELLS, "barrage": MOST_TURNS}
    if turn <= TRUCKS_UNTIL:
        state.trucks = {
            army.id: army.trucks for army in state.components.armies.values() if army.trucks
        }
    if turn > ANTWERP_FELL:
        state.dates[allies.SURRENDER] = ANTWERP_FELL
        state.blown_bridges = frozenset({state.hexes.pontoon})
    railways.reset_bottlenecks(state, turn)
    if number := calendar.inter_phases_before(turn):
        inter_phase.allot(state, number)


def _lay_railways(state: State, opening: Opening) -> None:
    hexes = state.hexes
    turn = state.turn
    for each in state.components.structures:
        if 0 < each.blown <= turn and (each.kind == "yellow" or not 0 < each.repaired <= turn):
            state.demolished.add(each.name)
    working = hexes.named(*opening.german_railways.split()) | hexes.germany
    # Two turns are too few to bring a depot forward, so the engineers have done what 18.2 allows.
    if state.scenario.formations:
        working = hexes.everywhere
    state.rails["german"] = working & hexes.with_rail & state.german_ground
    closed = railways.cleared(state) if turn < railways.NORTH_REOPENS else NO_CELLS
    state.rails["entente"] = hexes.with_rail - state.german_ground - closed


def _hand_out_plans(state: State) -> None:
    for army in (state.components.armies[each] for each in state.armies):
        unmet = army.side == "german" and not any(holds(state, "german", h) for h in army.primary)
        early = state.turn <= _PLANS_UNTIL.get(army.id, germans.EAST_TURN if unmet else 0)
        if early and army.objectives:
            state.plans.add(army.id)
    if plans.FOURTH not in state.plans:
        state.plans.discard(plans.FIFTH)
    if state.turn <= plans.SIXTH_ARMY_FROM:
        state.plans.discard(plans.SIXTH)
        state.happened.add(plans.IDLE)


def _follow_own_set_up(state: State, scenario: str) -> None:
    """A user's `setup` table moves counters, and gives their side the hexes."""
    for row in state.components.tables.get("setup", ()):
        unit = state.components.number[row["unit"]]
        cell = state.hexes.number[row["hex"]]
        if row["scenario"] == scenario and state.cell[unit] >= 0:
            state.put(unit, cell)
            if state.side_of(unit) == "german":
                state.german_ground |= state.hexes.only(cell)
            else:
                state.german_ground -= state.hexes.only(cell)


def position_on(components: Components, scenario: str, turn: int, opening: Opening) -> State:
    state = State(components, scenario)
    state.turn = turn
    state.side = "entente"
    state.armies = _armies(state, opening)
    set_the_clock(state)
    deployment = Deployment(state, Roster(state, opening))
    deployment.settle_ground()
    deployment.place_troops()
    _lay_railways(state, opening)
    deployment.place_depots()
    deployment.place_trains()
    if turn == state.scenario.first_turn:
        _follow_own_set_up(state, scenario)
    if turn > ANTWERP_FELL + germans.RELEASE_TURNS:
        for unit in components.marked("Belgien"):
            state.put(unit, REMOVED)
    for side in SIDES:
        army_areas.draw(state, side)
        on_map = [unit for unit in state.on_map(side) if state.army[unit]]
        attachment.attach_by_area(state, [u for u in on_map if state.army[u] not in state.armies])
        for unit in on_map:
            counter = state.counter(unit)
            scouting = counter.type == CAVALRY and counter.nation != "Britain"
            if (
                components.armies[state.army[unit]].active > turn
                and not scouting
                and not counter.home
            ):
                state.inactive.add(unit)
            if turn >= TRENCHES_FROM and counter.infantry_formation and near_enemy(state, unit, 2):
                state.trenches[state.cell[unit]] = side
    state.push(Phase("entente", "preliminary"))
    return state


def with_options(state: State, options: Options) -> State:
    state.options = {name for name, chosen in options.items() if chosen}
    if plans.PLANS in state.options and not state.scenario.formations:
        _hand_out_plans(state)
    return state


@lru_cache(maxsize=8)
def _scenario(components: Components, scenario: str) -> State:
    found = components.scenarios[scenario]
    return position_on(components, scenario, found.first_turn, shipped_openings()[found.opens_on])


def set_up(components: Components, scenario: str, options: Options) -> State:
    return with_options(_scenario(components, scenario).copy(), options)


def set_up_table(components: Components) -> list[dict[str, str]]:
    """Where each scenario puts each counter that can move."""
    return [
        {"scenario": name, "unit": counter.id, "hex": components.hexes.ids[cell]}
        | {"provenance": "reconstructed"}
        for name in components.scenarios
        for counter, cell in zip(components.counters, _scenario(components, name).cell, strict=True)
        if cell >= 0 and counter.type != FORTRESS
    ]
