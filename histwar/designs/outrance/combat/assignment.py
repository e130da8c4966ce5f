"""5.5.1: which formation an asset fights with, where its hex has more than one."""

from dataclasses import dataclass, replace

from histwar.designs.outrance.combat.ammunition import update
from histwar.designs.outrance.decisions import Choice, subject
from histwar.designs.outrance.position.forces import ASSETS_IN_A_FORCE, asset_count
from histwar.designs.outrance.state import Fighter, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

KEEP = Action("keep")
REASSIGN = "reassign"
JOIN = "assign to"


@dataclass(frozen=True, slots=True)
class Assign(Choice):
    attacking: bool
    done: tuple[Unit, ...] = ()
    # The one that is in hand.
    asset: Unit | None = None

    def side(self, state: State) -> Side:
        return state.side if self.attacking else enemy_of(state.side)

    def _fighters(self, state: State) -> tuple[Fighter, ...]:
        battle = state.battles[-1]
        return battle.attackers if self.attacking else battle.defenders

    def _hosts(self, state: State, asset: int) -> list[int]:
        """The other formations in its hex that have room. Two-hex Forces stay as they are."""
        return [
            each.force[0]
            for each in self._fighters(state)
            if state.counter(each.force[0]).formation
            and state.cells_of(each.force[0]) == state.cells_of(asset) == (each.cell,)
            and asset not in each.force
            and asset_count(state, (*each.force, asset)) <= ASSETS_IN_A_FORCE
        ]

    def actions(self, state: State) -> list[Action]:
        if self.asset is not None:
            return state.components.unit_actions(JOIN, self._hosts(state, self.asset))
        assets = (unit for each in self._fighters(state) for unit in each.force[1:])
        free = [unit for unit in assets if unit not in self.done and self._hosts(state, unit)]
        return [KEEP, *state.components.unit_actions(REASSIGN, free)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == KEEP:
            return
        unit = state.components.unit_in(action)
        if self.asset is None:
            state.push(replace(self, asset=unit))
            return
        fighters = []
        for each in self._fighters(state):
            force = tuple(other for other in each.force if other != self.asset)
            fighters.append(replace(each, force=(*force, self.asset) if unit in force else force))
        battle = state.battles[-1]
        if self.attacking:
            update(state, replace(battle, attackers=tuple(fighters)))
        else:
            update(state, replace(battle, defenders=tuple(fighters)))
        umpire.say("5.5.1", f"{state.name(self.asset)} fights with {state.name(unit)}.")
        state.push(Assign(self.attacking, (*self.done, self.asset)))

    def prompt(self, state: State) -> Prompt:
        target = state.hexes.ids[state.battles[-1].target]
        if self.asset is not None:
            text = f"Which formation does {state.name(self.asset)} fight with?"
            return Prompt("5.5.1", text, target=target)
        forces = "; ".join(state.names(each.force) for each in self._fighters(state))
        text = f"An asset shares the fate of its formation. The Forces are: {forces}."
        return Prompt("5.5.1", text, target=target, routine="assets")

    def label(self, state: State, action: Action) -> str:
        if action == KEEP:
            return "Fight like this"
        return f"{'With' if action.kind == JOIN else 'Reassign'} {subject(state, action)}"
