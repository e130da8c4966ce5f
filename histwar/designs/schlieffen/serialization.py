"""A position as JSON. The names here, and those of the pending steps, are the save format."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from histwar.designs.schlieffen import sequence
from histwar.designs.schlieffen.campaign import regroup, reinforcements
from histwar.designs.schlieffen.combat import aftermath, assault, attacks, losses, probes
from histwar.designs.schlieffen.components.catalogue import Components
from histwar.designs.schlieffen.movement import overstacking
from histwar.designs.schlieffen.movement import phase as movement_phase
from histwar.designs.schlieffen.setup import scenarios
from histwar.designs.schlieffen.state import (
    ELAN,
    ELIMINATED,
    FATIGUED,
    NORMAL,
    REMOVED,
    WITHDRAWN,
    Battle,
    PhaseName,
    State,
    Supply,
)
from histwar.engine.position import WAITING
from histwar.engine.rules import Json
from histwar.engine.saving.codec import Cell, Codec, Unit
from histwar.sides import Side

PENDING = (
    *(scenarios.SetUpSide, scenarios.SetUpArmy, sequence.Phase, sequence.EndOfTurn),
    *(reinforcements.Arrive, reinforcements.SendEast, regroup.Regroup, regroup.Return),
    *(movement_phase.Movement, movement_phase.MoveDecision),
    *(overstacking.CheckStacking, overstacking.ThinOut, overstacking.FallBack),
    *(attacks.Combat, probes.Probe, attacks.Muster, assault.ChooseDefenders, assault.Assault),
    *(losses.DefenderLosses, losses.AttackerLosses, aftermath.Aftermath, aftermath.Advance),
)

Box = Literal["waiting", "eliminated", "removed", "withdrawn"]
Morale = Literal["fatigued", "normal", "elan"]
_BOXES: dict[int, Box] = {
    WAITING: "waiting",
    ELIMINATED: "eliminated",
    REMOVED: "removed",
    WITHDRAWN: "withdrawn",
}
_MORALE: dict[int, Morale] = {FATIGUED: "fatigued", NORMAL: "normal", ELAN: "elan"}
_NUMBERS: dict[str | None, int] = {n: value for t in (_BOXES, _MORALE) for value, n in t.items()}
# Kept in a position under the same names.
_PLAIN = (
    *("fog", "turn", "side", "phase", "battle", "paris_endangered", "plan_xvii_attacks"),
    *("sent_east", "artillery", "coup_de_main", "winner", "verdict"),
)


@dataclass
class _StoredUnit:
    id: Unit
    cell: Cell | None
    box: Box | None
    steps: int
    morale: Morale
    supply: Supply


@dataclass
class _Stored:
    fog: bool
    turn: int
    side: Side
    phase: PhaseName
    battle: Battle | None
    paris_endangered: bool
    plan_xvii_attacks: int
    sent_east: int
    artillery: tuple[int, ...]
    coup_de_main: bool
    winner: Literal["german", "entente", "draw"] | None
    verdict: tuple[str, ...]
    # Hex by hex, each stack from the bottom up, and then those off the map.
    units: tuple[_StoredUnit, ...]
    german_ground: tuple[Cell, ...]
    acted: tuple[Unit, ...]


@lru_cache(maxsize=8)
def _codec(components: Components) -> Codec:
    return Codec([counter.id for counter in components.counters], components.hexes.ids, PENDING)


def encode(state: State) -> Json:
    def stored(unit: int) -> _StoredUnit:
        cell, morale = state.cell[unit], _MORALE[state.morale[unit]]
        in_hex = cell if cell >= 0 else None
        return _StoredUnit(
            unit, in_hex, _BOXES.get(cell), state.steps[unit], morale, state.supply[unit]
        )

    order = [unit for cell in sorted(state.stacks) for unit in state.stacks[cell]]
    order += [unit for unit, cell in enumerate(state.cell) if cell < 0]
    position = _Stored(
        **{name: getattr(state, name) for name in _PLAIN},
        units=tuple(map(stored, order)),
        german_ground=tuple(sorted(state.german_ground)),
        acted=tuple(sorted(state.acted)),
    )
    codec = _codec(state.components)
    return {**codec.encode(position, _Stored), "pending": codec.encode_pending(state.pending)}


def decode(data: Json, components: Components) -> State:
    codec = _codec(components)
    position: _Stored = codec.decode(data, _Stored, "the position")
    if sorted(unit.id for unit in position.units) != list(range(len(components.counters))):
        raise ValueError("it does not hold each counter exactly once")
    state = State(components, position.fog)
    for name in _PLAIN:
        setattr(state, name, getattr(position, name))
    for unit in position.units:
        if (unit.cell is None) == (unit.box is None):
            raise ValueError(f"{state.name(unit.id)} must be either in a hex or in a box")
        state.put(unit.id, _NUMBERS[unit.box] if unit.cell is None else unit.cell)
        state.steps[unit.id], state.supply[unit.id] = unit.steps, unit.supply
        state.morale[unit.id] = _NUMBERS[unit.morale]
    state.german_ground, state.acted = set(position.german_ground), set(position.acted)
    state.pending = codec.decode_pending(data.get("pending"))
    return state
