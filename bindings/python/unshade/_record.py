"""What all results share."""
from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from . import _native
from ._host import VERBS

Decoder = Callable[[Any], Any]
AnyRecord = TypeVar("AnyRecord", bound="Record")


class Record(_native.Record):
    """A read-only result. Its attributes are the keys of the program's JSON, and are None if left out."""

    __slots__ = ()
    _attributes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, data: dict[str, Any]) -> None:
        """Wraps what to_dict() gave, or a record that the program printed."""
        self._data = data

    def _json(self) -> dict[str, Any]:
        if self._data is None:
            owner = self._owner
            if owner._cache is None:
                owner._cache = json.loads(_native.run(VERBS["show_reflection"], {"reflection": owner}, bytes))
            self._data = owner._cache[self._key][self._index] if self._key else owner._cache
        return self._data

    def _read(self, key: str, decoder: Decoder | None) -> Any:
        value = self._json().get(key)
        return decoder(value) if decoder and value is not None else value

    def to_dict(self) -> dict[str, Any]:
        """What the program prints with --json, as a new dict."""
        result: dict[str, Any] = json.loads(json.dumps(self._json()))
        return result

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._json() == other._json()

    def __hash__(self) -> int:
        return hash(json.dumps(self._json(), sort_keys=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._json(),)

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self._attributes if name != "schema")
        shown = (f"{name}={in_brief(value)}" for name, value in values if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self) -> str:
        """The program's text for a whole result, and the repr of a part of one."""
        is_reflection = self._owner is not None and not self._key
        origin = ("show_reflection", {"reflection": self._owner}) if is_reflection else self._origin
        if not origin:
            return repr(self)
        verb, arguments = origin
        return _native.run(VERBS[verb], {**arguments, "text": True}, str, True).removesuffix("\n")


def in_brief(value: object) -> str:
    """A list of records shows only their names, so that a repr stays about a line for each level."""
    most = 8
    if isinstance(value, tuple) and value and isinstance(value[0], Record):
        names = [repr(name) for item in value[:most] if (name := getattr(item, "name", None))]
        listed = ": " + ", ".join(names + ["..."] * (len(names) < len(value))) if names else ""
        return f"<{len(value)} {type(value[0]).__name__}{listed}>"
    return repr(dict(value) if isinstance(value, Mapping) else value)


def as_tuple(decoder: Decoder | None, values: list[Any]) -> tuple[Any, ...]:
    return tuple(map(decoder, values) if decoder else values)


def as_mapping(values: dict[str, Any]) -> Mapping[str, Any]:
    return MappingProxyType(values)


def as_number(value: bool | float | str) -> bool | float:
    """JSON has a string for a number that it cannot hold."""
    if not isinstance(value, str):
        return value
    return int(value) if value.isdigit() else float(value)


def describe(record: type[Record], /, **decoders: Decoder | list[Any] | None) -> None:
    """Adds attributes. A list stands for a tuple, and holds its items' decoder if they have one."""
    record._attributes = tuple(decoders)
    for name, decoder in decoders.items():
        item = None
        if isinstance(decoder, list):
            item = decoder[0] if decoder else None
            decoder = partial(as_tuple, item)
        item_class = item if isinstance(item, type) and issubclass(item, Record) else None
        setattr(record, name, _native.Field(name.removesuffix("_"), decoder, item_class))


def run_for_record(verb: str, arguments: dict[str, Any], record: type[AnyRecord]) -> AnyRecord:
    # The arguments are kept for str(), which must see them as they are now.
    kept = {name: freeze(value) for name, value in arguments.items()}
    result = record(json.loads(_native.run(VERBS[verb], kept, bytes)))
    result._origin = verb, kept
    return result


def freeze(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, (str, bytes)) else value
