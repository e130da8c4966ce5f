"""9.2.2 to 9.2.5: who may go where on the battle board."""

from histwar.designs.grand_illusion.components import calendar
from histwar.designs.grand_illusion.components.battle_record import (
    ATTACK,
    ATTACK_RESERVE,
    COLUMNS,
    DEFENCE,
    DEFENCE_RESERVE,
    Battle,
    Stack,
)
from histwar.designs.grand_illusion.components.counters import (
    BRIGADE,
    BRITAIN,
    CAVALRY,
    CORPS,
    FORT,
    FRANCE,
    INFANTRY,
)
from histwar.designs.grand_illusion.state import State
from histwar.sides import enemy_of

CAVALRY_RANK = 4
DISRUPTED_RANK = 5
FORT_RANK = 9


def defenders(state: State, battle: Battle) -> list[int]:
    side = enemy_of(battle.attacker)
    units = state.fighters(side, battle.hex)
    # 9.1.2: those who had no part in the attack have none in meeting the counterattack.
    bystanders = state.bystanders if battle.counterattack else ()
    return [
        *(unit for unit in units if unit not in bystanders),
        *state.of_kind(side, battle.hex, FORT),
    ]


def _driven_on(state: State, battle: Battle, unit: int) -> bool:
    early = state.turn <= calendar.PLAN_17_ENDS and state.counter(unit).nation == FRANCE
    return early and battle.fortune == "offensive to the limit"


def _is_mandated(battle: Battle) -> bool:
    """9.1.1: if so, all four of the attacker's spaces are for infantry corps."""
    return battle.mandated and not battle.counterattack


def rank(state: State, battle: Battle, unit: int, attacking: bool) -> int:
    """Its place in the order of placement, when it goes alone."""
    counter = state.components.counters[unit]
    if counter.kind == FORT:
        return FORT_RANK
    order = (
        3
        if counter.kind == CAVALRY
        else 0
        if counter.size == CORPS
        else 2
        if counter.size == BRIGADE
        else 1
    )
    if state.steps[unit] == 2:
        return order + 1
    return DISRUPTED_RANK + (order if attacking and _driven_on(state, battle, unit) else 0)


def waiting(state: State, battle: Battle, attacking: bool) -> list[int]:
    """Those not yet on the board, in the order of placement and then the strongest first."""
    placed = sum(battle.board, ())
    if attacking:
        reckless = battle.fortune == "offensive to the limit"
        counters = state.components.counters
        units = [
            unit
            for unit in battle.attackers
            if state.cell[unit] == battle.hex and (reckless or counters[unit].attacks)
        ]
        if _is_mandated(battle):
            units = [unit for unit in units if counters[unit].infantry_corps]
    else:
        units = defenders(state, battle)
    units = [unit for unit in units if unit not in placed]
    return sorted(
        units, key=lambda unit: (rank(state, battle, unit, attacking), -state.strength(unit))
    )


def width(battle: Battle) -> int:
    return 1 if battle.fortune == "skirmish" else COLUMNS


def _kind(state: State, stack: Stack) -> str:
    return state.components.counters[stack[0]].kind


def may_be_reserve(state: State, stack: Stack, against: Stack) -> bool:
    """9.2.5, 9.6.1 and 9.8.2."""
    counter = state.counter(stack[0])
    if counter.kind == CAVALRY:
        british = counter.nation == BRITAIN and _kind(state, against) == INFANTRY
        return state.steps[stack[0]] == 2 and (british or _kind(state, against) == CAVALRY)
    return counter.kind == FORT or state.steps[stack[0]] == 2


def reserve_spaces(state: State, battle: Battle, stack: Stack, attacking: bool) -> list[int]:
    """9.2.5: behind any column that is fighting, the emptiest first."""
    board = battle.board
    row, enemy_row = (ATTACK_RESERVE, DEFENCE) if attacking else (DEFENCE_RESERVE, ATTACK)
    spaces = [
        row + column
        for column in range(COLUMNS)
        if board[ATTACK + column] and may_be_reserve(state, stack, board[enemy_row + column])
    ]
    return sorted(spaces, key=lambda space: len(battle.stacks_in(space)))


