"""1914: Germany at War for the computer players."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from histwar.designs.germany_at_war import sequence
from histwar.designs.germany_at_war.adapters import leader_posts, observation
from histwar.designs.germany_at_war.adapters.peril import Peril
from histwar.designs.germany_at_war.campaign.reinforcements import Deploy, pool_of
from histwar.designs.germany_at_war.combat import firepower
from histwar.designs.germany_at_war.combat.attacks import (
    Combat,
    Declare,
    attackers_in,
    battles_allowed,
)
from histwar.designs.germany_at_war.combat.retreat import GENERAL_RETREAT, Stand, Withdraw
from histwar.designs.germany_at_war.components.blocks import (
    FRANCE,
    GERMANY,
    LEADER,
    STRATEGIC_VALUE,
)
from histwar.designs.germany_at_war.components.catalogue import FOLDER
from histwar.designs.germany_at_war.decisions import battle_of
from histwar.designs.germany_at_war.movement import leaders
from histwar.designs.germany_at_war.movement.leaders import Activation, Ride
from histwar.designs.germany_at_war.movement.phase import GARRISON, MoveDecision, Movement
from histwar.designs.germany_at_war.position import garrisons
from histwar.designs.germany_at_war.setup.scenarios import FreeSetUp
from histwar.designs.germany_at_war.state import Battle, State
from histwar.designs.germany_at_war.supply.command import commanded, tactical_value
from histwar.engine.adapters import player
from histwar.engine.adapters.ground import ground_of
from histwar.engine.adapters.player import (
    Advice,
    Assault,
    Handlers,
    Legal,
    Plan,
    PlayerAdapter,
    of_kind,
)
from histwar.engine.masks import NO_CELLS
from histwar.sides import SIDES, enemy_of

# In strides of a corps: the least gain that is worth a leader's step, the disc, or any move.
WORTH_A_STEP = 0.6
WORTH_THE_DISC = 2.5
WORTH_A_MOVE = 0.06
# What it gains to strengthen a fortress that is in danger.
GARRISONING = 2.0
# Two sides that hand the disc back and forth could go on for ever.
MOST_DISCS_A_MONTH = 4
# The likely margin of defeat at which defenders would rather retreat.
HOPELESS = 3
# By stance, the strides that it is worth to keep a block from certain loss.
DREAD = {"advance": 0.5, "garrison": 0.3, "hold": 0.6, "rest": 1.5, "withdraw": 1.5}
CERTAIN_DREAD = 3.5


class _Going(NamedTuple):
    unit: int
    area: int
    why: str


class GermanyAtWarPlayer(PlayerAdapter[State]):
    def handlers(self) -> Handlers[State]:
        self._discs_spent = Counter[int]()
        # How much of the month will have gone when the next orders end, and how much one round is.
        self._share = self._round = 0.0
        self._month = 0
        self._gains = dict[tuple[int, bool], float]()
        self._marches = dict[tuple[int, bool], int]()
        self._idle = set[int]()
        self._scene = [NO_CELLS, NO_CELLS]
        self._scene_turn = 0
        self._acted = True
        self._posts: dict[int, int] | None = None
        self._going = _Going(unit=-1, area=-1, why="")
        return {
            sequence.Impulse: self._choose_action,
            Activation: self._choose_leader,
            Ride: self._ride,
            Movement: self._choose_mover,
            MoveDecision: self._march,
            Combat: self._choose_battle,
            Declare: self._spend_the_disc,
            Stand: self._slip_away,
            Withdraw: lambda _, __, legal: Advice(legal[-1], player.SAVE_TROOPS),
            FreeSetUp: self._set_up,
            Deploy: self._deploy,
        }

    def advise(self, state: State, legal: Legal) -> Advice:
        if self._kept:
            self._peril.recount()
        return super().advise(state, legal)

    def observation(self, state: State) -> player.Observation:
        if self._month != state.turn:
            self._month = state.turn
            self._share = self._round = 1 / observation.rounds_in_hand(state, self.side)
        return observation.observation(state, self.side, self._share, {})

    def roll_call(self, state: State) -> Iterable[tuple[str, tuple[str, ...]]]:
        return ((b.army, b.formations) for b in map(state.block, state.on_map(self.side)))

    def phase(self, state: State) -> Hashable | None:
        free = isinstance(state.pending[-1], Activation | Movement | Combat)
        return (state.turn, state.segment) if free else None

    def _plan(self, state: State) -> Plan:
        if self._kept and self._kept[0] == state.turn:
            return self._kept[1]

        def observe() -> player.Observation:
            self._peril = Peril(state, self.side)
            return self.observation(state)

        return self.plan_for(state.turn, observe)

    def _free(self, state: State, units: Iterable[int]) -> list[int]:
        orders = self._plan(state).orders
        # A plan can outlast a block, if somebody else has given some of the orders.
        able = (u for u in units if u in orders and state.cell[u] >= 0 and u not in state.isolated)
        return [unit for unit in able if self.commands(state.block(unit).army)]

    def _should_garrison(self, state: State, unit: int) -> bool:
        """4.1: a step makes a garrison, which defends a fortress better than a corps does."""
        here = state.cell[unit]
        order = self._plan(state).orders[unit]
        staying = order.goal == here and order.stance in ("hold", "garrison")
        if here not in state.components.areas.victory:
            return False
        if not staying or state.steps[unit] < 3 or garrisons.build_bar(state, unit):
            return False
        return self._peril.of(unit, here) > 0

    def _best_move(self, state: State, unit: int, led: bool) -> tuple[float, int]:
        """What its best march would gain, and where to."""
        plan = self._plan(state)
        here = state.cell[unit]
        if self._should_garrison(state, unit):
            return GARRISONING, here
        cells = observation.open_areas(
            state, unit, state.block(unit).movement + (1 if led else 0), not led
        )
        dread = DREAD[plan.orders[unit].stance]

        def risk(area: int) -> float:
            # To stay in a contested area is to be sure of a battle.
            certain = area == here and state.is_contested(here)
            return (CERTAIN_DREAD if certain else dread) * self._peril.of(unit, area)

        best = plan.best(unit, dict.fromkeys(cells, 0), risk)
        if best == here:
            return 0, here
        gain = plan.worth(unit, best) - risk(best) - plan.worth(unit, here) + risk(here)
        sails = here == state.components.areas.capitals.get("Britain")
        # Leaving a contested area gives it up.
        gain -= (0.3 if state.is_contested(here) else 0.0) - (3 if sails else 0)
        size = state.face(unit).strength / observation.SCALE.corps
        return max(gain, 0) * size * plan.orders[unit].effort, best

    def _gain(self, state: State, unit: int, led: bool) -> float:
        """As it was when it was first looked at in this impulse."""
        if (unit, led) not in self._gains:
            self._gains[unit, led], self._marches[unit, led] = self._best_move(state, unit, led)
        return self._gains[unit, led]

    def _assaults(
        self, state: State, units: Iterable[int], led: bool, stars: int = 0
    ) -> list[Assault]:
        """`stars` are those of a leader who has yet to be activated."""
        plan = self._plan(state)
        approaches = observation.approaches(state, units, led)
        able = dict.fromkeys([way.unit for found in approaches.values() for way in found])
        marches = {unit: self._march_of(state, unit, led) for unit in able}
        ways = {}
        for area, found in approaches.items():
            near = [way for way in found if plan.may_turn_aside(way.unit, area, marches[way.unit])]
            if near:
                ways[area] = near
        valour = state.valour[GERMANY if self.side == "german" else FRANCE]
        support = {area: valour + stars + leader_posts.stars_beside(state, area) for area in ways}
        limits = state.components.areas.stacking

        def room(area: int) -> int:
            if area == observation.IN_PLACE:
                return len(state.cell)
            return limits[area] - len(state.stack(self.side, area))

        assaults = plan.assaults(ways, room, support)
        return [each for each in assaults if not self._peril.is_a_trap(each, support[each.target])]

    def _march_of(self, state: State, unit: int, led: bool) -> float:
        """The progress that a block would make without a battle."""
        self._gain(state, unit, led)
        return self._plan(state).progress(unit, self._marches[unit, led])

    def _best_post(self, state: State, leader: int, posts: Iterable[int]) -> tuple[float, int]:
        """What his activation would gain, and where he should take command."""
        taken = commanded(state)
        army = self._free(state, (u for u in state.components.command_of[leader] if u not in taken))
        gains = {unit: self._gain(state, unit, True) for unit in army}
        own = leader_posts.with_him(state, self._plan(state), leader, army)
        assaults = self._assaults(state, own, True, tactical_value(state, leader))
        return leader_posts.best_post(
            state, self._plan(state), self._peril, leader, posts, gains, assaults[:2]
        )

    def _leader_to_activate(self, state: State, able: Iterable[int]) -> int | None:
        """Never one who is down to his heart, which would lose him."""
        for leader in (leader for leader in able if leader not in self._idle):
            if state.steps[leader] > 1 and self.commands(state.block(leader).army):
                here = state.cell[leader]
                points = state.block(leader).movement - 1
                posts = observation.open_areas(state, leader, points, by_sea=False)
                allowed = posts[1:] if state.is_contested(here) else posts
                gain, post = self._best_post(state, leader, allowed)
                if gain > WORTH_A_STEP:
                    self._going = _Going(
                        leader, post, "From there his orders reach most of his army."
                    )
                    return leader
                self._idle.add(leader)
        return None

    def _think_again(self) -> None:
        self.forget_plan()
        self._gains = {}
        self._idle = set()

    def _choose_action(self, state: State, _: object, legal: Legal) -> Advice:
        self._posts = None
        scene = [state.present[side] for side in SIDES]
        # After a pass by each side, too little has changed for new orders.
        if (
            sum(len(a ^ b) for a, b in zip(scene, self._scene, strict=True)) > 4
            or self._acted
            or state.turn != self._scene_turn
        ):
            self._think_again()
            self._scene = scene
            self._scene_turn = state.turn
        advice = self._best_action(state, legal)
        if advice.action == sequence.PASS and self._share < 1:
            # Its orders are carried out, so it is time for the next.
            self._share += self._round
            self._think_again()
            advice = self._best_action(state, legal)
        self._acted = advice.action != sequence.PASS
        return advice

    def _best_action(self, state: State, legal: Legal) -> Advice:
        disc = sequence.STRATEGIC in legal and self._discs_spent[state.turn] < MOST_DISCS_A_MONTH
        self._plan(state)
        if sequence.SURPRISE in legal:
            return Advice(sequence.SURPRISE, "Surprise can be had only now, and bridges the Meuse.")
        leader = self._leader_to_activate(state, leaders.able_leaders(state))
        pressed = leader is not None and any(
            [state.is_contested(a) for a in state.present[self.side]]
        )
        if disc and not pressed and len(pool_of(state, self.side)) >= 3:
            self._discs_spent[state.turn] += 1
            return Advice(sequence.REINFORCE, "Fresh blocks are waiting in the pool.")
        if leader is not None:
            return Advice(sequence.TACTICAL, "An army has something to do that is worth a step.")
        if disc:
            units = self._free(state, state.on_map(self.side))
            gains = sorted(self._gain(state, unit, False) for unit in units)
            battle = sum(assault.value for assault in self._assaults(state, units, False)[:1])
            if sum(gains[-STRATEGIC_VALUE[self.side] :]) + battle > WORTH_THE_DISC:
                self._discs_spent[state.turn] += 1
                return Advice(sequence.STRATEGIC, "Blocks that no leader can move have far to go.")
        return Advice(sequence.PASS, "Nothing is worth a leader's step or the disc.")

    def _choose_leader(self, state: State, _: object, legal: Legal) -> Advice | None:
        able = map(state.components.unit_in, of_kind(legal, "select"))
        leader = self._leader_to_activate(state, able)
        if leader is None:
            return Advice(legal[0], player.DONE)
        self._share += self._round / STRATEGIC_VALUE[self.side]
        return Advice(state.components.selections[leader], "His army has most to gain by moving.")

    def _ride(self, state: State, ride: Ride, legal: Legal) -> Advice | None:
        if self._going.unit != ride.unit:
            posts = [
                state.components.cell_in(a) if a.cell else state.cell[ride.unit] for a in legal
            ]
            _, post = self._best_post(state, ride.unit, posts)
            self._going = _Going(ride.unit, post, player.SERVICE)
        _, post, why = self._going
        return Advice(
            state.components.on_cells("move")[post] if post != state.cell[ride.unit] else legal[0],
            why,
        )

    def _choose_mover(self, state: State, _: object, legal: Legal) -> Advice:
        led = state.action == "tactical"
        units = self._free(state, map(state.components.unit_in, legal[1:]))
        if self._posts is None:
            assaults = self._assaults(state, units, led)[
                : battles_allowed(state) - len(state.engaged)
            ]
            self._posts = {way.unit: each.target for each in assaults for way in each.approaches}
        for unit in units:
            if self._posts.get(unit, state.cell[unit]) != state.cell[unit]:
                self._going = _Going(unit, self._posts[unit], player.GOOD_ODDS)
                return Advice(state.components.selections[unit], player.GOOD_ODDS)
        for unit in () if led else map(state.components.unit_in, legal[1:]):
            block = state.block(unit)
            own_leader = block.kind == LEADER and self.commands(block.army)
            if own_leader and (post := leader_posts.catching_up(state, unit)) is not None:
                self._going = _Going(unit, post, player.SERVICE)
                return Advice(state.components.selections[unit], player.SERVICE)
        idle = (unit for unit in units if unit not in self._posts)
        for unit in sorted(idle, key=lambda unit: -self._gain(state, unit, led)):
            if self._gain(state, unit, led) > WORTH_A_MOVE:
                self._gains[unit, led], area = self._best_move(state, unit, led)
            if self._gain(state, unit, led) > WORTH_A_MOVE:
                self._going = _Going(unit, area, self._plan(state).orders[unit].why)
                return Advice(state.components.selections[unit], self._going.why)
        return Advice(legal[0], player.DONE)

    def _march(self, state: State, march: MoveDecision, legal: Legal) -> Advice | None:
        plan = self._plan(state)
        unit, area, why = self._going
        if march.set_out or (march.unit not in plan.orders and unit != march.unit):
            return None
        if unit != march.unit:
            unit = march.unit
            why = plan.orders[march.unit].why
            _, area = self._best_move(state, unit, state.action == "tactical")
        if area == state.cell[unit] and GARRISON in legal and self._should_garrison(state, unit):
            return Advice(GARRISON, "The fortress is in danger.")
        ways = [action for action in legal if action.cell == state.components.areas.ids[area]]
        if ways and unit in plan.orders:
            plan.note_move(unit, area)
        return Advice(ways[-1], why) if ways else None

    def _odds(self, state: State, area: int) -> float:
        terms = firepower.offence(
            state, Battle(area, attackers_in(state, area)), against_cavalry=True
        )
        return firepower.total(terms) / max(observation.seen(state, self.side, area).in_defence, 1)

    def _choose_battle(self, state: State, _: object, legal: Legal) -> Advice:
        for action in of_kind(legal, "target"):
            area = state.components.cell_in(action)
            units = self._free(state, attackers_in(state, area))
            if area in state.engaged:
                return Advice(action, player.OBLIGED)
            if self._plan(state).eagerness(area, units, self._odds(state, area)):
                return Advice(action, player.GOOD_ODDS)
        return Advice(legal[0], player.DONE)

    def _spend_the_disc(self, state: State, declare: Declare, legal: Legal) -> Advice:
        if len(legal) > 1 and self._odds(state, declare.area) < observation.SCALE.good_odds:
            return Advice(legal[-1], "The battle is close, and the disc can turn it.")
        return Advice(legal[0], player.GOOD_ODDS)

    def _slip_away(self, state: State, stand: Stand, legal: Legal) -> Advice | None:
        area = battle_of(state).area
        guards = (
            firepower.guard(state, state.block(u), state.face(u), area)
            for u in state.stack(self.side, area)
        )
        defence = sum(map(firepower.total, guards)) + firepower.total(
            firepower.open_defence(state, area)
        )
        attack = observation.seen(state, self.side, area).on_the_march
        margin = attack + leader_posts.stars_beside(state, area) - defence
        if picks := of_kind(legal, "select"):
            return Advice(picks[0], player.SAVE_TROOPS) if stand.general or margin > 0 else None
        if GENERAL_RETREAT in legal and margin > HOPELESS and not stand.general:
            return Advice(GENERAL_RETREAT, player.SAVE_TROOPS)
        return None

    def _deploy(self, state: State, deploy: Deploy, legal: Legal) -> Advice | None:
        places = {state.components.cell_in(action): action for action in legal if action.cell}
        unit = deploy.drawn[0]
        if len(places) < 2 or state.block(unit).kind == LEADER:
            return None
        # It is given its orders as if it stood at the place nearest to the fighting.
        self._plan(state)
        ground = ground_of(state.components.graph, FOLDER)
        enemy = ground.km_from(
            ground.nearest(ground.middle_of(list(state.present[enemy_of(self.side)])))
        )
        arriving = {unit: min(places, key=enemy.__getitem__)}
        plan = self._make_plan(observation.observation(state, self.side, self._share, arriving))
        area = plan.best(unit, dict.fromkeys(places, 0))
        return Advice(places[area], "It is the nearest place to its army.")

    def _set_up(self, state: State, _: object, legal: Legal) -> Advice:
        places = of_kind(legal, "place")
        best = max(places, key=lambda action: state.face(state.components.unit_in(action)).strength)
        return Advice(best, "The strongest blocks should be on the map from the start.")


PLAYER_ADAPTER = GermanyAtWarPlayer
