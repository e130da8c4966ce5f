"""Schlieffen's War for the computer players."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from histwar.designs.schlieffen.campaign.regroup import Regroup, Return
from histwar.designs.schlieffen.campaign.reinforcements import SendEast
from histwar.designs.schlieffen.combat import plan_xvii
from histwar.designs.schlieffen.combat.aftermath import Advance
from histwar.designs.schlieffen.combat.assault import Assault, line_up
from histwar.designs.schlieffen.combat.attacks import Combat, Muster, strongest_attack
from histwar.designs.schlieffen.combat.losses import DefenderLosses
from histwar.designs.schlieffen.combat.odds import is_concentric, shifts
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import FOLDER
from histwar.designs.schlieffen.components.counters import (
    BELGIUM,
    CORPS,
    DEPOT,
    FORT,
    FRANCE,
    GERMANY,
    HEADQUARTERS,
    halved,
)
from histwar.designs.schlieffen.decisions import battle_of
from histwar.designs.schlieffen.movement.phase import MoveDecision, Movement, reach
from histwar.designs.schlieffen.position import stacking
from histwar.designs.schlieffen.position.condition import allowance, strength
from histwar.designs.schlieffen.position.fog import open_to_all
from histwar.designs.schlieffen.position.zones import barred_to_lines, enemy
from histwar.designs.schlieffen.state import FATIGUED, State
from histwar.designs.schlieffen.supply.tracing import (
    RANGE,
    Network,
    by_rail,
    german_railways,
    sources_of,
)
from histwar.engine.adapters import player
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import (
    Advice,
    Approach,
    Handlers,
    Legal,
    Observation,
    Plan,
    PlayerAdapter,
    Scale,
    Troops,
    of_kind,
)
from histwar.engine.paths import spread

# What a counter under the top of a stack is taken for.
HIDDEN = 2.2
SCALE = Scale(
    62, 4, good_odds=2.6, poor_odds=1.6, guard=0.6, unsupplied_cost=1.4, caution=0.2, crowding=0.03
)
SENT_EAST = ("de-XI", "de-guard-r")


def _seen(state: State, cell: int) -> tuple[float, float]:
    """An enemy stack's likely strength: in defence, and on the march."""
    shown = open_to_all(state, cell)
    factors = {unit: state.counter(unit).factors[-state.steps[unit]] for unit in shown}
    corps = state.of_kind(shown, CORPS)
    hidden = HIDDEN * (len(state.stacks[cell]) - len(shown)) if corps else 0
    return sum(factors.values()) + min(hidden, 5), sum(factors[unit] for unit in corps) + hidden


def _prizes(state: State) -> dict[int, float]:
    hexes = state.components.hexes
    prizes = dict.fromkeys(sorted(hexes.victory_cities), 1.0)
    return prizes | dict.fromkeys(sorted(hexes.cities & hexes.germany | hexes.paris), 4.0)


