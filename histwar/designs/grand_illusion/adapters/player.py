"""Grand Illusion for the computer players."""

from collections.abc import Hashable, Iterable

from histwar.designs.grand_illusion.adapters import observation
from histwar.designs.grand_illusion.adapters.activations import Sortie, best_sorties, rearguard
from histwar.designs.grand_illusion.campaign.command import Command
from histwar.designs.grand_illusion.campaign.reinforcements import Arrive, entry_hexes
from histwar.designs.grand_illusion.campaign.replacements import Replace, SendEast
from histwar.designs.grand_illusion.combat import retreat
from histwar.designs.grand_illusion.combat.attacks import Declare
from histwar.designs.grand_illusion.components.counters import FRANCE, GERMANY
from histwar.designs.grand_illusion.movement import strategic, withdrawal
from histwar.designs.grand_illusion.movement.phase import ATTACK_HERE, MoveDecision, Muster, unmoved
from histwar.designs.grand_illusion.setup.scenarios import Post, Redeploy
from histwar.designs.grand_illusion.state import State
from histwar.designs.grand_illusion.supply import recovery
from histwar.designs.grand_illusion.supply.tracing import in_supply
from histwar.engine.adapters import player
from histwar.engine.adapters.player import Advice, Handlers, Legal, Plan, PlayerAdapter, of_kind
from histwar.engine.decisions import Action
from histwar.engine.masks import CellSet

# In strides of a corps: the least gain that is worth a CAP, and that of a trench.
WORTH_A_CAP = 0.25
TRENCH = 1.2
# A counter that is this many strides from its goal should go by train.
LONG_WAY = 2.2
# The share of a side that has to be falling back before it calls a general withdrawal.
IN_RETREAT = 0.3
SENT_EAST = ("de-XI", "de-guard-r", "de-8c")


