"""What a save needs beyond the fields of State: the pending steps, and the boxes off the map."""

from histwar.designs.germany_at_war import sequence
from histwar.designs.germany_at_war.campaign import reinforcements
from histwar.designs.germany_at_war.combat import attacks, losses, retreat, showdown
from histwar.designs.germany_at_war.movement import impetus, leaders
from histwar.designs.germany_at_war.movement.phase import MoveDecision, Movement
from histwar.designs.germany_at_war.setup import scenarios
from histwar.designs.germany_at_war.state import (
    DEAD,
    POOL,
    State,
)
from histwar.engine.position import WAITING
from histwar.engine.saving.serializer import Serializer

# Their names and fields are part of the save format.
PENDING = (
    scenarios.SetUpSide,
    scenarios.FreeSetUp,
    sequence.Enter,
    sequence.Impulse,
    sequence.EndImpulse,
    sequence.EndTurn,
    reinforcements.Draw,
    reinforcements.Deploy,
    reinforcements.Restore,
    leaders.Activation,
    leaders.Ride,
    leaders.Deactivation,
    Movement,
    MoveDecision,
    attacks.Combat,
    attacks.Declare,
    retreat.Stand,
    retreat.Withdraw,
    showdown.Showdown,
    losses.Losses,
    showdown.Aftermath,
    impetus.Impetus,
)
BOXES = {WAITING: "waiting", POOL: "pool", DEAD: "eliminated"}


class _Serializer(Serializer[State]):
    def finish(self, state: State) -> None:
        for area, discs in list(state.garrisons.items()):
            state.set_garrison(area, discs)


SERIALIZER = _Serializer(State, PENDING, BOXES)
