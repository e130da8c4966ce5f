"""One side's view of a game, as a Snapshot."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import shapely

from histwar.engine.view import Piece, Trace, View
from histwar.geo.board import shared_board
from histwar.geo.projection import LonLat, shape_to_degrees, to_degrees
from histwar.history.front import front_on
from histwar.sides import SIDES, Side, enemy_of
from histwar.staging.control import cell_middles, dissolve
from histwar.staging.snapshot import Snapshot, Stack, SupplyPath

# Where both sides share a cell, each keeps to its own half.
_FACING = {"german": 1, "entente": -1}


@dataclass(frozen=True)
class Choices:
    """What the player can click: pieces by id, and cells by how they are to be drawn."""

    pieces: frozenset[str] = frozenset()
    cells: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Paths that have been ordered.
    paths: tuple[tuple[str, ...], ...] = ()


@cache
def cell_places(design: str) -> dict[str, LonLat]:
    middles = to_degrees(cell_middles(design)).tolist()
    return dict(zip(shared_board(design).cells.index, map(tuple, middles), strict=True))


@lru_cache(maxsize=32)
def _ground(design: str, cells: frozenset[str]) -> shapely.Geometry:
    return dissolve(design, shared_board(design).cells.index.isin(cells))


def as_traced(piece: Piece, trace: Trace | None) -> Piece:
    """Marked as its line stands now, and not as it stood when supply was last checked."""
    if trace is None:
        return piece
    marks = [mark for mark in piece.marks if mark != "unsupplied"]
    if not trace.supplied:
        marks.append("unsupplied")
    return replace(piece, marks=tuple(marks))


def stacks_of(
    design: str, view: View, traces: Sequence[Trace] = (), ready: frozenset[str] = frozenset()
) -> tuple[Stack, ...]:
    seen: dict[tuple[str, Side], list[Piece]] = defaultdict(list)
    lines = {trace.piece: trace for trace in traces}
    for piece in view.pieces:
        for cell in filter(None, (piece.cell, piece.also)):
            seen[cell, piece.side].append(as_traced(piece, lines.get(piece.id)))
    backs = [(cell, back.side) for cell, hidden in view.hidden.items() for back in hidden]
    places = cell_places(design)
    present = dict.fromkeys([*seen, *backs])
    return tuple(
        Stack(
            cell=cell,
            position=places[cell],
            pieces=tuple(seen[cell, side]),
            hidden=tuple(back for back in view.hidden.get(cell, ()) if back.side == side),
            blocks=view.blocks,
            facing=_FACING[side] if (cell, enemy_of(side)) in present else 0,
            ready=ready,
            held=view.prompt.holding,
        )
        for cell, side in present
    )


def supply_paths(design: str, view: View, traces: Sequence[Trace]) -> tuple[SupplyPath, ...]:
    places = cell_places(design)
    sides = {piece.id: piece.side for piece in view.pieces}
    lines = {(sides[t.piece], t.rail, t.road): t.strained for t in traces if t.rail or t.road}
    return tuple(
        SupplyPath(
            side,
            tuple(places[cell] for cell in rail),
            shapely.LineString([places[cell] for cell in road]) if len(road) > 1 else None,
            label="",
            supplied=not strained,
        )
        for (side, rail, road), strained in lines.items()
    )


def with_railways(shot: Snapshot, design: str, view: View) -> Snapshot:
    """Adds the lines that carry no trains, and the demolitions that are to blame."""
    places = cell_places(design)
    idle, blown = (
        [shapely.LineString([places[one], places[other]]) for one, other in sides]
        for sides in (view.idle_railways, view.demolitions)
    )
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(idle))) if idle else ()
    spots = tuple((side.centroid.x, side.centroid.y) for side in blown)
    return replace(shot, broken_railways=tuple(merged), demolitions=spots)


def game_snapshot(
    design: str, view: View, overlays: frozenset[str], traces: Sequence[Trace], choices: Choices
) -> Snapshot:
    """`overlays` may hold "control" and "real front". Supply is drawn for any `traces`."""
    places = cell_places(design)
    prompt = view.prompt
    shapes = shared_board(design).cells.geometry
    focus = [prompt.target] if prompt.target else choices.cells.get("focus", [])
    cells = {**choices.cells, "focus": focus}
    arrows = [*view.arrows, *((cell, prompt.target) for cell in prompt.origins if prompt.target)]
    wide = ((piece.cell, piece.also) for piece in view.pieces if piece.cell and piece.also)
    shot = Snapshot(
        stacks=stacks_of(design, view, traces, choices.pieces),
        supply=supply_paths(design, view, traces),
        zones={name: _ground(design, frozenset(zone)) for name, zone in view.zones.items()},
        highlights={tone: tuple(shapes[list(ids)]) for tone, ids in cells.items()},
        attacks=tuple((places[one], places[other]) for one, other in dict.fromkeys(arrows)),
        links=tuple((places[one], places[other]) for one, other in wide),
        marches=tuple(tuple(places[cell] for cell in path) for path in choices.paths if path[1:]),
    )
    if traces:
        shot = with_railways(shot, design, view)
    if "control" in overlays:
        held = {s: frozenset(c for c, holder in view.control.items() if holder == s) for s in SIDES}
        shot = replace(shot, held={side: _ground(design, held[side]) for side in SIDES})
    if "real front" in overlays:
        real = front_on(view.last_day).drawn.values()
        shot = replace(shot, ghost=tuple(map(shape_to_degrees, real)))
    return shot
