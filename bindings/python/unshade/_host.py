"""The bridge's table of verbs, and what the extension module calls back: arguments, messages and requests."""
from __future__ import annotations

import json
import operator
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from types import FrameType
from typing import Any, NamedTuple

from . import _native
from ._errors import Error, ShaderWarning
from ._streams import REQUESTS, Steps

# How the extension module may pass an option on without calling `convert`. See `passing` in call.c.
PASSING = {"flag": 1, "bytes": 2, "shader": 3, "archive": 3, "debug_folder": 3, "reflection": 3}


class Verb(NamedTuple):
    id: int
    codes: dict[str, int]
    options: dict[str, Any]


def read_verb(row: dict[str, Any]) -> Verb:
    options = row["options"]
    if "shader" in options:
        # A method hands over its locals.
        options = {**options, "self": options["shader"]}
    codes = {sys.intern(name): option["id"] + 256 * PASSING.get(option["kind"], 0)
             for name, option in options.items()}
    return Verb(row["id"], codes, options)


def spell(value: object) -> str:
    """As on the command line. A float gets no decimal point, since C reads that by the process's locale."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Real) and not isinstance(value, Integral):
        number = Decimal(repr(float(value)))
        sign, digits, exponent = number.as_tuple()
        return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}" if number.is_finite() else str(number)
    return str(value)


def convert_one(name: str, kind: str, value: Any) -> bytes | _native.Handle:
    if kind == "number":
        return b"%d" % operator.index(value)
    if kind == "text" and isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value).encode(errors="surrogateescape")
    if kind == "bytes" and not isinstance(value, str):
        with memoryview(value) as view:
            return view.tobytes()
    if kind not in ("text", "bytes") and isinstance(value, _native.Handle):
        return value
    raise TypeError(f"{name} takes {kind if kind in ('text', 'bytes') else 'a ' + kind}, "
                    f"not {type(value).__name__}")


def convert(verb: Verb, name: str, value: Any) -> tuple[bytes | _native.Handle, ...]:
    kind, repeats = verb.options[name]["kind"], verb.options[name]["repeats"]
    if kind == "flag":
        return (b"",) if value else ()
    if repeats and isinstance(value, Mapping):
        value = [f"{key}={spell(each)}" for key, each in value.items()]
    is_several = repeats and isinstance(value, Iterable) and not isinstance(value, (str, bytes))
    return tuple(convert_one(name, kind, each) for each in (value if is_several else [value]))


def report(lines: bytes) -> None:
    # A warning points at the first caller outside this package.
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in map(json.loads, lines.splitlines()):
        if message["cause"] != "warning":
            raise Error(**message)
        warnings.warn(ShaderWarning(**message), stacklevel=level)


def answer(request: int) -> Steps:
    return REQUESTS[request]()


_native.set_host(sys.modules[__name__])
TABLE = json.loads(_native.run(Verb(0, {}, {}), {}, bytes))
VERBS = {name: read_verb(row) for name, row in TABLE["verbs"].items()}
