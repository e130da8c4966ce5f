"""The pieces in one cell of a game."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from histwar.engine.events import counted
from histwar.engine.view import Piece, Trace, View
from histwar.history.armies import NATIONALITIES
from histwar.render.stack_layout import face


def _line(piece: Piece, blocks: bool, trace: Trace | None) -> str:
    words = ", ".join(piece.status)
    status = words and f" <b>{escape(words[0].upper() + words[1:])}.</b>"
    supply = f" {escape(trace.text)} (rule&nbsp;{trace.rule})" if trace else ""
    return (
        f'<div class="hw-piece"><svg width="52" height="54">{face(piece, blocks, 24, 29, 44)}'
        f"</svg><span>{escape(piece.name)}<small>{escape(piece.explanation)}.{status}{supply}"
        "</small></span></div>"
    )


def stack_list(view: View, cell: str, traces: Sequence[Trace] = ()) -> str:
    lines, word = {trace.piece: trace for trace in traces}, "block" if view.blocks else "counter"
    pieces = [piece for piece in reversed(view.pieces) if cell in (piece.cell, piece.also)]
    backs = Counter(NATIONALITIES[back.nation] for back in view.hidden.get(cell, ()))
    hidden = ", ".join(counted(count, f"{whose} {word}") for whose, count in backs.items())
    more = hidden and f'<p class="hw-note">Hidden: {hidden}.</p>'
    return "".join(_line(piece, view.blocks, lines.get(piece.id)) for piece in pieces) + more
