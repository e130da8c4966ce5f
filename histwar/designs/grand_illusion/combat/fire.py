"""9.3 and 9.6.1: the fire in one column of the board. It changes nothing, so odds can run it."""

from collections.abc import Iterator

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import (
    ATTACK,
    ATTACK_RESERVE,
    DEFENCE,
    DEFENCE_RESERVE,
    Battle,
    Modifier,
    Note,
    Stack,
)
from histwar.designs.grand_illusion.components.counters import (
    BELGIUM,
    BRITAIN,
    CAVALRY,
    FORT,
    INFANTRY,
)
from histwar.designs.grand_illusion.state import State
from histwar.engine.dice import FACES
from histwar.engine.events import Umpire
from histwar.engine.masks import CellSet
from histwar.sides import enemy_of

MOUNTAIN_BONUS = 1


def concentric(state: State, battle: Battle) -> int:
    """9.2.3."""
    side = battle.attacker
    cell = battle.hex
    entered_from = CellSet(
        start for (start, end), who in state.blocked.items() if (end, who) == (cell, side)
    )
    around = state.map.beside[cell] & state.ground(side) & (state.combat[side] | entered_from)
    if len(around) >= 5:
        return 2
    return 1 if len(around) >= 3 else 0


def attack_modifiers(state: State, battle: Battle) -> Iterator[Modifier]:
    if battle.counterattack:
        yield Modifier(1, "9.2.4", "It is a counterattack")
        return
    terrain = state.map.terrain[battle.hex]
    if terrain and not battle.surprise_landing:
        yield Modifier(terrain, "9.3.1", "The ground")
    if battle.hex in state.trenches:
        yield Modifier(state.trenches[battle.hex], "9.7", "Trenches")
    if bonus := concentric(state, battle):
        yield Modifier(-bonus, "9.2.3", "A concentric attack")


def fort_helps(state: State, battle: Battle) -> bool:
    behind_walls = battle.hex in state.forts[enemy_of(battle.attacker)]
    return bool(behind_walls) and battle.fortune != "skirmish" and not battle.counterattack


class Column:
    """`steps` starts as the counters stand, and takes their hits."""

    def __init__(self, state: State, battle: Battle, column: int, umpire: Umpire) -> None:
        self._state = state
        self._battle = battle
        self._column = column
        self._umpire = umpire
        self.steps = {
            unit: state.steps[unit] for stack in battle.board[column::4] for unit in stack
        }
        self.notes: list[Note] = []

    def _stack(self, row: int) -> Stack:
        return self._battle.board[row + self._column]

    def _alive(self, stack: Stack) -> list[int]:
        return [unit for unit in stack if self.steps[unit]]

    def _kind(self, units: list[int]) -> str:
        return self._state.components.counters[units[0]].kind

    def _needs(self, firers: list[int], targets: list[int], attacking: bool) -> int:
        """The highest die that hits."""
        state = self._state
        battle = self._battle
        counters = self._state.components.counters
        if self._kind(targets) == FORT:
            return 1
        limit = sum([counters[unit].strength[-self.steps[unit]] for unit in firers])
        first = counters[firers[0]]
        if attacking:
            alpine = battle.hex in hexes.VOSGES and not battle.counterattack
            limit -= battle.attack_modifier
            if alpine and any("mountain" in counters[u].special for u in firers):
                limit += MOUNTAIN_BONUS
        else:
            stubborn = first.nation == BRITAIN or (first.nation, first.kind) == (BELGIUM, INFANTRY)
            limit += (len(firers) if stubborn else 0) + (
                1 if battle.fort_helps and first.kind != FORT else 0
            )
            if battle.elan:
                limit += state.map.terrain[battle.hex]
        return min(max(limit, 1), FACES - 1)

    def _shoot(self, row: int, at: int, rule: str, stack: Stack = ()) -> list[int]:
        """Those who are hit. `stack` says who fires, in a space that can hold several."""
        firers = self._alive(stack or self._stack(row))
        targets = self._alive(self._stack(at))
        if not firers or not targets:
            return []
        # 9.5.1: a fort that moves up from reserve can find cavalry opposite.
        if (self._kind(firers), self._kind(targets)) == (CAVALRY, FORT):
            return []
        needs = self._needs(firers, targets, row >= ATTACK)
        die = self._umpire.roll_against(needs)
        outcome = "hit" if die <= needs else "miss"
        who = " and ".join(map(self._state.name, firers))
        self._umpire.say(rule, f"{who}, needing {needs} or less, rolls {die}: a {outcome}.")
        self.notes.append(Note(row + self._column, f"Rolls {die}, needs {needs}: {outcome}"))
        return targets if die <= needs else []

    def _suffer(self, units: list[int]) -> None:
        for unit in units:
            self.steps[unit] -= 1

    def front_line(self) -> None:
        attackers = self._alive(self._stack(ATTACK))
        defenders = self._alive(self._stack(DEFENCE))
        if not attackers or not defenders:
            return
        if (self._kind(attackers), self._kind(defenders)) == (CAVALRY, INFANTRY):
            self._suffer(self._shoot(DEFENCE, ATTACK, "9.6.1"))
        struck = self._shoot(ATTACK, DEFENCE, "9.3.1")
        if self._battle.fortune == "attacker surprise":
            self._suffer(struck)
            struck = []
        self._suffer(struck + self._shoot(DEFENCE, ATTACK, "9.3.2"))

    def reserves(self) -> None:
        for row, at in ((ATTACK_RESERVE, DEFENCE), (DEFENCE_RESERVE, ATTACK)):
            for stack in self._battle.stacks_in(row + self._column):
                self._suffer(self._shoot(row, at, "9.3.4", stack))
