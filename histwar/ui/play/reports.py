"""The pages that only tell: the log, the score and the key."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from histwar.engine.events import Event
from histwar.engine.game import Game
from histwar.engine.view import Trace, View
from histwar.history.days import day_name
from histwar.render import block_symbols, game_symbols, legend, symbols
from histwar.render.stack_layout import TAGS
from histwar.staging.games import rules_of
from histwar.ui.widgets.controls import badge, cited, facts

# Older lines are reached with the replay slider.
LOG_LINES = 400


def log_page(events: Sequence[Event]) -> str:
    older = len(events) - LOG_LINES
    note = f"{older} older lines are left out. Move the replay slider back to read them. "
    return (
        f'<p class="hw-note">{note * (older > 0)}The newest is first.</p>'
        f"{cited(reversed(events[-LOG_LINES:]))}"
    )


def _table(name: str, rows: Sequence[Mapping[str, str]]) -> str:
    shown = [column for column in rows[0] if column not in ("label", "army", "formations")]
    lines = ("</td><td>".join(escape(row.get(column, "")) for column in shown) for row in rows)
    own = badge("user") if any(row.get("provenance") == "user" for row in rows) else ""
    return (
        f'<details><summary>{escape(name)} {own}</summary><div class="hw-wide">'
        f'<table class="hw-table"><tr><th>{"</th><th>".join(map(escape, shown))}</th></tr>'
        f"{''.join(f'<tr><td>{line}</td></tr>' for line in lines)}</table></div></details>"
    )


def score_page(game: Game, view: View) -> str:
    tables = "".join(_table(name, rows) for name, rows in game.tables.items() if rows)
    away: dict[str, list[str]] = {}
    for piece in view.pieces:
        if piece.cell is None:
            away.setdefault(piece.status[-1][0].upper() + piece.status[-1][1:], []).append(
                piece.name
            )
    off_map = facts((where, escape(", ".join(names))) for where, names in away.items())
    return (
        f'<div class="hw-tracks">{facts((k, escape(v)) for k, v in view.tracks.items())}</div>'
        f"<h4>How to win</h4><p>{escape(rules_of(game.design).summary)}</p>"
        f"{'<h4>Off the map</h4>' * bool(away)}{off_map}"
        f'<h4>Tables</h4><p class="hw-note">A row marked {badge("reconstructed")} is ours, and '
        f"may differ from the printed game.</p>{tables}"
    )


def _sample(name: str, view: View) -> str:
    if name in TAGS:
        return game_symbols.tag(TAGS[name], 14, 8, 10)
    if name in ("active", "face up"):
        return block_symbols.flat_mark(name, 14, 8, 11)
    if name != "fort":
        return game_symbols.mark(name, 14, 8, 7)
    return block_symbols.disc("France", "5", 14, 8, 15) if view.blocks else symbols.fort(14, 8, 7)


def key_entries(view: View, overlays: frozenset[str], by_rail: bool) -> Iterator[legend.Entry]:
    yield game_symbols.card("", 14, 8, 9, game_symbols.READY), "Can act"
    yield game_symbols.tag("3", 14, 8, 11), "In the stack"
    for name, meaning in view.key.items():
        yield _sample(name, view), meaning
    for order, name in enumerate(view.zones):
        yield game_symbols.zone(legend.LINE, order), name
    if "control" in overlays:
        yield symbols.held(legend.PATCH, "german"), "German"
    if "supply" in overlays:
        yield from legend.supply_entries(by_rail)
        yield from legend.railway_entries(view)
    if "real front" in overlays:
        yield game_symbols.ghost(legend.LINE), f"The real front on {day_name(view.last_day)}"


def key_strip(view: View, overlays: frozenset[str], traces: Sequence[Trace]) -> str:
    return legend.key_items(key_entries(view, overlays, any(trace.rail for trace in traces)))
