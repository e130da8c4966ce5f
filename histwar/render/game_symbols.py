"""How a game's counters and its choices are drawn. The key uses the same functions."""

import math

from histwar.engine.view import Piece
from histwar.render import palette, svg, symbols

READY = "#18a048"
HELD = "#ffd21f"
_REAL_FRONT = "#6a2c91"
# Fill, opacity and outline. They darken with the cost, for those who cannot tell the hues apart.
TONES = {
    "free": ("#a5ffb4", 0.62, "#0c7a30"),
    "costly": ("#f5b325", 0.6, "#8a5a00"),
    "risky": ("#b3261e", 0.45, "#6d100b"),
    "enemy": ("#ff2020", 0.6, "#c00000"),
    "focus": ("#ffd21f", 0.8, "#111"),
}
_ZONES = (("#7a1fa2", 2.4, "7 4"), ("#3a3325", 1.8, ""), ("#c2410c", 2.2, ""))
# The smallest counter with room for the symbol of its arm.
_DETAILED_FROM = 44
# A smaller counter is a plain square.
LEGIBLE_FROM = 15
_LETTERS = {"headquarters": "HQ", "depot": "Dep", "artillery": "HA", "train": "Trn"}


def highlight(path: str, tone: str) -> str:
    colour, opacity, outline = TONES[tone]
    return svg.fill(path, colour, opacity) + svg.stroke(
        path, outline, 3 if tone == "enemy" else 1.3
    )


def zone(path: str, order: int) -> str:
    return svg.stroke(path, *_ZONES[order % len(_ZONES)])


def ghost(path: str) -> str:
    return svg.stroke(path, "#fff", 5, opacity=0.6) + svg.stroke(path, _REAL_FRONT, 2.6, "7 4")


def benchmark(path: str) -> str:
    return svg.stroke(path, "#fff", 7, opacity=0.9) + svg.stroke(path, palette.INK, 3.5)


def link(path: str) -> str:
    return svg.stroke(path, "#111", 9) + svg.stroke(path, "#fff", 4)


def march(path: str) -> str:
    return svg.stroke(path, "#111", 7) + svg.stroke(path, HELD, 4, "10 5")


def attack(x: float, y: float, to_x: float, to_y: float, across: float) -> str:
    turn = math.degrees(math.atan2(to_y - y, to_x - x))
    size = min(max(across / 42, 0.8), 1.7)
    return (
        f'<path d="M-8 -3h7v-5l10 8l-10 8v-5h-7z" fill="#e01010" stroke="#fff" stroke-width="1.3" '
        f'transform="translate({(x + to_x) / 2:.1f} {(y + to_y) / 2:.1f}) rotate({turn:.0f}) '
        f'scale({size:.2f})"/>'
    )


def mark(name: str, x: float, y: float, radius: float) -> str:
    shape, paint = {
        "eager": ("M0 -1.1L1.1 .8H-1.1z", "#2fd35f"),
        "tired": ("M0 1.1L1.1 -.8H-1.1z", "#f0561d"),
        "reduced": ("M-1 -.4h2v.8h-2z", "#ff9d9d"),
        "entrenched": ("M-1.1 .7V-.7H-.4V0H.4V-.7H1.1V.7z", "#b98a4a"),
        "unsupplied": ("M0 -1.15L1.15 0L0 1.15L-1.15 0zM0 -.6V.15M0 .35V.6", palette.ALERT),
    }[name]
    return (
        f'<path d="{shape}" fill="{paint}" stroke="#111" stroke-width="{1.2 / radius:.2f}" '
        f'transform="translate({x:.1f} {y:.1f}) scale({radius:.1f})"/>'
    )


def fitted(words: str, x: float, y: float, size: float, room: float, ink: str) -> str:
    size = round(size * min(1, 1.25 * room / svg.text_width(words, size, True)), 1)
    width = min(svg.text_width(words, size, True), room)
    extra = 'lengthAdjust="spacingAndGlyphs"'
    return svg.text(words, x, y, size, ink, bold=True, halo=None, width=width, extra=extra)


