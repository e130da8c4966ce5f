"""Chapters 10 and 11: the retreats, the effectiveness checks and the advance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from histwar.designs.outrance.combat.assault import battle_prompt, forces_of
from histwar.designs.outrance.combat.contact import Contact
from histwar.designs.outrance.combat.retreat import GiveGround
from histwar.designs.outrance.decisions import STOP, Choice, subject
from histwar.designs.outrance.position import condition, stacking, two_hex_limits
from histwar.designs.outrance.position.entry_effects import enter
from histwar.designs.outrance.position.forces import force_level, survivors
from histwar.designs.outrance.position.fortresses import lose_garrison
from histwar.designs.outrance.position.restrictions import garrison_area
from histwar.designs.outrance.position.zones import enemy_zone
from histwar.designs.outrance.state import DEMORALIZED, INEFFECTIVE, OCCUPIED, Battle, Force, State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt
from histwar.sides import enemy_of

# 10.3: a level is lost for every three points by which a check fails, up to this many.
POINTS_A_LEVEL = 3
MOST_LEVELS = 3
ADVANCE = "advance"
ALL = "advance all"
STRETCH = "stretch"


@dataclass(frozen=True, slots=True)
class TableRetreats(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        steps: list[object] = []
        for battle in (battle for battle in state.battles if battle.retreat):
            forces = forces_of(battle.defenders)
            if battle.fortress is not None:
                lose_garrison(state, battle.fortress, umpire)
            halves = battle.retreat == 1
            steps.append(
                GiveGround(
                    forces=forces,
                    passengers=battle.withheld,
                    cell=battle.target,
                    hexes=battle.retreat,
                    by_halves=halves,
                )
            )
            if battle.black_retreat:
                steps.append(BelgiansStraggle(forces))
        state.push(*steps)


@dataclass(frozen=True, slots=True)
class BelgiansStraggle(Task[State]):
    """11.1.2"""

    forces: tuple[Force, ...]

    def run(self, state: State, umpire: Umpire) -> None:
        for lead in (force[0] for force in self.forces if state.cell[force[0]] >= 0):
            counter = state.counter(lead)
            if counter.nation == "Belgium" and counter.infantry_formation and not umpire.at_most(3):
                umpire.say("11.1.2", f"{counter.name} loses stragglers in the retreat.")
                condition.reduce(state, lead, umpire)


def levels_lost(failed_by: int) -> int:
    return min(-(-failed_by // POINTS_A_LEVEL), MOST_LEVELS)


def hexes_to_retreat(levels: int, status: int) -> int:
    """After a check that cost some levels, and left a Force with that status."""
    broken = 2 if levels and status >= DEMORALIZED else int(status >= INEFFECTIVE)
    return (1 if levels == MOST_LEVELS else 0) + broken


def _check(state: State, force: Force, roll: int, umpire: Umpire) -> int:
    """10.3. Returns the hexes that the Force has to retreat."""
    lead = force[0]
    failed = condition.failure(state, force, roll)
    levels = levels_lost(failed)
    said = f"{roll} against {force_level(state, force)}"
    if not failed:
        umpire.say("10.2", f"{state.name(lead)} passes its check, with {said}.")
    else:
        condition.wear(state, force, levels, "10.3", f"fails its check, with {said}", umpire)
    if levels == MOST_LEVELS:
        condition.reduce_force(state, force, umpire)
    return hexes_to_retreat(levels, state.status[lead])


def _stacks(state: State, defending: bool) -> Iterator[tuple[Battle, int, dict[Force, int]]]:
    """Each hex's Forces and their modifiers. A two-hex Force checks once, at its worst (19.1.6)."""
    worst: dict[Force, tuple[int, int, int]] = {}
    for order, battle in enumerate(state.battles):
        strain = battle.defender_strain if defending else battle.attacker_strain
        fighters = (
            (battle.defenders if battle.defenders_check else ()) if defending else battle.attackers
        )
        for each in fighters:
            force = survivors(state, each.force)
            if not force or state.counter(force[0]).guns_only:
                continue
            if force not in worst or strain > worst[force][0]:
                worst[force] = strain, order, each.cell
    for order, cell in dict.fromkeys(where[1:] for where in worst.values()):
        stack = {force: where[0] for force, where in worst.items() if where[1:] == (order, cell)}
        yield state.battles[order], cell, stack


def _fall_back(
    state: State, force: Force, along: tuple[int, ...], fought_in: int, hexes: int
) -> GiveGround:
    """11.1.1 and 19.1.7: away from the hex that it fought in, led by the half that fought there."""
    cells = state.cells_of(force[0])
    if fought_in in cells:
        return GiveGround((force,), along, fought_in, hexes)
    # A half that has wheeled back is listed last.
    return GiveGround((force,), along, cells[-1], hexes, origin=fought_in)


