"""4.3, 16.6 and 22.4: replacements and allowances, after every third turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from histwar.designs.outrance.components import calendar
from histwar.designs.outrance.components.counters import INFANTRY, NATIONALITY, side_of
from histwar.designs.outrance.decisions import SUGGESTED, Choice, subject
from histwar.designs.outrance.position import railways
from histwar.designs.outrance.position.prepared_attacks import SORTIE_RAIL_POINTS
from histwar.designs.outrance.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.resources import split_list
from histwar.sides import SIDES, Side

UNLIMITED = 999
BELGIAN_TRAIN = 2
NAVAL_TRAIN = 6
RESERVES_FROM = 3
_NATIONS = ("France", "Britain", "Germany")


def _row(state: State) -> Mapping[str, str]:
    return state.components.inter_phases[calendar.inter_phases_before(state.turn + 1)]


def allot(state: State, number: int) -> None:
    """4.3.2"""
    row = state.components.inter_phases[number]
    state.rail_points["entente"] = round(2 * float(row["french_rail_points"]))
    state.rail_points["german"] = round(2 * float(row["german_rail_points"]))
    rights = row["improved_positions"]
    state.trench_rights = dict.fromkeys(SIDES, UNLIMITED if rights == "unlimited" else int(rights))
    if number == BELGIAN_TRAIN:
        state.rail_points["Belgian"] = 2
    if number == NAVAL_TRAIN:
        state.rail_points["naval"] = 2
    if "Belgian sortie" in state.happened:
        state.rail_points.setdefault("sortie", SORTIE_RAIL_POINTS)
    railways.reset_bottlenecks(state, number * calendar.TURNS_BETWEEN_INTER_PHASES + 1)


@dataclass(frozen=True, slots=True)
class InterPhase(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        number = calendar.inter_phases_before(state.turn + 1)
        row = _row(state)
        state.phase = "inter-phase"
        allot(state, number)
        for nation in _NATIONS:
            more = int(row[f"{NATIONALITY[nation].lower()}_replacements"])
            state.replacements[nation] = state.replacements.get(nation, 0) + more
        if number >= RESERVES_FROM and "French reserves" not in state.happened:
            needed = number - RESERVES_FROM + 1
            if needed >= 6 or umpire.at_most(needed):
                state.happened.add("French reserves")
                umpire.say("22.4", "The French reserve divisions have found their feet.")
        state.push(*map(Replace, _NATIONS))


@dataclass(frozen=True, slots=True)
class Replace(Choice):
    nation: str
    done: tuple[Unit, ...] = ()

    def side(self, state: State) -> Side:
        return side_of(self.nation)

    def _able(self, state: State) -> list[int]:
        """16.6.2 and 16.6.3. The weakest first."""
        if state.replacements.get(self.nation, 0) <= 0:
            return []
        row = _row(state)
        prefix = NATIONALITY[self.nation].lower()
        limit = int(row.get(f"{prefix}_limit", UNLIMITED))
        only = split_list(row.get(f"{prefix}_armies", ""))
        served = [state.army[u] for u in self.done]
        able = [
            unit
            for unit in state.on_map(self.side(state))
            if state.losses[unit]
            and (state.counter(unit).nation, state.counter(unit).type) == (self.nation, INFANTRY)
            and unit not in self.done
            and served.count(state.army[unit]) < limit
            and (not only or state.army[unit] in only)
        ]
        return sorted(able, key=lambda unit: (-state.losses[unit], -state.counter(unit).attack[0]))

    def actions(self, state: State) -> list[Action]:
        return [SUGGESTED, *(state.components.selections[unit] for unit in self._able(state))]

    def _refill(self, state: State, unit: int, umpire: Umpire) -> "Replace":
        state.losses[unit] -= 1
        state.replacements[self.nation] -= 1
        umpire.confide(self.side(state), "16.6", f"{state.name(unit)} takes in replacements.")
        return replace(self, done=(*self.done, unit))

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            state.push(self._refill(state, state.components.unit_in(action), umpire))
            return
        left = self
        while able := left._able(state):
            left = left._refill(state, able[0], umpire)

    def prompt(self, state: State) -> Prompt:
        count = f"{state.replacements[self.nation]} {NATIONALITY[self.nation]}"
        text = f"{count} replacements have to be taken in. Click a reduced infantry counter."
        return Prompt("16.6", text, routine="upkeep")

    def label(self, state: State, action: Action) -> str:
        return f"Refill {subject(state, action)}" if action.piece else "Refill the weakest"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("16.6.2", "Reduced infantry takes one replacement, within its army's share.")
