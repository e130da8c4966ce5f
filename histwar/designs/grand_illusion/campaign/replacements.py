"""7.2, 7.3 and 14.1.1: bringing back the eliminated, and sending troops east."""

from dataclasses import dataclass

from histwar.designs.grand_illusion.campaign.reinforcements import Arrive
from histwar.designs.grand_illusion.components.counters import (
    BELGIUM,
    BRITAIN,
    CAVALRY,
    FRANCE,
    GERMANY,
    INFANTRY,
)
from histwar.designs.grand_illusion.decisions import END, Choice, piece_name
from histwar.designs.grand_illusion.position import control, victory_points
from histwar.designs.grand_illusion.position.condition import take_off
from histwar.designs.grand_illusion.state import DEAD, REMOVED, Entry, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.position import WAITING
from histwar.engine.view import Prompt

KEEP = Action("refuse")
# For each way to buy a unit back: its CAPS, the turns that it takes, and the turn from which the
# unit returns disrupted.
_TERMS = {"replace-now": (2, 0, 10), "replace-later": (1, 2, 8)}
# The free replacements of each turn, and their steps.
GIFTS = {8: ((BRITAIN, 2),), 12: ((BRITAIN, 1), (BELGIUM, 1))}
EAST_FRONT_TURN = 3
STRENGTH_SENT_EAST = 9
PRICE_OF_KEEPING = 2


def _dead(state: State, *nations: str) -> list[int]:
    cell = state.cell
    counters = state.components.counters
    return [
        u
        for u in state.components.units_of[state.side]
        if cell[u] == DEAD and counters[u].nation in nations
    ]


def _revive(state: State, unit: int, steps: int, turns: int, entry: Entry, umpire: Umpire) -> None:
    state.put(unit, WAITING)
    state.steps[unit] = steps
    state.due[unit] = state.turn + turns
    state.entry[unit] = entry
    umpire.say(
        "7.2",
        f"{state.name(unit)} is rebuilt for turn {state.due[unit]}"
        + (", disrupted." if steps == 1 else "."),
    )
    if not turns:
        state.push(Arrive((unit,)))


@dataclass(slots=True)
class Replace(Choice):
    def actions(self, state: State) -> list[Action]:
        dead = _dead(state, FRANCE, GERMANY)
        caps = state.caps[state.side]
        kinds = [kind for kind, (price, _, _) in _TERMS.items() if price <= caps]
        return [
            END,
            *(action for kind in kinds for action in state.components.unit_actions(kind, dead)),
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            price, turns, worn_from = _TERMS[action.kind]
            state.caps[state.side] -= price
            state.push(self)
            _revive(
                state,
                state.components.unit_in(action),
                2 if state.turn < worn_from else 1,
                turns,
                "replacement",
                umpire,
            )

    def prompt(self, state: State) -> Prompt:
        caps = counted(state.caps[state.side], "CAP")
        return Prompt(
            "7.2",
            f"Rebuild units for 2 CAPS now, or for 1 in two turns. You have {caps} for this turn.",
        )

    def label(self, state: State, action: Action) -> str:
        if action == END:
            return "Rebuild no more"
        return f"{piece_name(state, action)} {'now' if action.kind == 'replace-now' else 'later'}"

    def objection(self, state: State, action: Action) -> Event:
        return Event("7.2", "CAPS rebuild only eliminated French and German combat units.")


@dataclass(slots=True)
class Gift(Choice):
    nation: str
    steps: int

    def actions(self, state: State) -> list[Action]:
        dead = [unit for unit in _dead(state, self.nation) if state.counter(unit).kind == INFANTRY]
        return [*state.components.unit_actions("bring-back", dead), END]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != END:
            _revive(state, state.components.unit_in(action), self.steps, 0, "variable", umpire)

    def prompt(self, state: State) -> Prompt:
        return Prompt(
            "14.1.1", f"{self.nation} may bring back one infantry unit, free, on this turn only."
        )

    def label(self, state: State, action: Action) -> str:
        return "Bring none back" if action == END else f"Bring back {piece_name(state, action)}"


@dataclass(slots=True)
class SendEast(Choice):
    strength_owed: int
    cavalry_owed: bool

    def _candidates(self, state: State, kind: str) -> list[int]:
        all_headquarters = (state.cell[unit] for unit in state.components.marked("right wing"))
        near = state.map.around(CellSet(cell for cell in all_headquarters if cell >= 0))
        return [unit for cell in near for unit in state.of_kind("german", cell, kind)]

    def actions(self, state: State) -> list[Action]:
        foot = self._candidates(state, INFANTRY) if self.strength_owed > 0 else []
        horse = self._candidates(state, CAVALRY) if self.cavalry_owed else []
        able = (
            sum(map(state.strength, foot)) >= self.strength_owed
            and bool(horse) == self.cavalry_owed
        )
        begun = self.strength_owed < STRENGTH_SENT_EAST or not self.cavalry_owed
        sends = state.components.unit_actions("send-east", foot + horse) if able else []
        return sends if begun and sends else [KEEP, *sends]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == KEEP:
            victory_points.award(
                state, "german", -PRICE_OF_KEEPING, "7.3", "for sending nothing east", umpire
            )
            control.settle(state, umpire)
            return
        unit = state.components.unit_in(action)
        on_foot = state.counter(unit).kind == INFANTRY
        rest = SendEast(
            self.strength_owed - (state.strength(unit) if on_foot else 0),
            self.cavalry_owed and on_foot,
        )
        take_off(state, unit, REMOVED)
        umpire.say("7.3", f"{state.name(unit)} leaves for the East Front.")
        if rest.strength_owed > 0 or rest.cavalry_owed:
            state.push(rest)
        control.settle(state, umpire)

    def prompt(self, state: State) -> Prompt:
        owed = []
        if self.strength_owed > 0:
            owed.append(f"{self.strength_owed} points of infantry")
        if self.cavalry_owed:
            owed.append("a cavalry division")
        return Prompt(
            "7.3",
            f"The Russians are in East Prussia. Send {' and '.join(owed)} from the right wing.",
        )

    def label(self, state: State, action: Action) -> str:
        if action == KEEP:
            return f"Send nothing, and lose {PRICE_OF_KEEPING} victory points"
        return (
            f"Send {piece_name(state, action)} ({state.strength(state.components.unit_in(action))})"
        )

    def against_unit(self, state: State, unit: int) -> Event:
        return Event(
            "7.3", "They come from within one hex of the First, Second or Third Army's HQ."
        )
