"""Chapters 4 to 6: the turn, its CAPS and its initiative."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.campaign import administration, replacements, victory
from histwar.designs.grand_illusion.campaign.command import Segment
from histwar.designs.grand_illusion.campaign.reinforcements import Arrivals
from histwar.designs.grand_illusion.components.catalogue import COMMANDERS
from histwar.designs.grand_illusion.movement.strategic import Strategic
from histwar.designs.grand_illusion.state import MOST_CAPS, State
from histwar.engine.decisions import Task
from histwar.engine.events import Umpire, counted
from histwar.engine.position import SIDE_NAMES
from histwar.sides import SIDES, Side, enemy_of

_MANDATES: dict[Side, dict[int, int]] = {
    "entente": {1: 1, 2: 2, 3: 1, 4: 1},
    "german": dict.fromkeys(range(12, 16), 1),
}
EMPIRE_HELPS_FROM = 10


def commander(state: State, side: Side) -> str:
    first, successor = COMMANDERS[side]
    return successor if 0 < state.withdrew[side] < state.turn else first


def _roll_caps(state: State, side: Side, umpire: Umpire) -> None:
    if side == "german":
        all_headquarters = (
            u for u in state.components.marked("ninth army") if not state.counter(u).fights
        )
        extra = "more_troops" in state.options and any(
            state.cell[unit] >= 0 for unit in all_headquarters
        )
    else:
        extra = "empires_in_arms" in state.options and state.turn >= EMPIRE_HELPS_FROM
    name = commander(state, side)
    die = umpire.roll()
    state.caps[side] = min(state.components.caps[name, die] + (1 if extra else 0), MOST_CAPS)
    umpire.say("5.1.1", f"{name} rolls {die}, and has {counted(state.caps[side], 'CAP')}.")


def _initiative(state: State, umpire: Umpire) -> Side:
    if state.turn <= 3 and state.scenario != "what-if":
        return "entente" if state.turn == 1 else "german"
    german = umpire.roll()
    entente = umpire.roll()
    umpire.say("6.0", f"For the initiative the Germans roll {german}, and the Entente {entente}.")
    return "german" if german >= entente else "entente"


@dataclass(slots=True)
class BeginTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        preset = state.turn == 1 and state.scenario != "what-if"
        umpire.say("4.0", f"Turn {state.turn} begins.")
        for side in SIDES:
            if not preset:
                _roll_caps(state, side, umpire)
            cancelled = side == "entente" and (state.withdrew[side] or not state.plan_17)
            state.mandated[side] = 0 if cancelled else _MANDATES[side].get(state.turn, 0)
        first = state.initiative = _initiative(state, umpire)
        umpire.say("6.0", f"The {SIDE_NAMES[first]} side has the initiative.")
        state.passes = 0
        second = enemy_of(first)
        state.push(
            Reinforce(second),
            Reinforce(first),
            Segment(first, int(preset)),
            EndActions(),
            Entrain(second),
            Entrain(first),
            administration.Administration(),
            NextTurn(),
        )


@dataclass(slots=True)
class Reinforce(Task[State]):
    side: Side

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        state.phase = "reinforcement"
        state.moved = set()
        gifts = replacements.GIFTS.get(state.turn, ()) if self.side == "entente" else ()
        state.push(
            Arrivals(), *(replacements.Gift(*gift) for gift in gifts), replacements.Replace()
        )
        east = state.turn == replacements.EAST_FRONT_TURN and state.scenario != "what-if"
        if east and self.side == "german" and not state.sent_east:
            state.push(replacements.SendEast(replacements.STRENGTH_SENT_EAST, cavalry_owed=True))


@dataclass(slots=True)
class EndActions(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        victory.british_go_it_alone(state, umpire)


@dataclass(slots=True)
class Entrain(Task[State]):
    side: Side

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        state.phase = "strategic movement"
        state.moved = set()
        state.push(Strategic())


@dataclass(slots=True)
class NextTurn(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        state.turn += 1
        state.push(BeginTurn())
