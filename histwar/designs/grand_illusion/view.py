"""A position as both sides see it: 8.4.6 hides nothing."""

from histwar.designs.grand_illusion.combat import forecast
from histwar.designs.grand_illusion.combat.bombardment import armour
from histwar.designs.grand_illusion.combat.placing import SPACES
from histwar.designs.grand_illusion.components import hexes
from histwar.designs.grand_illusion.components.battle_record import COLUMNS, FURTHER, Battle
from histwar.designs.grand_illusion.components.counters import (
    ARTILLERY,
    BELGIUM,
    BRITAIN,
    FORT,
    HEADQUARTERS,
    INFANTRY,
    NEVER,
)
from histwar.designs.grand_illusion.sequence import commander
from histwar.designs.grand_illusion.state import DEAD, REMOVED, UNUSED, State
from histwar.designs.grand_illusion.supply.tracing import in_emergency, is_supplied, rail_ends
from histwar.engine.masks import CellSet
from histwar.engine.position import SIDE_NAMES, WAITING
from histwar.engine.view import (
    BattleBoard,
    Condition,
    Piece,
    Space,
    View,
    Viewer,
    marks_of,
    words_of,
)
from histwar.sides import SIDES, enemy_of

_KEY = {
    "reduced": "Disrupted",
    "unsupplied": "Out of supply",
    "headquarters": "Headquarters",
    "fort": "Fort",
}
_BACKS = {HEADQUARTERS: "slowed", ARTILLERY: "fired", FORT: "reduced"}


def _face(state: State, unit: int) -> tuple[str, str]:
    counter = state.counter(unit)
    at = -state.steps[unit]
    strength = counter.strength[at]
    if counter.kind == FORT:
        plus = armour(state, unit) if at else 0
        large = ", with a large garrison" if "large garrison" in counter.special else ""
        return (
            f"{strength}+{plus}" if plus else str(strength),
            f"Fires with {strength}, adds {plus} to siege guns' dice{large}",
        )
    moves = counter.movement[at]
    if counter.kind == HEADQUARTERS:
        return str(moves), f"Moves {moves}, and so can its nation's troops who march with it"
    if counter.kind == ARTILLERY:
        return f"{strength}-{moves}", f"Bombards forts with {strength}, moves one hex"
    stubborn = counter.nation == BRITAIN or (counter.nation, counter.kind) == (BELGIUM, INFANTRY)
    passive = "defence only" in counter.special
    notes = (", one more in defence" if stubborn else "") + (", in defence only" if passive else "")
    words = f"A {counter.size}. Fires with {strength}{notes}"
    return f"{f'({strength})' if passive else strength}-{moves}", f"{words}, moves {moves}"


def _piece(state: State, unit: int) -> Piece:
    counter = state.counter(unit)
    cell = state.cell[unit]
    due = "when Paris is in danger" if state.due[unit] == NEVER else f"on turn {state.due[unit]}"
    conditions = [
        Condition(
            0 < state.steps[unit] < len(counter.strength),
            _BACKS.get(counter.kind, "disrupted"),
            mark="reduced",
        ),
        Condition(
            cell >= 0 and counter.kind != FORT and not is_supplied(state, unit),
            "out of supply",
            mark="unsupplied",
        ),
        Condition(
            cell >= 0 and counter.kind == FORT and cell in state.besieged,
            "besieged",
            mark="unsupplied",
        ),
        Condition(cell == WAITING, f"enters {due}"),
        Condition(cell == DEAD, "eliminated"),
        Condition(cell == REMOVED, "out of the game"),
    ]
    factors, explanation = _face(state, unit)
    return Piece(
        id=counter.id,
        name=counter.name,
        label=counter.label,
        side=counter.side,
        nation=counter.nation,
        symbol=counter.kind,
        cell=state.components.graph.ids[cell] if cell >= 0 else None,
        factors=factors,
        explanation=explanation,
        marks=marks_of(conditions),
        status=words_of(conditions),
        provenance=counter.provenance,
    )


def _tracks(state: State) -> dict[str, str]:
    tracks = {"Initiative": SIDE_NAMES[state.initiative]}
    for side in SIDES:
        name = SIDE_NAMES[side]
        withdrew = state.withdrew[side]
        tracks |= {
            f"{name} victory points": str(state.points[side]),
            f"{name} CAPS": f"{state.caps[side]} ({commander(state, side)})",
            f"{name} mandated battles": str(state.mandated[side]),
            f"{name} withdrawal": f"on turn {withdrew}" if withdrew else "not yet",
        }
    sides = ", ".join(f"{start + 1} to {end + 1}" for start, end in sorted(state.blocked))
    deep = ", ".join(str(cell + 1) for cell, level in sorted(state.trenches.items()) if level == 2)
    return tracks | {
        "Paris in danger": f"since turn {state.danger_turn}" if state.danger_turn else "not yet",
        "Emergency supply": "from hex 44" if in_emergency(state) else "none",
        "German railways": "end at hex 56" if rail_ends(state) else "have no set end",
        "Held by cavalry alone": ", ".join(str(cell + 1) for cell in state.cavalry_ground)
        or "none",
        "Blocked hexsides": sides or "none",
        "Trenches at +2": deep or "none",
    }


def _board(state: State, battle: Battle) -> BattleBoard:
    defender = SIDE_NAMES[enemy_of(battle.attacker)]
    attacker = SIDE_NAMES[battle.attacker]
    titles = (
        f"{defender} reserve",
        f"{defender} defence",
        f"{attacker} attack",
        f"{attacker} reserve",
    )
    spaces = [
        Space(
            tuple(_piece(state, unit) for stack in battle.stacks_in(space) for unit in stack),
            tuple(note.text for note in battle.notes if note.space == space),
            SPACES[space].kind,
        )
        for space in range(FURTHER)
    ]
    rows = {title: tuple(spaces[n * COLUMNS : (n + 1) * COLUMNS]) for n, title in enumerate(titles)}
    return BattleBoard(rows, tuple(forecast.conditions(state, battle)))


def view(state: State, viewer: Viewer) -> View:
    ids = state.components.graph.ids
    counters = state.components.counters
    units = [unit for unit in range(len(counters)) if state.cell[unit] != UNUSED]
    # The strongest is on top of each stack.
    units.sort(
        key=lambda unit: (counters[unit].fights, counters[unit].strength[-state.steps[unit]])
    )
    units.sort(key=lambda unit: counters[unit].side == state.side)
    zones = {
        "Plan 17 hex": hexes.PLAN_17,
        "Trenches": CellSet(state.trenches),
        "German victory hex": hexes.GERMAN_PRIZES | CellSet.of(hexes.PARIS),
    }
    prompt = state.prompt_for(viewer, "8.1")
    battle = state.battle
    laid_out = battle is not None and prompt.rule.startswith(("9.2.", "9.3."))
    return View(
        **state.heading(viewer, f"{SIDE_NAMES[state.side]} {state.phase}", "8.1"),
        pieces=tuple(_piece(state, unit) for unit in units),
        hidden={},
        control={name: state.holder(cell) for cell, name in enumerate(ids)},
        tracks=_tracks(state),
        zones={name: tuple(ids[cell] for cell in cells) for name, cells in zones.items()},
        blocks=False,
        key=_KEY,
        board=_board(state, battle) if battle and laid_out else None,
    )
