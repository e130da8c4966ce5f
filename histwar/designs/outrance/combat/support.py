"""10.1.1: the defender says which neighbours' guns help, and then both sides' guns are counted."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from histwar.designs.outrance.combat import artillery
from histwar.designs.outrance.combat.ammunition import update
from histwar.designs.outrance.decisions import SUGGESTED, Choice, subject
from histwar.designs.outrance.position import condition, fog, line_up
from histwar.designs.outrance.state import Fighter, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

FIRE = Action("support")
KEEP = "keep guns"


def _later_attacks(state: State, helper: Fighter) -> list[tuple[int, ...]]:
    """The attackers in each battle still to come that it stands close enough to help in."""
    beside = set(state.hexes.adjacent[helper.cell])
    return [
        units
        for target, units in state.attacks.items()
        if target in beside and not beside.isdisjoint(line_up.by_hex(state, units, target))
    ]


def _seen_strength(state: State, units: Iterable[int]) -> int:
    """Only the top of each stack, so that every attack is judged by what the defender can see."""
    cells = {state.cell[unit] for unit in units if state.cell[unit] >= 0}
    return sum(condition.attack(state, fog.from_the_top(state, cell)[0]) for cell in cells)


@dataclass(frozen=True, slots=True)
class Support(Choice):
    """Guns that no later battle could use help without being asked."""

    kept: tuple[Unit, ...] = ()

    def side(self, state: State) -> Side:
        return enemy_of(state.side)

    def _wanted_later(self, state: State) -> list[Fighter]:
        helpers = artillery.neighbours(state, state.battles[-1], self.kept)
        return [each for each in helpers if _later_attacks(state, each)]

    def actions(self, state: State) -> list[Action]:
        leads = dict.fromkeys(each.force[0] for each in self._wanted_later(state))
        return [SUGGESTED, FIRE, *state.components.unit_actions(KEEP, leads)] if leads else [FIRE]

    def _suggestion(self, state: State) -> list[int]:
        now = _seen_strength(state, (u for each in state.battles[-1].attackers for u in each.force))
        return [
            each.force[0]
            for each in self._wanted_later(state)
            if any(_seen_strength(state, units) > now for units in _later_attacks(state, each))
        ]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.piece:
            state.push(Support((*self.kept, state.components.unit_in(action))))
            return
        battle = state.battles[-1]
        kept = (*self.kept, *self._suggestion(state)) if action == SUGGESTED else self.kept
        helpers = list(artillery.neighbours(state, battle, kept))
        state.acted.update(unit for each in helpers for unit in each.force)
        attacking = artillery.attacker_guns(state, battle)
        defending = artillery.defender_guns(state, battle, helpers)
        attackers = artillery.target_size(state, battle.attackers)
        defenders = artillery.target_size(state, battle.defenders, battle.fortress)
        battle = replace(
            battle,
            attacker_strain=battle.attacker_strain + artillery.modifier(defending, attackers),
            defender_strain=battle.defender_strain + artillery.modifier(attacking, defenders),
        )
        update(state, battle)
        umpire.say(
            "10.1",
            f"Artillery {attacking} against {defending}. With the table's result, the checks are "
            f"at {battle.attacker_strain:+d} for the attackers and {battle.defender_strain:+d} "
            "for the defenders.",
        )

    def prompt(self, state: State) -> Prompt:
        names = state.names([each.force[0] for each in self._wanted_later(state)])
        text = f"The guns of {names} can help in this battle or in a later one, but not in both."
        target = state.hexes.ids[state.battles[-1].target]
        return Prompt("10.1.1", text, target=target, routine="support")

    def label(self, state: State, action: Action) -> str:
        if action.piece:
            return f"Keep the guns of {subject(state, action)} for later"
        return "Fire now" if action == FIRE else "Fire, unless a stronger attack is to come"
