"""11.0 to 11.7: choosing a hex to attack, and who attacks it."""

from collections.abc import Iterable
from dataclasses import dataclass

from histwar.designs.schlieffen.combat import plan_xvii
from histwar.designs.schlieffen.combat.assault import declare, line_up
from histwar.designs.schlieffen.combat.forecast import forecast
from histwar.designs.schlieffen.combat.probes import Probe, probe_bar, probe_cells
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, HEADQUARTERS
from histwar.designs.schlieffen.decisions import END_PHASE, Choice
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import strength
from histwar.designs.schlieffen.position.fog import open_to_all
from histwar.designs.schlieffen.position.restrictions import BELGIAN_LIMIT, immobility
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.command import in_command
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Forecast, Prompt

ATTACK = Action("attack")


def _may_attack(state: State, unit: int, target: int) -> bool:
    return (
        unit not in state.acted
        and not immobility(state, unit)
        and target not in stacking.closed_to(state, unit)
    )


def _led_by_corps(state: State, units: Iterable[int]) -> tuple[int, ...]:
    """2.3 and 11.7: the corps among them, and any headquarters that is stacked with one."""
    units = sorted(units)
    corps = state.of_kind(units, CORPS)
    held = {state.cell[unit] for unit in corps}
    return (*corps, *(u for u in state.of_kind(units, HEADQUARTERS) if state.cell[u] in held))


def available(state: State, target: int) -> tuple[int, ...]:
    """Every counter that could take part in an attack on a hex."""
    foe = enemy(state, state.side).occupied
    beside = (cell for cell in state.components.hexes.neighbours[target] if cell not in foe)
    units = (unit for cell in beside for unit in state.stacks.get(cell, ()))
    return _led_by_corps(state, (unit for unit in units if _may_attack(state, unit, target)))


def targets(state: State) -> set[int]:
    foe = enemy(state, state.side)
    stacks = state.stacks
    neighbours = state.components.hexes.neighbours
    found: set[int] = set()
    for cell in foe.beside.intersection(stacks):
        for unit in state.of_kind(stacks[cell], CORPS):
            if unit not in state.acted and not immobility(state, unit):
                found |= foe.occupied.intersection(neighbours[cell]) - stacking.closed_to(
                    state, unit
                )
    # 11.5: no counter is attacked twice in a phase.
    return {cell for cell in found if state.acted.isdisjoint(stacks[cell])}


