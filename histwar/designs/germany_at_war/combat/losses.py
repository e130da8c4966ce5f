"""7.5.1.12 to 7.5.1.14: placing hits, one at a time."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.components.blocks import LEADER
from histwar.designs.germany_at_war.decisions import Choice, battle_of, battle_prompt
from histwar.designs.germany_at_war.position import condition, garrisons
from histwar.designs.germany_at_war.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side

AS_SUGGESTED = Action("take-hits")


@dataclass(slots=True)
class Losses(Choice):
    loser: Side
    hits: int
    # A block is here once for each hit that it has absorbed on its present face.
    absorbed: tuple[Unit, ...]

    def side(self, state: State) -> Side:
        return self.loser

    def _slack(self, state: State, unit: int) -> int:
        return state.face(unit).hits - 1 - self.absorbed.count(unit)

    def _strongest(self, state: State) -> list[int]:
        """The one that a hit costs least comes first."""
        stack = state.stack(self.loser, battle_of(state).area)
        most = max([state.face(unit).strength for unit in stack], default=0)
        return sorted(
            (unit for unit in stack if state.face(unit).strength == most),
            key=lambda u: (
                -self._slack(state, u),
                state.block(u).kind == LEADER,
                -state.steps[u],
                u,
            ),
        )

    def actions(self, state: State) -> list[Action]:
        hits = state.components.unit_actions("hit", self._strongest(state))
        return hits if len(hits) == 1 else [AS_SUGGESTED, *hits]

    def _hit(self, state: State, unit: int, umpire: Umpire) -> "Losses":
        if self._slack(state, unit):
            umpire.say("7.5.1.13", f"{state.name(unit)} absorbs a hit.")
            return Losses(self.loser, self.hits - 1, (*self.absorbed, unit))
        condition.reduce(state, unit, "7.5.1.13", umpire)
        return Losses(self.loser, self.hits - 1, tuple(u for u in self.absorbed if u != unit))

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action != AS_SUGGESTED:
            rest = self._hit(state, state.components.unit_in(action), umpire)
            if rest.hits:
                state.push(rest)
            return
        rest = self
        area = battle_of(state).area
        while rest.hits and state.winner is None and (units := rest._strongest(state)):
            rest = rest._hit(state, units[0], umpire)
        if rest.hits and state.winner is None and state.discs(self.loser, area):
            garrisons.remove(state, area, rest.hits, "7.5.1.13", umpire)

    def prompt(self, state: State) -> Prompt:
        text = f"Place {counted(self.hits, 'hit')}. Choose which of your strongest takes the next."
        return battle_prompt(state, battle_of(state).area, "7.5.1.13", text, shared=True)

    def label(self, state: State, action: Action) -> str:
        if action == AS_SUGGESTED:
            return "Place them all as suggested"
        unit = state.components.unit_in(action)
        if self._slack(state, unit):
            return f"{state.name(unit)} absorbs it"
        return f"{'Reduce' if state.steps[unit] > 1 else 'Eliminate'} {state.name(unit)}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("7.5.1.13", "Each hit goes to one of the strongest blocks in the battle.")
