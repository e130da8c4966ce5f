"""What a save needs beyond the fields of State: the pending steps, and the boxes off the map."""

from histwar.designs.schlieffen import sequence
from histwar.designs.schlieffen.campaign import regroup, reinforcements
from histwar.designs.schlieffen.combat import aftermath, assault, attacks, losses, probes
from histwar.designs.schlieffen.movement import overstacking
from histwar.designs.schlieffen.movement.phase import MoveDecision, Movement
from histwar.designs.schlieffen.setup import scenarios
from histwar.designs.schlieffen.state import (
    ELIMINATED,
    REMOVED,
    WITHDRAWN,
    State,
)
from histwar.engine.position import WAITING
from histwar.engine.saving.serializer import Serializer

# Their names and fields are part of the save format.
PENDING = (
    scenarios.SetUpSide,
    scenarios.SetUpArmy,
    sequence.Phase,
    sequence.EndOfTurn,
    reinforcements.Arrive,
    reinforcements.SendEast,
    regroup.Regroup,
    regroup.Return,
    Movement,
    MoveDecision,
    overstacking.CheckStacking,
    overstacking.ThinOut,
    overstacking.FallBack,
    attacks.Combat,
    probes.Probe,
    attacks.Muster,
    assault.ChooseDefenders,
    assault.Assault,
    losses.DefenderLosses,
    losses.AttackerLosses,
    aftermath.Aftermath,
    aftermath.Advance,
)
BOXES = {WAITING: "waiting", ELIMINATED: "eliminated", REMOVED: "removed", WITHDRAWN: "withdrawn"}
SERIALIZER = Serializer(State, PENDING, BOXES)
