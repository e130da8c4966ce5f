"""2.10 and 4.1: the discs that hold fortresses."""

from histwar.designs.germany_at_war.components.blocks import BELGIUM, FRANCE, GERMANY, INFANTRY
from histwar.designs.germany_at_war.position import control, fog
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Umpire, counted

FIREPOWER = 5
MOST_IN_A_FORTRESS = 5
DISCS = {FRANCE: 20, GERMANY: 10, BELGIUM: 5}


def spare_discs(state: State, nation: str) -> int:
    return DISCS.get(nation, 0) - sum(discs.count(nation) for discs in state.garrisons.values())


def build_bar(state: State, unit: int) -> str:
    """Why a block cannot build a garrison where it stands, or "" if it can."""
    block = state.components.blocks[unit]
    area = state.cell[unit]
    fortresses = state.components.areas.fortresses
    if area not in fortresses or state.holder(area) != block.side:
        return "A garrison is built in a fortress that your side controls."
    if block.kind != INFANTRY or block.nation not in DISCS:
        return "Only French, Belgian and German infantry can build a garrison."
    if state.steps[unit] == 1:
        return "A block cannot give up its last step."
    if len(state.garrisons.get(area, ())) >= MOST_IN_A_FORTRESS * fortresses[area]:
        return f"A fortress holds {MOST_IN_A_FORTRESS} garrisons."
    return "" if spare_discs(state, block.nation) else f"{block.nation} has no discs left."


def build(state: State, unit: int, umpire: Umpire) -> None:
    block = state.block(unit)
    area = state.cell[unit]
    state.steps[unit] -= 1
    state.turned_unseen.add(fog.sort_of(block.nation, INFANTRY))
    state.set_garrison(area, (*state.garrisons.get(area, ()), block.nation))
    fog.tell(state, unit, "4.1", f"gives up a step to garrison {state.place_name(area)}", umpire)


def remove(state: State, area: int, count: int, rule: str, umpire: Umpire, why: str = "") -> None:
    """The last built go first."""
    discs = state.garrisons[area]
    lost = min(count, len(discs))
    state.set_garrison(area, discs[: len(discs) - lost])
    umpire.say(rule, f"{state.place_name(area)} loses {counted(lost, 'garrison')}{why}.")
    control.settle(state, area, umpire)
