"""1914 Offensive à outrance, as the engine asks for it."""

from histwar.designs.outrance.campaign import germans, plans, victory
from histwar.designs.outrance.components import catalogue
from histwar.designs.outrance.components.calendar import CALENDAR
from histwar.designs.outrance.components.catalogue import BOX, Components
from histwar.designs.outrance.decisions import ROUTINES
from histwar.designs.outrance.invariants import faults
from histwar.designs.outrance.position import fog
from histwar.designs.outrance.serialization import SERIALIZER
from histwar.designs.outrance.setup import from_history
from histwar.designs.outrance.setup.opening import opening_of
from histwar.designs.outrance.state import State
from histwar.designs.outrance.supply.lines import traces
from histwar.designs.outrance.view import view
from histwar.engine.rules import Option, Options, Rules
from histwar.engine.situation import Situation
from histwar.resources import read_rows


def _from_history(components: Components, situation: Situation, options: Options) -> State:
    turn = CALENDAR.turn_on(situation.day)
    state = from_history.position_on(components, "campaign", turn, opening_of(situation))
    state.points = victory.earned_by(components, turn)
    return from_history.with_options(state, options)


RULES = Rules(
    calendar=CALENDAR,
    box=BOX,
    serializer=SERIALIZER,
    scenarios={row["id"]: row["title"] for row in read_rows(catalogue.FOLDER / "scenarios.csv")},
    options={
        fog.FOG: Option(
            "Limited intelligence: the enemy sees only the top of a stack", default=True
        ),
        plans.PLANS: Option(
            "Strategic plans: armies must march on their real objectives", default=True
        ),
        germans.SPARE_LORRAINE: Option(
            "No corps of Sixth or Seventh Army may go east", default=False
        ),
    },
    victory_rule="27.0",
    summary=(
        "Do better than the real armies did: hold more of the marked objectives at the end. In the "
        "long scenarios the Germans also score for how far they get, and win outright by holding "
        "Paris. Each side moves, the other answers with a shorter move, and then both attack. "
        "Divisions are seldom destroyed, but they wear out, and have to be rested. Keep each "
        "corps train within 5 hexes of its divisions, and within 6 of its army's depot. For one "
        "class period, play Guise or the Ourcq."
    ),
    from_scenario=from_history.set_up,
    from_history=_from_history,
    view=view,
    invariants=faults,
    hides=lambda state: fog.FOG in state.options,
    supply_lines=traces,
    routines=ROUTINES,
    derived_tables={"setup": from_history.set_up_table},
)
