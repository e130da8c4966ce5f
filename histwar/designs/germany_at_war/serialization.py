"""A position as JSON. The names here, and those of the pending steps, are the save format."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from histwar.designs.germany_at_war import sequence
from histwar.designs.germany_at_war.campaign import reinforcements
from histwar.designs.germany_at_war.combat import attacks, losses, retreat, showdown
from histwar.designs.germany_at_war.components.blocks import POWERS
from histwar.designs.germany_at_war.components.catalogue import Components
from histwar.designs.germany_at_war.movement import impetus, leaders, phase
from histwar.designs.germany_at_war.setup import scenarios
from histwar.designs.germany_at_war.state import (
    DEAD,
    POOL,
    ActionType,
    Battle,
    Lock,
    Segment,
    State,
)
from histwar.engine.masks import mask_of, members
from histwar.engine.position import WAITING
from histwar.engine.rules import Json
from histwar.engine.saving.codec import Cell, Codec, Unit
from histwar.sides import Side

PENDING = (
    *(scenarios.SetUpSide, scenarios.FreeSetUp),
    *(sequence.Enter, sequence.Impulse, sequence.EndImpulse, sequence.EndTurn),
    *(reinforcements.Draw, reinforcements.Deploy, reinforcements.Restore),
    *(leaders.Activation, leaders.Ride, leaders.Deactivation, phase.Movement, phase.MoveDecision),
    *(attacks.Combat, attacks.Declare, retreat.Stand, retreat.Withdraw),
    *(showdown.Showdown, losses.Losses, showdown.Aftermath, impetus.Impetus),
)

Box = Literal["waiting", "pool", "eliminated"]
_BOXES: dict[int, Box] = {WAITING: "waiting", POOL: "pool", DEAD: "eliminated"}
_NUMBERS: dict[str | None, int] = {name: number for number, name in _BOXES.items()}
# Kept in a position under the same names, the second lot as sets.
_PLAIN = (
    *("options", "turn", "side", "segment", "disc", "disc_lock", "may_surprise", "passes"),
    *("action", "surprise", "active", "engaged", "fought", "riders", "battle", "winner", "verdict"),
)
_SETS = ("face_up", "turned_unseen", "isolated", "moved")


@dataclass
class _StoredUnit:
    id: Unit
    cell: Cell | None
    box: Box | None
    steps: int
    last_seen: int
    came_from: Cell | None


@dataclass
class _Garrison:
    area: Cell
    discs: tuple[str, ...]


@dataclass
class _Stored:
    options: tuple[str, ...]
    turn: int
    side: Side
    segment: Segment
    disc: Side
    disc_lock: Lock
    may_surprise: bool
    passes: int
    action: ActionType
    surprise: bool
    active: tuple[Unit, ...]
    engaged: tuple[Cell, ...]
    fought: tuple[Cell, ...]
    riders: tuple[Unit, ...]
    battle: Battle | None
    winner: Side | None
    verdict: tuple[str, ...]
    face_up: tuple[Unit, ...]
    turned_unseen: tuple[str, ...]
    isolated: tuple[Unit, ...]
    moved: tuple[Unit, ...]
    # Stack by stack, and then those off the map.
    units: tuple[_StoredUnit, ...]
    garrisons: tuple[_Garrison, ...]
    german_ground: tuple[Cell, ...]
    # Germany's, France's, Britain's and Belgium's.
    valour: tuple[int, ...]


@lru_cache(maxsize=8)
def _codec(components: Components) -> Codec:
    return Codec([block.id for block in components.blocks], components.areas.ids, PENDING)


def encode(state: State) -> Json:
    def stored(unit: int) -> _StoredUnit:
        area, seen = state.cell[unit], state.last_seen[unit]
        in_area = area if area >= 0 else None
        return _StoredUnit(
            unit, in_area, _BOXES.get(area), state.steps[unit], seen, state.came_from.get(unit)
        )

    order = [unit for _, stack in sorted(state.stacks.items()) for unit in stack]
    order += [unit for unit, area in enumerate(state.cell) if area < 0]
    fields = {name: getattr(state, name) for name in _PLAIN}
    fields |= {name: sorted(getattr(state, name)) for name in _SETS}
    fields["garrisons"] = [_Garrison(*each) for each in sorted(state.garrisons.items())]
    position = _Stored(
        **fields,
        units=tuple(map(stored, order)),
        german_ground=tuple(members(state.german_ground)),
        valour=tuple(state.valour.values()),
    )
    codec = _codec(state.components)
    return {**codec.encode(position, _Stored), "pending": codec.encode_pending(state.pending)}


def decode(data: Json, components: Components) -> State:
    codec = _codec(components)
    position: _Stored = codec.decode(data, _Stored, "the position")
    if sorted(unit.id for unit in position.units) != list(range(len(components.blocks))):
        raise ValueError("it does not hold each block exactly once")
    state = State(components, position.options)
    vars(state).update({name: getattr(position, name) for name in _PLAIN})
    vars(state).update({name: set(getattr(position, name)) for name in _SETS})
    state.german_ground = mask_of(position.german_ground)
    state.valour = dict(zip(POWERS, position.valour, strict=True))
    for garrison in position.garrisons:
        state.set_garrison(garrison.area, garrison.discs)
    for unit in position.units:
        if (unit.cell is None) == (unit.box is None):
            raise ValueError(f"{state.name(unit.id)} must be either in an area or in a box")
        state.put(unit.id, _NUMBERS[unit.box] if unit.cell is None else unit.cell)
        state.steps[unit.id], state.last_seen[unit.id] = unit.steps, unit.last_seen
        if unit.came_from is not None:
            state.came_from[unit.id] = unit.came_from
    state.pending = codec.decode_pending(data.get("pending"))
    return state
