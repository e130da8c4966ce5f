"""The key to the map, drawn with the map's own symbols."""

from collections.abc import Iterator
from html import escape

from histwar.designs import find_design
from histwar.engine.view import View
from histwar.geo.board import shared_board
from histwar.geo.theatre import layer
from histwar.render import board_layer, game_symbols, palette, svg, symbols
from histwar.render.stack_layout import TAGS
from histwar.staging.history_snapshot import MapOptions
from histwar.staging.snapshot import MapCounter

Entry = tuple[str, str]

LINE = "M1 8H27"
PATCH = "M1 1h26v14h-26z"


def key_items(entries: Iterator[Entry] | list[Entry], size: tuple[int, int] = (28, 16)) -> str:
    return "".join(
        f'<span class="hw-key"><svg width="{size[0]}" height="{size[1]}">{drawing}</svg>'
        f"{escape(meaning)}</span>"
        for drawing, meaning in entries
    )


def supply_entries(by_rail: bool) -> Iterator[Entry]:
    if by_rail:
        yield symbols.supply_by_rail(LINE, "german"), "Supply by rail"
        yield symbols.railhead(14, 8, "german"), "Railhead"
    yield symbols.supply_by_road(LINE, "german", True), "By road" if by_rail else "Line home"


def railway_entries(view: View) -> Iterator[Entry]:
    """For a design that follows each railway's state."""
    if view.idle_railways:
        yield symbols.supply_by_road(LINE, "german", False), "Overstretched"
        yield symbols.broken_railway(LINE), "No trains"
        yield symbols.demolition(14, 8), "Blown up"


def day_entries(map_options: MapOptions) -> Iterator[Entry]:
    overlays = map_options.overlays
    yield symbols.front(LINE, "manned"), "Front"
    yield symbols.front(LINE, "thin"), "Screen"
    yield symbols.front(LINE, "open"), "Open flank"
    yield symbols.pocket("M8 8a6 6 0 1 0 12 0a6 6 0 1 0 -12 0"), "Besieged"
    if "control" in overlays:
        yield symbols.held(PATCH, "german"), "German"
        yield symbols.held(PATCH, "entente") + svg.stroke(PATCH, palette.RAIL, 0.5), "Entente"
        yield symbols.held(PATCH, "contested"), "Contested"
        yield symbols.gained(PATCH, "german"), "German gain today"
        yield symbols.gained(PATCH, "entente"), "Entente gain today"
    if "supply" in overlays and not map_options.outside_span:
        staged = map_options.staged_supply()
        yield from supply_entries(staged.by_rail if staged else True)
        if staged:
            yield game_symbols.mark("unsupplied", 14, 8, 7), staged.view.key["unsupplied"]
            yield from railway_entries(staged.view)
            for name in ("depot", "train") if staged.view.idle_railways else ():
                yield game_symbols.tag(TAGS[name], 14, 8, 10), staged.view.key[name]
        else:
            yield symbols.supply_by_road(LINE, "german", False), "Too far"
            yield symbols.broken_railway(LINE), "Unrepaired"
    if "combat" in overlays:
        yield f'<g transform="scale(.66)">{symbols.battle(21, 12, True)}</g>', "Battle"


def _ground_entries() -> Iterator[Entry]:
    yield symbols.frontier(LINE), "Frontier of 1914"
    yield svg.stroke(LINE, palette.WATER, 2), "River"
    yield symbols.railway(LINE, 2, 1.5), "Main railway"
    yield symbols.railway(LINE, 1, 1.5), "Single track"
    yield symbols.fort(14, 8, 6), "Fort"
    yield symbols.fort(14, 8, 6, modern=False), "Outdated fort"
    yield symbols.forest(PATCH), "Forest"
    yield symbols.marsh(PATCH), "Marsh"
    yield svg.fill(PATCH, palette.WATER, 0.75), "Flood"
    yield svg.fill(PATCH, palette.NEUTRAL), "Neutral"
    for metres, colour in zip(layer("relief")["above_m"], palette.RELIEF, strict=True):
        yield svg.fill(PATCH, colour), f"Over {metres} m"


def _counter_entries() -> Iterator[Entry]:
    for label, nation, echelon, arm, meaning in (
        ("1", "Germany", "army", "infantry", "German army"),
        ("XX", "France", "corps", "infantry", "French corps"),
        ("1C", "Britain", "division", "cavalry", "British cavalry division"),
        ("3", "Belgium", "division", "infantry", "Belgian infantry division"),
    ):
        sample = MapCounter("", label, nation, echelon, arm, (0, 0), (0, 0))
        yield symbols.counter(sample, 24, 16), meaning


def strip(map_options: MapOptions) -> str:
    """What is on the map now, for the line under it."""
    patterns = f'<svg width="0" height="0" style="position:absolute">{svg.PATTERNS}</svg>'
    notice = map_options.outside_span if map_options.overlays & {"supply", "combat"} else ""
    warning = notice and f'<span class="hw-key hw-short"><b>{escape(notice)}</b></span>'
    return patterns + warning + key_items(day_entries(map_options))


def full_key(map_options: MapOptions) -> str:
    key = (
        f'<h4>Counters</h4><div class="hw-keys">{key_items(_counter_entries(), (50, 32))}</div>'
        '<p class="hw-note">The crosses give the size: four for an army, three for a corps, two '
        "for a division. A dashed edge means assembling or on the move by rail. Click a counter "
        "to read about it.</p>"
    )
    return key + ground_key(map_options.design)


def ground_key(board: str | None) -> str:
    key = ""
    if board:
        design = find_design(board)
        entries = [
            (
                board_layer.terrain_tint(PATCH, c or "none") + svg.stroke(PATCH, palette.GRID, 1),
                name,
            )
            for name, c in design.terrain_colours.items()
        ] + [(board_layer.river_side(LINE), "river side")]
        if shared_board(board).sides["river_class"].isin(board_layer.WIDE_RIVERS).any():
            entries.append((board_layer.river_side(LINE, wide=True), "major river side"))
        for name, colour in design.side_colours.items():
            entries.append((board_layer.marked_side(LINE, colour), f"{name} side"))
        key += (
            f'<h4>{escape(design.title)}</h4><div class="hw-keys">{key_items(entries)}</div>'
            f'<p class="hw-note">{escape(design.publisher)}; {design.scale}. This board is '
            "reconstructed from the rulebook and real geography. It is not the printed map.</p>"
        )
    return key + f'<h4>The ground</h4><div class="hw-keys">{key_items(_ground_entries())}</div>'
