"""Counts a position's troops, for a study. It sees both sides."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from math import dist
from typing import Any

from histwar.engine.adapters.editor import PositionEditor
from histwar.engine.adapters.ground import PARIS, lon_lat_at
from histwar.players.army_layer.roster import middle_of_body
from histwar.players.chronicle import ArmyMark, Figures, is_in_lorraine
from histwar.players.order_of_battle import army_on, first_army
from histwar.sides import SIDES, Side

# Strengths are counted in corps of the size of this one.
STANDARD_CORPS = ("de-III", "de-5", "de-6")
FURTHEST_KM = 999.0
# By unit, the share of its strength that is left. Those that are not in the war are left out.
Remaining = Mapping[int, float]


class Census:
    def __init__(self, editor: PositionEditor[Any], state: Any, first_day: date) -> None:
        self._editor = editor
        self.points = editor.ground(state).points
        self.troops = {unit: c for unit, c in enumerate(editor.counters(state)) if c.strength}
        standard = [
            each.strength
            for each in self.troops.values()
            if each.formations and each.formations[0] in STANDARD_CORPS
        ]
        self.corps = sum(standard) or max(each.strength for each in self.troops.values())
        self._real_army = {
            unit: army_on(each.formations, first_day) or first_army(each.formations)
            for unit, each in self.troops.items()
        }
        self._germans = [unit for unit, each in self.troops.items() if each.side == "german"]
        self._km_to_paris = [dist(point, PARIS) for point in self.points]

    def remaining(self, state: Any) -> Remaining:
        found = {unit: self._editor.remaining(state, unit) for unit in self.troops}
        return {unit: left for unit, left in found.items() if left is not None}

    def of_side(self, units: Iterable[int], side: Side) -> list[int]:
        return [unit for unit in units if self.troops[unit].side == side]

    def share(self, units: Iterable[int], parts: Mapping[int, float]) -> float:
        """Of some counters' full strength, given a share for each."""
        strengths = {unit: self.troops[unit].strength for unit in units}
        part = sum([strength * parts.get(unit, 0) for unit, strength in strengths.items()])
        return round(part / (sum(strengths.values()) or 1), 4)

    def losses(self, remaining: Remaining, side: Side) -> float:
        """The share of what it has fielded that is gone."""
        lost = {unit: 1 - left for unit, left in remaining.items()}
        return self.share(self.of_side(remaining, side), lost)

    def unsupplied(self, state: Any, side: Side) -> set[int]:
        """Those that its design's rules would find out of supply now."""
        number = state.components.number
        traces = self._editor.rules.supply(state, side)
        return {number[trace.piece] for trace in traces if not trace.supplied}

    def unsupplied_share(self, state: Any, side: Side) -> float:
        present = [u for u in self.of_side(self.troops, side) if state.cell[u] >= 0]
        return self.share(present, dict.fromkeys(self.unsupplied(state, side), 1))

    def km_to_paris(self, state: Any) -> float:
        cells = [state.cell[unit] for unit in self._germans]
        return min([FURTHEST_KM, *[self._km_to_paris[cell] for cell in cells if cell >= 0]])

    @property
    def every_army(self) -> list[str]:
        """Those that have yet to come too."""
        return sorted(set(filter(None, self._real_army.values())))

    def members(self, state: Any, army_of: Mapping[str, str]) -> dict[str, list[int]]:
        """Each army's counters on the map. `army_of` has what the commanders have decided."""
        found = defaultdict(list)
        for unit, each in self.troops.items():
            if state.cell[unit] >= 0 and (army := army_of.get(each.id) or self._real_army[unit]):
                found[army].append(unit)
        return found

    def armies(
        self, state: Any, remaining: Remaining, army_of: Mapping[str, str]
    ) -> dict[str, ArmyMark]:
        marks = {}
        for army, units in sorted(self.members(state, army_of).items()):
            lon, lat = lon_lat_at(middle_of_body([self.points[state.cell[u]] for u in units]))
            strength = sum([self.troops[u].strength * remaining.get(u, 0) for u in units])
            marks[army] = ArmyMark(round(lon, 2), round(lat, 2), round(strength / self.corps, 1))
        return marks

    def figures(
        self, state: Any, remaining: Remaining, unsupplied: Mapping[Side, float]
    ) -> Figures:
        wings: dict[tuple[Side, bool], float] = defaultdict(float)
        for unit, left in remaining.items():
            if (cell := state.cell[unit]) >= 0:
                each = self.troops[unit]
                wings[each.side, is_in_lorraine(self.points[cell])] += each.strength * left
        corps = {wing: round(strength / self.corps, 1) for wing, strength in wings.items()}
        german_losses, entente_losses = (self.losses(remaining, side) for side in SIDES)
        return Figures(
            km_to_paris=round(self.km_to_paris(state), 1),
            german_right_wing=corps.get(("german", False), 0),
            german_left_wing=corps.get(("german", True), 0),
            entente_left_wing=corps.get(("entente", False), 0),
            entente_right_wing=corps.get(("entente", True), 0),
            german_unsupplied=unsupplied["german"],
            entente_unsupplied=unsupplied["entente"],
            german_losses=german_losses,
            entente_losses=entente_losses,
        )
