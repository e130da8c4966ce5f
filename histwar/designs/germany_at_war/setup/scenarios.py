"""5.0 and 8.1: the set-up."""

from dataclasses import dataclass

from histwar.designs.germany_at_war.campaign.reinforcements import pool_of
from histwar.designs.germany_at_war.components.catalogue import Components, Icon
from histwar.designs.germany_at_war.decisions import Choice
from histwar.designs.germany_at_war.sequence import Enter, fill_pools
from histwar.designs.germany_at_war.state import State
from histwar.engine.decisions import Action, Task
from histwar.engine.events import Event, Umpire
from histwar.engine.view import Prompt
from histwar.sides import Side

AT_RANDOM = Action("place-all")


def _icons(state: State) -> list[Icon]:
    armies = {state.block(unit).army for unit in state.components.units_of[state.side]}
    return [icon for icon in state.components.icons if icon.army in armies]


def _fitting(state: State, icon: Icon) -> list[int]:
    blocks = state.components.blocks
    return [u for u in pool_of(state, state.side) if (blocks[u].army, blocks[u].kind) == icon[1:]]


def _deal(state: State, icons: list[Icon], umpire: Umpire) -> None:
    for icon in icons:
        units = _fitting(state, icon)
        state.put(units[umpire.draw(len(units))], icon.area)


@dataclass(slots=True)
class FreeSetUp(Choice):
    # How many of its side's icons have been filled.
    filled: int

    def actions(self, state: State) -> list[Action]:
        units = _fitting(state, _icons(state)[self.filled])
        actions = []
        if len(units) > 1:
            actions.append(AT_RANDOM)
        return [*actions, *state.components.unit_actions("place", units)]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        icons = _icons(state)[self.filled :]
        if action == AT_RANDOM:
            _deal(state, icons, umpire)
            return
        state.put(state.components.unit_in(action), icons[0].area)
        if len(icons) > 1:
            state.push(FreeSetUp(self.filled + 1))

    def prompt(self, state: State) -> Prompt:
        icon = _icons(state)[self.filled]
        text = f"Choose the {icon.kind} that starts in {state.place_name(icon.area)}."
        return Prompt("8.1", text, target=state.components.areas.ids[icon.area])

    def label(self, state: State, action: Action) -> str:
        if action == AT_RANDOM:
            return "Deal the rest at random"
        unit = state.components.unit_in(action)
        return f"{state.name(unit)} ({state.face(unit).strength})"

    def objection(self, state: State, action: Action) -> Event:
        return Event("5.0", "Each place takes a block of its own army and kind, not yet set up.")


@dataclass(slots=True)
class SetUpSide(Task[State]):
    side: Side

    def run(self, state: State, umpire: Umpire) -> None:
        state.side = self.side
        if f"{self.side}_free_set_up" in state.options:
            state.push(FreeSetUp(0))
        else:
            _deal(state, _icons(state), umpire)


def man_fortresses(state: State, lost: frozenset[str] = frozenset()) -> None:
    """2.10, but for any fortresses that are named as lost."""
    areas = state.components.areas
    for place in state.components.tables["places"]:
        area = areas.number[place["area"]]
        if int(place["garrisons"]) and place["name"] not in lost:
            discs = (areas.country[area],) * int(place["garrisons"])
            state.set_garrison(area, state.garrisons.get(area, ()) + discs)


def set_up(components: Components, options: tuple[str, ...]) -> State:
    state = State(components, options)
    man_fortresses(state)
    fill_pools(state)
    state.push(SetUpSide("entente"), SetUpSide("german"), Enter("german", "impulse"))
    return state