class SchlieffenPlayer(PlayerAdapter[State]):
    _plan: Plan
    # The hexes that each nation's headquarters supply, and the hex that each attacker goes to.
    _in_supply: dict[str, set[int]]
    _posts: dict[int, int] | None

    def handlers(self) -> Handlers[State]:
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

    def _observation(self, state: State) -> Observation:
        hexes = state.components.hexes
        defence = {}
        threat = {}
        for cell in sorted(enemy(state, self.side).occupied):
            held, threat[cell] = _seen(state, cell)
            columns = state.components.defence_shifts[hexes.terrain[cell]] + (
                1 if cell in hexes.fortresses else 0
            )
            defence[cell] = held * (1 + 0.3 * columns)
        troops = [
            Troops(
                unit=unit,
                cell=state.cell[unit],
                strength=strength(state, unit, attacking=True),
                army=c.army,
                formations=c.formations,
                body=unit,
            )
            for unit in state.on_map(self.side)
            if (c := state.counter(unit)).kind == CORPS
        ]
        owed = plan_xvii.plan_xvii_owed(state) if self.side == "entente" else 0
        return Observation(
            self.side,
            ground_of(state.components.graph, FOLDER),
            SCALE,
            *CALENDAR.days_of(state.turn),
            troops=troops,
            defence=defence,
            threat={cell: mobile for cell, mobile in threat.items() if mobile},
            held=set(state.german_ground)
            if self.side == "german"
            else hexes.all - state.german_ground,
            prizes=_prizes(state),
            in_supply=lambda unit, cell: cell in self._in_supply[state.counter(unit).nation],
            duties=hexes.germany - hexes.cities
            if owed >= 1.3 * (calendar.DEADLINE - state.turn) and owed
            else (),
            vital=sorted(hexes.cities & hexes.germany if self.side == "german" else hexes.paris),
        )

    def _survey_supply(self, state: State, slack: int = 0) -> None:
        hexes = state.components.hexes
        network = Network(state, self.side)
        self._in_supply = defaultdict(set, {BELGIUM: set(hexes.belgium)})
        for nation, all_headquarters in state.components.headquarters_of.items():
            cells = [state.cell[unit] for unit in all_headquarters if network.has_own_line(unit)]
            self._in_supply[nation] |= hexes.within(cells, RANGE + slack) | network.reached(nation)

    def _prepare(self, state: State) -> Plan:
        def observation() -> Observation:
            self._posts = None
            # The headquarters have yet to move.
            self._survey_supply(state, 2 if state.phase == "movement" else 0)
            return self._observation(state)

        self._plan = self.plan_for((state.turn, state.side, state.phase), observation)
        return self._plan

    def _served(self, state: State, unit: int) -> list[int]:
        """Where the corps that look to a headquarters, or to its depot, would like to be."""
        hexes = state.components.hexes
        counter = state.counter(unit)
        all_headquarters = [
            u for u in state.components.headquarters_of[counter.nation] if state.cell[u] >= 0
        ]

        def chief(corps: int) -> str:
            far = hexes.distances_from(state.cell[corps])
            army = state.counter(corps).army
            nearest = min(
                all_headquarters,
                key=lambda u: far[state.cell[u]] - (1.5 if state.counter(u).army == army else 0.0),
            )
            return state.counter(nearest).army

        own = [
            u
            for u in self._plan.orders
            if state.counter(u).nation == counter.nation and all_headquarters
        ]
        wishes = []
        for corps in (u for u in own if state.cell[u] >= 0 and chief(u) == counter.army):
            cells = reach(state, corps, allowance(state, corps)).cost
            wishes.append(self._plan.best(corps, dict.fromkeys(cells, 0)))
        return wishes

    def _lines(self, state: State, unit: int) -> set[int]:
        """The hexes in which a headquarters or a depot would have a line of its own."""
        hexes = state.components.hexes
        counter = state.counter(unit)
        if counter.nation != GERMANY:
            sources = sources_of(state, FRANCE)
            return set(by_rail(state, "entente", sources, hexes.railways).cost)
        rail = german_railways(state, hexes.railways).cost.keys()
        if counter.kind == DEPOT:
            return set(rail)
        depot = state.components.army_unit(counter.army, DEPOT)
        barred = barred_to_lines(state, "german")
        cells = set(spread(sorted(hexes.germany & rail), hexes.steps, RANGE, barred).cost)
        if depot is not None and state.cell[depot] in rail:
            hostile = barred | (hexes.all - state.german_ground)
            steps = hexes.railways.half_steps
            cells.update(spread([state.cell[depot]], steps, 2 * RANGE, hostile).cost)
        return cells

    def _post_service(self, state: State, unit: int, cells: list[int]) -> int:
        hexes = state.components.hexes
        foe = enemy(state, self.side)
        served = self._served(state, unit) or [state.cell[unit]]
        lines = self._lines(state, unit)
        near = hexes.within(foe.zone, 1)

        def cost(cell: int) -> float:
            alone = not state.of_kind(state.stacks.get(cell, ()), CORPS)
            risk = ((3 if cell in foe.beside else 0) + (1 if cell in near else 0)) * (
                1 if alone else 0.4
            )
            away = player.strain(hexes.distances_from(cell), served, RANGE) / len(served)
            return away + 0.5 * risk + (5 if cell not in lines else 0)

        return min(cells, key=cost)

    def _plan_attacks(self, state: State, unmoved: list[int]) -> dict[int, int]:
        hexes = state.components.hexes
        foe = enemy(state, self.side)
        ways: dict[int, list[Approach]] = defaultdict(list)
        for unit in (u for u in unmoved if u in self._plan.orders):
            points = allowance(state, unit)
            nation = state.counter(unit).nation
            for cell, cost in reach(state, unit, points).cost.items():
                if cell not in foe.beside or cell not in self._in_supply[nation]:
                    continue
                if cell != state.cell[unit] and not stacking.has_room(state, cell, unit):
                    continue
                morale = state.morale[unit] - (1 if cost > halved(points) and state.turn > 1 else 0)
                force = strength(state, unit, attacking=True) * (0.7 if morale <= FATIGUED else 1)
                for target in foe.occupied.intersection(hexes.neighbours[cell]):
                    wet = 0.8 if hexes.crosses_river(cell, target) else 1
                    ways[target].append(Approach(unit, cell, force * wet))
        assaults = self._plan.assaults(dict(sorted(ways.items())), lambda _: stacking.MOST_CORPS)
        return {way.unit: way.cell for assault in assaults for way in assault.approaches}

    def _destination(self, state: State, unit: int) -> tuple[int, str]:
        here = state.cell[unit]
        points = allowance(state, unit)
        ways = reach(state, unit, points).cost
        taken = (cell for cell in ways if cell in state.stacks and cell != here)
        full = {cell for cell in taken if not stacking.has_room(state, cell, unit)}
        cells = [cell for cell in ways if cell not in full]
        if unit not in self._plan.orders:
            return self._post_service(state, unit, cells), player.SERVICE
        post = (self._posts or {}).get(unit)
        if post in cells:
            return post, "It joins an attack that is being prepared."
        tiring = {
            c: (0.2 if ways[c] > halved(points) else 0.0) + (0.05 if c != here else 0.0)
            for c in cells
        }
        return self._plan.best(unit, tiring), self._plan.orders[unit].why

    def _choose_mover(self, state: State, decision: Movement, legal: Legal) -> Advice:
        self._prepare(state)
        if self._posts is None:
            self._waiting = self._order_of_march(state, decision)
            self._posts = {}
        while self._waiting:
            unit = self._waiting.pop()
            if unit is None:
                self._survey_supply(state)
                self._posts = self._plan_attacks(state, [u for u in self._waiting if u is not None])
                self._waiting.sort(key=lambda u: u in (self._posts or {}))
            elif unit in decision.unmoved:
                cell, why = self._destination(state, unit)
                self._going = unit, cell, why
                if cell != state.cell[unit]:
                    return Advice(state.components.selections[unit], why)
        return Advice(legal[0], player.DONE)

    def _order_of_march(self, state: State, decision: Movement) -> list[int | None]:
        """From the last to the first: depots, headquarters, a pause to plan, and then corps."""
        own = [u for u in decision.unmoved if self.commands(state.counter(u).army)]
        kinds = (state.of_kind(own, kind) for kind in (CORPS, HEADQUARTERS, DEPOT))
        corps, all_headquarters, depots = kinds
        return [*corps, None, *all_headquarters, *depots]

    _waiting: list[int | None]
    _going: tuple[int, int, str] = (-1, -1, "")

    def _march(self, state: State, decision: MoveDecision, legal: Legal) -> Advice | None:
        self._prepare(state)
        if decision.spent:
            return None
        unit, cell, why = self._going
        if unit != decision.unit:
            unit = decision.unit
            cell, why = self._destination(state, unit)
        if unit in self._plan.orders:
            self._plan.note_move(unit, cell)
        return Advice(state.components.on_cells("move")[cell], why)

    def _choose_attack(self, state: State, decision: Combat, legal: Legal) -> Advice:
        plan = self._prepare(state)
        best = Advice(legal[0], player.DONE)
        keenest = 0.0
        for action in of_kind(legal, "target"):
            target = state.components.cell_in(action)
            units = strongest_attack(state, target)
            if not all(self.commands(state.counter(unit).army) for unit in units):
                continue
            seen = open_to_all(state, target)
            battle = line_up(state, target, units, seen)
            attack = sum(strength(state, unit, attacking=True) for unit in units)
            columns: float = sum(shift.columns for shift in shifts(state, battle))
            if is_concentric(state, battle):
                columns += 1.5
            if self.side == "german":
                columns += 1 if state.artillery and state.of_kind(seen, FORT) else 0
            odds = attack / max(_seen(state, target)[0], 0.5) + columns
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
        dear = _prizes(state).get(battle.target) and not decision.trail and steps > decision.due
        cheap = decision.exhausted and not decision.trail and decision.due == 1
        return Advice(ways[0], player.SAVE_TROOPS) if ways and not dear and not cheap else None

    def _advance(self, state: State, decision: Advance, legal: Legal) -> Advice | None:
        plan = self._prepare(state)
        target = battle_of(state).target
        for action in legal[1:]:
            unit = state.components.unit_in(action)
            if (
                unit in plan.orders
                and plan.best(unit, {state.cell[unit]: 0.1, target: 0}) == target
            ):
                plan.note_move(unit, target)
                return Advice(action, player.FOLLOW_UP)
        return None

    def _regroup(self, state: State, decision: Regroup, legal: Legal) -> Advice | None:
        own = (
            a for a in legal[1:] if self.commands(state.counter(state.components.unit_in(a)).army)
        )
        return next(
            (Advice(action, "A whole counter is worth a tired one.") for action in own), None
        )

    def _bring_back(self, state: State, decision: Return, legal: Legal) -> Advice | None:
        hexes = state.components.hexes
        foe = enemy(state, self.side).zone
        places = [action for action in legal if action.cell]
        near = min(
            places,
            key=lambda a: hexes.distance_to_any(state.components.cell_in(a), foe),
            default=None,
        )
        return near and Advice(near, "It is the nearest place to the enemy.")

    def _send_east(self, state: State, decision: SendEast, legal: Legal) -> Advice | None:
        real = [action for action in legal if action.piece in SENT_EAST]
        return Advice(real[0], "It is one of the two that really went.") if real else None


PLAYER_ADAPTER = SchlieffenPlayer
