"""Chapter 26 and 27.1: the strategic plans, and the other orders of the preliminary phase."""

from dataclasses import dataclass

from histwar.designs.outrance.campaign import allies
from histwar.designs.outrance.campaign.victory import award
from histwar.designs.outrance.components.counters import BELGIANS, BRIGADE, INFANTRY
from histwar.designs.outrance.decisions import END, Choice
from histwar.designs.outrance.position.restrictions import is_bound_by_plan
from histwar.designs.outrance.state import State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.view import Prompt
from histwar.sides import Side

PLANS = "strategic_plans"
IDLE = "Sixth Army idle"
FOURTH = "de-4th"
FIFTH = "de-5th"
SIXTH = "de-6th"
FRENCH_SECOND = "fr-2nd"
ABANDONING_FROM = 3
BELGIAN_PLAN_ENDS = 5
SIXTH_ARMY_FROM = 3
# 27.1: by the distance from the primary objective, up to five hexes.
_PENALTIES = (3, 3, 6, 10, 10, 15)


def _end(state: State, army: str, rule: str, how: str, umpire: Umpire) -> None:
    state.plans.discard(army)
    umpire.say(rule, f"{state.components.armies[army].name} {how}.")
    if army == FOURTH and FIFTH in state.plans:
        _end(state, FIFTH, "26.6.3", "is released from its plan too", umpire)


def _belgians_are_safe(state: State) -> bool:
    """26.5.2"""
    refuge = state.components.camps["Antwerp"].hexes | state.hexes.beyond_the_scheldt
    bound = (u for u in state.on_map("entente") if state.army[u] == BELGIANS)
    return all(state.cell[u] in refuge for u in bound if is_bound_by_plan(state, u))


def note_achievements(state: State, umpire: Umpire) -> None:
    """26.1.1"""
    for army in [state.components.armies[each] for each in sorted(state.plans)]:
        there = (
            u for name in army.primary for u in state.stack(state.hexes.number[name], army.side)
        )
        taken = any(
            state.counter(u).type == INFANTRY and state.counter(u).size >= BRIGADE for u in there
        )
        if taken or (army.id == BELGIANS and _belgians_are_safe(state)):
            _end(state, army.id, "26.1", "has carried out its plan", umpire)


def preliminaries(state: State, umpire: Umpire) -> None:
    if state.turn >= BELGIAN_PLAN_ENDS and BELGIANS in state.plans:
        _end(state, BELGIANS, "26.5.2", "is released from its plan", umpire)
    if IDLE not in state.happened or state.turn < SIXTH_ARMY_FROM:
        return
    if state.turn > SIXTH_ARMY_FROM or FRENCH_SECOND not in state.plans or umpire.at_most(3):
        state.happened.discard(IDLE)
        state.plans.add(SIXTH)
        umpire.say("26.6.2", "German Sixth Army goes over to the attack.")


def penalty(state: State, army: str) -> int:
    goals = [state.hexes.number[name] for name in state.components.armies[army].primary]
    own = (u for u in state.on_map(state.components.armies[army].side) if state.army[u] == army)
    cells = [c for u in own if state.counter(u).type == INFANTRY for c in state.cells_of(u)]
    distance = min((state.hexes.nearest(cell, goals) for cell in cells), default=len(_PENALTIES))
    return _PENALTIES[min(distance, len(_PENALTIES) - 1)]


def _may_abandon(state: State, side: Side) -> list[str]:
    """26.3 and 26.4.2"""
    armies = (state.components.armies[army] for army in sorted(state.plans))
    return [
        army.id
        for army in armies
        if state.turn >= ABANDONING_FROM
        and army.side == side
        and army.primary
        and state.mandated_attacks.get(army.id, 0) >= army.mandated_attacks
    ]


@dataclass(frozen=True, slots=True)
class HighCommand(Choice):
    """An army is named by its depot."""

    owner: Side

    def side(self, state: State) -> Side:
        return self.owner

    def actions(self, state: State) -> list[Action]:
        def about(kind: str, armies: list[str]) -> list[Action]:
            return state.components.unit_actions(
                kind, [state.components.depot_of[army] for army in armies]
            )

        found = [END, *about("abandon", _may_abandon(state, self.owner))]
        if self.owner == state.phasing == "entente":
            unmoved = [army for army in allies.movable_bases(state) if army not in state.used]
            found += about("move base", unmoved) + (
                [Action("flood")] if allies.can_flood(state) else []
            )
        return found

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == END:
            return
        state.push(self)
        if not action.piece:
            allies.flood(state, umpire)
            return
        army = state.army[state.components.unit_in(action)]
        if action.kind == "abandon":
            award(state, self.owner, -penalty(state, army), "27.1", "abandoning a plan", umpire)
            _end(state, army, "26.3", "abandons its plan", umpire)
        else:
            state.used.add(army)
            allies.move_base(state, army, umpire)

    def prompt(self, state: State) -> Prompt:
        return Prompt("4.2.1", "Any orders from the high command?", routine="plans")

    def label(self, state: State, action: Action) -> str:
        if not action.piece:
            return "None" if action == END else "Flood the Yser"
        army = state.components.armies[state.army[state.components.unit_in(action)]]
        if action.kind == "abandon":
            return f"{army.name}: abandon its plan, for {penalty(state, army.id)} points"
        return f"{army.name}: move its base to {allies.NEXT_BASE[state.bases[army.id]]}"
