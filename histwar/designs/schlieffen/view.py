"""A position as one side sees it."""

from histwar.designs.schlieffen.campaign import victory
from histwar.designs.schlieffen.campaign.reinforcements import CORPS_SENT_EAST
from histwar.designs.schlieffen.combat import plan_xvii, siege
from histwar.designs.schlieffen.components import calendar
from histwar.designs.schlieffen.components.counters import CORPS, DEPOT, FORT, HEADQUARTERS
from histwar.designs.schlieffen.position.condition import allowance, strength
from histwar.designs.schlieffen.position.control import victory_points
from histwar.designs.schlieffen.position.fog import open_to_all, top
from histwar.designs.schlieffen.state import ELAN, ELIMINATED, FATIGUED, REMOVED, WITHDRAWN, State
from histwar.designs.schlieffen.supply.command import in_command
from histwar.engine.position import SIDE_NAMES, WAITING
from histwar.engine.view import Back, Condition, Piece, View, Viewer, marks_of, words_of

_BOXES = {
    ELIMINATED: "eliminated, and may return",
    REMOVED: "out of the game",
    WITHDRAWN: "withdrawn",
}
_KEY = {
    "eager": "Élan",
    "tired": "Fatigued",
    "reduced": "Reduced",
    "unsupplied": "Out of supply",
    "headquarters": "Headquarters",
    "depot": "Depot",
    "fort": "Fort",
}


def _face(state: State, unit: int) -> tuple[str, str]:
    """The numbers as they count now, with any halving done."""
    counter = state.counter(unit)
    if state.cell[unit] < 0:
        combat = counter.factors[0]
        movement = counter.movement
    else:
        combat = strength(state, unit)
        movement = allowance(state, unit)
    if counter.kind == FORT:
        return f"{combat}", f"Defence {combat}"
    if counter.kind == DEPOT:
        return f"0-{movement}", f"Moves {movement} by rail"
    if counter.kind == HEADQUARTERS:
        return f"({combat})-{movement}", f"Combat and command radius {combat}, moves {movement}"
    return f"{combat}-{movement}", f"Combat {combat}, moves {movement}"


def _piece(state: State, unit: int, own: bool) -> Piece:
    counter = state.counter(unit)
    cell = state.cell[unit]
    conditions = [
        Condition(0 < state.steps[unit] < counter.steps, "reduced", mark="reduced"),
        Condition(state.morale[unit] == ELAN, "élan", mark="eager"),
        Condition(state.morale[unit] == FATIGUED, "fatigued", mark="tired"),
        Condition(state.supply[unit] == "out", "out of supply", mark="unsupplied"),
        Condition(state.supply[unit] == "fortress", "fed by its fortress, and attacks at half"),
        # Command depends on headquarters that the other side may not have seen.
        Condition(
            own and cell >= 0 and counter.kind == CORPS and not in_command(state, unit),
            "out of command",
        ),
        Condition(cell == WAITING, f"enters on turn {counter.arrives}"),
        Condition(cell in _BOXES, _BOXES.get(cell, "")),
    ]
    factors, explanation = _face(state, unit)
    return Piece(
        id=counter.id,
        name=counter.name,
        label=counter.label,
        side=counter.side,
        nation=counter.nation,
        symbol=counter.symbol,
        cell=state.components.hexes.ids[cell] if cell >= 0 else None,
        factors=factors,
        explanation=explanation,
        marks=marks_of(conditions),
        status=words_of(conditions),
        provenance=counter.provenance,
    )


def _tracks(state: State) -> dict[str, str]:
    points = f"{victory.POINTS_TO_DRAW} draw, {victory.POINTS_TO_WIN} win"
    by = f"by turn {calendar.DEADLINE}"
    return {
        "Cities the Germans hold": f"{victory_points(state)} ({points})",
        "Paris endangered": "yes" if state.paris_endangered else "not yet",
        "Plan XVII attacks": f"{state.plan_xvii_attacks} of {plan_xvii.PLAN_XVII_ATTACKS} {by}",
        "Corps sent east": f"{state.sent_east} of {CORPS_SENT_EAST} on turn {calendar.DEADLINE}",
        "Heavy artillery": f"{siege.guns_ready(state)} ready of {len(state.artillery)}",
        "Coup de main": "ready" if state.coup_de_main else "used",
    }


def view(state: State, viewer: Viewer) -> View:
    hexes = state.components.hexes
    pieces = []
    hidden = {}
    for cell in sorted(state.stacks):
        stack = state.stacks[cell]
        uppermost = top(state, cell)
        own = viewer in (state.counter(uppermost).side, "both")
        seen = stack if own else open_to_all(state, cell)
        pieces += [_piece(state, u, own) for u in sorted(seen, key=lambda u: u == uppermost)]
        if len(seen) < len(stack):
            back = Back(state.counter(uppermost).side, state.counter(uppermost).nation)
            hidden[hexes.ids[cell]] = (back,) * (len(stack) - len(seen))
    pieces += [_piece(state, unit, own=False) for unit, cell in enumerate(state.cell) if cell < 0]
    zones = {
        "Perimeter of Paris": hexes.paris_perimeter,
        "City worth a point": hexes.victory_cities,
        "German city": hexes.cities & hexes.germany,
    }
    return View(
        **state.heading(viewer, f"{SIDE_NAMES[state.side]} {state.phase}", "5.0"),
        pieces=tuple(pieces),
        hidden=hidden,
        control={name: state.holder(cell) for cell, name in enumerate(hexes.ids)},
        tracks=_tracks(state),
        zones={name: tuple(hexes.ids[c] for c in sorted(cells)) for name, cells in zones.items()},
        blocks=False,
        key=_KEY,
    )