@dataclass(frozen=True, slots=True)
class Checks(Choice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        return [Action("check")]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        steps: list[object] = []
        for defending in (False, True):
            for battle, cell, stack in list(_stacks(state, defending)):
                roll = condition.roll_two(umpire)
                owed = {f: _check(state, f, roll + strain, umpire) for f, strain in stack.items()}
                # 9.2.5: those withheld go only if all go, and then no further than they must.
                riders = min(owed, key=owed.__getitem__) if defending else ()
                for force, hexes in owed.items():
                    if hexes and (alive := survivors(state, force)):
                        along = battle.withheld if force == riders else ()
                        steps.append(_fall_back(state, alive, along, cell, hexes))
        for battle in state.battles:
            self._check_fortress(state, battle, umpire)
        state.push(*steps)

    @staticmethod
    def _check_fortress(state: State, battle: Battle, umpire: Umpire) -> None:
        """12.2.1b"""
        fortress = battle.fortress
        if fortress is None or battle.defenders or fortress in state.flipped:
            return
        if battle.defenders_check:
            roll = condition.roll_two(umpire) + battle.defender_strain
            level = state.counter(fortress).effectiveness
            umpire.say("12.2.1", f"{state.name(fortress)} checks with {roll} against {level}.")
            if roll > level:
                lose_garrison(state, fortress, umpire)

    def prompt(self, state: State) -> Prompt:
        text = "Now both sides check their effectiveness: two dice a hex, the attackers first."
        return replace(battle_prompt(state, "10.2", text), rolls=True)

    def label(self, state: State, action: Action) -> str:
        return "Roll the checks"


@dataclass(frozen=True, slots=True)
class Settle(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for battle in state.battles:
            # 12.2.1a
            left = state.stack(battle.target, enemy_of(state.side))
            deserted = battle.defenders and not any(state.counter(unit).combat for unit in left)
            if battle.fortress is not None and deserted:
                lose_garrison(state, battle.fortress, umpire)
        advances = [step for n in range(len(state.battles)) for step in (Advance(n), Contact())]
        state.push(Contact(), *advances, EndBattle())


@dataclass(frozen=True, slots=True)
class Advance(Choice):
    """11.2"""

    battle: int

    def _able(self, state: State) -> list[int]:
        hexes = state.hexes
        battle = state.battles[self.battle]
        target = battle.target
        if target in state.hexes_with(enemy_of(state.side), OCCUPIED):
            return []
        there = [state.counter(unit) for unit in state.stack(target, state.side)]
        watched = target in enemy_zone(state, state.side)

        def may(unit: int) -> bool:
            counter = state.counter(unit)
            if unit in state.retreated or target in state.cells_of(unit):
                return False
            if not counter.combat and not any(each.combat for each in there):
                return False
            # 8.7.2
            if "loc" in counter.special and watched and all("loc" in c.special for c in there):
                return False
            near = any(cell in hexes.adjacent[target] for cell in state.cells_of(unit))
            return near and target in garrison_area(state, unit)

        units = survivors(state, dict.fromkeys(u for each in battle.attackers for u in each.force))
        return [u for u in units if may(u) and stacking.has_room(state, target, [u])]

    def actions(self, state: State) -> list[Action]:
        able = self._able(state)
        target = state.battles[self.battle].target
        wide = [
            unit
            for unit in able
            if unit not in state.second
            and two_hex_limits.can_stretch(state, (unit,))
            and two_hex_limits.has_room(state, (unit,), target, state.cell[unit])
        ]
        singly = state.components.unit_actions(ADVANCE, able if len(able) > 1 else ())
        actions = [STOP]
        if able:
            actions.append(Action(ALL))
        return [*actions, *singly, *state.components.unit_actions(STRETCH, wide)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            self._advance(state, state.components.unit_in(action), action.kind == STRETCH, umpire)
            state.push(self)
        while action.kind == ALL and (able := self._able(state)):
            self._advance(state, able[0], False, umpire)

    def _advance(self, state: State, unit: int, stretching: bool, umpire: Umpire) -> None:
        target = state.battles[self.battle].target
        how = "stretches into" if stretching else "advances into"
        umpire.say("11.2", f"{state.name(unit)} {how} {state.place_name(target)}.")
        enter(state, [unit], [target], umpire, state.cell[unit] if stretching else None)

    def prompt(self, state: State) -> Prompt:
        target = state.battles[self.battle].target
        text = f"{state.place_name(target)} is empty. The attackers may advance into it."
        return Prompt("11.2", text, target=state.hexes.ids[target], shared=True, routine="advance")

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            words = "Stretch {} over both hexes" if action.kind == STRETCH else "Advance {}"
            return words.format(subject(state, action))
        return "Advance all that can" if action.kind == ALL else "Advance no more"

    def objection(self, state: State, action: Action) -> Event:
        return Event("11.2.2", "Only attackers that fought and stood firm may advance, one hex.")


@dataclass(frozen=True, slots=True)
class EndBattle(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        for unit in (u for b in state.battles for each in b.attackers for u in each.force):
            state.prepared.pop(unit, None)
        state.battles = ()
        state.repulsed_in_retreat.clear()
