"""A position as one side sees it."""

from collections import defaultdict

from histwar.designs.germany_at_war.campaign.reinforcements import pool_of
from histwar.designs.germany_at_war.components.blocks import LEADER, MOUNTAIN, POWERS, side_of
from histwar.designs.germany_at_war.position import garrisons, sudden_death
from histwar.designs.germany_at_war.state import DEAD, POOL, State
from histwar.designs.germany_at_war.supply.command import tactical_range
from histwar.engine.events import counted
from histwar.engine.masks import CellSet
from histwar.engine.position import SIDE_NAMES, WAITING
from histwar.engine.view import Back, Condition, Piece, Pips, View, Viewer, marks_of, words_of
from histwar.sides import SIDES

_COLOURS = {1: "black", 2: "white", 3: "red"}
_KEY = {
    "face up": "Face up",
    "active": "Activated",
    "unsupplied": "Isolated",
    "fort": "Garrisons",
}


def _explanation(state: State, unit: int, steps: int) -> str:
    block = state.block(unit)
    face = block.faces[-steps]
    words = [f"Strength {face.strength}", f"{counted(face.hits, 'hit')} to lose a step"]
    if block.kind == LEADER and state.cell[unit] >= 0:
        words.append(f"commands {counted(tactical_range(state, unit), 'area')} away")
    if face.blue_dot:
        words.append("one more in defence")
    if block.special == MOUNTAIN:
        words.append("doubled in red areas")
    return ", ".join([*words, f"moves {block.movement}"])


def _piece(state: State, unit: int) -> Piece:
    block = state.block(unit)
    area = state.cell[unit]
    steps = state.steps[unit] or len(block.faces)
    face = block.faces[-steps]
    conditions = [
        Condition(unit in state.active, "activated", mark="active"),
        Condition(unit in state.face_up and unit not in state.active, "face up", mark="face up"),
        Condition(unit in state.isolated and area >= 0, "isolated", mark="unsupplied"),
        Condition(area == WAITING, f"joins the pool on turn {block.arrives}"),
        Condition(area == POOL, "in the reinforcement pool"),
        Condition(area == DEAD, "eliminated"),
    ]
    shape = "dot" if block.kind != LEADER else "star" if steps > 1 else "heart"
    return Piece(
        id=block.id,
        name=block.name,
        label=block.label,
        side=block.side,
        nation=block.nation,
        symbol=block.kind,
        cell=state.components.areas.ids[area] if area >= 0 else None,
        factors=f"{face.strength}{'+' if face.blue_dot else ''}",
        explanation=_explanation(state, unit, steps),
        marks=marks_of(conditions),
        status=words_of(conditions),
        provenance=block.provenance,
        pips=Pips(face.strength, shape, _COLOURS[face.hits]),
        band=block.colour,
    )


def _garrison(state: State, area: int) -> Piece:
    areas = state.components.areas
    discs = state.garrisons.get(area, ())
    nation = (*discs, areas.country[area])[0]
    points = garrisons.FIREPOWER * len(discs)
    return Piece(
        id=f"garrison-{areas.ids[area]}",
        name=f"Garrison of {areas.names[area]}",
        label="",
        side=side_of(nation),
        nation=nation,
        symbol="fort",
        cell=areas.ids[area] if discs else None,
        factors=str(points),
        explanation=f"{counted(len(discs), 'disc')}, defending with {points}",
        marks=(),
        status=() if discs else ("no discs left",),
        provenance="printed",
    )


def _tracks(state: State) -> dict[str, str]:
    tracks = {"Initiative disc": SIDE_NAMES[state.disc]}
    for side in SIDES:
        name = SIDE_NAMES[side]
        limit = sudden_death.LOSSES_TO_LOSE[side]
        powers = [f"{n} {state.valour[n]}" for n in POWERS if side_of(n) == side == "entente"]
        shares = f" ({', '.join(powers)})" if powers else ""
        valour = sudden_death.valour_of(state, side)
        tracks |= {
            f"{name} victory areas": str(sudden_death.victory_areas_of(state, side)),
            f"{name} valour": f"{valour} of {sudden_death.VALOUR_TO_WIN}{shares}",
            f"{name} blocks lost": f"{sudden_death.losses_of(state, side)} of {limit}",
            f"{name} pool": str(len(pool_of(state, side))),
        }
    return tracks


def view(state: State, viewer: Viewer) -> View:
    areas = state.components.areas
    blocks = state.components.blocks
    pieces = [_garrison(state, area) for area in areas.fortresses]
    hidden: dict[str, list[Back]] = defaultdict(list)
    # By the block's own number, which says nothing of where it has been. Leaders come out on top.
    for unit in sorted(range(len(blocks)), key=lambda unit: blocks[unit].kind == LEADER):
        block = blocks[unit]
        area = state.cell[unit]
        if viewer in (block.side, "both") or unit in state.face_up or area == DEAD:
            pieces.append(_piece(state, unit))
        elif area >= 0:
            hidden[areas.ids[area]].append(Back(block.side, block.nation))
    zones = {
        "Major city": areas.cities,
        "Fortress": CellSet(areas.fortresses),
        "Victory area": areas.victory,
    }
    return View(
        **state.heading(viewer, f"{SIDE_NAMES[state.side]} {state.segment}", "3.2"),
        pieces=tuple(pieces),
        hidden={cell: tuple(sorted(hidden[cell])) for cell in sorted(hidden)},
        control={name: state.holder(area) for area, name in enumerate(areas.ids)},
        tracks=_tracks(state),
        zones={name: tuple(areas.ids[a] for a in cells) for name, cells in zones.items()},
        blocks=True,
        key=_KEY,
    )
