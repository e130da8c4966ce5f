"""A battle of any size, fought out in one typical area. docs/supply-and-combat.md says how."""

from collections.abc import Iterator
from functools import lru_cache

from histwar.designs.germany_at_war.combat.showdown import Showdown, reckon
from histwar.designs.germany_at_war.components.blocks import BRITAIN, COLUMNS, FRANCE, GERMANY
from histwar.designs.germany_at_war.components.calendar import ACTIVATION_DAYS
from histwar.designs.germany_at_war.components.catalogue import Components
from histwar.designs.germany_at_war.decisions import battle_of
from histwar.designs.germany_at_war.state import Battle, State
from histwar.engine.adapters.battle_model import CombatRules, Engagement, Outcome
from histwar.engine.dice import Dice, ScriptedDice
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.game import settle
from histwar.engine.graph import Graph
from histwar.engine.masks import CellSet
from histwar.sides import Side, enemy_of

# A corps of regulars, as the examples show them, and their skill.
CORPS = {"german": 5, "entente": 4}
REGULARS = 5
DEFENDERS = 2
_FIELD = 0
_APPROACH = 1
# An area's colour and its terrain bonus.
_GROUNDS = {
    "clear": ("green", 0),
    "wooded": ("yellow", 1),
    "marsh": ("yellow", 1),
    "foothills": ("yellow", 2),
    "mountain": ("red", 3),
}
_RIVERS = {"none": "", "minor": "minor"}


def _block(name: str, nation: str, kind: str, faces: str) -> dict[str, str]:
    row = {"id": name, "name": name, "nation": nation, "type": kind, "faces": faces}
    return {**dict.fromkeys(COLUMNS, ""), "movement": "0", "arrives": "1", **row}


def _corps(role: str, nation: str, corps: float, skill: int, most: int) -> Iterator[dict[str, str]]:
    full = CORPS["german" if nation == GERMANY else "entente"]
    count = min(max(round(corps), 1), most)
    strength = min(max(round(full * corps * skill / REGULARS / count), 1), 5)
    steps = min(strength, 4)
    british = nation == BRITAIN
    colours = ("rwb" if british else {5: "wwb", 4: "wbb"}.get(skill, "bbb"))[: steps - 1] + "b"
    faces = (f"{strength - n}{colours[n]}{'+' if british and n < 2 else ''}" for n in range(steps))
    sticker = ";".join(faces)
    return (_block(f"{role} corps {n + 1}", nation, "infantry", sticker) for n in range(count))


def _components(engagement: Engagement) -> Components:
    """The defenders become two corps, and the attackers keep their proportion if they fit."""
    colour, bonus = _GROUNDS[engagement.ground]
    area = {"terrain": colour, "terrain_bonus": bonus, "country": FRANCE, "victory_area": False}
    cells = [{**area, "id": str(n), "name": name} for n, name in enumerate(("The field", "Rear"))]
    side = {"cell": "0", "neighbour": "1", "river_class": _RIVERS.get(engagement.river, "major")}
    british = engagement.defender_nation == BRITAIN
    nations: dict[Side, str] = {"german": GERMANY, "entente": BRITAIN if british else FRANCE}
    attacker = nations[engagement.attacker]
    defender = nations[enemy_of(engagement.attacker)]
    corps = DEFENDERS * engagement.attacker_men / engagement.defender_men
    leaders = ("The army's leader", "A second leader")[: (2 if engagement.prepared else 1)]
    units = [
        *(_block(name, attacker, "leader", "4b;3b;2b;1r") for name in leaders),
        *_corps(
            "Attacking", attacker, corps, engagement.attacker_skill, 4 if colour == "green" else 2
        ),
        *_corps("Defending", defender, DEFENDERS, engagement.defender_skill, DEFENDERS),
    ]
    return Components(Graph(cells, [side]), {"units": units, "setup": [], "places": []})


@lru_cache(maxsize=16)
def declared_battle(engagement: Engagement) -> State:
    state = State(_components(engagement), ())
    defender = enemy_of(engagement.attacker)
    state.side = engagement.attacker
    state.german_ground = CellSet.of(defender != "german")
    state.active = state.components.leaders_of[state.side]
    for unit in range(len(state.cell)):
        state.put(unit, _APPROACH if unit in state.active else _FIELD)
    if engagement.works == "fortress":
        state.set_garrison(_FIELD, (state.block(state.stack(defender, _FIELD)[0]).nation,))
    state.battle = Battle(_FIELD, state.stack(state.side, _FIELD))
    state.came_from = dict.fromkeys(state.battle.attackers, _APPROACH)
    return state


def _steps(state: State, side: Side) -> int:
    """A garrison counts as one."""
    blocks = sum(state.steps[unit] for unit in state.stack(side, _FIELD))
    return blocks + len(state.discs(side, _FIELD))


def _fought(before: State, umpire: Umpire) -> State:
    state = before.copy()
    state.push(Showdown())
    while actions := settle(state, umpire):
        state.pending.pop().resolve(state, actions[0], umpire)
    return state


def _effect_of_hits(before: State) -> str:
    """A hit is not yet a loss, and a victory is not yet the ground."""
    after = _fought(before, Umpire(ScriptedDice([])))
    attacker = before.side
    defender = enemy_of(before.side)

    def lost(side: Side) -> str:
        return f"{_steps(before, side) - _steps(after, side)} of {_steps(before, side)}"

    area = "keep" if _steps(after, defender) else "lose"
    return (
        f"White and red dots absorb hits, so the attackers lose {lost(attacker)} steps, and the "
        f"defenders {lost(defender)}. The defenders {area} the area."
    )


class TypicalBattle(CombatRules):
    switches: tuple[str, ...] = ("prepared",)
    caveat = (
        "The way firepower is added up is {printed}, and has no dice. Turning men into blocks, and "
        "ground into an area, is {reconstructed}. This is one battle in a game, with no valour."
    )

    shares = "Steps and garrisons lost over those present. A hit that is absorbed costs nothing."

    def days_a_combat(self, engagement: Engagement) -> int:
        return ACTIVATION_DAYS

    def explain(self, engagement: Engagement) -> list[Event]:
        state = declared_battle(engagement)
        corps = counted(len(battle_of(state).attackers), "corps", "corps")
        steps = [Event("2.4", f"In a typical area, two corps are attacked by {corps}.")]
        if engagement.works == "trenches":
            steps.append(Event("2.1", "This game has no trenches."))
        result, (*working, score) = reckon(state, battle_of(state))
        if result.margin:
            score = Event(f"{score.rule}, 7.5.1.13", f"{score.text} {_effect_of_hits(state)}")
        return [*steps, *working, score]

    def fight(self, engagement: Engagement, dice: Dice) -> Outcome:
        before = declared_battle(engagement)
        umpire = Umpire(dice)
        state = _fought(before, umpire)
        defender = enemy_of(engagement.attacker)

        def share_lost(side: Side) -> float:
            return 1 - _steps(state, side) / _steps(before, side)

        return Outcome(
            attacker_loss=share_lost(engagement.attacker),
            defender_loss=share_lost(defender),
            defender_retreats=_FIELD not in state.present[defender],
            steps=tuple(Event(entry.rule, entry.text) for entry in umpire.log),
            provenance="reconstructed",
        )


COMBAT = TypicalBattle()
