"""9.3 to 9.7: from the counters on the map to a column of the combat table."""

from collections.abc import Callable, Iterator, Sequence

from histwar.designs.outrance.combat import resolution
from histwar.designs.outrance.combat.resolution import Attack, Shift
from histwar.designs.outrance.components import combat_table
from histwar.designs.outrance.components.counters import FORT
from histwar.designs.outrance.components.hexes import FORESTED, MOUNTAINOUS
from histwar.designs.outrance.position import condition, line_up
from histwar.designs.outrance.position.forces import size
from histwar.designs.outrance.position.fortresses import position_level
from histwar.designs.outrance.state import OCCUPIED, Battle, Fighter, State
from histwar.engine.events import Event, counted
from histwar.sides import Side, enemy_of

FLANKED_HEXES = 5
NAVAL_SHIFT = -2


def attacking_side(state: State, battle: Battle) -> Side:
    return state.side_of(battle.attackers[0].force[0])


def total(state: State, fighter: Fighter, value: Callable[[State, int], int]) -> float:
    """9.4 and 19.1.6: halved for want of ammunition, and for standing in two hexes."""
    whole = 0.0
    for unit in fighter.force:
        # 8.5.1: a fort needs no supply.
        supplied = fighter.supplied or state.counter(unit).type == FORT
        whole += value(state, unit) / (2 if unit in state.second else 1) / (1 if supplied else 2)
    return whole


def troops(state: State, fighters: Sequence[Fighter]) -> float:
    """In quarters of a division."""
    return sum(size(state, each.force) for each in fighters)


def by_force(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """A Force that fights from two hexes is still one Force."""
    found: dict[int, list[Fighter]] = {}
    for each in fighters:
        found.setdefault(each.force[0], []).append(each)
    return list(found.values())


def _crossing(state: State, halves: Sequence[Fighter], target: int) -> float:
    """9.3.2: once for a Force. One that attacks over two hexsides pays half for each."""
    return sum(line_up.hexside_penalty(state, each.cell, target) for each in halves) / len(halves)


def is_flanked(state: State, battle: Battle) -> bool:
    """9.5"""
    hexes = state.hexes
    target = battle.target
    side = attacking_side(state, battle)
    defenders = [unit for each in battle.defenders for unit in each.force]
    if battle.fortress is not None or any(state.counter(u).type == FORT for u in defenders):
        return False
    stack = [unit for unit in (*defenders, *battle.withheld) if state.counter(unit).combat]
    if troops(state, battle.attackers) < size(state, stack):
        return False
    formations = [
        each.force[0] for each in battle.attackers if state.counter(each.force[0]).formation
    ]
    watched = {c for u in formations for cell in state.cells_of(u) for c in hexes.neighbours[cell]}
    closed = [
        cell
        for cell in hexes.neighbours[target]
        if (cell in watched or cell in state.hexes_with(side, OCCUPIED))
        and cell not in state.hexes_with(enemy_of(side), OCCUPIED)
        and line_up.can_cross(state, cell, target)
        and hexes.river(cell, target) not in resolution.RIVER_SHIFT
    ]
    return len(closed) >= FLANKED_HEXES


def is_higher(state: State, cell: int, than: int) -> bool:
    """3.6.1"""
    hexes = state.hexes
    gentle = than in hexes.adjacent[cell] and hexes.side_terrain(cell, than) == "transition"
    return hexes.elevation[cell] > hexes.elevation[than] and not gentle


def _is_uphill(state: State, battle: Battle) -> bool:
    """3.6.2: an attack through forest does not count either way."""
    hexes = state.hexes
    target = battle.target
    cells = [a.cell for a in battle.attackers if hexes.side_terrain(a.cell, target) not in FORESTED]
    return bool(cells) and all(is_higher(state, target, cell) for cell in cells)


def _proficiency(state: State, fighters: Sequence[Fighter], target: int) -> int:
    """9.7.2"""
    in_mountains = state.hexes.terrain[target] in MOUNTAINOUS
    best = 0
    for each in fighters:
        counters = [state.counter(unit) for unit in each.force]
        alpine = in_mountains and any(["alpine" in counter.special for counter in counters])
        best = max(best, max([counter.proficiency for counter in counters]) + (1 if alpine else 0))
    return best


def _other_shifts(state: State, battle: Battle) -> Iterator[Shift]:
    rivers = (line_up.river_between(state, each.cell, battle.target) for each in battle.attackers)
    if columns := max(resolution.RIVER_SHIFT.get(river, 0) for river in rivers):
        yield Shift(columns, "9.6.1", "Every attacker crosses a wide river")
    if battle.naval_support:
        yield Shift(NAVAL_SHIFT, "21.2", "The navy's guns cover the defenders")
    if battle.bombardment:
        yield Shift(battle.bombardment, "20.5", "The bombardment has done its work")


def attack_in(state: State, battle: Battle) -> Attack:
    target = battle.target
    side = attacking_side(state, battle)
    fortress = battle.fortress
    defence = sum([total(state, each, condition.defence) for each in battle.defenders])
    in_camp = fortress is not None and side == "german" and target in state.components.camp_at
    old_tactics = state.turn <= resolution.OLD_TACTICS_UNTIL and not in_camp
    return Attack(
        forces=tuple(
            sum(total(state, each, condition.attack) for each in halves)
            - _crossing(state, halves, target)
            for halves in by_force(battle.attackers)
        ),
        defence=max(
            defence + (0 if fortress is None else condition.defence(state, fortress)), 0.25
        ),
        terrain=state.hexes.terrain[target],
        improved_position=position_level(state, target, enemy_of(side)),
        fortress=fortress is not None,
        uphill=_is_uphill(state, battle),
        flanked=is_flanked(state, battle),
        prepared=battle.prepared,
        attacker_proficiency=_proficiency(state, battle.attackers, target),
        defender_proficiency=_proficiency(state, battle.defenders, target),
        attacker_intense=battle.attacker_intense,
        defender_intense=battle.defender_intense,
        reroll_on=(1 if side == "entente" else 6) if old_tactics else None,
        other_shifts=tuple(_other_shifts(state, battle)),
    )


def working(state: State, battle: Battle) -> Iterator[Event]:
    attack = attack_in(state, battle)
    for each in (*battle.attackers, *battle.defenders):
        if not each.supplied:
            yield Event("9.4", f"{state.name(each.force[0])} has no ammunition: half strength.")
        if each.force[0] in state.second:
            yield Event("19.1.6", f"{state.name(each.force[0])} has half its strength in a hex.")
    for halves in by_force(battle.attackers):
        if penalty := _crossing(state, halves, battle.target):
            name = state.name(halves[0].force[0])
            yield Event("9.3.2", f"The crossing takes {penalty:g} from {name}.")
    yield from resolution.working(attack)


def odds_are_at_least(attack: Attack, column: str) -> bool:
    return resolution.final_odds(attack) >= combat_table.COLUMNS.index(column)


def retreat_words(hexes: int) -> str:
    return f"fall back {counted(hexes, 'hex', 'hexes')}" if hexes else "hold"
