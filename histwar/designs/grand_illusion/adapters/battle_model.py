"""A battle of any size, fought out on one battle board. docs/supply-and-combat.md says how."""

from collections.abc import Iterator
from functools import lru_cache

from histwar.designs.grand_illusion.combat import forecast
from histwar.designs.grand_illusion.combat.fighting import OpenFire
from histwar.designs.grand_illusion.combat.placing import sensible_board
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import Battle
from histwar.designs.grand_illusion.components.calendar import DAYS_PER_TURN
from histwar.designs.grand_illusion.components.catalogue import (
    BOX,
    Components,
)
from histwar.designs.grand_illusion.components.counters import BRITAIN, COLUMNS, FRANCE, GERMANY
from histwar.designs.grand_illusion.decisions import battle_of
from histwar.designs.grand_illusion.state import State
from histwar.engine.adapters.battle_model import CombatRules, Engagement, Outcome
from histwar.engine.dice import Dice
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.game import settle
from histwar.engine.masks import CellSet
from histwar.sides import Side, enemy_of

CORPS = {"german": 5, "entente": 4}
REGULARS = 5
DEFENDERS = 2
MOST_ATTACKERS = 4
# For each kind of ground, the index of an inland hex with that terrain modifier.
_HEXES = {"clear": 48, "wooded": 69, "marsh": 69, "foothills": 69, "mountain": 91}


def _counter(name: str, nation: str, kind: str, strength: str) -> dict[str, str]:
    face = {"type": kind, "size": "corps", "strength": strength, "movement": "2;1"}
    return {
        **dict.fromkeys(COLUMNS, ""),
        "id": name,
        "name": name,
        "nation": nation,
        **face,
        "setup": "?",
        "arrives": "1",
    }


def _corps(
    role: str, side: Side, nation: str, corps: float, skill: int
) -> Iterator[dict[str, str]]:
    count = min(max(round(corps), 1), MOST_ATTACKERS)
    strength = min(max(round(CORPS[side] * corps * skill / REGULARS / count), 1), 6)
    face = f"{strength};{(strength + 1) // 2}"
    return (_counter(f"{role} corps {n + 1}", nation, "infantry", face) for n in range(count))


@lru_cache(maxsize=16)
def set_battle(engagement: Engagement) -> State:
    attacker = engagement.attacker
    defender = enemy_of(engagement.attacker)
    british = engagement.defender_nation == BRITAIN
    nations: dict[Side, str] = {"german": GERMANY, "entente": BRITAIN if british else FRANCE}
    corps = DEFENDERS * engagement.attacker_men / engagement.defender_men
    units = [
        *_corps("Attacking", attacker, nations[attacker], corps, engagement.attacker_skill),
        *_corps("Defending", defender, nations[defender], DEFENDERS, engagement.defender_skill),
    ]
    if engagement.works == "fortress":
        units.append(_counter("The fort", nations[defender], "fort", "5;4;3;2"))
    state = State(Components(BOX.graph, {**BOX.tables, "units": units}), "what-if", ())
    cell = _HEXES[engagement.ground]
    state.side = attacker
    state.danger_turn = 1
    for unit in range(len(units)):
        state.put(unit, cell)
    approaches = list(state.map.beside[cell])[: 3 if engagement.flanked else 1]
    state.blocked = {(start, cell): attacker for start in approaches}
    taken = CellSet(approaches)
    state.german_ground = taken if attacker == "german" else hexes.ALL ^ taken
    state.trenches = {cell: 1} if engagement.works == "trenches" else {}
    state.battle = sensible_board(
        state, Battle(cell, attacker, state.components.units_of[attacker])
    )
    return state


class TypicalBattle(CombatRules):
    switches: tuple[str, ...] = ("flanked",)
    caveat = (
        "The fire and its modifiers are {printed}. Turning men into corps is {reconstructed}. This "
        "is one battle in a game, with no Fortunes of War. A step is disruption as much as death."
    )

    shares = (
        "Hits taken over steps present. The first disrupts a corps, and the second destroys it."
    )

    def days_a_combat(self, engagement: Engagement) -> int:
        return DAYS_PER_TURN

    def explain(self, engagement: Engagement) -> list[Event]:
        state = set_battle(engagement)
        battle = battle_of(state)
        corps = counted(len(battle.attackers), "corps", "corps")
        steps = [Event("9.2.1", f"On the battle board, two corps are attacked by {corps}.")]
        if engagement.river != "none":
            steps.append(Event("2.2", "In this game a river slows a march, but not an attack."))
        return [*steps, *forecast.forecast(state, battle).steps]

    def fight(self, engagement: Engagement, dice: Dice) -> Outcome:
        before = set_battle(engagement)
        umpire = Umpire(dice)
        state = before.copy()
        cell = battle_of(before).hex
        defender = enemy_of(engagement.attacker)
        state.push(OpenFire())
        while actions := settle(state, umpire):
            state.pending.pop().resolve(state, actions[0], umpire)

        def share_lost(side: Side) -> float:
            units = state.components.units_of[side]
            return 1 - sum(state.steps[u] for u in units) / sum(before.steps[u] for u in units)

        return Outcome(
            attacker_loss=share_lost(engagement.attacker),
            defender_loss=share_lost(defender),
            defender_retreats=cell not in state.combat[defender],
            steps=tuple(
                Event(entry.rule, entry.text) for entry in umpire.log if entry.rule.startswith("9.")
            ),
            provenance="reconstructed",
        )


COMBAT = TypicalBattle()
