"""Schlieffen's War for the computer players."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from histwar.designs.schlieffen.adapters.observation import (
    observation,
    prizes,
    seen,
    supplied_hexes,
)
from histwar.designs.schlieffen.adapters.services import Road, Services
from histwar.designs.schlieffen.campaign.regroup import Regroup, Return
from histwar.designs.schlieffen.campaign.reinforcements import SendEast
from histwar.designs.schlieffen.combat import plan_xvii
from histwar.designs.schlieffen.combat.aftermath import Advance
from histwar.designs.schlieffen.combat.assault import Assault, line_up
from histwar.designs.schlieffen.combat.attacks import Combat, Muster, strongest_attack
from histwar.designs.schlieffen.combat.losses import DefenderLosses
from histwar.designs.schlieffen.combat.odds import is_concentric, shifts
from histwar.designs.schlieffen.components.counters import (
    CORPS,
    DEPOT,
    FORT,
    FRANCE,
    HEADQUARTERS,
    halved,
)
from histwar.designs.schlieffen.decisions import battle_of
from histwar.designs.schlieffen.movement.phase import (
    FORCED_MARCH_POINTS,
    MoveDecision,
    Movement,
    forced_march_bar,
    reach,
)
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import allowance, strength
from histwar.designs.schlieffen.position.fog import open_to_all
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import FATIGUED, State
from histwar.engine.adapters import player
from histwar.engine.adapters.player import (
    Advice,
    Approach,
    Handlers,
    Legal,
    Observation,
    Plan,
    PlayerAdapter,
    of_kind,
)
from histwar.engine.decisions import Action

# In strides: what it costs to arrive tired, and to risk a forced march.
TIRING = 0.12
FORCING = 0.3
SENT_EAST = ("de-XI", "de-guard-r")


class SchlieffenPlayer(PlayerAdapter[State]):
    _plan: Plan
    # The hexes that each nation's headquarters supply, and the hex that each attacker goes to.
    _in_supply: dict[str, set[int]]
    _posts: dict[int, int] | None
    _services: Services

    def handlers(self) -> Handlers[State]:
        self._waiting: list[int | None] = []
        self._going: tuple[int, Road, str] = (-1, [], "")
        return {
            Movement: self._choose_mover,
            MoveDecision: self._march,
            Combat: self._choose_attack,
            Muster: lambda _, __, legal: Advice(legal[0], player.GOOD_ODDS),
            Assault: lambda _, __, legal: Advice(legal[-1], "Everything helps against a fort."),
            DefenderLosses: self._give_ground,
            Advance: self._advance,
            Regroup: self._regroup,
            Return: self._bring_back,
            SendEast: self._send_east,
        }

    def roll_call(self, state: State) -> Iterable[tuple[str, tuple[str, ...]]]:
        return (
            (c.army, c.formations)
            for c in map(state.counter, state.on_map(self.side))
            if c.kind != FORT
        )

    def phase(self, state: State) -> Hashable | None:
        free = isinstance(state.pending[-1], Movement | Combat | Regroup)
        return (state.turn, state.side, state.phase) if free else None

    def observation(self, state: State) -> Observation:
        self._in_supply = supplied_hexes(state, self.side)
        return observation(state, self.side, self._in_supply)

    def _prepare(self, state: State) -> Plan:
        def observe() -> Observation:
            self._posts = None
            return self.observation(state)

        # One serves from a side's movement to the attacks that follow it.
        self._plan = self.plan_for((state.turn, state.side), observe)
        return self._plan

    def _plan_attacks(self, state: State, unmoved: list[int]) -> dict[int, int]:
        hexes = state.components.hexes
        foe = enemy(state, self.side)
        ways: dict[int, list[Approach]] = defaultdict(list)
        for unit in (u for u in unmoved if u in self._plan.orders):
            points = allowance(state, unit)
            nation = state.counter(unit).nation
            cells = reach(state, unit, points).cost
            if foe.beside.isdisjoint(cells):
                continue
            supplied = self._in_supply[nation].intersection(cells)
            best_march = max([self._plan.progress(unit, cell) for cell in supplied], default=0)
            for cell in sorted(supplied & foe.beside):
                cost = cells[cell]
                if cell != state.cell[unit] and not stacking.has_room(state, cell, unit):
                    continue
                morale = state.morale[unit] - (1 if cost > halved(points) and state.turn > 1 else 0)
                force = strength(state, unit, attacking=True) * (0.7 if morale <= FATIGUED else 1)
                for target in foe.occupied.intersection(hexes.neighbours[cell]):
                    if not self._plan.may_turn_aside(unit, target, best_march):
                        continue
                    wet = 0.8 if hexes.crosses_river(cell, target) else 1
                    ways[target].append(Approach(unit, cell, force * wet))
        assaults = self._plan.assaults(dict(sorted(ways.items())), lambda _: stacking.MOST_CORPS)
        return {way.unit: way.cell for assault in assaults for way in assault.approaches}

    def _destination(self, state: State, unit: int) -> tuple[Road, str]:
        if unit not in self._plan.orders:
            return self._services.road_for(unit), player.SERVICE
        order = self._plan.orders[unit]
        here = state.cell[unit]
        points = allowance(state, unit)
        forcing = order.hurry and not forced_march_bar(state, unit)
        ways = reach(state, unit, points + (FORCED_MARCH_POINTS if forcing else 0)).cost
        taken = (cell for cell in ways if cell in state.stacks and cell != here)
        full = {cell for cell in taken if not stacking.has_room(state, cell, unit)}
        post = (self._posts or {}).get(unit, -1)
        if post in ways and post not in full:
            return [post], "It joins an attack that is being prepared."
        easy = halved(points)
        costs = {
            cell: FORCING if spent > points else TIRING if spent > easy else 0.05 if spent else 0.0
            for cell, spent in ways.items()
            if cell not in full
        }
        return [self._plan.best(unit, costs)], order.why

    def _begin_marching(self, state: State, unmoved: Sequence[int]) -> None:
        """From the last to the first: depots, headquarters, a pause to plan, and then corps."""
        self._services = Services(state, self.side, self._plan)
        self._posts = {}
        own = [u for u in unmoved if self._is_ours(state, u)]
        corps, headquarters, depots = (state.of_kind(own, k) for k in (CORPS, HEADQUARTERS, DEPOT))
        self._waiting = [*corps, None, *reversed(headquarters), *depots]

    def _plan_the_corps(self, state: State) -> None:
        """Those who will attack go first."""
        self._in_supply.update(supplied_hexes(state, self.side))
        self._posts = posts = self._plan_attacks(state, [u for u in self._waiting if u is not None])
        self._waiting.sort(key=lambda unit: unit in posts)

    def _is_ours(self, state: State, unit: int) -> bool:
        return self.commands(state.counter(unit).army)

    def _choose_mover(self, state: State, decision: Movement, legal: Legal) -> Advice:
        self._prepare(state)
        if self._posts is None:
            self._begin_marching(state, decision.unmoved)
        while self._waiting:
            unit = self._waiting.pop()
            if unit is None:
                self._plan_the_corps(state)
            elif unit in decision.unmoved:
                road, why = self._destination(state, unit)
                self._going = unit, road, why
                if road != [state.cell[unit]]:
                    return Advice(state.components.selections[unit], why)
        return Advice(legal[0], player.DONE)

    def _march(self, state: State, decision: MoveDecision, legal: Legal) -> Advice | None:
        self._prepare(state)
        unit, road, why = self._going
        if unit != decision.unit:
            if decision.spent:
                return None
            if self._posts is None:
                self._services = Services(state, self.side, self._plan)
            unit = decision.unit
            road, why = self._destination(state, unit)
            self._going = unit, road, why
        if not road:
            return None
        cell = road.pop(0)
        if unit in self._plan.orders:
            self._plan.note_move(unit, cell)
        moves = [state.components.on_cells(kind)[cell] for kind in ("move", "forced-march")]
        return next((Advice(move, why) for move in moves if move in legal), None)

    def _choose_attack(self, state: State, decision: Combat, legal: Legal) -> Advice:
        plan = self._prepare(state)
        best = Advice(legal[0], player.DONE)
        keenest = 0.0
        for action in of_kind(legal, "target"):
            target = state.components.cell_in(action)
            units = strongest_attack(state, target)
            if not all(self.commands(state.counter(unit).army) for unit in units):
                continue
            shown = open_to_all(state, target)
            battle = line_up(state, target, units, shown)
            attack = sum(strength(state, unit, attacking=True) for unit in units)
            columns: float = sum(shift.columns for shift in shifts(state, battle))
            if is_concentric(state, battle):
                columns += 1.5
            if self.side == "german":
                columns += 1 if state.artillery and state.of_kind(shown, FORT) else 0
            odds = attack / max(seen(state, target)[0], 0.5) + columns
            owed = self._is_owed(state, target, units)
            eagerness = plan.eagerness(target, units, max(odds, owed))
            if eagerness > keenest:
                best = Advice(action, player.OBLIGED if owed else player.GOOD_ODDS)
                keenest = eagerness
        return best

    @staticmethod
    def _is_owed(state: State, target: int, units: tuple[int, ...]) -> bool:
        french = all(state.counter(unit).nation == FRANCE for unit in units)
        return (
            french
            and target in state.components.hexes.germany
            and plan_xvii.plan_xvii_owed(state) > 0
        )

    def _give_ground(self, state: State, decision: DefenderLosses, legal: Legal) -> Advice | None:
        battle = battle_of(state)
        ways = of_kind(legal, "retreat")
        steps = sum(state.steps[u] for u in state.of_kind(battle.garrison, CORPS))
        dear = prizes(state).get(battle.target) and not decision.trail and steps > decision.due
        cheap = decision.exhausted and not decision.trail and decision.due == 1
        return Advice(ways[0], player.SAVE_TROOPS) if ways and not dear and not cheap else None

    def _advance(self, state: State, decision: Advance, legal: Legal) -> Advice | None:
        plan = self._prepare(state)
        target = battle_of(state).target
        # Otherwise the enemy would walk back in.
        first = 0.0 if target in state.stacks else 0.6
        self._in_supply.update(supplied_hexes(state, self.side))
        for action in legal[1:]:
            unit = state.components.unit_in(action)
            if unit not in plan.orders or plan.orders[unit].stance == "garrison":
                continue
            keen = 2 * first if plan.orders[unit].stance == "advance" else 0
            if plan.best(unit, {state.cell[unit]: 0.1 + keen, target: 0}) == target:
                plan.note_move(unit, target)
                return Advice(action, player.FOLLOW_UP)
        return None

    def _regroup(self, state: State, decision: Regroup, legal: Legal) -> Advice | None:
        """A corps that is rebuilt marches half as far, so one with a long way to go waits."""
        for action in legal[1:]:
            unit = state.components.unit_in(action)
            order = self._plan.orders.get(unit) if self._kept else None
            hurrying = (
                order and (order.hurry or order.stance == "withdraw") and action.kind == "rebuild"
            )
            if self._is_ours(state, unit) and not hurrying:
                return Advice(action, "A whole counter is worth a tired one.")
        return None

    def _bring_back(self, state: State, decision: Return, legal: Legal) -> Advice | None:
        hexes = state.components.hexes
        counter = state.counter(decision.unit)
        corps = state.of_kind(state.on_map(self.side), CORPS)
        army = [state.cell[u] for u in corps if state.counter(u).army == counter.army]
        army = army or [state.cell[unit] for unit in corps]
        danger = hexes.within(enemy(state, self.side).zone, 1)

        def cost(action: Action) -> float:
            cell = state.components.cell_in(action)
            far = hexes.distances_from(cell)
            return sum([far[each] for each in army]) / (len(army) or 1) + (
                3 if cell in danger else 0
            )

        near = min((action for action in legal if action.cell), key=cost, default=None)
        return near and Advice(near, "It is the nearest safe place to its army.")

    def _send_east(self, state: State, decision: SendEast, legal: Legal) -> Advice | None:
        real = [action for action in legal if action.piece in SENT_EAST]
        return Advice(real[0], "It is one of the two that really went.") if real else None


PLAYER_ADAPTER = SchlieffenPlayer
