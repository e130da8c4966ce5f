"""9.1 and 9.2: ordering all the phase's attacks, and then taking them in turn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from histwar.designs.outrance.combat import aftermath, forecast
from histwar.designs.outrance.combat.assault import Withhold
from histwar.designs.outrance.combat.siege import NameFortresses
from histwar.designs.outrance.components.counters import FORT
from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.decisions import END, STOP, Choice, ids, subject
from histwar.designs.outrance.position import condition, fog, line_up
from histwar.designs.outrance.position.fortresses import cannot_be_stormed
from histwar.designs.outrance.state import GUARDED, INEFFECTIVE, OCCUPIED, State
from histwar.engine.decisions import TARGET, Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Forecast, Prompt
from histwar.sides import enemy_of

ATTACK = Action("attack")
NEXT = Action("next")
WITH = "with"
WITHOUT = "without"
_UNABLE = Event("9.2.3", "Only steady troops with some attack strength can attack.")


def _bar(state: State, unit: int, target: int) -> Event | None:
    if not line_up.takes_part(state, unit) or state.counter(unit).type == FORT:
        return _UNABLE
    if state.status[unit] >= INEFFECTIVE or not condition.attack(state, unit):
        return _UNABLE
    if unit in state.inactive or unit in state.work or unit in state.journeys:
        return Event("7.8", "It is inactive, or busy with a task.")
    if state.prepared.get(unit, target) != target:
        return Event("7.3.1", "It has prepared an attack on another hex.")
    if unit in state.acted and unit not in state.attacks.get(target, ()):
        return Event("9.2", "A counter attacks only once in a phase.")
    return None


def _able(state: State, target: int) -> list[int]:
    near = (cell for cell in state.hexes.neighbours[target] if cell in state.stacks)
    cells = (cell for cell in near if line_up.can_cross(state, cell, target))
    units = dict.fromkeys(unit for cell in cells for unit in state.stack(cell, state.side))
    return [unit for unit in units if not _bar(state, unit, target)]


def _gather(state: State, target: int, units: Iterable[int]) -> tuple[int, ...]:
    """The strongest first, as far as they may fight together."""
    chosen: tuple[int, ...] = ()
    order = sorted(units, key=lambda u: (state.counter(u).guns_only, -condition.attack(state, u)))
    for unit in order:
        if not line_up.attack_fault(state, (*chosen, unit), target):
            chosen += (unit,)
    return chosen


def strongest_attack(state: State, target: int) -> tuple[int, ...]:
    return _gather(state, target, _able(state, target))


def _can_be_attacked(state: State, cell: int) -> bool:
    enemy = enemy_of(state.side)
    held = cell in state.hexes_with(enemy, OCCUPIED)
    return bool(held) and not cannot_be_stormed(state, cell, enemy)


def _has_attackers(state: State, cell: int) -> bool:
    ordered = state.attacks.get(cell, ())
    idle = [unit for unit in _able(state, cell) if unit not in ordered]
    return any(ordered or not line_up.attack_fault(state, (unit,), cell) for unit in idle)


def _order(state: State, target: int, units: tuple[int, ...]) -> None:
    state.acted.difference_update(state.attacks.get(target, ()))
    state.attacks[target] = units
    state.attacked.add(target)
    state.acted.update(units)


@dataclass(frozen=True, slots=True)
class BeginAttacks(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for unit, target in list(state.prepared.items()):
            if not _can_be_attacked(state, target):
                del state.prepared[unit]
        state.push(NameFortresses(), OrderPrepared())


@dataclass(frozen=True, slots=True)
class OrderPrepared(Task[State]):
    """7.3.1"""

    def run(self, state: State, umpire: Umpire) -> None:
        for target in sorted(set(state.prepared.values())):
            bound = [unit for unit in _able(state, target) if unit in state.prepared]
            if _can_be_attacked(state, target):
                units = _gather(state, target, bound)
                if units:
                    _order(state, target, units)
        reach = spread(state.hexes_with(state.side, GUARDED), state.hexes.open_sides)
        cells = list(reach & state.hexes_with(enemy_of(state.side), OCCUPIED))
        targets = (c for c in cells if _has_attackers(state, c) and _can_be_attacked(state, c))
        state.push(Declare(tuple(targets)), Fight())


@dataclass(frozen=True, slots=True)
class Declare(Choice):
    targets: tuple[Cell, ...]

    def actions(self, state: State) -> list[Action]:
        return [END, *state.components.cell_actions(TARGET, self.targets)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.cell:
            target = state.components.cell_in(action)
            units = state.attacks.get(target) or strongest_attack(state, target)
            if units:
                state.push(Muster(target, units, (), self.targets))
            else:
                state.push(Declare(tuple(cell for cell in self.targets if cell != target)))

    def prompt(self, state: State) -> Prompt:
        ordered = f" Ordered so far: {len(state.attacks)}." if state.attacks else ""
        return Prompt("9.1", f"Click each enemy hex to attack. All are ordered first.{ordered}")

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            again = state.components.cell_in(action) in state.attacks
            return f"{'Add to the attack on' if again else 'Attack'} {subject(state, action)}"
        return "Fight the battles" if state.attacks else f"End {state.phase} phase"

    def against_cell(self, state: State, cell: int) -> Event:
        enemy = enemy_of(state.side)
        if cell not in state.hexes_with(enemy, OCCUPIED):
            return Event("9.2", "There are no enemy troops in that hex.")
        if cell not in state.attacks and not _has_attackers(state, cell):
            faults = (line_up.attack_fault(state, (unit,), cell) for unit in _able(state, cell))
            return next(faults, None) or Event(
                "9.2", "None of your troops that could still attack is beside that hex."
            )
        if cannot_be_stormed(state, cell, enemy):
            return Event(
                "12.2.2", "A great fortress with a division in its camp cannot be stormed."
            )
        return Event("9.2", "That hex has its orders. It is attacked only once in a phase.")


@dataclass(frozen=True, slots=True)
class Muster(Choice):
    skippable = False

    target: Cell
    units: tuple[Unit, ...]
    dropped: tuple[Unit, ...]
    # The hexes that could be attacked before this one was chosen.
    targets: tuple[Cell, ...]

    def _may_drop(self, state: State, unit: int, bound: list[int]) -> bool:
        rest = tuple(other for other in self.units if other != unit)
        if not rest or line_up.attack_fault(state, rest, self.target):
            return False
        # 9.2.5: a prepared attacker stands down only if those that prepared cannot all fight.
        spare = [other for other in bound if other not in (*self.units, *self.dropped)]
        return unit not in bound or bool(spare)

    def actions(self, state: State) -> list[Action]:
        able = _able(state, self.target)
        target = self.target
        bound = [unit for unit in able if unit in state.prepared]
        idle = (unit for unit in able if unit not in (*self.units, *self.dropped))
        more = [u for u in idle if not line_up.attack_fault(state, (*self.units, u), target)]
        fewer = [unit for unit in self.units if self._may_drop(state, unit, bound)]
        waiting = any(unit in bound for unit in more)
        changes = state.components.unit_actions(WITH, more) + state.components.unit_actions(
            WITHOUT, fewer
        )
        return changes if waiting else [ATTACK, *changes]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.kind == WITH:
            state.push(replace(self, units=(*self.units, state.components.unit_in(action))))
        elif action.kind == WITHOUT:
            unit = state.components.unit_in(action)
            rest = tuple(other for other in self.units if other != unit)
            state.push(replace(self, units=rest, dropped=(*self.dropped, unit)))
        else:
            _order(state, self.target, self.units)
            near = state.hexes.disc(self.target, 3)
            left = (
                cell
                for cell in self.targets
                if cell != self.target and (cell not in near or _has_attackers(state, cell))
            )
            state.push(Declare(tuple(left)))

    def prompt(self, state: State) -> Prompt:
        text = f"Attack {state.place_name(self.target)} with {state.names(self.units)}?"
        origins = ids(state, line_up.by_hex(state, self.units, self.target))
        return Prompt("9.2", text, target=state.hexes.ids[self.target], origins=origins)

    def label(self, state: State, action: Action) -> str:
        if not action.piece:
            return "Order the attack"
        return f"{'Add' if action.kind == WITH else 'Without'} {subject(state, action)}"

    def forecast(self, state: State, action: Action) -> Forecast | None:
        if action != ATTACK:
            return None
        unseen = len(state.stacks.get(self.target, ())) > len(fog.open_to_all(state, self.target))
        caveat = "If both sides have ammunition, and neither is intense."
        if unseen:
            caveat += " Counters under the top one are left out."
        return forecast.forecast(state, forecast.as_seen(state, self.units, self.target), caveat)

    def against_unit(self, state: State, unit: int) -> Event | None:
        if unit in self.units:
            return Event("9.2.5", "It has to attack, or the attack needs it.")
        if not line_up.by_hex(state, [unit], self.target):
            return Event("9.2", "It is not beside the hex, across a side that can be attacked.")
        fault = line_up.attack_fault(state, (*self.units, unit), self.target)
        return _bar(state, unit, self.target) or fault


@dataclass(frozen=True, slots=True)
class Fight(Choice):
    def actions(self, state: State) -> list[Action]:
        others = state.components.cell_actions(
            "fight", state.attacks if len(state.attacks) > 1 else ()
        )
        return [NEXT if state.attacks else STOP, *others]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == STOP:
            state.prepared.clear()
            return
        target = state.components.cell_in(action) if action.cell else next(iter(state.attacks))
        # 19.1.6: attacks on both halves of a two-hex Force are fought together.
        wide = (unit for unit in state.stacks.get(target, ()) if unit in state.second)
        linked = (cell for unit in wide for cell in state.cells_of(unit) if cell in state.attacks)
        state.push(*map(Open, dict.fromkeys([target, *linked])), Conclude(), self)

    def prompt(self, state: State) -> Prompt:
        text = f"{len(state.attacks)} battles are left. Click the one to fight next."
        return Prompt("9.1", text, shared=True, routine="order")

    def label(self, state: State, action: Action) -> str:
        return f"Fight for {subject(state, action)}" if action.cell else "Fight the next"


@dataclass(frozen=True, slots=True)
class Open(Task[State]):
    target: Cell

    def run(self, state: State, umpire: Umpire) -> None:
        target = self.target
        enemy = enemy_of(state.side)
        able = _able(state, target)
        ordered = state.attacks.pop(target)
        units = _gather(
            state, target, (u for u in ordered if u in able and u not in state.retreated)
        )
        fortress = state.fortress(target, enemy)
        garrisoned = fortress is not None and fortress not in state.flipped
        if units and (garrisoned or line_up.defences(state, target, enemy)[0]):
            state.push(Withhold(target, tuple(unit for unit in ordered if unit in units)))
        else:
            umpire.say("9.2", f"The attack on {state.place_name(target)} finds nothing to fight.")


@dataclass(frozen=True, slots=True)
class Conclude(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        if state.battles:
            state.push(aftermath.TableRetreats(), aftermath.Checks(), aftermath.Settle())
