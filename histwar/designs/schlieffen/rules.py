"""Schlieffen's War, as the engine asks for it."""

from collections.abc import Mapping, Sequence

from histwar.designs.schlieffen import invariants, serialization
from histwar.designs.schlieffen import view as view_module
from histwar.designs.schlieffen.components import calendar, catalogue
from histwar.designs.schlieffen.setup import from_history
from histwar.designs.schlieffen.setup import scenarios as setup_scenarios
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply import phase
from histwar.engine.rules import Cuts, Json, Option, Options, Rules, Tables
from histwar.engine.situation import Situation
from histwar.engine.view import Trace, View, Viewer
from histwar.sides import Side


class SchlieffenRules(Rules[State]):
    first_day, last_day = calendar.FIRST_DAY, calendar.LAST_DAY
    scenarios: Mapping[str, str] = {
        "campaign": "The whole campaign, already set up",
        "free-set-up": "The whole campaign, with your own set-up",
    }
    options: Mapping[str, Option] = {
        "fog_of_war": Option("Fog of war: the enemy sees only the top of a stack", default=True)
    }
    tables: Mapping[str, Sequence[str]] = catalogue.TABLES
    victory_rule = "4.0"
    summary = (
        "The Germans win by taking Paris, or by holding 13 cities after turn 10 and having come "
        "within three hexes of Paris. The Entente wins by taking a German city, or by keeping the "
        "Germans to 10 cities. By turn 7 the French must attack into Germany seven times, and the "
        "Germans must send two corps east. Keep corps within two hexes of a headquarters, and "
        "bring each German depot forward along the railway."
    )

    def set_up(self, scenario: str, options: Options, tables: Tables | None = None) -> State:
        return setup_scenarios.set_up(
            catalogue.components_with(tables), options["fog_of_war"], scenario == "campaign"
        )

    def position_on(
        self, situation: Situation, options: Options, tables: Tables | None = None
    ) -> State:
        return from_history.position_on(
            catalogue.components_with(tables), options["fog_of_war"], situation
        )

    def view(self, state: State, viewer: Viewer) -> View:
        return view_module.view(state, viewer)

    def hides(self, state: State) -> bool:
        return state.fog

    def supply(self, state: State, side: Side, cuts: Cuts = frozenset()) -> list[Trace]:
        return phase.traces(state, side, cuts)

    def faults(self, state: State) -> list[str]:
        return list(invariants.faults(state))

    def tables_of(self, state: State) -> Tables:
        return state.components.tables

    def encode(self, state: State) -> Json:
        return serialization.encode(state)

    def decode(self, data: Json, tables: Tables) -> State:
        return serialization.decode(data, catalogue.components_with(tables))


RULES = SchlieffenRules()
