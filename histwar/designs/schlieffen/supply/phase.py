"""5.5, 8.1 and 8.8: the supply check, and attrition."""

from histwar.designs.schlieffen.components.counters import DEPOT, FORT, GERMANY, HEADQUARTERS
from histwar.designs.schlieffen.components.hexes import Railways
from histwar.designs.schlieffen.position.condition import lose_step
from histwar.designs.schlieffen.state import State
from histwar.designs.schlieffen.supply.tracing import RULES, Network
from histwar.engine.events import Umpire
from histwar.engine.rules import Cuts
from histwar.engine.view import Trace
from histwar.sides import Side

ATTRITION_ON = 2
_NEWS = {
    "supplied": "is back in supply",
    "fortress": "has only its fortress to feed it",
    "out": "is out of supply",
}


def check_supply(
    state: State, side: Side, umpire: Umpire, railways: Railways | None = None
) -> None:
    network = Network(state, side, railways)
    for unit in state.on_map(side):
        status = network.status(unit)
        if status != state.supply[unit]:
            state.supply[unit] = status
            counter = state.counter(unit)
            rule = "8.9" if status == "fortress" else RULES[counter.nation]
            umpire.confide(side, rule, f"{counter.name} {_NEWS[status]}.")


def attrition(state: State, side: Side, umpire: Umpire) -> None:
    for unit in state.on_map(side):
        if state.supply[unit] == "out" and state.counter(unit).kind != DEPOT:
            if umpire.at_most(ATTRITION_ON):
                lose_step(state, unit, "8.8", umpire, " for want of supply")
            else:
                umpire.confide(side, "8.8", f"{state.name(unit)} passes its attrition roll.")


def _lack(state: State, unit: int) -> str:
    counter = state.counter(unit)
    if counter.kind == DEPOT:
        return "No open railway joins it to Germany."
    if counter.kind != HEADQUARTERS:
        return "No working headquarters is within reach."
    if counter.nation == GERMANY:
        return "Its depot is too far behind, or cut off."
    return "It is not on an open railway."


def traces(state: State, side: Side, cuts: Cuts) -> list[Trace]:
    hexes = state.components.hexes
    network = Network(state, side, Railways(hexes, cuts) if cuts else None)

    def trace(unit: int) -> Trace:
        counter = state.counter(unit)
        rule = RULES[counter.nation]
        if network.needs_no_line(unit):
            return Trace(
                counter.id, supplied=True, rule=rule, text="It is in Belgium, and needs no line."
            )
        if link := network.link(unit):
            rail, road = (
                tuple(hexes.ids[c] for c in leg) for leg in link.line_to(state.cell[unit])
            )
            return Trace(
                piece=counter.id,
                supplied=True,
                rule=rule,
                text=f"Fed from {link.source}.",
                rail=rail,
                road=road,
            )
        if network.status(unit) == "fortress":
            return Trace(
                counter.id, supplied=True, rule="8.9", text="It has only its fortress to feed it."
            )
        return Trace(counter.id, supplied=False, rule=rule, text=_lack(state, unit))

    return [trace(unit) for unit in state.on_map(side) if state.counter(unit).kind != FORT]
