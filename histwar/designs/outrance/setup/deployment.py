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
from histwar.engine.masks import NO_CELLS, CellSet
from histwar.engine.position import WAITING
from histwar.sides import SIDES, enemy_of

# A small scenario has the forts and fortresses that are this near to its troops.
NEARBY = 2
# Where nothing else decides, a corps train stands this far behind its divisions.
TRAIN_DISTANCE = 2
# In a small scenario, the German depot is sought this far behind its army.
DEPOT_DISTANCE = 5
# How far a formation claims disputed ground, and a depot is sought from its real railhead.
CLAIM = 3
RAILHEAD_SEARCH = 6


class Deployment:
    def __init__(self, state: State, roster: Roster) -> None:
        self.state = state
        self.roster = roster
        self.hexes = state.hexes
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
        state = self.state
        hexes = self.hexes
        opening = self.roster.opening
        reach = dict.fromkeys(SIDES, NO_CELLS)
        for unit in self.troops:
            if state.counter(unit).formation:
                reach[state.side_of(unit)] |= hexes.only(self.roster.wanted(unit))
        near_troops = hexes.around(reach["german"] | reach["entente"], NEARBY)
        german, disputed = (hexes.named(*ids.split()) for ids in (opening.german, opening.disputed))
        for _ in range(CLAIM):
            german |= (disputed & reach["german"]) - reach["entente"]
            disputed -= reach["german"] | reach["entente"]
            reach = {side: hexes.around(cells) for side, cells in reach.items()}
        beside_allies = hexes.around(hexes.everywhere - german - disputed)
        german |= (disputed & hexes.around(german)) - beside_allies
        # The game begins after the fall of Liège, which has no fortress in it.
        state.german_ground = german | hexes.disc(hexes.number[places.LIEGE], 1)
        self._place_forts(near_troops)

    def _place_forts(self, near_troops: CellSet) -> None:
        """A fortress that is known to have held out keeps its hex."""
        state = self.state
        hexes = self.hexes
        for unit in (*self.of_type[FORT], *self.of_type[FORTRESS]):
            counter = state.counter(unit)
            cell = hexes.number[state.counter(unit).entry]
            held_out = counter.type == FORTRESS and (counter.formations or counter.home)
            overrun = cell not in state.ground(counter.side)
            if state.scenario.formations and cell not in near_troops:
                state.put(unit, NOT_IN_SCENARIO)
                if counter.back:
                    state.put(state.components.number[counter.back], NOT_IN_SCENARIO)
            elif overrun and not held_out:
                state.put(unit, REMOVED)
            else:
                if overrun:
                    state.german_ground ^= hexes.only(cell)
                state.put(unit, cell)
        for cell in state.components.printed_positions:
            if cell not in state.ground(state.components.camp_at[cell].side):
                state.ruined.add(cell)

    def place_troops(self) -> None:
        state = self.state
        hexes = self.hexes
        for unit in sorted(self.troops, key=lambda unit: not state.counter(unit).combat):
            counter = state.counter(unit)
            wanted = self.roster.wanted(unit)
            free = state.ground(counter.side) - state.presence(enemy_of(counter.side))
            # Local troops, whom the history does not follow, are lost with their town.
            if not counter.formations and wanted not in free and counter.side != "german":
                state.put(unit, REMOVED)
                continue
            if not counter.combat:
                free -= enemy_zone(state, counter.side) - state.hexes_with(counter.side, GUARDED)
            state.army[unit] = self.roster.army(unit)
            state.put(unit, next(c for c in hexes.by_distance(wanted, free) if self._fits(unit, c)))

    def _fits(self, unit: int, cell: int) -> bool:
        """No more than can fight from a hex, and formations of one army."""
        state = self.state
        stack = self.state.stacks.get(cell, ())
        if state.counter(unit).home:
            return has_room(state, cell, [unit])
        strangers = state.counter(unit).formation and any(
            state.counter(u).formation and state.army[u] != state.army[unit] for u in stack
        )
        return not strangers and size(state, (*stack, unit)) <= COMBAT_LIMIT

    def place_depots(self) -> None:
        """At the real railhead, or as near to it as the game's trains can run."""
        state = self.state
        hexes = self.hexes
        for depot in self.of_type[DEPOT]:
            wanted = self.roster.wanted(depot)
            counter = state.counter(depot)
            if state.scenario.formations and counter.side == "german":
                wanted = self._behind(counter.army, wanted)
            sites = hexes.only(wanted) if "fixed" in counter.special else depots.sites(state, depot)
            if not sites and "Antwerpen" in counter.special:
                state.put(depot, REMOVED)
            near = hexes.by_distance(wanted, sites & hexes.disc(wanted, RAILHEAD_SEARCH))
            for cell in chain(near, hexes.by_distance(wanted, sites & hexes.with_double_track)):
                state.put(depot, cell)
                if Network(state, counter.side).has_communications(depot):
                    break

    def _behind(self, army: str, railhead: int) -> int:
        """A hex on the way from the real railhead, a little short of the army."""
        state = self.state
        hexes = self.hexes
        cells = [state.cell[u] for u in self.troops if state.army[u] == army and state.cell[u] >= 0]
        middle = min(cells, key=lambda cell: max(hexes.distance(cell, other) for other in cells))
        way = list(hexes.between(middle, railhead))
        return min(way, key=lambda cell: abs(hexes.distance(cell, middle) - DEPOT_DISTANCE))

    def place_trains(self) -> None:
        state = self.state
        trains = self.of_type[TRAIN]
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
        state = self.state
        hexes = self.hexes
        normal, extended = self.state.counter(train).range
        members = attachment.members(state, train)
        served = [state.cell[unit] for unit in members] or [self.roster.wanted(train)]
        sources = [
            (state.cell[d], state.counter(d).range) for d in network.depots(state.army[train])
        ]
        railway = network.trunk(state.army[train])

        def rank(cell: int) -> tuple[int, ...]:
            ahead = [hexes.distance(cell, other) for other in served]
            behind = [(hexes.distance(cell, at), ranges) for at, ranges in sources]
            strain = min(
                [sum(gap > limit for limit in ranges) for gap, ranges in behind],
                default=2,
            )
            if cell in railway:
                strain = 0
            return (
                sum([gap > extended for gap in ahead]),
                strain == 2,
                sum([gap > normal for gap in ahead]) + strain,
                abs(min(ahead) - TRAIN_DISTANCE),
                min(behind, default=(0,))[0],
            )

        safe = safe_ground(state, state.side_of(train))
        near = sorted(safe & hexes.disc(served[0], extended), key=rank)
        cells = chain(near, hexes.by_distance(served[0], safe))
        return next(cell for cell in cells if has_room(state, cell, [train]))
