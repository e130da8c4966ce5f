"""A position as one side sees it."""

from collections.abc import Iterator
from dataclasses import replace

from histwar.designs.outrance.campaign import victory
from histwar.designs.outrance.campaign.inter_phase import UNLIMITED
from histwar.designs.outrance.components import counters
from histwar.designs.outrance.components.counters import (
    DEPOT,
    FORT,
    FORTRESS,
    SIEGE_GUNS,
    SIEGE_TRAIN,
    TRAIN,
)
from histwar.designs.outrance.decisions import ids
from histwar.designs.outrance.position import condition, fog, railways
from histwar.designs.outrance.position.army_areas import area_of
from histwar.designs.outrance.position.forces import level
from histwar.designs.outrance.position.fortresses import position_level
from histwar.designs.outrance.state import (
    AT_SEA,
    ELIMINATED,
    IN_ENGLAND,
    IN_RESERVE,
    NOT_IN_SCENARIO,
    ON_THE_WAY,
    REMOVED,
    State,
)
from histwar.engine.events import counted
from histwar.engine.masks import union
from histwar.engine.position import SIDE_NAMES, WAITING
from histwar.engine.view import Back, Condition, Piece, View, Viewer, marks_of, words_of
from histwar.sides import SIDES, Side

_BOXES = {
    ELIMINATED: "eliminated",
    REMOVED: "out of the game",
    IN_RESERVE: "held in reserve",
    AT_SEA: "at sea",
    IN_ENGLAND: "in England",
    ON_THE_WAY: "on its way back",
}
_SYMBOLS = {FORTRESS: "fort", SIEGE_GUNS: "artillery", SIEGE_TRAIN: "artillery"}
_TURNED = {
    DEPOT: "extended",
    TRAIN: "extended",
    FORTRESS: "outer garrison lost",
    SIEGE_GUNS: "deployed",
    SIEGE_TRAIN: "deploying",
}
_KEY = {
    "tired": "Worn",
    "reduced": "Reduced",
    "entrenched": "Dug in",
    "train": "Corps train",
    "depot": "Depot",
    "fort": "Fort",
    "unsupplied": "Out of supply",
}


def _face(state: State, unit: int, own: bool) -> tuple[str, str]:
    counter = state.counter(unit)
    if counter.supply:
        normal, extended = counter.range
        words = f"Reaches {normal} hexes, or {extended} with ammunition for {counter.ammunition}"
        return str(extended if unit in state.flipped else normal), words
    attack = condition.attack(state, unit)
    defence = condition.defence(state, unit)
    if counter.type == FORTRESS:
        steps = counted(counter.steps - state.losses[unit], "step")
        words = f"Defence {defence}, artillery {counter.artillery}, class {counter.rating}, {steps}"
        return f"{defence} {counter.rating}", words
    if counter.type == SIEGE_GUNS:
        return f"×{counter.guns}", f"{counted(counter.guns, 'roll')} against a fortress"
    if counter.type == SIEGE_TRAIN:
        return "HQ", "Directs the siege guns"
    words = f"Attack {attack}, defence {defence}, artillery {counter.artillery}"
    if not counter.guns_only:
        words += f", proficiency {counter.proficiency}"
        if own:
            words += f", effectiveness {level(state, unit)}"
    return f"{defence}" if counter.type == FORT else f"{attack}-{defence}", words


def _group(state: State, unit: int) -> str:
    train = unit if state.counter(unit).type == TRAIN else state.corps.get(unit)
    return "" if train is None else state.name(train).removesuffix(" train")


