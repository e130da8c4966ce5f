"""9.1.1: one attack, from revealing the defenders up to the roll on the table."""

from dataclasses import dataclass, replace

from histwar.designs.outrance.combat import forecast, odds, resolution
from histwar.designs.outrance.combat.ammunition import Munitions, update
from histwar.designs.outrance.combat.assignment import Assign
from histwar.designs.outrance.combat.barrage import Barrage
from histwar.designs.outrance.combat.support import Support
from histwar.designs.outrance.decisions import STOP, Choice, ids, subject
from histwar.designs.outrance.position import line_up
from histwar.designs.outrance.position.condition import Losses, has_a_weaker_side, wear
from histwar.designs.outrance.position.forces import survivors
from histwar.designs.outrance.position.fortresses import position_level
from histwar.designs.outrance.state import Battle, Fighter, Force, State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Forecast, Prompt
from histwar.sides import Side, enemy_of

STEADY = Action("steady")
INTENSE = Action("intense")
ROLL = Action("roll")
# 9.8: a Belgian division that has been reduced this often no longer fights hard in the open.
BELGIANS_SPENT = 3


def forces_of(fighters: tuple[Fighter, ...]) -> tuple[Force, ...]:
    return tuple(dict.fromkeys(each.force for each in fighters))


def battle_prompt(state: State, rule: str, text: str, routine: str = "") -> Prompt:
    battle = state.battles[-1]
    origins = ids(state, dict.fromkeys(each.cell for each in battle.attackers))
    target = state.hexes.ids[battle.target]
    return Prompt(rule, text, target=target, origins=origins, shared=True, routine=routine)


class DefendersChoice(Choice):
    __slots__ = ()

    def side(self, state: State) -> Side:
        return enemy_of(state.side)


