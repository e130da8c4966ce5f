"""The pieces in one cell of a game."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from histwar.engine.events import counted
from histwar.engine.view import Trace, View
from histwar.history.armies import NATIONALITIES
from histwar.markup import Macros
from histwar.render import svg
from histwar.render.stack_layout import face

_HTML = Macros("widgets/stack_list.html")


def stack_list(view: View, cell: str, traces: Sequence[Trace] = ()) -> Markup:
    word = "block" if view.blocks else "counter"
    pieces = [piece for piece in reversed(view.pieces) if cell in (piece.cell, piece.also)]
    backs = Counter(NATIONALITIES[back.nation] for back in view.hidden.get(cell, ()))
    return _HTML.stack(
        faces=[(piece, svg.inline(face(piece, view.blocks, 24, 29, 44))) for piece in pieces],
        traces={trace.piece: trace for trace in traces},
        hidden=[counted(count, f"{whose} {word}") for whose, count in backs.items()],
    )
