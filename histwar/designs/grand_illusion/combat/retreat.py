"""9.4 and 12.6: retreats."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.counters import (
    BELGIUM,
    BRITAIN,
    CAVALRY,
    HEADQUARTERS,
)
from histwar.designs.grand_illusion.decisions import (
    SidesChoice,
    cell_name,
    names,
    piece_name,
    prompt_at,
)
from histwar.designs.grand_illusion.position import closed_hexes, control, stacking
from histwar.designs.grand_illusion.position.condition import eliminate, flip_headquarters, hit
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply.tracing import in_supply_for
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import WAITING
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

STAND = Action("stand")
GIVE_WAY = Action("give-way")
TRAPPED = Action("trapped")
THROUGH_CAVALRY = 5
LOST_AT_SEA_FROM = 5
NAMUR_RETURNS_AFTER = 5


def _priority(state: State, side: Side, cell: int) -> int | None:
    enemy = enemy_of(side)
    if state.holder(cell) == side:
        return 2 if state.holds(enemy, cell) else 1
    if not state.holds(enemy, cell):
        return 3
    if cell in state.infantry[enemy] | state.forts[enemy]:
        contested = state.combat[side] - CellSet(attack.hex for attack in state.attacks)
        return 4 if cell in contested else None
    return THROUGH_CAVALRY


def ways_back(
    state: State,
    side: Side,
    here: int,
    units: tuple[int, ...],
    forced: bool,
    barred: CellSet = NO_CELLS,
) -> list[int]:
    """Of the open hexes, those that come first by 9.4.3. Other rules break its ties."""
    supplied = in_supply_for(state, units[0])
    abroad = closed_hexes.out_of_belgium(state, here, units)
    barred |= control.blocked_from(state, side, here) | closed_hexes.closed_to(state, units)
    ranks = {}
    for cell in state.map.beside[here] - barred:
        priority = _priority(state, side, cell)
        paris = stacking.british_in_paris(state, cell, units)
        # 8.4.7: only a retreat that they have to make takes them there.
        if priority is not None and (forced or not (paris or cell in abroad)):
            full = not stacking.has_room(state, side, cell, units)
            ranks[cell] = (paris, priority, cell in abroad, cell not in supplied, full)
    best = min(ranks.values(), default=None)
    return [cell for cell in ranks if ranks[cell] == best]


@dataclass(slots=True)
class TakeHit(SidesChoice):
    units: tuple[Unit, ...]
    rule: str
    reason: str

    def actions(self, state: State) -> list[Action]:
        alive = [unit for unit in self.units if state.cell[unit] >= 0]
        return state.components.unit_actions(
            "hit", sorted(alive, key=lambda unit: -state.steps[unit])
        )

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        hit(state, state.components.unit_in(action), self.rule, umpire)
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        return prompt_at(
            state, state.cell[self.units[0]], self.rule, f"{self.reason} Choose who takes a hit."
        )

    def label(self, state: State, action: Action) -> str:
        verb = "Disrupt" if state.steps[state.components.unit_in(action)] == 2 else "Eliminate"
        return f"{verb} {piece_name(state, action)}"

    def objection(self, state: State, action: Action) -> Event:
        return Event(self.rule, f"{self.reason} One of the counters offered has to take a hit.")


def _send_away(state: State, unit: int, turns: int) -> None:
    state.put(unit, WAITING)
    state.due[unit] = state.turn + turns


def _take_to_the_sea(state: State, unit: int, umpire: Umpire) -> None:
    counter = state.counter(unit)
    modifier = {BRITAIN: -1, BELGIUM: 3}.get(
        counter.nation, 2 if "territorial" in counter.special else 0
    )
    roll = umpire.roll() + modifier
    if roll >= LOST_AT_SEA_FROM:
        eliminate(state, unit, "9.4.5", umpire, " on the beaches")
        return
    _send_away(state, unit, max(roll, 1) + 1)
    state.steps[unit] = 1
    state.entry[unit] = "variable"
    umpire.say("9.4.5", f"{counter.name} escapes by sea, and returns on turn {state.due[unit]}.")


@dataclass(slots=True)
class Retreat(SidesChoice):
    hex: Cell
    units: tuple[Unit, ...]
    forced: bool
    # The hex that they came from, if they have been pushed on from an overstacked one.
    spilt_from: Cell | None

    def _present(self, state: State) -> tuple[int, ...]:
        return tuple(unit for unit in self.units if state.cell[unit] == self.hex)

    def _cells(self, state: State, units: tuple[int, ...]) -> list[int]:
        if self.spilt_from is None:
            return ways_back(state, self.who, self.hex, units, self.forced)
        behind = CellSet.of(self.spilt_from)
        return ways_back(state, self.who, self.hex, units, forced=True, barred=behind)

    def _may_split(self, state: State, fighters: list[int], cells: list[int]) -> bool:
        """Whether going singly could make any difference."""
        if len(cells) > 1 or any(
            not stacking.has_room(state, self.who, c, fighters) for c in cells
        ):
            return True
        return any(self._cells(state, (unit,)) != cells for unit in fighters)

    def actions(self, state: State) -> list[Action]:
        components = state.components
        units = self._present(state)
        fighters = [unit for unit in units if components.counters[unit].fights]
        cells = self._cells(state, units) if fighters else []
        sailors = [u for u in fighters if self.forced and "namur" in components.counters[u].special]
        actions = [components.on_cells("retreat")[cell] for cell in cells] or [TRAPPED]
        if len(fighters) > 1 and self._may_split(state, fighters, cells):
            actions += components.unit_actions("only", fighters)
        return actions + components.unit_actions("go-by-sea", sailors)

    def _move(self, state: State, cell: int, umpire: Umpire) -> None:
        units = self._present(state)
        side = self.who
        fighters = tuple(unit for unit in units if state.counter(unit).fights)
        crowded = not stacking.has_room(state, side, cell, units)
        enemy = enemy_of(side)
        through_cavalry = _priority(state, side, cell) == THROUGH_CAVALRY
        closed_hexes.note_entry(state, side, cell)
        state.put_all(units, cell)
        umpire.say(
            "9.4.3",
            f"{names(state, units)} retreat{'s' if len(units) == 1 else ''} "
            f"to {state.place_name(cell)}.",
        )
        if any(state.counter(unit).kind == HEADQUARTERS for unit in units):
            flip_headquarters(state, state.stack(side, cell), "9.4.4", "the retreat", umpire)
        if crowded and self.spilt_from is not None:
            for unit in fighters:
                eliminate(state, unit, "9.4.3", umpire, " for want of room")
        elif crowded:
            reason = "The hex is full, so they have to go on."
            state.push(
                TakeHit(side, fighters, "9.4.3", reason),
                Retreat(who=side, hex=cell, units=units, forced=False, spilt_from=self.hex),
            )
        elif through_cavalry and any(
            state.steps[u] == 2 for u in state.of_kind(enemy, cell, CAVALRY)
        ):
            reason = "The retreat runs into enemy cavalry."
            state.push(TakeHit(side, fighters, "9.4.3", reason), MayRetreat(enemy, cell))

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        units = self._present(state)
        if action.piece:
            unit = state.components.unit_in(action)
            rest = Retreat(
                who=self.who,
                hex=self.hex,
                units=tuple(u for u in units if u != unit),
                forced=self.forced,
                spilt_from=self.spilt_from,
            )
            if action.kind == "only":
                state.push(
                    Retreat(
                        who=self.who,
                        hex=self.hex,
                        units=(unit,),
                        forced=self.forced,
                        spilt_from=self.spilt_from,
                    ),
                    rest,
                )
                return
            _send_away(state, unit, NAMUR_RETURNS_AFTER)
            state.steps[unit] = 2
            state.entry[unit] = "source"
            umpire.say(
                "12.6", f"{state.name(unit)} leaves, to land again on turn {state.due[unit]}."
            )
            state.push(rest)
        elif action.cell:
            self._move(state, state.components.cell_in(action), umpire)
        else:
            for unit in (unit for unit in units if state.counter(unit).fights):
                if self.who == "entente" and self.hex in hexes.COAST:
                    _take_to_the_sea(state, unit, umpire)
                else:
                    eliminate(state, unit, "9.4.3", umpire, ", having no way back")
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        return prompt_at(
            state,
            self.hex,
            "9.4.3",
            f"Choose where {names(state, self._present(state))} will retreat.",
        )

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            how = "by itself first" if action.kind == "only" else "away, to return by sea"
            return f"Send {piece_name(state, action)} {how}"
        return f"Retreat to {cell_name(state, action)}" if action.cell else "There is no way back"

    def against_cell(self, state: State, cell: int) -> Event:
        units = self._present(state)
        for unit in units:
            for bar, why in closed_hexes.bars_to(state, unit):
                if cell in bar:
                    return why
        if cell in closed_hexes.out_of_belgium(state, self.hex, units):
            return Event("8.4.7", "The Belgians leave Belgium only if a retreat forces them to.")
        return Event(
            "9.4.3",
            "A retreat goes one hex, over no blocked hexside: to a friendly hex free of the enemy "
            "if it can, then a contested one, and only then to the enemy's ground. Among equals, "
            "one in supply comes first, and then one with room.",
        )


@dataclass(slots=True)
class MayRetreat(SidesChoice):
    hex: Cell

    def actions(self, state: State) -> list[Action]:
        units = state.mobile(self.who, self.hex)
        able = self.hex in state.combat[self.who] and ways_back(
            state, self.who, self.hex, units, forced=False
        )
        return [STAND, GIVE_WAY] if able else [STAND]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == GIVE_WAY:
            state.push(
                Retreat(
                    who=self.who,
                    hex=self.hex,
                    units=state.mobile(self.who, self.hex),
                    forced=False,
                    spilt_from=None,
                )
            )

    def prompt(self, state: State) -> Prompt:
        return prompt_at(
            state,
            self.hex,
            "9.4.2",
            f"Hold {state.place_name(self.hex)}, or retreat with everyone.",
        )

    def label(self, state: State, action: Action) -> str:
        return "Hold the hex" if action == STAND else "Retreat"


def must_retreat(state: State, cell: int, routed: bool) -> Side | None:
    """9.4.1."""
    if cell in state.trenches or cell in hexes.VOSGES:
        return None
    if cell not in state.combat["german"] & state.combat["entente"]:
        return None
    fresh = [
        [state.counter(u).kind for u in state.fighters(s, cell) if state.steps[u] == 2]
        for s in ("german", "entente")
    ]
    on_foot = cell in state.infantry["german"] | state.infantry["entente"]
    german, entente = (any(kind != CAVALRY or not on_foot for kind in kinds) for kinds in fresh)
    if german != entente:
        return "entente" if german else "german"
    fresh_german, fresh_entente = map(len, fresh)
    if routed and fresh_german != fresh_entente:
        return "entente" if fresh_german > fresh_entente else "german"
    return None


@dataclass(slots=True)
class Retreats(Task[State]):
    hex: Cell
    defender: Side
    routed: bool

    def run(self, state: State, umpire: Umpire) -> None:
        state.push(MayRetreat(self.defender, self.hex))
        if loser := must_retreat(state, self.hex, self.routed):
            umpire.say(
                "9.4.1",
                f"The {'defenders' if loser == self.defender else 'attackers'} have to retreat.",
            )
            state.push(
                Retreat(
                    who=loser,
                    hex=self.hex,
                    units=state.mobile(loser, self.hex),
                    forced=True,
                    spilt_from=None,
                )
            )
