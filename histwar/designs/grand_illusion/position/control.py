"""8.3, 8.4.5, 9.4.4 and 9.5.3: all that follows at once from who stands in a hex."""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    FORT,
    GERMANY,
    HEADQUARTERS,
    INFANTRY,
)
from histwar.designs.grand_illusion.position import (
    closed_hexes,
    paris_in_danger,
    stacking,
    victory_points,
)
from histwar.designs.grand_illusion.position.condition import eliminate, flip_headquarters
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply, is_supplied
from histwar.engine.events import Umpire
from histwar.engine.masks import NO_CELLS, CellSet, members
from histwar.engine.position import SIDE_NAMES
from histwar.sides import SIDES, Side, enemy_of

_WORTH_TELLING = hexes.PLAN_17 | hexes.GERMAN_PRIZES | CellSet.of(hexes.PARIS, hexes.TRIER)


def can_besiege(state: State, side: Side, cell: int) -> bool:
    counters = state.components.counters
    forts = state.of_kind(enemy_of(side), cell, FORT)
    large = any(["large garrison" in counters[fort].special for fort in forts])
    for unit in state.stack(side, cell) if forts else ():
        counter = counters[unit]
        if counter.kind == INFANTRY and state.steps[unit] == 2 and (counter.bulk == 2 or not large):
            return True
    return False


def lay_siege(state: State, cell: int, umpire: Umpire) -> None:
    neutral_shore = cell == hexes.ANTWERP and "invade_holland" not in state.options
    for side in SIDES:
        alone = cell not in state.combat[enemy_of(side)] and cell not in state.besieged
        if alone and not neutral_shore and can_besiege(state, side, cell):
            state.besieged |= CellSet.of(cell)
            umpire.say("9.5.3", f"{state.place_name(cell)} is besieged.")


def _lift_sieges(state: State, umpire: Umpire) -> None:
    for cell in state.besieged:
        besieger: Side = "german" if cell in state.forts["entente"] else "entente"
        if not can_besiege(state, besieger, cell):
            state.besieged ^= CellSet.of(cell)
            umpire.say("9.5.3", f"The siege of {state.place_name(cell)} is over.")


def _take(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    state.german_ground ^= CellSet.of(cell)
    state.cavalry_ground -= CellSet.of(cell)
    state.cavalry_ground |= (CellSet.of(cell) & state.combat[side]) - state.infantry[side]
    if cell in _WORTH_TELLING:
        umpire.say("8.3.3", f"{SIDE_NAMES[side]} troops take {state.place_name(cell)}.")
        victory_points.hex_taken(state, side, cell, umpire)


def _claim(state: State, side: Side, claims: tuple[int, ...], umpire: Umpire) -> bool:
    """`claims` are the enemy's hexes in which only this side has troops or free forts."""
    taken = False
    for cell in claims:
        # A fort whose besiegers have gone takes its hex back.
        free_fort = cell in state.forts[side] - state.besieged
        if free_fort or any(is_supplied(state, u) for u in state.fighters(side, cell)):
            _take(state, side, cell, umpire)
            taken = True
    return taken


def _refuge(state: State, headquarters: int) -> int | None:
    """9.4.4: the nearest hex with supplied friends and no battle, by a friendly path."""
    side = state.counter(headquarters).side
    cell = state.cell[headquarters]
    alone = (headquarters,)
    ground = state.ground(side) - closed_hexes.closed_to(state, alone)
    abroad = closed_hexes.out_of_belgium(state, cell, alone)
    battles = CellSet(attack.hex for attack in state.attacks)
    refuges = []
    seen = ring = CellSet.of(cell)
    while ring := (state.map.around(ring) & ground) - seen:
        seen |= ring
        found = [
            there
            for there in ring - battles
            if any(is_supplied(state, unit) for unit in state.fighters(side, there))
        ]
        refuges += sorted(found, key=abroad.__contains__)
    return min(refuges, key=lambda c: stacking.british_in_paris(state, c, alone), default=None)


def _drive_off_support(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    if cell in state.combat[enemy_of(side)]:
        for guns in state.of_kind(side, cell, ARTILLERY):
            eliminate(state, guns, "9.5.4", umpire, ", being alone with the enemy")
    for headquarters in state.of_kind(side, cell, HEADQUARTERS):
        refuge = _refuge(state, headquarters)
        if refuge is None:
            eliminate(state, headquarters, "9.4.4", umpire, ", having no way out")
        else:
            state.put(headquarters, refuge)
            umpire.say(
                "9.4.4", f"{state.name(headquarters)} escapes to {state.place_name(refuge)}."
            )
            flip_headquarters(state, state.stack(side, refuge), "9.4.4", "the retreat", umpire)


def settle(state: State, umpire: Umpire) -> None:
    state.open_hexes = {}
    if state.besieged:
        _lift_sieges(state, umpire)
    # This follows every step of every move, so it works on the sets' bits.
    combat = state.combat
    unbesieged = ~state.besieged.bits
    german = combat["german"].bits | (state.forts["german"].bits & unbesieged)
    entente = combat["entente"].bits | (state.forts["entente"].bits & unbesieged)
    # One hex taken can bring supply to the troops in another.
    while claims := (german ^ entente) & (german ^ state.german_ground.bits):
        german_gain = _claim(state, "german", members(claims & german), umpire)
        entente_gain = _claim(state, "entente", members(claims & entente), umpire)
        if not german_gain and not entente_gain:
            break
    ground = state.german_ground
    infantry_at_home = state.infantry["german"].bits & ground.bits
    infantry_at_home |= state.infantry["entente"].bits & ~ground.bits
    if state.cavalry_ground.bits & infantry_at_home:
        state.cavalry_ground -= CellSet.from_bits(infantry_at_home)
    for side in SIDES:
        if alone := state.support[side].bits & ~combat[side].bits:
            for cell in members(alone & state.enemy_in(side).bits):
                _drive_off_support(state, side, cell, umpire)
    for (start, end), side in list(state.blocked.items()):
        german_start = ground.bits >> start & 1 == 1
        if not combat[side].bits >> end & 1 or german_start != (side == "german"):
            del state.blocked[start, end]
    near = 0 if state.danger_turn else combat["german"].bits & state.map.near_paris.bits
    if near and near & in_supply(state, GERMANY).bits:
        paris_in_danger.declare_emergency(state, umpire)


def blocked_from(state: State, side: Side, cell: int) -> CellSet:
    """The hexes beside one that lie across a hexside blocked by the enemy."""
    found = NO_CELLS
    for (start, end), blocker in state.blocked.items():
        if blocker != side and cell in (start, end):
            found |= CellSet.of(end if cell == start else start)
    return found
