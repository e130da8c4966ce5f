"""Drawings as the compressed JSON that the browser's map reads."""

import json
import re
import zlib
from typing import Any

from histwar.render import europe, svg
from histwar.render.drawing import Drawing, Label, Sprite
from histwar.render.frame import SHEET_ZOOM, Sheet

_PATH = re.compile(r'(?<= d=")([^"]{24,})')
_EMPTY_PATH = re.compile(r'<path d=""[^>]*/>')


def sheet_data() -> dict[str, Any]:
    whole = Sheet.at(SHEET_ZOOM)
    inset = {"inset": [europe.WIDTH, europe.HEIGHT], "insetName": europe.NAME}
    return {**vars(whole), "patterns": svg.PATTERNS, **inset}


class Packer:
    """Each text is stored once, however many of its drawings use it."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {"": 0}

    def text(self, text: str) -> int:
        return self._numbers.setdefault(text, len(self._numbers))

    def _sprite(self, sprite: Sprite, sheet: Sheet) -> list[Any]:
        patches = [[*map(round, box), kind, id_] for box, kind, id_ in sprite.patches]
        spot = sheet.on_the_sheet(*sprite.spot)
        return [self.text(sprite.drawing), *spot, self.text(json.dumps(patches)), sprite.key]

    def _label(self, label: Label, sheet: Sheet) -> list[Any]:
        offsets = json.dumps([[round(dx, 1), round(dy, 1)] for dx, dy in label.offsets])
        return [
            self.text(label.drawing),
            *sheet.on_the_sheet(*label.spot),
            *(round(each, 1) for each in label.size),
            self.text(offsets),
            label.rank,
            self.text(label.dot),
            label.dot_size,
            label.always,
            label.group,
        ]

    def drawing(self, drawing: Drawing, sheet: Sheet) -> dict[str, Any]:
        shapes = _EMPTY_PATH.sub("", "".join(drawing.shapes))
        return {
            "shapes": [self.text(part) for part in _PATH.split(shapes)],
            "marks": [self._sprite(each, sheet) for each in drawing.marks],
            "labels": [self._label(each, sheet) for each in drawing.labels],
            "pieces": [self._sprite(each, sheet) for each in drawing.pieces],
            "inset": self.text(drawing.inset),
        }

    def packed(self, items: dict[str, Any], effort: int = 6) -> bytes:
        content = {"texts": list(self._numbers), "items": items}
        text = json.dumps(content, separators=(",", ":"), ensure_ascii=False)
        return zlib.compress(text.encode(errors="replace"), effort)


def packed_alone(drawing: Drawing, sheet: Sheet) -> bytes:
    """For a notebook, which wants it soon more than small."""
    packer = Packer()
    return packer.packed({"drawing": packer.drawing(drawing, sheet)}, effort=2)
