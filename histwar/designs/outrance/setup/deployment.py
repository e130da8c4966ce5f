"""Puts the counters where a day of history has them. docs/outrance.md says how."""

from itertools import chain

from histwar.designs.outrance.campaign import attachment
from histwar.designs.outrance.components import places
from histwar.designs.outrance.components.counters import DEPOT, FORT, FORTRESS, TRAIN
from histwar.designs.outrance.position.forces import size
from histwar.designs.outrance.position.line_up import COMBAT_LIMIT
from histwar.designs.outrance.position.stacking import has_room
from histwar.designs.outrance.position.zones import enemy_zone, safe_ground
from histwar.designs.outrance.setup.roster import Roster
from histwar.designs.outrance.state import GUARDED, NOT_IN_SCENARIO, REMOVED, State
from histwar.designs.outrance.supply import depots
from histwar.designs.outrance.supply.tracing import Network
from histwar.engine.position import WAITING
from histwar.sides import SIDES, enemy_of

# A small scenario has the forts and fortresses that are this near to its troops.
NEARBY = 2
# Where nothing else decides, a corps train stands this far behind its divisions.
TRAIN_DISTANCE = 2
# In a small scenario, the German depot is sought this far behind its army.
DEPOT_DISTANCE = 5
# How far a formation claims disputed ground, and a depot is sought from its real railhead.
CLAIM, RAILHEAD_SEARCH = 3, 6


