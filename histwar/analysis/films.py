"""One game, as what can be drawn of each of its days."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from histwar.analysis.control_tally import ControlTally
from histwar.analysis.ground import Held
from histwar.geo.board import shared_board
from histwar.players.chronicle import Chronicle, Happening


@dataclass(frozen=True)
class Film:
    design: str
    days: Sequence[date]
    # By day, whether the Germans hold each of the board's cells.
    held: Held
    # A study of format 1 kept only the ground.
    chronicle: Chronicle | None

    def since(self, first: date) -> "Film":
        skipped = self.days.index(first)
        return replace(self, days=self.days[skipped:], held=self.held[skipped:])

    def held_on(self, day: date) -> Held:
        """Before its first day and after its last, it stands still."""
        return self.held[min(max((day - self.days[0]).days, 0), len(self.days) - 1)]

    def news_on(self, day: date) -> list[Happening]:
        """Places lost and won come before orders."""
        found = [h for h in (self.chronicle.happenings if self.chronicle else ()) if h.day == day]
        order = ("falls", "taken", "retaken", "withdraw", "rest", "advance", "hold")
        return sorted(found, key=lambda each: order.index(each.kind))


def film_of(design: str, days: Sequence[date], control: Sequence[str], chronicle: str) -> Film:
    """`control` and `chronicle` are as a RunOutcome has them."""
    tally = ControlTally(shared_board(design).cells.index.tolist(), len(days))
    tally.add(control)
    return Film(
        design, days, tally.counts() > 0, Chronicle.unpacked(chronicle) if chronicle else None
    )
