"""Every army's supply line, and what the class's cuts have done to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape

import ipywidgets

from histwar.designs import find_design
from histwar.engine.events import Event
from histwar.engine.view import Trace
from histwar.history.railways import network
from histwar.staging.history_snapshot import MapOptions
from histwar.staging.staged_supply import StagedSupply, staged_supply
from histwar.staging.supply import SupplyLine
from histwar.ui.widgets.controls import badge, button, cited, row, styled
from histwar.ui.widgets.feedback import Feedback

_SIGNS = {"cut off": "✖", "out of range": "▲", "supplied": "✔"}


def effect_of_cuts(line: SupplyLine, uncut: SupplyLine) -> str:
    now, before = line.route, uncut.route
    if now.railhead != before.railhead:
        return (
            f"loses its railhead at {before.railhead}. Trains stop at {now.railhead}, "
            f"{now.road_km:.0f} km away by road: {line.status}."
        )
    if now.rail != before.rail:
        return f"is rerouted ({now.rail_km - before.rail_km:+.0f} km by rail)."
    return ""


def _cuts(map_options: MapOptions, effects: Iterable[tuple[str, str]], otherwise: str) -> str:
    """`effects` are who suffers, and how. They are not worked out unless something is cut."""
    if not map_options.cut:
        return '<div class="hw-question">Click a railway on the map to cut it.</div>'
    names = "; ".join(sorted(network()[link].name for link in map_options.cut))
    items = "".join(f"<li><b>{escape(who)}</b> {escape(how)}</li>" for who, how in effects if how)
    outcome = f"<ul>{items}</ul>" if items else f"<br>{otherwise}"
    return f'<div class="hw-cuts"><b>Cut:</b> {escape(names)}.{outcome}</div>'


def _armies_hurt(map_options: MapOptions) -> Iterator[tuple[str, str]]:
    for line, uncut in zip(
        map_options.supply(), replace(map_options, cut=frozenset()).supply(), strict=True
    ):
        yield line.route.army.title, effect_of_cuts(line, uncut)


def _counters_hurt(staged: StagedSupply, uncut: StagedSupply) -> Iterator[tuple[str, str]]:
    for now, before in zip(staged.traces, uncut.traces, strict=True):
        if before.supplied and not now.supplied:
            yield staged.piece(now).name, "loses its supply."


def _listed(staged: StagedSupply, traces: Sequence[Trace]) -> str:
    """A corps is named once, for the first of its counters."""
    lines: dict[str, Event] = {}
    for trace in traces:
        name = staged.piece(trace).group or staged.piece(trace).name
        lines.setdefault(name, Event(trace.rule, f"{name}. {trace.text}"))
    return cited(lines.values())


def _by_full_rules(map_options: MapOptions, staged: StagedSupply) -> str:
    short = [trace for trace in staged.traces if not trace.supplied]
    strained = [trace for trace in staged.traces if trace.strained]
    uncut = staged_supply(staged.design, map_options.day, frozenset())
    why = "the game finds another way round" if uncut.by_rail else "this game ignores railways"
    unhurt = f"No counter loses its supply: {why}."
    return (
        f"{_cuts(map_options, _counters_hurt(staged, uncut), unhurt)}"
        f"<h4>{len(short)} of {len(staged.traces)} counters are out of supply</h4>"
        + _listed(staged, short)
        + f"<h4>{len(strained)} more are short of ammunition</h4>" * bool(strained)
        + _listed(staged, strained)
        + f'<p class="hw-note">This is the day set up as a game of '
        f"<i>{escape(find_design(staged.design).title)}</i>, and judged by its full supply rules "
        f"{badge('printed')}. The counters and their places are {badge('reconstructed')}. Click a "
        "counter to see what feeds it.</p>"
    )


def _table_row(line: SupplyLine) -> str:
    route = line.route
    return (
        f'<tr class="{"" if line.status == "supplied" else "hw-short"}">'
        f"<td>{escape(route.army.title)}<small>{escape(route.army.base)} → "
        f"{escape(route.railhead)}</small></td><td>{route.rail_km:.0f}</td>"
        f"<td>{f'{route.road_km:.0f}' if route.road else '–'}</td>"
        f"<td>{'–' if line.cells is None else line.cells}</td>"
        f"<td>{_SIGNS[line.status]}<small>{line.status}</small></td></tr>"
    )


class SupplyPanel:
    def __init__(self, repair: Callable[[], None], feedback: Feedback) -> None:
        self._repair = button("Repair all cuts", repair, feedback)
        self._text = styled(ipywidgets.HTML(), "hw-scroll", "hw-supply")
        self.widget = ipywidgets.VBox([self._text, row(self._repair)])

    def show(self, map_options: MapOptions) -> None:
        self._repair.disabled = not map_options.cut
        if staged := map_options.staged_supply():
            self._text.value = _by_full_rules(map_options, staged)
            return
        cuts = _cuts(map_options, _armies_hurt(map_options), "No army is using that line today.")
        design = find_design(map_options.supply_design)
        lines = sorted(
            map_options.supply(),
            key=lambda line: (list(_SIGNS).index(line.status), -line.route.road_km),
        )
        rules = " ".join(
            f"{limit.summary} ({limit.rule})" for limit in dict.fromkeys(x.limit for x in lines)
        )
        self._text.value = (
            f'{cuts}<p class="hw-note"><b>{escape(design.title)}.</b> {escape(rules)} '
            f'{badge("printed")}</p><table class="hw-table"><tr><th>Army, base and railhead</th>'
            f"<th>Rail km</th><th>Road km</th><th>{design.cells_word.capitalize()}</th>"
            "<th></th></tr>"
            f'{"".join(map(_table_row, lines))}</table><p class="hw-note">Lines and distances are '
            f"{badge('reconstructed')}. Choose another board to judge them by its ranges.</p>"
        )
