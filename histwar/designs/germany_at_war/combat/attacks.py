"""7.5 and 7.2: choosing battles, and what the attacker declares before each."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from histwar.designs.germany_at_war.combat import retreat
from histwar.designs.germany_at_war.combat.firepower import river_crossed
from histwar.designs.germany_at_war.combat.forecast import forecast
from histwar.designs.germany_at_war.combat.showdown import Aftermath, Showdown
from histwar.designs.germany_at_war.components.blocks import CAVALRY, FOCH, FRANCE
from histwar.designs.germany_at_war.decisions import END, Choice, battle_prompt
from histwar.designs.germany_at_war.position import garrisons
from histwar.designs.germany_at_war.state import Battle, Boost, State
from histwar.designs.germany_at_war.supply.tracing import ISOLATED
from histwar.engine.decisions import Action
from histwar.engine.dice import ScriptedDice
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.saving.codec import Cell
from histwar.engine.view import Forecast, Prompt
from histwar.sides import enemy_of

ATTACK = Action("attack")
PIONEERS_REMOVE = 2


class _BoostWords(NamedTuple):
    rule: str
    name: str
    need: str


# Each use of the disc in a battle: its rule, its name, and when it can be had.
_BOOSTS = {
    "pontoons": _BoostWords(
        rule="7.2.1",
        name="pontoons",
        need="Pontoons help blocks that have just engaged over a river.",
    ),
    "pioneers": _BoostWords(
        rule="7.2.2", name="pioneers", need="Pioneers need an enemy garrison to work on."
    ),
    "foch": _BoostWords(
        rule="7.3.1.7",
        name="Foch's attack",
        need="Foch must be activated next to French attackers.",
    ),
}


def attackers_in(state: State, area: int) -> tuple[int, ...]:
    return tuple(unit for unit in state.stack(state.side, area) if unit not in state.isolated)


def _owed(state: State) -> list[int]:
    return [area for area in state.engaged if area not in state.fought]


@dataclass(slots=True)
class Combat(Choice):
    def actions(self, state: State) -> list[Action]:
        if owed := _owed(state):
            return state.components.cell_actions("target", owed)
        if len(state.fought) >= battles_allowed(state):
            return [END]
        fresh = (area for area in state.contested if area not in state.fought)
        return [
            END,
            *state.components.cell_actions("target", (a for a in fresh if attackers_in(state, a))),
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            state.push(Declare(state.components.cell_in(action)), self)

    def prompt(self, state: State) -> Prompt:
        if _owed(state):
            return Prompt(
                "7.5", "Every area that you have just engaged is a battle. Choose the next."
            )
        more = counted(battles_allowed(state) - len(state.fought), "more battle")
        return Prompt("7.5", f"You may fight {more} in areas that were already contested.")

    def label(self, state: State, action: Action) -> str:
        if action == END:
            return "End combat"
        return f"Fight in {state.place_name(state.components.cell_in(action))}"

    def objection(self, state: State, action: Action) -> Event | None:
        if action == END:
            return Event("7.5", "A newly contested area has to be fought over.")
        return Choice.objection(self, state, action)

    def against_cell(self, state: State, cell: int) -> Event | None:
        if not state.is_contested(cell):
            return Event("7.5", "A battle needs both sides in one area.")
        if cell in state.fought:
            return Event("7.5.1.16", "A battle lasts one round, and this one has been fought.")
        if _owed(state):
            return Event("7.5", "The newly contested areas come first.")
        if not state.stack(state.side, cell):
            return Event("4.1", "A garrison can only defend.")
        return None if attackers_in(state, cell) else ISOLATED


@dataclass(slots=True)
class Declare(Choice):
    skippable = False

    area: Cell

    def _helps(self, state: State, boost: str) -> bool:
        battle = Battle(self.area, attackers_in(state, self.area))
        if boost == "pontoons":
            return any(river_crossed(state, battle, unit) for unit in battle.attackers)
        if boost == "pioneers":
            return bool(state.discs(enemy_of(state.side), self.area))
        beside = state.components.areas.beside[self.area]
        foch = (u for u in state.active if state.block(u).special == FOCH)
        return any(state.cell[leader] in beside for leader in foch) and any(
            state.block(unit).nation == FRANCE for unit in battle.attackers
        )

    def actions(self, state: State) -> list[Action]:
        if not state.may_play_disc(state.side):
            return [ATTACK]
        return [ATTACK, *(Action(boost) for boost in _BOOSTS if self._helps(state, boost))]

    def _begin(self, state: State, action: Action, umpire: Umpire) -> Battle:
        boost = cast(Boost, "" if action == ATTACK else action.kind)
        battle = state.battle = Battle(self.area, attackers_in(state, self.area), boost)
        state.fought += (self.area,)
        horse = any(state.block(unit).kind == CAVALRY for unit in battle.attackers)
        place = state.place_name(self.area)
        umpire.note_battle(self.area)
        umpire.say("7.5.1", f"{place} is attacked, {'with' if horse else 'without'} cavalry.")
        if boost:
            state.play_disc("battle")
            words = _BOOSTS[boost]
            umpire.say(words.rule, f"The initiative disc is spent on {words.name}.")
        if boost == "pioneers":
            garrisons.remove(state, self.area, PIONEERS_REMOVE, "7.2.2", umpire)
        return battle

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        self._begin(state, action, umpire)
        state.push(*retreat.chance_to_retreat(state), Showdown(), Aftermath())

    def prompt(self, state: State) -> Prompt:
        disc = ", or spend the initiative disc on it" if len(self.actions(state)) > 1 else ""
        text = f"Fight the battle in {state.place_name(self.area)}{disc}."
        return battle_prompt(state, self.area, "7.5.1", text)

    def label(self, state: State, action: Action) -> str:
        return "Attack" if action == ATTACK else f"Spend the disc on {_BOOSTS[action.kind].name}"

    def forecast(self, state: State, action: Action) -> Forecast:
        trial = state.copy()
        return forecast(trial, self._begin(trial, action, Umpire(ScriptedDice([]))))

    def objection(self, state: State, action: Action) -> Event | None:
        if action.kind not in _BOOSTS:
            return None
        if not state.may_play_disc(state.side):
            return Event("3.3", "You have no initiative disc to spend on this battle.")
        rule, _, need = _BOOSTS[action.kind]
        return Event(rule, need)


def battles_allowed(state: State) -> int:
    """7.5. It limits new engagements too."""
    return len(state.active) if state.action == "tactical" else int(state.action == "strategic")
