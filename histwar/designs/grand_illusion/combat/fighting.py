"""9.3: fighting out the battle board, at once or a space at a time."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.combat import fire, forecast, line_up
from histwar.designs.grand_illusion.combat.placing import CloseRanks, Place
from histwar.designs.grand_illusion.combat.retreat import Retreats, TakeHit
from histwar.designs.grand_illusion.components.battle_record import (
    ATTACK,
    ATTACK_RESERVE,
    COLUMNS,
    DEFENCE,
    DEFENCE_RESERVE,
    Battle,
)
from histwar.designs.grand_illusion.decisions import SidesChoice, battle_of, prompt_at
from histwar.designs.grand_illusion.position import control
from histwar.designs.grand_illusion.position.condition import hit
from histwar.designs.grand_illusion.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Forecast, Prompt
from histwar.sides import enemy_of

FIRE_ALL = Action("fire")
FIRE_NEXT = Action("fire-next")
CONCLUDE = Action("conclude")


def set_board(state: State) -> None:
    battle = battle_of(state)
    attacker = battle.attacker
    if battle.counterattack and not line_up.waiting(state, battle, attacking=True):
        state.push(OpenFire())
        return
    state.push(Place(enemy_of(attacker), ()), Place(attacker, ()), CloseRanks(), OpenFire())


def _volleys_left(battle: Battle) -> list[int]:
    """0 to 3 are the front line's columns, and 4 to 7 the reserves'."""
    board = battle.board
    fronts = [c for c in range(COLUMNS) if board[ATTACK + c] and board[DEFENCE + c]]
    behind = [
        COLUMNS + c
        for c in fronts
        if battle.stacks_in(ATTACK_RESERVE + c) or battle.stacks_in(DEFENCE_RESERVE + c)
    ]
    return [volley for volley in fronts + behind if volley >= battle.fired]


def _fire(state: State, volleys: list[int], umpire: Umpire) -> None:
    battle = battle_of(state)
    notes = battle.notes
    hurt = battle.attacker_hit
    for volley in volleys:
        column = fire.Column(state, battle, volley % COLUMNS, umpire)
        if volley < COLUMNS:
            column.front_line()
        else:
            column.reserves()
        notes += tuple(column.notes)
        for unit, steps in column.steps.items():
            for _ in range(state.steps[unit] - steps):
                hit(state, unit, "9.3.3", umpire)
                hurt |= state.counter(unit).side == battle.attacker
    battle = state.battle = battle.copy()
    battle.fired = volleys[-1] + 1
    battle.notes = notes
    battle.attacker_hit = hurt


@dataclass(slots=True)
class OpenFire(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = state.battle = forecast.ready(state, battle_of(state))
        if battle.counterattack and not any(battle.board):
            umpire.say("9.2.4", "Nobody counterattacks, so there is no battle.")
            return
        state.push(Aftermath())
        if _volleys_left(battle):
            for line in forecast.conditions(state, battle):
                umpire.say(*line)
            state.push(Fire(battle.attacker))


@dataclass(slots=True)
class Fire(SidesChoice):
    skippable = False

    def actions(self, state: State) -> list[Action]:
        left = len(_volleys_left(battle_of(state)))
        return [FIRE_ALL, FIRE_NEXT][:left] or [CONCLUDE]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != CONCLUDE:
            volleys = _volleys_left(battle_of(state))
            _fire(state, volleys if action == FIRE_ALL else volleys[:1], umpire)
            state.push(self)

    def prompt(self, state: State) -> Prompt:
        battle = battle_of(state)
        text = "The board is set. Open fire." if _volleys_left(battle) else "The fire is over."
        return prompt_at(state, battle.hex, "9.3.1", text)

    def label(self, state: State, action: Action) -> str:
        return {FIRE_ALL: "Fire", FIRE_NEXT: "Fire one space", CONCLUDE: "Back to the map"}[action]

    def forecast(self, state: State, action: Action) -> Forecast | None:
        battle = battle_of(state)
        return forecast.forecast(state, battle) if action == FIRE_ALL and not battle.fired else None

    def objection(self, state: State, action: Action) -> Event:
        return Event("9.3.6", "This battle has to be finished before anything else is done.")


@dataclass(slots=True)
class Aftermath(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        battle = battle_of(state)
        control.settle(state, umpire)
        defender = enemy_of(battle.attacker)
        state.push(Retreats(battle.hex, defender, battle.fortune == "routed"))
        fighters = [unit for unit in battle.attackers if state.cell[unit] == battle.hex]
        if battle.elan and battle.fired and not battle.attacker_hit and fighters:
            fresh = [unit for unit in fighters if state.steps[unit] == 2] or fighters
            state.push(TakeHit(defender, tuple(fresh), "9.3.5", "Élan always costs the attackers."))
