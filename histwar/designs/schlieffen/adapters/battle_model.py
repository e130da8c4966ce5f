"""A battle of any size, fought out as one typical hex. docs/supply-and-combat.md says how."""

from collections.abc import Iterator
from functools import lru_cache

from histwar.designs.schlieffen.adapters.battle_map import open_field
from histwar.designs.schlieffen.combat import odds, siege
from histwar.designs.schlieffen.combat.assault import declare
from histwar.designs.schlieffen.combat.forecast import forecast
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import BOX, Components
from histwar.designs.schlieffen.components.counters import BRITAIN, CORPS, FRANCE, GERMANY, halved
from histwar.designs.schlieffen.decisions import battle_of
from histwar.designs.schlieffen.state import ELAN, State
from histwar.engine.adapters.battle_model import CombatRules, Engagement, Outcome
from histwar.engine.dice import Dice, ScriptedDice
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.game import settle
from histwar.sides import enemy_of

# A corps of regulars, as printed in 2.3, and their skill.
CORPS_FACTOR = 4
REGULARS = 5
DEFENDERS = 2
MOST_ATTACKERS = 6

_TARGET = "1405"
# The attack comes from one hex, and then from the next or, round a flank, from the opposite one.
_FRONT = "1404"
_BESIDE = "1305"
_BEHIND = "1406"
_TERRAIN = {"wooded": "forest", "foothills": "rough", "mountain": "rough"}


def _counters(
    role: str, nation: str, count: int, total: int, fort: bool
) -> Iterator[dict[str, str]]:
    for index in range(count):
        factor = max(total // count + (1 if index < total % count else 0), 1)
        is_fort = fort and index == 0
        yield {
            **dict.fromkeys(("label", "army", "setup", "formations", "provenance"), ""),
            "id": f"{role}{index}",
            "name": "The fort" if is_fort else f"{role} corps {index if fort else index + 1}",
            "nation": nation,
            "type": "fort" if is_fort else "infantry",
            "combat": f"{factor};{halved(factor)}",
            "movement": "0",
            "arrives": "1",
        }


def _components(engagement: Engagement) -> Components:
    """The defenders become a full hex of two counters, and the attackers keep their proportion."""
    corps = DEFENDERS * engagement.attacker_men / engagement.defender_men
    count = min(max(round(corps), 2 if engagement.flanked else 1), MOST_ATTACKERS)
    attack = round(CORPS_FACTOR * corps * engagement.attacker_skill / REGULARS)
    defence = round(CORPS_FACTOR * DEFENDERS * engagement.defender_skill / REGULARS)
    fortress = engagement.works == "fortress"
    british = engagement.defender_nation == BRITAIN
    nations = {"german": GERMANY, "entente": BRITAIN if british else FRANCE}
    units = [
        *_counters("Attacking", nations[engagement.attacker], count, attack, fort=False),
        *_counters(
            "Defending", nations[enemy_of(engagement.attacker)], DEFENDERS, defence, fortress
        ),
    ]
    terrain = "city" if fortress else _TERRAIN.get(engagement.ground, engagement.ground)
    rivers = [(_TARGET, cell) for cell in (_FRONT, _BESIDE, _BEHIND) if engagement.river != "none"]
    features = {_TARGET: {"terrain": terrain, "heavy_fortress": fortress}}
    graph = open_field(range(11, 18), range(2, 10), features, rivers)
    return Components(graph, {**BOX.tables, "units": units})


@lru_cache(maxsize=16)
def declared_attack(engagement: Engagement) -> State:
    state = State(_components(engagement), fog=False)
    state.side = engagement.attacker
    state.phase = "combat"
    state.turn = min(CALENDAR.turn_on(engagement.day), CALENDAR.last_turn)
    number = state.components.hexes.number
    attackers = state.components.units_of[engagement.attacker]
    for unit in state.components.units_of[enemy_of(engagement.attacker)]:
        state.put(unit, number[_TARGET])
    for unit in attackers:
        second_hex = _BEHIND if engagement.flanked else _BESIDE
        state.put(unit, number[second_hex if unit % 2 else _FRONT])
        if engagement.prepared:
            state.morale[unit] = ELAN
    declare(state, number[_TARGET], attackers, Umpire(ScriptedDice([])))
    return state


def _share_lost(state: State, units: tuple[int, ...]) -> float:
    whole = sum(state.counter(unit).steps for unit in units)
    return 1 - sum(state.steps[unit] for unit in units) / whole


class TypicalBattle(CombatRules):
    switches: tuple[str, ...] = ("prepared", "flanked")
    caveat = (
        "The column shifts are {printed}. The combat table, and turning men into corps, are "
        "{reconstructed}. This is one attack in a game, not the whole battle. A step is half a "
        "corps, and stands for disorder as well as casualties."
    )

    shares = "Steps lost over steps present. A corps has two."

    def days_a_combat(self, engagement: Engagement) -> int:
        return calendar.DAYS_PER_TURN

    def explain(self, engagement: Engagement) -> list[Event]:
        state = declared_attack(engagement)
        battle = battle_of(state)
        corps = counted(len(state.of_kind(battle.attackers, CORPS)), "corps", "corps")
        guns = None if siege.marker_bar(state, battle, siege.BOMBARD) else siege.BOMBARD
        steps = [Event("11.2", f"In a typical hex, {corps} attack two counters.")]
        steps += [step for step in forecast(state, battle, guns).steps if step.rule != "11.17"]
        if engagement.works == "trenches":
            steps.append(Event("11.10", "This game has no trenches."))
        column = odds.odds_name(odds.reckon(state, battle)[0])
        return [*steps, Event("11.17", f"The attack is at {column}.")]

    def fight(self, engagement: Engagement, dice: Dice) -> Outcome:
        """The Germans bombard a fort, and defenders give ground rather than steps if they may."""
        state = declared_attack(engagement).copy()
        umpire = Umpire(dice)
        battle = battle_of(state)
        while actions := settle(state, umpire):
            wanted = (action for action in actions if action.kind in ("bombard", "retreat"))
            state.pending.pop().resolve(state, next(wanted, actions[0]), umpire)
        return Outcome(
            attacker_loss=_share_lost(state, battle.attackers),
            defender_loss=_share_lost(state, battle.garrison),
            defender_retreats=battle.target not in state.stacks,
            steps=tuple(Event(entry.rule, entry.text) for entry in umpire.log),
            provenance="reconstructed",
        )


COMBAT = TypicalBattle()
