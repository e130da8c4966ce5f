"""A position as JSON. The fields of a design's State and of its pending steps are the format."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Generic, TypeVar, get_args, get_origin

from histwar.engine.catalogue import Catalogue
from histwar.engine.position import BoardPosition
from histwar.engine.saving.codec import Cell, Codec, Unit, stored_fields

P = TypeVar("P", bound=BoardPosition[Any])
WHERE = "the position"


def stored_name(step: type) -> str:
    """A pending step that has been renamed keeps its old name in files, as `stored_as`."""
    return vars(step).get("stored_as", step.__name__)


class Serializer(Generic[P]):
    """`steps` are all that can be pending. `boxes` names the places off the map, by number."""

    def __init__(self, kind: type[P], steps: Iterable[Any], boxes: Mapping[int, str]) -> None:
        self._kind: Any = kind
        self.steps = {stored_name(step): step for step in steps}
        self.box_names = boxes
        self.box_numbers = {name: number for number, name in boxes.items()}
        self._codec = lru_cache(maxsize=8)(self.make_codec)

    def make_codec(self, components: Any) -> Codec:
        return Codec([piece.id for piece in components.pieces], components.graph.ids)

    def encode(self, state: P) -> dict[str, Any]:
        codec = self._codec(state.components)
        pending = [
            {"kind": stored_name(type(step)), **codec.encode(step, type(step))}
            for step in state.pending
        ]
        places = self.encode_places(state, codec)
        return {**codec.encode(state, self._kind), **places, "pending": pending}

    def decode(self, data: Mapping[str, Any], components: Catalogue) -> P:
        """Raises ValueError if the data is no position."""
        codec = self._codec(components)
        values = codec.decode_fields(data, self._kind, WHERE)
        required = (field.name for field in stored_fields(self._kind) if field.required)
        state = self._kind(components, **{name: values[name] for name in required})
        self.decode_places(state, data, codec)
        vars(state).update(values)
        self.finish(state)
        state.pending = self._decode_pending(data.get("pending"), codec)
        return state

    def _decode_pending(self, data: Any, codec: Codec) -> list[Any]:
        if not isinstance(data, list):
            raise ValueError("it does not say what is to be done next")
        pending = []
        for step in data:
            name = step.get("kind") if isinstance(step, Mapping) else None
            if not isinstance(name, str) or name not in self.steps:
                raise ValueError(f"it waits for an unknown step, {name!r:.40}")
            pending.append(codec.decode(step, self.steps[name], name))
        return pending

    def encode_places(self, state: Any, codec: Codec) -> dict[str, Any]:
        """A row for each counter: stack by stack from the bottom up, then those off the map."""
        units = [unit for _, stack in sorted(state.stacks.items()) for unit in stack]
        units += [unit for unit, cell in enumerate(state.cell) if cell < 0]
        rows = []
        for unit in units:
            cell = state.cell[unit]
            row = {
                "id": codec.encode(unit, Unit),
                "cell": codec.encode(cell, Cell) if cell >= 0 else None,
                "box": self.box_names.get(cell),
            }
            for field in stored_fields(self._kind, "unit"):
                column = getattr(state, field.name)
                value = column.get(unit) if isinstance(column, dict) else column[unit]
                row[field.key] = codec.encode(value, get_args(field.hint)[-1])
            rows.append(row)
        return {"units": rows}

    def decode_places(self, state: Any, data: Mapping[str, Any], codec: Codec) -> None:
        rows = data.get("units")
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ValueError("its counters are unreadable")
        units = [codec.decode(row.get("id"), Unit, WHERE) for row in rows]
        if sorted(units) != list(range(len(state.cell))):
            raise ValueError("it does not hold each counter exactly once")
        for unit, row in zip(units, rows, strict=True):
            name = state.name(unit)
            if row.get("cell") is not None and row.get("box") is None:
                state.put(unit, codec.decode(row["cell"], Cell, name))
            elif row.get("cell") is None and row.get("box") in list(self.box_numbers):
                state.put(unit, self.box_numbers[row["box"]])
            else:
                raise ValueError(f"{name} must be either on the map or in a box")
            for field in stored_fields(self._kind, "unit"):
                # A dict has no entry for a counter whose value is null.
                if row.get(field.key) is not None or get_origin(field.hint) is not dict:
                    value = codec.decode(row.get(field.key), get_args(field.hint)[-1], name)
                    getattr(state, field.name)[unit] = value

    def finish(self, state: P) -> None:
        """Works out again whatever follows from the stored fields."""