class GrandIllusionPlayer(PlayerAdapter[State]):
    def handlers(self) -> Handlers[State]:
        self._sorties: list[Sortie] = []
        self._path: list[int] = []
        self._why = ""
        self._most_cut_off = (0, 0)
        self._known: dict[int, tuple[Hashable, list[Sortie]]] = {}
        return {
            Command: self._command,
            withdrawal.FallBack: self._command,
            Muster: self._muster,
            MoveDecision: self._march,
            Declare: self._declare,
            withdrawal.DigIn: self._dig_in,
            retreat.Retreat: self._retreat,
            strategic.Strategic: self._choose_traveller,
            Redeploy: self._choose_traveller,
            strategic.Journey: self._travel,
            Post: self._travel,
            Arrive: self._arrive,
            Replace: self._replace,
            SendEast: self._send_east,
        }

    def observation(self, state: State) -> player.Observation:
        return observation.observation(state, self.side, {})

    def roll_call(self, state: State) -> Iterable[tuple[str, tuple[str, ...]]]:
        return (("", state.counter(unit).formations) for unit in state.on_map(self.side))

    def phase(self, state: State) -> Hashable | None:
        free = isinstance(state.pending[-1], Command | withdrawal.FallBack | strategic.Strategic)
        return (state.turn, state.phase, state.caps[self.side]) if free else None

    def _plan(self, state: State, arriving: Iterable[int] = ()) -> Plan:
        def observe() -> player.Observation:
            self._known.clear()
            entries = {unit: entry_hexes(state, unit) for unit in arriving}
            places = {
                u: cells[0] for u, cells in entries.items() if cells and state.counter(u).fights
            }
            return observation.observation(state, self.side, places)

        # A cut supply line cannot wait for the next turn.
        supplied = in_supply(state, GERMANY if self.side == "german" else FRANCE)
        cut_off = len(state.combat[self.side] - supplied)
        self._most_cut_off = max(self._most_cut_off, (state.turn, cut_off))
        return self.plan_for(self._most_cut_off, observe)

    def _commanded(self, state: State, units: Iterable[int]) -> tuple[int, ...]:
        return tuple([unit for unit in units if self.commands(*state.counter(unit).formations[:1])])

    def _best_from(self, state: State, plan: Plan, cell: int, afresh: bool = False) -> list[Sortie]:
        """It is worked out again only when the hex, or what lies near it, has changed."""
        free = state.phase == "general withdrawal"
        ready = unmoved(state, cell) if free else state.mobile(self.side, cell)
        near = state.map.beside[cell] | CellSet.of(cell)
        supplied = in_supply(state, GERMANY if self.side == "german" else FRANCE)
        scene = state.enemy_in(self.side) & near, supplied & state.map.around(near)
        key = free, ready, sum([state.steps[unit] for unit in ready]), scene
        if afresh or cell not in self._known or self._known[cell][0] != key:
            self._known[cell] = key, best_sorties(state, plan, cell, self._commanded(state, ready))
        _, sorties = self._known[cell]
        return sorties

    def _best_action(self, state: State, plan: Plan, legal: Legal) -> tuple[float, str, Action]:
        """Every hex is judged as it was last seen, and the best is then looked at afresh."""
        checked = set()
        worths = {action: self._worth(state, plan, action) for action in legal if action.cell}
        while worths:
            best = max(worths, key=worths.__getitem__)
            cell = state.components.cell_in(best)
            if best.kind != "select" or cell in checked or not worths[best][0]:
                return *worths[best], best
            checked.add(cell)
            self._best_from(state, plan, cell, afresh=True)
            worths[best] = self._worth(state, plan, best)
        return 0, player.DONE, legal[0]

    def _worth(self, state: State, plan: Plan, action: Action) -> tuple[float, str]:
        cell = state.components.cell_in(action)
        if action.kind == "select":
            sorties = self._best_from(state, plan, cell)
            return sum([each.gain for each in sorties]), sorties[0].why if sorties else ""
        own = self._commanded(state, state.fighters(self.side, cell))
        if action.kind == "recover":
            worn = set(recovery.disrupted(state, self.side, cell)).intersection(own)
            return 0.12 * observation.power(
                state, worn
            ), "They cannot fight until they have rallied."
        if action.kind == "entrench":
            weaker = observation.power(state, own) < observation.defence(state, self.side, cell)
            return TRENCH * weaker if own else 0.0, "A trench helps the weaker side to hold."
        open_ = not state.has_enemy(self.side, cell)
        return 4.0 if open_ else 3.0, "These troops have been waiting for this chance."

    def _far_off(self, state: State, plan: Plan, units: Iterable[int]) -> list[int]:
        """Those with a long way to go, the furthest first."""
        own = (u for u in self._commanded(state, units) if u in plan.orders and state.cell[u] >= 0)
        ways = {u: plan.progress(u, plan.orders[u].goal) * state.strength(u) / 4 for u in own}
        return sorted((u for u in ways if ways[u] > LONG_WAY), key=lambda u: -ways[u])

    def _command(self, state: State, _: object, legal: Legal) -> Advice:
        plan = self._plan(state)
        state.open_hexes = {}
        falling_back = [order.stance == "withdraw" for order in plan.orders.values()]
        retreating = sum(falling_back) > IN_RETREAT * len(falling_back)
        if withdrawal.WITHDRAW in legal and retreating and self.armies is None:
            return Advice(withdrawal.WITHDRAW, "So much of the line has to go back at once.")
        worth, why, best = self._best_action(state, plan, legal)
        least = WORTH_A_CAP if state.phase == "action" else 0.01
        if state.turn >= strategic.RAIL_FROM and state.phase == "action":
            waiting = len(self._far_off(state, plan, plan.orders))
            least = 1.0 if state.caps[self.side] <= min(waiting, 2) else least
        if worth < least:
            return Advice(legal[0], player.DONE)
        if best.kind == "select":
            _, self._sorties = self._known.pop(state.components.cell_in(best))
        return Advice(best, why)

    def _muster(self, state: State, muster: Muster, legal: Legal) -> Advice | None:
        ready = set(unmoved(state, muster.hex))
        if len(muster.group) == len(ready) and not self._sorties and not state.moved:
            own = self._commanded(state, muster.group)
            self._sorties = best_sorties(state, self._plan(state), muster.hex, own)
        while self._sorties and not set(muster.group).issuperset(self._sorties[0].group):
            self._sorties.pop(0)
        if not self._sorties:
            return Advice(legal[0], player.DONE)
        group, path, _, why = self._sorties[0]
        if spare := [unit for unit in muster.group if unit not in group]:
            return Advice(
                state.components.unit_actions("leave-out", spare)[0], "It has another task."
            )
        self._sorties.pop(0)
        if not path:
            return Advice(ATTACK_HERE, why)
        self._path = list(path[1:])
        self._why = why
        for unit in (u for u in group if u in self._plan(state).orders):
            self._plan(state).note_move(unit, path[-1])
        return Advice(state.components.on_cells("move")[path[0]], why)

    def _march(self, state: State, march: MoveDecision, legal: Legal) -> Advice | None:
        if not self._path:
            return None
        guard = rearguard(state, self._plan(state), march.hex, march.group)
        if guard is not None and (len(march.group) > 4 or march.hex in state.besieged):
            drop = state.components.unit_actions("drop", [guard])[0]
            if drop in legal:
                return Advice(drop, "It stays to keep the line.")
        return Advice(state.components.on_cells("move")[self._path.pop(0)], self._why)

    def _declare(self, state: State, _: object, legal: Legal) -> Advice | None:
        for attack in (attack for attack in state.attacks if not attack.declared):
            odds = observation.power(state, attack.units)
            odds /= max(observation.defence(state, self.side, attack.hex), 0.5)
            if self._plan(state).eagerness(attack.hex, attack.units, odds):
                return Advice(state.components.on_cells("target")[attack.hex], player.GOOD_ODDS)
        return None

    def _dig_in(self, state: State, _: object, legal: Legal) -> Advice | None:
        near = state.map.around(state.combat["entente"])
        sites = [action for action in legal[1:] if state.components.cell_in(action) in near]
        return Advice(sites[0], "The enemy is near.") if sites else None

    def _to_best(self, state: State, unit: int, ways: Legal, plan: Plan) -> Advice | None:
        cells = {state.components.cell_in(action): action for action in ways if action.cell}
        if not cells or unit not in plan.orders:
            return None
        best = plan.best(unit, dict.fromkeys(cells, 0))
        plan.note_move(unit, best)
        return Advice(cells[best], plan.orders[unit].why)

    def _retreat(self, state: State, decision: retreat.Retreat, legal: Legal) -> Advice | None:
        ways = of_kind(legal, "retreat")
        if len(ways) < 2:
            return None
        enemy = set(state.map.around(state.enemy_in(self.side)))

        def safety(action: Action) -> float:
            cell = state.components.cell_in(action)
            return observation.power(state, state.fighters(self.side, cell)) - (
                2 if cell in enemy else 0
            )

        return Advice(max(ways, key=safety), "They fall back on their friends.")

    def _choose_traveller(self, state: State, _: object, legal: Legal) -> Advice | None:
        units = self._far_off(state, self._plan(state), map(state.components.unit_in, legal[1:]))
        return (
            Advice(state.components.selections[units[0]], "It is needed far away.")
            if units
            else None
        )

    def _travel(self, state: State, trip: strategic.Journey | Post, legal: Legal) -> Advice | None:
        plan = self._plan(state)
        if trip.unit not in plan.orders:
            return None
        useful = [a for a in legal[1:] if plan.progress(trip.unit, state.components.cell_in(a)) > 1]
        return self._to_best(state, trip.unit, useful, plan)

    def _arrive(self, state: State, arrive: Arrive, legal: Legal) -> Advice | None:
        plan = self._plan(state, arrive.units)
        unit = arrive.units[0]
        if not state.counter(unit).fights:
            cells = entry_hexes(state, unit)
            if cells:
                best = max(
                    cells, key=lambda c: observation.power(state, state.fighters(self.side, c))
                )
                return Advice(state.components.on_cells("place")[best], player.SERVICE)
        return self._to_best(state, unit, legal, plan)

    def _replace(self, state: State, _: object, legal: Legal) -> Advice | None:
        def strength(action: Action) -> int:
            return state.counter(state.components.unit_in(action)).strength[0]

        best = max(of_kind(legal, "replace-later"), key=strength, default=None)
        if best and strength(best) >= 3 and state.caps[self.side] > 5:
            return Advice(best, "There is a CAP to spare for a good corps.")
        return None

    def _send_east(self, state: State, _: object, legal: Legal) -> Advice | None:
        sends = sorted(
            of_kind(legal, "send-east"), key=lambda action: action.piece not in SENT_EAST
        )
        return Advice(sends[0], "Keeping them would cost victory points.") if sends else None


PLAYER_ADAPTER = GrandIllusionPlayer
