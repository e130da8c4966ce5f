"""Turns dataclasses into JSON and back, by their type annotations.

Pieces and cells are small integers in play. They are stored by id, which outlasts any renumbering.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

Unit = Annotated[int, "counter"]
Cell = Annotated[int, "cell"]
_COLLECTIONS = (tuple, list, set, frozenset)

# A field's metadata may say that it is not stored, or is stored in each counter's row.
NOT_STORED = {"place": "nowhere"}
FOR_EACH_UNIT = {"place": "unit"}


def stored_as(key: str) -> dict[str, str]:
    """The metadata of a field that has been renamed, and keeps its old name in files."""
    return {"key": key}


@dataclass(frozen=True)
class Converted:
    """Annotates a type that files hold as another."""

    hint: Any
    store: Callable[[Any], Any]
    restore: Callable[[Any], Any]


class StoredField(NamedTuple):
    name: str
    key: str
    hint: Any
    # One that has a default can be newer than the file.
    required: bool


@cache
def stored_fields(kind: Any, place: str = "record") -> tuple[StoredField, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(
        StoredField(
            name=field.name,
            key=field.metadata.get("key", field.name),
            hint=hints[field.name],
            required=field.default is MISSING and field.default_factory is MISSING,
        )
        for field in fields(kind)
        if field.metadata.get("place", "record") == place
    )


def _unless_none(hint: Any) -> Any:
    return next(option for option in get_args(hint) if option is not NoneType)


class Codec:
    def __init__(self, units: Sequence[str] = (), cells: Sequence[str] = ()) -> None:
        self._ids = {"counter": units, "cell": cells}
        self._numbers = {
            what: {name: number for number, name in enumerate(ids)}
            for what, ids in self._ids.items()
        }

    def encode(self, value: Any, hint: Any) -> Any:
        origin = get_origin(hint)
        arguments = get_args(hint)
        if value is None:
            return None
        if origin is Annotated:
            note = arguments[1]
            if isinstance(note, Converted):
                return self.encode(note.store(value), note.hint)
            return self._ids[note][value]
        if origin in (Union, UnionType):
            return self.encode(value, _unless_none(hint))
        if origin in _COLLECTIONS:
            items = value if origin in (tuple, list) else sorted(value)
            if arguments[0] in (int, str):
                return list(items)
            return [self.encode(item, arguments[0]) for item in items]
        if origin is dict:
            # As pairs, which keep their order in any program that reads JSON.
            keys, values = arguments
            return [[self.encode(k, keys), self.encode(v, values)] for k, v in value.items()]
        if is_dataclass(hint):
            return {
                field.key: self.encode(getattr(value, field.name), field.hint)
                for field in stored_fields(value.__class__)
            }
        return value

    def decode(self, data: Any, hint: Any, where: str) -> Any:
        """Raises ValueError, whose message begins with `where`."""
        origin = get_origin(hint)
        arguments = get_args(hint)
        if origin in (Union, UnionType):
            return None if data is None else self.decode(data, _unless_none(hint), where)
        if origin is Annotated:
            note = arguments[1]
            if isinstance(note, Converted):
                return note.restore(self.decode(data, note.hint, where))
            if isinstance(data, str) and data in self._numbers[note]:
                return self._numbers[note][data]
            raise ValueError(f"{where} names an unknown {note}, {data!r:.40}")
        if origin in _COLLECTIONS and isinstance(data, list):
            return origin(self.decode(item, arguments[0], where) for item in data)
        if origin is dict and isinstance(data, list):
            keys, values = arguments
            return {self.decode(k, keys, where): self.decode(v, values, where) for k, v in data}
        if isinstance(hint, type) and is_dataclass(hint) and isinstance(data, Mapping):
            return hint(**self.decode_fields(data, hint, where))
        if (origin is Literal and data in arguments) or type(data) is hint:
            return data
        raise ValueError(f"{where} cannot be {data!r:.40}")

    def decode_fields(self, data: Mapping[str, Any], kind: type, where: str) -> dict[str, Any]:
        values = {}
        for field in stored_fields(kind):
            if field.key in data:
                values[field.name] = self.decode(
                    data[field.key], field.hint, f"{where}.{field.key}"
                )
            elif field.required:
                raise ValueError(f"{where} has no {field.key}")
        return values
