"""7.5.1.3, 7.5.1.10 and 7.5.1.16: the battle itself, and what it leaves behind."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.combat import firepower
from histwar.designs.germany_at_war.combat.firepower import Result, total
from histwar.designs.germany_at_war.combat.forecast import sum_up
from histwar.designs.germany_at_war.combat.losses import Losses
from histwar.designs.germany_at_war.components.areas import GREEN
from histwar.designs.germany_at_war.components.blocks import CAVALRY, FRANCE, GERMANY
from histwar.designs.germany_at_war.decisions import battle_of
from histwar.designs.germany_at_war.position import control, fog
from histwar.designs.germany_at_war.state import Battle, State
from histwar.engine.decisions import Task
from histwar.engine.events import Event, Umpire, counted
from histwar.sides import SIDES, enemy_of


def reckon(state: State, battle: Battle) -> tuple[Result, list[Event]]:
    area = battle.area
    sides = (state.side, enemy_of(state.side))
    defenders = state.stack(enemy_of(state.side), area)
    attack = firepower.offence(
        state, battle, any(state.block(u).kind == CAVALRY for u in defenders)
    )
    defence = [
        t for u in defenders for t in firepower.guard(state, state.block(u), state.face(u), area)
    ]
    defence += firepower.open_defence(state, area)
    can_take = (firepower.endurance(state, side, area) for side in sides)
    result = firepower.result(total(attack) - total(defence), *can_take)
    verdict = "a tie, with no losses"
    if result.margin:
        verdict = (
            f"a {firepower.degree(result.margin)} victory for the "
            f"{'attackers' if result.margin > 0 else 'defenders'}. The attackers take "
            f"{counted(result.attacker_hits, 'hit')} and the defenders {result.defender_hits}"
        )
    score = Event("7.5.1.10", f"{total(attack)} against {total(defence)} is {verdict}.")
    return result, [*sum_up("offensive", attack), *sum_up("defensive", defence), score]


@dataclass(slots=True)
class Showdown(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        attacker = state.side
        defender = enemy_of(state.side)
        # Even a field that is found empty tells the attacker what the defender chose.
        umpire.reveal()
        if not state.is_contested(battle.area):
            return
        state.face_up.update(*(state.stack(side, battle.area) for side in SIDES))
        names = ", ".join([f"{state.name(u)} ({state.face(u).strength})" for u in battle.attackers])
        umpire.say("7.5.1.3", f"The attackers show {names}.")
        result, working = reckon(state, battle)
        for line in working:
            umpire.say(*line)
        owed = [
            Losses(defender, result.defender_hits, ()),
            Losses(attacker, result.attacker_hits, ()),
        ]
        # 7.5.1.12: the loser pays first.
        state.push(*(owed if result.margin > 0 else owed[::-1] if result.margin else ()))


@dataclass(slots=True)
class Aftermath(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        areas = state.components.areas
        area = battle.area
        state.battle = None
        # Blocks on ground that is still the enemy's stay face up.
        fog.conceal(state, state.stack(state.holder(area), area))
        if state.disc_lock == "battle":
            state.disc_lock = ""
        if areas.terrain[area] == GREEN and not state.is_contested(area):
            survivors = (unit for unit in battle.attackers if state.cell[unit] == area)
            state.riders += tuple(unit for unit in survivors if state.block(unit).kind == CAVALRY)
        invasion = area in state.engaged and areas.country[area] == GERMANY
        french = all(state.block(unit).nation == FRANCE for unit in battle.attackers)
        if "plan_xvii" in state.options and invasion and french:
            control.gain_valour(state, FRANCE, 1, "8.4", umpire)
