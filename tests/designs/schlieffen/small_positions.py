"""Small positions for testing one rule at a time.

The made-up map has rows 10 to 20 and columns 01 to 14. Column 01 is its east edge. Hexes of one row
follow each other, and those around 1505 are 1504, 1404, 1405, 1506, 1605 and 1604, in that order.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from histwar import Action
from histwar.designs.schlieffen import DESIGN
from histwar.designs.schlieffen.adapters.battle_map import open_field
from histwar.designs.schlieffen.components.catalogue import (
    BOX,
    Components,
)
from histwar.designs.schlieffen.decisions import Choice
from histwar.designs.schlieffen.sequence import EndOfTurn, Phase
from histwar.designs.schlieffen.state import (
    ELAN,
    ELIMINATED,
    FATIGUED,
    NORMAL,
    REMOVED,
    WITHDRAWN,
    State,
)
from histwar.engine.decisions import Task
from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.engine.position import WAITING
from histwar.engine.view import Prompt
from tests.designs.driver import Driver, named

HQ = {"type": "headquarters", "combat": "2"}
DEPOT = {"type": "depot", "combat": "0", "movement": "2"}
FORT = {"type": "fort", "combat": "4;3;2;1", "movement": "0"}
CITY = {"terrain": "city"}
FORTRESS = {"terrain": "city", "heavy_fortress": True}
_BOXES = {"waiting": WAITING, "eliminated": ELIMINATED, "removed": REMOVED, "withdrawn": WITHDRAWN}
_MORALE = {"fatigued": FATIGUED, "normal": NORMAL, "elan": ELAN}


def _counter_of(nation):
    def counter(name, where, kind=None, **changes):
        """A 4-4 corps, but for `kind` and any changes to its face, steps, morale or supply."""
        return {
            **dict.fromkeys(("id", "name", "label"), name),
            **{"nation": nation, "type": "infantry", "army": nation, "where": where},
            **{"combat": "4;2", "movement": "4", "setup": where, "arrives": "1"},
            **{"formations": "", "provenance": "user", "morale": "normal", "supply": "supplied"},
            **(kind or {}),
            **changes,
        }

    return counter


de, fr, gb, be = map(_counter_of, ("Germany", "France", "Britain", "Belgium"))


def row(number, first, last):
    return [f"{number}{column:02}" for column in range(first, last + 1)]


def track(*cells):
    return list(pairwise(cells))


def country(name, cells):
    return {cell: {"country": name} for cell in cells}


@cache
def _field(ground):
    return open_field(range(10, 21), range(1, 15), *json.loads(ground))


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


@dataclass
class _OnePhase(Task):
    task: Task

    def run(self, state, umpire):
        self.task.run(state, umpire)
        state.pending[:] = [
            _Pause() if isinstance(step, Phase | EndOfTurn) else step for step in state.pending
        ]


class Position(Driver):
    """One phase, and no further. Every die has to be given, so a test says how many it takes."""

    boxes = _BOXES

    def __init__(self, *counters, side="german", phase="movement", rolls=(), real=False, **more):
        ground = [more.pop("ground", {}), more.pop("rivers", ()), more.pop("railways", ())]
        graph = BOX.graph if real else _field(json.dumps(ground))
        state = State(Components(graph, {**BOX.tables, "units": counters}), more.pop("fog", False))
        number = state.components.hexes.number
        state.german_ground |= {number[cell] for cell in more.pop("german", ())}
        state.german_ground -= {number[cell] for cell in more.pop("entente", ())}
        for unit, counter in enumerate(counters):
            cell = _BOXES.get(counter["where"]) or number[counter["where"]]
            state.put(unit, cell)
            if cell >= 0 and state.holder(cell) != state.counter(unit).side:
                state.german_ground ^= {cell}
            whole = 0 if cell in (ELIMINATED, REMOVED) else state.steps[unit]
            state.steps[unit] = counter.get("steps", whole)
            state.morale[unit], state.supply[unit] = _MORALE[counter["morale"]], counter["supply"]
        assert more.keys() <= vars(state).keys()
        vars(state).update({"turn": 2, **more})
        state.push(_Pause(), _OnePhase(EndOfTurn() if phase == "end" else Phase(side, phase)))
        self.game = Game("schlieffen", DESIGN.rules, state, SeededDice(0))
        self.do("go", rolls=rolls)

    def move(self, name, *cells):
        self.do("select", name)
        for cell in cells:
            self.do("move", cell)
        return self.do("halt") if self.offered("halt") else self

    def attack(self, cell):
        return self.do("target", cell).do("attack")

    @property
    def phase_is_over(self):
        return bool(self.offered("go"))

    def morale(self, *names):
        return [named(_MORALE, self.state.morale[self._unit(name)]) for name in names]

    def in_command(self, name):
        piece = next(p for p in self.game.view("both").pieces if p.id == name)
        return "out of command" not in piece.status


def combat(*counters, **more):
    return Position(*counters, phase="combat", **more)
