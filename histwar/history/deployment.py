"""Spreads each army's corps and divisions along its sector."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from histwar.history.armies import Army, ArmyPosition, armies_on
from histwar.history.order_of_battle import Command, Formation


@dataclass(frozen=True)
class Deployed:
    formation: Formation
    command: Command
    army: Army
    position: ArmyPosition


@cache
def deployed(day: date, by_division: bool) -> tuple[Deployed, ...]:
    """The order along the front is history's. The spacing is even, a share to each division."""
    placed = []
    for army in armies_on(day):
        total = sum(len(command.divisions) for command in army.commands)
        done = 0
        for command in army.commands:
            count = len(command.divisions)
            spots = (
                [(division, done + index + 0.5) for index, division in enumerate(command.divisions)]
                if by_division
                else [(command.formation, done + count / 2)]
            )
            placed += [
                Deployed(formation, command, army, army.sector.position(spot / total))
                for formation, spot in spots
            ]
            done += count
    return tuple(placed)
