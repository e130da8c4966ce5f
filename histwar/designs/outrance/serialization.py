"""What a save needs beyond the fields of State: the pending steps, and the boxes off the map."""

from collections.abc import Mapping
from typing import Any

from histwar.designs.outrance import sequence
from histwar.designs.outrance.campaign import (
    attachment,
    germans,
    inter_phase,
    plans,
    reinforcements,
    supply_orders,
    victory,
)
from histwar.designs.outrance.combat import (
    aftermath,
    ammunition,
    assault,
    assignment,
    attacks,
    barrage,
    contact,
    retreat,
    siege,
    support,
)
from histwar.designs.outrance.components.catalogue import Components
from histwar.designs.outrance.movement import (
    by_rail,
    by_sea,
    gathering,
    move_decision,
    reaction,
)
from histwar.designs.outrance.movement.execute import Walk
from histwar.designs.outrance.movement.phase import BeginMovement, EndMovement, FormCorps, Movement
from histwar.designs.outrance.position import army_areas, condition, fortresses, stacking
from histwar.designs.outrance.state import (
    AT_SEA,
    ELIMINATED,
    IN_ENGLAND,
    IN_RESERVE,
    NOT_IN_SCENARIO,
    ON_THE_WAY,
    REMOVED,
    HexSet,
    State,
)
from histwar.designs.outrance.supply import depots
from histwar.designs.outrance.supply.phase import CheckDepots, CheckSupply, Extend, Shortage, Starve
from histwar.engine.position import WAITING
from histwar.engine.rules import Json
from histwar.engine.saving.codec import Cell, Codec, Unit
from histwar.engine.saving.serializer import WHERE, Serializer
from histwar.sides import SIDES

# Their names and fields are part of the save format.
PENDING = (
    sequence.Phase,
    sequence.JointPreliminary,
    sequence.EndOfPlayerTurn,
    sequence.EndOfTurn,
    sequence.NextTurn,
    inter_phase.InterPhase,
    inter_phase.Replace,
    plans.HighCommand,
    reinforcements.Arrivals,
    reinforcements.Arrive,
    reinforcements.NewArmy,
    reinforcements.Return,
    germans.SendEast,
    germans.GarrisonAntwerp,
    fortresses.Repair,
    attachment.DrawAreas,
    attachment.BeginAttachment,
    attachment.Attachment,
    attachment.Reattach,
    supply_orders.SupplyOrders,
    depots.PlaceDepot,
    CheckDepots,
    CheckSupply,
    Extend,
    Starve,
    Shortage,
    BeginMovement,
    Movement,
    gathering.Gather,
    EndMovement,
    FormCorps,
    move_decision.TakeUp,
    move_decision.MoveDecision,
    move_decision.FollowUp,
    move_decision.Watch,
    move_decision.Stretch,
    Walk,
    by_rail.Entrain,
    by_rail.ArriveByRail,
    by_sea.Embark,
    by_sea.Divert,
    stacking.ThinOut,
    contact.Contact,
    contact.Flee,
    reaction.React,
    reaction.PatrolsRetire,
    reaction.Retirement,
    siege.NameFortresses,
    siege.Bombardments,
    siege.Bombard,
    siege.Breach,
    barrage.Barrage,
    barrage.KeepFiring,
    attacks.BeginAttacks,
    attacks.OrderPrepared,
    attacks.Declare,
    attacks.Muster,
    attacks.Fight,
    attacks.Open,
    attacks.Conclude,
    assault.Withhold,
    assault.MakeReady,
    assault.NavalSupport,
    assault.AttackersIntensity,
    assault.DefendersIntensity,
    assault.Roll,
    assignment.Assign,
    support.Support,
    condition.Losses,
    ammunition.Munitions,
    ammunition.Issue,
    aftermath.TableRetreats,
    aftermath.BelgiansStraggle,
    aftermath.Checks,
    aftermath.Settle,
    aftermath.Advance,
    aftermath.EndBattle,
    retreat.GiveGround,
    retreat.Retreat,
    retreat.HalfRetreat,
    retreat.Shaken,
    victory.ClaimLorraine,
)
# Fields that older files lack. They are written only when set, so those files save as they were.
_LATER_FIELDS = {
    "Bombard": "named",
    "Bombardments": "named",
    "Entrain": "special",
    "GiveGround": "origin",
    "React": "trigger",
    "Retreat": "named",
}
BOXES = {
    WAITING: "waiting",
    ELIMINATED: "eliminated",
    REMOVED: "removed",
    IN_RESERVE: "in reserve",
    AT_SEA: "at sea",
    IN_ENGLAND: "in England",
    ON_THE_WAY: "on the way",
    NOT_IN_SCENARIO: "not in the scenario",
}


class _HexSetCodec(Codec):
    """A set of hexes is stored as their ids, with spaces between."""

    def __init__(self, components: Components) -> None:
        super().__init__([counter.id for counter in components.counters], components.hexes.ids)
        self._hexes = components.hexes

    def encode(self, value: Any, hint: Any) -> Any:
        if hint is HexSet:
            return " ".join([self._hexes.ids[cell] for cell in value])
        return super().encode(value, hint)

    def decode(self, data: Any, hint: Any, where: str) -> Any:
        if hint is not HexSet:
            return super().decode(data, hint, where)
        names = super().decode(data, str, where).split()
        if unknown := set(names) - self._hexes.number.keys():
            super().decode(min(unknown), Cell, where)
        return self._hexes.named(*names)


class _Serializer(Serializer[State]):
    def make_codec(self, components: Components) -> Codec:
        return _HexSetCodec(components)

    def encode(self, state: State) -> dict[str, Any]:
        data = super().encode(state)
        for step in data["pending"]:
            if (name := _LATER_FIELDS.get(step["kind"])) and not step[name]:
                del step[name]
        return data

    def encode_places(self, state: State, codec: Codec) -> Json:
        """Each counter's hex, or else its box. A stack has no order of its own."""
        ids = state.hexes.ids
        places = {unit: BOXES.get(cell) or ids[cell] for unit, cell in enumerate(state.cell)}
        return {"places": codec.encode(places, dict[Unit, str])}

    def decode_places(self, state: State, data: Mapping[str, Any], codec: Codec) -> None:
        places = codec.decode(data.get("places"), dict[Unit, str], WHERE)
        second = codec.decode(data.get("second"), dict[Unit, Cell], WHERE)
        if not len(places) == len(data["status"]) == len(state.cell):
            raise ValueError("it does not hold each counter exactly once")
        for unit, place in places.items():
            cell = self.box_numbers.get(place) or codec.decode(place, Cell, WHERE)
            state.put(unit, cell, second.get(unit))

    def finish(self, state: State) -> None:
        for unit in range(len(state.cell)):
            state.touch(unit)
        for side in SIDES:
            army_areas.restore(state, side)


SERIALIZER = _Serializer(State, PENDING, BOXES)
