"""1914: Germany at War, as the engine asks for it."""

from collections.abc import Mapping, Sequence

from histwar.designs.germany_at_war import invariants, serialization
from histwar.designs.germany_at_war import view as view_module
from histwar.designs.germany_at_war.components import calendar, catalogue
from histwar.designs.germany_at_war.setup import from_history
from histwar.designs.germany_at_war.setup import scenarios as setup_scenarios
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply import tracing
from histwar.engine.rules import Cuts, Json, Option, Options, Rules, Tables
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.sides import Side

_OPTIONS = {
    "german_free_set_up": "8.1: the Germans choose which block starts where",
    "entente_free_set_up": "8.1: the Entente chooses which block starts where",
    "paris": "8.2: Germany loses a valour point each month that Paris holds",
    "rail_movement": "8.3: blocks can go by rail in a pass or a strategic action",
    "plan_xvii": "8.4: France gains a valour point for each new attack into Germany",
    "three_players": "Three players: one has the French, another the British and Belgians",
}


def _chosen(options: Options) -> tuple[str, ...]:
    return tuple(name for name in _OPTIONS if options[name])


class GermanyAtWarRules(Rules[State]):
    first_day, last_day = calendar.FIRST_DAY, calendar.LAST_DAY
    scenarios: Mapping[str, str] = {"campaign": "The whole campaign"}
    options: Mapping[str, Option] = {n: Option(title, False) for n, title in _OPTIONS.items()}
    tables: Mapping[str, Sequence[str]] = catalogue.TABLES
    victory_rule = "1.7"
    summary = (
        "Hold most of the seven victory areas when November ends. Or win at once with all seven, "
        "with 10 valour points from taking cities and fortresses, or by eliminating 20 Entente or "
        "10 German blocks. There are no dice: the greater firepower wins a battle, but you cannot "
        "see the enemy's blocks. An army moves when you activate its leader, which wears him down. "
        "A month ends when both sides pass."
    )

    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> State:
        return setup_scenarios.set_up(catalogue.components_with(tables), _chosen(options))

    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> State:
        return from_history.position_on(
            catalogue.components_with(tables), _chosen(options), situation
        )

    def view(self, state: State, viewer: Viewer) -> View:
        return view_module.view(state, viewer)

    def hides(self, state: State) -> bool:
        return True

    def supply(self, state: State, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        """Railways play no part in it."""
        return tracing.traces(state, side)

    def faults(self, state: State) -> list[str]:
        return list(invariants.faults(state))

    def tables_of(self, state: State) -> Tables:
        return state.components.tables

    def encode(self, state: State) -> Json:
        return serialization.encode(state)

    def decode(self, data: Json, tables: Tables) -> State:
        return serialization.decode(data, catalogue.components_with(tables))


RULES = GermanyAtWarRules()
