"""Which counters a day of history has on the map, with what army, and near which hex."""

from histwar.designs.outrance.campaign import germans
from histwar.designs.outrance.components.counters import DEPOT, DETACHMENT, FORT, FORTRESS, Counter
from histwar.designs.outrance.setup.opening import Opening, stand_in
from histwar.designs.outrance.state import IN_ENGLAND, IN_RESERVE, NOT_IN_SCENARIO, REMOVED, State
from histwar.engine.position import WAITING


class Roster:
    def __init__(self, state: State, opening: Opening) -> None:
        self._state = state
        self.opening = opening
        self._withdrawn = set(opening.withdrawn.split())
        if state.turn >= germans.EAST_TURN:
            east = germans.SENT_EAST
            self._withdrawn |= {
                c.id for c in state.components.counters if c.id in east or c.corps in east
            }
        # Each counter's box, or None if it goes on the map.
        self.boxes = [self._box(unit) for unit in range(len(state.cell))]

    def source(self, unit: int) -> str:
        """The first formation of the history that it follows and that has taken the field."""
        known = self.opening
        counter = self._state.counter(unit)
        present = [each for each in counter.formations if each not in self._withdrawn]
        placed = (each for each in present if each in known.places)
        return next(placed, "") or next((each for each in present if each in known.army_of), "")

    def _real_army(self, unit: int) -> str:
        source = self.source(unit)
        return self.opening.army_of.get(source, source) or self._state.counter(unit).army

    def army(self, unit: int) -> str:
        state = self._state
        counter = self._state.counter(unit)
        army = stand_in(self._real_army(unit), state.armies)
        if state.scenario.formations and not army:
            own = (
                a
                for a in sorted(state.armies)
                if state.components.armies[a].nation == counter.nation
            )
            return next(own)
        if not army or "fixed army" in counter.special:
            return counter.army
        foreign = state.components.armies[army].nation != counter.nation
        return counter.army if foreign and "may join Belgians" not in counter.special else army

    def corps(self, unit: int) -> int | None:
        counter = self._state.counter(unit)
        source = self.source(unit)
        if not counter.infantry_formation or not (counter.corps or source == counter.id):
            return None
        usual = "" if source in self.opening.places else counter.corps
        return self._state.components.number.get(self.opening.corps_of.get(source, usual))

    def wanted(self, unit: int) -> int:
        """A depot is at its army's railhead. A formation on the trains goes with its last army."""
        places = self.opening.places
        counter = self._state.counter(unit)
        source = self.source(unit)
        name = places.get(source) or (source and places.get(self._real_army(unit)))
        if (
            unit == self._state.components.depot_of.get(counter.army)
            and "fixed" not in counter.special
        ):
            real = "fr-9th" if counter.army == DETACHMENT else counter.army
            name = self.opening.railheads.get(real)
        return self._state.hexes.number[name or counter.entry]

    def _in_scenario(self, unit: int) -> bool:
        state = self._state
        counter = self._state.counter(unit)
        chosen = state.scenario.formations
        source = self.source(unit)
        if not chosen:
            return True
        if "back" in counter.special:
            front = next(u for u, c in enumerate(state.components.counters) if c.back == counter.id)
            return self._in_scenario(front)
        if counter.type in (FORT, FORTRESS):
            return not self._is_gone(unit)
        if counter.type == DEPOT:
            return counter.army in chosen and unit == state.components.depot_of[counter.army]
        ties = {counter.id, self.opening.corps_of.get(source), self._real_army(unit)}
        return bool(source) and (counter.formation or counter.supply) and bool(ties & set(chosen))

    def _is_gone(self, unit: int) -> bool:
        state = self._state
        counter = self._state.counter(unit)
        if counter.type in (FORT, FORTRESS):
            return not set(counter.formations).isdisjoint(self.opening.fallen.split(";"))
        whole = state.components.whole_of.get(unit)
        merged = whole is not None and state.counter(whole).formed <= state.turn
        withdrawn = bool(counter.formations) and self._withdrawn.issuperset(counter.formations)
        return merged or withdrawn or 0 < counter.leaves < state.turn

    def _is_held_back(self, counter: Counter) -> bool:
        unformed = counter.formed > self._state.turn
        return unformed or bool(counter.special & {"back", "marker", "secondary"})

    def _box(self, unit: int) -> int | None:
        state = self._state
        counter = self._state.counter(unit)
        if not self._in_scenario(unit):
            return NOT_IN_SCENARIO
        if self._is_gone(unit):
            return REMOVED
        if self._is_held_back(counter):
            return IN_RESERVE
        if counter.type == DEPOT and counter.army not in state.armies:
            coming = counter.arrives >= state.turn and counter.army != DETACHMENT
            return WAITING if coming else IN_RESERVE
        unseen = counter.arrives > 1 and bool(counter.formations) and not self.source(unit)
        if counter.entry == "England" and unseen and counter.arrives < state.turn:
            return IN_ENGLAND
        return WAITING if counter.arrives > state.turn or unseen else None
