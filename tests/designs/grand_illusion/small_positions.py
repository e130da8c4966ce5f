"""Small positions on the real map, for testing one rule at a time.

Most are fought over 75, a French hex with no terrain modifier. The German hexes 84 and 85 touch it,
and so do the French 66, 67, 74 and 76. It is turn 7, when few special rules apply.
"""

import re

from histwar import Action
from histwar.designs.grand_illusion import sequence
from histwar.designs.grand_illusion.campaign.administration import Administration
from histwar.designs.grand_illusion.campaign.command import Segment
from histwar.designs.grand_illusion.components.catalogue import (
    BOX,
    Components,
)
from histwar.designs.grand_illusion.components.counters import COLUMNS
from histwar.designs.grand_illusion.components.hexes import numbered
from histwar.designs.grand_illusion.decisions import Choice
from histwar.designs.grand_illusion.rules import RULES
from histwar.designs.grand_illusion.state import DEAD, REMOVED, State
from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.engine.position import WAITING
from histwar.engine.view import Prompt
from tests.designs.driver import Driver

DIVISION = {"size": "division", "strength": "2;1"}
BRIGADE = {"size": "brigade", "strength": "1;1"}
CAVALRY = {"type": "cavalry", "size": "division", "strength": "2;1", "movement": "4;1"}
HQ = {"type": "headquarters", "size": "", "strength": "0;0", "movement": "3;2"}
GUNS = {"type": "artillery", "size": "", "strength": "4;0", "movement": "1;1"}
FORT = {"type": "fort", "size": "", "strength": "4;3;2;1", "movement": "0"}
# Two dice for each result of the Fortunes of War, by their sum.
FORTUNE = {total: (total // 2, total - total // 2) for total in range(2, 13)}
_BOXES = {"waiting": WAITING, "eliminated": DEAD, "removed": REMOVED}


def _counter_of(nation):
    def counter(name, where, kind=None, **changes):
        """An infantry corps of 4, but for `kind` and any changes to its face or steps."""
        return {
            **dict.fromkeys(COLUMNS, ""),
            **dict.fromkeys(("id", "name", "label"), name),
            **{"nation": nation, "type": "infantry", "size": "corps", "where": where},
            **{"strength": "4;2", "movement": "2;1", "arrives": "1"},
            "setup": where if where.isdigit() else "?",
            **(kind or {}),
            **changes,
        }

    return counter


de, fr, gb, be = map(_counter_of, ("Germany", "France", "Britain", "Belgium"))


def several(nation, names, where, kind=None, **changes):
    return [nation(name, where, kind, **changes) for name in names]


class _Pause(Choice):
    skippable = False

    def actions(self, state):
        return [Action("go")]

    def resolve(self, state, action, umpire):
        pass

    def prompt(self, state):
        return Prompt("", "Paused.")

    def label(self, state, action):
        return "Go"


class Position(Driver):
    """One phase, and no further. Every die has to be given, so a test says how many it takes."""

    boxes = _BOXES

    def __init__(self, *counters, side="german", phase="action", rolls=(), german=(), **more):
        components = Components(BOX.graph, {**BOX.tables, "units": counters})
        state = State(components, more.pop("scenario", "campaign"), tuple(more.pop("options", ())))
        state.german_ground |= numbered(*german)
        state.german_ground -= numbered(*more.pop("entente", ()))
        for unit, counter in enumerate(counters):
            state.put(unit, _BOXES.get(counter["where"]) or int(counter["where"]) - 1)
            whole = 0 if counter["where"] == "eliminated" else state.steps[unit]
            state.steps[unit] = counter.get("steps", whole)
        state.besieged = numbered(*more.pop("besieged", ()))
        ours, theirs = state.holding("german"), state.holding("entente")
        state.german_ground = (state.german_ground | (ours - theirs)) - (theirs - ours)
        usual = {"caps": 5, "mandated": 0, "points": 0, "withdrew": 1}
        for name, value in usual.items():
            vars(state)[name] = {"german": value, "entente": value, **more.pop(name, {})}
        state.trenches = {cell - 1: level for cell, level in more.pop("trenches", {}).items()}
        assert more.keys() <= vars(state).keys()
        vars(state).update({"turn": 7, "danger_turn": 1, "rail_repaired": True, **more})
        steps = {
            "turn": [sequence.BeginTurn()],
            "reinforcement": [sequence.Reinforce(side)],
            "action": [Segment(side), sequence.EndActions()],
            "strategic": [sequence.Entrain(side)],
            "administration": [Administration()],
        }
        state.push(_Pause(), *steps[phase], _Pause())
        self.game = Game("grand-illusion", RULES, state, SeededDice(0))
        self.do("go", rolls=rolls)

    @property
    def rule(self):
        return self.game.view("both").prompt.rule

    @property
    def phase_is_over(self):
        return bool(self.offered("go"))

    def march(self, start, *cells):
        """Activates a hex, and moves everyone in it."""
        self.do("select", start)
        for cell in cells:
            self.do("move", cell)
        return self.do("halt") if self.offered("halt") else self

    def reach(self, start):
        twin = self.game.copy()
        twin.apply(self.action("select", start))
        return {action.cell for action in twin.legal_actions() if action.kind == "move"}

    def engage(self, fortune=8, kind="attack"):
        return self.do(kind, rolls=FORTUNE[fortune])

    def line_up(self):
        """Takes every suggestion, as far as the fire."""
        while self.rule.startswith("9.2"):
            self.game.apply(self.game.legal_actions()[0], ())
        return self

    def place(self, names, space=None):
        first, *partner = names.split()
        self.do("select", first)
        if partner:
            self.do("pair", partner[0])
        if space is not None and self.offered(f"space-{space}"):
            self.do(f"space-{space}")
        return self

    def fire(self, *rolls):
        return self.line_up().do("fire", rolls=rolls)

    def fight(self, *rolls, fortune=8):
        return self.engage(fortune).fire(*rolls).do("conclude")

    @property
    def board(self):
        """Its rows from the defender's reserve to the attacker's, with the names in each space."""
        rows = self.game.view("both").board.rows.values()
        return [["".join(piece.id for piece in space.pieces) for space in row] for row in rows]

    @property
    def needed(self):
        """The die that each shot needed, in order."""
        texts = " ".join(event.text for event in self.game.log("both"))
        return list(map(int, re.findall(r"needing (\d)", texts)))

    @property
    def asked(self):
        return self.game.view("both").prompt.text

    @property
    def buttons(self):
        return [self.game.describe(action) for action in self.game.legal_actions()]

    def button(self, kind, what=None):
        return self.game.describe(self.action(kind, what))

    def why_not(self, kind, what=None):
        return self.game.why_not(self.action(kind, what)).text

    def hex_name(self, number):
        return self.state.place_name(number - 1)

    def track(self, name):
        return self.game.view("both").tracks[name]


def assault(*counters, start="85", target="75", **more):
    return Position(*counters, **more).march(start, target)
