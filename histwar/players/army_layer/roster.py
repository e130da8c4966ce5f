"""Which army each counter belongs to, and where each army's main body is."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from math import dist
from statistics import median

from histwar.engine.adapters.ground import Point
from histwar.engine.adapters.player import Observation, Troops
from histwar.players.memory import Memory
from histwar.players.orders import is_army, nation_of

# Troops further than this from the middle of their army are not part of its main body.
MAIN_BODY_KM = 75
# A counter that is found further than this from its army has gone over to another.
STRAYED_KM = 120
# For a counter that is the only one of its nation.
FIRST_ARMIES = {"Germany": "de-1st", "France": "fr-1st", "Britain": "gb-bef", "Belgium": "be-army"}


def main_body(observation: Observation, troops: Sequence[Troops]) -> Point:
    points = [observation.ground.points[each.cell] for each in troops if not each.cavalry]
    return middle_of_body(points or [observation.ground.points[each.cell] for each in troops])


def middle_of_body(points: Sequence[Point]) -> Point:
    middle = median([x for x, _ in points]), median([y for _, y in points])
    core = min(points, key=lambda point: dist(point, middle))
    near = [point for point in points if dist(point, core) <= MAIN_BODY_KM]
    return sum([x for x, _ in near]) / len(near), sum([y for _, y in near]) / len(near)


class Roster:
    def __init__(self, first_army: Callable[[Troops], str], memory: Memory) -> None:
        """`first_army` gives a counter's army in the opening order of battle, if it has one."""
        self._first_army = first_army
        self._army = memory.army_of
        self._tied_to = memory.tied_to

    def armies(self, observation: Observation) -> dict[str, list[Troops]]:
        found = defaultdict(list)
        for each in observation.troops:
            if each.name in self._army:
                found[self._army[each.name]].append(each)
        return dict(sorted(found.items()))

    def centres(self, observation: Observation, detached: Container[str] = ()) -> dict[str, Point]:
        return {
            army: main_body(observation, [t for t in troops if t.name not in detached] or troops)
            for army, troops in self.armies(observation).items()
        }

    def transfer(self, observation: Observation, names: Iterable[str], army: str) -> None:
        """A counter is named by its own id, or by that of its chief formation in the history."""
        named = set(names)
        for each in observation.troops if named else ():
            if each.name in named or named.intersection(each.formations[:1]):
                self._army[each.name] = army

    def enrol(self, observation: Observation) -> None:
        """Finds an army for each counter that has none."""
        for each in observation.troops:
            if each.tied and is_army(each.army) and self._tied_to.get(each.name) != each.army:
                self._army[each.name] = self._tied_to[each.name] = each.army
        new = [each for each in observation.troops if each.name not in self._army]
        if not new:
            return
        for each in new:
            if is_army(army := self._first_army(each) or each.army):
                self._army[each.name] = army
        centres = self.centres(observation)
        for each in new:
            here = observation.ground.points[each.cell]
            own = self._army.get(each.name)
            if own is None or dist(here, centres[own]) > STRAYED_KM:
                self._army[each.name] = _nearest_army(centres, each.nation, here)


def _nearest_army(centres: dict[str, Point], nation: str, here: Point) -> str:
    own = (army for army in centres if nation_of(army) == nation)
    return min(own, key=lambda army: dist(centres[army], here), default=FIRST_ARMIES[nation])
