"""Small positions on the real map, for testing one rule at a time.

Most are fought over Longwy (48), a green French area with a terrain bonus of 1. Thionville (56) and
Metz (57) touch it over no river. Saarbrücken (58) is two areas away, in range of both. From Metz,
Nancy (72, green) is over a minor river and Saint-Mihiel (70, yellow) over a major one.
"""

import re

from histwar.designs.germany_at_war.components.catalogue import (
    BOX,
    Components,
)
from histwar.designs.germany_at_war.rules import RULES
from histwar.designs.germany_at_war.sequence import Enter
from histwar.designs.germany_at_war.state import DEAD, POOL, State
from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.engine.masks import CellSet
from histwar.engine.position import WAITING
from tests.designs.driver import Driver

LEADER = {"type": "leader", "faces": "4b;3b;2b;1r", "movement": "5"}
FOCH = {**LEADER, "special": "foch", "army": "fr-reserve"}
CAVALRY = {"type": "cavalry", "movement": "5"}
STATIC = {"special": "static", "movement": "0", "army": "fr-paris"}
_BOXES = {"waiting": WAITING, "pool": POOL, "eliminated": DEAD}


def _block_of(nation, army):
    def block(name, where, kind=None, **changes):
        """Infantry of 4 black dots, but for `kind` and any changes to its sticker or steps."""
        return {
            **dict.fromkeys(("id", "name", "label"), name),
            **dict.fromkeys(("colour", "special", "formations"), ""),
            **{"nation": nation, "type": "infantry", "army": army, "where": where},
            **{"faces": "4b;3b;2b;1b", "movement": "3", "arrives": "1", "provenance": "user"},
            **(kind or {}),
            **changes,
        }

    return block


de, fr = _block_of("Germany", "de-2nd"), _block_of("France", "fr-5th")
gb, be = _block_of("Britain", "gb-bef"), _block_of("Belgium", "be-army")


class Position(Driver):
    """At the start of a side's impulse, with its disc. Fortresses are empty unless `garrisons`."""

    boxes = _BOXES

    def __init__(self, *blocks, side="german", german=(), entente=(), garrisons=None, **more):
        components = Components(BOX.graph, {**BOX.tables, "units": blocks})
        state, number = State(components, tuple(more.pop("options", ()))), components.areas.number
        state.german_ground |= CellSet(map(number.get, german))
        state.german_ground -= CellSet(map(number.get, entente))
        for area, discs in (garrisons or {}).items():
            state.set_garrison(number[area], (components.areas.country[number[area]],) * discs)
        for unit, block in enumerate(blocks):
            state.put(unit, self.boxes.get(block["where"]) or number[block["where"]])
            whole = 0 if block["where"] == "eliminated" else state.steps[unit]
            state.steps[unit] = block.get("steps", whole)
        state.german_ground |= state.present["german"] - state.contested
        state.german_ground -= state.present["entente"] - state.contested
        state.valour |= more.pop("valour", {})
        assert more.keys() <= vars(state).keys()
        vars(state).update({"disc": side, "may_surprise": False, **more})
        state.push(Enter(side, "impulse"))
        self.game = Game("germany-at-war", RULES, state, SeededDice(0))
        assert RULES.faults(self.state) == []

    def do(self, kind, what=None, rolls=None):
        return super().do(kind, what, rolls)

    @property
    def phase(self):
        return self.game.view("both").phase

    def activate(self, *leaders, action="tactical"):
        """Each is a name, or a name and the area that he first moves to."""
        self.do(action)
        for name, *ride in (leader.split() for leader in leaders):
            if self.offered("select"):
                self.do("select", name)
            for area in ride:
                self.do("move", area)
            self.do("activate", name)
        return self.do("end-phase") if self.phase.endswith("activation") else self

    def move(self, names, *areas):
        for name in names.split():
            self.do("select", name)
            for area in areas:
                self.do("move", area)
            if self.offered("halt"):
                self.do("halt")
        return self

    def reach(self, name):
        twin = self.game.copy()
        twin.apply(self.action("select", name))
        return {action.cell for action in twin.legal_actions() if action.kind == "move"}

    def fight(self, area=None, boost="attack"):
        """Ends movement if need be, and fights a battle in which nobody retreats."""
        if self.phase.endswith("movement"):
            self.do("end-phase")
        if self.offered("target"):
            self.do("target", area)
        self.do(boost)
        return self.do("stand") if self.offered("stand") else self

    def take_hits(self):
        while self.offered("take-hits"):
            self.do("take-hits")
        return self

    def pass_twice(self):
        return self.do("pass").do("end-phase").do("pass").do("end-phase")

    @property
    def score(self):
        """The two firepowers in the last battle."""
        return tuple(map(int, re.findall(r"(\d+) against (\d+)", self.said("7.5.1.10"))[-1]))

    def discs(self, area):
        return len(self.state.garrisons.get(self.state.components.areas.number[area], ()))

    def seen_by(self, side):
        pieces = self.game.view(side).pieces
        return {p.id for p in pieces if p.cell and p.side != side and p.symbol != "fort"}


def assault(*blocks, area="48", boost="attack", **more):
    """Every German block engages an area, under a leader who is too far off to help."""
    names = " ".join(b["id"] for b in blocks if b["nation"] == "Germany" and b["where"] != area)
    p = Position(de("L", "58", LEADER), *blocks, **more).activate("L")
    return p.move(names, area).fight(area, boost)