def _private(state: State, unit: int) -> Iterator[str]:
    if state.status[unit]:
        yield condition.STATUS_WORDS[state.status[unit]]
    if work := state.work.get(unit):
        yield f"{'resting' if work.kind == 'recovery' else 'digging'}, {work.spent} points done"
    if journey := state.journeys.get(unit):
        yield f"{journey.leg}, for {state.place_name(journey.destination)}"
    if debt := state.debt.get(unit):
        yield f"{counted(debt, 'point')} already spent"
    if unit in state.inactive:
        yield "inactive"
    if state.army[unit] and state.counter(unit).type not in (DEPOT, FORT):
        corps = _group(state, unit) if unit in state.corps else ""
        yield f"with {corps or state.components.armies[state.army[unit]].name}"
        if not state.aboard(unit) and state.cell[unit] not in area_of(state, unit):
            yield "outside its army's area"


def _sees_digging(state: State, unit: int) -> bool:
    """14.0: the marker of an unfinished position lies on top of its stack."""
    cells = state.cells_of(unit)
    return any(work.kind == "digging" and work.cell in cells for work in state.work.values())


def _piece(state: State, unit: int, own: bool) -> Piece:
    counter = state.counter(unit)
    cell = state.cell[unit]
    names = state.hexes.ids
    on_map = cell >= 0
    dug_in = on_map and counter.combat and position_level(state, cell, counter.side) > 0
    conditions = [
        Condition(on_map and state.losses[unit] > 0, "reduced", mark="reduced"),
        Condition(on_map and own and state.status[unit] > 0, "", mark="tired"),
        Condition(dug_in, "in an improved position", mark="entrenched"),
        Condition(on_map and not own and _sees_digging(state, unit), "its hex is being dug in"),
        Condition(unit in state.flipped, _TURNED.get(counter.type, "")),
        Condition(unit in state.second, "in two hexes"),
        Condition(unit in state.prepared, "has prepared an attack"),
        Condition(cell == WAITING, f"enters on turn {counter.arrives}"),
        Condition(cell in _BOXES, _BOXES.get(cell, "")),
    ]
    factors, explanation = _face(state, unit, own)
    status = words_of(conditions)
    return Piece(
        id=counter.id,
        name=counter.name,
        label=counter.label,
        side=counter.side,
        nation=counter.nation,
        symbol=_SYMBOLS.get(counter.type, counter.type),
        cell=names[cell] if on_map else None,
        factors=factors,
        explanation=explanation,
        marks=marks_of(conditions),
        status=(*status, *(_private(state, unit) if own and on_map else ())),
        provenance=counter.provenance,
        also=names[state.second[unit]] if unit in state.second else None,
        group=_group(state, unit) if own else "",
    )


def _without_strength(piece: Piece) -> Piece:
    return replace(
        piece,
        factors="?",
        explanation="Withheld, so its strength is not shown",
        marks=tuple(mark for mark in piece.marks if mark != "reduced"),
        status=tuple(words for words in piece.status if words != "reduced"),
    )


def _tracks(state: State) -> Iterator[tuple[str, str]]:
    scenario = state.scenario
    armies = state.components.armies
    yield "German lead in points", f"{state.points}"
    if state.pending:
        held = (f"{SIDE_NAMES[side]} {victory.objective_points(state, side)}" for side in SIDES)
        yield "Objectives, scored at the end", ", ".join(held)
    yield "The lead to beat", f"{scenario.par}, by more than {scenario.margin}"
    for side in SIDES:
        rights = state.trench_rights[side]
        positions = "any number of" if rights > UNLIMITED / 2 else rights
        allowances = (
            f"{state.rail_points.get(side, 0) / 2:g} rail points, {positions} new positions"
        )
        yield f"{SIDE_NAMES[side]} allowances", allowances
    if scenario.formations:
        return
    stored = state.replacements.items()
    yield "Replacements", ", ".join(f"{counters.NATIONALITY[n]} {c}" for n, c in stored) or "none"
    yield "Heavy shells", f"{state.shells['42']} of 42 cm, {state.shells['30.5']} of 30.5 cm"
    for army in (armies[each] for each in sorted(state.plans)):
        goals = (state.place_name(state.hexes.number[h]) for h in army.primary or army.objectives)
        made = state.mandated_attacks.get(army.id, 0)
        attacks = (
            f"; {made} of {army.mandated_attacks} intense attacks" if army.mandated_attacks else ""
        )
        yield f"Plan of {army.name}", " or ".join(goals) + attacks


