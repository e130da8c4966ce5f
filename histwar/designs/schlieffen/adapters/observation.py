"""What a side can see of the board, for the computer players."""

from collections import defaultdict
from collections.abc import Container, Mapping

from histwar.designs.schlieffen.combat import plan_xvii
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import FOLDER
from histwar.designs.schlieffen.components.counters import BELGIUM, CORPS, FORT, FRANCE, GERMANY
from histwar.designs.schlieffen.position.fog import open_to_all
from histwar.designs.schlieffen.position.zones import barred_to_lines, enemy
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import RANGE, Network
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import Observation, Scale, Troops
from histwar.engine.paths import spread
from histwar.sides import Side

# What a counter under the top of a stack is taken for.
HIDDEN = 2.6
SCALE = Scale(
    stride_km=62,
    corps=4,
    good_odds=3.2,
    poor_odds=1.6,
    bound_km=130,
    unsupplied_cost=1.4,
    caution=0.06,
    crowding=0.03,
    lag_days=5,
)


def seen(state: State, cell: int) -> tuple[float, float]:
    """An enemy stack's likely strength: in defence, and on the march."""
    shown = open_to_all(state, cell)
    factors = {unit: state.counter(unit).factors[-state.steps[unit]] for unit in shown}
    corps = state.of_kind(shown, CORPS)
    hidden = HIDDEN * (len(state.stacks[cell]) - len(shown)) if corps else 0
    return sum(factors.values()) + min(hidden, 5), sum(factors[unit] for unit in corps) + hidden


def prizes(state: State) -> dict[int, float]:
    hexes = state.components.hexes
    cities = dict.fromkeys(sorted(hexes.victory_cities), 1.0)
    return cities | dict.fromkeys(sorted(hexes.cities & hexes.germany | hexes.paris), 4.0)


def supplied_hexes(state: State, side: Side) -> dict[str, set[int]]:
    """By nation, where a corps would be in supply. It opens an enemy zone by standing in it."""
    hexes = state.components.hexes
    network = Network(state, side)
    occupied = enemy(state, side).occupied
    barred = barred_to_lines(state, side)
    found = defaultdict(set, {BELGIUM: set(hexes.belgium)})
    for nation, headquarters in state.components.headquarters_of.items():
        cells = [state.cell[unit] for unit in headquarters if network.has_own_line(unit)]
        steps, budget = hexes.steps, RANGE
        if nation == FRANCE:
            steps, budget = hexes.railways.french_half_steps, 2 * RANGE
        if nation == GERMANY:
            cells += sorted(hexes.cities & hexes.germany & network.reached(nation))
        found[nation] |= network.reached(nation)
        found[nation].update(spread(cells, steps, budget, occupied, barred).cost)
    return found


def _duties(state: State, side: Side) -> Container[int]:
    """4.4: the hexes of Germany, once the attacks that are owed there cannot be put off."""
    owed = plan_xvii.plan_xvii_owed(state) if side == "entente" else 0
    hexes = state.components.hexes
    pressing = owed and owed >= 2.3 * (calendar.DEADLINE - state.turn - 1)
    return hexes.germany - hexes.cities if pressing else ()


def _vital(state: State, side: Side) -> dict[int, float]:
    hexes = state.components.hexes
    cells = hexes.cities & hexes.germany if side == "german" else hexes.paris
    forts = {cell: state.of_kind(state.stacks.get(cell, ()), FORT) for cell in sorted(cells)}
    return {
        cell: sum([state.counter(fort).factors[-state.steps[fort]] for fort in units])
        for cell, units in forts.items()
    }


def observation(state: State, side: Side, supplied: Mapping[str, Container[int]]) -> Observation:
    """`supplied` is read each time that it is asked, as the headquarters move before the corps."""
    hexes = state.components.hexes
    defence = {}
    threat = {}
    for cell in sorted(enemy(state, side).occupied):
        held, threat[cell] = seen(state, cell)
        columns = state.components.defence_shifts[hexes.terrain[cell]]
        if cell in hexes.fortresses:
            columns += 1
        defence[cell] = held * (1 + 0.3 * columns)
    troops = [
        Troops(
            unit=unit,
            cell=state.cell[unit],
            strength=counter.factors[-state.steps[unit]],
            army=counter.army,
            formations=counter.formations,
            name=counter.id,
            nation=counter.nation,
            cavalry=counter.symbol == "cavalry",
        )
        for unit in state.on_map(side)
        if (counter := state.counter(unit)).kind == CORPS
    ]
    return Observation(
        side,
        ground_of(state.components.graph, FOLDER),
        SCALE,
        *CALENDAR.days_of(state.turn),
        troops=troops,
        defence=defence,
        threat={cell: mobile for cell, mobile in threat.items() if mobile},
        held=set(state.german_ground) if side == "german" else hexes.all - state.german_ground,
        prizes=prizes(state),
        in_supply=lambda unit, cell: cell in supplied[state.counter(unit).nation],
        duties=_duties(state, side),
        vital=_vital(state, side),
        forts=[cell for cell in defence if state.of_kind(state.stacks[cell], FORT)],
    )
