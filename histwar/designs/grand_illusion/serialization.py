"""What a save needs beyond the fields of State: the pending steps, and the boxes off the map."""

from histwar.designs.grand_illusion import sequence
from histwar.designs.grand_illusion.campaign import (
    administration,
    command,
    reinforcements,
    replacements,
)
from histwar.designs.grand_illusion.combat import (
    bombardment,
    delay,
    fighting,
    fortunes,
    placing,
    retreat,
)
from histwar.designs.grand_illusion.combat.attacks import (
    BelgianWithdrawal,
    Declare,
    Engage,
    NextBattle,
    Open,
)
from histwar.designs.grand_illusion.movement import strategic, withdrawal
from histwar.designs.grand_illusion.movement.phase import MoveDecision, Muster, NextGroup
from histwar.designs.grand_illusion.setup import scenarios
from histwar.designs.grand_illusion.state import (
    DEAD,
    REMOVED,
    UNUSED,
    State,
)
from histwar.designs.grand_illusion.supply import recovery
from histwar.engine.position import WAITING
from histwar.engine.saving.serializer import Serializer

# Their names and fields are part of the save format.
PENDING = (
    scenarios.PayForOptions,
    scenarios.Redeploy,
    scenarios.Post,
    scenarios.StormLiege,
    sequence.BeginTurn,
    sequence.Reinforce,
    sequence.EndActions,
    sequence.Entrain,
    sequence.NextTurn,
    reinforcements.Arrivals,
    reinforcements.Arrive,
    replacements.Replace,
    replacements.Gift,
    replacements.SendEast,
    command.Segment,
    command.Command,
    command.AfterActivation,
    recovery.Rally,
    withdrawal.MayWithdraw,
    withdrawal.FallBack,
    withdrawal.DigIn,
    withdrawal.HandOver,
    NextGroup,
    Muster,
    MoveDecision,
    delay.Delay,
    Declare,
    NextBattle,
    Engage,
    Open,
    BelgianWithdrawal,
    bombardment.Bombard,
    fortunes.RollFortunes,
    fortunes.Advantage,
    fortunes.Allenby,
    fortunes.Landfall,
    fortunes.Conclude,
    placing.Place,
    placing.CloseRanks,
    placing.Unopposed,
    placing.Screen,
    fighting.OpenFire,
    fighting.Fire,
    fighting.Aftermath,
    retreat.Retreats,
    retreat.Retreat,
    retreat.MayRetreat,
    retreat.TakeHit,
    strategic.Strategic,
    strategic.Journey,
    administration.Administration,
)
BOXES = {WAITING: "waiting", DEAD: "eliminated", REMOVED: "removed", UNUSED: "unused"}
SERIALIZER = Serializer(State, PENDING, BOXES)