@dataclass(frozen=True, slots=True)
class Withhold(DefendersChoice):
    """9.2.5"""

    target: Cell
    attackers: tuple[Unit, ...]
    withheld: tuple[Unit, ...] = ()

    def _choices(self, state: State) -> list[tuple[int, ...]]:
        every = line_up.defences(state, self.target, self.side(state))
        return [units for units in every if set(units).isdisjoint(self.withheld)]

    def actions(self, state: State) -> list[Action]:
        choices = self._choices(state)
        spared = (unit for unit in choices[0] if any(unit not in other for other in choices))
        return [Action("defend"), *state.components.unit_actions("withhold", spared)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            state.push(replace(self, withheld=(*self.withheld, state.components.unit_in(action))))
            return
        side = self.side(state)
        target = self.target
        units = self._choices(state)[0]
        stack = state.stack(target, side)
        fortress = state.fortress(target, side)
        battle = Battle(
            target,
            line_up.attackers(state, self.attackers, target),
            line_up.defenders(state, units, target),
            withheld=tuple(unit for unit in stack if unit not in units),
            fortress=fortress,
            prepared=forecast.all_prepared(state, self.attackers, target),
        )
        state.battles += (battle,)
        state.inactive.difference_update(stack)
        # 7.8.3
        for unit in stack:
            state.work.pop(unit, None)
        umpire.reveal()
        holders = state.names([*units, *([] if fortress is None else [fortress])]) or "nobody"
        where = state.place_name(target)
        umpire.note_battle(target)
        umpire.say(
            "9.1.1", f"{where} is attacked by {state.names(self.attackers)}. Defending: {holders}."
        )
        if battle.withheld:
            umpire.say("9.2.5", f"Taking no part: {state.names(battle.withheld)}.")
        state.push(Assign(attacking=True), Assign(attacking=False), Barrage(), MakeReady())

    def prompt(self, state: State) -> Prompt:
        names = state.names(self._choices(state)[0])
        where = state.place_name(self.target)
        text = f"{where} is attacked. Defend it with {names}, or withhold one of them?"
        return Prompt("9.2.5", text, target=state.hexes.ids[self.target], routine="withholding")

    def label(self, state: State, action: Action) -> str:
        return f"Withhold {subject(state, action)}" if action.piece else "Defend with these"


@dataclass(frozen=True, slots=True)
class MakeReady(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = state.battles[-1]
        alive = (replace(each, force=survivors(state, each.force)) for each in battle.defenders)
        battle = replace(battle, defenders=tuple(f for f in alive if f.force))
        update(state, battle)
        state.push(
            Munitions(forces_of(battle.attackers)),
            Munitions(forces_of(battle.defenders)),
            NavalSupport(),
            AttackersIntensity(),
            DefendersIntensity(),
            Roll(),
        )


@dataclass(frozen=True, slots=True)
class NavalSupport(DefendersChoice):
    """21.2"""

    def actions(self, state: State) -> list[Action]:
        coastal = state.battles[-1].target in state.hexes.coast
        if coastal and state.side == "german" and "navy" not in state.used:
            return [Action("call"), STOP]
        return [STOP]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != STOP:
            state.used.add("navy")
            update(state, replace(state.battles[-1], naval_support=True))

    def prompt(self, state: State) -> Prompt:
        text = "The navy can cover one hex on the coast in this phase, for two columns."
        return battle_prompt(state, "21.2", text, "naval support")

    def label(self, state: State, action: Action) -> str:
        return "Keep it for later" if action == STOP else "Call on the navy"


def _can_fight_hard(state: State, fighters: tuple[Fighter, ...], sheltered: bool) -> bool:
    """9.8"""
    for lead in (each.force[0] for each in fighters):
        counter = state.counter(lead)
        if counter.nation == "Belgium":
            sound = state.losses[lead] < BELGIANS_SPENT
        else:
            sound = has_a_weaker_side(state, lead)
        if counter.infantry_formation and (sound or sheltered):
            return True
    return False


_TOO_WEAK = Event("9.8", "Only an infantry formation with strength to lose can fight intensely.")


@dataclass(frozen=True, slots=True)
class AttackersIntensity(Choice):
    def actions(self, state: State) -> list[Action]:
        actions = [STEADY]
        if _can_fight_hard(state, state.battles[-1].attackers, sheltered=False):
            actions.append(INTENSE)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == INTENSE:
            battle = replace(state.battles[-1], attacker_intense=True)
            update(state, battle)
            umpire.say("9.8", "The attack is pressed home.")
            leads = (each.force[0] for each in battle.attackers)
            army = next(state.army[unit] for unit in leads if state.counter(unit).formation)
            # 26.4.2
            if army in state.plans and state.components.armies[army].mandated_attacks:
                state.mandated_attacks[army] = state.mandated_attacks.get(army, 0) + 1

    def prompt(self, state: State) -> Prompt:
        text = "How hard do you attack? An intense attack wins more ground, and costs more men."
        return battle_prompt(state, "9.8", text, "attack")

    def label(self, state: State, action: Action) -> str:
        return "Attack intensely" if action == INTENSE else "Attack normally"

    def forecast(self, state: State, action: Action) -> Forecast:
        battle = replace(state.battles[-1], attacker_intense=action == INTENSE)
        return forecast.forecast(state, battle, "If the defence is not intense.")

    def objection(self, state: State, action: Action) -> Event | None:
        return _TOO_WEAK if action == INTENSE else None


@dataclass(frozen=True, slots=True)
class DefendersIntensity(DefendersChoice):
    def actions(self, state: State) -> list[Action]:
        battle = state.battles[-1]
        sheltered = position_level(state, battle.target, self.side(state)) > 0
        actions = [STEADY]
        if _can_fight_hard(state, battle.defenders, sheltered):
            actions.append(INTENSE)
        return actions

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == INTENSE:
            update(state, replace(state.battles[-1], defender_intense=True))
            umpire.say("9.8", "The defenders are told to hold at all costs.")

    def prompt(self, state: State) -> Prompt:
        text = "How hard do you defend? An intense defence holds more often, and costs more men."
        return battle_prompt(state, "9.8", text, "defence")

    def label(self, state: State, action: Action) -> str:
        return "Defend intensely" if action == INTENSE else "Defend normally"

    def forecast(self, state: State, action: Action) -> Forecast:
        battle = replace(state.battles[-1], defender_intense=action == INTENSE)
        return forecast.forecast(state, battle)


@dataclass(frozen=True, slots=True)
class Roll(Choice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        return [ROLL]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = state.battles[-1]
        attack = odds.attack_in(state, battle)
        sizes = forecast.sizes(state, battle)
        for step in odds.working(state, battle):
            umpire.say(*step)
        result = forecast.fight(state, attack, sizes, umpire)
        umpire.say(*resolution.dice_words(attack, result))
        umpire.say(
            "9.9.2",
            f"The defenders {odds.retreat_words(result.retreat_hexes)}. Strength reductions: "
            f"attackers {result.attacker_reductions}, defenders {result.defender_reductions}.",
        )
        strain = result.entry.defender_drm + battle.defender_strain + (1 if attack.flanked else 0)
        decided = replace(
            battle,
            retreat=result.retreat_hexes,
            black_retreat=result.entry.retreat.startswith("black"),
            attacker_strain=result.entry.attacker_drm,
            defender_strain=strain,
            defenders_check=resolution.final_odds(attack) >= 0,
        )
        update(state, decided)
        attackers = forces_of(battle.attackers)
        defenders = forces_of(battle.defenders)
        for force in defenders if result.entry.defender_effectiveness_loss else ():
            wear(state, force, 1, "9.9.2", "is shaken by the attack", umpire)
        state.push(
            Support(),
            *[Losses(attackers)] * result.attacker_reductions,
            *[Losses(defenders)] * result.defender_reductions,
        )

    def prompt(self, state: State) -> Prompt:
        return battle_prompt(state, "9.9.1", "Roll the white die, and then the black.")

    def label(self, state: State, action: Action) -> str:
        return "Roll the dice"

    def forecast(self, state: State, action: Action) -> Forecast:
        return forecast.forecast(state, state.battles[-1])
