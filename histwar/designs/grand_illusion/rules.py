"""Grand Illusion, as the engine asks for it."""

from typing import cast

from histwar.designs.grand_illusion.components.calendar import CALENDAR
from histwar.designs.grand_illusion.components.catalogue import BOX, Components
from histwar.designs.grand_illusion.components.options import STRATEGIES, chosen
from histwar.designs.grand_illusion.invariants import faults
from histwar.designs.grand_illusion.serialization import SERIALIZER
from histwar.designs.grand_illusion.setup import from_history, scenarios
from histwar.designs.grand_illusion.state import Scenario, State
from histwar.designs.grand_illusion.supply.tracing import traces
from histwar.designs.grand_illusion.view import view
from histwar.engine.position import SIDE_NAMES
from histwar.engine.rules import Cuts, Option, Options, Rules
from histwar.engine.situation import Situation
from histwar.engine.view import Trace
from histwar.sides import Side


def _from_scenario(components: Components, scenario: str, options: Options) -> State:
    return scenarios.set_up(components, cast(Scenario, scenario), chosen(scenario, options))


def _from_history(components: Components, situation: Situation, options: Options) -> State:
    # It refuses the options, which the campaign does not take.
    chosen("campaign", options)
    return from_history.position_on(components, situation)


def _supply_lines(state: State, side: Side, cuts: Cuts) -> list[Trace]:
    if cuts:
        cut = Components(state.components.graph, state.components.tables, cuts)
        state = state.copy()
        state.map = cut.maps["invade_holland" in state.options]
        state.supply_cache = {}
    return traces(state, side)


RULES = Rules(
    calendar=CALENDAR,
    box=BOX,
    serializer=SERIALIZER,
    scenarios={
        "campaign": "The full campaign, of 15 turns",
        "short": "The short campaign, of 7 turns",
        "what-if": "What if? 15 turns, with up to two options a side",
    },
    options={
        name: Option(f"What if {title}? ({SIDE_NAMES[side]} −{price})", default=False)
        for name, (side, price, title) in STRATEGIES.items()
    },
    victory_rule="14.1.3",
    summary=(
        "The Germans win at the end with at least 6 victory points and twice the Entente's, or on "
        "the turn that they first take Paris with more than twice the Entente's. "
        "They score for the marked hexes in France and Belgium, and "
        "the Entente for attacking into Germany. Trier wins for the Entente at once. Every order "
        "costs a command point, or CAP, and you never have enough. Keep beside a working railway, "
        "and bring more corps to a battle than the enemy has, as the spare ones fire for free."
    ),
    from_scenario=_from_scenario,
    from_history=_from_history,
    view=view,
    invariants=faults,
    hides=lambda state: False,
    supply_lines=_supply_lines,
)
