"""A layer of the map as plain data, which the browser and the printer both draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from histwar.render import svg
from histwar.render.placement import Box, FreeSpace, Spot

# Labels are given room in this order.
CITY, WARNING, BATTLE, TOWN, SMALL_TOWN, RIVER, VILLAGE, CELL, REGION = range(9)


class Patch(NamedTuple):
    """A box about a sprite's spot that labels keep clear of. It can be clicked if it has a kind."""

    box: Box
    kind: str = ""
    id: str = ""


class Sprite(NamedTuple):
    """It is the same size at any zoom, and is drawn about (0, 0)."""

    drawing: str
    spot: Spot
    patches: Sequence[Patch] = ()
    # The same from day to day, if it is to glide.
    key: str = ""


class Label(NamedTuple):
    """It goes at the first of its offsets that has room, or else is left off."""

    drawing: str
    spot: Spot
    size: tuple[float, float]
    offsets: Sequence[Spot]
    rank: int
    # A town's dot, and its width. Unless it is `always` named, a town whose dot is covered is not.
    dot: str = ""
    dot_size: float = 0
    always: bool = False
    # Of labels that share one, only the first with room is drawn.
    group: str = ""


@dataclass
class Drawing:
    """Spots are in the pixels of the frame that it was drawn for."""

    # SVG, from the bottom up.
    shapes: list[str] = field(default_factory=list)
    # Marks go under the labels, and pieces over them.
    marks: list[Sprite] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    pieces: list[Sprite] = field(default_factory=list)
    # A small picture for a corner.
    inset: str = ""

    @property
    def patches(self) -> Iterator[Patch]:
        """In the frame's pixels."""
        for sprite in (*self.marks, *self.pieces):
            x, y = sprite.spot
            for patch in sprite.patches:
                yield patch._replace(box=patch.box._replace(x=x + patch.box.x, y=y + patch.box.y))


def _at(drawing: str, x: float, y: float) -> str:
    return svg.group(drawing, f"translate({x:.1f} {y:.1f})")


def placed(labels: Sequence[Label], space: FreeSpace) -> Iterator[str]:
    """label_room.js does the same, for the part that is in view."""
    groups = set()
    for label in sorted(labels, key=lambda each: each.rank):
        x, y = label.spot
        dot = Box(x, y, label.dot_size, label.dot_size)
        uncovered = bool(label.dot) and space.is_free(dot)
        if label.group in groups or (label.dot and not uncovered and not label.always):
            continue
        if box := space.first_free(((x + dx, y + dy) for dx, dy in label.offsets), *label.size):
            if label.group:
                groups.add(label.group)
            if uncovered:
                space.take(dot)
                yield _at(label.dot, x, y)
            yield _at(label.drawing, box.x, box.y)


def flattened(layers: Sequence[Drawing], space: FreeSpace | None = None) -> str:
    """As SVG, for a picture. `space` is left with the room that everything took."""
    space = space or FreeSpace()
    parts = [svg.PATTERNS]
    for layer in layers:
        parts += [*layer.shapes, *(_at(each.drawing, *each.spot) for each in layer.marks)]
        for patch in layer.patches:
            space.take(patch.box)
    parts += placed([label for layer in layers for label in layer.labels], space)
    parts += [_at(each.drawing, *each.spot) for layer in layers for each in layer.pieces]
    return "".join(parts)
