"""Inputs, as bytes or as paths."""
from __future__ import annotations

import codecs
import os
import stat
from typing import TYPE_CHECKING, Any, Union

from ._errors import Error

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer
    Buffer = ReadableBuffer
else:
    Buffer = Union[bytes, bytearray, memoryview]

Path = Union[str, "os.PathLike[str]"]
Source = Union[Buffer, Path]

DEFAULT_MAX_INPUT = 256 << 20
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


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


def without_utf16(data: bytes, name: Path | None) -> bytes:
    """PowerShell's > saves a listing as UTF-16, and the library takes only UTF-8."""
    if not data.startswith(UTF16_MARKS):
        return data
    try:
        return data.decode("utf-16").encode()
    except UnicodeError:
        raise Error("the file starts as UTF-16 text does, but is not valid UTF-16", "format",
                    file=os.fsdecode(name) if name else None) from None


def read(source: Source, max_input: int | None) -> bytes:
    if isinstance(source, (str, os.PathLike)):
        return read_file(source, max_input)
    with memoryview(source) as view:
        return view.tobytes()


def load(source: Source, name: Path | None, max_input: int | None) -> dict[str, Any]:
    """The bridge's arguments for a shader or a text, and its name."""
    if type(source) is not bytes:
        name = name or (source if isinstance(source, (str, os.PathLike)) else None)
        source = read(source, max_input)
    return {"data": without_utf16(source, name), "file": name, "max_input": max_input}
