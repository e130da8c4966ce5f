"""11.18 and 11.20: who pays for a result."""

from dataclasses import dataclass, replace

from histwar.designs.schlieffen.combat import retreat
from histwar.designs.schlieffen.combat.odds import Result
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT, HEADQUARTERS
from histwar.designs.schlieffen.decisions import Choice, DefendersChoice, battle_of, battle_prompt
from histwar.designs.schlieffen.position.condition import lose_step, shift_morale
from histwar.designs.schlieffen.state import FATIGUED, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.saving.codec import Cell, Unit
from histwar.engine.view import Prompt

# The cheapest loss is offered first.
_DEARNESS = {CORPS: 0, FORT: 1, HEADQUARTERS: 2, DEPOT: 3}


def loss_bar(
    state: State, unit: int, fighting: tuple[int, ...], force: tuple[int, ...], hit: tuple[int, ...]
) -> str:
    """Why a counter may not take the next step loss, or "" if it may."""
    if unit not in force or state.cell[unit] < 0:
        return "Only counters in this battle can take its losses."
    if not hit and fighting and unit not in fighting:
        return "The first step must come from a counter that fought."
    if _is_sheltered(state, unit, force):
        return "A fort takes no loss while a corps is left in its hex."
    spared = [other for other in force if other not in hit and state.cell[other] >= 0]
    if unit in hit and not all(_is_sheltered(state, other, force) for other in spared):
        return "No counter loses a second step until each has lost one."
    return ""


def _is_sheltered(state: State, unit: int, force: tuple[int, ...]) -> bool:
    return state.counter(unit).kind == FORT and bool(state.of_kind(force, CORPS))


def _loss_actions(
    state: State, fighting: tuple[int, ...], force: tuple[int, ...], hit: tuple[int, ...]
) -> list[Action]:
    units = [unit for unit in force if not loss_bar(state, unit, fighting, force, hit)]
    units.sort(key=lambda unit: (_DEARNESS[state.counter(unit).kind], -state.steps[unit]))
    return state.components.unit_actions("lose-step", units)


def _loss_label(state: State, action: Action) -> str:
    unit = state.components.unit_in(action)
    return f"{'Reduce' if state.steps[unit] > 1 else 'Eliminate'} {state.name(unit)}"


def take_losses(state: State, result: Result) -> list[Choice]:
    """The defender pays first."""
    corps = state.of_kind(battle_of(state).defenders, CORPS)
    exhausted = {state.morale[unit] for unit in corps} == {FATIGUED}
    decisions: list[Choice] = []
    if result.defender:
        decisions.append(
            DefenderLosses(
                due=result.defender, hit=(), trail=(), exhausted=exhausted, owes_extra_step=False
            )
        )
    found = [*decisions]
    if result.attacker:
        found.append(AttackerLosses(result.attacker, ()))
    return found


@dataclass(slots=True)
class DefenderLosses(DefendersChoice):
    due: int
    hit: tuple[Unit, ...]
    # The hexes that the force has retreated out of.
    trail: tuple[Cell, ...]
    # Its corps fought fatigued, so a retreat costs a step more, which cannot be run from.
    exhausted: bool
    owes_extra_step: bool

    def _retreat_bar(self, state: State) -> Event | None:
        if not self.hit:
            return Event("11.20", "The first step has to be lost. Only the rest can be retreats.")
        if self.owes_extra_step:
            return Event("11.20", "The step that a fatigued retreat costs has to be lost.")
        return retreat.held_fast(state)

    def actions(self, state: State) -> list[Action]:
        battle = battle_of(state)
        losses = _loss_actions(state, battle.defenders, battle.garrison, self.hit)
        if self._retreat_bar(state):
            return losses
        return losses + state.components.cell_actions(
            "retreat", retreat.ways_back(state, self.trail)
        )

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action.kind == "retreat":
            extra = self.exhausted and not self.trail
            force = retreat.survivors(state)
            trail = (*self.trail, state.cell[force[0]])
            retreat.retreat(state, state.components.cell_in(action), umpire)
            if not self.trail:
                shift_morale(state, force, -1, "11.20", umpire)
            if extra:
                umpire.say("11.20", "They were already fatigued, so the retreat costs a step.")
            rest = replace(
                self, due=self.due - 1 + (1 if extra else 0), trail=trail, owes_extra_step=extra
            )
        else:
            unit = state.components.unit_in(action)
            lose_step(state, unit, "11.20", umpire)
            rest = replace(self, due=self.due - 1, hit=(*self.hit, unit), owes_extra_step=False)
        if rest.due and retreat.survivors(state):
            state.push(rest)

    def prompt(self, state: State) -> Prompt:
        can_retreat = self.actions(state)[-1].kind == "retreat"
        choice = "Lose one, or retreat a hex instead" if can_retreat else "Choose who loses one"
        return battle_prompt(
            state, "11.20", f"The defenders owe {counted(self.due, 'step')}. {choice}."
        )

    def label(self, state: State, action: Action) -> str:
        if action.kind == "retreat":
            return f"Retreat to {state.place_name(state.components.cell_in(action))}"
        return _loss_label(state, action)

    def caution(self, state: State, action: Action) -> tuple[str, ...]:
        if action.kind != "retreat" or self.trail:
            return ()
        return ("tiring", "costs a step") if self.exhausted else ("tiring",)

    def against_unit(self, state: State, unit: int) -> Event | None:
        battle = battle_of(state)
        text = loss_bar(state, unit, battle.defenders, battle.garrison, self.hit)
        return Event("11.20", text) if text else None

    def against_cell(self, state: State, cell: int) -> Event | None:
        return self._retreat_bar(state) or retreat.objection(state, cell, self.trail)


@dataclass(slots=True)
class AttackerLosses(Choice):
    due: int
    hit: tuple[Unit, ...]

    def actions(self, state: State) -> list[Action]:
        battle = battle_of(state)
        return _loss_actions(state, battle.attackers, battle.attackers + battle.supports, self.hit)

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        battle = battle_of(state)
        unit = state.components.unit_in(action)
        lose_step(state, unit, "11.20", umpire)
        if self.due > 1 and any(state.cell[u] >= 0 for u in battle.attackers + battle.supports):
            state.push(AttackerLosses(self.due - 1, (*self.hit, unit)))

    def prompt(self, state: State) -> Prompt:
        text = f"The attackers owe {counted(self.due, 'step')}. Choose who loses one."
        return battle_prompt(state, "11.20", text)

    def label(self, state: State, action: Action) -> str:
        return _loss_label(state, action)

    def against_unit(self, state: State, unit: int) -> Event | None:
        battle = battle_of(state)
        text = loss_bar(state, unit, battle.attackers, battle.attackers + battle.supports, self.hit)
        return Event("11.20", text) if text else None

    def against_cell(self, state: State, cell: int) -> Event:
        return Event("11.21", "Only defenders can retreat. Attackers pay in steps.")
