"""Draws a Snapshot, with the place names, as one image, and remembers what can be clicked."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from histwar.render import arrows, game_symbols, labels, palette, svg, symbols
from histwar.render.board_layer import cell_numbers, stack_km
from histwar.render.counter_placement import CounterPlacer
from histwar.render.frame import Frame
from histwar.render.placement import Box, FreeSpace, Spot, beside
from histwar.render.stack_layout import draw_stack
from histwar.staging.snapshot import Snapshot

# A counter that is this far from its true place is tied to it with a line.
LEADER_FROM_PIXELS = 34
CAPTIONS_FROM_ZOOM = 7


class DayLayer:
    def __init__(self, frame: Frame, shot: Snapshot, design: str | None) -> None:
        self.frame = frame
        self._shot = shot
        self.space = FreeSpace()
        self.targets: list[tuple[Box, str, str]] = []
        # Whatever is placed first gets the best room. What is listed last is drawn on top.
        marks = list(self._railheads_and_cuts())
        across = stack_km(design) * frame.pixels_per_km if design and shot.stacks else 0
        stacks = list(self._stacks(across))
        cities = list(labels.town_labels(frame, self.space, 1, reach=0.7 * across))
        battles = list(self._battles())
        leaders, counters = self._counters()
        lengths = list(self._road_lengths())
        names = list(labels.town_labels(frame, self.space, 2, reach=0.45 * across))
        names += labels.town_labels(frame, self.space, 3)
        names += labels.river_labels(frame, self.space)
        names += labels.town_labels(frame, self.space, 4)
        names += cell_numbers(frame, self.space, design) if design else ()
        names += labels.region_labels(frame, self.space)
        parts = [*self._ground(), *self._lines(), *leaders, *marks, *names, *cities, *lengths]
        parts += [*counters, *stacks, *self._attacks(across), *battles]
        self.image = frame.image("".join([svg.PATTERNS, *parts]))

    def target_at(self, lon: float, lat: float) -> tuple[str, str] | None:
        """The kind ("counter", "piece" or "battle") and id of what is drawn at a point."""
        x, y = self.frame.pixels((lon, lat))
        pointer = Box(x, y, 2, 2)
        return next(((kind, id_) for box, kind, id_ in self.targets if box.overlaps(pointer)), None)

    def _ground(self) -> Iterator[str]:
        path = self.frame.path
        shot = self._shot
        for holder, shape in shot.held.items():
            yield symbols.held(path([shape]), holder)
        for side, shape in shot.gained.items():
            yield symbols.gained(path([shape]), side)
        for shade in shot.shades:
            yield svg.fill(path([shade.shape]), shade.colour, shade.opacity)
        yield svg.fill(path(shot.floods), palette.WATER, 0.75)
        for order, shape in enumerate(shot.zones.values()):
            yield game_symbols.zone(path([shape]), order)
        for tone, cells in shot.highlights.items():
            yield game_symbols.highlight(path(cells), tone)

    def _lines(self) -> Iterator[str]:
        path = self.frame.path
        shot = self._shot
        yield symbols.broken_railway(path(shot.broken_railways))
        yield svg.stroke(path(shot.cut_railways), palette.INK, 3)
        for line in shot.supply:
            if len(line.rail) > 1:
                yield symbols.supply_by_rail(path([shapely.LineString(line.rail)]), line.side)
        for line in shot.supply:
            if line.road:
                yield symbols.supply_by_road(path([line.road]), line.side, line.supplied)
        yield symbols.pocket(path(shot.pockets))
        for ring in shot.rings:
            yield svg.stroke(path([ring.shape]), ring.colour, 4, opacity=ring.opacity)
        yield game_symbols.benchmark(path(shot.benchmark))
        yield game_symbols.ghost(path(shot.ghost))
        yield game_symbols.link(path([shapely.LineString(ends) for ends in shot.links]))
        yield game_symbols.march(path([shapely.LineString(way) for way in shot.marches]))
        for state, shape in shot.front.items():
            yield symbols.front(path([shape]), state)
        for arrow in shot.arrows:
            yield arrows.shaft(path([arrows.curve(arrow)]), arrow.side, arrow.kind)
            x, y = self.frame.pixels(arrow.places[-1])
            yield arrows.head(x, y, arrows.heading(arrow), arrow.side, arrow.kind)

    def _stacks(self, across: float) -> Iterator[str]:
        # From south to north, so that no pile covers the tags at the foot of another.
        for stack in sorted(self._shot.stacks, key=lambda stack: stack.position[1]):
            x, y = self.frame.pixels(stack.position).tolist()
            if self.frame.shows(x, y):
                drawing, boxes = draw_stack(stack, x, y, across)
                self.targets += [(self.space.take(box), "piece", id_) for box, id_ in boxes]
                yield drawing

    def _attacks(self, across: float) -> Iterator[str]:
        for ends in self._shot.attacks:
            (x, y), (to_x, to_y) = self.frame.pixels(ends).tolist()
            yield game_symbols.attack(x, y, to_x, to_y, across)

    def _middle(self, line: shapely.Geometry) -> Spot:
        x, y = self.frame.pixels(line.interpolate(0.5, normalized=True).coords[0])
        return x, y

    def _railheads_and_cuts(self) -> Iterator[str]:
        for line in (line for line in self._shot.supply if line.rail):
            x, y = self.frame.pixels(line.rail[-1])
            yield symbols.railhead(x, y, line.side)
        for letter, place in self._shot.flags:
            x, y = self.frame.pixels(place).tolist()
            box = self.space.take(Box(x, y, 26, 26))
            yield game_symbols.tag(letter, box.x, box.y, 20)
        for arrow in self._shot.arrows:
            x, y = self.frame.pixels(arrow.places[-1]).tolist()
            self.space.take(Box(x, y, 14, 14))
        for place in self._shot.demolitions:
            yield symbols.demolition(*self.frame.pixels(place))
        for railway in self._shot.cut_railways:
            box = self.space.take(Box(*self._middle(railway), 20, 20))
            yield symbols.cut(box.x, box.y)

    def _road_lengths(self) -> Iterator[str]:
        for line in self._shot.supply:
            if line.road and line.label and not line.supplied:
                x, y = self._middle(line.road)
                width = svg.text_width(line.label, 13, True) + 6
                spots = [(x, y), *beside(x, y, width, 16, 4), *beside(x, y, width, 16, 20)]
                if box := self.space.first_free(spots, width, 16):
                    yield symbols.warning(line.label, box.x, box.y, width)

    def _battles(self) -> Iterator[str]:
        placed = []
        for battle in self._shot.battles:
            x, y = self.frame.pixels(battle.position).tolist()
            spots = [(x, y), *(s for gap in (2, 8, 16, 28) for s in beside(x, y, 24, 24, gap))]
            box = self.space.first_free(spots, 24, 24) if self.frame.shows(x, y) else None
            if box:
                self.targets.append((box, "battle", battle.name))
                placed.append((battle, box))
                yield symbols.battle(box.x, box.y, battle.current)
        named = [(battle, mark) for battle, mark in placed if battle.name]
        for battle, mark in named if self.frame.zoom >= 7.5 else ():
            width = svg.text_width(battle.name, 13, bold=True) + 2
            if box := self.space.first_free(beside(mark.x, mark.y, width, 15, 12.5), width, 15):
                self.targets.append((box, "battle", battle.name))
                colour = palette.FRONT if battle.current else palette.FAINT_INK
                yield svg.text(battle.name, box.x, box.y, 13, colour, bold=True, halo="#fff")

    def _counters(self) -> tuple[list[str], list[str]]:
        leaders = []
        counters = []
        front = shapely.GeometryCollection(list(self._shot.front.values()))
        pockets = shapely.union_all(self._shot.pockets)
        placer = CounterPlacer(self.space, *shapely.transform([front, pockets], self.frame.pixels))
        for unit in self._shot.counters:
            x, y = self.frame.pixels(unit.position).tolist()
            if self.frame.zoom < CAPTIONS_FROM_ZOOM:
                unit = replace(unit, caption="")
            box = placer.place(unit, x, y) if self.frame.shows(x, y) else None
            if box:
                self.targets.append((box, "counter", unit.id))
                counters.append(symbols.counter(unit, box.x, box.y))
                if max(abs(box.x - x), abs(box.y - y)) > LEADER_FROM_PIXELS:
                    tie = f"M{x:.0f} {y:.0f}L{box.x:.0f} {box.y:.0f}"
                    leaders.append(svg.stroke(tie, palette.INK, 0.8, opacity=0.55))
        return leaders, counters
