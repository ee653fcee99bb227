"""Inputs, as bytes or as paths."""
from __future__ import annotations

import os
import stat
from typing import TYPE_CHECKING, Any, Union

from ._errors import Error

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer as Buffer
else:
    Buffer = Union[bytes, bytearray, memoryview]

Path = Union[str, "os.PathLike[str]"]
Source = Union[Buffer, Path]

DEFAULT_MAX_INPUT = 256 << 20


def read_file(path: Path, max_input: int | None) -> bytes:
    """A file past the limit is not read whole, since a device may never end."""
    limit = max_input or DEFAULT_MAX_INPUT
    with open(path, "rb") as file:
        facts = os.fstat(file.fileno())
        if facts.st_size <= limit:
            data = file.read() if stat.S_ISREG(facts.st_mode) else file.read(limit + 1)
            if len(data) <= limit:
                return data
    raise Error(f"it is larger than the input limit of {limit} bytes", "limit",
                "the option max_input raises it", os.fsdecode(path))


def load(source: Source, name: str | None, max_input: int | None) -> dict[str, Any]:
    """The bridge's arguments for the bytes and their name."""
    if isinstance(source, (str, os.PathLike)):
        return {"data": read_file(source, max_input), "file": name or source, "max_input": max_input}
    return {"data": source, "file": name, "max_input": max_input}