class Deployment:
    def __init__(self, state: State, roster: Roster) -> None:
        self.state, self.roster, self.hexes = state, roster, state.hexes
        on_map = [unit for unit, box in enumerate(roster.boxes) if box is None]
        self.troops = [u for u in on_map if state.counter(u).formation or state.counter(u).asset]
        self.of_type = {
            kind: [unit for unit in on_map if state.counter(unit).type == kind]
            for kind in (FORT, FORTRESS, DEPOT, TRAIN)
        }
        for unit, box in enumerate(roster.boxes):
            state.put(unit, WAITING if box is None else box)

    def settle_ground(self) -> None:
        """Disputed ground goes to the side with the nearest formation."""
        state, hexes, opening = self.state, self.hexes, self.roster.opening
        reach = dict.fromkeys(SIDES, 0)
        for unit in self.troops:
            if state.counter(unit).formation:
                reach[state.side_of(unit)] |= hexes.bit[self.roster.wanted(unit)]
        near_troops = hexes.around(reach["german"] | reach["entente"], NEARBY)
        german, disputed = (hexes.named(*ids.split()) for ids in (opening.german, opening.disputed))
        for _ in range(CLAIM):
            german |= disputed & reach["german"] & ~reach["entente"]
            disputed &= ~(reach["german"] | reach["entente"])
            reach = {side: hexes.around(mask) for side, mask in reach.items()}
        beside_allies = hexes.around(hexes.everywhere & ~german & ~disputed)
        german |= disputed & hexes.around(german) & ~beside_allies
        # The game begins after the fall of Liège, which has no fortress in it.
        state.german_ground = german | hexes.disc(hexes.number[places.LIEGE], 1)
        self._place_forts(near_troops)

    def _place_forts(self, near_troops: int) -> None:
        """A fortress that is known to have held out keeps its hex."""
        state, hexes = self.state, self.hexes
        for unit in (*self.of_type[FORT], *self.of_type[FORTRESS]):
            counter, cell = state.counter(unit), hexes.number[state.counter(unit).entry]
            held_out = counter.type == FORTRESS and (counter.formations or counter.home)
            overrun = not state.ground(counter.side) & hexes.bit[cell]
            if state.scenario.formations and not near_troops & hexes.bit[cell]:
                state.put(unit, NOT_IN_SCENARIO)
                if counter.back:
                    state.put(state.components.number[counter.back], NOT_IN_SCENARIO)
            elif overrun and not held_out:
                state.put(unit, REMOVED)
            else:
                state.german_ground ^= hexes.bit[cell] * overrun
                state.put(unit, cell)
        for cell in state.components.printed_positions:
            if not state.ground(state.components.camp_at[cell].side) & hexes.bit[cell]:
                state.ruined.add(cell)

    def place_troops(self) -> None:
        state, hexes = self.state, self.hexes
        for unit in sorted(self.troops, key=lambda unit: not state.counter(unit).combat):
            counter, wanted = state.counter(unit), self.roster.wanted(unit)
            free = state.ground(counter.side) & ~state.presence(enemy_of(counter.side))
            # Local troops, whom the history does not follow, are lost with their town.
            if not counter.formations and not free & hexes.bit[wanted] and counter.side != "german":
                state.put(unit, REMOVED)
                continue
            if not counter.combat:
                free &= ~enemy_zone(state, counter.side) | state.mask(counter.side, GUARDED)
            state.army[unit] = self.roster.army(unit)
            state.put(unit, next(c for c in hexes.by_distance(wanted, free) if self._fits(unit, c)))

    def _fits(self, unit: int, cell: int) -> bool:
        """No more than can fight from a hex, and formations of one army."""
        state, stack = self.state, self.state.stacks.get(cell, ())
        if state.counter(unit).home:
            return has_room(state, cell, [unit])
        strangers = state.counter(unit).formation and any(
            state.counter(u).formation and state.army[u] != state.army[unit] for u in stack
        )
        return not strangers and size(state, (*stack, unit)) <= COMBAT_LIMIT

    def place_depots(self) -> None:
        """At the real railhead, or as near to it as the game's trains can run."""
        state, hexes = self.state, self.hexes
        for depot in self.of_type[DEPOT]:
            wanted, counter = self.roster.wanted(depot), state.counter(depot)
            if state.scenario.formations and counter.side == "german":
                wanted = self._behind(counter.army, wanted)
            sites = hexes.bit[wanted] if "fixed" in counter.special else depots.sites(state, depot)
            if not sites and "Antwerpen" in counter.special:
                state.put(depot, REMOVED)
            near = hexes.by_distance(wanted, sites & hexes.disc(wanted, RAILHEAD_SEARCH))
            for cell in chain(near, hexes.by_distance(wanted, sites & hexes.with_double_track)):
                state.put(depot, cell)
                if Network(state, counter.side).has_communications(depot):
                    break

    def _behind(self, army: str, railhead: int) -> int:
        """A hex on the way from the real railhead, a little short of the army."""
        state, hexes = self.state, self.hexes
        cells = [state.cell[u] for u in self.troops if state.army[u] == army and state.cell[u] >= 0]
        middle = min(cells, key=lambda cell: max(hexes.distance(cell, other) for other in cells))
        way = hexes.cells(hexes.between(middle, railhead))
        return min(way, key=lambda cell: abs(hexes.distance(cell, middle) - DEPOT_DISTANCE))

    def place_trains(self) -> None:
        state, trains = self.state, self.of_type[TRAIN]
        for train in trains:
            state.army[train] = self.roster.army(train)
        for unit in self.troops:
            corps = self.roster.corps(unit)
            if corps is not None and corps in trains and state.army[corps] == state.army[unit]:
                state.corps[unit] = corps
        networks = {side: Network(state, side) for side in SIDES}
        for train in trains:
            state.put(train, self._best_post(train, networks[state.side_of(train)]))

    def _best_post(self, train: int, network: Network) -> int:
        """The hex from which it serves most of its divisions, and is itself best supplied."""
        state, hexes, (normal, extended) = self.state, self.hexes, self.state.counter(train).range
        members = attachment.members(state, train)
        served = [state.cell[unit] for unit in members] or [self.roster.wanted(train)]
        sources = [
            (state.cell[d], state.counter(d).range) for d in network.depots(state.army[train])
        ]
        railway = network.trunk(state.army[train])

        def rank(cell: int) -> tuple[int, ...]:
            ahead = [hexes.distance(cell, other) for other in served]
            behind = [(hexes.distance(cell, at), ranges) for at, ranges in sources]
            strain = min([(gap > near) + (gap > far) for gap, (near, far) in behind], default=2)
            strain *= not railway & hexes.bit[cell]
            return (
                sum([gap > extended for gap in ahead]),
                strain == 2,
                sum([gap > normal for gap in ahead]) + strain,
                abs(min(ahead) - TRAIN_DISTANCE),
                min(behind, default=(0,))[0],
            )

        safe = safe_ground(state, state.side_of(train))
        near = sorted(hexes.cells(safe & hexes.disc(served[0], extended)), key=rank)
        cells = chain(near, hexes.by_distance(served[0], safe))
        return next(cell for cell in cells if has_room(state, cell, [train]))
