"""Grand Illusion, as the engine asks for it."""

from collections.abc import Mapping, Sequence
from typing import cast

from histwar.designs.grand_illusion import invariants, serialization
from histwar.designs.grand_illusion import view as view_module
from histwar.designs.grand_illusion.components import calendar, catalogue
from histwar.designs.grand_illusion.components.options import STRATEGIES, chosen
from histwar.designs.grand_illusion.setup import from_history
from histwar.designs.grand_illusion.setup import scenarios as setup_scenarios
from histwar.designs.grand_illusion.state import Scenario, State
from histwar.designs.grand_illusion.supply import tracing
from histwar.engine.position import SIDE_NAMES
from histwar.engine.rules import Cuts, Json, Option, Options, Rules, Tables
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.sides import Side


class GrandIllusionRules(Rules[State]):
    first_day, last_day = calendar.FIRST_DAY, calendar.LAST_DAY
    scenarios: Mapping[str, str] = {
        "campaign": "The full campaign, of 15 turns",
        "short": "The short campaign, of 7 turns",
        "what-if": "What if? 15 turns, with up to two options a side",
    }
    options: Mapping[str, Option] = {
        name: Option(f"What if {title}? ({SIDE_NAMES[side]} −{price})", False)
        for name, (side, price, title) in STRATEGIES.items()
    }
    tables: Mapping[str, Sequence[str]] = catalogue.TABLES
    victory_rule = "14.1.3"
    summary = (
        "The Germans win with at least 6 victory points and twice the Entente's, at the end or "
        "when they first take Paris. They score for the marked hexes in France and Belgium, and "
        "the Entente for attacking into Germany. Trier wins for the Entente at once. Every order "
        "costs a command point, or CAP, and you never have enough. Keep beside a working railway, "
        "and bring more corps to a battle than the enemy has, as the spare ones fire for free."
    )

    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> State:
        return setup_scenarios.set_up(
            catalogue.components_with(tables), cast(Scenario, scenario), chosen(scenario, options)
        )

    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> State:
        chosen("campaign", options)
        return from_history.position_on(catalogue.components_with(tables), situation)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_module.view(state, viewer)

    def hides(self, state: State) -> bool:
        return False

    def supply(self, state: State, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        if cuts:
            state = state.copy()
            state.fed = {}
            state.map = catalogue.Components(
                state.components.graph, state.components.tables, cuts
            ).maps["invade_holland" in state.options]
        return tracing.traces(state, side)

    def faults(self, state: State) -> list[str]:
        return list(invariants.faults(state))

    def tables_of(self, state: State) -> Tables:
        return state.components.tables

    def encode(self, state: State) -> Json:
        return serialization.encode(state)

    def decode(self, data: Json, tables: Tables) -> State:
        return serialization.decode(data, catalogue.components_with(tables))


RULES = GrandIllusionRules()
