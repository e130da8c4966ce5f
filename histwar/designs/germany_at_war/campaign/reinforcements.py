"""6.0 and 7.10: drawing reinforcements, and restoring leaders."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from histwar.designs.germany_at_war.components.blocks import ADJECTIVES, LEADER, STRATEGIC_VALUE
from histwar.designs.germany_at_war.decisions import END, Choice, seat_of
from histwar.designs.germany_at_war.position import fog
from histwar.designs.germany_at_war.state import POOL, State
from histwar.designs.germany_at_war.supply.tracing import isolated
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.masks import CellSet
from histwar.engine.position import SIDE_NAMES
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of

AS_SUGGESTED = Action("place-all")


def pool_of(state: State, side: Side) -> list[int]:
    return [unit for unit in state.components.units_of[side] if state.cell[unit] == POOL]


@dataclass(slots=True)
class Draw(Task[State]):
    def run(self, state: State, umpire: Umpire) -> None:
        pool = pool_of(state, state.side)
        count = min(len(pool), STRATEGIC_VALUE[state.side])
        drawn = tuple(pool.pop(umpire.draw(len(pool))) for _ in range(count))
        umpire.say("6.0", f"The {SIDE_NAMES[state.side]} side draws {counted(count, 'block')}.")
        if drawn:
            state.push(Deploy(drawn, (), ()))


class _Places(NamedTuple):
    areas: list[int]
    on_icons: bool


@dataclass(slots=True)
class Deploy(Choice):
    drawn: tuple[Unit, ...]
    # Those of this draw that have been placed, by which of the two ways.
    on_icons: tuple[Unit, ...]
    in_cities: tuple[Unit, ...]

    def _icons(self, state: State, open_areas: CellSet) -> list[int]:
        block = state.block(self.drawn[0])
        sort = (block.army, block.kind)
        free = Counter(icon.area for icon in state.components.icons if icon[1:] == sort)
        taken = (u for u in self.on_icons if (state.block(u).army, state.block(u).kind) == sort)
        free.subtract(state.cell[unit] for unit in taken)
        return [area for area in free if free[area] and area in open_areas]

    def _places(self, state: State) -> _Places:
        """Where the next block can go, and whether that is on its own army's icons."""
        areas = state.components.areas
        open_areas = state.safe(state.side) - state.full[state.side]
        if icons := self._icons(state, open_areas):
            return _Places(icons, on_icons=True)
        bases = tuple(areas.bases[state.block(self.drawn[0]).nation] & open_areas)
        used = [state.cell[unit] for unit in self.in_cities]
        if state.segment == "reinforcement":
            free = [area for area in bases if used.count(area) < areas.worth[area]]
        else:
            # 7.1: a strategic action brings one block to an area, even if it has two fortresses.
            free = [area for area in bases if area not in used]
        return _Places(free, on_icons=False)

    def _nearest_the_enemy(self, state: State) -> int | None:
        places = CellSet(self._places(state).areas)
        near = state.present[enemy_of(state.side)]
        while places and near.isdisjoint(places):
            wider = state.components.areas.around(near)
            if wider == near:
                break
            near = wider
        return min(near & places or places, default=None)

    def _place(self, state: State, area: int | None, umpire: Umpire) -> "Deploy":
        unit = self.drawn[0]
        rest = self.drawn[1:]
        if area is None:
            fog.tell(state, unit, "6.0", "has nowhere to go, and returns to the pool", umpire)
            return Deploy(rest, self.on_icons, self.in_cities)
        on_icon = self._places(state).on_icons
        state.put(unit, area)
        fog.tell(state, unit, "6.0", f"arrives in {state.place_name(area)}", umpire)
        if on_icon:
            return Deploy(rest, (*self.on_icons, unit), self.in_cities)
        return Deploy(rest, self.on_icons, (*self.in_cities, unit))

    def actions(self, state: State) -> list[Action]:
        if places := self._places(state).areas:
            return [AS_SUGGESTED, *state.components.cell_actions("place", places)]
        return [Action("leave")]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        rest = self
        while action == AS_SUGGESTED and rest.drawn:
            rest = rest._place(state, rest._nearest_the_enemy(state), umpire)
        if rest.drawn:
            rest = self._place(
                state, state.components.cell_in(action) if action.cell else None, umpire
            )
            if rest.drawn:
                state.push(rest)

    def _where(self, state: State) -> str:
        if self._places(state).on_icons:
            return "It goes where its army set up, in a friendly, uncontested area with room."
        return "It goes to a free city or fortress of its own country, one block to each."

    def prompt(self, state: State) -> Prompt:
        text = f"Choose an area for {state.name(self.drawn[0])}. {self._where(state)}"
        return Prompt("6.0", text, player=seat_of(state, self.drawn[0]))

    def label(self, state: State, action: Action) -> str:
        if action.cell:
            return f"Place it in {state.place_name(state.components.cell_in(action))}"
        return f"Place {counted(len(self.drawn), 'block')} nearest the enemy"

    def against_cell(self, state: State, cell: int) -> Event:
        return Event("6.0", self._where(state))


@dataclass(slots=True)
class Restore(Choice):
    left: int

    def actions(self, state: State) -> list[Action]:
        cut_off = isolated(state, state.side)
        steps = state.steps
        worn = [
            leader
            for leader in state.components.leaders_of[state.side]
            if state.cell[leader] >= 0
            and steps[leader] < len(state.block(leader).faces)
            and leader not in cut_off
        ]
        return [*state.components.unit_actions("restore", sorted(worn, key=steps.__getitem__)), END]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == END:
            return
        leader = state.components.unit_in(action)
        block = state.block(leader)
        state.steps[leader] += 1
        state.turned_unseen.add(fog.sort_of(block.nation, LEADER))
        text = f"{block.name} is restored to {state.face(leader).strength} stars."
        umpire.confide(
            block.side, "7.10", text, f"A {ADJECTIVES[block.nation]} leader regains a step."
        )
        if self.left > 1:
            state.push(Restore(self.left - 1))

    def prompt(self, state: State) -> Prompt:
        return Prompt("7.10", f"Give {counted(self.left, 'step')} back to your leaders.")

    def label(self, state: State, action: Action) -> str:
        if action == END:
            return "Restore no more"
        leader = state.components.unit_in(action)
        return f"Restore {state.name(leader)}, now at {state.face(leader).strength}"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("7.10", "Only a leader who is worn, and not isolated, can be restored.")
