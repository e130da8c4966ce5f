"""Chapters 12 and 14: fortresses, fortified camps and improved positions."""

from dataclasses import dataclass

from histwar.designs.outrance.components.catalogue import Camp
from histwar.designs.outrance.components.counters import FORTRESS, INFANTRY
from histwar.designs.outrance.components.grid import spread
from histwar.designs.outrance.decisions import SUGGESTED, Choice, subject
from histwar.designs.outrance.position.condition import eliminate
from histwar.designs.outrance.position.zones import enemy_within, enemy_zone
from histwar.designs.outrance.state import ELIMINATED, GUARDED, OCCUPIED, REMOVED, State
from histwar.engine.decisions import Action
from histwar.engine.events import Umpire
from histwar.engine.saving.codec import Unit
from histwar.engine.view import Prompt
from histwar.sides import Side, enemy_of


def position_level(state: State, cell: int, side: Side) -> int:
    """14.0: 2 for works printed on the map, and 1 for those dug in the game."""
    components = state.components
    if (
        cell in components.printed_positions
        and cell not in state.ruined
        and components.camp_at[cell].side == side
    ):
        return 2
    return int(state.trenches.get(cell) == side)


def clear_empty_trenches(state: State) -> None:
    """14.4"""
    for cell, side in list(state.trenches.items()):
        if not any([state.counter(unit).combat for unit in state.stack(cell, side)]):
            del state.trenches[cell]


def units_in(state: State, camp: Camp) -> list[int]:
    found = (u for cell in camp.hexes for u in state.stack(cell, camp.side))
    return list(dict.fromkeys(found))


def is_invested(state: State, camp: Camp) -> bool:
    """12.3"""
    hexes = state.hexes
    enemy = enemy_of(camp.side)
    near = hexes.around(camp.hexes)
    watched = spread(state.hexes_with(enemy, GUARDED) & near, hexes.open_sides)
    closed = state.hexes_with(enemy, OCCUPIED) | (watched - state.hexes_with(camp.side, OCCUPIED))
    return near - camp.hexes <= closed


def cannot_be_stormed(state: State, cell: int, side: Side) -> bool:
    """12.2.2"""
    camp = state.components.camp_at.get(cell)
    if not camp or not camp.magazine or state.fortress(cell, side) is None:
        return False
    return any(state.counter(unit).infantry_division for unit in units_in(state, camp))


def lose_garrison(state: State, fortress: int, umpire: Umpire) -> None:
    if fortress not in state.flipped and state.cell[fortress] >= 0:
        state.flipped.add(fortress)
        state.touch(fortress)
        umpire.say("12.2.1", f"{state.name(fortress)} loses its outer garrison, but holds out.")


def destroy(state: State, fortress: int, box: int, umpire: Umpire) -> None:
    """12.3.3: with the last fortress, an invested camp surrenders."""
    camp = state.components.camp_at.get(state.cell[fortress])
    invested = camp is not None and is_invested(state, camp)
    state.put(fortress, box)
    fallen = camp and all(state.cell[each] < 0 for each in camp.fortresses)
    if camp and invested and fallen and camp.name != "Paris":
        for unit in units_in(state, camp):
            if not state.counter(unit).supply:
                eliminate(state, unit, "12.3.3", f"surrenders with {camp.name}", umpire)


def check_surrenders(state: State, umpire: Umpire) -> None:
    """12.5"""
    for fortress in state.components.of_type[FORTRESS]:
        if fortress not in state.flipped:
            continue
        cell = state.cell[fortress]
        side = state.side_of(fortress)
        besieged = any(state.counter(u).type == INFANTRY for u in state.stack(cell, enemy_of(side)))
        friends = (u for other in state.hexes.adjacent[cell] for u in state.stack(other, side))
        if besieged and not any(state.counter(unit).combat for unit in friends):
            if not umpire.at_most(5) and umpire.at_most(3):
                umpire.say("12.5", f"{state.name(fortress)} surrenders.")
                destroy(state, fortress, REMOVED, umpire)
            else:
                umpire.say("12.5", f"{state.name(fortress)} refuses to surrender.")


def _can_be_repaired(state: State, fortress: int) -> bool:
    counter = state.counter(fortress)
    bit = state.hexes.named(counter.entry)
    side = counter.side
    hurt = state.losses[fortress] > 0 and state.cell[fortress] >= ELIMINATED
    if not hurt or bit & state.hexes_with(enemy_of(side), OCCUPIED):
        return False
    behind_the_enemy = not bit & state.ground(side)
    if counter.home:
        camp = state.components.camps[counter.home]
        fallen = behind_the_enemy and all(state.cell[each] < 0 for each in camp.fortresses)
        return not fallen and not is_invested(state, camp)
    watched = (bit & enemy_zone(state, side)) - state.hexes_with(side, OCCUPIED)
    return counter.steps == 1 and not watched and not behind_the_enemy


def repairs(state: State) -> list["Repair"]:
    """12.4. The garrisons return at once. Each camp, and each side's lone forts, mend one step."""
    groups: dict[tuple[Side, str], list[int]] = {}
    for fortress in state.components.of_type[FORTRESS]:
        cell = state.cell[fortress]
        side = state.side_of(fortress)
        if fortress in state.flipped and (
            state.stack(cell, side) or not enemy_within(state, side, cell, 1)
        ):
            state.flipped.discard(fortress)
            state.touch(fortress)
        if state.losses[fortress] and _can_be_repaired(state, fortress):
            groups.setdefault((side, state.counter(fortress).home), []).append(fortress)
    worst_first = (sorted(group, key=lambda f: -state.losses[f]) for group in groups.values())
    return [Repair(tuple(group)) for group in worst_first]


@dataclass(frozen=True, slots=True)
class Repair(Choice):
    fortresses: tuple[Unit, ...]

    def side(self, state: State) -> Side:
        return state.side_of(self.fortresses[0])

    def actions(self, state: State) -> list[Action]:
        return [SUGGESTED, *state.components.unit_actions("repair", self.fortresses[1:])]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        fortress = state.components.unit_in(action) if action.piece else self.fortresses[0]
        state.losses[fortress] -= 1
        if state.cell[fortress] < 0:
            state.put(fortress, state.hexes.number[state.counter(fortress).entry])
        umpire.say("12.4", f"{state.name(fortress)} repairs a step.")

    def prompt(self, state: State) -> Prompt:
        return Prompt("12.4", "One of these can repair a step.", shared=True, routine="upkeep")

    def label(self, state: State, action: Action) -> str:
        return f"Repair {subject(state, action) or state.name(self.fortresses[0])}"
