"""What a side can see of the board, and where its blocks could go, for the computer players."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from histwar.designs.germany_at_war.combat import firepower
from histwar.designs.germany_at_war.components.areas import GREAT_BRITAIN, MINOR
from histwar.designs.germany_at_war.components.blocks import (
    BELGIUM,
    BRITAIN,
    CAVALRY,
    FRANCE,
    GERMANY,
    LEADER,
    STATIC,
)
from histwar.designs.germany_at_war.components.calendar import CALENDAR, MOBILISED
from histwar.designs.germany_at_war.components.catalogue import FOLDER
from histwar.designs.germany_at_war.movement.reachability import routes_of
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.tracing import in_touch
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Approach, Observation, Scale, Troops
from histwar.sides import Side, enemy_of

SCALE = Scale(
    stride_km=95,
    corps=4,
    good_odds=1.05,
    poor_odds=1.0,
    bound_km=170,
    unsupplied_cost=2,
    caution=0.03,
    crowding=0.04,
    heaviest_attack=21,
    lag_days=3,
)
# The army of the white blocks, which any French leader commands.
RESERVE = "fr-reserve"
DAYS_OF_AN_ORDER = 7
# Where a block attacks from if it is in the area already, and so needs no room.
IN_PLACE = -1
# In strides. The Entente can seldom beat a full area, so it looks further for one that is not.
SALLY = 1.6
# What a garrison adds to a defence.
GARRISON = 5
# What a block that stands with its back turned is taken for.
HIDDEN = {GERMANY: 4.0, FRANCE: 3.1, BRITAIN: 4.0, BELGIUM: 2.2}


class Strength(NamedTuple):
    in_defence: float
    on_the_march: float


def guesses(state: State, side: Side, area: int) -> list[float]:
    """The likely strength of each enemy block in an area."""
    return [
        state.face(unit).strength if unit in state.face_up else HIDDEN[state.block(unit).nation]
        for unit in state.stack(enemy_of(side), area)
    ]


def seen(state: State, side: Side, area: int) -> Strength:
    """The enemy's likely strength in an area."""
    stack = state.stack(enemy_of(side), area)
    blocks = sum(guesses(state, side, area))
    ground = 0.8 * len(stack) * state.components.areas.bonus[area]
    viewer = state.side
    state.side = side
    works = firepower.total(firepower.open_defence(state, area))
    state.side = viewer
    return Strength(in_defence=blocks + ground + works, on_the_march=blocks)


def _prizes(state: State) -> dict[int, float]:
    areas = state.components.areas
    prizes = {area: 0.8 * worth for area, worth in sorted(areas.worth.items())}
    for area in areas.victory:
        prizes[area] = prizes.get(area, 0) + 1
    return prizes


def rounds_in_hand(state: State, side: Side) -> int:
    """How many times its leaders could be activated, on average. At least once."""
    leaders = [unit for unit in state.components.leaders_of[side] if state.cell[unit] >= 0]
    steps = [state.steps[unit] - 1 for unit in leaders]
    return max(round(sum(steps) / max(len(steps), 1)), 1)


def _days(state: State, share: float) -> tuple[date, date]:
    first, last = CALENDAR.days_of(state.turn)
    first = max(first, MOBILISED)
    end = first + (last - first) * min(share, 1)
    return end - timedelta(DAYS_OF_AN_ORDER - 1), end


def observation(state: State, side: Side, share: float, arriving: dict[int, int]) -> Observation:
    """A month has no days, so the orders are for when a `share` of it has gone.

    `arriving` gives areas to blocks that are off the map.
    """
    components = state.components
    present = tuple(state.present[enemy_of(side)])
    strengths = {area: seen(state, side, area) for area in present}
    troops = [
        Troops(
            unit=unit,
            cell=arriving.get(unit, state.cell[unit]),
            strength=state.face(unit).strength,
            army=b.army,
            formations=b.formations,
            name=b.id,
            nation=b.nation,
            cavalry=b.kind == CAVALRY,
            tied=b.army != RESERVE,
            worn=state.steps[unit] == 1 < len(b.faces),
        )
        for unit in (*state.on_map(side), *arriving)
        if (b := state.block(unit)).kind != LEADER and b.special != STATIC
    ]
    first, last = _days(state, share)
    ground = state.german_ground if side == "german" else components.areas.all ^ state.german_ground
    # Wherever it marches it takes the ground, and so keeps its line.
    in_supply = {nation: in_touch(state, nation) for nation in HIDDEN}
    in_supply = {
        nation: components.areas.around(components.areas.around(areas))
        for nation, areas in in_supply.items()
    }
    return Observation(
        side=side,
        ground=ground_of(components.graph, FOLDER),
        scale=SCALE if side == "german" else SCALE._replace(sally=SALLY),
        first_day=first,
        last_day=last,
        troops=troops,
        defence={area: defence for area, (defence, _) in strengths.items()},
        threat={area: mobile for area, (_, mobile) in strengths.items() if mobile},
        held=set(ground),
        prizes=_prizes(state),
        forts=[area for area in present if state.garrisons.get(area)],
        # Most victory areas win, so those with fortresses are not to be lost.
        vital={
            area: GARRISON * len(state.garrisons[area])
            for area in components.areas.victory
            if area in ground and area in state.garrisons
        },
        in_supply=lambda unit, area: area in in_supply[state.block(unit).nation],
    )


def open_areas(state: State, unit: int, points: int, by_sea: bool) -> list[int]:
    """Where it could end a move without a battle, its own area first."""
    areas = state.components.areas
    here = state.cell[unit]
    side = state.side
    if areas.terrain[here] == GREAT_BRITAIN:
        ports = (areas.landings & state.safe(side)) - state.full[side]
        return [here, *ports] if by_sea else [here]
    closed = state.full[side] | state.present[enemy_of(side)]
    return [here, *(a for a in routes_of(state, unit, points).ends if a not in closed)]


def approaches(state: State, units: Iterable[int], extra: int) -> dict[int, list[Approach]]:
    """By the area attacked. `extra` is the movement that an activated leader adds."""
    ways: dict[int, list[Approach]] = defaultdict(list)
    # 7.2.3: the pontoons save a point, but are not laid until the blocks move.
    if state.surprise and state.segment != "movement":
        extra += 1
    for unit in units:
        here = state.cell[unit]
        strength = state.face(unit).strength
        if state.is_contested(here):
            ways[here].append(Approach(unit, IN_PLACE, strength))
        routes = routes_of(state, unit, state.block(unit).movement + extra)
        for target, origin in (routes.approaches | routes.detours).items():
            river = state.components.areas.rivers[origin][target] - (1 if state.surprise else 0)
            share = 1 if river < MINOR or state.is_contested(target) else 0.5 / river
            ways[target].append(Approach(unit, target, share * strength))
    return dict(sorted(ways.items()))