def spaces_for(state: State, battle: Battle, unit: int, attacking: bool) -> list[int]:
    """Where it could go, whatever others should go first."""
    board = battle.board
    columns = range(width(battle))
    if not attacking:
        return [DEFENCE + column for column in columns if not board[DEFENCE + column]][:1]
    if sum(map(bool, board[ATTACK:])) >= width(battle):
        return []
    facing = [c for c in columns if board[DEFENCE + c] and not board[ATTACK + c]]
    if state.components.counters[unit].kind == CAVALRY:
        facing = [c for c in facing if _kind(state, board[DEFENCE + c]) != FORT]
    fresh = [
        c
        for c in facing
        if rank(state, battle, board[DEFENCE + c][0], attacking=False) < DISRUPTED_RANK
    ]
    if facing:
        return [ATTACK + column for column in fresh or facing]
    return reserve_spaces(state, battle, (unit,), attacking=True)


def partners(state: State, unit: int, others: list[int]) -> list[int]:
    counters = state.components.counters
    counter = state.components.counters[unit]
    if counter.bulk != 1:
        return []
    return [
        other
        for other in others
        if other != unit
        and counters[other].bulk == 1
        and (counters[other].nation, counters[other].kind) == (counter.nation, counter.kind)
        and state.steps[other] == state.steps[unit]
    ]


class Choices:
    """What one side may place next: for each counter, its spaces alone and in a pair."""

    def __init__(self, state: State, battle: Battle, attacking: bool) -> None:
        self.waiting = waiting(state, battle, attacking)
        self.alone: dict[int, list[int]] = {}
        self.paired: dict[int, list[int]] = {}
        self.obliged = False
        best = None
        by_sort: dict[tuple[str, str, int], list[int]] = {}
        for unit in self.waiting:
            counter = state.components.counters[unit]
            sort = (counter.kind, counter.nation, state.steps[unit])
            if sort not in by_sort:
                by_sort[sort] = spaces_for(state, battle, unit, attacking)
            spaces = by_sort[sort]
            if not spaces:
                continue
            order = rank(state, battle, unit, attacking)
            best = order if best is None else best
            if order == best:
                self.alone[unit] = spaces
                self.obliged |= not attacking or _must_attack(state, battle, unit, spaces)
            elif attacking and order == CAVALRY_RANK:
                duels = [
                    s
                    for s in spaces
                    if s < ATTACK_RESERVE and _kind(state, battle.board[s - COLUMNS]) == CAVALRY
                ]
                self.alone.update({unit: duels} if duels else {})
            if (order == best or order < DISRUPTED_RANK) and partners(state, unit, self.waiting):
                self.paired[unit] = spaces


def _must_attack(state: State, battle: Battle, unit: int, spaces: list[int]) -> bool:
    if _is_mandated(battle):
        return True
    if spaces[0] >= ATTACK_RESERVE:
        return False
    if state.steps[unit] == 1:
        return _driven_on(state, battle, unit)
    return state.counter(unit).kind == INFANTRY or not any(battle.board[ATTACK:])


def placed(battle: Battle, space: int, stack: Stack) -> Battle:
    after = battle.copy()
    after.board = (*battle.board[:space], stack, *battle.board[space + 1 :])
    return after


def added(battle: Battle, space: int, stack: Stack) -> Battle:
    """Whoever is already in the space stays there, as a stack of their own."""
    if not battle.board[space]:
        return placed(battle, space, stack)
    after = battle.copy()
    after.board += tuple(stack if c == space % COLUMNS else () for c in range(COLUMNS))
    return after


def as_suggested(state: State, battle: Battle, attacking: bool) -> Battle:
    """The strongest first, paired if that gets more into the fight. Nobody is risked needlessly."""
    while (choices := Choices(state, battle, attacking)).alone:
        unit, spaces = next(iter(choices.alone.items()))
        if attacking and not choices.obliged and spaces[0] < ATTACK_RESERVE:
            duel = _kind(state, battle.board[spaces[0] - COLUMNS]) == CAVALRY
            if any(battle.board[ATTACK:]) and not (duel and state.steps[unit] == 2):
                break
        rows = battle.board[ATTACK:] if attacking else battle.board[:ATTACK]
        crowded = len(choices.waiting) > width(battle) - sum(map(bool, rows))
        partner = partners(state, unit, choices.waiting)[:1] if crowded or attacking else []
        battle = added(battle, spaces[0], (unit, *partner))
    return battle
