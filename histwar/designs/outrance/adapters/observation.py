"""What a side can see of the board, for the computer players."""

from histwar.designs.outrance.campaign import victory
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import FOLDER
from histwar.designs.outrance.components.counters import CAVALRY, FORT, FORTRESS, INFANTRY
from histwar.designs.outrance.position import condition, fog, railways
from histwar.designs.outrance.position.fortresses import position_level
from histwar.designs.outrance.state import DEMORALIZED, INEFFECTIVE, OCCUPIED, REMOVED, State
from histwar.designs.outrance.supply.tracing import RAILWAY_RANGE
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.sides import Side, enemy_of

SCALE = Scale(
    stride_km=60,
    corps=26,
    good_odds=2.0,
    poor_odds=1.1,
    bound_km=80,
    unsupplied_cost=0.4,
    caution=0.04,
    crowding=0.12,
    frontage_km=12,
    stretch=2.7,
    lag_days=3,
)
# What a counter under the top of a stack is taken for.
HIDDEN = 6.0
WORN = INEFFECTIVE - 1
# A depot, a corps train and its divisions can be strung out over this many hexes.
WAGON_RANGE = 11
_COVER = {"clear": 1.0, "steep mountain": 2.0}
IMPREGNABLE = 500.0
# The columns down which a further advance is sought, and by how many hexes.
LINES_OF_ADVANCE = (24, 30, 36)
NEXT_BOUND = 8
# The great cities are worth five objectives, but cannot be had for five times the troops.
RICHEST = 1.5


def seen(state: State, side: Side, cell: int) -> tuple[float, float]:
    """The enemy's likely strength in a hex: in defence, and on the march."""
    enemy = enemy_of(side)
    shown = fog.open_to_all(state, cell)
    hidden = min(len(state.stacks.get(cell, ())) - len(shown), 2) * HIDDEN
    held = mobile = hidden if any([state.counter(unit).combat for unit in shown]) else 0.0
    for unit in shown:
        share = (0.5 if unit in state.second else 1) * (
            0.5 if state.status[unit] >= DEMORALIZED else 1
        )
        held += share * condition.defence(state, unit)
        if state.counter(unit).type != FORT:
            mobile += share * condition.attack(state, unit)
    fortress = state.fortress(cell, enemy)
    if fortress is not None and fortress not in state.flipped:
        held += condition.defence(state, fortress) + (
            IMPREGNABLE if "magazine" in state.counter(fortress).special and bool(shown) else 0.0
        )
    cover = _COVER.get(state.hexes.terrain[cell], 1.2) + 0.35 * position_level(state, cell, enemy)
    return held * cover, mobile


def _prizes(state: State) -> dict[int, float]:
    number = state.hexes.number
    prizes = {
        number[name]: min(points / victory.OBJECTIVE_POINTS, RICHEST) / len(names)
        for names, points in victory.objectives(state)
        for name in names
    }
    return prizes if state.scenario.formations else prizes | {number[places.PARIS]: 3.0}


def _german_aims(state: State) -> dict[int, float]:
    """26.0 and 27.4: the objectives of its plans, and ground past its furthest advance."""
    if state.scenario.formations:
        return {}
    armies = (state.components.armies[army] for army in sorted(state.plans))
    names = [name for army in armies if army.side == "german" for name in army.primary]
    lead = max(victory.furthest_advance(state), 0) + NEXT_BOUND
    names += [f"{column}.{column + lead}" for column in LINES_OF_ADVANCE]
    return {state.hexes.number[name]: RICHEST for name in names if name in state.hexes.number}


def is_field_unit(state: State, unit: int) -> bool:
    """Whether it takes orders of its own, and does not just follow or stand guard."""
    counter = state.counter(unit)
    free = not counter.home and "loc" not in counter.special
    return free and counter.combat and (counter.formation or counter.size > 1)


def owes_attacks(state: State, army: str) -> bool:
    made = state.mandated_attacks.get(army, 0)
    return army in state.plans and made < state.components.armies[army].mandated_attacks


def _duties(state: State, side: Side) -> set[int]:
    """26.4.2: the enemy within reach of an army that cannot leave its plan until it attacks."""
    hexes = state.hexes
    units = state.on_map(side)
    own = (
        u for u in units if state.counter(u).type == INFANTRY and owes_attacks(state, state.army[u])
    )
    near = hexes.around(hexes.set_of(state.cell[unit] for unit in own), 3)
    return set(near & state.hexes_with(enemy_of(side), OCCUPIED))


def fortress_hexes(state: State, side: Side) -> dict[int, int]:
    """The enemy's fortresses, with the ruins that he could repair, and the hex of each."""
    return {
        unit: state.hexes.number[state.counter(unit).entry]
        for unit in state.components.of_type[FORTRESS]
        if state.side_of(unit) != side and state.cell[unit] != REMOVED
    }


def _forts(state: State, side: Side) -> list[int]:
    """A camp is taken a hex at a time: the most battered next, while those entered are held."""
    entered = []
    camps: dict[str, tuple[int, int]] = {}
    for unit, cell in fortress_hexes(state, side).items():
        counter = state.counter(unit)
        left = 0 if unit in state.flipped else counter.steps - state.losses[unit]
        if state.cell[unit] < 0 and cell in state.ground(side) and not counter.home:
            continue
        if state.stack(cell, side) and state.cell[unit] >= 0:
            entered.append(cell)
        elif not state.stack(cell, side):
            camp = counter.home or counter.id
            camps[camp] = min(camps.get(camp, (left, cell)), (left, cell))
    return entered + [cell for _, cell in camps.values()]


def observation(state: State, side: Side) -> Observation:
    hexes = state.hexes
    components = state.components
    enemies = list(state.hexes_with(enemy_of(side), OCCUPIED))
    strengths = {cell: seen(state, side, cell) for cell in enemies}
    troops = [
        Troops(
            unit,
            state.cell[unit],
            condition.attack(state, unit),
            state.army[unit],
            formations=state.counter(unit).formations,
            name=state.counter(unit).id,
            nation=state.counter(unit).nation,
            cavalry=state.counter(unit).type == CAVALRY,
            tied=True,
            corps=state.corps.get(unit, -1),
            worn=state.status[unit] >= WORN,
        )
        for unit in state.on_map(side)
        if is_field_unit(state, unit)
    ]
    in_supply = {}
    for army in {each.army for each in troops}:
        depot = state.cell[components.depot_of[army]] if army in components.depot_of else -1
        in_supply[army] = hexes.around(railways.operational(state, side, army), RAILWAY_RANGE)
        if depot >= 0:
            in_supply[army] |= hexes.disc(depot, WAGON_RANGE)
    return Observation(
        side,
        ground_of(components.graph, FOLDER),
        SCALE,
        *CALENDAR.days_of(state.turn),
        troops=troops,
        defence={cell: defence for cell, (defence, _) in strengths.items()},
        threat={cell: mobile for cell, (_, mobile) in strengths.items() if mobile},
        held=set(state.ground(side)),
        prizes=_german_aims(state) | _prizes(state) if side == "german" else _prizes(state),
        in_supply=lambda unit, cell: cell in in_supply[state.army[unit]],
        duties=_duties(state, side),
        forts=_forts(state, side),
    )
