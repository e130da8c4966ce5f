"""Lays out a side's pieces in a cell: in a pile if there is little room, or else side by side."""

import math
from dataclasses import replace

from histwar.engine.view import Back, Piece
from histwar.render import block_symbols, game_symbols, symbols
from histwar.render.placement import Box
from histwar.staging.snapshot import Stack

Drawing = tuple[str, list[tuple[Box, str]]]

LARGEST_COUNTER = 58
# Pieces are spread out once each would still be this wide.
SPREAD_FROM = 34
TAGS = {"headquarters": "HQ", "depot": "D", "train": "T"}


def face(piece: Piece, blocks: bool, x: float, y: float, size: float, edge: str = "") -> str:
    return (block_symbols if blocks else game_symbols).face(piece, x, y, size, edge)


def _back(stack: Stack, nation: str, x: float, y: float, size: float, edge: str = "") -> str:
    return (block_symbols.back if stack.blocks else game_symbols.card)(nation, x, y, size, edge)


def _edge(stack: Stack, pieces: tuple[Piece, ...]) -> str:
    if any(piece.id == stack.held for piece in pieces):
        return game_symbols.HELD
    return game_symbols.READY if any(piece.id in stack.ready for piece in pieces) else ""


def _shortage(pieces: tuple[Piece, ...], x: float, y: float, size: float) -> str:
    if not any("unsupplied" in piece.marks for piece in pieces):
        return ""
    return game_symbols.mark("unsupplied", x - size / 2, y - size / 2, min(max(size / 4, 6), 10))


def _speck(stack: Stack, x: float, y: float, size: float, cards: str) -> str:
    """From far off, all that shows is where the depots and the hungry are."""
    kinds = {piece.symbol for piece in stack.pieces}
    if kinds == {"fort"}:
        return symbols.fort(x, y, size / 2)
    if "depot" in kinds:
        cards += game_symbols.tag(TAGS["depot"], x, y, 12)
    elif "train" in kinds:
        cards += game_symbols.tag(TAGS["train"], x, y, max(size * 0.8, 7))
    if any("unsupplied" in piece.marks for piece in stack.pieces):
        return cards + game_symbols.mark("unsupplied", x - size / 2, y - size / 2, 5)
    return cards


def _pile(stack: Stack, x: float, y: float, size: float) -> Drawing:
    """The top piece, with tags for the count and for any headquarters, depot or fort below."""
    pieces = stack.pieces
    step = size / 13
    top = max(
        reversed(pieces),
        key=lambda p: (p.id == stack.held, p.id in stack.ready and stack.blocks),
        default=None,
    )
    under = [*(p.nation for p in pieces if p is not top), *(back.nation for back in stack.hidden)]
    face_up = 1 if top else 0
    parts = [
        _back(stack, nation, x + layer * step, y + layer * step, size)
        for layer, nation in reversed(list(enumerate(under[: 3 - face_up], face_up)))
    ]
    if top:
        parts.append(face(top, stack.blocks, x, y, size, _edge(stack, pieces)))
    type_size = min(max(size / 3.3, 8), 13)
    half = size / 2
    box = Box(x + step, y + step, size + 3 * step, size + 3 * step)
    if size < game_symbols.LEGIBLE_FROM:
        return _speck(stack, x, y, size, "".join(parts)), [(box, top.id if top else "")]
    below = {piece.symbol for piece in pieces if piece is not top}
    if words := " ".join(tag for symbol, tag in TAGS.items() if symbol in below):
        parts.append(game_symbols.tag(words, x - half / 3, y + half + type_size / 2, type_size))
    if "fort" in below:
        parts.append(symbols.fort(x - half - 2, y, type_size * 0.75))
    count = len(under) + face_up
    if count > 1:
        parts.append(game_symbols.tag(str(count), x + half + 2, y + half + 1, type_size))
    return "".join(parts) + _shortage(pieces, x, y, size), [(box, top.id if top else "")]


def _spread(stack: Stack, x: float, y: float, columns: int, size: float) -> Drawing:
    slots: list[Piece | Back] = [*reversed(stack.pieces), *stack.hidden]
    rows = math.ceil(len(slots) / columns)
    pitch = size + (7 if stack.blocks else 5)
    parts = []
    boxes = []
    for index, slot in enumerate(slots):
        row, column = divmod(index, columns)
        in_row = min(columns, len(slots) - row * columns)
        left, top = x + (column - (in_row - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch
        if isinstance(slot, Piece):
            parts.append(face(slot, stack.blocks, left, top, size, _edge(stack, (slot,))))
            parts.append(_shortage((slot,), left, top, size))
        else:
            parts.append(_back(stack, slot.nation, left, top, size))
            if not stack.blocks:
                parts.append(game_symbols.tag("?", left, top, size / 2.5))
        boxes.append((Box(left, top, pitch, pitch), slot.id if isinstance(slot, Piece) else ""))
    return "".join(parts), boxes


def _arranged(stack: Stack, x: float, y: float, across: float) -> Drawing:
    columns = math.ceil(math.sqrt(len(stack.pieces) + len(stack.hidden)))
    if not columns:
        return "", []
    size = min(0.88 * across / columns - 5, LARGEST_COUNTER)
    if columns > 1 and size >= SPREAD_FROM:
        return _spread(stack, x, y, columns, size)
    return _pile(stack, x, y, min((0.66 if stack.blocks else 0.76) * across, LARGEST_COUNTER))


def draw_stack(stack: Stack, x: float, y: float, across: float) -> Drawing:
    """The drawing, and each piece's box. `across` is the cell's width in pixels."""
    if stack.facing:
        across *= 0.72
        x += stack.facing * min(0.4 * across, 1.1 * LARGEST_COUNTER)
    discs = [piece for piece in stack.pieces if stack.blocks and piece.symbol == "fort"]
    rest = replace(stack, pieces=tuple(piece for piece in stack.pieces if piece not in discs))
    drawing, boxes = _arranged(rest, x, y, across)
    for piece in discs:
        size = min(max(across / 2.8, 15), 32)
        if boxes:
            corner = max((box for box, _ in boxes), key=lambda box: (box.y, -box.x))
            x, y = corner.x - corner.width * 0.45, corner.y + corner.height * 0.32
        drawing += block_symbols.disc(piece.nation, piece.factors, x, y, size)
        boxes.append((Box(x, y, size, size), piece.id))
    return drawing, boxes
