"""Each counter's supply line, in words and hexes, for the supply overlay."""

from collections.abc import Iterator

from histwar.designs.outrance.components.counters import DEPOT, TRAIN
from histwar.designs.outrance.components.hexes import pair
from histwar.designs.outrance.decisions import ids
from histwar.designs.outrance.state import State
from histwar.designs.outrance.supply.tracing import RAILWAY_RANGE, Line, Network
from histwar.engine.events import counted
from histwar.engine.rules import Cuts
from histwar.engine.view import Trace
from histwar.sides import Side


def _by_wagon(network: Network, unit: int, line: Line, rule: str) -> Trace:
    state = network.state
    source = line.via[-1]
    road = network.road(unit, state.hexes.only(state.cell[source]), state.counter(source).range[-1])
    text = f"Supplied by {state.name(source)}, {counted(len(road) - 1, 'hex', 'hexes')} away."
    if line.stretched:
        rule = "15.6.1"
        text += " The line is at extended range, and brings few shells."
    return Trace(
        piece=state.counter(unit).id,
        supplied=True,
        rule=rule,
        text=text,
        rail=(),
        road=ids(state, road),
        strained=bool(line.stretched),
    )


def _on_the_railway(network: Network, unit: int, rule: str) -> Trace:
    state = network.state
    # A train's own line mostly runs beside its depot's, and would only clutter the map.
    rail = ids(state, network.railway_to(unit)) if state.counter(unit).type == DEPOT else ()
    return Trace(
        piece=state.counter(unit).id,
        supplied=True,
        rule=rule,
        text="It stands on a working railway.",
        rail=rail,
    )


def _trace(network: Network, unit: int) -> Trace:
    state = network.state
    counter = network.state.counter(unit)
    if state.aboard(unit):
        return Trace(counter.id, supplied=True, rule="7.7.4", text="It is on a train.")
    if counter.supply and network.has_communications(unit):
        return _on_the_railway(network, unit, "15.1.1" if counter.type == DEPOT else "15.1.2")
    if counter.type == DEPOT:
        return Trace(
            counter.id,
            supplied=False,
            rule="15.1.1",
            text="No working railway leads back to its base.",
        )
    if counter.type == TRAIN:
        if lines := sorted(network.train_lines(unit), key=lambda line: len(line.stretched)):
            return _by_wagon(network, unit, lines[0], "15.1.2")
        return Trace(
            counter.id, supplied=False, rule="15.1.2", text="It is out of its depot's reach."
        )
    if place := network.local_stores(unit):
        return Trace(
            counter.id, supplied=True, rule="15.1.4", text=f"It draws on the stores of {place}."
        )
    if lines := network.lines(unit):
        return _by_wagon(network, unit, lines[0], "15.2")
    if road := network.road(unit, network.railway(unit), RAILWAY_RANGE):
        armed = bool(network.magazine(unit))
        text = "A railway feeds it" + ("." if armed else ", but it has no ammunition.")
        strained = counter.formation and not armed
        return Trace(
            piece=counter.id,
            supplied=True,
            rule="15.1.3",
            text=text,
            rail=(),
            road=ids(state, road),
            strained=strained,
        )
    if network.is_isolated(unit):
        return Trace(
            counter.id,
            supplied=False,
            rule="15.5",
            text="It is isolated, and will lose three levels.",
        )
    return Trace(
        counter.id,
        supplied=False,
        rule="15.4",
        text="It is out of every range, and will lose a level.",
    )


def traces(state: State, side: Side, cuts: Cuts) -> Iterator[Trace]:
    number = state.hexes.number
    pairs = (pair(*(number[name] for name in cut)) for cut in cuts if cut <= number.keys())
    network = Network(state, side, frozenset(pairs))
    for unit in state.on_map(side):
        counter = state.counter(unit)
        if (
            counter.formation
            or counter.asset
            or (counter.supply and "fixed" not in counter.special)
        ):
            yield _trace(network, unit)
