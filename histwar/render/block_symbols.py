"""How wooden blocks and discs are drawn."""

from histwar.engine.view import Piece, Pips
from histwar.render import palette, svg
from histwar.render.game_symbols import arm, fitted, glow

# The front of the wood, its lit top, and the sticker.
_WOOD = {
    "Germany": ("#1d1d1f", "#5a5a5e", "#b9bcb8"),
    "France": ("#1f4fb0", "#6690e0", "#9cc4ee"),
    "Britain": ("#c0261c", "#e87a70", "#e9b3a6"),
    "Belgium": ("#6e4420", "#a87c52", "#d6b78e"),
}
_INKS = {"black": "#111", "white": "#fff", "red": "#e00f0f"}
_SHAPES = {
    "dot": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0",
    "star": "M0 -1.3L.8 1.1L-1.25 -.4H1.25L-.8 1.1z",
    "heart": "M0 1.2L-1.1 0A.6 .6 0 1 1 0 -.6A.6 .6 0 1 1 1.1 0z",
}
_DETAILED_FROM = 44


def _square(x: float, y: float, size: float, paint: str, extra: str = "") -> str:
    return (
        f'<rect x="{x - size / 2:.1f}" y="{y - size / 2:.1f}" width="{size:.1f}" '
        f'height="{size:.1f}" rx="{size / 14:.1f}" fill="{paint}" {extra}/>'
    )


def back(nation: str, x: float, y: float, size: float, edge: str = "") -> str:
    front, top, _ = _WOOD[nation]
    rim = 'stroke="#fff" stroke-width=".7"'
    depth = size / 10
    behind = _square(x + depth / 2, y - depth, size, top, rim)
    return glow(x, y, size, edge) + behind + _square(x, y, size, front, rim)


def pips(shown: Pips, x: float, y: float, width: float) -> str:
    pitch = width / max(shown.number, 4)
    radius = pitch * 0.42
    first = x - pitch * (shown.number - 1) / 2
    return "".join(
        f'<path d="{_SHAPES[shown.shape]}" fill="{_INKS[shown.colour]}" stroke="#111" '
        f'stroke-width=".2" transform="translate({first + n * pitch:.1f} {y:.1f}) '
        f'scale({radius:.2f})"/>'
        for n in range(shown.number)
    )


def disc(nation: str, number: str, x: float, y: float, size: float) -> str:
    circle = (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{size / 2:.1f}" fill="{_WOOD[nation][0]}" '
        'stroke="#fff" stroke-width="1.4"/>'
    )
    return circle + fitted(number, x, y, size * 0.62, size * 0.8, "#fff")


def flat_mark(name: str, x: float, y: float, size: float) -> str:
    """The frame of a block that both sides can see."""
    colour = palette.ALERT if name == "active" else "#fff"
    return _square(x, y, size, "none", f'stroke="{colour}" stroke-width="2.4"') + _square(
        x, y, size + 3, "none", 'stroke="#111" stroke-width=".8"'
    )


def face(piece: Piece, x: float, y: float, size: float, edge: str = "") -> str:
    if piece.pips is None:
        return disc(piece.nation, piece.factors, x, y, size * 0.8)
    front, _, sticker = _WOOD[piece.nation]
    inner = size * 0.86
    flat = sorted({"active", "face up"}.intersection(piece.marks))
    wood = back(piece.nation, x, y, size, edge)
    if flat:
        wood = glow(x, y, size, edge) + _square(x, y, size, front)
    band = f"M{x - inner / 2:.1f} {y + inner / 2:.1f}h{inner:.1f}v{-inner * 0.17:.1f}h{-inner:.1f}z"
    parts = [
        wood,
        _square(x, y, inner, sticker),
        svg.fill(band, piece.band),
        pips(piece.pips, x, y - inner * 0.34, inner * 0.94),
    ]
    if size >= _DETAILED_FROM and piece.symbol != "leader":
        parts.append(arm(piece.symbol, x - inner * 0.2, y + inner * 0.2, inner * 0.9, "#111"))
        parts.append(fitted(piece.label, x, y - inner * 0.06, inner * 0.28, inner - 2, "#111"))
        parts.append(
            fitted(piece.factors, x + inner / 4, y + inner / 5, inner * 0.3, inner, "#111")
        )
    else:
        parts.append(fitted(piece.label, x, y + inner * 0.07, inner * 0.46, inner - 2, "#111"))
    return "".join(parts + [flat_mark(name, x, y, size) for name in flat])
