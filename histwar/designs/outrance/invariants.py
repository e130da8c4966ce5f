"""What can never be true of a position."""

from collections.abc import Iterator

from histwar.designs.outrance.components.counters import FORTRESS, TRAIN
from histwar.designs.outrance.position.stacking import overstacked
from histwar.designs.outrance.state import (
    NOT_IN_SCENARIO,
    OCCUPIED,
    PHASES,
    WORST_STATUS,
    State,
)


def _counter_faults(state: State) -> Iterator[str]:
    armies = state.components.armies
    sizes = {len(state.losses), len(state.status), len(state.army)}
    if sizes != {len(state.cell)}:
        yield "it does not hold each counter exactly once"
        return
    for counter, cell, losses, status, army in zip(
        state.components.counters, state.cell, state.losses, state.status, state.army, strict=True
    ):
        most = counter.steps if counter.type == FORTRESS else len(counter.attack) - 1
        if not 0 <= losses <= most or not 0 <= status <= (WORST_STATUS if counter.formation else 0):
            yield f"{counter.name} has an impossible strength or status"
        if counter.type != FORTRESS and (army not in armies or armies[army].side != counter.side):
            yield f"{counter.name} is with no army of its side"
        if cell < NOT_IN_SCENARIO:
            yield f"{counter.name} is nowhere"


def _map_faults(state: State) -> Iterator[str]:
    hexes = state.hexes
    if shared := state.hexes_with("german", OCCUPIED) & state.hexes_with("entente", OCCUPIED):
        yield f"both sides stand in {hexes.ids[shared.first()]}"
    for unit, second in state.second.items():
        if state.cell[unit] < 0 or second not in hexes.adjacent[state.cell[unit]]:
            yield f"{state.name(unit)} stands in two hexes that are apart"
    for unit, train in state.corps.items():
        if state.counter(train).type != TRAIN or state.army[unit] != state.army[train]:
            yield f"{state.name(unit)} is not in the army of its corps"
    for unit, target in state.prepared.items():
        if state.cell[unit] < 0 or target not in hexes.adjacent[state.cell[unit]]:
            yield f"{state.name(unit)} has prepared an attack on a hex that is not beside it"
    if state.rails["german"] & state.rails["entente"]:
        yield "both sides run trains on one railway"
    # The first thing after the other side's move, when nothing has yet been pushed back.
    if state.phase == "counter-movement" and not state.acted and not state.trails:
        mover = state.copy()
        mover.side = state.phasing
        yield from (f"{hexes.ids[cell]} is overstacked" for cell in overstacked(mover))


def faults(state: State) -> Iterator[str]:
    if state.scenario_id not in state.components.scenarios or state.phase not in PHASES:
        yield "its scenario or its phase is unknown"
    elif not 1 <= state.turn <= state.scenario.last_turn:
        yield f"there is no turn {state.turn}"
    yield from state.ending_faults()
    yield from _counter_faults(state)
    yield from _map_faults(state)
