"""1914 Offensive à outrance, as the engine asks for it."""

from collections.abc import Mapping, Sequence

from histwar.designs.outrance import invariants, serialization
from histwar.designs.outrance import view as view_module
from histwar.designs.outrance.campaign import germans, plans, victory
from histwar.designs.outrance.components import calendar, catalogue
from histwar.designs.outrance.decisions import ROUTINES
from histwar.designs.outrance.position import fog
from histwar.designs.outrance.setup import from_history
from histwar.designs.outrance.setup.opening import opening_of
from histwar.designs.outrance.state import State
from histwar.designs.outrance.supply import lines
from histwar.engine.rules import Cuts, Json, Option, Options, Rules, Tables
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.resources import read_rows
from histwar.sides import Side


class OutranceRules(Rules[State]):
    first_day, last_day = calendar.FIRST_DAY, calendar.LAST_DAY
    scenarios: Mapping[str, str] = {
        row["id"]: row["title"] for row in read_rows(catalogue.FOLDER / "scenarios.csv")
    }
    options: Mapping[str, Option] = {
        fog.FOG: Option("Limited intelligence: the enemy sees only the top of a stack", True),
        plans.PLANS: Option("Strategic plans: armies must march on their real objectives", True),
        germans.SPARE_LORRAINE: Option("No corps of Sixth or Seventh Army may go east", False),
    }
    tables: Mapping[str, Sequence[str]] = catalogue.TABLES
    routines = ROUTINES
    victory_rule = "27.0"
    summary = (
        "Do better than the real armies did: hold more of the marked objectives at the end. In the "
        "long scenarios the Germans also score for how far they get, and win outright by holding "
        "Paris. Each side moves, the other answers with a shorter move, and then both attack. "
        "Divisions are seldom destroyed, but they wear out, and have to be rested. Keep each "
        "corps train within 5 hexes of its divisions, and within 6 of its army's depot. For one "
        "class period, play Guise or the Ourcq."
    )

    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> State:
        return from_history.set_up(catalogue.components_with(tables), scenario, options)

    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> State:
        turn = calendar.turn_on(situation.day)
        state = from_history.position_on(
            catalogue.components_with(tables), "campaign", turn, opening_of(situation)
        )
        state.points = victory.earned_by(state.components, turn)
        return from_history.with_options(state, options)

    def derived_table(self, name: str) -> list[dict[str, str]]:
        return {"setup": from_history.set_up_table}[name](catalogue.shipped_components())

    def view(self, state: State, viewer: Viewer) -> View:
        return view_module.view(state, viewer)

    def hides(self, state: State) -> bool:
        return fog.FOG in state.options

    def supply(self, state: State, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        return list(lines.traces(state, side, cuts))

    def faults(self, state: State) -> list[str]:
        return list(invariants.faults(state))

    def tables_of(self, state: State) -> Tables:
        return state.components.tables

    def encode(self, state: State) -> Json:
        return serialization.encode(state)

    def decode(self, data: Json, tables: Tables) -> State:
        return serialization.decode(data, catalogue.components_with(tables))


RULES = OutranceRules()
