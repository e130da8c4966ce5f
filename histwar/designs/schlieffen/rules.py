"""Schlieffen's War, as the engine asks for it."""

from histwar.designs.schlieffen.components.calendar import CALENDAR
from histwar.designs.schlieffen.components.catalogue import BOX, Components
from histwar.designs.schlieffen.invariants import faults
from histwar.designs.schlieffen.serialization import SERIALIZER
from histwar.designs.schlieffen.setup import from_history, scenarios
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.phase import traces
from histwar.designs.schlieffen.view import view
from histwar.engine.rules import Option, Options, Routine, Rules
from histwar.engine.situation import Situation


def _from_scenario(components: Components, scenario: str, options: Options) -> State:
    return scenarios.set_up(components, options["fog_of_war"], scenario == "campaign")


def _from_history(components: Components, situation: Situation, options: Options) -> State:
    return from_history.position_on(components, options["fog_of_war"], situation)


RULES = Rules(
    calendar=CALENDAR,
    box=BOX,
    serializer=SERIALIZER,
    scenarios={
        "campaign": "The whole campaign, already set up",
        "free-set-up": "The whole campaign, with your own set-up",
    },
    options={
        "fog_of_war": Option("Fog of war: the enemy sees only the top of a stack", default=True)
    },
    victory_rule="4.0",
    summary=(
        "The Germans win by taking Paris, or by holding 13 cities after turn 10 and having come "
        "within three hexes of Paris. The Entente wins by taking a German city, or by keeping the "
        "Germans to 10 cities. By turn 7 the French must attack into Germany seven times, and the "
        "Germans must send two corps east. Keep corps within two hexes of a headquarters, and "
        "bring each German depot forward along the railway."
    ),
    from_scenario=_from_scenario,
    from_history=_from_history,
    view=view,
    routines={"defenders": Routine("Who stays out of a defence", {"sit-out": "The weakest"})},
    invariants=faults,
    hides=lambda state: state.fog,
    supply_lines=traces,
)
