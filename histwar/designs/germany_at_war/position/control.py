"""2.6, 2.8 to 2.11 and 7.5.1.17: taking ground, and the valour that it brings."""

from collections.abc import Iterable

from histwar.designs.germany_at_war.components.blocks import POWERS, side_of
from histwar.designs.germany_at_war.position import sudden_death
from histwar.designs.germany_at_war.position.fog import conceal
from histwar.designs.germany_at_war.state import State
from histwar.engine.events import Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.position import SIDE_NAMES
from histwar.sides import Side, enemy_of


def leading_power(nations: list[str]) -> str:
    """2.11.1: the most numerous."""
    return max(POWERS, key=nations.count)


def power_in(state: State, side: Side, area: int) -> str:
    nations = [state.block(unit).nation for unit in state.stack(side, area)]
    return leading_power(nations or list(state.discs(side, area)))


def gain_valour(state: State, nation: str, points: int, rule: str, umpire: Umpire) -> None:
    side = side_of(nation)
    capital = state.components.areas.capitals.get(nation)
    if capital is not None and state.holder(capital) != side:
        umpire.say("2.9", f"{nation} gains no valour while its capital is lost.")
        return
    state.valour[nation] += points
    gained = counted(points, "valour point")
    umpire.say(rule, f"{nation} gains {gained}, and has {state.valour[nation]}.")
    sudden_death.check_valour(state, side, umpire)


def _conquer(state: State, area: int, nation: str, umpire: Umpire) -> None:
    areas = state.components.areas
    side = side_of(nation)
    state.german_ground ^= CellSet.of(area)
    if area in areas.worth:
        umpire.say("2.6", f"{SIDE_NAMES[side]} troops take {areas.names[area]}.")
        owner = areas.country[area]
        if areas.capitals.get(owner) == area and side_of(owner) != side:
            state.valour[owner] = 0
            umpire.say("2.9", f"{owner} has lost its capital, and with it any valour.")
        gain_valour(state, nation, areas.worth[area], "2.11", umpire)
    if area in areas.victory:
        sudden_death.check_areas(state, side, umpire)


def settle(state: State, area: int, umpire: Umpire) -> None:
    """After something has left an area: if only one side is still there, it is that side's."""
    if state.is_contested(area):
        return
    intruder = enemy_of(state.holder(area))
    if area in state.present[intruder]:
        _conquer(state, area, power_in(state, intruder, area), umpire)
    if state.face_up and not (state.battle and state.battle.area == area):
        conceal(state, set(state.stack(state.holder(area), area)).difference(state.active))


def go(state: State, unit: int, path: Iterable[int], umpire: Umpire) -> None:
    """Takes a block through some areas, and leaves it in the last."""
    block = state.components.blocks[unit]
    start = state.cell[unit]
    contested = state.contested
    *passed, end = path
    conceal(state, [unit])
    state.put(unit, end)
    if start in contested:
        settle(state, start, umpire)
    enemy = state.present[enemy_of(block.side)]
    german = block.side == "german"
    for area in (*passed, end):
        if (area in state.german_ground) != german and area not in enemy:
            _conquer(state, area, block.nation, umpire)
