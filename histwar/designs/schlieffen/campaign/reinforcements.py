"""9.1 to 9.4: the British, the French Sixth Army, and the two corps sent east."""

from dataclasses import dataclass

from histwar.designs.schlieffen.campaign.placement import Placement, by_army
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.counters import BRITAIN, CORPS
from histwar.designs.schlieffen.decisions import Choice
from histwar.designs.schlieffen.position.condition import take_off
from histwar.designs.schlieffen.position.zones import enemy
from histwar.designs.schlieffen.state import WITHDRAWN, State
from histwar.engine.decisions import Action
from histwar.engine.events import Event, Umpire, counted
from histwar.engine.position import WAITING
from histwar.engine.view import Prompt

CORPS_SENT_EAST = 2
FACTOR_SENT_EAST = 4
WAIT = Action("wait")
REFUSE = Action("refuse")


@dataclass(slots=True)
class Arrive(Placement):
    def area(self, state: State, unit: int) -> tuple[frozenset[int], Event]:
        hexes = state.components.hexes
        if state.counter(unit).nation == BRITAIN:
            text = "It lands at Dunkirk, Calais or Boulogne, if the Entente holds the port."
            return hexes.ports - state.german_ground, Event("9.2", text)
        cells = hexes.west_edge - state.german_ground - enemy(state, "entente").zone
        text = "It enters on the west edge, on Entente ground outside any enemy zone of control."
        return cells, Event("9.3", text)

    def _may_wait(self, state: State) -> bool:
        """9.2: the British land all together, or not yet."""
        counters = state.components.counters
        british = [unit for unit, counter in enumerate(counters) if counter.nation == BRITAIN]
        return self.units[0] in british and all(state.cell[unit] < 0 for unit in british)

    def actions(self, state: State) -> list[Action]:
        places = Placement.actions(self, state)
        return [*places, WAIT] if self._may_wait(state) else places

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == WAIT:
            umpire.say("9.2", "The British stay in England for now.")
        else:
            Placement.resolve(self, state, action, umpire)

    def label(self, state: State, action: Action) -> str:
        if action == WAIT:
            return "Keep the British in England this turn"
        return Placement.label(self, state, action)


def arrivals(state: State) -> list[Arrive]:
    due = [
        unit
        for unit in state.components.units_of[state.side]
        if state.cell[unit] == WAITING and state.counter(unit).arrives <= state.turn
    ]
    return [Arrive(army) for army in by_army(state, due)]


def owed_to_the_east(state: State) -> int:
    due = state.side == "german" and state.turn == calendar.DEADLINE
    return CORPS_SENT_EAST - state.sent_east if due else 0


def _can_go_east(state: State, unit: int) -> bool:
    counter = state.counter(unit)
    return (
        counter.kind == CORPS
        and counter.factors[0] == FACTOR_SENT_EAST
        and state.steps[unit] == counter.steps
        and state.supply[unit] == "supplied"
    )


@dataclass(slots=True)
class SendEast(Choice):
    def _candidates(self, state: State) -> list[int]:
        units = [unit for unit in state.on_map("german") if _can_go_east(state, unit)]
        return units if len(units) >= owed_to_the_east(state) else []

    def actions(self, state: State) -> list[Action]:
        # From the last army back, so that the plain answer spares the right wing.
        return [*state.components.unit_actions("send-east", self._candidates(state)[::-1]), REFUSE]

    def resolve(self, state: State, action: Action, umpire: Umpire) -> None:
        if action == REFUSE:
            failing = "will not" if self._candidates(state) else "cannot"
            reason = f"the Germans {failing} send two corps to face the Russians"
            state.end_game("entente", "4.5", reason, umpire)
            return
        unit = state.components.unit_in(action)
        take_off(state, unit, WITHDRAWN)
        state.sent_east += 1
        umpire.say("9.4", f"{state.name(unit)} leaves for the Eastern Front.")
        if owed_to_the_east(state):
            state.push(self)

    def prompt(self, state: State) -> Prompt:
        corps = counted(owed_to_the_east(state), "corps", "corps")
        return Prompt("9.4", f"The Russians are in East Prussia. Choose {corps} to send east.")

    def label(self, state: State, action: Action) -> str:
        if action == REFUSE:
            return "Refuse, and lose the game"
        return f"Send {state.name(state.components.unit_in(action))} east"

    def against_unit(self, state: State, unit: int) -> Event:
        return Event("9.4", "Only a corps with a combat factor of 4, whole and in supply, can go.")
