"""1914 Offensive à outrance for the computer players."""

from collections.abc import Hashable, Iterable

from histwar.designs.outrance.adapters import observation
from histwar.designs.outrance.adapters.movement import Errand, Itinerary
from histwar.designs.outrance.campaign.attachment import JOIN_ARMY, Attachment, Reattach, members
from histwar.designs.outrance.campaign.plans import HighCommand
from histwar.designs.outrance.combat import aftermath, assault, attacks, siege
from histwar.designs.outrance.components.counters import DEPOT, TRAIN
from histwar.designs.outrance.movement.by_rail import Entrain
from histwar.designs.outrance.movement.move_decision import FORCE_MARCH, MoveDecision, TakeUp
from histwar.designs.outrance.movement.phase import Movement
from histwar.designs.outrance.position import condition, line_up
from histwar.designs.outrance.state import State
from histwar.designs.outrance.supply.tracing import Network
from histwar.engine.adapters import player
from histwar.engine.adapters.player import Advice, Handlers, Legal, Plan, PlayerAdapter, of_kind
from histwar.engine.decisions import Action
from histwar.engine.masks import NO_CELLS


class OutrancePlayer(PlayerAdapter[State]):
    def handlers(self) -> Handlers[State]:
        self._itinerary: Itinerary | None = None
        self._itinerary_plan: Plan | None = None
        self._waiting: list[int] = []
        self._errand: tuple[int, Errand | None] = (-1, None)
        return {
            Movement: self._choose_mover,
            TakeUp: self._march,
            MoveDecision: self._march,
            Entrain: self._entrain,
            attacks.Declare: self._choose_attack,
            assault.AttackersIntensity: self._intensity,
            aftermath.Advance: self._advance,
            siege.NameFortresses: lambda *_: Advice(siege.NAME_ALL, "The guns are ready."),
            siege.Bombardments: lambda _, __, legal: Advice(legal[-1], "The guns are ready."),
            siege.Breach: lambda _, __, legal: Advice(legal[-1], player.FOLLOW_UP),
            Attachment: self._choose_stray,
            Reattach: self._reattach,
            HighCommand: self._high_command,
        }

    def observation(self, state: State) -> player.Observation:
        return observation.observation(state, self.side)

    def roll_call(self, state: State) -> Iterable[tuple[str, tuple[str, ...]]]:
        return ((state.army[unit], ()) for unit in state.on_map(self.side))

    def phase(self, state: State) -> Hashable | None:
        free = isinstance(state.pending[-1], Movement | attacks.Declare | Attachment)
        return (state.turn, state.phasing, state.phase) if free else None

    def _plan(self, state: State) -> Plan:
        """One serves from a side's movement to the attacks that follow it."""
        key = state.turn, state.phasing, state.phase == "preliminary"
        return self.plan_for(key, lambda: observation.observation(state, self.side))

    def _routes(self, state: State) -> Itinerary:
        plan = self._plan(state)
        if self._itinerary is None or self._itinerary_plan is not plan:
            self._itinerary_plan = plan
            self._itinerary = Itinerary(state, plan)
            movers = state.on_map(self.side)
            own = [u for u in movers if u not in state.acted and self.commands(state.army[u])]
            free = [unit for unit in own if unit not in state.inactive]
            keen = self._itinerary.plan_attacks(free) if state.phase == "movement" else []

            def turn_of(unit: int) -> tuple[bool, bool, bool]:
                kind = state.counter(unit).type
                return unit in keen, unit in plan.orders, kind == DEPOT

            self._waiting = sorted(free, key=turn_of)
        return self._itinerary

    def _choose_mover(self, state: State, _: object, legal: Legal) -> Advice:
        routes = self._routes(state)
        while self._waiting:
            unit = self._waiting.pop()
            if state.components.selections[unit] in legal:
                errand = routes.errand(unit)
                if errand:
                    self._errand = unit, errand
                    return Advice(state.components.selections[unit], errand.why)
        return Advice(legal[0], player.DONE)

    def _march(self, state: State, march: MoveDecision, legal: Legal) -> Advice | None:
        components = state.components
        unit, errand = self._errand
        if unit != march.force[0]:
            unit = march.force[0]
            errand = self._routes(state).errand(march.force[0])
            self._errand = unit, errand
        if errand is None:
            return None
        if errand.cell != state.cell[unit]:
            move = components.on_cells("move")[errand.cell]
            forced = components.on_cells(FORCE_MARCH)[errand.cell]
            return Advice(move if move in legal else forced, errand.why)
        if errand.then == "prepare" and errand.target is not None:
            return Advice(components.on_cells("prepare")[errand.target], errand.why)
        # It has this one chance, in case the order leaves it in hand.
        self._errand = unit, errand._replace(then="")
        return Advice(Action(errand.then, state.counter(unit).id), errand.why)

    def _entrain(self, state: State, _: object, legal: Legal) -> Advice | None:
        _, errand = self._errand
        if errand is None or errand.target is None:
            return None
        return Advice(state.components.on_cells("hex")[errand.target], errand.why)

    def _choose_attack(self, state: State, _: object, legal: Legal) -> Advice:
        plan = self._plan(state)
        best = Advice(legal[0], player.DONE)
        keenest = 0.0
        for action in of_kind(legal, "target"):
            target = state.components.cell_in(action)
            units = attacks.strongest_attack(state, target)
            if target in state.attacks or not all(self.commands(state.army[u]) for u in units):
                continue
            strength = sum(
                condition.attack(state, unit) - line_up.hexside_penalty(state, cell, target)
                for cell, group in line_up.by_hex(state, units, target).items()
                for unit in group
            )
            tired = any(state.status[unit] >= observation.WORN for unit in units)
            odds = (
                strength
                * (0.5 if tired else 0.8)
                / max(observation.seen(state, self.side, target)[0], 1)
            )
            eagerness = plan.eagerness(target, units, odds)
            if eagerness > keenest:
                best = Advice(action, player.GOOD_ODDS)
                keenest = eagerness
        return best

    def _intensity(self, state: State, _: object, legal: Legal) -> Advice | None:
        armies = (state.army[each.force[0]] for each in state.battles[-1].attackers)
        owed = any(observation.owes_attacks(state, army) for army in armies)
        return Advice(assault.INTENSE, player.OBLIGED) if owed else None

    def _advance(self, state: State, advance: aftermath.Advance, legal: Legal) -> Advice | None:
        plan = self._plan(state)
        battle = state.battles[advance.battle]
        leads = [each.force[0] for each in battle.attackers if each.force[0] in plan.orders]
        keen = any(plan.progress(unit, battle.target) > 0 for unit in leads)
        return Advice(legal[1], player.FOLLOW_UP) if keen and len(legal) > 1 else None

    def _host(self, state: State, unit: int) -> str:
        """The army into whose area a corps or a loose formation has strayed, if it has."""
        troops = members(state, unit) if state.counter(unit).type == TRAIN else [unit]
        cells = [state.cell[u] for u in troops if state.cell[u] >= 0 and u not in state.journeys]
        where = state.hexes.set_of(cells)
        if unit in state.corps or state.counter(unit).type == DEPOT or not where:
            return ""
        if where & state.areas.get(state.army[unit], NO_CELLS):
            return ""
        own = (
            a
            for a in sorted(state.areas)
            if state.components.armies[a].nation == state.counter(unit).nation
        )
        return next((army for army in own if where & state.areas[army]), "")

    def _choose_stray(self, state: State, _: object, legal: Legal) -> Advice:
        for action in of_kind(legal, "select"):
            unit = state.components.unit_in(action)
            if self.commands(state.army[unit]) and self._host(state, unit):
                return Advice(action, "It can fight only inside its own army's area.")
        return Advice(legal[0], player.DONE)

    def _reattach(self, state: State, decision: Reattach, legal: Legal) -> Advice | None:
        host = self._host(state, decision.unit)
        joins = (
            a for a in of_kind(legal, JOIN_ARMY) if state.army[state.components.unit_in(a)] == host
        )
        return next((Advice(action, "It stands in that army's area.") for action in joins), None)

    def _high_command(self, state: State, _: object, legal: Legal) -> Advice | None:
        for action in legal[1:]:
            if not action.piece:
                return Advice(action, "The flood would close the Yser to the enemy.")
            depot = state.components.unit_in(action)
            if action.kind == "abandon" and self._has_given_up(state, state.army[depot]):
                return Advice(action, "The plan holds the army where it cannot win.")
            cut_off = state.cell[depot] < 0 or not Network(state, self.side).has_communications(
                depot
            )
            if action.kind == "move base" and cut_off and state.army[depot] not in state.transfers:
                return Advice(action, "No railway joins the army to its base.")
        return None

    def _has_given_up(self, state: State, army: str) -> bool:
        """Whether most of an army is wanted somewhere that its plan would not let it go."""
        plan = self._plan(state)
        hexes = state.hexes
        goals = [hexes.number[name] for name in state.components.armies[army].objectives]
        astray = [
            hexes.nearest(order.goal, goals) > hexes.nearest(state.cell[unit], goals) + 2
            for unit, order in plan.orders.items()
            if state.army[unit] == army and state.cell[unit] >= 0
        ]
        return 2 * sum(astray) > len(astray)


PLAYER_ADAPTER = OutrancePlayer
