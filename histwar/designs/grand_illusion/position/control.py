"""8.3, 8.4.5, 9.4.4 and 9.5.3: all that follows at once from who stands in a hex."""

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    FORT,
    GERMANY,
    HEADQUARTERS,
    INFANTRY,
)
from histwar.designs.grand_illusion.position import paris_in_danger, victory_points
from histwar.designs.grand_illusion.position.condition import eliminate, flip_headquarters
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply, is_supplied
from histwar.engine.events import Umpire
from histwar.engine.masks import mask_of, members
from histwar.engine.position import SIDE_NAMES
from histwar.sides import SIDES, Side, enemy_of

_WORTH_TELLING = hexes.PLAN_17 | hexes.GERMAN_PRIZES | 1 << hexes.PARIS | 1 << hexes.TRIER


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
        alone = not state.combat[enemy_of(side)] >> cell & 1 and not state.besieged >> cell & 1
        if alone and not neutral_shore and can_besiege(state, side, cell):
            state.besieged |= 1 << cell
            umpire.say("9.5.3", f"{state.place_name(cell)} is besieged.")


def _lift_sieges(state: State, umpire: Umpire) -> None:
    for cell in members(state.besieged):
        besieger: Side = "german" if state.forts["entente"] >> cell & 1 else "entente"
        if not can_besiege(state, besieger, cell):
            state.besieged ^= 1 << cell
            umpire.say("9.5.3", f"The siege of {state.place_name(cell)} is over.")


def _take(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    bit = 1 << cell
    state.german_ground ^= bit
    state.cavalry_ground &= ~bit
    state.cavalry_ground |= bit & state.combat[side] & ~state.infantry[side]
    if _WORTH_TELLING & bit:
        umpire.say("8.3.3", f"{SIDE_NAMES[side]} troops take {state.place_name(cell)}.")
        victory_points.hex_taken(state, side, cell, umpire)


def _claim(state: State, side: Side, claims: int, umpire: Umpire) -> bool:
    """`claims` are the enemy's hexes in which only this side has troops or free forts."""
    taken = False
    for cell in members(claims):
        # A fort whose besiegers have gone takes its hex back.
        free_fort = (state.forts[side] & ~state.besieged) >> cell & 1
        if free_fort or any(is_supplied(state, u) for u in state.fighters(side, cell)):
            _take(state, side, cell, umpire)
            taken = True
    return taken


def _refuge(state: State, side: Side, cell: int) -> int | None:
    """The nearest hex with supplied friends and no battle, by a friendly path."""
    barred = mask_of(attack.hex for attack in state.attacks) | 1 << cell
    seen = ring = 1 << cell
    while ring := state.map.around(ring) & state.ground(side) & ~seen:
        seen |= ring
        for there in members(ring & state.combat[side] & ~barred):
            if any(is_supplied(state, unit) for unit in state.fighters(side, there)):
                return there
    return None


def _drive_off_staff(state: State, side: Side, cell: int, umpire: Umpire) -> None:
    if state.combat[enemy_of(side)] >> cell & 1:
        for guns in state.of_kind(side, cell, ARTILLERY):
            eliminate(state, guns, "9.5.4", umpire, ", being alone with the enemy")
    for staff in state.of_kind(side, cell, HEADQUARTERS):
        refuge = _refuge(state, side, cell)
        if refuge is None:
            eliminate(state, staff, "9.4.4", umpire, ", having no way out")
        else:
            state.put(staff, refuge)
            umpire.say("9.4.4", f"{state.name(staff)} escapes to {state.place_name(refuge)}.")
            flip_headquarters(state, state.stack(side, refuge), "9.4.4", "the retreat", umpire)


def settle(state: State, umpire: Umpire) -> None:
    state.open_hexes = {}
    if state.besieged:
        _lift_sieges(state, umpire)
    ours = state.holding("german")
    theirs = state.holding("entente")
    # One hex taken can bring supply to the troops in another.
    while claims := (ours ^ theirs) & (ours ^ state.german_ground):
        if not _claim(state, "german", claims & ours, umpire) | _claim(
            state, "entente", claims & theirs, umpire
        ):
            break
    combat = state.combat
    infantry = state.infantry
    german = state.german_ground
    state.cavalry_ground &= ~(infantry["german"] & german | infantry["entente"] & ~german)
    for side in SIDES:
        if alone := state.staff[side] & ~combat[side]:
            for cell in members(alone & state.enemy_in(side)):
                _drive_off_staff(state, side, cell, umpire)
    for (start, end), side in list(state.blocked.items()):
        if not combat[side] >> end & 1 or (german >> start & 1) != (side == "german"):
            del state.blocked[start, end]
    near = 0 if state.danger_turn else combat["german"] & state.map.near_paris
    if near and near & in_supply(state, GERMANY):
        paris_in_danger.declare_emergency(state, umpire)


def blocked_from(state: State, side: Side, cell: int) -> int:
    """The hexes beside one that lie across a hexside blocked by the enemy."""
    found = 0
    for (start, end), blocker in state.blocked.items():
        if blocker != side and cell in (start, end):
            found |= 1 << start + end - cell
    return found
