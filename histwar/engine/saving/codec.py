"""Turns a position's dataclasses into JSON and back, by their type annotations.

Pieces and cells are small integers in play. They are stored by id, which outlasts any renumbering.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

Unit = Annotated[int, "counter"]
Cell = Annotated[int, "cell"]
_COLLECTIONS = (tuple, list, set, frozenset)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}


def stored_name(kind: type) -> str:
    """A pending step that has been renamed keeps its old name in files, as `stored_as`."""
    return vars(kind).get("stored_as", kind.__name__)


@cache
def _keys(kind: Any) -> dict[str, str]:
    """So does a field, in its metadata."""
    return {field.name: field.metadata.get("stored_as", field.name) for field in fields(kind)}


def _is_required(field: Field[Any]) -> bool:
    return field.default is MISSING


def _unless_none(hint: Any) -> Any:
    return next(option for option in get_args(hint) if option is not NoneType)


class Codec:
    """`kinds` are the tasks and decisions that can be pending. Each is stored under its name."""

    def __init__(self, units: Sequence[str], cells: Sequence[str], kinds: Iterable[type]) -> None:
        self._ids = {"counter": units, "cell": cells}
        self._numbers = {
            what: {name: number for number, name in enumerate(ids)}
            for what, ids in self._ids.items()
        }
        self._kinds = {stored_name(kind): kind for kind in kinds}

    def encode(self, value: Any, hint: Any) -> Any:
        origin = get_origin(hint)
        if value is None:
            return None
        if origin is Annotated:
            return self._ids[get_args(hint)[1]][value]
        if origin in (Union, UnionType):
            return self.encode(value, _unless_none(hint))
        if origin in _COLLECTIONS:
            item_hint, items = (
                get_args(hint)[0],
                value if origin in (tuple, list) else sorted(value),
            )
            if item_hint in (int, str):
                return list(items)
            return [self.encode(item, item_hint) for item in items]
        if origin is dict:
            # As pairs, which keep their order in any program that reads JSON.
            keys, values = get_args(hint)
            return [[self.encode(k, keys), self.encode(v, values)] for k, v in value.items()]
        if is_dataclass(hint):
            hints = _hints(value.__class__)
            keys = _keys(value.__class__)
            return {keys[name]: self.encode(getattr(value, name), hints[name]) for name in hints}
        return value

    def decode(self, data: Any, hint: Any, where: str) -> Any:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return None if data is None else self.decode(data, _unless_none(hint), where)
        if origin is Annotated:
            numbers = self._numbers[arguments[1]]
            if isinstance(data, str) and data in numbers:
                return numbers[data]
            raise ValueError(f"{where} names an unknown {arguments[1]}, {data!r:.40}")
        if origin in _COLLECTIONS and isinstance(data, list):
            return origin(self.decode(item, arguments[0], where) for item in data)
        if origin is dict and isinstance(data, list):
            keys, values = arguments
            return {self.decode(k, keys, where): self.decode(v, values, where) for k, v in data}
        if isinstance(hint, type) and is_dataclass(hint) and isinstance(data, Mapping):
            hints = _hints(hint)
            data = {name: data[key] for name, key in _keys(hint).items() if key in data}
            # A field with a default can be newer than the file.
            if missing := {f.name for f in fields(hint) if _is_required(f)} - data.keys():
                raise ValueError(f"{where} has no {min(missing)}")
            stored = (name for name in hints if name in data)
            return hint(**{n: self.decode(data[n], hints[n], f"{where}.{n}") for n in stored})
        if data in arguments if origin is Literal else type(data) is hint:
            return data
        raise ValueError(f"{where} cannot be {data!r:.40}")

    def encode_pending(self, pending: Iterable[Any]) -> list[dict[str, Any]]:
        return [
            {"kind": stored_name(type(item)), **self.encode(item, type(item))} for item in pending
        ]

    def decode_pending(self, data: Any) -> list[Any]:
        if not isinstance(data, list):
            raise ValueError("it does not say what is to be done next")
        pending = []
        for item in data:
            kind = item.get("kind") if isinstance(item, Mapping) else None
            if not isinstance(kind, str) or kind not in self._kinds:
                raise ValueError(f"it waits for an unknown step, {kind!r:.40}")
            pending.append(self.decode(item, self._kinds[kind], kind))
        return pending