def _zones(state: State, viewer: Viewer) -> dict[str, tuple[str, ...]]:
    hexes = state.hexes
    components = state.components
    camps = (
        c.hexes for c in components.camps.values() if any(state.cell[f] >= 0 for f in c.fortresses)
    )
    goals = hexes.named(*(name for names, _ in victory.objectives(state) for name in names))
    zones = {"Objective": goals, "Fortified camp": union(camps)}
    holding = state.prompt_for(viewer, "4.2").holding
    if holding and not state.scenario.formations:
        zones["Its army's area"] = area_of(state, components.number[holding])
    if state.flooded:
        zones["Flooded"] = hexes.set_of(cell for ends in hexes.inundation for cell in ends)
    return {name: ids(state, list(cells)) for name, cells in zones.items() if cells}


def _idle_railways(state: State) -> Iterator[tuple[str, str]]:
    """Lines that their holder cannot run a train on."""
    hexes = state.hexes
    working = railways.operational(state, "german")
    working |= railways.operational(state, "entente", counters.BELGIANS)
    for one, other in hexes.rail_pairs:
        if not (one in working and other in working):
            yield hexes.ids[one], hexes.ids[other]


def _arrows(state: State, viewer: Viewer) -> Iterator[tuple[str, str]]:
    names = state.hexes.ids
    planned = dict(state.prepared)
    if viewer in (state.side, "both"):
        planned |= {unit: target for target, units in state.attacks.items() for unit in units}
    for unit, target in planned.items():
        for cell in state.cells_of(unit) if state.cell[unit] >= 0 else ():
            if target in state.hexes.adjacent[cell]:
                yield names[cell], names[target]


def view(state: State, viewer: Viewer) -> View:
    hexes = state.hexes
    pieces: dict[int, Piece] = {}
    hidden: dict[str, tuple[Back, ...]] = {}

    def sees(side: Side) -> bool:
        return viewer in (side, "both")

    for unit in state.components.of_type[FORTRESS]:
        if state.cell[unit] >= 0:
            pieces[unit] = _piece(state, unit, sees(state.side_of(unit)))
    cells = sorted(state.stacks)
    open_units = {unit for cell in cells for unit in fog.open_to_all(state, cell)}
    named = fog.named_only(state)
    for cell in cells:
        stack = fog.from_the_top(state, cell)
        top = state.counter(stack[0])
        own = sees(top.side)
        seen = [unit for unit in stack if own or unit in open_units or unit in named]
        for unit in reversed(seen):
            piece = _piece(state, unit, own)
            pieces[unit] = piece if own or unit in open_units else _without_strength(piece)
        if len(seen) < len(stack):
            hidden[hexes.ids[cell]] = (Back(top.side, top.nation),) * (len(stack) - len(seen))
    for unit, cell in enumerate(state.cell):
        if cell < 0 and cell != NOT_IN_SCENARIO:
            pieces[unit] = _piece(state, unit, own=False)
    control: dict[str, Side] = dict.fromkeys(hexes.ids, "entente")
    control.update(dict.fromkeys(ids(state, list(state.german_ground)), "german"))
    down = (
        each.ends for each in state.components.structures if railways.is_down(state, each, "german")
    )
    whose = f"{SIDE_NAMES[state.side]} " if state.phase != "inter-phase" else ""
    return View(
        **state.heading(viewer, f"{whose}{state.phase}".capitalize(), "4.2"),
        pieces=tuple(pieces.values()),
        hidden=hidden,
        control=control,
        tracks=dict(_tracks(state)),
        zones=_zones(state, viewer),
        blocks=False,
        key=_KEY,
        arrows=tuple(dict.fromkeys(_arrows(state, viewer))),
        idle_railways=tuple(_idle_railways(state)),
        demolitions=tuple(dict.fromkeys((hexes.ids[a], hexes.ids[b]) for a, b in down)),
    )
