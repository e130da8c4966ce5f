"""1914: Germany at War, as the engine asks for it."""

from histwar.designs.germany_at_war.components.calendar import CALENDAR
from histwar.designs.germany_at_war.components.catalogue import BOX, Components
from histwar.designs.germany_at_war.invariants import faults
from histwar.designs.germany_at_war.serialization import SERIALIZER
from histwar.designs.germany_at_war.setup import from_history, scenarios
from histwar.designs.germany_at_war.state import State
from histwar.designs.germany_at_war.supply.tracing import traces
from histwar.designs.germany_at_war.view import view
from histwar.engine.rules import Option, Options, Rules
from histwar.engine.situation import Situation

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


def _from_scenario(components: Components, scenario: str, options: Options) -> State:
    return scenarios.set_up(components, _chosen(options))


def _from_history(components: Components, situation: Situation, options: Options) -> State:
    return from_history.position_on(components, _chosen(options), situation)


RULES = Rules(
    calendar=CALENDAR,
    box=BOX,
    serializer=SERIALIZER,
    scenarios={"campaign": "The whole campaign"},
    options={n: Option(title, default=False) for n, title in _OPTIONS.items()},
    victory_rule="1.7",
    summary=(
        "Hold most of the seven victory areas when November ends. Or win at once with all seven, "
        "with 10 valour points from taking cities and fortresses, or by eliminating 20 Entente or "
        "10 German blocks. There are no dice: the greater firepower wins a battle, but you cannot "
        "see the enemy's blocks. An army moves when you activate its leader, which wears him down. "
        "A month ends when both sides pass."
    ),
    from_scenario=_from_scenario,
    from_history=_from_history,
    view=view,
    invariants=faults,
    hides=lambda state: True,
    # Railways play no part in supply.
    supply_lines=lambda state, side, cuts: traces(state, side),
)
