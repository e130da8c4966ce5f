"""A position as JSON. The names here, and those of the pending steps, are the save format."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Literal

from histwar.designs.grand_illusion import sequence
from histwar.designs.grand_illusion.campaign import (
    administration,
    command,
    reinforcements,
    replacements,
)
from histwar.designs.grand_illusion.combat import attacks as combat_attacks
from histwar.designs.grand_illusion.combat import (
    bombardment,
    delay,
    fighting,
    fortunes,
    placing,
    retreat,
)
from histwar.designs.grand_illusion.components.battle_record import Attack, Battle
from histwar.designs.grand_illusion.components.catalogue import Components
from histwar.designs.grand_illusion.movement import phase as movement_phase
from histwar.designs.grand_illusion.movement import strategic, withdrawal
from histwar.designs.grand_illusion.setup import scenarios
from histwar.designs.grand_illusion.state import (
    DEAD,
    REMOVED,
    REPAIR_TURN,
    UNUSED,
    Entry,
    Phase,
    Scenario,
    State,
)
from histwar.designs.grand_illusion.supply import recovery
from histwar.engine.masks import mask_of, members
from histwar.engine.position import WAITING
from histwar.engine.rules import Json
from histwar.engine.saving.codec import Cell, Codec, Unit
from histwar.sides import SIDES, Side

PENDING = (
    *(scenarios.PayForOptions, scenarios.Redeploy, scenarios.Post, scenarios.StormLiege),
    *(
        sequence.BeginTurn,
        sequence.Reinforce,
        sequence.EndActions,
        sequence.Entrain,
        sequence.NextTurn,
    ),
    *(reinforcements.Arrivals, reinforcements.Arrive),
    *(replacements.Replace, replacements.Gift, replacements.SendEast),
    *(command.Segment, command.Command, command.AfterActivation, recovery.Rally),
    *(withdrawal.MayWithdraw, withdrawal.FallBack, withdrawal.DigIn, withdrawal.HandOver),
    *(movement_phase.NextGroup, movement_phase.Muster, movement_phase.MoveDecision, delay.Delay),
    *(
        combat_attacks.Declare,
        combat_attacks.NextBattle,
        combat_attacks.Engage,
        combat_attacks.Open,
        combat_attacks.BelgianWithdrawal,
    ),
    *(bombardment.Bombard, fortunes.RollFortunes, fortunes.Advantage, fortunes.Allenby),
    *(fortunes.Landfall, fortunes.Conclude),
    *(placing.Place, placing.CloseRanks, placing.Unopposed, placing.Screen),
    *(fighting.OpenFire, fighting.Fire, fighting.Aftermath),
    *(retreat.Retreats, retreat.Retreat, retreat.MayRetreat, retreat.TakeHit),
    *(strategic.Strategic, strategic.Journey, administration.Administration),
)

Box = Literal["waiting", "eliminated", "removed", "unused"]
_BOXES: dict[int, Box] = {
    WAITING: "waiting",
    DEAD: "eliminated",
    REMOVED: "removed",
    UNUSED: "unused",
}
_NUMBERS: dict[str | None, int] = {name: number for number, name in _BOXES.items()}
_MASKS = ("german_ground", "cavalry_ground", "besieged", "opened", "screened", "beachhead")
_SETS, _BY_SIDE, _BY_HEX = (
    ("moved", "strained"),
    ("caps", "mandated", "points", "withdrew"),
    ("trenches", "chits"),
)


@dataclass
class _StoredUnit:
    id: Unit
    cell: Cell | None
    box: Box | None
    steps: int
    due: int
    entry: Entry


@dataclass
class _Marker:
    hex: Cell
    value: int


@dataclass
class _Blocked:
    start: Cell
    end: Cell
    side: Side


@dataclass
class _Pair:
    german: int
    entente: int


@dataclass
class _Stored:
    scenario: Scenario
    options: tuple[str, ...]
    turn: int
    side: Side
    phase: Phase
    initiative: Side
    activations: int
    passes: int
    recovering: bool
    initiative_lost: bool
    northern: tuple[Cell, ...]
    danger_turn: int
    french_corps_lost: int
    british_hits: int
    free_train: bool
    paris_scored: bool
    trench_war: bool
    sent_east: bool
    rail_repaired: bool
    emergency_over: bool
    bottled: bool
    antwerp_attacked: bool
    bystanders: tuple[Unit, ...]
    attacks: tuple[Attack, ...]
    battle: Battle | None
    winner: Side | None
    verdict: tuple[str, ...]
    german_ground: tuple[Cell, ...]
    cavalry_ground: tuple[Cell, ...]
    besieged: tuple[Cell, ...]
    opened: tuple[Cell, ...]
    screened: tuple[Cell, ...]
    beachhead: tuple[Cell, ...]
    moved: tuple[Unit, ...]
    strained: tuple[Unit, ...]
    caps: _Pair
    mandated: _Pair
    points: _Pair
    withdrew: _Pair
    trenches: tuple[_Marker, ...]
    chits: tuple[_Marker, ...]
    blocked: tuple[_Blocked, ...]
    # Stack by stack, and then those off the map.
    units: tuple[_StoredUnit, ...]
    plan_17: bool = True
    repair_turn: int = REPAIR_TURN


_PLAIN = [
    f.name
    for f in fields(_Stored)
    if f.name not in (*_MASKS, *_SETS, *_BY_SIDE, *_BY_HEX, "blocked", "units")
]


@lru_cache(maxsize=8)
def _codec(components: Components) -> Codec:
    return Codec([counter.id for counter in components.counters], components.graph.ids, PENDING)


def encode(state: State) -> Json:
    def stored(unit: int) -> _StoredUnit:
        cell = state.cell[unit]
        in_hex = cell if cell >= 0 else None
        return _StoredUnit(
            unit, in_hex, _BOXES.get(cell), state.steps[unit], state.due[unit], state.entry[unit]
        )

    order = [unit for _, stack in sorted(state.stacks.items()) for unit in stack]
    order += [unit for unit, cell in enumerate(state.cell) if cell < 0]
    own = vars(state)
    values: dict[str, Any] = {name: own[name] for name in _PLAIN}
    values |= {name: list(members(own[name])) for name in _MASKS}
    values |= {name: sorted(own[name]) for name in _SETS}
    values |= {name: _Pair(**own[name]) for name in _BY_SIDE}
    values |= {name: [_Marker(*each) for each in sorted(own[name].items())] for name in _BY_HEX}
    blocked = tuple(_Blocked(*sides, side) for sides, side in sorted(state.blocked.items()))
    position, codec = (
        _Stored(**values, blocked=blocked, units=tuple(map(stored, order))),
        _codec(state.components),
    )
    return {**codec.encode(position, _Stored), "pending": codec.encode_pending(state.pending)}


def decode(data: Json, components: Components) -> State:
    codec = _codec(components)
    position: _Stored = codec.decode(data, _Stored, "the position")
    if sorted(unit.id for unit in position.units) != list(range(len(components.counters))):
        raise ValueError("it does not hold each counter exactly once")
    state, stored = State(components, position.scenario, position.options), vars(position)
    own = vars(state)
    own |= {name: stored[name] for name in _PLAIN}
    own |= {name: mask_of(stored[name]) for name in _MASKS}
    own |= {name: set(stored[name]) for name in _SETS}
    own |= {name: {side: getattr(stored[name], side) for side in SIDES} for name in _BY_SIDE}
    own |= {name: {each.hex: each.value for each in stored[name]} for name in _BY_HEX}
    state.blocked = {(each.start, each.end): each.side for each in position.blocked}
    for unit in position.units:
        if (unit.cell is None) == (unit.box is None):
            raise ValueError(f"{state.name(unit.id)} must be either in a hex or in a box")
        state.put(unit.id, _NUMBERS[unit.box] if unit.cell is None else unit.cell)
        state.steps[unit.id], state.due[unit.id], state.entry[unit.id] = (
            unit.steps,
            unit.due,
            unit.entry,
        )
    state.pending = codec.decode_pending(data.get("pending"))
    return state