def _by_hex(state: State, units: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    cells = sorted({state.cell[unit] for unit in units})
    return {cell: tuple(u for u in units if state.cell[u] == cell) for cell in cells}


def strongest_attack(state: State, target: int) -> tuple[int, ...]:
    """11.4: all who are in command, from any hexes, or else everyone from a single hex."""
    units = available(state, target)
    groups = list(_by_hex(state, units).values())
    if len(groups) > 1:
        groups.insert(0, _led_by_corps(state, (u for u in units if in_command(state, u))))
    return max(groups, key=lambda group: sum(strength(state, u, attacking=True) for u in group))


def _expect(state: State, target: int, attackers: tuple[int, ...]) -> Forecast:
    """The chances against what the attacker can see, so that they give nothing away."""
    seen = open_to_all(state, target)
    battle = line_up(state, target, attackers, seen)
    hidden = len(state.stacks[target]) - len(seen)
    caveat = ""
    if hidden:
        caveat = (
            f"The stack hides {counted(hidden, 'more counter')}, which these odds leave out. "
            "You see the true odds once you have committed to the attack."
        )
    elif any(state.counter(unit).kind != DEPOT for unit in set(seen) - set(battle.defenders)):
        caveat = "This takes it that the defender leaves his weakest corps or fort out."
    return forecast(state, battle, caveat=caveat)


@dataclass(slots=True)
class Combat(Choice):
    """`probers` is empty once an attack has been declared."""

    probers: tuple[Unit, ...]

    def actions(self, state: State) -> list[Action]:
        components = state.components
        able = [
            components.selections[unit]
            for unit in self.probers
            if components.counters[unit].kind == CORPS or probe_cells(state, unit)
        ]
        return [END_PHASE, *components.cell_actions("target", targets(state)), *able]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.kind == "select":
            unit = state.components.unit_in(action)
            state.push(Probe(unit), Combat(tuple(u for u in self.probers if u != unit)))
        elif action.kind == "target":
            target = state.components.cell_in(action)
            state.push(Muster(target, strongest_attack(state, target), narrowed=False), Combat(()))

    def prompt(self, state: State) -> Prompt:
        probing = (
            " Before any attack, you may choose a corps to probe with." if self.probers else ""
        )
        text = f"Choose an enemy hex to attack, or end the phase.{probing}"
        warnings = (stacking.warning(state), plan_xvii.plan_xvii_reminder(state))
        return Prompt("11.0", text, warning=" ".join(filter(None, warnings)))

    def label(self, state: State, action: Action) -> str:
        if action.kind == "select":
            return f"Probe with {state.name(state.components.unit_in(action))}"
        if action.kind == "target":
            return f"Plan an attack on {state.place_name(state.components.cell_in(action))}"
        return "End combat"

    def forecast(self, state: State, action: Action) -> Forecast | None:
        if action.kind != "target":
            return None
        target = state.components.cell_in(action)
        return _expect(state, target, strongest_attack(state, target))

    def against_unit(self, state: State, unit: int) -> Event:
        if unit in state.acted:
            return Event("11.5", f"{state.name(unit)} has already attacked in this phase.")
        return probe_bar(state, unit) or Event(
            "11.1",
            f"{state.name(unit)} cannot probe now. Probes come before all attacks, and go into "
            "a hex beside the enemy. To attack, choose the enemy's hex.",
        )

    def against_cell(self, state: State, cell: int) -> Event | None:
        foe = enemy(state, state.side).occupied
        if cell not in foe:
            return Event("11.0", "There is no enemy in that hex.")
        if not state.acted.isdisjoint(state.stacks[cell]):
            return Event("11.5", "Counters in that hex have already been attacked in this phase.")
        beside = [
            c for c in state.components.hexes.neighbours[cell] if c in state.stacks and c not in foe
        ]
        corps = [unit for c in beside for unit in state.of_kind(state.stacks[c], CORPS)]
        if not corps:
            return Event("11.7", "An attack needs a corps next to the hex.")
        fresh = [unit for unit in corps if unit not in state.acted]
        if not fresh:
            return Event("11.5", "Every corps next to that hex has already attacked or probed.")
        if cell in targets(state):
            return None
        return immobility(state, fresh[0]) or BELGIAN_LIMIT


@dataclass(slots=True)
class Muster(Choice):
    """It starts with the strongest attack, and can be narrowed to any other that is legal."""

    skippable = False

    target: Cell
    attackers: tuple[Unit, ...]
    narrowed: bool

    def _alternatives(self, state: State) -> dict[Action, tuple[int, ...]]:
        if self.narrowed:
            return {}
        units = available(state, self.target)
        ids = state.components.hexes.ids
        groups = {Action("attack-from", cell=ids[c]): g for c, g in _by_hex(state, units).items()}
        if len(groups) > 1 and len(_by_hex(state, self.attackers)) == 1:
            commanded = _led_by_corps(state, (u for u in units if in_command(state, u)))
            if len(_by_hex(state, commanded)) > 1:
                groups[Action("combine")] = commanded
        return {action: group for action, group in groups.items() if group != self.attackers}

    def actions(self, state: State) -> list[Action]:
        corps = state.of_kind(self.attackers, CORPS)
        spare = [unit for unit in self.attackers if corps != [unit]]
        return [
            ATTACK,
            *state.components.unit_actions("leave-out", spare),
            *self._alternatives(state),
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == ATTACK:
            declare(state, self.target, self.attackers, umpire)
        elif action.kind == "leave-out":
            rest = set(self.attackers) - {state.components.unit_in(action)}
            state.push(Muster(self.target, _led_by_corps(state, rest), narrowed=True))
        else:
            state.push(Muster(self.target, self._alternatives(state)[action], narrowed=True))

    def prompt(self, state: State) -> Prompt:
        ids = state.components.hexes.ids
        count = counted(len(self.attackers), "counter")
        choice = ", or leave some out" if len(self.attackers) > 1 else ""
        return Prompt(
            "11.3",
            f"Attack {state.place_name(self.target)} with {count}{choice}.",
            target=ids[self.target],
            origins=tuple(ids[cell] for cell in _by_hex(state, self.attackers)),
        )

    def label(self, state: State, action: Action) -> str:
        if action.kind == "leave-out":
            return f"Leave out {state.name(state.components.unit_in(action))}"
        if action.kind == "attack-from":
            return f"Attack only from {state.place_name(state.components.cell_in(action))}"
        return "Commit to the attack" if action == ATTACK else "Attack with all who are in command"

    def forecast(self, state: State, action: Action) -> Forecast | None:
        return _expect(state, self.target, self.attackers) if action == ATTACK else None

    def against_unit(self, state: State, unit: int) -> Event:
        name = state.name(unit)
        if unit in self.attackers:
            return Event("11.7", "An attack needs at least one corps.")
        if unit in available(state, self.target) and not in_command(state, unit):
            return Event("11.4", f"{name} is out of command, so it cannot join other hexes.")
        return Event("11.3", f"{name} is not in this attack.")