def glow(x: float, y: float, size: float, edge: str) -> str:
    outline = f"M{x - size / 2:.1f} {y - size / 2:.1f}h{size:.1f}v{size:.1f}h{-size:.1f}z"
    return svg.stroke(outline, edge, min(6, size / 3)) if edge else ""


def card(nation: str, x: float, y: float, size: float, edge: str = "") -> str:
    """A counter with nothing on it, as the side of a stack or the back of a hidden one."""
    square = (
        f'<rect x="{x - size / 2:.1f}" y="{y - size / 2:.1f}" width="{size:.1f}" '
        f'height="{size:.1f}" rx="{0 if nation == "Germany" else size / 7:.1f}" '
    )
    paint = palette.NATION[nation][0] if nation else palette.NEUTRAL
    outline = "#c9c9c0" if nation == "Germany" else "#111"
    return glow(x, y, size, edge) + f'{square}fill="{paint}" stroke="{outline}" stroke-width=".9"/>'


def arm(symbol: str, x: float, y: float, size: float, ink: str) -> str:
    if symbol in _LETTERS:
        return fitted(_LETTERS[symbol], x, y, size * 0.24, size, ink)
    across = size * 0.34
    down = size * 0.2
    left, top = x - across / 2, y - down / 2
    box = f"M{left:.1f} {top:.1f}h{across:.1f}v{down:.1f}h{-across:.1f}z"
    strokes = f"m0 {down:.1f}l{across:.1f} {-down:.1f}"
    crossed = f"M{left:.1f} {top:.1f}l{across:.1f} {down:.1f}" if symbol == "infantry" else ""
    return svg.stroke(box + strokes + crossed, ink, 1)


def face(piece: Piece, x: float, y: float, size: float, edge: str = "") -> str:
    ink = palette.NATION[piece.nation][1]
    room = size - 3
    parts = [card(piece.nation, x, y, size, edge)]
    if size < LEGIBLE_FROM:
        return parts[0]
    if piece.symbol == "fort":
        parts.append(symbols.fort(x, y - size * 0.2, size * 0.26, modern=piece.side != "german"))
    elif size >= _DETAILED_FROM:
        parts.append(arm(piece.symbol, x, y - size * 0.31, size, ink))
        parts.append(fitted(piece.label, x, y - size * 0.02, size * 0.27, room, ink))
    else:
        label = f"{_LETTERS.get(piece.symbol, '')} {piece.label}".strip()
        parts.append(fitted(label, x, y - size * 0.21, size * 0.37, room, ink))
    low, digits = (0.3, 0.32) if size >= _DETAILED_FROM else (0.24, 0.42)
    if "reduced" in piece.marks:
        band = f"M{x - room / 2:.1f} {y + size * (low - digits / 2):.1f}h{room:.1f}"
        parts.append(svg.fill(f"{band}v{size * digits:.1f}h{-room:.1f}z", "#ff9d9d"))
        ink = "#111"
    parts.append(fitted(piece.factors, x, y + size * low, size * digits, room, ink))
    radius = min(max(size / 6.5, 4), 8)
    for name in set(piece.marks) & {"eager", "tired"}:
        parts.append(mark(name, x + size / 2, y - size / 2 + 1, radius))
    if "entrenched" in piece.marks:
        parts.append(mark("entrenched", x, y - size / 2 - radius / 2, radius))
    return "".join(parts)


def tag(words: str, x: float, y: float, size: float) -> str:
    width = svg.text_width(words, size, True) + 4
    return (
        f'<rect x="{x - width / 2:.1f}" y="{y - size * 0.56:.1f}" width="{width:.1f}" '
        f'height="{size * 1.12:.1f}" rx="3" fill="#fff" stroke="#111" stroke-width=".8"/>'
    ) + svg.text(words, x, y, round(size, 1), bold=True, halo=None)
