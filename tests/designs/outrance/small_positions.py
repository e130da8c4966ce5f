"""Small positions. Unless told otherwise, the map is flat and has double track everywhere."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from histwar.designs.outrance import state as boxes
from histwar.designs.outrance.components import catalogue
from histwar.designs.outrance.components.grid import spread, without
from histwar.designs.outrance.components.hexes import ELEVATIONS, IMPASSABLE, Hexes
from histwar.designs.outrance.decisions import Choice
from histwar.designs.outrance.rules import RULES
from histwar.designs.outrance.sequence import Phase
from histwar.designs.outrance.setup import from_history
from histwar.designs.outrance.state import NOT_IN_SCENARIO, State
from histwar.engine.decisions import Action
from histwar.engine.dice import ScriptedDice, SeededDice
from histwar.engine.events import Umpire
from histwar.engine.game import Game, settle
from histwar.engine.graph import Graph
from histwar.engine.view import Prompt
from histwar.sides import SIDES, enemy_of
from tests.designs.driver import Driver

BOXES = {
    "waiting": -1,
    "eliminated": boxes.ELIMINATED,
    "removed": boxes.REMOVED,
    "reserve": boxes.IN_RESERVE,
    "sea": boxes.AT_SEA,
    "England": boxes.IN_ENGLAND,
    "away": boxes.ON_THE_WAY,
    "absent": NOT_IN_SCENARIO,
}
HIGH = ("intense", "intense")


@dataclass(frozen=True)
class Pause(Choice):
    skippable = False

    def actions(self, state):
        return [Action("pause")]

    def resolve(self, state, action, umpire):
        raise AssertionError("The test has run past its phase.")

    def prompt(self, state):
        return Prompt("4.2", "The phase is over.")

    def label(self, state, action):
        return ""


def _changes(features):
    """The fields that they change, by hex and by side."""
    cells, sides = defaultdict(dict), defaultdict(dict)
    for key, words in features.items():
        names = [key[at : at + 5].replace("_", ".") for at in range(1, len(key), 6)]
        for word in words.split("+"):
            if key[0] == "s":
                rivers = ("minor", "major", "great", "grand")
                field = (
                    "tracks" if word.isdigit() else "river_class" if word in rivers else "terrain"
                )
                sides[tuple(sorted(names))][field] = word
            else:
                high = word in ("upland", "foothills", "mountain", "steep mountain")
                cells[names[0]] |= {"elevation": word} if high else {}
                cells[names[0]] |= {} if word == "upland" else {"terrain": word}
    return cells, sides


@cache
def _plain(tracks):
    graph, real = catalogue.BOX.graph, catalogue.BOX.components.hexes
    cells = [{**cell, "terrain": "clear", "elevation": "lowland"} for cell in graph.cells]
    bare = {"river": "", "river_class": "", "terrain": "", "tracks": tracks}
    graph = Graph(cells, ({**side, **bare} for side in graph.side_rows))
    swiss = [real.ids[cell] for cell in real.swiss_border]
    return catalogue.Components(graph, Hexes(graph, swiss), catalogue.BOX.tables)


def _patched(plain, cells, sides):
    """Only the hexes that change are worked out again, as a whole board is slow to build."""
    hexes, number = copy(plain), plain.number
    for name, kind in vars(Hexes).items():
        if isinstance(kind, cached_property):
            vars(hexes).pop(name, None)
    hexes.terrain, hexes.elevation = list(plain.terrain), list(plain.elevation)
    for name, fields in cells.items():
        hexes.terrain[number[name]] = fields.get("terrain", "clear")
        hexes.elevation[number[name]] = ELEVATIONS.index(fields.get("elevation", "lowland"))
    pairs = {hexes.pair_named(*names): fields for names, fields in sides.items()}
    hexes._sides = list(plain._sides)
    for (a, b), fields in pairs.items():
        side = {**plain._sides[a][b], **fields}
        hexes._sides[a], hexes._sides[b] = hexes._sides[a] | {b: side}, hexes._sides[b] | {a: side}
    near = set(hexes.around(hexes.named(*cells, *chain(*sides))))
    hexes._pairs = list(pairs)
    hexes.neighbours = [
        tuple(b for b in others if hexes.side_terrain(a, b) not in IMPASSABLE) if a in near else ()
        for a, others in enumerate(plain.adjacent)
    ]
    hexes._sort_sides()
    for name in ("neighbours", "plain", "awkward", "bridges"):
        merged = list(getattr(plain, name))
        for cell in near:
            merged[cell] = getattr(hexes, name)[cell]
        setattr(hexes, name, merged)
    for name, changed in {
        "supply_sides": hexes.supply_sides,
        "land_sides": hexes._where(lambda side: side["terrain"] != "sea"),
        "open_sides": hexes._where(lambda side: side["terrain"] not in IMPASSABLE),
        "railways": hexes._where(lambda side: int(side["tracks"]) > 0),
        "double_track": hexes._where(lambda side: int(side["tracks"]) > 1),
    }.items():
        setattr(hexes, name, without(getattr(plain, name), hexes.sides(pairs)).plus(changed))
    hexes._pairs = plain._pairs
    hexes.with_rail = spread(hexes.everywhere, hexes.railways)
    hexes.with_double_track = spread(hexes.everywhere, hexes.double_track)
    return hexes


@cache
def flat(tracks=2, **features):
    """Features go by hex, as `h30_50="wooded"`, or by side, as `s30_50_31_50="major"`."""
    if not features:
        return _plain(tracks)
    components = copy(_plain(tracks))
    components.hexes = _patched(components.hexes, *_changes(features))
    return components


def real():
    return catalogue.BOX.components


class Position(Driver):
    """`units` are places by counter: a hex, two hexes with a space between, or a box."""

    boxes = BOXES

    def __init__(self, units, phase="movement", side="entente", turn=10, on=None, **more):
        state = State(on or flat(), "campaign")
        self.game = None
        state.turn, hexes, number = turn, state.hexes, state.components.number
        from_history.set_the_clock(state)
        state.happened, state.flooded, state.trucks, state.dates = set(), False, {}, {}
        state.bases, state.blown_bridges = {"gb-bef": "Le Havre", "be-army": "Antwerp"}, frozenset()
        state.cell = [NOT_IN_SCENARIO] * len(state.cell)
        for name, army in more.pop("army", {}).items():
            state.army[number[name]] = army
        if more.pop("fed", phase in ("attack", "counter-attack")):
            units = {**self._depots(state, units), **units}
        for name, where in units.items():
            unit, train = number[name], number.get(state.counter(number[name]).corps)
            state.put(unit, *(BOXES.get(each) or hexes.number[each] for each in where.split()))
            if train is not None and state.army[train] == state.army[unit]:
                state.corps[unit] = train
        state.armies = {state.army[number[name]] for name in units} - {""}
        state.areas = dict.fromkeys(state.components.armies, hexes.everywhere)
        germans = [hexes.column[state.cell[unit]] for unit in state.on_map("german")]
        line = more.pop("line", min(germans, default=60))
        state.german_ground = hexes.set_of(c for c, at in enumerate(hexes.column) if at >= line)
        state.rails = {each: state.ground(each) & hexes.with_rail for each in SIDES}
        rolls = more.pop("rolls", ())
        self._adjust(state, more)
        self._begin(state, phase, side, rolls)

    @staticmethod
    def _depots(state, units):
        """One for each army, four hexes behind the first of its counters."""
        found = {}
        for name, where in reversed(units.items()):
            unit = state.components.number[name]
            if state.counter(unit).combat and where[0].isdigit():
                column = int(where[:2]) + (4 if name.startswith("de") else -4)
                found[f"{state.army[unit]}-depot"] = f"{column:02}{where[2:5]}"
        return {name: where for name, where in found.items() if name in state.components.number}

    @staticmethod
    def _adjust(state, changes):
        number, cell = state.components.number, state.hexes.number
        for field, value in changes.items():
            if field in ("status", "losses", "debt"):
                for name, amount in value.items():
                    getattr(state, field)[number[name]] = amount
            elif field in ("flipped", "inactive"):
                getattr(state, field).update(number[name] for name in value)
            elif field == "prepared":
                state.prepared |= {number[name]: cell[at] for name, at in value.items()}
            elif field == "trenches":
                state.trenches |= {cell[at]: owner for at, owner in value.items()}
            elif field == "change":
                value(state)
            else:
                assert hasattr(state, field)
                setattr(state, field, value)
        for unit in range(len(state.cell)):
            state.touch(unit)

    def _begin(self, state, phase, side, rolls):
        """`side` is the active one. Play stops when the phase is over."""
        dice = ScriptedDice(rolls)
        umpire = Umpire(dice, self.game._umpire.log if self.game else [])
        state.pending = []
        if isinstance(phase, str):
            Phase(enemy_of(side) if phase.startswith("counter") else side, phase).run(state, umpire)
            state.pending[0] = Pause()
        else:
            state.side = side
            state.push(phase, Pause())
        settle(state, umpire)
        assert dice.unused == []
        self.game = Game("outrance", RULES, state, SeededDice(1), umpire.log)

    def then(self, phase, side=None, turn=None, rolls=()):
        self.state.turn = turn or self.state.turn
        self._begin(self.state, phase, side or self.state.side, rolls)
        return self

    def move(self, name, *cells):
        """Picks a counter up and marches it. It stays in hand if it can do more."""
        self.do("select", name)
        for cell in cells:
            self.do("move" if cell in self.offered("move") else "force march", cell)
        return self

    def reach(self, name):
        """The points that it would have spent on getting to each hex."""
        game = self.game.copy()
        game.apply(Action("select", name))
        costs = game._state.pending[-1]._reach(game._state)[1].cost
        cells = (
            action.cell for action in game.legal_actions() if action.kind in ("move", "force march")
        )
        return {cell: costs[self.state.hexes.number[cell]] for cell in cells}

    def can(self, name, kind):
        game = self.game.copy()
        game.apply(Action("select", name))
        return any(action.kind == kind for action in game.legal_actions())

    def why(self, name, cell):
        game = self.game.copy()
        game.apply(Action("select", name))
        return game.why_not(Action("", cell=cell)).rule

    @property
    def kinds(self):
        return {action.kind for action in self.game.legal_actions()}

    def settle_on(self, *kinds):
        """Gives the first answer of those kinds, for as long as there is one."""
        while action := next((a for a in self.game.legal_actions() if a.kind in kinds), None):
            self.game.apply(action, ())
        return self

    def attack(self, target, intensity=("steady", "steady")):
        """Orders one attack with all that can join it, and goes as far as the roll."""
        if target in self.offered("target"):
            self.do("target", target).do("attack")
        self.settle_on("end", "defend", "keep")
        return self.declare(intensity)

    def declare(self, intensity=("steady", "steady")):
        for side, kind in zip((self.state.side, enemy_of(self.state.side)), intensity, strict=True):
            if self.game.to_move == side and kind in self.kinds:
                self.do(kind)
        return self

    def working(self):
        return {step.rule: step.text for step in self.game.odds(Action("roll")).steps}

    def column(self):
        return self.working()["9.9"].split()[3]

    @property
    def asked(self):
        return self.game.prompt.rule, self.game.prompt.text

    @property
    def buttons(self):
        step = self.state.pending[-1]
        return [step.label(self.state, action) for action in self.game.legal_actions()]

    @property
    def manner(self):
        """Who is asked, whether the other side sees the question, and its standing answer."""
        prompt = self.game.prompt
        return self.game.to_move, prompt.shared, prompt.routine

    def put(self, name, *cells):
        self.state.put(self._unit(name), *(self.state.hexes.number[cell] for cell in cells))
        return self

    def hex(self, cell):
        return self.state.hexes.number[cell]

    def cautions(self, kind, what=None):
        return self.state.pending[-1].caution(self.state, self.action(kind, what))

    def name(self, name):
        return self.state.name(self._unit(name))

    def place(self, cell):
        return self.state.place_name(self.state.hexes.number[cell])

    def force(self, *names):
        return tuple(map(self._unit, names))

    def distance(self, one, other):
        hexes = self.state.hexes
        return hexes.distance(hexes.number[one], hexes.number[other])

    def status(self, *names):
        return [self.state.status[self._unit(name)] for name in names]

    def losses(self, *names):
        return [self.state.losses[self._unit(name)] for name in names]

    def cells(self, name):
        return {self.state.hexes.ids[cell] for cell in self.state.cells_of(self._unit(name))}

    def is_flipped(self, name):
        return self._unit(name) in self.state.flipped

    def army(self, name):
        return self.state.army[self._unit(name)]

    def trace(self, name):
        side = self.state.side_of(self._unit(name))
        return next(trace for trace in self.game.supply(side) if trace.piece == name)
